//! `schemas/manifest.toml`, whose entries are those of a `trueform.toml`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use trueform_codegen::{Config, Entry};

/// Reads the manifest of the workspace at `root`.
pub(crate) fn read_manifest(root: &Path) -> Result<Config> {
    Ok(Config::from_file(root.join("schemas/manifest.toml"))?)
}

/// Returns a path from the manifest as one from `root`.
pub(crate) fn strip_root<'a>(root: &Path, path: &'a Path) -> &'a Path {
    let path = path.strip_prefix(root).unwrap_or(path);
    path.strip_prefix("schemas/..").unwrap_or(path)
}

/// Returns the directory of the crate whose `src/` has the module of `entry`, from `root`.
pub(crate) fn get_crate_directory(root: &Path, entry: &Entry) -> PathBuf {
    strip_root(root, &entry.out).iter().take_while(|name| *name != "src").collect()
}
