//! The keywords that apply subschemas to the same value.

use super::{Failure, Instance, Predicate, Reason, Verdict};
use crate::{Rule, Violation, rules, stack};

/// A shared predicate whose call made at least this many further calls has its verdict memoized.
/// Cheaper ones are repeated, so that most documents need no table.
const MEMOIZED_CALL_COUNT: u64 = 16;

/// How much of the stack a check may take, beside what decoding does.
const STACK_BYTES: usize = 768 << 10;

impl Instance<'_> {
    /// `$ref`, or another use of a shared predicate. Each path to one would else evaluate it again.
    pub fn check(self, predicate: Predicate) -> Verdict {
        let (context, call) =
            (self.context, (predicate as usize, std::ptr::from_ref(self.value).addr()));
        match context.verdicts.borrow().get(&call) {
            Some(Ok(())) => return Ok(()),
            Some(&Err(reason)) if self.is_speculative => {
                return Err(Failure { reason, violation: None });
            }
            _ => {}
        }
        // A subschema that applies itself to the same value adds nothing.
        let is_active = context
            .active_calls
            .borrow()
            .iter()
            .rev()
            .take_while(|active| active.1 == call.1)
            .any(|active| *active == call);
        if is_active {
            return Ok(());
        }
        if context.stack_start.count_used_bytes() > STACK_BYTES || context.fatal.borrow().is_some()
        {
            context.fatal.borrow_mut().get_or_insert_with(stack::describe_overflow);
            return Err(Failure { reason: Reason::Other, violation: None });
        }
        let initial_call_count = context.call_count.replace(context.call_count.get() + 1);
        context.active_calls.borrow_mut().push(call);
        let verdict = predicate(self);
        context.active_calls.borrow_mut().pop();
        if context.call_count.get() - initial_call_count >= MEMOIZED_CALL_COUNT {
            context
                .verdicts
                .borrow_mut()
                .insert(call, verdict.as_ref().copied().map_err(|failure| failure.reason));
        }
        verdict
    }

    #[inline]
    fn try_predicate(self, predicate: Predicate) -> Result<(), Reason> {
        predicate(Self { is_speculative: true, ..self }).map_err(|failure| failure.reason)
    }

    /// Whether `predicate` accepts the value, as for `if`.
    #[inline]
    pub fn matches(self, predicate: Predicate) -> bool {
        self.try_predicate(predicate).is_ok()
    }

    /// `not`.
    pub fn check_not(self, predicate: Predicate) -> Verdict {
        self.ensure(!self.matches(predicate), Reason::Other, || {
            Violation::ruled_out(self.value, &[])
        })
    }

    /// `not`, where that has only `required`.
    pub fn forbid_together(self, names: &[&str]) -> Verdict {
        let lacks_one =
            self.value.as_object().is_some() && !names.iter().all(|name| self.has_member(name));
        self.ensure(lacks_one, Reason::Other, || Violation::ruled_out(self.value, names))
    }

    /// `anyOf`.
    pub fn check_any_of(self, branches: &[Predicate]) -> Verdict {
        if branches.iter().any(|branch| self.matches(*branch)) {
            Ok(())
        } else {
            self.reject_union(branches, &rules::ANY_OF)
        }
    }

    /// `oneOf`.
    pub fn check_one_of(self, branches: &[Predicate]) -> Verdict {
        let mut matches = (1..).zip(branches).filter(|(_, branch)| self.matches(**branch));
        match (matches.next(), matches.next()) {
            (Some((first, _)), Some((second, _))) => {
                self.ensure(false, Reason::Other, || Violation::overlap(first, second))
            }
            (Some(_), None) => Ok(()),
            (None, _) => self.reject_union(branches, &rules::ONE_OF),
        }
    }

    /// The violation of the branch that the value's type and tag select, or else of the union.
    #[cold]
    fn reject_union(self, branches: &[Predicate], rule: &Rule) -> Verdict {
        if !self.is_speculative {
            let reasons =
                Vec::from_iter(branches.iter().map(|branch| self.try_predicate(*branch).err()));
            let mut nearest = branches
                .iter()
                .zip(&reasons)
                .filter(|(_, reason)| Some(*reason) == reasons.iter().max());
            if let (Some((only, _)), None) = (nearest.next(), nearest.next()) {
                only(self)?;
            }
        }
        self.ensure(false, Reason::Other, || Violation::no_branch(rule, self.value, branches.len()))
    }
}
