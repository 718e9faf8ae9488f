//! Whether a consumer may get an object, as far as the object's own members decide that.
//!
//! These are the resolver's steps that need no manifest. They read plain JSON, so that they apply
//! to the objects of a bundle and of a project alike. An absent member is `Value::Null`.

use std::collections::BTreeSet;
use std::ops::Bound;

use crate::rules::find_access_violations;
use crate::{Bundle, Consumer, ConsumerType, Error, Value};

impl Bundle {
    /// Checks that its consumer may get each of its objects, as far as the bundle shows.
    ///
    /// # Errors
    ///
    /// If an object is [denied](crate::rules::DENIED_OBJECT), is
    /// [not approved](crate::rules::UNAPPROVED_OBJECT), or
    /// [still has `redact`](crate::rules::UNREDACTED_OBJECT).
    pub fn check_access(&self) -> Result<(), Error> {
        find_access_violations(self).next().map_or(Ok(()), |(_, finding)| Err(finding.into()))
    }

    /// The indices of the objects that [`check_access`](Self::check_access) refuses.
    pub(crate) fn find_refused_indices(&self) -> BTreeSet<usize> {
        find_access_violations(self).map(|(index, _)| index).collect()
    }
}

/// The names that an entry of an object's `permissions` can match: a consumer's id and its roles.
pub(crate) struct Principals<'a>(BTreeSet<&'a str>);

impl<'a> Principals<'a> {
    /// `None` for the human `local` with no roles, to whom no permissions apply. The reference
    /// resolves for that consumer when a request names no agent and no role.
    pub(crate) fn from_consumer(consumer: &'a Consumer) -> Option<Self> {
        let mut roles = consumer.roles.iter().flatten().map(|role| role.as_str()).peekable();
        let is_local = consumer.type_ == ConsumerType::Human && consumer.id == "local";
        (!is_local || roles.peek().is_some())
            .then(|| Self(roles.chain([consumer.id.as_str()]).collect()))
    }

    /// The first entry of `permissions.deny` that matches a principal.
    pub(crate) fn find_denial<'p>(&self, permissions: &'p Value) -> Option<&'p str> {
        list_names(&permissions["deny"]).find(|entry| self.matches_entry(entry))
    }

    /// Whether `permissions.read` is empty or matches a principal. A denial overrides this.
    pub(crate) fn can_read(&self, permissions: &Value) -> bool {
        let mut entries = list_names(&permissions["read"]).peekable();
        entries.peek().is_none() || entries.any(|entry| self.matches_entry(entry))
    }

    /// `entry` is `*`, a name, or `prefix.*` for `prefix` and the names below it.
    fn matches_entry(&self, entry: &str) -> bool {
        match entry.strip_suffix('*').filter(|prefix| prefix.is_empty() || prefix.ends_with('.')) {
            Some(prefix) => {
                let mut names = self.0.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
                names.next().is_some_and(|name| name.starts_with(prefix))
                    || self.0.contains(prefix.strip_suffix('.').unwrap_or(prefix))
            }
            None => self.0.contains(entry),
        }
    }
}

/// Why an object is not approved.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ApprovalError<'a> {
    #[error("its status is {0}")]
    Status(&'a str),
    #[error("it has {count} of {minimum} required approvals")]
    TooFewApprovers { count: u64, minimum: u64 },
}

/// Checks an object's members `status` and `approval`.
pub(crate) fn check_approval<'a>(
    status: &'a Value,
    approval: &Value,
) -> Result<(), ApprovalError<'a>> {
    let is_required = approval["required"].as_bool() == Some(true);
    match status.as_str() {
        Some(status @ ("rejected" | "retired")) => return Err(ApprovalError::Status(status)),
        Some(status @ ("draft" | "pending")) if !is_required => {
            return Err(ApprovalError::Status(status));
        }
        _ if !is_required => return Ok(()),
        _ => {}
    }
    let roles: BTreeSet<_> = list_names(&approval["roles"]).collect();
    let is_eligible = |approver: &&Value| {
        roles.is_empty() || approver["role"].as_str().is_none_or(|role| roles.contains(role))
    };
    let approvers = approval["approved_by"].as_array().unwrap_or_default();
    let count = approvers.iter().filter(is_eligible).count() as u64;
    let minimum = approval["minimum"].as_u64().unwrap_or(1);
    if count < minimum { Err(ApprovalError::TooFewApprovers { count, minimum }) } else { Ok(()) }
}

/// The strings in `list`. A bundle's schema does not type these members, so a single string counts
/// as a list of one.
fn list_names(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap_or(std::slice::from_ref(list)).iter().filter_map(Value::as_str)
}
