//! One value as JSON text, with a map from offsets in that text to spans in its source.

use std::ops::Range;

use trueform_core::codec::{self, Decode};
use trueform_core::{Diagnostic, ErrorKind, Finding, Limits, source};

use super::{ParseOptions, Syntax, compute_file_limits, parse_documents};
use crate::yaml;

/// One document of a file, in any syntax.
///
/// ```
/// use trueform_core::{Limits, rules};
/// use trueform_load::syntax::{Document, Syntax};
///
/// let text = "[server]\nport = 0x50";
/// let document = Document::parse(text.as_bytes(), Syntax::Toml, Limits::DEFAULT, Default::default())
///     .map_err(|error| error.finding)?;
/// assert_eq!(document.json(), br#"{"server":{"port":80}}"#);
///
/// let finding = rules::MINIMUM.at("/server/port", "expected at least 1024");
/// let diagnostics = document.locate_findings(vec![finding], Limits::DEFAULT);
/// assert_eq!(&text[diagnostics[0].span.clone()], "0x50");
/// # Ok::<(), trueform_core::Finding>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(crate) json: Vec<u8>,
    /// For front matter, the syntax between the fences.
    syntax: Syntax,
    pub(crate) is_item: bool,
    pub(crate) merges_keys: bool,
    pub(crate) second_document_offset: Option<usize>,
    /// The offset in `json` of each value and name, with its span in the source. Empty for JSON.
    source_map: Vec<(usize, Range<usize>)>,
}

impl Document {
    /// The only document in the UTF-8 `text`. JSON is not parsed until it is [decoded](Self::decode).
    ///
    /// # Errors
    ///
    /// If `text` does not parse, exceeds `limits`, or has a second document.
    pub fn parse(
        text: &[u8],
        syntax: Syntax,
        limits: Limits,
        options: ParseOptions,
    ) -> Result<Self, Box<Diagnostic>> {
        Self::take_only(parse_documents(text, syntax, compute_file_limits(syntax, limits), options))
    }

    pub(super) fn take_only(documents: Vec<super::ParseResult>) -> super::ParseResult {
        let mut documents = documents.into_iter();
        let first = documents.next().transpose()?.unwrap_or_default();
        let Some(second) = documents.next().transpose()? else { return Ok(first) };
        let finding = yaml::SYNTAX.at("", "found a second document, expected one in this file");
        Err(Diagnostic::new(finding, second.start()..second.start()).into())
    }

    /// A document of `syntax` to which the JSON is then written.
    pub(crate) fn new(syntax: Syntax) -> Self {
        Self { syntax, ..Self::default() }
    }

    pub(super) fn from_json(json: &[u8]) -> Self {
        Self { json: json.into(), ..Self::default() }
    }

    /// Writes the first token of the value at `span` in the source.
    pub(crate) fn push_token(&mut self, token: &str, span: Range<usize>) {
        self.source_map.push((self.json.len(), span));
        self.json.extend_from_slice(token.as_bytes());
    }

    /// Writes the string or member name at `span` in the source.
    pub(crate) fn push_string(&mut self, text: &str, span: Range<usize>) {
        self.push_token("", span);
        // Writing a string to a `Vec` cannot fail.
        _ = serde_json::to_writer(&mut self.json, text);
    }

    /// Writes `other`, which is a document of the same source.
    pub(super) fn push_document(&mut self, other: Self) {
        let entries = other.source_map.into_iter();
        self.source_map.extend(entries.map(|(offset, span)| (self.json.len() + offset, span)));
        self.json.extend(other.json);
    }

    /// Writes the comma that precedes the member or item at `index`, if it needs one.
    pub(crate) fn push_separator(&mut self, index: usize) {
        self.json.extend((index > 0).then_some(b','));
    }

    /// Its value. A name that is repeated in the source is repeated here.
    pub fn json(&self) -> &[u8] {
        &self.json
    }

    /// Whether it is an item of a list that has been split.
    pub fn is_item(&self) -> bool {
        self.is_item
    }

    /// For the first document that a YAML stream gives, the offset in the source of the stream's
    /// second document. Empty documents count here, although they are otherwise left out.
    pub fn get_second_document_offset(&self) -> Option<usize> {
        self.second_document_offset
    }

    /// Whether [`json`](Self::json) is the source itself.
    pub(crate) fn is_verbatim(&self) -> bool {
        self.syntax == Syntax::Json
    }

    /// The offset in the source at which it starts.
    pub fn start(&self) -> usize {
        self.source_map.first().map_or(0, |(_, span)| span.start)
    }

    /// Its value as a `T`.
    ///
    /// # Errors
    ///
    /// The first reason why it is no `T`, with its span in the source.
    pub fn decode<T: Decode>(&self, limits: Limits) -> Result<T, Box<Diagnostic>> {
        codec::from_slice(&self.json, limits).map_err(|error| {
            let mut diagnostic = Box::<Diagnostic>::from(error);
            self.map_spans(std::slice::from_mut(&mut diagnostic));
            diagnostic
        })
    }

    /// Gives each finding the span in the source that its pointer leads to, and sorts them by that.
    pub fn locate_findings(&self, findings: Vec<Finding>, limits: Limits) -> Vec<Diagnostic> {
        let mut diagnostics = source::locate_within(&self.json, findings, limits);
        self.map_spans(&mut diagnostics);
        diagnostics
    }

    /// Replaces spans in [`json`](Self::json) with those in the source, and sorts `diagnostics` by
    /// them. If a YAML scalar's spelling gave it the wrong type, the message then says how to spell it.
    pub fn map_spans(&self, diagnostics: &mut [Diagnostic]) {
        if self.is_verbatim() {
            return;
        }
        for diagnostic in diagnostics.iter_mut() {
            if self.syntax == Syntax::Yaml {
                let json = self.json.get(diagnostic.span.clone()).unwrap_or_default();
                yaml::add_advice(&mut diagnostic.finding, json, self.merges_keys);
            }
            let end_index =
                self.source_map.partition_point(|(offset, _)| *offset <= diagnostic.span.start);
            let entry = self.source_map.get(end_index.saturating_sub(1));
            diagnostic.span = entry.map_or(0..0, |(_, span)| span.clone());
            (diagnostic.start, diagnostic.end) = Default::default();
        }
        // A count of further findings stays last.
        diagnostics.sort_by_key(|it| (it.finding.kind == ErrorKind::Omitted, it.span.start));
    }
}
