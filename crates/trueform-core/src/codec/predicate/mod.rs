//! What the predicates of generated code are made of: one method for each keyword.
//!
//! A method ignores a value of a type that its keyword does not constrain.

mod applicators;
mod arrays;
mod objects;
mod scalars;

use std::cell::{Cell, RefCell};

use smallvec::SmallVec;

use super::write_value::project;
use super::{Decode, Encode, Input, Parser};
use crate::stack::StackMark;
use crate::types::SeedlessMap;
use crate::{Rule, Value, Violation};

/// The assertions of one subschema.
pub type Predicate = fn(Instance<'_>) -> Verdict;

/// The result of a [`Predicate`].
pub type Verdict = Result<(), Failure>;

/// Why a predicate refuses a value.
#[derive(Debug)]
pub struct Failure {
    reason: Reason,
    /// `None` in a speculative evaluation, where it would be thrown away.
    violation: Option<Violation>,
}

/// How far a value is from a branch of a union, in descending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    WrongType,
    WrongTag,
    Unlisted,
    Other,
}

/// A value that is being checked.
#[derive(Clone, Copy, Debug)]
pub struct Instance<'a> {
    value: &'a Value,
    context: &'a Context,
    is_speculative: bool,
}

/// The addresses of a predicate and of a value. Two predicates with one address have the same code.
type Call = (usize, usize);

#[derive(Debug, Default)]
struct Context {
    stack_start: StackMark,
    call_count: Cell<u64>,
    active_calls: RefCell<SmallVec<[Call; 8]>>,
    verdicts: RefCell<SeedlessMap<Call, Result<(), Reason>>>,
    /// An exceeded limit. It ends the check even in a speculative evaluation, whose outcome is then unknown.
    fatal: RefCell<Option<Violation>>,
}

/// Returns the first violation of `predicate` by `typed`. `inspected_members` may list the only
/// members whose values the predicate reads, so that the others are not copied.
pub fn run_predicate(
    predicate: Predicate,
    typed: &impl Encode,
    inspected_members: Option<&[&str]>,
) -> Result<(), Violation> {
    check_value(predicate, &project(typed, inspected_members))
}

/// Reads a `T`, and checks its JSON as it is written. That is for draft 4, where `1.0` is not an
/// integer, since an enum does not keep the spelling of a number.
pub fn parse_checked<T: Decode>(
    predicate: Predicate,
    parser: &mut Parser<'_>,
) -> Result<T, Violation> {
    let start = parser.mark();
    let typed = T::decode(&mut *parser)?;
    let fields_filled = parser.fields_filled;
    parser.go_back(start);
    check_value(predicate, &parser.any()?)?;
    parser.fields_filled = fields_filled;
    Ok(typed)
}

fn check_value(predicate: Predicate, value: &Value) -> Result<(), Violation> {
    let context = Context::default();
    let verdict = predicate(Instance { value, context: &context, is_speculative: false });
    context.fatal.take().map_or(Ok(()), Err)?;
    verdict.map_err(|failure| failure.violation.unwrap_or_else(|| Violation::not_allowed(value)))
}

impl Failure {
    fn map(self, reason: Reason, describe: impl FnOnce(Violation) -> Violation) -> Self {
        Self { reason, violation: self.violation.map(describe) }
    }
}

impl<'a> Instance<'a> {
    #[inline]
    fn ensure(
        self,
        is_satisfied: bool,
        reason: Reason,
        describe: impl FnOnce() -> Violation,
    ) -> Verdict {
        if is_satisfied {
            Ok(())
        } else {
            Err(Failure { reason, violation: (!self.is_speculative).then(describe) })
        }
    }

    fn with_value(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    fn expect_count(
        self,
        count: usize,
        minimum: u64,
        maximum: Option<u64>,
        [too_few, too_many]: [&Rule; 2],
    ) -> Verdict {
        self.ensure(count as u64 >= minimum, Reason::Other, || {
            Violation::out_of_bounds(too_few, count, minimum)
        })?;
        let maximum = maximum.unwrap_or(u64::MAX);
        self.ensure(count as u64 <= maximum, Reason::Other, || {
            Violation::out_of_bounds(too_many, count, maximum)
        })
    }
}
