use std::io;
use std::path::PathBuf;

use crate::Error;

/// Why a tracker could not be found, read or saved. The file is unchanged.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(with = "crate::report::ErrorReport"))]
#[non_exhaustive]
pub enum FileError {
    /// The repository that contains this directory has no tracker.
    #[error("found no .beads/issues.jsonl or .braid/*.jsonl in the repository around {0}")]
    NotFound(PathBuf),
    /// The repository has several trackers, at these paths.
    #[error("found several trackers, so name one: {}", join_paths(.0))]
    Several(Vec<PathBuf>),
    /// This is beads' backup of one table, and the edges are in another.
    #[error(
        "{0}: this is a backup of one table, and its edges are elsewhere, in the files beside it; \
         use .beads/issues.jsonl, which `bd export` can write"
    )]
    Backup(PathBuf),
    /// This file has an invalid line.
    #[error("invalid tracker {0}")]
    Broken(PathBuf, #[source] Error),
    /// Another process changed this file after it was read. Open it again, and repeat the edits.
    #[error("{0}: another process changed it after it was read, so it is left alone")]
    Changed(PathBuf),
    /// This file could not be read or written.
    #[error("cannot access {0}")]
    Io(PathBuf, #[source] io::Error),
    /// The file is the export of a database, whose next export would overwrite the edits.
    /// See [`TrackerFile::set_source_of_truth`](crate::TrackerFile::set_source_of_truth).
    #[error(
        "{path} is an export of a beads database ({database}), which would discard these edits; \
         make them with `bd`, or declare the file the source of truth"
    )]
    Export {
        /// The tracker file.
        path: PathBuf,
        /// The result of [`find_database`](crate::beads::find_database).
        database: PathBuf,
    },
}

fn join_paths(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(", ")
}
