//! The differences between braid and beads, in how they read, query and edit a tracker.

mod beads;
mod braid;

use jiff::Timestamp as Instant;

use crate::versions::Version;
use crate::{
    Blocked, Cycle, DependencyType, Error, Filter, Kind, Limits, Reason, Skein, SkeinError, Strand,
    Timestamp, TrackerFile, jiff,
};
pub(crate) use beads::{Attributes, CommentIds, validate_issue};

/// How one tool reads, queries and edits a tracker. The queries are documented on [`Skein`].
pub(crate) trait Dialect {
    /// Parses one line, and records its comment ids. Returns `None` if it holds no issue.
    fn read_version(
        &self,
        json: &[u8],
        limits: Limits,
        comment_ids: &mut CommentIds,
    ) -> Result<Option<Version>, Error>;

    /// Whether a tombstone deletes an issue whose earlier line has the same `updated_at`.
    fn tombstone_wins_tie(&self) -> bool;

    /// Whether the `defer_until` of `strand` affects readiness.
    fn uses_defer_until(&self, strand: &Strand) -> bool;

    fn sort_listing(&self, strands: &mut [&Strand]);

    fn list_ready<'a>(&self, skein: &'a Skein, filter: &Filter, now: Instant) -> Vec<&'a Strand>;

    fn list_blocked<'a>(&self, skein: &'a Skein, now: Instant) -> Vec<Blocked<'a>>;

    fn list_blockers<'a>(&self, skein: &'a Skein, strand: &Strand) -> Vec<&'a Strand>;

    fn list_transitive_blockers<'a>(&self, skein: &'a Skein, strand: &Strand) -> Vec<&'a Strand>;

    fn list_reasons<'a>(
        &self,
        skein: &'a Skein,
        strand: &'a Strand,
        now: Instant,
    ) -> Vec<Reason<'a>>;

    /// Returns `strands` and everything that they depend on, for a diagram.
    fn collect_dependencies<'a>(
        &self,
        skein: &'a Skein,
        strands: Vec<&'a Strand>,
    ) -> Vec<&'a Strand>;

    fn find_cycles<'a>(&self, skein: &'a Skein) -> Vec<Cycle<'a>>;

    /// Applies the tool's conditions for closing `strand`, other than that on open children.
    /// `is_closing` tells which ids are closed in the same batch.
    fn check_close(
        &self,
        skein: &Skein,
        strand: &Strand,
        is_closing: &dyn Fn(&str) -> bool,
    ) -> Result<(), SkeinError>;

    /// Applies `edit` to the line of the issue `id`.
    fn apply_edit(
        &self,
        file: &mut TrackerFile,
        id: &str,
        edit: Edit<'_>,
        now: Instant,
    ) -> Result<(), SkeinError>;

    /// Validates a new issue, and returns its line.
    fn encode_new_issue(&self, file: &TrackerFile, strand: &Strand) -> Result<Vec<u8>, SkeinError>;
}

/// An edit that both tools support.
pub(crate) enum Edit<'a> {
    Claim {
        assignee: &'a str,
    },
    /// The comment's id is derived from `seed`.
    Comment {
        text: &'a str,
        author: &'a str,
        seed: u128,
    },
    Link {
        target: &'a str,
        type_: DependencyType,
        author: &'a str,
    },
    Close {
        reason: Option<&'a str>,
    },
}

impl Kind {
    pub(crate) fn get_dialect(self) -> &'static dyn Dialect {
        match self {
            Self::Braid => &braid::Braid,
            Self::Beads => &beads::Beads,
        }
    }
}

/// Returns the substitute for a timestamp that a line omits.
fn get_default_timestamp() -> Timestamp {
    "1970-01-01T00:00:00Z".into()
}
