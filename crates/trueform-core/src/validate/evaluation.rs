//! The verdicts on one document: those of the engine, and of the keywords that extend it.

use std::cell::{Cell, RefCell};

use foldhash::{HashMap, HashSet};
use trueform_schema::Id;
use trueform_schema::normalize::Extension;

use super::Validator;
use super::engine::Instance;
use crate::codec::Bound;
use crate::regex::RESERVE_STEPS;
use crate::stack::StackMark;
use crate::strings::check_format;
use crate::tape::Node;
use crate::types::SeedlessMap;
use crate::{Number, Text, Violation};

/// How much of the stack validating may take.
const STACK_BYTES: usize = 1536 << 10;

/// A verdict that took at least this many further calls from inside the engine is memoized. Cheaper
/// ones are repeated, so that most documents need no table.
const MEMOIZED_CALL_COUNT: u64 = 16;

/// Receives each violation as a function that describes it, as most callers need no description.
pub(super) type Visitor<'v> = &'v mut dyn FnMut(&dyn Fn() -> Violation);

/// The state of validating one document.
pub(super) struct Evaluation<'a> {
    pub(super) validator: &'a Validator,
    /// By subschema and address of an array or object. The engine has its own memo, but that
    /// does not outlive a call, and without this nested extensions would take exponential time.
    verdicts: RefCell<SeedlessMap<(Id, usize), bool>>,
    nested_call_count: Cell<u64>,
    /// The matches that needed more than their free steps, by the index of the matcher and the text.
    /// `None` for one that exhausted the budget.
    slow_matches: RefCell<HashMap<(usize, Text), Option<bool>>>,
    reserve_steps: Cell<u64>,
    stack_start: StackMark,
    /// Whether the stack ran short. No verdict counts after that.
    pub(super) has_overflowed: Cell<bool>,
    /// The outcome that stands in for a match that exhausted the budget.
    assumes_match: Cell<bool>,
    asserts_advisory_formats: bool,
    /// Whether a string has passed only because its format is advisory.
    pub(super) has_advisory_mismatch: Cell<bool>,
}

impl<'a> Evaluation<'a> {
    pub(super) fn new(validator: &'a Validator) -> Self {
        Self {
            validator,
            verdicts: RefCell::default(),
            nested_call_count: Cell::new(0),
            slow_matches: RefCell::default(),
            reserve_steps: Cell::new(RESERVE_STEPS),
            stack_start: StackMark::default(),
            has_overflowed: Cell::new(false),
            assumes_match: Cell::new(false),
            asserts_advisory_formats: false,
            has_advisory_mismatch: Cell::new(false),
        }
    }

    pub(super) fn asserting_advisory_formats(self) -> Self {
        Self { asserts_advisory_formats: true, ..self }
    }

    /// Whether the subschema `id` accepts `value`.
    pub(super) fn accepts(&self, id: Id, value: Node<'_>) -> bool {
        self.validator.engine.is_valid(id, Instance { value, evaluation: Some(self) })
    }

    /// Whether the engine may descend into an array or object. The limit on depth is not enough, as
    /// each level can take a long chain of references.
    #[inline]
    pub(super) fn may_descend(&self) -> bool {
        if self.stack_start.count_used_bytes() > STACK_BYTES {
            self.has_overflowed.set(true);
        }
        !self.has_overflowed.get()
    }

    /// As [`accepts`](Self::accepts), for a call from inside the engine on a member or an item.
    fn accepts_child(&self, id: Id, value: Node<'_>) -> bool {
        let key = (id, value.address());
        if let Some(verdict) = self.verdicts.borrow().get(&key) {
            return *verdict;
        }
        let initial_call_count = self.nested_call_count.replace(self.nested_call_count.get() + 1);
        let verdict = self.accepts(id, value);
        if self.nested_call_count.get() - initial_call_count >= MEMOIZED_CALL_COUNT {
            self.verdicts.borrow_mut().insert(key, verdict);
        }
        verdict
    }

    /// As [`accepts`](Self::accepts), for a call from inside the engine on the same value.
    fn accepts_in_place(&self, id: Id, value: Node<'_>) -> bool {
        let key = (id, value.address());
        // A subschema that applies itself to the same value finds this `true`, and so terminates.
        if let Some(verdict) = self.verdicts.borrow().get(&key) {
            return *verdict;
        }
        self.verdicts.borrow_mut().insert(key, true);
        let verdict = self.accepts(id, value);
        self.verdicts.borrow_mut().insert(key, verdict);
        verdict
    }

    /// Whether `value` meets the keywords of `id` that `extension` stands for.
    pub(super) fn meets_extension(&self, extension: Extension, id: Id, value: Node<'_>) -> bool {
        let subschema = &self.validator.graph[id];
        let mut is_valid = true;
        match extension {
            _ if !self.may_descend() => return false,
            Extension::Scalar => self.check_scalar(id, value, &mut |_| is_valid = false),
            Extension::ListedValues => self.check_listed(id, value, &mut |_| is_valid = false),
            Extension::PatternProperties => {
                return value.members().all(|(name, member)| {
                    let mut schemas = self.find_pattern_schemas(id, name).peekable();
                    let additional = subschema.additional_properties.filter(|_| {
                        schemas.peek().is_none() && !subschema.properties.contains_key(name)
                    });
                    schemas.chain(additional).all(|id| self.accepts_child(id, member))
                });
            }
            Extension::PropertyNames => {
                let accepts = |id| value.keys().all(|key| self.accepts(id, key));
                return subschema.property_names.is_none_or(accepts);
            }
            Extension::Unevaluated if value.is_object() => {
                let accepts = |schema| {
                    self.find_unevaluated_members(id, value)
                        .all(|(_, member)| self.accepts_child(schema, member))
                };
                return subschema.unevaluated_properties.is_none_or(accepts);
            }
            Extension::Unevaluated if value.is_array() => {
                let accepts = |schema| {
                    self.find_unevaluated_items(id, value)
                        .all(|(_, item)| self.accepts_child(schema, item))
                };
                return subschema.unevaluated_items.is_none_or(accepts);
            }
            Extension::Unevaluated => {}
        }
        is_valid
    }

    pub(super) fn check_listed(&self, id: Id, value: Node<'_>, visit: Visitor<'_>) {
        let subschema = &self.validator.graph[id];
        let lists =
            [subschema.const_.as_ref().map(std::slice::from_ref), subschema.enum_.as_deref()];
        for list in lists.into_iter().flatten().filter(|list| !value.is_in_list(list)) {
            visit(&|| Violation::not_among(&value.to_shallow_value(), list));
        }
    }

    /// Checks the keywords of [`Extension::Scalar`].
    pub(super) fn check_scalar(&self, id: Id, value: Node<'_>, visit: Visitor<'_>) {
        if let Some(text) = value.as_str() {
            self.check_text(id, text, visit);
        } else if let Some(number) = value.to_number() {
            self.check_number(id, &number, visit);
        }
    }

    fn check_number(&self, id: Id, number: &Number, visit: Visitor<'_>) {
        let subschema = &self.validator.graph[id];
        if subschema.requires_integer_literal()
            && number.is_integer()
            && !number.is_integer_literal()
        {
            visit(&|| Violation::not_integer_literal(number));
        }
        let mut check = |bound: Option<Bound<&Number>>| {
            if let Some(bound) = bound.filter(|bound| !bound.accepts(number)) {
                visit(&|| bound.describe_violation(number));
            }
        };
        check(subschema.minimum.as_ref().map(Bound::Minimum));
        check(subschema.maximum.as_ref().map(Bound::Maximum));
        check(subschema.exclusive_minimum.as_ref().map(Bound::ExclusiveMinimum));
        check(subschema.exclusive_maximum.as_ref().map(Bound::ExclusiveMaximum));
        check(subschema.multiple_of.as_ref().map(Bound::MultipleOf));
    }

    fn check_text(&self, id: Id, text: &str, visit: Visitor<'_>) {
        let validator = self.validator;
        if let Some(index) =
            validator.matcher_indices[id].pattern.filter(|index| !self.is_match(*index, text))
        {
            visit(&|| Violation::mismatch(text, &validator.matchers[index].source));
        }
        if let Some(Err(describe)) =
            validator.graph[id].asserted_format.map(|format| check_format(format, text))
        {
            let is_advisory = validator.is_format_advisory.get(id) == Some(&true);
            if is_advisory && !self.asserts_advisory_formats {
                self.has_advisory_mismatch.set(true);
            } else {
                visit(&|| describe(text));
            }
        }
    }

    /// The schemas of those `patternProperties` of `id` that match `name`.
    pub(super) fn find_pattern_schemas(&self, id: Id, name: &str) -> impl Iterator<Item = Id> {
        let schemas = self.validator.graph[id].pattern_properties.values();
        let pairs = self.validator.matcher_indices[id].pattern_properties.iter().zip(schemas);
        pairs.filter(move |(index, _)| self.is_match(**index, name)).map(|(_, id)| *id)
    }

    /// `id` and the subschemas that evaluate `value` along with it. A subschema that must accept
    /// the value counts even if it does not, as its own violations are the ones to report.
    fn collect_evaluators(&self, id: Id, value: Node<'_>) -> Vec<Id> {
        let (mut evaluators, mut visited, mut pending) = (Vec::new(), HashSet::default(), vec![id]);
        while let Some(id) = pending.pop() {
            if !visited.insert(id) {
                continue;
            }
            evaluators.push(id);
            let subschema = &self.validator.graph[id];
            pending.extend(subschema.all_of.iter().chain(&subschema.reference));
            for branches in [&subschema.any_of, &subschema.one_of] {
                let previous_length = pending.len();
                pending.extend(branches.iter().filter(|id| self.accepts_in_place(**id, value)));
                if pending.len() == previous_length {
                    pending.extend(branches);
                }
            }
            match subschema.if_ {
                Some(condition) if self.accepts_in_place(condition, value) => {
                    pending.extend(subschema.then.into_iter().chain([condition]));
                }
                _ => pending.extend(subschema.else_),
            }
            let dependents = subschema.dependent_schemas.iter();
            pending.extend(dependents.filter(|(name, _)| value.has_member(name)).map(|(_, id)| id));
        }
        evaluators
    }

    /// The members of `value` that the `unevaluatedProperties` of `id` applies to.
    pub(super) fn find_unevaluated_members<'v>(
        &self,
        id: Id,
        value: Node<'v>,
    ) -> impl Iterator<Item = (&'v str, Node<'v>)> {
        let evaluators = self.collect_evaluators(id, value);
        value.members().filter(move |(name, _)| {
            !evaluators.iter().any(|&evaluator| {
                let subschema = &self.validator.graph[evaluator];
                subschema.additional_properties.is_some()
                    || evaluator != id && subschema.unevaluated_properties.is_some()
                    || subschema.properties.contains_key(*name)
                    || self.find_pattern_schemas(evaluator, name).next().is_some()
            })
        })
    }

    /// The items of `value` that the `unevaluatedItems` of `id` applies to, with their indices.
    pub(super) fn find_unevaluated_items<'v>(
        &self,
        id: Id,
        value: Node<'v>,
    ) -> impl Iterator<Item = (usize, Node<'v>)> {
        let evaluators = self.collect_evaluators(id, value);
        value.items().enumerate().filter(move |(index, item)| {
            !evaluators.iter().any(|&evaluator| {
                let subschema = &self.validator.graph[evaluator];
                subschema.get_item_schema(*index).is_some()
                    || evaluator != id && subschema.unevaluated_items.is_some()
                    || subschema.contains.is_some_and(|contains| {
                        contains.evaluates_items && self.accepts_child(contains.schema, *item)
                    })
            })
        })
    }

    /// The member names that the subschemas which evaluate `value` declare.
    pub(super) fn collect_declared_names(&self, id: Id, value: Node<'_>) -> Vec<&'a str> {
        let evaluators = self.collect_evaluators(id, value).into_iter();
        let mut names: Vec<_> = evaluators
            .flat_map(|id| self.validator.graph[id].properties.keys())
            .map(String::as_str)
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The `patternProperties` of the subschemas which evaluate `value`.
    pub(super) fn collect_name_patterns(&self, id: Id, value: Node<'_>) -> Vec<&'a String> {
        let evaluators = self.collect_evaluators(id, value).into_iter();
        evaluators.flat_map(|id| self.validator.graph[id].pattern_properties.keys()).collect()
    }

    #[inline]
    fn is_match(&self, matcher_index: usize, text: &str) -> bool {
        let outcome = self.validator.matchers[matcher_index].scan_text(text);
        outcome.unwrap_or_else(|| self.run_regex(matcher_index, text))
    }

    fn run_regex(&self, matcher_index: usize, text: &str) -> bool {
        let regex = &self.validator.matchers[matcher_index].regex;
        let find_slow_match = || {
            let slow_matches = self.slow_matches.borrow();
            (!slow_matches.is_empty())
                .then(|| slow_matches.get(&(matcher_index, text.into())).copied())?
        };
        let outcome = find_slow_match().unwrap_or_else(|| {
            regex.is_match(text).or_else(|| {
                let mut reserve = self.reserve_steps.get();
                let outcome = regex.retry_match(text, &mut reserve);
                self.reserve_steps.set(reserve);
                self.slow_matches.borrow_mut().insert((matcher_index, text.into()), outcome);
                outcome
            })
        });
        outcome.unwrap_or(self.assumes_match.get())
    }

    /// The matches so far that exhausted the budget.
    pub(super) fn collect_undecided_matches(&self) -> Vec<(&'a str, Text)> {
        let slow_matches = self.slow_matches.borrow();
        let mut undecided =
            Vec::from_iter(slow_matches.iter().filter(|(_, outcome)| outcome.is_none()));
        undecided.sort_unstable();
        undecided
            .into_iter()
            .map(|((index, text), _)| (&*self.validator.matchers[*index].source, text.clone()))
            .collect()
    }

    /// Whether the verdicts so far are final: no limit was reached, and no advisory format failed.
    #[inline]
    pub(super) fn is_conclusive(&self) -> bool {
        !self.has_overflowed.get()
            && !self.has_advisory_mismatch.get()
            && self.slow_matches.borrow().is_empty()
    }

    /// From now on, a match that exhausts the budget counts as a match.
    pub(super) fn assume_matches(&self) {
        self.assumes_match.set(true);
        self.verdicts.take();
    }
}
