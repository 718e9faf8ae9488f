//! Evaluates subschemas on the candidates of a search.
//!
//! A search combines and edits subschemas, so it cannot use a compiled validator. Its results are
//! still validated by the caller's.

use foldhash::{HashMap, HashSet};

use super::View;
use super::unevaluated::evaluates_member;
use crate::{CountRange, Id, Instance, Subschema, TypeSet};

/// The limit on nested subschemas, which protects the stack.
const MAX_NESTING: usize = 400;

/// An `enum` with more values is looked up in a hash set.
const MAX_SCANNED_VALUES: usize = 16;

/// The verdicts on one value and its parts.
pub(super) struct Evaluator<'a, V: Instance> {
    view: View<'a, V>,
    /// By the target of a reference and the address of a value.
    verdicts: HashMap<(Id, *const V), bool>,
    nesting: usize,
    pub(super) step_count: usize,
    /// Whether a limit was reached. No verdict counts after that.
    pub(super) is_undecided: bool,
}

fn is_in_range(range: CountRange, count: impl FnOnce() -> usize) -> bool {
    range.is_unbounded()
        || (range.minimum..=range.maximum.unwrap_or(u64::MAX)).contains(&(count() as u64))
}

impl<'a, V: Instance> Evaluator<'a, V> {
    pub(super) fn new(view: View<'a, V>) -> Self {
        Self { view, verdicts: HashMap::default(), nesting: 0, step_count: 0, is_undecided: false }
    }

    pub(super) fn accepts(&mut self, id: Id, value: &V) -> bool {
        self.step_count += 1;
        self.is_undecided |= self.nesting >= MAX_NESTING;
        let (subschema, value_type) = (self.view.get(id), value.get_type());
        // A fraction has the type `NUMBER`, and a set of types may have fractions without integers.
        let value_type = if value_type == TypeSet::NUMBER { TypeSet::FRACTION } else { value_type };
        if self.is_undecided || !subschema.types.contains(value_type) || !self.is_listed(id, value)
        {
            return false;
        }
        self.nesting += 1;
        let meets_own_keywords = match value_type {
            TypeSet::OBJECT => self.meets_object_keywords(subschema, value),
            TypeSet::ARRAY => self.meets_array_keywords(subschema, value.items()),
            _ => self.meets_scalar_keywords(subschema, value),
        };
        let verdict = meets_own_keywords
            && self.meets_applicators(id, value)
            && self.meets_unevaluated_keywords(id, value);
        self.nesting -= 1;
        verdict
    }

    /// As [`accepts`](Self::accepts). Remembering the verdict keeps shared subschemas from taking
    /// exponential time, and ends a cycle of references.
    fn accepts_shared(&mut self, id: Id, value: &V) -> bool {
        let key = (id, std::ptr::from_ref(value));
        if let Some(verdict) = self.verdicts.get(&key) {
            return *verdict;
        }
        self.verdicts.insert(key, true);
        let verdict = self.accepts(id, value);
        self.verdicts.insert(key, verdict);
        verdict
    }

    /// Counts the `branches` that accept `value`, up to `limit`.
    pub(super) fn count_accepting(&mut self, branches: &[Id], value: &V, limit: usize) -> usize {
        branches.iter().filter(|id| self.accepts(**id, value)).take(limit).count()
    }

    /// Whether `value` meets the `if`, `then` and `else` of `id`.
    pub(super) fn meets_condition(&mut self, id: Id, value: &V) -> bool {
        let Subschema { if_: Some(condition), then, else_, .. } = *self.view.get(id) else {
            return true;
        };
        let branch = if self.accepts_shared(condition, value) { then } else { else_ };
        branch.is_none_or(|id| self.accepts(id, value))
    }

    pub(super) fn accepts_name(&mut self, id: Id, name: &str) -> bool {
        // The addresses of temporary values repeat, so their verdicts must not be kept.
        let verdicts = std::mem::take(&mut self.verdicts);
        let verdict = self.accepts(id, &V::from_text(name));
        self.verdicts = verdicts;
        verdict
    }

    pub(super) fn is_match(&mut self, pattern: &str, text: &str) -> bool {
        self.step_count += 1 + text.len() / 16;
        let outcome = self.view.solver.is_match(pattern, text);
        self.is_undecided |= outcome.is_none();
        outcome == Some(true)
    }

    fn is_listed(&self, id: Id, value: &V) -> bool {
        let subschema = self.view.get(id);
        let contains = |values: &Vec<V>| match values.len() {
            0..=MAX_SCANNED_VALUES => values.contains(value),
            _ => self.view.solver.enum_sets[id]
                .get_or_init(|| values.iter().cloned().collect())
                .contains(value),
        };
        subschema.const_.as_ref().is_none_or(|expected| expected == value)
            && subschema.enum_.as_ref().is_none_or(contains)
    }

    fn meets_applicators(&mut self, id: Id, value: &V) -> bool {
        let subschema @ Subschema { any_of, one_of, .. } = self.view.get(id);
        subschema.reference.is_none_or(|id| self.accepts_shared(id, value))
            && subschema.all_of.iter().all(|id| self.accepts_shared(*id, value))
            && (any_of.is_empty() || self.count_accepting(any_of, value, 1) == 1)
            && (one_of.is_empty() || self.count_accepting(one_of, value, 2) == 1)
            && subschema.not.is_none_or(|id| !self.accepts(id, value))
            && self.meets_condition(id, value)
    }

    fn meets_scalar_keywords(&mut self, subschema: &Subschema<V>, value: &V) -> bool {
        if let Some(text) = value.as_text() {
            return is_in_range(subschema.length, || text.chars().count())
                && subschema.pattern.as_ref().is_none_or(|pattern| self.is_match(pattern, text))
                && subschema.asserted_format.is_none_or(|format| V::has_format(text, format));
        }
        let Some(number) = &value.to_number() else { return true };
        subschema.minimum.as_ref().is_none_or(|bound| number >= bound)
            && subschema.maximum.as_ref().is_none_or(|bound| number <= bound)
            && subschema.exclusive_minimum.as_ref().is_none_or(|bound| number > bound)
            && subschema.exclusive_maximum.as_ref().is_none_or(|bound| number < bound)
            && subschema.multiple_of.as_ref().is_none_or(|it| V::is_multiple_of(number, it))
            && (!subschema.requires_integer_literal() || V::is_integer_literal(number))
    }

    fn meets_array_keywords(&mut self, subschema: &Subschema<V>, items: &[V]) -> bool {
        is_in_range(subschema.item_count, || items.len())
            && items.iter().enumerate().all(|(index, item)| {
                subschema.get_item_schema(index).is_none_or(|id| self.accepts(id, item))
            })
            && subschema.contains.is_none_or(|contains| {
                let matching = items.iter().filter(|item| self.accepts(contains.schema, item));
                is_in_range(contains.count, || matching.count())
            })
            && (!subschema.unique_items || HashSet::from_iter(items).len() == items.len())
    }

    fn meets_object_keywords(&mut self, subschema: &Subschema<V>, value: &V) -> bool {
        let has_member = |name: &String| value.get_member(name).is_some();
        is_in_range(subschema.member_count, || value.members().count())
            && subschema.required.iter().all(has_member)
            && (subschema.dependent_required.iter())
                .all(|(name, others)| !has_member(name) || others.iter().all(has_member))
            && value
                .members()
                .all(|(name, member)| self.meets_member_keywords(subschema, name, member))
            && (subschema.dependent_schemas.iter())
                .all(|(name, id)| !has_member(name) || self.accepts(*id, value))
    }

    fn meets_member_keywords(&mut self, subschema: &Subschema<V>, name: &str, member: &V) -> bool {
        let mut ids = Vec::new();
        for (pattern, id) in &subschema.pattern_properties {
            ids.extend(self.is_match(pattern, name).then_some(*id));
        }
        let declared = subschema.properties.get(name).copied();
        let own = declared.or(subschema.additional_properties.filter(|_| ids.is_empty()));
        own.into_iter().chain(ids).all(|id| self.accepts(id, member))
            && subschema.property_names.is_none_or(|id| self.accepts_name(id, name))
    }

    fn meets_unevaluated_keywords(&mut self, owner: Id, value: &V) -> bool {
        let (view, subschema) = (self.view, self.view.get(owner));
        let unevaluated_id = match value.get_type() {
            TypeSet::OBJECT => subschema.unevaluated_properties,
            TypeSet::ARRAY => subschema.unevaluated_items,
            _ => None,
        };
        let Some(unevaluated_id) = unevaluated_id else { return true };
        let ids = self.collect_evaluating_ids(owner, value);
        let are_members_valid = value.members().all(|(name, member)| {
            let mut is_match = |pattern: &str| self.is_match(pattern, name);
            ids.iter()
                .any(|id| evaluates_member(view.get(*id), *id == owner, Some(name), &mut is_match))
                || self.accepts(unevaluated_id, member)
        });
        are_members_valid
            && value.items().iter().enumerate().all(|(index, item)| {
                ids.iter().any(|id| {
                    let other = view.get(*id);
                    other.get_item_schema(index).is_some()
                        || *id != owner && other.unevaluated_items.is_some()
                        || (other.contains)
                            .is_some_and(|it| it.evaluates_items && self.accepts(it.schema, item))
                }) || self.accepts(unevaluated_id, item)
            })
    }

    /// Returns `owner` and the subschemas that evaluate `value` along with it.
    fn collect_evaluating_ids(&mut self, owner: Id, value: &V) -> Vec<Id> {
        let (mut ids, mut visited, mut pending) = (Vec::new(), HashSet::default(), vec![owner]);
        while let Some(id) = pending.pop() {
            if !visited.insert(id) {
                continue;
            }
            ids.push(id);
            let subschema = self.view.get(id);
            pending.extend(subschema.all_of.iter().chain(&subschema.reference));
            let branches = subschema.any_of.iter().chain(&subschema.one_of);
            pending.extend(branches.filter(|id| self.accepts_shared(**id, value)));
            match subschema.if_.filter(|id| self.accepts_shared(*id, value)) {
                Some(condition) => pending.extend(subschema.then.into_iter().chain([condition])),
                None => pending.extend(subschema.else_),
            }
            let dependencies = subschema.dependent_schemas.iter();
            pending
                .extend(dependencies.filter(|it| value.get_member(it.0).is_some()).map(|it| it.1));
        }
        ids
    }
}
