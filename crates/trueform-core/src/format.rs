//! What a checker needs to know of a format. The format crates implement this, and
//! `trueform-check` runs it.

use std::any::Any;
use std::path::{Path, PathBuf};

use crate::source::{self, Position};
use crate::{Diagnostic, Finding, Limits, Record, Rule, Value, validate};

/// A kind of record that files hold.
pub trait Format: Send + Sync {
    /// What users call it.
    fn name(&self) -> &str;

    /// The faults in the text of one record.
    fn check(&self, json: &[u8], options: Options) -> Checked;

    /// How its files are recognised.
    fn signs(&self) -> Signs {
        Signs::NONE
    }

    /// Whether these records, which follow each other in a file, show it to be of this format. This
    /// is for what [`signs`](Self::signs) cannot say, and goes before the names of members.
    fn claims(&self, _records: &[&[u8]], _limits: Limits) -> bool {
        false
    }

    /// Its own rules, so that users can look them up and allow them.
    fn rules(&self) -> &'static [Rule] {
        &[]
    }

    /// Whether it has checks that run only on a record that follows its schema. A violation of the
    /// schema then cannot be allowed.
    fn has_rules(&self) -> bool {
        !self.rules().is_empty() || self.ledger().is_some()
    }

    /// The state for a new file, if there are rules across records.
    fn ledger(&self) -> Option<Box<dyn Ledger>> {
        None
    }

    /// Checks the files that one of its [manifests](Signs::manifests) names, and the rules across
    /// them. The manifest is among the results with the faults of its paths, but not with those that
    /// [`check`](Self::check) finds.
    fn check_project(&self, _manifest: &Path, _options: Options) -> Vec<CheckedFile> {
        Vec::new()
    }

    /// Whether `<<` in YAML is a merge key. Otherwise it is an ordinary member.
    fn merges_yaml_keys(&self) -> bool {
        true
    }

    /// Whether a `.json` file may hold several records, in an array or one after another.
    fn splits_documents(&self) -> bool {
        true
    }
}

/// What shows a file to be of a format.
#[derive(Clone, Copy, Debug)]
pub struct Signs {
    /// The ends of paths that it owns, such as `.tool/items.jsonl`.
    pub paths: &'static [&'static str],
    /// The names of the files that it owns and that name other files, which are then checked by
    /// [`Format::check_project`].
    pub manifests: &'static [&'static str],
    /// The names of a record's members.
    pub members: &'static [&'static str],
    /// The member names that other JSON is unlikely to have.
    pub markers: &'static [&'static str],
    /// The names that together identify a record with no marker and no unknown member.
    pub essentials: &'static [&'static str],
    /// Recognises a record by its values, for a format whose names are all common in other JSON.
    /// Called on a file's first records that have the essentials and at least half known names.
    pub classify_value: Option<fn(&Value) -> Confidence>,
}

/// How sure it is that a record is of a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confidence {
    /// The record is not of the format.
    Unlike,
    /// The record may be of the format, but other JSON looks the same.
    Possible,
    /// The record is of the format.
    Certain,
}

impl Signs {
    /// No file is recognised.
    pub const NONE: Self = Self {
        paths: &[],
        manifests: &[],
        members: &[],
        markers: &[],
        essentials: &[],
        classify_value: None,
    };
}

/// How a record is to be checked.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The limits on the record.
    pub limits: Limits,
    /// Whether to check the format's own rules, and not only its schema.
    pub with_rules: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { limits: Limits::DEFAULT, with_rules: true }
    }
}

/// What a format's [`Ledger`] needs of one record.
pub type Outline = Box<dyn Any + Send>;

/// The result of checking one record.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Checked {
    /// The faults, sorted by place.
    pub faults: Vec<Diagnostic>,
    /// `None` if the record is not valid, or the format has no ledger.
    pub outline: Option<Outline>,
}

impl From<Vec<Diagnostic>> for Checked {
    fn from(faults: Vec<Diagnostic>) -> Self {
        Self { faults, outline: None }
    }
}

impl Checked {
    /// Every violation of `T`'s schema or, if there is none, of its rules. Also the valid record.
    pub fn of<T: Record>(json: &[u8], options: Options) -> (Self, Option<T>) {
        match validate::located::<T>(json, options.limits) {
            Ok(record) => {
                let findings = if options.with_rules { record.check() } else { Vec::new() };
                (source::locate_within(json, findings, options.limits).into(), Some(record))
            }
            Err(faults) => (faults.into(), None),
        }
    }

    /// What `check` finds in the value of `json`, each finding at the place that its pointer names.
    pub fn from_findings(
        json: &[u8],
        options: Options,
        check: impl FnOnce(&Value) -> Vec<Finding>,
    ) -> Self {
        Self::from(match Value::from_slice_with(json, options.limits) {
            Ok(value) => source::locate_within(json, check(&value), options.limits),
            Err(error) => vec![error.into()],
        })
    }
}

/// One file of a project, with its faults.
#[derive(Clone, Debug)]
pub struct CheckedFile {
    /// Its path from the folder of the manifest.
    pub path: PathBuf,
    /// Its text, which the faults point into.
    pub text: String,
    /// Sorted by place.
    pub faults: Vec<Diagnostic>,
    /// Findings about this file and another one, each with the other's `path`. The other has its own
    /// version of the finding, so this one is reported only when that file is not being checked.
    pub related_findings: Vec<(PathBuf, Finding)>,
    /// Why the project does not load this file or directory although its manifest matches it. It has
    /// not been checked, and `text` and `faults` are empty.
    pub skip_reason: Option<String>,
}

/// The rules across the records of one file.
pub trait Ledger: Send {
    /// Takes the next valid record.
    fn add(&mut self, outline: Outline, start: Position);

    /// Notes that a record could not be read.
    fn add_unreadable(&mut self);

    /// The findings, once all records have been added.
    fn findings(&self) -> Vec<(Position, Finding)>;
}
