//! Detects the database of which a beads file is only an export.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Limits, Value};

/// Returns the evidence that `tracker_path` is the export of a database: the path of `dolt/`,
/// `embeddeddolt/` or a `*.db` file, of a `redirect` to another directory, or of a `metadata.json`
/// that names a server or cannot be parsed. Only a file in a `.beads` directory has one.
pub fn find_database(tracker_path: impl AsRef<Path>) -> Option<PathBuf> {
    let path = tracker_path.as_ref();
    let paths = [std::path::absolute(path), path.canonicalize()];
    let directories = paths.iter().flatten().filter_map(|path| path.parent());
    let entries = directories.filter(|it| it.ends_with(".beads")).flat_map(fs::read_dir).flatten();
    entries.flatten().map(|entry| entry.path()).filter(|path| indicates_database(path)).min()
}

fn indicates_database(path: &Path) -> bool {
    match path.file_name().and_then(|name| name.to_str()) {
        Some("dolt" | "embeddeddolt") => path.is_dir(),
        Some("redirect") => path.is_file(),
        Some("metadata.json") => path.is_file() && names_server(path).unwrap_or(true),
        _ => path.extension().is_some_and(|extension| extension == "db"),
    }
}

/// Returns `None` if the file at `metadata_path` cannot be read as JSON.
fn names_server(metadata_path: &Path) -> Option<bool> {
    let metadata = Value::from_slice_with(&fs::read(metadata_path).ok()?, Limits::DEFAULT).ok()?;
    Some(match metadata["dolt_mode"].as_str().filter(|mode| !mode.is_empty()) {
        Some(mode) => !mode.eq_ignore_ascii_case("embedded"),
        None => ["dolt_server_host", "dolt_server_port", "dolt_server_enabled"]
            .into_iter()
            .any(|name| !matches!(metadata[name], Value::Null | Value::Bool(false))),
    })
}
