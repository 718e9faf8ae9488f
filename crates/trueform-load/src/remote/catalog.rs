//! A catalog in SchemaStore's form: which schema a file has, by its path.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use trueform_core::message::printable;
use trueform_schema::references::{resolve_document_uri, strip_fragment};

use super::pattern::Pattern;
use crate::retriever::{is_http_url, is_same_origin};
use crate::{Request, RetrieveError, Retriever};

/// The URL of SchemaStore's own catalog.
pub const SCHEMASTORE_URL: &str = "https://www.schemastore.org/api/json/catalog.json";

/// Catalogs also list the scripts that configure a tool.
const SCRIPT_EXTENSIONS: [&str; 4] = [".js", ".cjs", ".mjs", ".ts"];

/// Schemas by the paths of their files.
///
/// ```
/// use trueform_load::remote::{Catalog, CatalogMatch};
///
/// let json = br#"{"schemas": [{"fileMatch": ["*.pet.yaml", "config.json"], "url": "pet.json"}]}"#;
/// let catalog = Catalog::from_slice(json, "https://example.com/catalog.json")?;
/// assert_eq!(catalog.find_schema("a/cat.pet.yaml"), CatalogMatch::Schema("https://example.com/pet.json"));
/// assert_eq!(catalog.find_schema("config.json"), CatalogMatch::Undecided("config.json"));
/// # Ok::<(), trueform_load::remote::CatalogError>(())
/// ```
#[derive(Debug)]
pub struct Catalog {
    location: String,
    entries: Vec<Entry>,
    /// The schemas of `entries`, without their fragments.
    urls: HashSet<String>,
    /// By [`Pattern::get_index_key`], each pattern with the index of its entry.
    patterns: HashMap<String, Vec<(Pattern, usize)>>,
}

#[derive(Debug)]
struct Entry {
    /// A URL or, in a catalog that is a file, a path. It may have a fragment.
    schema: String,
    /// The patterns that start with `!`.
    exclusions: Vec<Pattern>,
}

/// What a catalog says about a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CatalogMatch<'a> {
    /// No pattern matches.
    Unlisted,
    /// This pattern matches, but is too general or belongs to several schemas.
    Undecided(&'a str),
    /// The URL or the path of its schema.
    Schema(&'a str),
}

/// Why a catalog cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CatalogError {
    /// Its file cannot be read.
    #[error(transparent)]
    Read(#[from] io::Error),
    /// Its URL cannot be retrieved.
    #[error(transparent)]
    Retrieve(#[from] Arc<RetrieveError>),
    /// It is not JSON in SchemaStore's form.
    #[error("it is not a catalog: {}", printable(.0))]
    Invalid(String),
}

#[derive(Deserialize)]
struct CatalogFile {
    schemas: Vec<CatalogFileEntry>,
}

#[derive(Deserialize)]
struct CatalogFileEntry {
    url: String,
    #[serde(rename = "fileMatch")]
    patterns: Option<Vec<String>>,
}

impl Catalog {
    /// Reads the catalog at `location`, a URL or a path that the user has chosen. A URL that has a
    /// prefix in `reference_directories` is read from there.
    ///
    /// # Errors
    ///
    /// If it cannot be read or retrieved, or is not a catalog.
    pub fn load(
        location: &str,
        reference_directories: &[(String, PathBuf)],
        retriever: &dyn Retriever,
    ) -> Result<Self, CatalogError> {
        let path = match is_http_url(location) {
            true => crate::path_for(location, reference_directories).filter(|path| path.is_file()),
            false => Some(location.into()),
        };
        if let Some(path) = path {
            return Self::from_slice(&super::cache::read_regular_file(&path)?, location);
        }
        let request = Request { url: location.into(), is_trusted: location != SCHEMASTORE_URL };
        let resource = retriever.retrieve(&request)?;
        let base = resource.redirect_url.as_deref().unwrap_or(location);
        Ok(Self { location: location.into(), ..Self::from_slice(&resource.bytes, base)? })
    }

    /// Parses the catalog whose URL or path is `location`. Relative URLs in it start from there.
    ///
    /// # Errors
    ///
    /// If `json` is not a catalog.
    pub fn from_slice(json: &[u8], location: &str) -> Result<Self, CatalogError> {
        let file: CatalogFile = serde_json::from_str(&encoding_rs::UTF_8.decode(json).0)
            .map_err(|error| CatalogError::Invalid(error.to_string()))?;
        let (entries, urls, patterns) = Default::default();
        let mut catalog = Self { location: location.into(), entries, urls, patterns };
        for CatalogFileEntry { url, patterns } in file.schemas {
            let Some(schema) = resolve_entry_url(location, url) else { continue };
            let mut exclusions = Vec::new();
            for text in patterns.iter().flatten() {
                match text.strip_prefix('!').filter(|rest| !rest.starts_with('(')) {
                    Some(excluded) => exclusions.push(Pattern::new(excluded)),
                    None => {
                        let pattern = Pattern::new(text);
                        let bucket = catalog.patterns.entry(pattern.get_index_key().into());
                        bucket.or_default().push((pattern, catalog.entries.len()));
                    }
                }
            }
            catalog.urls.insert(strip_fragment(&schema).into());
            catalog.entries.push(Entry { schema, exclusions });
        }
        Ok(catalog)
    }

    /// The schema of the most specific pattern that matches `path`, whose separator is `/`.
    pub fn find_schema(&self, path: &str) -> CatalogMatch<'_> {
        let name = path.rsplit('/').next().unwrap_or(path);
        let extension = name.rfind('.').map(|index| &name[index..]);
        if extension.is_some_and(|extension| SCRIPT_EXTENSIONS.contains(&extension)) {
            return CatalogMatch::Unlisted;
        }
        let keys = [name, ""].into_iter().chain(extension.filter(|extension| *extension != name));
        let candidates = keys.filter_map(|key| self.patterns.get(key)).flatten();
        let matches: Vec<_> = candidates
            .map(|(pattern, index)| (pattern, &self.entries[*index]))
            .filter(|(pattern, entry)| {
                pattern.matches(path) && !entry.exclusions.iter().any(|it| it.matches(path))
            })
            .map(|(pattern, entry)| (pattern, entry.schema.as_str()))
            .collect();
        let specific = matches.iter().filter(|(pattern, _)| !pattern.is_general());
        let Some((best, schema)) = specific.clone().max_by_key(|it| it.0.compute_specificity())
        else {
            let first = matches.first();
            return first.map_or(CatalogMatch::Unlisted, |it| CatalogMatch::Undecided(&it.0.text));
        };
        let mut equals =
            specific.filter(|it| it.0.compute_specificity() == best.compute_specificity());
        match equals.all(|(_, other)| other == schema) {
            true => CatalogMatch::Schema(schema),
            false => CatalogMatch::Undecided(&best.text),
        }
    }

    /// Whether the user has chosen the origin of `url` by choosing this catalog: it is listed, and
    /// the catalog is a file or has the same origin.
    pub fn is_trusted_url(&self, url: &str) -> bool {
        let location = &self.location;
        (!is_http_url(location) || location != SCHEMASTORE_URL && is_same_origin(location, url))
            && self.urls.contains(url)
    }
}

/// `None` if a remote catalog names a local file.
fn resolve_entry_url(location: &str, url: String) -> Option<String> {
    if is_http_url(&url) {
        return Some(url);
    }
    let fragment = &url[strip_fragment(&url).len()..];
    if is_http_url(location) {
        return Some(resolve_document_uri(location, &url) + fragment).filter(|it| is_http_url(it));
    }
    let path = strip_fragment(url.strip_prefix("file://").unwrap_or(&url));
    let path = crate::schema::join_uri_path(Path::new(location).parent()?, path);
    Some(format!("{}{fragment}", path.display()))
}
