//! A bug's progress, and what comes next.

use crate::{Bug, ConfirmationState, NextStep, Outcome, Stage};

pub(crate) const JUDGE_AGAIN: &str = "have the fix judged again, since the evidence does not hold";

impl Bug {
    /// `UNIT/TASK`, by which speccoder's commands name it.
    pub fn key(&self) -> String {
        format!("{}/{}", self.unit, self.task)
    }

    /// The steps of its hand-off, unless that is left over from an earlier stop.
    ///
    /// Their commands can hold a reporter's words unescaped. Show them; never run them.
    pub fn next_steps(&self) -> &[NextStep] {
        match &self.handoff {
            Some(handoff) if self.stage == Stage::Done && handoff.outcome == self.outcome => {
                &handoff.next
            }
            _ => &[],
        }
    }

    /// What has to happen next, in a few words.
    pub fn advice(&self) -> &'static str {
        match (self.stage, self.outcome) {
            _ if matches!(self.confirmation_state(), ConfirmationState::Lapsed(_)) => {
                "reproduce it again, and have the new reproductions confirmed"
            }
            (Stage::Record | Stage::Reproduce, _) => "reproduce it",
            (_, Outcome::AwaitingConfirmation) => "a person confirms or rejects the reproductions",
            (_, Outcome::Fixed) if self.verify().is_empty() => "nothing",
            (_, Outcome::Fixed) => JUDGE_AGAIN,
            (_, Outcome::Failed) => "try another fix",
            (_, Outcome::CannotReproduce) => "name a failing test, or reword the report",
            (_, Outcome::AlreadySatisfied) if self.code.is_none() => "nothing",
            (_, Outcome::AlreadySatisfied) => {
                "keep the tests as regression tests, or reword the report"
            }
            (_, Outcome::UnchangedNotHolding) => {
                "reword the unchanged statement that does not hold"
            }
            (_, Outcome::Recorded) if self.confirmation.is_some() => "fix it",
            (_, Outcome::Recorded) => "run it again",
        }
    }
}
