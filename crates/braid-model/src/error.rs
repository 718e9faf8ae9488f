use trueform_core::message::quote;

use crate::{Kind, Status, StrandId, Text, Violation};

/// How many ids a message lists.
const LISTED: usize = 10;

/// Why a look-up or an edit was refused. A refused edit changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(with = "crate::report::ErrorReport"))]
#[non_exhaustive]
pub enum SkeinError {
    /// No strand has this id.
    #[error("no strand has the id {}", quote(.0))]
    NoSuchStrand(String),
    /// The issue with this id has been deleted.
    #[error("{} has been deleted", quote(.0))]
    Deleted(StrandId),
    /// Several ids contain the text, and none equals it.
    #[error("{} is part of several ids: {}", quote(.text), list(.matches, ", "))]
    Ambiguous {
        /// What was looked for.
        text: String,
        /// The ids that contain it.
        matches: Vec<StrandId>,
    },
    /// A strand cannot be closed before its children.
    #[error("{} has open children: {}", quote(.parent), list(.children, ", "))]
    OpenChildren {
        /// The strand that was to be closed.
        parent: StrandId,
        /// Its children that are not closed.
        children: Vec<StrandId>,
    },
    /// This strand was to get an edge to itself.
    #[error("{} cannot depend on itself", quote(.0))]
    SelfEdge(StrandId),
    /// This strand is closed, so it cannot be deferred.
    #[error("{} is closed; reopen it first", quote(.0))]
    Closed(StrandId),
    /// This strand is not deferred, so it cannot be woken.
    #[error("{} is not deferred", quote(.0))]
    NotDeferred(StrandId),
    /// An edit tried to give this strand another id.
    #[error("an edit cannot change the id of {}; remove and insert it", quote(.0))]
    IdChanged(StrandId),
    /// A line has this id already.
    #[error("the id {} is taken", quote(.0))]
    IdTaken(StrandId),
    /// Somebody else has the issue.
    #[error("{} is assigned to {}", quote(.id), quote(.by))]
    Claimed {
        /// The issue.
        id: StrandId,
        /// Its assignee.
        by: Text,
    },
    /// The issue is not open.
    #[error("{} cannot be claimed: its status is {}", quote(.id), quote(.status.as_str()))]
    NotClaimable {
        /// The issue.
        id: StrandId,
        /// Its status.
        status: Status,
    },
    /// A claim was made with an empty name, which would leave the issue unassigned.
    #[error("a claim needs a name")]
    NoName,
    /// beads does not close an issue before those that block it.
    #[error("{} is blocked by {}", quote(.id), list(.blockers, ", "))]
    Blocked {
        /// The issue that was to be closed.
        id: StrandId,
        /// Its blockers that are not done.
        blockers: Vec<StrandId>,
    },
    /// beads refuses an edge that closes a cycle.
    #[error("{} cannot depend on {}, which depends on it", quote(.holder), quote(.target))]
    Cycle {
        /// The issue that was to get the edge.
        holder: StrandId,
        /// Its target, which depends on the holder.
        target: Text,
    },
    /// beads allows one edge from an issue to another, and there is one of another type.
    #[error("{} has an edge of another type to {}", quote(.holder), quote(.target))]
    SecondEdge {
        /// The issue that was to get the edge.
        holder: StrandId,
        /// Its target.
        target: Text,
    },
    /// The tracker is of this kind, and the call is for the other.
    #[error("this method does not apply to a {0} tracker")]
    OtherKind(Kind),
    /// The text names no instant.
    #[error("found {}, expected a time like 2026-01-31T09:30:00Z, 2026-01-31, 12h, 3d or 2w", quote(.0))]
    NotATime(String),
    /// A value violates the schema, or a rule that beads enforces.
    #[error(transparent)]
    Invalid(#[from] Violation),
    /// beads does not close this issue, because it is pinned.
    #[error("{} is pinned, so it cannot be closed", quote(.0))]
    Pinned(StrandId),
}

/// The first few of `ids`, for a message.
pub(crate) fn list(ids: &[impl AsRef<str>], separator: &str) -> String {
    let listed: Vec<_> = ids.iter().take(LISTED).map(|id| quote(id.as_ref())).collect();
    match ids.len() - listed.len() {
        0 => listed.join(separator),
        more => format!("{} and {more} more", listed.join(separator)),
    }
}
