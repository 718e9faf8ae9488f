//! Finding a tracker, and telling which tool keeps it.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::FileError;
use crate::recognise::Signs;

/// The tool that keeps a tracker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The file is an export of braid.
    #[default]
    Braid,
    /// The file is beads' `issues.jsonl`.
    Beads,
}

impl Kind {
    /// Where beads keeps its issues in a repository.
    pub(crate) const BEADS_PATH: &str = ".beads/issues.jsonl";

    /// Where beads dumps its table of issues, which has no edges.
    pub(crate) const BACKUP_PATH: &str = ".beads/backup/issues.jsonl";

    /// The kind that a file's path shows: beads for `.beads/issues.jsonl`, and braid in `.braid/`.
    ///
    /// # Errors
    ///
    /// If it is beads' backup of its table of issues, which has no edges.
    pub fn of_path(path: &Path) -> Result<Option<Self>, FileError> {
        let spellings = [std::path::absolute(path), path.canonicalize()];
        let spellings = || spellings.iter().flatten();
        if spellings().any(|path| path.ends_with(Self::BACKUP_PATH)) {
            return Err(FileError::Backup(path.into()));
        }
        Ok(spellings().find_map(|path| match path.parent() {
            _ if path.ends_with(Self::BEADS_PATH) => Some(Self::Beads),
            folder => folder?.ends_with(".braid").then_some(Self::Braid),
        }))
    }

    /// braid, if a record has edges or comments under keys. Otherwise beads, if a record has a
    /// member that only beads knows, or most are not in the form of a strand. A file that could be
    /// either is braid's.
    pub fn of_records<'a>(records: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let is_beads = Signs::of(records).is_some_and(|signs| signs.are_likely());
        if is_beads { Self::Beads } else { Self::Braid }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Braid => "braid",
            Self::Beads => "beads",
        })
    }
}

pub(super) fn locate(start: &Path) -> Result<PathBuf, FileError> {
    let start = start.canonicalize().map_err(|cause| FileError::Io(start.into(), cause))?;
    for folder in start.ancestors() {
        let exports = fs::read_dir(folder.join(".braid")).into_iter().flatten().flatten();
        let mut found: Vec<_> = exports
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|extension| extension == "jsonl"))
            .chain([folder.join(Kind::BEADS_PATH)])
            .filter(|path| path.is_file())
            .collect();
        found.sort();
        match found.len() {
            0 if folder.join(".git").exists() => break,
            0 => {}
            1 => return Ok(found.remove(0)),
            _ => return Err(FileError::Several(found)),
        }
    }
    Err(FileError::NotFound(start))
}
