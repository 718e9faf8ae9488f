//! A tolerant reader for beads trackers, and for braid files that are not quite an export.
//!
//! ```
//! use braid_model::import::{Repair, Import};
//!
//! let beads = br#"{"id":"bd-1","title":"Ship it","status":"completed","owner":"ana"}"#;
//! let import = Import::from_reader(&beads[..], "2026-03-01T12:00:00Z".parse()?)?;
//! assert_eq!(import.repairs()[&Repair::UnknownMember("owner".into())], [1]);
//! assert!(import.into_skein()?.find("bd-1")?.is_closed());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To query a beads file by beads' own rules, use a [`Tracker`](crate::Tracker) instead.
//!
//! The result is what `braid import` would make of the file, with these differences:
//!
//! | input | braid | here |
//! |---|---|---|
//! | a comment whose id is an integer | a random id | `c-00000007`, so that ids sort as the integers do |
//! | a comment with no usable id | a random id | `c-n0000001`, by its position |
//! | two lines with one id | the later line | the later `updated_at`; the later line if either is unreadable |
//! | two lines with one id and one `updated_at` | the later line | the later line, with the edges of both |
//! | a tombstone that counts as newer than a line with its id | that line stays | the issue is deleted |
//! | no `status` | refused | `open` |
//! | a priority like `2.0` | refused | 2 |
//! | a name that is repeated anywhere inside `dependencies` or `comments` | accepted | a broken line |
//! | an empty label | kept, against the schema | dropped |
//! | an empty `issue_type` | kept, against the schema | `task` |
//! | an edge type that is empty or has white space | kept, against the schema | `unknown`, or `_` for the space; neither blocks |
//! | an empty status, or U+FEFF in an id | kept, against the schema | a broken line |
//! | an array in place of an object, nesting past the limit | accepted | a broken line |
//! | `null` for `priority`, `issue_type` or `labels` | refused | as if absent |
//! | a `_schema` header, or a note with the `_type` `memory` | refused | skipped |
//! | an edge to `external:PROJECT:ID` | refused | a dangling edge to `external/PROJECT/ID` |
//! | a byte order mark | refused | ignored |
//! | a broken line | the first is reported | all are |

mod repair;
pub(crate) mod repairer;
mod reshape;

use std::collections::BTreeMap;
use std::io::Read;

use trueform_core::lines::Lines;

pub use crate::recognise::is_beads;
use crate::time::stamp;
use crate::versions::{Latest, Outcome};
use crate::{Error, Kind, Limits, Skein, Timestamp, jiff};
pub use repair::Repair;

/// The strands that have been imported, and a report of all that was changed, dropped or broken.
#[derive(Clone, Debug)]
pub struct Import {
    now: Timestamp,
    limits: Limits,
    latest: Latest,
    repairs: BTreeMap<Repair, Vec<usize>>,
    broken: Vec<Error>,
}

impl Import {
    /// Imports JSON Lines. Missing timestamps become `now`, and nothing else varies.
    ///
    /// # Errors
    ///
    /// Only if the reader fails. Faults in the data are listed by [`broken`](Self::broken).
    pub fn from_reader(reader: impl Read, now: jiff::Timestamp) -> Result<Self, Error> {
        Self::from_reader_with(reader, now, Limits::DEFAULT)
    }

    /// [`from_reader`](Self::from_reader) with other limits for each line.
    pub fn from_reader_with(
        reader: impl Read,
        now: jiff::Timestamp,
        limits: Limits,
    ) -> Result<Self, Error> {
        let mut import = Self::new(now, limits);
        let mut lines = Lines::new(reader, limits);
        while let Some(line) = lines.next_line() {
            match line {
                Ok(line) => _ = import.add(line.bytes, line.number),
                Err(error) if error.io_error().is_some() => return Err(error),
                Err(error) => import.broken.push(error),
            }
        }
        Ok(import)
    }

    /// An import to which records are [added](Self::add) one by one.
    pub fn new(now: jiff::Timestamp, limits: Limits) -> Self {
        Self {
            now: stamp(now),
            limits,
            latest: Latest::new(Kind::Braid),
            repairs: BTreeMap::new(),
            broken: Vec::new(),
        }
    }

    /// Imports the record that starts on `line`. If it is broken, returns the reason, which is
    /// also added to [`broken`](Self::broken).
    pub fn add(&mut self, json: &[u8], line: usize) -> Option<&Error> {
        let Err(error) = self.try_add(json, line) else { return None };
        self.broken.push(error.starting_on_line(line));
        self.broken.last()
    }

    /// Each kind of repair, with the lines that it was made to.
    pub fn repairs(&self) -> &BTreeMap<Repair, Vec<usize>> {
        &self.repairs
    }

    /// The reason for each line that could not be imported.
    pub fn broken(&self) -> &[Error] {
        &self.broken
    }

    /// The strands.
    ///
    /// # Errors
    ///
    /// The first broken line, if there is any.
    pub fn into_skein(self) -> Result<Skein, Error> {
        self.broken.into_iter().next().map_or(Ok(self.latest.skein), Err)
    }

    /// The strands, without those on broken lines.
    pub fn into_partial_skein(self) -> Skein {
        self.latest.skein
    }

    fn try_add(&mut self, json: &[u8], line: usize) -> Result<(), Error> {
        let (version, repairs) = repairer::line(json, &self.now, self.limits)?;
        let outcome = version.map(|version| self.latest.add(version, line)).transpose()?;
        repairs.into_iter().for_each(|repair| self.note(repair, line));
        if let Some((outcome, previous_line)) = outcome.flatten() {
            let dropped_line = if outcome == Outcome::Dropped { line } else { previous_line };
            self.note(Repair::RepeatedId, dropped_line);
            if outcome == Outcome::Tied {
                self.note(Repair::Tie, dropped_line);
            }
        }
        Ok(())
    }

    fn note(&mut self, repair: Repair, line: usize) {
        let lines = self.repairs.entry(repair).or_default();
        if lines.last() != Some(&line) {
            lines.push(line);
        }
    }
}
