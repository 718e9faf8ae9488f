//! Remembers the outcomes for members and items, and ends recursion.

use super::conjunction::{Fact, Literal};
use super::search::Position;
use super::{Cause, Failure, Outcome, Search, Style};
use crate::Instance;
use crate::instance::count_values;

pub(super) enum Memo<V> {
    /// The goal is being searched for, and whether an inner search has assumed that it has no value.
    InProgress {
        is_assumed: bool,
    },
    Done(Outcome<V>),
}

impl<V: Instance> Search<'_, V> {
    /// Finds a member or an item that meets `literals`.
    ///
    /// A smallest value that meets a goal contains no other that does. So while no optional part is
    /// added, a goal that recurs inside itself is assumed to have no value, which ends recursion.
    pub(super) fn solve_literals(
        &mut self,
        mut literals: Vec<Literal>,
        position: Position<'_>,
    ) -> Outcome<V> {
        let create_facts =
            |literals: &[Literal]| literals.iter().copied().map(Fact::Apply).collect();
        let facts = create_facts(&literals);
        let is_focused = |it: &Literal| matches!(it, Literal::Accept(id) if self.is_focused(*id, position.depth));
        if position.size > 0 || literals.iter().any(is_focused) {
            return self.solve_facts(facts, None, position);
        }
        for literal in &mut literals {
            if let Literal::Accept(id) | Literal::Reject(id) = literal {
                *id = self.view.get_representative(*id);
            }
        }
        literals.sort_unstable();
        literals.dedup();
        match self.memos.get_mut(&literals) {
            Some(Memo::InProgress { is_assumed }) => {
                *is_assumed = true;
                let id =
                    if let Some(Literal::Accept(id)) = literals.first() { Some(*id) } else { None };
                return Err(Failure::proved(Cause::Recursion).at(id));
            }
            Some(Memo::Done(Ok(_))) if position.is_retry || self.style != Style::Smallest => {}
            Some(Memo::Done(outcome)) => {
                let outcome = outcome.clone();
                self.spend_steps(outcome.as_ref().map_or(1, count_values))?;
                return outcome;
            }
            None => {}
        }
        self.memos.insert(literals.clone(), Memo::InProgress { is_assumed: false });
        let failure_count = self.failed_goals.len();
        let outcome = self.solve_facts(facts, None, position);
        let is_refuted = matches!(outcome, Err(Failure { is_proved: true, .. }));
        if matches!(self.memos.remove(&literals), Some(Memo::InProgress { is_assumed: true }))
            && !is_refuted
        {
            // These failures may rest on the assumption, which is not confirmed.
            for goal in self.failed_goals.drain(failure_count..) {
                self.memos.remove(&goal);
            }
        }
        match &outcome {
            // A string is built again, as its text depends on the name of its member.
            Ok(value) if self.prefers_smallest(position) && value.as_text().is_none() => {
                _ = self.memos.insert(literals, Memo::Done(outcome.clone()))
            }
            Err(failure) if self.remaining_steps > 0 && failure.cause != Cause::StepLimit => {
                self.failed_goals.push(literals.clone());
                self.memos.insert(literals, Memo::Done(Err(*failure)));
            }
            _ => {}
        }
        outcome
    }
}
