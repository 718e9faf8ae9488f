//! Splits a conjunction into the alternatives that its value can be.

use trueform_core::Value;

use super::budget::VARIANT_BYTES;
use super::{Conjunction, TypeInferrer};
use crate::ir::{Id, Json as _, TypeSet};
use crate::model::Constant;

/// How many levels of unions are flattened into one enum.
const MAX_FLATTENED_DEPTH: usize = 8;

/// What a value can be, apart from `null`.
#[derive(Clone)]
pub(super) enum Alternative {
    /// A value that meets the conjunction, with the branch that this comes from.
    Schemas(Conjunction, Option<Id>),
    Listed(Vec<Constant>),
    /// Any value of these types, which a schema with no `type` does not constrain.
    Unconstrained(TypeSet),
}

#[derive(Default)]
pub(super) struct Alternatives {
    pub(super) items: Vec<Alternative>,
    pub(super) has_null: bool,
    /// Whether any string is allowed beside the listed ones.
    pub(super) has_unlisted_strings: bool,
}

impl Alternative {
    pub(super) fn types(&self) -> TypeSet {
        match self {
            Self::Schemas(schemas, _) => schemas.types,
            Self::Listed(constants) => constants.iter().map(|it| it.content.0.get_type()).collect(),
            Self::Unconstrained(types) => *types,
        }
    }

    pub(super) fn schemas(&self) -> Option<&Conjunction> {
        if let Self::Schemas(schemas, _) = self { Some(schemas) } else { None }
    }

    fn is_any_string(&self) -> bool {
        self.schemas() == Some(&Conjunction::from_types(TypeSet::STRING))
    }
}

impl TypeInferrer<'_> {
    /// Adds the alternatives of `schemas`, which has no constraints, to `found`.
    pub(super) fn split_alternatives(
        &self,
        schemas: &Conjunction,
        branch: Option<Id>,
        depth: usize,
        found: &mut Alternatives,
    ) {
        if let Some(constants) = self.list_constants(schemas, branch) {
            found.add_constants(constants);
        } else if let Some(union) = schemas.open_unions().next() {
            let choices = self.split_union(schemas, union);
            let outer_branch = branch.filter(|_| choices.len() == 1);
            for (id, choice) in choices {
                self.add_choice(&choice, outer_branch.or(Some(id)), depth + 1, found);
            }
        } else {
            let is_untyped = schemas.types == TypeSet::ALL;
            let branch =
                branch.filter(|_| is_untyped || (schemas.types & !TypeSet::NULL).is_single());
            for single in schemas.types.iter().map(|one| self.restrict(schemas.clone(), one)) {
                match single.types {
                    types if is_untyped && single.parts.is_empty() => {
                        found.add_unconstrained(types)
                    }
                    TypeSet::NULL => found.has_null |= self.accepts(&single, &Value::Null),
                    _ => found.add_schemas(single, branch),
                }
            }
        }
    }

    /// Adds `choice` as it is if it has a type of its own, and otherwise its alternatives.
    pub(super) fn add_choice(
        &self,
        choice: &Conjunction,
        branch: Option<Id>,
        depth: usize,
        found: &mut Alternatives,
    ) {
        self.budget.spend_bytes(VARIANT_BYTES, &None);
        let has_own_type = self.declarations.contains_key(choice)
            || depth >= MAX_FLATTENED_DEPTH
            || self.find_replacement(choice).is_some()
            || self.find_constraints(choice).is_some();
        match has_own_type && choice.types != TypeSet::NULL {
            true => found.add_schemas(choice.clone(), branch),
            false => self.split_alternatives(choice, branch, depth, found),
        }
    }

    pub(super) fn simplify_alternatives(&self, found: &mut Alternatives) {
        // Definitions that list values are merged where that makes the whole one plain enum.
        let list_constants = |alternative: &Alternative| match alternative {
            Alternative::Schemas(schemas, branch) if !self.needs_wrapper(schemas) => {
                self.list_constants(schemas, *branch)
            }
            Alternative::Listed(constants) => Some(constants.clone()),
            _ => None,
        };
        let lists = found.items.iter().filter(|it| !it.is_any_string()).map(list_constants);
        if let Some(lists) = lists.collect::<Option<Vec<_>>>().filter(|_| found.items.len() > 1) {
            let any_string = found.items.drain(..).find(Alternative::is_any_string);
            lists.into_iter().for_each(|constants| found.add_constants(constants));
            found.items.extend(any_string);
        }

        if let Some(constants) = found.constants_mut() {
            let is_boolean = |constant: &Constant| constant.content.0.as_bool().is_some();
            let has_both_booleans = constants.iter().filter(|it| is_boolean(it)).count() == 2;
            constants.retain(|constant| !has_both_booleans || !is_boolean(constant));
            if constants.is_empty() {
                found.items.retain(|it| !matches!(it, Alternative::Listed(_)));
            } else if constants.iter().all(|constant| constant.content.0.as_str().is_some()) {
                found.has_unlisted_strings = found.items.iter().any(Alternative::is_any_string);
                found.items.retain(|it| !it.is_any_string());
            }
            if has_both_booleans {
                found.add_schemas(Conjunction::from_types(TypeSet::BOOLEAN), None);
            }
        }
        // The catch-all is tried last.
        found.items.sort_by_key(|it| matches!(it, Alternative::Unconstrained(_)));
        // With two representations of `null`, a set could contain it twice.
        let accepts_null = |it: &Alternative| {
            it.types().intersects(TypeSet::NULL)
                && it.schemas().is_none_or(|it| self.accepts(it, &Value::Null))
        };
        found.has_null = found.has_null && !found.items.iter().any(accepts_null);
    }
}

impl Alternatives {
    fn constants_mut(&mut self) -> Option<&mut Vec<Constant>> {
        self.items
            .iter_mut()
            .find_map(|it| if let Alternative::Listed(all) = it { Some(all) } else { None })
    }

    fn add_schemas(&mut self, schemas: Conjunction, branch: Option<Id>) {
        if !self.items.iter().any(|it| it.schemas() == Some(&schemas)) {
            self.items.push(Alternative::Schemas(schemas, branch));
        }
    }

    fn add_unconstrained(&mut self, types: TypeSet) {
        match self.items.iter_mut().find(|it| matches!(it, Alternative::Unconstrained(_))) {
            Some(existing) => *existing = Alternative::Unconstrained(existing.types() | types),
            None => self.items.push(Alternative::Unconstrained(types)),
        }
    }

    fn add_constants(&mut self, mut constants: Vec<Constant>) {
        self.has_null |= constants.extract_if(.., |it| it.content.0.is_null()).count() > 0;
        if let Some(existing) = self.constants_mut() {
            constants.retain(|it| existing.iter().all(|other| other.content.0 != it.content.0));
            existing.extend(constants);
        } else if !constants.is_empty() {
            self.items.push(Alternative::Listed(constants));
        }
    }
}
