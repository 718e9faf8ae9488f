//! What tells the branches of a union apart.

use std::collections::HashSet;
use std::hash::Hash;

use indexmap::IndexSet;

use crate::{Graph, Id, Json, NameMap, NameSet, TypeSet};

/// Necessary conditions of a branch: every value that it accepts meets them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Signature<V> {
    /// The types that it can accept.
    pub types: TypeSet,
    /// Its values, if it lists them.
    pub values: Option<Vec<V>>,
    /// The members that it declares, each with its values if it lists them.
    pub members: NameMap<Option<Vec<V>>>,
    /// The members that it requires.
    pub required: NameSet,
}

impl<V: Json> Graph<V> {
    /// The signature of the conjunction of `ids`.
    pub fn get_signature(&self, ids: impl IntoIterator<Item = Id>) -> Signature<V> {
        let conjuncts = self.collect_conjuncts(ids);
        let subschemas = || conjuncts.iter().map(|id| &self[*id]);
        let values = self.intersect_listed_values(&conjuncts);
        let listed_types =
            values.as_ref().map_or(TypeSet::ALL, |values| values.iter().map(V::get_type).collect());
        let mut member_schemas = NameMap::<Vec<Id>>::default();
        for (name, id) in subschemas().flat_map(|subschema| &subschema.properties) {
            member_schemas.entry(name.clone()).or_default().push(*id);
        }
        let get_values = |ids| self.intersect_listed_values(&self.collect_conjuncts(ids));
        Signature {
            types: subschemas().fold(listed_types, |types, subschema| types & subschema.types),
            values,
            members: member_schemas
                .into_iter()
                .map(|(name, ids)| (name, get_values(ids)))
                .collect(),
            required: subschemas().flat_map(|subschema| subschema.required.clone()).collect(),
        }
    }

    /// Whether the member `name` alone decides if an object meets `id`.
    pub fn tests_only_member(&self, id: Id, name: &str) -> bool {
        self.collect_conjuncts([id]).into_iter().map(|id| &self[id]).all(|it| {
            let other_schemas = [
                it.not,
                it.if_,
                it.additional_properties,
                it.property_names,
                it.unevaluated_properties,
            ];
            let other_count = it.any_of.len()
                + it.one_of.len()
                + it.pattern_properties.len()
                + it.dependent_required.len()
                + it.dependent_schemas.len();
            other_schemas == [None; 5]
                && other_count == 0
                && it.member_count.is_unbounded()
                && it.get_listed_values().is_none()
                && it.properties.keys().chain(&it.required).all(|member| member == name)
        })
    }

    fn intersect_listed_values(&self, conjuncts: &[Id]) -> Option<Vec<V>> {
        let mut lists = conjuncts.iter().filter_map(|id| self[*id].get_listed_values());
        let mut values = lists.next()?.to_vec();
        lists.for_each(|list| values.retain(|value| list.contains(value)));
        Some(values)
    }
}

impl<V: Json> Signature<V> {
    /// The values that it lists for the member `name`.
    pub fn get_tag_values(&self, name: &str) -> Option<&[V]> {
        self.members.get(name)?.as_deref()
    }
}

/// The members whose values every one of `branches` lists, and not all in the same way.
pub fn find_tags<'a, V: Json>(branches: &[&'a Signature<V>]) -> Vec<&'a str> {
    let Some(first) = branches.first() else { return Vec::new() };
    let is_tag = |name: &&str| {
        branches.iter().all(|branch| branch.get_tag_values(name).is_some())
            && branches
                .iter()
                .any(|branch| branch.get_tag_values(name) != first.get_tag_values(name))
    };
    first.members.keys().map(String::as_str).filter(is_tag).collect()
}

/// The first of the [tags](find_tags) that all of `branches` require, with no value in common.
pub fn find_selecting_tag<V: Json + Eq + Hash>(branches: &[Signature<V>]) -> Option<&str> {
    find_tags(&Vec::from_iter(branches)).into_iter().find(|name| {
        let mut seen = HashSet::new();
        let mut values = branches.iter().flat_map(|branch| branch.get_tag_values(name)).flatten();
        branches.iter().all(|branch| branch.required.contains(*name))
            && values.all(|value| seen.insert(value))
    })
}

/// The first required member with the most different lists of values in `branches`, if it has several.
pub fn find_partial_tag<V: Json + Eq + Hash>(branches: &[Signature<V>]) -> Option<&str> {
    let names: IndexSet<_> = branches.iter().flat_map(|branch| &branch.required).collect();
    let count_lists = |name| {
        branches.iter().filter_map(|it| it.get_tag_values(name)).collect::<HashSet<_>>().len()
    };
    let counts = names.into_iter().rev().map(|name| (count_lists(name), name.as_str()));
    counts.filter(|(count, _)| *count > 1).max_by_key(|(count, _)| *count).map(|(_, name)| name)
}

/// How many levels of members and unions a proof of disjointness should descend.
pub const MAX_PROOF_DEPTH: usize = 4;

/// Proves that no value meets two branches. That takes a validator, which the implementor has.
pub trait Branches<V> {
    /// A set of subschemas that apply to one value.
    type Branch;

    /// Counts a step of a proof. Returns `false` to end the proof without a result.
    fn try_spend_step(&self) -> bool;

    /// The types that `branch` can accept.
    fn get_types(&self, branch: &Self::Branch) -> TypeSet;

    /// All values that `branch` accepts, if it lists them.
    fn get_values(&self, branch: &Self::Branch) -> Option<Vec<V>>;

    /// Returns `false` only if `branch` rejects `value`.
    fn may_accept(&self, branch: &Self::Branch, value: &V) -> bool;

    /// The members that `branch` requires.
    fn get_required(&self, branch: &Self::Branch) -> NameSet;

    /// What `branch` requires of the member `name`.
    fn get_member(&self, branch: &Self::Branch, name: &str) -> Self::Branch;

    /// `branch` with each choice of one of its unions, if it has a union.
    fn split(&self, branch: &Self::Branch) -> Option<Vec<Self::Branch>>;

    /// Returns `true` only if no value meets both `left` and `right`.
    fn are_disjoint(&self, left: &Self::Branch, right: &Self::Branch, depth: usize) -> bool {
        if !self.get_types(left).intersects(self.get_types(right)) {
            return true;
        }
        if depth == 0 || !self.try_spend_step() {
            return false;
        }
        let sides = [(left, right), (right, left)];
        if let Some((values, other)) =
            sides.iter().find_map(|(one, other)| Some((self.get_values(one)?, other)))
        {
            return !values.iter().any(|value| self.may_accept(other, value));
        }
        self.differ_in_member(left, right, depth)
            || sides.iter().any(|(one, other)| {
                self.split(one).is_some_and(|all| {
                    all.iter().all(|choice| self.are_disjoint(choice, other, depth - 1))
                })
            })
    }

    /// Whether they have only objects in common, and one requires a member that cannot meet both.
    fn differ_in_member(&self, left: &Self::Branch, right: &Self::Branch, depth: usize) -> bool {
        self.get_types(left) & self.get_types(right) == TypeSet::OBJECT
            && self.get_required(left).union(&self.get_required(right)).any(|name| {
                self.are_disjoint(
                    &self.get_member(left, name),
                    &self.get_member(right, name),
                    depth.saturating_sub(1),
                )
            })
    }
}
