//! The files that a collection's glob finds, and the ids and types that they get.

use std::path::{Path, PathBuf};

use trueform_core::canonical::utf16_order;
use trueform_core::message::quote;
use walkdir::WalkDir;

use super::file::Syntax;
use super::folder::{Folder, is_remote, slash_path, unreadable};
use super::glob::Glob;
use crate::Finding;
use crate::rules::{EMPTY_COLLECTION, REMOTE_COLLECTION};

/// Upstream looks no deeper.
const MAX_DEPTH: usize = 25;

/// A file that a collection's glob matches, or a pruned directory in which it could match one.
pub(super) struct Match {
    /// The path from the project's directory.
    pub(super) path: PathBuf,
    pub(super) id: String,
    /// What in the path keeps upstream from loading it.
    pub(super) skip_reason: Option<&'static str>,
}

/// Each file that `glob` matches, with its id in the collection `key`, in the order of their paths.
pub(super) fn expand(
    folder: &Folder,
    key: &str,
    glob: &str,
    findings: &mut Vec<Finding>,
) -> Vec<Match> {
    if is_remote(glob) {
        let message = format!("found {}, expected a glob of local files", quote(glob));
        findings.push(REMOTE_COLLECTION.at("", message));
        return Vec::new();
    }
    let files = matches(folder, glob, findings).unwrap_or_else(|finding| {
        findings.push(finding);
        Vec::new()
    });
    let files = files.into_iter().map(|(path, below)| Match {
        path,
        id: derive_id(key, &below),
        skip_reason: find_skip_reason(&below),
    });
    let files: Vec<_> = files.collect();
    if files.iter().all(|file| file.skip_reason.is_some()) && findings.is_empty() {
        let hint = match glob {
            _ if !Glob::parse(glob).has_normal_base() => {
                "; a glob is a relative path with no `file:`, no `..`, and `./` only at its start"
            }
            _ if glob.contains(['{', '[']) => "; only `*`, `**` and `?` are wildcards",
            _ if !glob.contains(['*', '?']) => "; for the files in a folder, end it with `/**`",
            _ => "",
        };
        findings.push(EMPTY_COLLECTION.at("", format!("{} matches no file{hint}", quote(glob))));
    }
    files
}

fn find_skip_reason(path: &Path) -> Option<&'static str> {
    path.iter().find_map(|name| match name.as_encoded_bytes() {
        [b'.', ..] => Some("a hidden file or directory"),
        b"node_modules" => Some("a directory named `node_modules`"),
        b"build" => Some("a directory named `build`"),
        b"dist" => Some("a directory named `dist`"),
        _ => None,
    })
}

/// Each path from the project's folder, and from the glob's fixed part.
fn matches(
    folder: &Folder,
    source: &str,
    findings: &mut Vec<Finding>,
) -> Result<Vec<(PathBuf, PathBuf)>, Finding> {
    let glob = Glob::parse(source);
    // This refuses a glob that leaves the project, even one that would match nothing.
    folder.relative(source)?;
    let base = PathBuf::from(&glob.base);
    let regexes = glob.compile_file_regex().zip(glob.compile_directory_regex(MAX_DEPTH));
    let has_base = glob.has_normal_base() && folder.0.join(&base).exists();
    let Some((file_regex, directory_regex)) = regexes.filter(|_| has_base) else {
        return Ok(Vec::new());
    };
    let real = folder.real(&base)?;
    let max_depth = glob.get_fixed_depth().unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
    let mut walk = WalkDir::new(&real).min_depth(1).max_depth(max_depth).into_iter();
    let mut files = Vec::new();
    while let Some(entry) = walk.next() {
        let inner = |path: &Path| path.strip_prefix(&real).unwrap_or(path).to_owned();
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let below = inner(error.path().unwrap_or(&real));
                if find_skip_reason(&below).is_none() {
                    findings.push(unreadable(&base.join(below), &error.into()));
                }
                continue;
            }
        };
        let below = inner(entry.path());
        let has_extension = glob.has_extension() || Syntax::from_extension(&below).is_some();
        let name = entry.file_name().to_string_lossy();
        // These trees can be large, so the directory is reported in place of its files.
        let is_match =
            if entry.file_type().is_dir() && (name.starts_with('.') || name == "node_modules") {
                walk.skip_current_dir();
                name != ".git" && directory_regex.is_match(&slash_path(&below))
            } else {
                has_extension && file_regex.is_match(&slash_path(&below)) && entry.path().is_file()
            };
        if is_match {
            files.push((slash_path(&below), below));
        }
    }
    files.sort_by(|(left, _), (right, _)| utf16_order(left, right));
    Ok(files.into_iter().map(|(_, below)| (base.join(&below), below)).collect())
}

fn derive_id(key: &str, below: &Path) -> String {
    let stem = if Syntax::from_extension(below).is_some() {
        below.with_extension("")
    } else {
        below.into()
    };
    let slug = |part: &str| {
        let part = part.to_lowercase();
        let words = part.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
    };
    let mut segments: Vec<_> = stem
        .to_string_lossy()
        .split(['/', '\\'])
        .map(slug)
        .filter(|slug| !slug.is_empty())
        .collect();
    segments.pop_if(|last| last == "index" || last == "readme");
    segments.iter().fold(key.into(), |id, segment| id + "." + segment)
}

/// The type of the objects in the collection `key`.
pub(super) fn singular(key: &str) -> String {
    match key.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None if key.ends_with("ss") => key.into(),
        None => key.strip_suffix('s').unwrap_or(key).into(),
    }
}
