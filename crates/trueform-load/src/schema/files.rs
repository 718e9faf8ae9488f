//! Reading the files of a schema, and finding the file for a URI.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jsonschema::Draft;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use trueform_core::message::{format_error_chain, quote};
use trueform_core::source::Position;
use trueform_core::{Diagnostic, Limits, Value};
use trueform_schema::document::detect_draft;
use trueform_schema::keywords::get_dialect_uri;
use trueform_schema::references::{self, Reference, resolve_document_uri, strip_fragment};

use super::BASE;
use super::location::{LoadOptions, join_uri_path, path_for};
use crate::RetrieveError;
use crate::rules::{INVALID_SCHEMA, UNMAPPED_REFERENCE};
use crate::syntax::{Document, Syntax, parse_schema_document};

/// How many URIs may lead to one file.
const MAX_URIS_PER_FILE: usize = 8;

/// Schemas made from TypeScript refer to `#/definitions/List<Item[]>`, and Ajv follows that.
const NOT_IN_URI: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b']')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// One file.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) is_on_disk: bool,
    /// Where it was retrieved from, after redirects. `None` for a file.
    pub(super) url: Option<String>,
    /// The URI by which it was asked for.
    pub(super) uri: String,
    /// The base URI: the file's own `$id`, or else `uri`.
    pub(super) base: String,
    pub(super) text: String,
    pub(super) document: Document,
    pub(super) value: Value,
    pub(super) json: serde_json::Value,
    pub(super) draft: Draft,
    /// As they are spelt in `json`.
    pub(super) references: Vec<Reference>,
    /// The first relative path that it writes for each document, by the URI of that.
    relative_paths: HashMap<String, String>,
    /// Whether a reference in `json` is spelt otherwise than in `text`.
    pub(super) has_normalized_references: bool,
}

impl Source {
    /// `draft` is the default for a file that names no draft.
    pub(super) fn parse(
        path: &Path,
        bytes: &[u8],
        is_on_disk: bool,
        uri: &str,
        draft: Draft,
    ) -> Result<Self, Box<Diagnostic>> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let problem = |diagnostic: Box<Diagnostic>| {
            Box::new(locate_in_file(path, &text, vec![*diagnostic]).remove(0))
        };
        let problem_at_root =
            |message: &str| problem(Diagnostic::new(INVALID_SCHEMA.at("", message), 0..0).into());
        if is_malformed {
            return Err(problem_at_root("it is neither UTF-8 nor UTF-16 with a byte order mark"));
        }
        let syntax = Syntax::from_path(path).unwrap_or(Syntax::guess_from_text(&text));
        let document = parse_schema_document(text.as_bytes(), syntax).map_err(problem)?;
        let value: Value = document.decode(Limits::DEFAULT).map_err(problem)?;
        let mut json = serde_json::Value::from(value.clone());
        let draft = detect_draft(&json, draft);
        let base = references::get_base_uri(&json, uri, draft);
        let mut references = references::find_references(&json, uri, draft);
        let mut has_normalized_references = false;
        for reference in &mut references {
            let text = normalize_reference(reference);
            if let Some(written) =
                json.pointer_mut(&reference.pointer).filter(|_| text != reference.text)
            {
                (*written, reference.text, has_normalized_references) =
                    (text.as_str().into(), text, true);
            }
        }
        Ok(Self {
            path: path.into(),
            is_on_disk,
            url: None,
            uri: uri.into(),
            base,
            text: text.into(),
            document,
            value,
            json,
            draft,
            relative_paths: index_relative_paths(&references),
            references,
            has_normalized_references,
        })
    }

    /// Locates messages, each of which comes with a pointer.
    pub(super) fn diagnostics(
        &self,
        messages: impl IntoIterator<Item = (String, String)>,
    ) -> Vec<Diagnostic> {
        let findings =
            messages.into_iter().map(|(pointer, message)| INVALID_SCHEMA.at(pointer, message));
        let diagnostics = self.document.locate_findings(findings.collect(), Limits::DEFAULT);
        locate_in_file(&self.path, &self.text, diagnostics)
    }
}

/// The text of `reference` as a URI. People also write a draft's with the other scheme.
fn normalize_reference(Reference { text, is_dialect, .. }: &Reference) -> String {
    match get_dialect_uri(Draft::from_schema_uri(text)).filter(|_| *is_dialect) {
        Some(uri) if strip_fragment(uri) != strip_fragment(text) => uri.into(),
        _ => utf8_percent_encode(text, NOT_IN_URI).to_string(),
    }
}

fn index_relative_paths(references: &[Reference]) -> HashMap<String, String> {
    let is_relative = |path: &str| {
        !path.is_empty() && !path.starts_with('/') && jsonschema::uri::is_relative(path)
    };
    let paths = references.iter().rev().map(|it| (it, strip_fragment(&it.text)));
    let paths = paths.filter(|(_, path)| is_relative(path));
    paths.map(|(reference, path)| (get_document_uri(reference), path.into())).collect()
}

pub(super) fn get_document_uri(reference: &Reference) -> String {
    resolve_document_uri(&reference.base_uri, &reference.text)
}

/// `diagnostics` are sorted by their spans in `text`.
fn locate_in_file(path: &Path, text: &str, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let file = path.to_string_lossy().into();
    Diagnostic::resolve_positions(&mut diagnostics, &file, text.as_bytes(), 0, Position::START);
    diagnostics
}

/// `path`, or else the file whose name has one more extension. Servers often let references omit it.
pub(super) fn find_file(path: PathBuf) -> PathBuf {
    if path.is_file() {
        return path;
    }
    let mut candidates =
        ["json", "yaml", "yml"].into_iter().map(|it| path.with_added_extension(it));
    candidates.find(|candidate| candidate.is_file()).unwrap_or(path)
}

/// A reference must not lead to a device or a pipe, which may never end.
fn read_regular(path: &Path) -> std::io::Result<Vec<u8>> {
    if path.metadata()?.is_file() {
        std::fs::read(path)
    } else {
        Err(std::io::Error::other("it is not a file"))
    }
}

pub(super) fn uri_segment(name: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    utf8_percent_encode(name, ESCAPED).to_string()
}

/// The files that have been read so far.
#[derive(Default)]
pub(super) struct Files {
    pub(super) sources: Vec<Source>,
    pub(super) options: LoadOptions,
    pub(super) problems: Vec<Diagnostic>,
    /// The URIs that could not be retrieved.
    pub(super) missing: Vec<String>,
}

impl Files {
    pub(super) fn new(root: Source, options: &LoadOptions) -> Self {
        Self { sources: vec![root], options: options.clone(), ..Self::default() }
    }

    /// The schema at `uri`. If there is none, that is recorded at each reference to it.
    pub(super) fn retrieve(&mut self, uri: &str) -> Option<serde_json::Value> {
        let (draft, mut is_unmapped) = (self.sources[0].draft, false);
        let read = self.locate(uri).and_then(|path| match path {
            Some(path) => {
                match self.options.ensure_inside_root(&path).and_then(|()| read_regular(&path)) {
                    Ok(bytes) => Ok(Source::parse(&path, &bytes, true, uri, draft)),
                    Err(cause) => Err(format!("could not read {}: {cause}", path.display())),
                }
            }
            None => match self.retrieve_remote(uri) {
                Some(Ok((url, resource))) => {
                    Ok(Source::parse_resource(&url, &resource, uri, draft))
                }
                Some(Err(cause)) if !matches!(*cause, RetrieveError::NotStored) => {
                    Err(format!("could not get {uri}: {}", format_error_chain(&*cause)))
                }
                _ => {
                    is_unmapped = true;
                    Err(format!("no file is known for {}", quote(uri.trim_start_matches(BASE))))
                }
            },
        });
        match read {
            Ok(Ok(source)) => {
                self.sources.push(source);
                self.prefetch_references();
                return self.sources.last().map(|source| source.json.clone());
            }
            Ok(Err(problem)) => self.problems.push(*problem),
            Err(message) => {
                let mut problems = Vec::new();
                for source in &self.sources {
                    let locations =
                        source.references.iter().filter(|found| get_document_uri(found) == uri);
                    problems.extend(source.diagnostics(
                        locations.map(|found| (found.pointer.clone(), message.clone())),
                    ));
                }
                if problems.is_empty() {
                    problems = self.sources[0].diagnostics([(String::new(), message)]);
                }
                if let Some(prefix) = self.find_unmapped_prefix(uri).filter(|_| is_unmapped) {
                    for Diagnostic { finding, note, .. } in &mut problems {
                        let advice = match self.options.retriever {
                            Some(_) => "; fetch it, or give the directory that has it",
                            None => "; nothing is fetched, so give the folder that has it",
                        };
                        *finding = UNMAPPED_REFERENCE
                            .at(&finding.pointer, finding.message.clone() + advice);
                        *note = Some(prefix.into());
                    }
                }
                self.problems.extend(problems);
            }
        }
        self.missing.push(uri.into());
        None
    }

    /// `None` if no file is known for `uri`.
    fn locate(&self, uri: &str) -> Result<Option<PathBuf>, String> {
        if let Some(path) = self.options.find_path(uri)? {
            return Ok(Some(path));
        }
        let find_relative_path = |source: &Source| {
            let path = source.relative_paths.get(uri);
            Some(join_uri_path(source.path.parent()?, path.filter(|_| source.is_on_disk)?))
        };
        let Some(path) = self.sources.iter().find_map(find_relative_path).map(find_file) else {
            return Ok(None);
        };
        // Under a relative `$id` with a folder in it, each reading of a file leads to a new URI.
        let real = path.canonicalize().ok();
        let is_same = |source: &&Source| {
            source.path.file_name() == path.file_name() && source.path.canonicalize().ok() == real
        };
        match self.sources.iter().filter(is_same).nth(MAX_URIS_PER_FILE) {
            Some(_) => {
                Err(format!("{} is reached under ever new URIs; check its `$id`", path.display()))
            }
            None => Ok(Some(path)),
        }
    }

    /// The prefix of `uri` that would have to be mapped to a directory.
    fn find_unmapped_prefix<'a>(&self, uri: &'a str) -> Option<&'a str> {
        let is_mapped = path_for(uri, &self.options.reference_directories).is_some();
        let prefix = uri.rfind(['/', ':']).map_or(uri, |end| &uri[..=end]);
        (!uri.starts_with(BASE) && !is_mapped).then_some(prefix)
    }
}
