//! Telling a beads tracker from a braid export, which may have faults.

use trueform_core::codec::KnownMembers;

use crate::beads::Issue;
use crate::{Strand, members};

/// Members that beads writes, and that nobody would add to a strand by mistake.
const BEADS_MEMBERS: [&str; 6] =
    ["content_hash", "source_repo", "compaction_level", "original_type", "deleted_at", "_type"];

/// The members that every strand has, and an issue of beads may lack.
const STRAND_MEMBERS: [&str; 6] =
    ["status", "priority", "issue_type", "created_at", "created_by", "updated_at"];

/// This many records without an author suggest beads, whose early versions recorded none.
const MIN_ANONYMOUS: usize = 5;

/// Whether these records, a run of lines from one file, were written by beads and not by braid.
pub fn is_beads<'a>(records: impl IntoIterator<Item = &'a [u8]>) -> bool {
    Signs::of(records).is_some_and(|signs| signs.are_conclusive())
}

/// How many records have each sign of beads.
#[derive(Default)]
pub(crate) struct Signs {
    records: usize,
    /// Records that have one of [`BEADS_MEMBERS`], or list edges or comments that name their issue.
    marked: usize,
    /// Records with a member such as `owner`, which somebody might add to a strand by mistake.
    extended: usize,
    /// Records that lack a required member of a strand, or have a list in place of keyed entries.
    loose: usize,
    anonymous: usize,
}

impl Signs {
    /// `None` if a record has edges or comments under keys, as only braid writes them.
    pub(crate) fn of<'a>(records: impl IntoIterator<Item = &'a [u8]>) -> Option<Self> {
        let mut signs = Self::default();
        for members in records.into_iter().filter_map(members::of) {
            let has = |wanted: &str| members.iter().any(|(name, _)| name == wanted);
            let entries = || {
                let found = members.iter().filter(|m| m.0 == "dependencies" || m.0 == "comments");
                found.map(|(_, value)| *value)
            };
            if entries().any(|value| value.starts_with('{')) {
                return None;
            }
            let foreign = || members.iter().map(|m| &*m.0).filter(|n| !Strand::NAMES.contains(n));
            let is_marked = entries().any(|value| value.contains(r#""issue_id""#))
                || foreign().any(|name| BEADS_MEMBERS.contains(&name));
            signs.records += 1;
            signs.marked += usize::from(is_marked);
            signs.extended += usize::from(foreign().any(|name| Issue::NAMES.contains(&name)));
            signs.loose +=
                usize::from(entries().count() > 0 || !STRAND_MEMBERS.into_iter().all(has));
            signs.anonymous += usize::from(has("title") && !has("created_by"));
        }
        Some(signs)
    }

    /// Whether the signs justify skipping an export's stricter checks. One record with a member too
    /// many, or a few with one too few, may be strands with a mistake.
    fn are_conclusive(&self) -> bool {
        self.marked > 0
            || self.extended > 0 && self.records > 1
            || self.anonymous >= MIN_ANONYMOUS && 2 * self.anonymous > self.records
    }

    /// Whether a file that must be one or the other is more likely beads'.
    pub(crate) fn are_likely(&self) -> bool {
        self.marked + self.extended > 0 || 2 * self.loose > self.records
    }
}
