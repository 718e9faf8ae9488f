//! Enums of the values that `enum` and `const` list.

use std::collections::HashMap;

use trueform_core::Value;

use super::budget::CONSTANT_BYTES;
use super::overrides::Target;
use super::{Conjunction, TypeInferrer};
use crate::ir::Id;
use crate::model::{Constant, Enumeration, Hint, Shape, Type, is_usable_title};

impl TypeInferrer<'_> {
    /// Returns the listed values of `schemas`. Each has its entry of `enumDescriptions`, or, if it
    /// is the only one, the annotations of `branch`.
    pub(super) fn list_constants(
        &self,
        schemas: &Conjunction,
        branch: Option<Id>,
    ) -> Option<Vec<Constant>> {
        let values = self.list_values(schemas)?;
        let only_branch = branch.filter(|_| values.len() == 1);
        // An `enum` may select from a definition that has a titled branch for each value.
        let branches = self.subschemas(schemas).flat_map(|it| it.any_of.iter().chain(&it.one_of));
        let branches: HashMap<_, _> =
            branches.filter_map(|id| Some((self.graph[*id].const_.as_ref()?, *id))).collect();
        let descriptions: HashMap<_, _> = self
            .subschemas(schemas)
            .flat_map(|it| it.enum_.iter().flatten().zip(&it.annotations.enum_descriptions))
            .collect();
        let describe = |value: Value| {
            let docs = descriptions.get(&value).and_then(|docs| docs.as_str()).map(String::from);
            let targets = schemas.ids().map(|id| Target::Value(id, value.clone()));
            let identifier = self.overrides.get_identifier(targets);
            let branch = branches.get(&value).copied().or(only_branch);
            let title = self.find_annotation(branch.as_slice(), |it| it.title.clone());
            let mut constant =
                self.create_variant(branch, (value, title.filter(|it| is_usable_title(it))));
            if !identifier.is_empty() {
                constant.identifier = identifier;
            }
            Constant { docs: docs.or(constant.docs), ..constant }
        };
        Some(values.into_iter().map(describe).collect())
    }

    pub(super) fn define_enumeration(
        &mut self,
        schemas: &Conjunction,
        mut variants: Vec<Constant>,
        unlisted_min_length: Option<i64>,
        mut hint: Hint,
    ) -> Type {
        let (prose, bullets) = split_bullets(hint.docs.as_deref().unwrap_or_default());
        if bullets.iter().all(|bullet| variants.iter().any(|it| it.content.0 == bullet.content.0)) {
            hint.docs = Some(prose);
            for variant in variants.iter_mut().filter(|variant| variant.docs.is_none()) {
                let bullet = bullets.iter().find(|bullet| bullet.content.0 == variant.content.0);
                variant.docs = bullet.and_then(|bullet| bullet.docs.clone());
            }
        }
        for Constant { docs, content: (value, _), .. } in &variants {
            self.budget.spend_bytes(CONSTANT_BYTES + value.to_string().len(), docs);
        }
        self.define(
            schemas,
            hint,
            Shape::Enumeration(Enumeration { variants, unlisted_min_length }),
        )
    }
}

/// Returns `description` without its lines like "- `value`: meaning", and the values of those.
pub(super) fn split_bullets(description: &str) -> (String, Vec<Constant>) {
    let (mut prose, mut bullets) = (Vec::new(), Vec::new());
    for line in description.lines() {
        match line.strip_prefix("- `").and_then(|bullet| bullet.split_once("`: ")) {
            Some((value, docs)) => {
                bullets.push(Constant::new(Some(docs.into()), (value.into(), None)))
            }
            // A bullet with a continuation line cannot be extracted, so keep the whole text.
            None if !bullets.is_empty() && line.starts_with(' ') => {
                return (description.into(), Vec::new());
            }
            None => prose.push(line),
        }
    }
    (prose.join("\n").trim().into(), bullets)
}
