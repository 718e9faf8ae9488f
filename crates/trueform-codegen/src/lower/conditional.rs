//! Members that a schema describes only under a condition.

use std::collections::HashSet;

use trueform_core::{Map, Value};

use super::conjunction::{Part, UnionState};
use super::tagged::TaggedPlan;
use super::{Conjunction, TypeInferrer};
use crate::ir::{Id, NameMap};

/// A tag with more values stays a field.
const MAX_CASES: usize = 64;

impl TypeInferrer<'_> {
    /// Plans a variant for each value of a required member, if several `if`s test only that member.
    /// The wrapper around the object still checks them, so a variant may allow too much.
    pub(super) fn plan_switch(&self, schemas: &Conjunction) -> Option<TaggedPlan> {
        let checked = schemas.parts.iter().filter(|part| part.is_checked);
        let conditions: Vec<_> =
            checked.filter_map(|it| Some((it.id, self.graph[it.id].if_?))).collect();
        let adds_members = |(id, _): &&(Id, Id)| {
            self.graph[*id]
                .then
                .is_some_and(|it| !self.collect_declared(&self.conjunction_of(it)).is_empty())
        };
        self.collect_required(schemas).into_iter().find_map(|tag| {
            let mut cases = conditions.clone();
            cases.retain(|(_, condition)| self.graph.tests_only_member(*condition, &tag));
            cases.iter().filter(adds_members).nth(1)?;
            let values = self.list_tag_values(schemas, &tag).filter(|it| it.len() <= MAX_CASES)?;
            let branches = values.into_iter().filter_map(|value| {
                let case = self.conjoin_case(schemas, &cases, &tag, &value);
                (!case.is_never()).then_some((value, case, None))
            });
            let branches: Vec<_> = branches.collect();
            (branches.len() > 1).then(|| self.plan_variants(schemas, tag, branches))
        })
    }

    /// Returns `schemas` with the `then` or the `else` of each of `cases`, for one value of the tag.
    fn conjoin_case(
        &self,
        schemas: &Conjunction,
        cases: &[(Id, Id)],
        tag: &str,
        value: &str,
    ) -> Conjunction {
        let sample = Value::from(Map::from_iter([(tag.into(), Value::from(value))]));
        let outcomes = cases.iter().filter_map(|&(id, condition)| {
            let is_met = self.accepts(&self.conjunction_of(condition), &sample);
            if is_met { self.graph[id].then } else { self.graph[id].else_ }
        });
        let mut case = self.conjoin(schemas.clone(), outcomes);
        // Only a checked part contributes the members of its conditions, and these are decided.
        for part in &mut case.parts {
            let is_decided = cases.iter().any(|(id, _)| *id == part.id);
            part.is_checked = (part.is_checked || !schemas.contains(part.id)) && !is_decided;
            part.unions =
                part.unions.map(|it| if it == UnionState::Open { UnionState::Checked } else { it });
        }
        case
    }

    /// Returns the subschemas with `properties` that may apply along with a checked `part`.
    pub(super) fn find_conditional_schemas(&self, part: &Part) -> Vec<Id> {
        let subschema = &self.graph[part.id];
        let unions = [&subschema.any_of, &subschema.one_of].into_iter().zip(part.unions);
        let branches =
            unions.filter(|(_, state)| *state == UnionState::Checked).flat_map(|it| it.0);
        let outcomes = subschema
            .then
            .iter()
            .chain(&subschema.else_)
            .chain(subschema.dependent_schemas.values());
        let mut pending: Vec<Id> = branches.chain(outcomes).rev().copied().collect();

        let (mut visited, mut found) = (HashSet::from([part.id]), Vec::new());
        while let Some(id) = pending.pop() {
            let subschema = &self.graph[id];
            if subschema.is_in_document() && visited.insert(id) {
                found.extend((!subschema.properties.is_empty()).then_some(id));
                let children = Vec::from_iter(subschema.in_place_children()).into_iter().rev();
                pending.extend(
                    children.filter(|id| ![subschema.if_, subschema.not].contains(&Some(*id))),
                );
            }
        }
        self.budget.spend_steps(visited.len());
        found
    }

    /// Returns the subschemas that each member has under some condition.
    pub(super) fn collect_conditional_members(&self, schemas: &Conjunction) -> NameMap<Vec<Id>> {
        let mut members = NameMap::<Vec<Id>>::default();
        let checked = schemas.parts.iter().filter(|part| part.is_checked);
        for id in checked.flat_map(|part| self.find_conditional_schemas(part)) {
            self.budget.spend_steps(self.graph[id].properties.len() / 8);
            for (name, member) in &self.graph[id].properties {
                members.entry(name.clone()).or_default().push(*member);
            }
        }
        members
    }
}
