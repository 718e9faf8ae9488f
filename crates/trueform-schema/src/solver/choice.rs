//! The disjunctions of a search: which to branch on, and their alternatives.

use super::assertion::select_only;
use super::conjunction::{Conjunction, Fact, Literal};
use super::evaluator::Evaluator;
use super::search::Position;
use super::{Cause, Failure, Outcome, Search, Style};
use crate::{Id, Instance};

/// A requirement that can be met in several ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Choice<'a> {
    pub(super) owner: Id,
    pub(super) kind: ChoiceKind<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ChoiceKind<'a> {
    AnyOf(&'a [Id]),
    OneOf(&'a [Id]),
    /// At least two of these branches accept the value.
    Overlap(&'a [Id]),
    /// This `if`, with the `then` and `else` of the owner.
    Condition(Id),
    /// An entry of `dependentSchemas`.
    Dependency(&'a str, Id),
    /// The owner rejects the value. A proof branches on an urgent violation before it builds a value.
    Violation {
        has_priority: bool,
    },
    /// The owner accepts the value, or rejects it.
    Verdict,
    /// An object has this member, or lacks it.
    Presence(&'a str),
}

impl Choice<'_> {
    /// Whether `value` meets one of the alternatives.
    pub(super) fn is_met_by<V: Instance>(
        self,
        value: &V,
        evaluator: &mut Evaluator<'_, V>,
    ) -> bool {
        match self.kind {
            ChoiceKind::AnyOf(branches) => evaluator.count_accepting(branches, value, 1) == 1,
            ChoiceKind::OneOf(branches) => evaluator.count_accepting(branches, value, 2) == 1,
            ChoiceKind::Overlap(branches) => evaluator.count_accepting(branches, value, 2) == 2,
            ChoiceKind::Condition(_) => evaluator.meets_condition(self.owner, value),
            ChoiceKind::Dependency(name, id) => {
                value.get_member(name).is_none() || evaluator.accepts(id, value)
            }
            ChoiceKind::Violation { .. } => !evaluator.accepts(self.owner, value),
            ChoiceKind::Verdict | ChoiceKind::Presence(_) => true,
        }
    }

    /// The order of branching. Unions come before other violations, as a branch often contradicts a
    /// rejected subschema at once.
    pub(super) fn get_rank(self) -> u8 {
        match self.kind {
            ChoiceKind::Violation { has_priority: true } => 0,
            ChoiceKind::Violation { has_priority: false } => 2,
            _ => 1,
        }
    }

    fn is_violation(self) -> bool {
        matches!(self.kind, ChoiceKind::Violation { .. })
    }
}

impl<'a, V: Instance> Search<'a, V> {
    /// Returns the index of the choice to branch on before any value is built.
    pub(super) fn select_early_choice(
        &self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
    ) -> Option<usize> {
        let is_focused = |id: Option<Id>| id.is_some_and(|id| self.is_focused(id, position.depth));
        // Of several urgent violations, most are usually met by the first value that is built.
        let branches_on_violation = self.style == Style::Smallest
            && conjunction.choices.iter().filter(|choice| choice.get_rank() == 0).count() == 1;
        conjunction.choices.iter().position(|choice| match choice.kind {
            ChoiceKind::Violation { has_priority } => has_priority && branches_on_violation,
            ChoiceKind::Overlap(_) => true,
            ChoiceKind::AnyOf(_) | ChoiceKind::OneOf(_) => self.style != Style::Smallest,
            ChoiceKind::Condition(_) => {
                let owner = self.view.get(choice.owner);
                is_focused(owner.then) || is_focused(owner.else_)
            }
            ChoiceKind::Dependency(_, id) => is_focused(Some(id)),
            ChoiceKind::Verdict | ChoiceKind::Presence(_) => true,
        })
    }

    fn list_alternatives(&self, Choice { owner, kind }: Choice<'a>) -> Vec<Vec<Fact<'a, V>>> {
        let accept = |id| Fact::Apply(Literal::Accept(id));
        let reject = |id| Fact::Apply(Literal::Reject(id));
        let subschema = self.view.get(owner);
        match kind {
            ChoiceKind::AnyOf(branches) => branches.iter().map(|id| vec![accept(*id)]).collect(),
            ChoiceKind::OneOf(branches) => {
                (0..branches.len()).map(|index| select_only(branches, index).into()).collect()
            }
            ChoiceKind::Overlap(branches) => (1..branches.len())
                .map(|next| vec![accept(branches[next - 1]), Fact::AnyOf(owner, &branches[next..])])
                .collect(),
            ChoiceKind::Condition(condition) => {
                let avoid = Fact::Avoid(subschema.if_.as_slice());
                [(accept(condition), subschema.then), (avoid, subschema.else_)]
                    .map(|(fact, branch)| branch.map(accept).into_iter().chain([fact]).collect())
                    .into()
            }
            ChoiceKind::Dependency(name, id) => {
                vec![vec![Fact::Lacks(name)], vec![accept(id), Fact::Has(name)]]
            }
            ChoiceKind::Violation { .. } => {
                let assertions = subschema.list_assertions().into_iter();
                let own = assertions.filter_map(|it| subschema.negate_assertion(owner, it));
                let edges = subschema.list_edges().into_iter().filter(|(it, _)| it.is_mandatory());
                let nested = edges.filter_map(|(edge, id)| {
                    subschema.follow_edge(owner, edge, Literal::Reject(id))
                });
                own.chain(nested).collect()
            }
            ChoiceKind::Verdict => vec![vec![accept(owner)], vec![reject(owner)]],
            ChoiceKind::Presence(name) => vec![vec![Fact::Lacks(name)], vec![Fact::Has(name)]],
        }
    }

    /// Tries each alternative of the choice at `index`.
    pub(super) fn branch(
        &mut self,
        mut conjunction: Conjunction<'a, '_, V>,
        index: usize,
        position: Position<'_>,
        may_reorder: bool,
    ) -> Outcome<V> {
        let choice = conjunction.choices.remove(index);
        let mut alternatives = self.list_alternatives(choice);
        self.spend_steps(alternatives.len() / 4)?;
        if !self.prefers_smallest(position) {
            self.rng.shuffle(&mut alternatives);
        }
        // A branch that is known to accept the value comes first, and then one that is in focus.
        alternatives.sort_by_cached_key(|facts| match facts.first() {
            Some(Fact::Apply(Literal::Accept(id))) => (
                conjunction.get_verdict(self.view.get_representative(*id)) != Some(true),
                !self.is_focused(*id, position.depth),
            ),
            _ => (true, true),
        });
        let (mut failure, alternative_count) =
            (Failure::proved(Cause::Contradiction), alternatives.len());
        for (number, facts) in alternatives.into_iter().enumerate() {
            self.spend_steps(1 + (conjunction.positives.len() + conjunction.choices.len()) / 16)?;
            let mut extended = conjunction.clone();
            self.refuted_choice = None;
            let outcome =
                self.add_facts(&mut extended, facts).and_then(|()| self.search(extended, position));
            match outcome {
                Ok(value) => return Ok(value),
                Err(other) => failure = failure.merge(other),
            }
            // If a later choice refuted this alternative, it may refute the others too. Branching on
            // it first avoids repeating its proof for each combination of unrelated choices.
            let is_early = number + 1 < alternative_count && !choice.is_violation();
            let refuted =
                self.refuted_choice.filter(|_| may_reorder && is_early && failure.is_proved);
            if let Some(other) = conjunction.choices.iter().position(|it| Some(*it) == refuted) {
                conjunction.choices.push(choice);
                return self.branch(conjunction, other, position, false);
            }
        }
        self.refuted_choice = failure.is_proved.then_some(choice);
        Err(match choice.is_violation() {
            _ if !failure.is_proved || failure.cause == Cause::Recursion => failure,
            true => Failure::proved(Cause::Contradiction)
                .at(conjunction.positives.first().map(|it| it.0)),
            false if alternative_count > 1 => {
                Failure::proved(Cause::Branches).at(Some(choice.owner))
            }
            false => failure,
        })
    }
}
