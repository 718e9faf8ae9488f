//! Selects the current version of an issue among lines with one id, which merges leave behind.

use std::cmp::Ordering;

use foldhash::HashMap;
use jiff::Timestamp as Instant;
use trueform_core::message::quote;

use crate::dialect::Attributes;
use crate::{Error, Kind, NonEmpty, Skein, Strand, StrandId, jiff, rules};

/// The maximum number of differing lines with one id and one `updated_at`. Each is merged with all
/// before it.
const MAX_TIES: usize = 100;

/// An issue as one line records it.
pub(crate) struct Version {
    pub(crate) id: StrandId,
    pub(crate) updated: Option<Instant>,
    /// `None` if the issue is deleted.
    pub(crate) strand: Option<Strand>,
    pub(crate) attributes: Attributes,
}

impl Version {
    pub(crate) fn new(id: StrandId, updated: Option<Instant>, strand: Option<Strand>) -> Self {
        Self { id, updated, strand, attributes: Attributes::default() }
    }
}

/// The effect of a line on the current version of its issue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The line is outdated, and is ignored.
    Dropped,
    /// The line supersedes all earlier lines.
    Replaced,
    /// The line has the `updated_at` and the content of the current version.
    Repeated,
    /// The line has the `updated_at` of the current version, but differs. Their edges are merged.
    Tied,
}

/// The lines that make up the current version of an issue.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) line: usize,
    pub(crate) updated: Option<Instant>,
    /// Earlier lines with the same `updated_at` and different content, whose edges are merged in.
    pub(crate) tied_lines: Vec<usize>,
    /// The latest `updated_at` on the other lines.
    pub(crate) others_updated: Option<Instant>,
}

impl Origin {
    pub(crate) fn new(line: usize, updated: Option<Instant>) -> Self {
        Self { line, updated, tied_lines: Vec::new(), others_updated: None }
    }

    /// Compares the `updated` of a later line with that of the current version. Unless both are
    /// valid timestamps, the later line is the newer.
    pub(crate) fn compare_timestamp(&self, updated: Option<Instant>) -> Ordering {
        updated.zip(self.updated).map_or(Ordering::Greater, |(later, current)| later.cmp(&current))
    }

    /// Records a later `line` of the issue. `on_tie` is the outcome if the timestamps are equal.
    pub(crate) fn add_line(
        &mut self,
        line: usize,
        updated: Option<Instant>,
        on_tie: Outcome,
    ) -> Outcome {
        let outcome = match self.compare_timestamp(updated) {
            Ordering::Less => Outcome::Dropped,
            Ordering::Equal => on_tie,
            Ordering::Greater => Outcome::Replaced,
        };
        match outcome {
            Outcome::Dropped => {
                self.others_updated = self.others_updated.max(updated);
                return outcome;
            }
            Outcome::Replaced => self.tied_lines.clear(),
            Outcome::Repeated => {}
            Outcome::Tied => self.tied_lines.push(self.line),
        }
        self.others_updated = self.others_updated.max(self.updated);
        (self.line, self.updated) = (line, updated);
        outcome
    }
}

/// The current version of each issue.
#[derive(Clone, Debug)]
pub(crate) struct Latest {
    pub(crate) skein: Skein,
    /// Includes deleted issues.
    pub(crate) origins: HashMap<StrandId, Origin>,
}

impl Latest {
    pub(crate) fn new(kind: Kind) -> Self {
        Self { skein: Skein::with_kind(kind), origins: HashMap::default() }
    }

    /// Adds the `version` on `line`. For a repeated id, returns the outcome and the line that was
    /// current before.
    pub(crate) fn add(
        &mut self,
        mut version: Version,
        line: usize,
    ) -> Result<Option<(Outcome, usize)>, Error> {
        let Some(origin) = self.origins.get_mut(&version.id) else {
            self.origins.insert(version.id.clone(), Origin::new(line, version.updated));
            self.skein.set_version(version);
            return Ok(None);
        };
        version.strand.iter_mut().for_each(Strand::sort_members);
        let current = self.skein.get(&version.id);
        let attributes = self.skein.get_attributes(&version.id);
        let on_tie = match (&version.strand, current) {
            (None, _) if !self.skein.get_dialect().tombstone_wins_tie() => Outcome::Dropped,
            (None, _) | (_, None) => Outcome::Replaced,
            (Some(strand), Some(current))
                if strand == current && version.attributes == *attributes =>
            {
                Outcome::Repeated
            }
            _ => Outcome::Tied,
        };
        let is_tied = on_tie == Outcome::Tied && origin.compare_timestamp(version.updated).is_eq();
        if is_tied && origin.tied_lines.len() >= MAX_TIES {
            let message = format!("over {MAX_TIES} lines tie on the id {}", quote(&version.id));
            return Err(rules::TIE_LIMIT.at("/id", message).into());
        }
        if let (true, Some(strand), Some(current)) = (is_tied, &mut version.strand, current) {
            merge_edges(strand, current);
            version.attributes.merge_edges(attributes);
        }
        let previous_line = origin.line;
        let outcome = origin.add_line(line, version.updated, on_tie);
        if outcome != Outcome::Dropped {
            self.skein.set_version(version);
        }
        Ok(Some((outcome, previous_line)))
    }

    /// Replaces the current version of an issue, after an edit of its line.
    pub(crate) fn replace(&mut self, version: Version) {
        if let Some(origin) = self.origins.get_mut(&version.id) {
            origin.updated = version.updated;
            origin.tied_lines.clear();
        }
        self.skein.set_version(version);
    }
}

fn merge_edges(strand: &mut Strand, earlier: &Strand) {
    NonEmpty::edit(&mut strand.dependencies, |edges| {
        for (key, edge) in earlier.dependencies.iter().flatten() {
            if !edges.contains_key(key) {
                edges.insert(key.clone(), edge.clone());
            }
        }
    });
}
