//! Collects what the variants of a union could be named after.

use super::alternatives::Alternative;
use super::{Conjunction, TypeInferrer};
use crate::ir::{Id, TypeSet};
use crate::model::{Labels, is_usable_title};

/// How many values of a member may be joined into one name.
const MAX_JOINED_VALUES: usize = 3;

/// Comparing branches is quadratic, so with more than this many the variants are numbered.
const MAX_COMPARED_BRANCHES: usize = 64;

/// Returns the name of a single type, or "other".
pub(super) fn get_type_label(types: TypeSet) -> &'static str {
    types.names().next().filter(|_| types.is_single()).unwrap_or("other")
}

impl TypeInferrer<'_> {
    pub(super) fn collect_labels(
        &self,
        alternative: &Alternative,
        all: &[Alternative],
        tag_values: &[String],
    ) -> Labels {
        let types = alternative.types();
        let similar = || all.iter().filter(|it| it.types().intersects(types));
        let type_name = match alternative {
            Alternative::Unconstrained(_) => "other",
            Alternative::Listed(_) if similar().count() > 1 => "known",
            Alternative::Listed(_) if types == TypeSet::STRING => "keyword",
            Alternative::Listed(_) => "constant",
            Alternative::Schemas(..) if types == TypeSet::ALL => "object",
            Alternative::Schemas(..) => get_type_label(types & !TypeSet::NULL),
        };
        let Alternative::Schemas(schemas, branch) = alternative else {
            return Labels { type_name, ..Labels::default() };
        };
        let is_common =
            |id: &Id| all.iter().filter_map(Alternative::schemas).all(|it| it.contains(*id));
        let own_ids = schemas.ids().filter(|id| !is_common(id));
        let others: Vec<_> =
            similar().filter_map(Alternative::schemas).filter(|it| *it != schemas).collect();
        Labels {
            tag_value: tag_values.first().filter(|_| tag_values.len() == 1).cloned(),
            declared_name: self.find_branch_name(schemas, *branch),
            type_name,
            branch_path: own_ids.filter_map(|id| self.get_name(id)).collect(),
            unique_feature: self.find_unique_feature(schemas, &others),
        }
    }

    fn get_name(&self, id: Id) -> Option<String> {
        let title = self.graph[id].annotations.title.as_ref().filter(|it| is_usable_title(it));
        self.definition_names
            .get(&id)
            .or(title)
            .filter(|_| self.graph[id].is_in_document())
            .cloned()
    }

    fn find_branch_name(&self, schemas: &Conjunction, branch: Option<Id>) -> Option<String> {
        // A branch that extends a definition does not take its name.
        let name = match branch {
            Some(id) if schemas.contains(id) => self.get_name(id),
            _ => self.graph.collect_conjuncts(branch).into_iter().find_map(|id| self.get_name(id)),
        };
        name.or_else(|| self.get_name(*self.declarations.get(schemas)?))
    }

    fn find_unique_feature(
        &self,
        schemas: &Conjunction,
        others: &[&Conjunction],
    ) -> Option<String> {
        match schemas.types {
            _ if others.len() > MAX_COMPARED_BRANCHES => None,
            types if types.intersects(TypeSet::OBJECT) => self
                .find_unique_tag(schemas, others)
                .or_else(|| self.find_unique_member(schemas, others))
                .or_else(|| self.collect_declared(schemas).is_empty().then(|| "map".into())),
            TypeSet::ARRAY => {
                let items = self.plan_array(schemas).items;
                let [item] = &items[..] else { return Some("tuple".into()) };
                let name = self.declarations.get(item).map(|id| self.definition_names[id].as_str());
                Some(format!("{} list", name.unwrap_or(get_type_label(item.types))))
            }
            _ => {
                let has_pattern = self.subschemas(schemas).any(|it| it.pattern.is_some());
                let format =
                    self.find_annotation(&Vec::from_iter(schemas.ids()), |it| it.format.clone());
                format.or(has_pattern.then(|| "pattern".into()))
            }
        }
    }

    /// Returns the values that `schemas` lists for a member, if they act as its tag.
    fn find_unique_tag(&self, schemas: &Conjunction, others: &[&Conjunction]) -> Option<String> {
        let required = self.collect_required(schemas);
        self.collect_declared(schemas).iter().find_map(|name| {
            let values =
                self.list_tag_values(schemas, name).filter(|it| it.len() <= MAX_JOINED_VALUES)?;
            let other_values: Vec<_> =
                others.iter().filter_map(|it| self.list_tag_values(it, name)).flatten().collect();
            let is_tag = other_values.iter().all(|value| !values.contains(value))
                && (!other_values.is_empty() || values.len() == 1 && required.contains(name));
            is_tag.then(|| values.join(" or "))
        })
    }

    fn find_unique_member(&self, schemas: &Conjunction, others: &[&Conjunction]) -> Option<String> {
        [Self::collect_required, Self::collect_declared].into_iter().find_map(|collect| {
            let other_names: Vec<_> = others.iter().map(|other| collect(self, other)).collect();
            let mut names = collect(self, schemas).into_iter();
            names.find(|name| other_names.iter().all(|it| !it.contains(name)))
        })
    }
}
