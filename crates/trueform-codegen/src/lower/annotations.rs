//! Finds the annotations of a type, a member or a variant.

use std::collections::{HashSet, VecDeque};

use trueform_core::Value;

use super::conjunction::respell_integers;
use super::overrides::Target;
use super::{Conjunction, TypeInferrer};
use crate::ir::Id;
use crate::model::{Annotations, MAX_DOCUMENTED_BYTES, Variant};

const MAX_EXAMPLE_COUNT: usize = 3;

/// Each member that has a default gets a copy, so a longer one is ignored.
const MAX_DEFAULT_BYTES: usize = 2000;

type Keywords = trueform_schema::Annotations<Value>;

impl<'a> TypeInferrer<'a> {
    /// Returns the first annotation that `select` finds in `ids` and their inline conjuncts, or
    /// else in what they refer to. A subschema takes precedence over its bases.
    pub(super) fn find_annotation<T>(
        &self,
        ids: &[Id],
        select: impl Fn(&'a Keywords) -> Option<T>,
    ) -> Option<T> {
        self.find_in_conjuncts(ids, true, &select)
    }

    fn find_in_conjuncts<T>(
        &self,
        ids: &[Id],
        follows_references: bool,
        select: &impl Fn(&'a Keywords) -> Option<T>,
    ) -> Option<T> {
        let (mut pending, mut visited) = (VecDeque::from_iter(ids), HashSet::new());
        pending.make_contiguous().sort_by_key(|id| self.model.scopes[**id] != self.scope);
        while let Some(id) = pending.pop_front() {
            let subschema = &self.graph[*id];
            if subschema.is_in_document() && visited.insert(id) {
                if let Some(annotation) = select(&subschema.annotations) {
                    return Some(annotation);
                }
                subschema.all_of.iter().rev().for_each(|id| pending.push_front(id));
                pending.extend(subschema.reference.iter().filter(|_| follows_references));
            }
        }
        None
    }

    pub(super) fn find_description(&self, ids: &[Id]) -> Option<String> {
        self.find_annotation(ids, select_description)
    }

    /// As [`find_description`](Self::find_description), without following references.
    pub(super) fn find_own_description(&self, ids: &[Id]) -> Option<String> {
        self.find_in_conjuncts(ids, false, &select_description)
    }

    /// Returns the annotations of the subschemas `ids`, whose conjunction is `schemas`.
    pub(super) fn collect_annotations(
        &self,
        ids: &[Id],
        schemas: &Conjunction,
        follows_references: bool,
    ) -> Annotations {
        let default = self.find_in_conjuncts(ids, follows_references, &|it| it.default.as_ref());
        // In draft 4, only `1` is an integer, and `1.0` is not.
        let default = default.filter(|it| it.to_string().len() <= MAX_DEFAULT_BYTES).map(|value| {
            if schemas.requires_literal {
                respell_integers(value, &Value::from)
            } else {
                value.clone()
            }
        });
        let examples = self
            .find_in_conjuncts(ids, false, &|it| Some(&it.examples).filter(|it| !it.is_empty()));
        let examples = examples.into_iter().flatten().take(MAX_EXAMPLE_COUNT);
        Annotations {
            default: default.filter(|value| self.accepts(schemas, value)),
            examples: examples
                .filter(|it| it.to_string().len() <= MAX_DOCUMENTED_BYTES)
                .cloned()
                .collect(),
            deprecation: self.find_deprecation(ids, follows_references),
        }
    }

    fn find_deprecation(&self, ids: &[Id], follows_references: bool) -> Option<String> {
        self.find_in_conjuncts(ids, follows_references, &|it| {
            it.deprecation_message.clone().or(it.deprecated.then(String::new))
        })
    }

    /// Returns a variant with the annotations of `branch`, and the name that an option gives that.
    pub(super) fn create_variant<T>(&self, branch: Option<Id>, content: T) -> Variant<T> {
        Variant {
            identifier: self.overrides.get_identifier(branch.map(Target::Subschema)),
            docs: self.find_description(branch.as_slice()),
            deprecation: self.find_deprecation(branch.as_slice(), false),
            content,
        }
    }
}

fn select_description(keywords: &Keywords) -> Option<String> {
    let texts = [&keywords.description, &keywords.markdown_description];
    texts.into_iter().flatten().find(|text| !text.trim().is_empty()).cloned()
}
