//! Generated files: comparing them with a directory or one file, and bringing that up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use trueform_core::{Digest, replace};

use crate::emit::index::{HEADER, INDEX_FILE, add_listing, parse_listings};
use crate::emit::single_file::join_files;
use crate::options::Fingerprints;
use crate::{Coverage, Diagnostic, WriteError};

/// The files of one Rust module, whose root is `mod.rs`.
#[derive(Clone, Debug)]
pub struct Module {
    pub(crate) files: BTreeMap<String, String>,
    pub(crate) root: Option<String>,
    pub(crate) records: BTreeMap<String, String>,
    pub(crate) coverage: Coverage,
    pub(crate) checks: Vec<Diagnostic>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) features: Vec<&'static str>,
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) fingerprints: Fingerprints,
}

impl Module {
    /// The text of each file, by its name.
    pub fn files(&self) -> &BTreeMap<String, String> {
        &self.files
    }

    /// The name of the root type, if there is one.
    pub fn root(&self) -> Option<&str> {
        self.root.as_deref()
    }

    /// The name of each type that implements `Record`, by that trait's `POINTER`.
    pub fn records(&self) -> &BTreeMap<String, String> {
        &self.records
    }

    /// Each assertion that no type enforces, and that a predicate checks instead.
    pub fn checks(&self) -> &[Diagnostic] {
        &self.checks
    }

    /// Each variant that no value can become, which usually is a mistake in the schema.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The features of trueform-core that the code needs, out of `regex`, `formats` and `idna`.
    pub fn features(&self) -> &[&'static str] {
        &self.features
    }

    /// How much of the schema the types show.
    pub fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// The files that were read. A build script should run again when one of them changes.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Adds a file that the code from [`Generator::items`](crate::Generator::items) includes.
    pub fn add_file(&mut self, name: impl Into<String>, text: impl Into<String>) {
        let (name, text) = (name.into(), text.into());
        self.files.entry(INDEX_FILE.into()).and_modify(|index| add_listing(index, &name, &text));
        self.files.insert(name, text);
    }

    /// The module as one file, with its schema inside. It can be a `mod` file, or be `include!`d.
    pub fn to_single_file(&self) -> String {
        join_files(&self.files)
    }

    /// The files at `out` that [`write`](Self::write) would add, change or remove. Line endings do
    /// not count.
    pub fn stale_files(&self, out: impl AsRef<Path>) -> Vec<PathBuf> {
        let out = out.as_ref();
        if is_single_file(out) {
            return Vec::from_iter((read(out) != Some(self.to_single_file())).then(|| out.into()));
        }
        self.stale(out, &self.written_earlier(out)).iter().map(|name| out.join(name)).collect()
    }

    /// Brings `out` up to date, and returns the files that changed. Each is replaced atomically. `out`
    /// is a directory, or a [single file](Self::to_single_file) if it ends in `.rs`.
    ///
    /// Only files that an earlier run wrote are replaced or removed. Those that are current are
    /// not touched, so that nothing is rebuilt.
    ///
    /// # Errors
    ///
    /// If another file is in the way, an output is one of the [`sources`](Self::sources), or a
    /// file cannot be written.
    pub fn write(&self, out: impl AsRef<Path>) -> Result<Vec<PathBuf>, WriteError> {
        let out = out.as_ref();
        if is_single_file(out) { self.write_single_file(out) } else { self.write_directory(out) }
    }

    fn write_single_file(&self, path: &Path) -> Result<Vec<PathBuf>, WriteError> {
        let text = self.to_single_file();
        if read(path).as_ref() == Some(&text) {
            return Ok(Vec::new());
        }
        if path.symlink_metadata().is_ok() && !has_header(path) {
            return Err(WriteError::Foreign(vec![path.into()]));
        }
        replace::write(path, text).map_err(|cause| WriteError::Io(path.into(), cause))?;
        Ok(vec![path.into()])
    }

    fn write_directory(&self, directory: &Path) -> Result<Vec<PathBuf>, WriteError> {
        let mut outputs = self.files.keys().map(|name| directory.join(name));
        if let Some(path) = outputs.find(|path| self.is_source(path)) {
            return Err(WriteError::Source(path));
        }
        let earlier = self.written_earlier(directory);
        let stale = self.stale(directory, &earlier);
        let is_foreign = |name: &&String| {
            let path = directory.join(name);
            path.symlink_metadata().is_ok() && !earlier.contains(*name) && !has_header(&path)
        };
        let foreign: Vec<_> =
            stale.iter().filter(is_foreign).map(|name| directory.join(name)).collect();
        if !foreign.is_empty() {
            return Err(WriteError::Foreign(foreign));
        }
        let (kept, removed): (Vec<_>, Vec<_>) =
            stale.iter().partition(|name| self.files.contains_key(*name));
        for path in removed.iter().map(|name| directory.join(name)) {
            fs::remove_file(&path).map_err(|cause| WriteError::Io(path, cause))?;
        }
        let write = |name: &str, text: &str| {
            let path = directory.join(name);
            replace::write(&path, text).map_err(|cause| WriteError::Io(path, cause))
        };
        // The index says which files are ours. Until all are written it has their old digests too,
        // so that after an interrupted run every file is still recognised as generated.
        let index = &self.files[INDEX_FILE];
        let mut interim = index.clone();
        for name in kept.iter().filter(|name| !self.files[**name].starts_with(HEADER)) {
            if let Some(old) = read(&directory.join(name)) {
                add_listing(&mut interim, name, &old);
            }
        }
        if interim != *index || kept.iter().any(|name| *name == INDEX_FILE) {
            write(INDEX_FILE, &interim)?;
        }
        for name in kept.into_iter().filter(|name| *name != INDEX_FILE) {
            write(name, &self.files[name])?;
        }
        if interim != *index {
            write(INDEX_FILE, index)?;
        }
        Ok(stale.iter().map(|name| directory.join(name)).collect())
    }

    fn stale(&self, directory: &Path, earlier: &BTreeSet<String>) -> Vec<String> {
        // A file with no header may have the right text and still be somebody else's.
        let is_current = |name: &String| {
            self.files.get(name).is_some_and(|text| {
                (text.starts_with(HEADER) || earlier.contains(name))
                    && read(&directory.join(name)).as_ref() == Some(text)
            })
        };
        let names: BTreeSet<_> = self.files.keys().chain(earlier).collect();
        names.into_iter().filter(|name| !is_current(name)).cloned().collect()
    }

    /// The files in `directory` that its index lists, except those that the user has replaced.
    fn written_earlier(&self, directory: &Path) -> BTreeSet<String> {
        let index = read(&directory.join(INDEX_FILE)).filter(|index| index.starts_with(HEADER));
        let is_ours = |(name, digest): &(String, Option<Digest>)| {
            let path = directory.join(name);
            match digest {
                None => has_header(&path),
                Some(_) => {
                    is_plain_file(&path)
                        && read(&path).map(Digest::of) == *digest
                        && !self.is_source(&path)
                }
            }
        };
        let listed = index.iter().flat_map(|index| parse_listings(index));
        listed.filter(is_ours).map(|(name, _)| name).collect()
    }

    fn is_source(&self, path: &Path) -> bool {
        let mut sources = self.sources.iter().flat_map(fs::canonicalize);
        path.canonicalize().is_ok_and(|path| sources.any(|source| source == path))
    }
}

fn is_single_file(out: &Path) -> bool {
    out.extension().is_some_and(|extension| extension == "rs") && !out.is_dir()
}

/// A file's text, without the CRLF that Windows may have added.
fn read(path: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(path).ok()?).replace("\r\n", "\n"))
}

fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
}

fn has_header(path: &Path) -> bool {
    is_plain_file(path) && read(path).is_some_and(|text| text.starts_with(HEADER))
}
