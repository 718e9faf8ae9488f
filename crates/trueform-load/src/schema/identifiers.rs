//! Finds schemas by their `$id`, in the directories that are given with no URI prefix.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use trueform_core::message::quote;
use trueform_schema::references::resolve_document_uri;
use walkdir::{DirEntry, WalkDir};

use super::BASE;
use super::files::Source;
use crate::syntax::Syntax;

/// The files in some directories, by the `$id` at their roots.
#[derive(Debug, Default)]
pub struct IdIndex {
    paths_by_id: BTreeMap<String, Vec<PathBuf>>,
}

impl IdIndex {
    /// Reads the schemas in and below each of `reference_directories` that has an empty prefix.
    /// Hidden files, and files that cannot be parsed or have no `$id`, are left out.
    pub fn new(reference_directories: &[(String, PathBuf)]) -> Self {
        let is_visible = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let directories = reference_directories.iter().filter(|(prefix, _)| prefix.is_empty());
        let entries = directories.flat_map(|(_, directory)| {
            WalkDir::new(directory).sort_by_file_name().into_iter().filter_entry(is_visible)
        });
        let mut index = Self::default();
        for path in entries.flatten().map(DirEntry::into_path) {
            if let Some(id) = read_id(&path) {
                index.paths_by_id.entry(id).or_default().push(path);
            }
        }
        index
    }

    /// Returns the file whose `$id` is `uri`, or resolves to it.
    ///
    /// # Errors
    ///
    /// A message, if two files with different contents have that `$id`.
    pub fn find_path(&self, uri: &str) -> Result<Option<&Path>, String> {
        let resolves_to_uri = |(id, _): &(&String, _)| {
            [uri, BASE].iter().any(|base| resolve_document_uri(base, id) == uri)
        };
        let exact = self.paths_by_id.get_key_value(uri);
        let Some((id, paths)) = exact.or_else(|| self.paths_by_id.iter().find(resolves_to_uri))
        else {
            return Ok(None);
        };
        let read = |path| std::fs::read(path).ok();
        match paths[1..].iter().find(|other| read(*other) != read(&paths[0])) {
            Some(other) => Err(format!(
                "both {} and {} have the `$id` {}",
                paths[0].display(),
                other.display(),
                quote(id)
            )),
            None => Ok(Some(&paths[0])),
        }
    }
}

fn read_id(path: &Path) -> Option<String> {
    if matches!(Syntax::from_path(path)?, Syntax::Markdown | Syntax::JsonLines) || !path.is_file() {
        return None;
    }
    let source =
        Source::parse(path, &std::fs::read(path).ok()?, true, BASE, Default::default()).ok()?;
    let id = source.json[source.draft.id_keyword()].as_str()?;
    Some(id.split('#').next()?.to_owned()).filter(|id| !id.is_empty())
}
