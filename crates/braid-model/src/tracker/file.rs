//! A tracker with its text, so that it can be saved as it was.

use std::io::{self, ErrorKind, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use trueform_core::replace::Original;

use super::{FileError, Kind, Tracker, kind};
use crate::beads::find_database;
use crate::{Digest, Limits};

const BOM: &[u8] = b"\xEF\xBB\xBF";

/// A braid export or a beads file, to query, change and save. It derefs to a [`Tracker`].
///
/// Saving keeps the order of the lines, and the bytes of each that was not edited. Several agents
/// can share a file: of two that claim one issue, only the first can save, and the other starts again.
///
/// ```
/// use braid_model::{FileError, Filter, TrackerFile};
///
/// # let repository = tempfile::tempdir()?;
/// # std::fs::create_dir(repository.path().join(".beads"))?;
/// # std::fs::copy("samples/beads.jsonl", repository.path().join(".beads/issues.jsonl"))?;
/// let path = TrackerFile::locate(&repository)?;
/// let now = "2026-03-10T09:00:00Z".parse()?;
/// let claimed = loop {
///     let mut tracker = TrackerFile::open(&path)?;
///     let Some(issue) = tracker.pick(&Filter::default(), now) else { break None };
///     let id = issue.id.clone();
///     tracker.claim(&id, "agent-7", now)?;
///     match tracker.save() {
///         Err(FileError::Changed(_)) => continue,
///         saved => break saved.map(|()| Some(id))?,
///     }
/// };
/// assert_eq!(claimed.unwrap(), "gd-1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TrackerFile {
    path: PathBuf,
    pub(super) tracker: Tracker,
    pub(super) limits: Limits,
    has_bom: bool,
    /// Each line with its ending: those that were read, and then those of new issues.
    pub(super) lines: Vec<Vec<u8>>,
    lines_read: usize,
    /// The digest of the file as it was last read or saved.
    digest: Digest,
    is_source_of_truth: bool,
}

impl TrackerFile {
    /// The tracker of the repository around `folder`: the nearest `.beads/issues.jsonl` or
    /// `.braid/*.jsonl`, from there up to the folder that has `.git`.
    ///
    /// # Errors
    ///
    /// If there is none, or one folder has several.
    pub fn locate(folder: impl AsRef<Path>) -> Result<PathBuf, FileError> {
        kind::locate(folder.as_ref())
    }

    /// Reads JSON Lines in UTF-8. The kind comes from [the path](Kind::of_path), or else
    /// [the records](Kind::of_records). Edits are written in that kind's form, so give the kind with
    /// [`open_with`](Self::open_with) where neither may show it.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or has a broken line.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::open_with(path, None, Limits::DEFAULT)
    }

    /// [`open`](Self::open) as this kind, if one is given, and with other limits for each line.
    pub fn open_with(
        path: impl AsRef<Path>,
        kind: Option<Kind>,
        limits: Limits,
    ) -> Result<Self, FileError> {
        let path = path.as_ref();
        let unreadable = |cause| FileError::Io(path.into(), cause);
        let kind = if kind.is_some() { kind } else { Kind::of_path(path)? };
        let bytes = std::fs::read(path).map_err(unreadable)?;
        let text = bytes.strip_prefix(BOM).unwrap_or(&bytes);
        let lines: Vec<_> = text.split_inclusive(|byte| *byte == b'\n').map(Vec::from).collect();
        let records = || lines.iter().map(|line| line.trim_ascii_end());
        let mut tracker = Tracker::new(kind.unwrap_or_else(|| Kind::of_records(records())));
        for (json, number) in records().zip(1..).filter(|(json, _)| !json.is_empty()) {
            let added = tracker.add(json, number, limits);
            added.map_err(|error| FileError::Broken(path.into(), error))?;
        }
        tracker.database = find_database(path);
        Ok(Self {
            // The working folder may have changed by the time it is saved.
            path: std::path::absolute(path).map_err(unreadable)?,
            tracker,
            limits,
            has_bom: text.len() < bytes.len(),
            lines_read: lines.len(),
            lines,
            digest: Digest::of(&bytes),
            is_source_of_truth: false,
        })
    }

    /// Its absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Declares whether the file is authoritative even if a [database](find_database) is beside it.
    /// If so, [`save`](Self::save) writes it, and there is no
    /// [`Warning::Export`](crate::Warning::Export).
    ///
    /// Use this only if `bd` no longer runs on that database: its next export overwrites the edits,
    /// and importing a stale line reverts what `bd` has changed.
    pub fn set_source_of_truth(&mut self, is_source_of_truth: bool) {
        self.is_source_of_truth = is_source_of_truth;
        self.tracker.database = self.find_authoritative_database();
    }

    fn find_authoritative_database(&self) -> Option<PathBuf> {
        if self.is_source_of_truth { None } else { find_database(&self.path) }
    }

    /// Replaces the file atomically with [`to_vec`](Self::to_vec), unless that is what it holds.
    ///
    /// # Errors
    ///
    /// [`FileError::Changed`] if the file is not as it was when it was opened or last saved.
    /// [`FileError::Export`] if there are edits and a database is beside the file, unless the file is
    /// [the source of truth](Self::set_source_of_truth).
    pub fn save(&mut self) -> Result<(), FileError> {
        let bytes = self.to_vec();
        let digest = Digest::of(&bytes);
        if let Some(database) = self.find_authoritative_database().filter(|_| digest != self.digest)
        {
            return Err(FileError::Export { path: self.path.clone(), database });
        }
        let replace = || -> io::Result<()> {
            let original = Original::of(&self.path)?;
            if original.digest() != self.digest {
                return Err(ErrorKind::ResourceBusy.into());
            }
            if digest == self.digest {
                return Ok(());
            }
            let mut draft = original.draft()?;
            draft.write_all(&bytes)?;
            draft.commit()
        };
        replace().map_err(|cause| match cause.kind() {
            ErrorKind::ResourceBusy => FileError::Changed(self.path.clone()),
            _ => FileError::Io(self.path.clone(), cause),
        })?;
        self.digest = digest;
        Ok(())
    }

    /// The text of the file, with the edits. A new issue goes before the one with the next id, so
    /// a sorted file stays sorted.
    pub fn to_vec(&self) -> Vec<u8> {
        let is_crlf = self.lines.first().is_some_and(|line| line.ends_with(b"\r\n"));
        let ending: &[u8] = if is_crlf { b"\r\n" } else { b"\n" };
        let mut bytes = if self.has_bom { BOM.to_vec() } else { Vec::new() };
        let order = self.order();
        for (position, index) in (1..).zip(&order) {
            bytes.extend(&self.lines[*index]);
            // Only the last line of the file as it was read may go without an ending.
            if !bytes.ends_with(b"\n") && (position < order.len() || *index >= self.lines_read) {
                bytes.extend(ending);
            }
        }
        bytes
    }

    /// The indexes of the lines, as they are written.
    fn order(&self) -> Vec<usize> {
        // A line that was read has its own index and 0. A new one has the index of the line that it
        // goes before, and a negative number that keeps several of them in the order of their ids.
        let mut places: Vec<_> = (0..self.lines_read).map(|index| (index, 0, index)).collect();
        if self.lines.len() > self.lines_read {
            let mut issues: Vec<_> = self.tracker.latest.origins.iter().collect();
            issues.sort_unstable_by_key(|(id, _)| std::cmp::Reverse(*id));
            let mut next = self.lines_read;
            for (rank, (_, origin)) in (1_isize..).zip(issues) {
                match origin.line - 1 {
                    index if index < self.lines_read => next = index,
                    index => places.push((next, -rank, index)),
                }
            }
            places.sort_unstable();
        }
        places.into_iter().map(|(.., index)| index).collect()
    }
}

impl Deref for TrackerFile {
    type Target = Tracker;

    fn deref(&self) -> &Tracker {
        &self.tracker
    }
}
