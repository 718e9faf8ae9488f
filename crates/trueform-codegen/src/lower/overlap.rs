//! Applies the union analysis of `trueform-schema` to conjunctions.

use std::collections::HashSet;

use trueform_core::Value;
use trueform_schema::Draft;
use trueform_schema::union::{self, Branches, Signature};

use super::constraints::add_decimal_point;
use super::{Conjunction, TypeInferrer};
use crate::ir::{Json as _, NameSet, TypeSet};

/// More branches than this are not compared in pairs.
const MAX_COMPARED_BRANCHES: usize = 200;

impl TypeInferrer<'_> {
    /// Returns `false` only if it is proved that no value meets two of `choices`.
    pub(super) fn may_overlap(&self, choices: &[Conjunction]) -> bool {
        if choices.iter().all(|it| it.types == TypeSet::OBJECT)
            && self.find_selecting_tag(&Vec::from_iter(choices)).is_some()
        {
            return false;
        }
        let branches: Vec<_> = choices.iter().map(|it| it.drop_split_unions(|_| true)).collect();
        let lists: Option<Vec<_>> = branches.iter().map(|it| self.list_values(it)).collect();
        if let Some(lists) = lists {
            let mut seen = HashSet::new();
            return !lists.iter().flatten().all(|value| seen.insert(value));
        }
        let are_disjoint = |left: usize, right: usize| {
            self.differ_in_member(&choices[left], &choices[right], union::MAX_PROOF_DEPTH)
                || self.are_disjoint(&branches[left], &branches[right], union::MAX_PROOF_DEPTH)
        };
        choices.len() > MAX_COMPARED_BRANCHES
            || (0..choices.len()).any(|right| (0..right).any(|left| !are_disjoint(left, right)))
    }

    pub(super) fn find_selecting_tag(&self, objects: &[&Conjunction]) -> Option<String> {
        union::find_selecting_tag(&self.get_signatures(objects)).map(String::from)
    }

    /// Returns the member that best discriminates `objects`, and whether their other members are
    /// needed to select one.
    pub(super) fn find_best_tag(&self, objects: &[&Conjunction]) -> (Option<String>, bool) {
        let signatures = self.get_signatures(objects);
        let selecting = union::find_selecting_tag(&signatures);
        let tag = selecting.or_else(|| union::find_partial_tag(&signatures));
        (tag.map(String::from), selecting.is_none() && objects.len() > 1)
    }

    /// A generated tag must be a string, so these signatures list just the valid strings of each
    /// member that some object requires.
    fn get_signatures(&self, objects: &[&Conjunction]) -> Vec<Signature<Value>> {
        let mut signatures: Vec<_> =
            objects.iter().map(|it| self.graph.get_signature(it.ids())).collect();
        let required: NameSet = signatures.iter().flat_map(|it| &it.required).cloned().collect();
        for (signature, object) in signatures.iter_mut().zip(objects) {
            self.budget.spend_steps(signature.members.len() / 8);
            for (name, values) in &mut signature.members {
                let is_candidate = values.is_some() && required.contains(name);
                let strings = is_candidate.then(|| self.list_tag_values(object, name)).flatten();
                *values = strings.map(|all| all.iter().map(|it| it.as_str().into()).collect());
            }
        }
        signatures
    }
}

impl Branches<Value> for TypeInferrer<'_> {
    type Branch = Conjunction;

    fn try_spend_step(&self) -> bool {
        self.budget.spend_steps(1);
        !self.budget.is_exhausted()
    }

    fn get_types(&self, branch: &Conjunction) -> TypeSet {
        branch.types
    }

    fn get_values(&self, branch: &Conjunction) -> Option<Vec<Value>> {
        self.list_values(branch)
    }

    /// Draft 4 distinguishes `1` from `1.0`, so both spellings count.
    fn may_accept(&self, branch: &Conjunction, value: &Value) -> bool {
        let has_draft_4 = || self.graph.subschemas().iter().any(|it| it.draft == Draft::Draft4);
        let is_container =
            (branch.types & (TypeSet::ARRAY | TypeSet::OBJECT)).contains(value.get_type());
        self.accepts(branch, value)
            || is_container && value.contains_number() && has_draft_4()
            || add_decimal_point(value).is_some_and(|value| self.accepts(branch, &value))
    }

    fn get_required(&self, branch: &Conjunction) -> NameSet {
        self.collect_required(branch)
    }

    fn get_member(&self, branch: &Conjunction, name: &str) -> Conjunction {
        self.conjoin_member(branch, name)
    }

    fn split(&self, branch: &Conjunction) -> Option<Vec<Conjunction>> {
        let choices = self.split_union(branch, branch.open_unions().next()?);
        Some(choices.into_iter().map(|(_, choice)| choice).collect())
    }
}
