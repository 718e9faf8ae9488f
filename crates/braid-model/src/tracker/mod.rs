//! A tracker of either kind, answered by the rules of the tool that keeps it.
//!
//! ```text
//! lines -> Dialect::read_version -> Latest -> Skein -> the dialect's queries
//! ```

mod edit;
mod error;
mod file;
mod kind;

use std::path::{Path, PathBuf};

use jiff::Timestamp as Instant;
use trueform_core::message::quote;

use crate::dialect::CommentIds;
use crate::error::list;
use crate::versions::{Latest, Version};
use crate::{
    Blocked, Cycle, Diagram, Error, Filter, Limits, Reason, Skein, SkeinError, Status, Strand,
    StrandId, jiff,
};
pub use error::FileError;
pub use file::TrackerFile;
pub use kind::Kind;

/// The issues of a braid export or a beads file, with the queries of that tool.
///
/// Both kinds are held as a [`Skein`]. An issue of beads is seen there as a [`Strand`], with beads'
/// defaults filled in and 1970 for a missing time. Deleted issues are left out. Of several lines with
/// one id, the one with the latest `updated_at` counts. On a tie the later line does, with the edges
/// of both.
///
/// [`TrackerFile`] reads one from a file, and can change and save it.
///
/// ```
/// use braid_model::{Filter, Kind, Limits, Tracker};
///
/// let mut tracker = Tracker::new(Kind::Beads);
/// tracker.add(br#"{"id":"bd-1","title":"Ship it"}"#, 1, Limits::DEFAULT)?;
/// let ready = tracker.ready(&Filter::default(), "2026-03-01T12:00:00Z".parse()?);
/// assert_eq!((ready[0].id.as_str(), ready[0].priority), ("bd-1", 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tracker {
    latest: Latest,
    pub(crate) comment_ids: CommentIds,
    /// The database of which the file is an export.
    database: Option<PathBuf>,
}

/// Something in a tracker that makes its answers doubtful. It serializes as its message.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "String"))]
#[non_exhaustive]
pub enum Warning<'a> {
    /// Each of these ids has lines that differ, with one `updated_at`.
    #[error(
        "lines with one id tie on updated_at but differ, so the later counts, with the edges of \
         both: {}",
        list(.0, ", ")
    )]
    Ties(Vec<&'a StrandId>),
    /// This issue has an invalid `defer_until`, so it never becomes ready.
    #[error(
        "{} stays deferred: invalid defer_until timestamp {}, expected one like \
         2026-01-31T09:30:00+02:00",
        quote(&.0.id),
        quote(.0.defer_until.as_deref().unwrap_or_default())
    )]
    UnreadableDeferral(&'a Strand),
    /// The file is an export of [this database](crate::beads::find_database), and may be stale.
    #[error(
        "the file is an export of a beads database ({0}), and may be stale; `bd export` writes a current one"
    )]
    Export(&'a Path),
}

impl serde::Serialize for Warning<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Tracker {
    /// A tracker with no issues.
    pub fn new(kind: Kind) -> Self {
        Self { latest: Latest::new(kind), comment_ids: CommentIds::default(), database: None }
    }

    /// Adds the record that starts on `line`. A line of a braid file that is no valid strand is
    /// read as an [import](crate::import) would.
    ///
    /// # Errors
    ///
    /// If the record is broken. It is then left out.
    pub fn add(&mut self, json: &[u8], line: usize, limits: Limits) -> Result<(), Error> {
        let added = match self.read_version(json, limits) {
            Ok(Some(version)) => self.latest.add(version, line).map(drop),
            skipped => skipped.map(drop),
        };
        added.map_err(|error| error.starting_on_line(line))
    }

    /// The tool whose rules the queries follow.
    pub fn kind(&self) -> Kind {
        self.skein().kind()
    }

    /// The issues, for look-ups, lists, searches and trees. Its queries follow the same rules.
    pub fn skein(&self) -> &Skein {
        &self.latest.skein
    }

    /// As [`Skein::find`], but it says so if the issue has been deleted.
    ///
    /// # Errors
    ///
    /// If no issue has this id or a part like it, or several have.
    pub fn find(&self, text: &str) -> Result<&Strand, SkeinError> {
        match self.latest.origins.get_key_value(text) {
            Some((id, _)) => self.skein().get(id).ok_or_else(|| SkeinError::Deleted(id.clone())),
            None => self.skein().find(text),
        }
    }

    /// What a user should know before trusting the answers.
    pub fn warnings(&self) -> Vec<Warning<'_>> {
        let origins = self.latest.origins.iter();
        let mut tied_ids: Vec<_> =
            origins.filter(|(_, origin)| !origin.tied_lines.is_empty()).map(|(id, _)| id).collect();
        tied_ids.sort_unstable();
        let deferrals = self.skein().iter().filter(|strand| {
            strand.defer_until.as_ref().is_some_and(|time| !time.is_empty() && !time.is_readable())
                && self.skein().get_dialect().uses_defer_until(strand)
        });
        (self.database.as_deref().map(Warning::Export).into_iter())
            .chain((!tied_ids.is_empty()).then_some(Warning::Ties(tied_ids)))
            .chain(deferrals.map(Warning::UnreadableDeferral))
            .collect()
    }

    /// The issues of [`Skein::ready`] that pass `filter`. In beads, a filter on the type also lists
    /// types that are otherwise excluded, such as `gate`.
    pub fn ready(&self, filter: &Filter, now: Instant) -> Vec<&Strand> {
        self.skein().get_dialect().list_ready(self.skein(), filter, now)
    }

    /// The first of [`ready`](Self::ready) that can be [claimed](TrackerFile::claim): it is not in
    /// progress, is unassigned or assigned to the filter's `assignee`, and has no open children.
    pub fn pick(&self, filter: &Filter, now: Instant) -> Option<&Strand> {
        self.ready(filter, now).into_iter().find(|strand| {
            strand.status != Status::InProgress
                && (filter.assignee.is_some() || !strand.is_assigned())
                && self.skein().open_children(&strand.id).next().is_none()
        })
    }

    /// The issues of [`Skein::blocked`] that pass `filter`.
    pub fn blocked(&self, filter: &Filter, now: Instant) -> Vec<Blocked<'_>> {
        self.skein().blocked(now).into_iter().filter(|it| filter.matches(it.strand)).collect()
    }

    /// As [`Skein::reasons`].
    pub fn reasons<'a>(&'a self, strand: &'a Strand, now: Instant) -> Vec<Reason<'a>> {
        self.skein().reasons(strand, now)
    }

    /// As [`Skein::transitive_blockers`].
    pub fn transitive_blockers<'a>(&'a self, strand: &'a Strand) -> Vec<&'a Strand> {
        self.skein().transitive_blockers(strand)
    }

    /// As [`Skein::cycles`].
    pub fn cycles(&self) -> Vec<Cycle<'_>> {
        self.skein().cycles()
    }

    /// As [`Skein::diagram_of`].
    pub fn diagram_of<'a>(&'a self, root: &'a Strand) -> Diagram<'a> {
        self.skein().diagram_of(root)
    }

    fn read_version(&mut self, json: &[u8], limits: Limits) -> Result<Option<Version>, Error> {
        self.skein().get_dialect().read_version(json, limits, &mut self.comment_ids)
    }
}
