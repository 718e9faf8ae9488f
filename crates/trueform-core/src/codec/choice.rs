//! The checks of a choice: members of one object, of which at least or at most one must be present.

use crate::message::quote;
use crate::{ErrorKind, Rule, Violation};

/// Returns the only value among `members`, which have the names `names`, or `None` if all are absent.
#[inline]
pub fn select_member<T, const N: usize>(
    rule: &Rule,
    names: &[&str],
    members: [Option<T>; N],
) -> Result<Option<T>, Violation> {
    let mut present = names.iter().zip(members).filter_map(|(name, value)| Some((name, value?)));
    match (present.next(), present.next()) {
        (Some((first, _)), Some((second, _))) => Err(describe_conflict(rule, first, second)),
        (only, _) => Ok(only.map(|(_, value)| value)),
    }
}

/// The violation of an object that has none of the members `names`.
#[cold]
pub fn describe_absence(rule: &Rule, names: &[&str]) -> Violation {
    let names = Vec::from_iter(names.iter().map(|name| quote(name)));
    create_violation(rule, format!("one of the members {} is required", names.join(" or ")))
}

#[cold]
fn describe_conflict(rule: &Rule, first: &str, second: &str) -> Violation {
    let (first, second) = (quote(first), quote(second));
    create_violation(rule, format!("the members {first} and {second} are not allowed together"))
}

/// Unlike a failed union, a choice leaves nothing in the value unchecked.
fn create_violation(rule: &Rule, message: String) -> Violation {
    Violation::new(&Rule { kind: ErrorKind::Constraint, ..*rule }, message)
}
