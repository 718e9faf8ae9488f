//! The serialized forms of types whose fields differ from their JSON.

use std::error::Error;

use serde::{Serialize, Serializer};

use crate::{Blocked, FileError, Reason, SkeinError, Strand, Timestamp};

#[derive(Serialize)]
pub(crate) struct BlockedReport<'a> {
    #[serde(flatten)]
    strand: &'a Strand,
    blocked_by: Vec<&'a str>,
}

impl<'a> From<Blocked<'a>> for BlockedReport<'a> {
    fn from(blocked: Blocked<'a>) -> Self {
        Self { strand: blocked.strand, blocked_by: blocked.iter_cause_ids().collect() }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "Reason"))]
pub(crate) struct ReasonReport<'a> {
    reason: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    issue: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<Timestamp>,
}

impl<'a> From<Reason<'a>> for ReasonReport<'a> {
    fn from(reason: Reason<'a>) -> Self {
        let (issue, until) = match reason {
            Reason::Blocker(other)
            | Reason::Gate { parent: other, .. }
            | Reason::BlockedParent(other) => (Some(other.id.as_str()), None),
            Reason::ExternalBlocker(target) => (Some(target), None),
            Reason::DeferredParent(parent, until) => (Some(parent.id.as_str()), until),
            Reason::Deferred(until) => (None, until),
            _ => (None, None),
        };
        Self { reason: reason.as_str(), issue, until: until.map(Into::into) }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(crate) struct ErrorReport {
    /// The error, followed by each of its causes.
    message: String,
}

impl ErrorReport {
    fn new(error: &dyn Error) -> Self {
        let chain = std::iter::successors(Some(error), |&error| error.source());
        Self { message: chain.map(ToString::to_string).collect::<Vec<_>>().join(": ") }
    }
}

impl Serialize for SkeinError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ErrorReport::new(self).serialize(serializer)
    }
}

impl Serialize for FileError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ErrorReport::new(self).serialize(serializer)
    }
}
