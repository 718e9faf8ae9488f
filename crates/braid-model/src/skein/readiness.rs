//! What is ready, what is blocked, and why. The answers come from the skein's dialect.

use foldhash::HashSet;
use jiff::Timestamp as Instant;
use serde::Serialize;

use super::Skein;
use crate::report::{BlockedReport, ReasonReport};
use crate::{Filter, IssueType, Status, Statuses, Strand, jiff};

/// A blocked strand. It serializes as the strand, with the ids of all causes in `blocked_by`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "crate::Map"))]
#[serde(into = "BlockedReport<'a>")]
#[non_exhaustive]
pub struct Blocked<'a> {
    /// The strand.
    pub strand: &'a Strand,
    /// Its [direct blockers](Skein::blockers).
    pub blockers: Vec<&'a Strand>,
    /// The issues whose children it waits for. Only beads has these.
    pub gates: Vec<&'a Strand>,
    /// Its blockers of the form `external:PROJECT:NAME`. Only beads has these.
    pub external_blockers: Vec<&'a str>,
    /// The parents whose block it inherits. Only beads has these.
    pub blocked_parents: Vec<&'a Strand>,
}

impl<'a> Blocked<'a> {
    pub(crate) fn new(strand: &'a Strand, blockers: Vec<&'a Strand>) -> Self {
        Self { strand, blockers, gates: vec![], external_blockers: vec![], blocked_parents: vec![] }
    }

    pub(crate) fn has_cause(&self) -> bool {
        self.iter_cause_ids().next().is_some()
    }

    pub(crate) fn iter_cause_ids(&self) -> impl Iterator<Item = &'a str> {
        let strands = self.blockers.iter().chain(&self.gates).chain(&self.blocked_parents);
        strands.map(|strand| strand.id.as_str()).chain(self.external_blockers.iter().copied())
    }
}

/// One reason why an issue is not ready. braid has only the first three.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "ReasonReport<'a>"))]
#[serde(into = "ReasonReport<'a>")]
#[non_exhaustive]
pub enum Reason<'a> {
    /// It has this status.
    Status(&'a Status),
    /// It is deferred until this instant, or indefinitely if `defer_until` is missing or invalid.
    Deferred(Option<Instant>),
    /// It has a blocking edge to this issue, which is not done.
    Blocker(&'a Strand),
    /// It has a `waits-for` edge to an issue whose children are not done.
    Gate {
        /// The target of the edge.
        parent: &'a Strand,
        /// Those of its children that are not done.
        children: Vec<&'a Strand>,
        /// Whether all must be closed, or one is enough.
        needs_all: bool,
    },
    /// This parent is blocked by a cause outside its own subtree.
    BlockedParent(&'a Strand),
    /// This parent is deferred, until this instant if it has a valid `defer_until`.
    DeferredParent(&'a Strand, Option<Instant>),
    /// Its `pinned` is set.
    Pinned,
    /// Its `ephemeral` is set.
    Ephemeral,
    /// Issues of this type are listed only when the filter names the type.
    Type(&'a IssueType),
    /// It has a `blocks` edge to this `external:PROJECT:NAME`, whose state the file does not have.
    ExternalBlocker(&'a str),
}

impl Reason<'_> {
    /// Its name, such as `blocked-parent`.
    pub const fn as_str(&self) -> &'static str {
        match self {
            Self::Status(_) => "status",
            Self::Deferred(_) => "deferred",
            Self::Blocker(_) => "blocker",
            Self::Gate { .. } => "gate",
            Self::BlockedParent(_) => "blocked-parent",
            Self::DeferredParent(..) => "deferred-parent",
            Self::Pinned => "pinned",
            Self::Ephemeral => "ephemeral",
            Self::Type(_) => "type",
            Self::ExternalBlocker(_) => "external-blocker",
        }
    }
}

impl Skein {
    /// The strands that can be worked on, in listing order. In braid, those that are
    /// [awake](Strand::is_awake) and have no blocker.
    pub fn ready(&self, now: Instant) -> Vec<&Strand> {
        let filter = Filter { statuses: Statuses::All, ..Filter::default() };
        self.get_dialect().list_ready(self, &filter, now)
    }

    /// The strands that wait for others. braid lists only those that are awake, so not one whose
    /// *status* is `blocked`. beads lists the newest first within a priority.
    pub fn blocked(&self, now: Instant) -> Vec<Blocked<'_>> {
        self.get_dialect().list_blocked(self, now)
    }

    /// The targets of the blocking edges of `strand` that are not done, in key order. braid lists a
    /// target with two such edges twice.
    pub fn blockers<'a>(&'a self, strand: &Strand) -> impl Iterator<Item = &'a Strand> {
        self.get_dialect().list_blockers(self, strand).into_iter()
    }

    /// Everything that `strand` waits for, directly or not: each once, the nearest first. A strand
    /// on a cycle of blockers is among its own.
    pub fn transitive_blockers(&self, strand: &Strand) -> Vec<&Strand> {
        self.get_dialect().list_transitive_blockers(self, strand)
    }

    /// Every reason why `strand` is not ready. The list is empty exactly when it is ready.
    ///
    /// In beads each call scans the whole skein. For all issues, use [`blocked`](Self::blocked).
    pub fn reasons<'a>(&'a self, strand: &'a Strand, now: Instant) -> Vec<Reason<'a>> {
        self.get_dialect().list_reasons(self, strand, now)
    }
}

/// Returns `roots` and everything reachable through `get_successors`: each once, breadth first.
pub(crate) fn collect_reachable<'a, Successors: IntoIterator<Item = &'a Strand>>(
    roots: impl IntoIterator<Item = &'a Strand>,
    mut get_successors: impl FnMut(&'a Strand) -> Successors,
) -> Vec<&'a Strand> {
    let mut visited = HashSet::default();
    let mut is_new = |strand: &&'a Strand| visited.insert(&strand.id);
    let mut reached: Vec<_> = roots.into_iter().filter(&mut is_new).collect();
    let mut index = 0;
    while let Some(&strand) = reached.get(index) {
        reached.extend(get_successors(strand).into_iter().filter(&mut is_new));
        index += 1;
    }
    reached
}
