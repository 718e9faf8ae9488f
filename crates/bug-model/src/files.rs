//! Comparing reproductions with the files of a checkout.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use trueform_core::message::quote;

use crate::rules::{FILE_CHANGED, FILE_MISSING, FILE_OUTSIDE};
use crate::{Bug, Digest, Finding, Rule};

/// A file's digest, or the rule and the words for why it has none.
type Hashed = Result<Digest, (&'static Rule, &'static str)>;

impl Bug {
    /// Hashes each reproduction's file under `root`, and reports those that are not as recorded.
    /// Nothing outside `root` is opened, by `..` or by a symbolic link, and nothing is run.
    ///
    /// # Errors
    ///
    /// If `root` is no folder, or a file is there but cannot be read.
    pub fn check_files(&self, root: impl AsRef<Path>) -> io::Result<Vec<Finding>> {
        let root = root.as_ref().canonicalize()?;
        if !root.is_dir() {
            return Err(ErrorKind::NotADirectory.into());
        }
        let mut known = HashMap::new();
        let mut findings = Vec::new();
        for (index, test) in self.reproductions.iter().enumerate() {
            let file = quote(&test.file);
            let named = |error: io::Error| io::Error::new(error.kind(), format!("{file}: {error}"));
            findings.push(match hash(&root, Path::new(&test.file), &mut known).map_err(named)? {
                Ok(digest) if digest == *test.digest => continue,
                Ok(digest) => {
                    let message = format!("{file} has the digest {digest} now");
                    FILE_CHANGED.at(format!("/reproductions/{index}/digest"), message)
                }
                Err((rule, why)) => {
                    rule.at(format!("/reproductions/{index}/file"), format!("{file} {why}"))
                }
            });
        }
        Ok(findings)
    }
}

/// `known` is keyed by real path, so that a file is read once however its path is spelt.
fn hash(root: &Path, file: &Path, known: &mut HashMap<PathBuf, Digest>) -> io::Result<Hashed> {
    const OUTSIDE: Hashed = Err((&FILE_OUTSIDE, "leaves the root"));
    const MISSING: Hashed = Err((&FILE_MISSING, "is not a file under the root"));

    // The path is checked as text first, so that the answer does not reveal what exists outside.
    let depth = file.components().try_fold(0_usize, |depth, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    if depth.is_none() {
        return Ok(OUTSIDE);
    }
    match root.join(file).canonicalize() {
        Ok(path) if !path.starts_with(root) => Ok(OUTSIDE),
        // Opening a named pipe would wait for ever.
        Ok(path) if path.is_file() => Ok(Ok(match known.get(&path) {
            Some(digest) => *digest,
            None => {
                let digest = Digest::of_reader(File::open(&path)?)?;
                *known.entry(path).or_insert(digest)
            }
        })),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Err(error),
        _ => Ok(MISSING),
    }
}
