//! How a user names a schema, and where its references may lead.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use percent_encoding::percent_decode_str;

use super::IdIndex;
use crate::{Retriever, is_http_url};

/// A schema as `FILE`, `FILE#/pointer` or `FILE#anchor`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SchemaLocation {
    /// The file, or a URL.
    pub path: PathBuf,
    /// What follows the `#`, as in a URI. It is empty for the root of the file.
    pub fragment: String,
}

impl SchemaLocation {
    /// `path`, if it is an `http` or `https` URL.
    pub fn get_url(&self) -> Option<&str> {
        self.path.to_str().filter(|path| is_http_url(path))
    }

    /// Splits `name` at its first `#`, unless that is part of the path of an existing file.
    pub fn parse(name: &Path) -> Self {
        let text = name.to_str().filter(|_| !name.is_file()).unwrap_or_default();
        let mut splits =
            text.match_indices('#').map(|(index, _)| (&text[..index], &text[index + 1..]));
        match splits.clone().find(|(path, _)| Path::new(path).is_file()).or_else(|| splits.next()) {
            Some((path, fragment)) => Self { path: path.into(), fragment: fragment.into() },
            None => Self { path: name.into(), fragment: String::new() },
        }
    }
}

impl fmt::Display for SchemaLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.fragment.is_empty() { "" } else { "#" };
        write!(f, "{}{separator}{}", self.path.display(), self.fragment)
    }
}

/// Where a schema and its references may be read from.
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    /// Prefixes of URIs, each with the directory that stands for it. A directory with an empty
    /// prefix supplies each schema in it under its `$id`.
    pub reference_directories: Vec<(String, PathBuf)>,
    /// If set, a file is refused unless it is in this directory or in one of
    /// `reference_directories`, once symbolic links are resolved.
    pub root_directory: Option<PathBuf>,
    /// Supplies the URLs that `reference_directories` lack. Without one, nothing is fetched.
    pub retriever: Option<Arc<dyn Retriever>>,
    /// Whether the user chose the schema's own URL. See [`Request::is_trusted`](crate::Request::is_trusted).
    pub trusts_root_url: bool,
    /// The index of `reference_directories`. It is built on first use, and clones share it.
    pub id_index: Arc<OnceLock<IdIndex>>,
}

/// What a string that lacks its `format` gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FormatPolicy {
    /// An error where the dialect asserts formats, and otherwise a warning.
    #[default]
    Dialect,
    /// An error.
    Assert,
    /// A warning.
    Warn,
    /// Nothing.
    Ignore,
}

impl LoadOptions {
    /// The file that `reference_directories` have for `uri`, by its prefix or by an `$id`.
    ///
    /// # Errors
    ///
    /// A message, if two different files have that `$id`.
    pub fn find_path(&self, uri: &str) -> Result<Option<PathBuf>, String> {
        if let Some(path) = path_for(uri, &self.reference_directories) {
            return Ok(Some(super::files::find_file(path)));
        }
        let id_index = self.id_index.get_or_init(|| IdIndex::new(&self.reference_directories));
        Ok(id_index.find_path(uri)?.map(PathBuf::from))
    }

    pub(super) fn ensure_inside_root(&self, path: &Path) -> std::io::Result<()> {
        let Some(root_directory) = &self.root_directory else { return Ok(()) };
        let real_path = path.canonicalize()?;
        let contains_path = |directory: &PathBuf| {
            Path::new(".")
                .join(directory)
                .canonicalize()
                .is_ok_and(|directory| real_path.starts_with(directory))
        };
        let mapped = self.reference_directories.iter().map(|(_, directory)| directory);
        if mapped.chain([root_directory]).any(contains_path) {
            return Ok(());
        }
        let message = format!("it is outside the directory {}", root_directory.display());
        Err(std::io::Error::new(std::io::ErrorKind::PermissionDenied, message))
    }
}

/// The file for `uri`, in the directory that has the longest prefix of it.
pub fn path_for(uri: &str, reference_directories: &[(String, PathBuf)]) -> Option<PathBuf> {
    let matching = (reference_directories.iter())
        .filter(|(prefix, _)| !prefix.is_empty() && uri.starts_with(prefix.as_str()));
    let (prefix, directory) = matching.max_by_key(|(prefix, _)| prefix.len())?;
    Some(join_uri_path(directory, uri[prefix.len()..].trim_start_matches('/')))
}

pub(crate) fn join_uri_path(directory: &Path, uri_path: &str) -> PathBuf {
    let path = percent_decode_str(uri_path).decode_utf8_lossy();
    match path.trim_start_matches("./") {
        "" => directory.into(),
        path => directory.join(path),
    }
}
