//! Records, not yet decoded, in groups that are worth handing to a thread.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use trueform_core::source::Position;
use trueform_core::{Diagnostic, ErrorKind, Finding, Limits};
use trueform_load::syntax::{Document, ParseOptions, Syntax, parse_documents};
use trueform_load::yaml;

use super::excerpt::capture_excerpt;
use super::splitter::{Piece, Split, Splitter};
use super::text;
use crate::Error;

pub(crate) const BATCH_BYTES: usize = 256 << 10;

/// Short records can have more findings than bytes, so their number is bounded too.
const BATCH_RECORDS: usize = 512;

/// The text of one record.
#[derive(Clone, Copy, Debug)]
pub struct RawRecord<'a> {
    /// Its JSON. For another syntax that is not what the file has.
    pub json: &'a [u8],
    /// Where it starts in its file.
    pub start: Position,
    /// For a syntax other than JSON, its document and the text of the file.
    pub(crate) converted: Option<(&'a Document, &'a [u8])>,
}

impl<'a> RawRecord<'a> {
    /// Text that stands at `start` in its file.
    pub fn new(json: &'a [u8], start: Position) -> Self {
        Self { json, start, converted: None }
    }

    /// Moves `diagnostics`, which are sorted by their spans in `json`, to their positions in `file`,
    /// and captures the source line of each.
    pub fn locate_diagnostics(
        self,
        file: &Arc<str>,
        mut diagnostics: Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let (mut text, mut offset, mut position) = (self.json, 0, self.start);
        if let Some((document, stream)) = self.converted {
            document.map_spans(&mut diagnostics);
            (text, offset) = (stream, document.start());
            // An alias can lead to an earlier item.
            if diagnostics.first().is_some_and(|first| first.span.start < offset) {
                (offset, position) = (0, Position::START);
            }
        }
        Diagnostic::resolve_positions(&mut diagnostics, file, text, offset, position);
        for diagnostic in &mut diagnostics {
            diagnostic.excerpt = capture_excerpt(text, diagnostic.span.clone()).map(Box::new);
        }
        diagnostics
    }

    /// Whether it is an item of a list that has been split.
    pub(crate) fn is_list_item(&self) -> bool {
        self.converted.is_some_and(|(document, _)| document.is_item())
    }
}

/// Records that follow each other in a file.
#[derive(Debug, Default)]
pub struct Batch {
    text: Vec<u8>,
    records: Vec<(Content, Position)>,
    /// The syntax of `text`, if its records have been converted to JSON.
    converted_syntax: Option<Syntax>,
    /// Where the text starts that belongs to no record.
    broken_from: Option<usize>,
    /// What stands in the place of a record: one over the size limit, an array that does not
    /// close, or a document that has no JSON value.
    faults: Vec<(Finding, Position, Option<Range<usize>>)>,
}

#[derive(Debug)]
enum Content {
    Json(Range<usize>),
    Converted(Document),
}

impl Batch {
    /// The records, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = RawRecord<'_>> {
        self.records.iter().map(|(content, start)| match content {
            Content::Json(range) => RawRecord::new(&self.text[range.clone()], *start),
            Content::Converted(document) => RawRecord {
                json: document.json(),
                start: *start,
                converted: Some((document, &self.text)),
            },
        })
    }

    /// A report for each part of the text that could not be read as a record.
    pub fn faults(&self, file: &Arc<str>) -> impl ExactSizeIterator<Item = Diagnostic> {
        self.faults.iter().map(move |(finding, start, span)| {
            let mut diagnostic = Diagnostic::at(file, *start, finding.clone());
            if let Some(span) = span {
                diagnostic.span = span.clone();
                let diagnostics = std::slice::from_mut(&mut diagnostic);
                Diagnostic::resolve_positions(diagnostics, file, &self.text, span.start, *start);
                diagnostic.excerpt = capture_excerpt(&self.text, span.clone()).map(Box::new);
            }
            diagnostic
        })
    }

    /// The text of all its records.
    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    /// The same text with each document as one record. `None` if no list has been split.
    pub(crate) fn join_list_items(&self, limits: Limits) -> Option<Self> {
        let options = ParseOptions { merges_keys: true, splits_lists: false };
        self.records().any(|record| record.is_list_item()).then(|| self.reparse(options, limits))
    }

    /// The same text with `<<` as an ordinary member. `None` if it is not YAML, or has no `<<`.
    pub(crate) fn disable_merge_keys(&self, splits_lists: bool, limits: Limits) -> Option<Self> {
        let options = ParseOptions { merges_keys: false, splits_lists };
        let has_merge_key = self.converted_syntax == Some(Syntax::Yaml)
            && memchr::memmem::find(&self.text, b"<<").is_some();
        has_merge_key.then(|| self.reparse(options, limits))
    }

    fn reparse(&self, options: ParseOptions, limits: Limits) -> Self {
        let mut batch = Self::default();
        batch.push_converted(
            self.text.clone(),
            self.converted_syntax.unwrap_or_default(),
            options,
            limits,
        );
        batch
    }

    /// Whether a limit kept some of the text from being parsed.
    pub(crate) fn is_truncated(&self) -> bool {
        self.faults.iter().any(|(finding, ..)| finding.kind == ErrorKind::Limit)
    }

    pub(crate) fn get_converted_syntax(&self) -> Option<Syntax> {
        self.converted_syntax
    }

    /// The available text of the batch's [faults](Self::faults). `None` if there are none.
    pub(crate) fn broken_text(&self) -> Option<&[u8]> {
        (!self.faults.is_empty()).then(|| &self.text[self.broken_from.unwrap_or(self.text.len())..])
    }

    /// Its share of a thread's work, where [`BATCH_BYTES`] is a full share.
    pub(crate) fn weight(&self) -> usize {
        self.text.len().max(self.records.len() * (BATCH_BYTES / BATCH_RECORDS))
    }

    /// The approximate memory that the batch takes, in bytes.
    pub(crate) fn memory(&self) -> usize {
        self.text.len()
            + self.records.len() * size_of::<(Content, Position)>()
            + 1024 * self.faults.len()
    }

    fn push(&mut self, piece: Piece<'_>, split: Split, limits: Limits) {
        let options = ParseOptions { merges_keys: true, splits_lists: split == Split::Records };
        match piece {
            Piece::Record(record) => {
                let from = self.text.len();
                self.text.extend_from_slice(record.json);
                self.records.push((Content::Json(from..self.text.len()), record.start));
            }
            Piece::Fault(error, at) => self.faults.push((error.into(), at, None)),
            Piece::TooLarge(refusal, RawRecord { json, start, .. }) => {
                self.broken_from = Some(self.text.len());
                self.text.extend(json.iter().take(BATCH_BYTES));
                self.faults.push((refusal.into(), start, None));
            }
            Piece::Whole(text, Some(syntax)) if syntax != Syntax::Json => {
                self.push_converted(text, syntax, options, limits);
            }
            Piece::Whole(text, None) => {
                self.push_converted(text, Syntax::Yaml, options, limits);
                self.reject_plain_text();
            }
            Piece::Whole(text, _) => {
                self.records.push((Content::Json(0..text.len()), Position::START));
                self.text = text;
            }
        }
    }

    /// Most text in another syntax is also valid YAML, as one unquoted string. So where YAML is only
    /// a guess, such a document is an error.
    fn reject_plain_text(&mut self) {
        let is_plain_text = |(content, _): &mut (Content, Position)| {
            matches!(content, Content::Converted(document) if document.json().starts_with(b"\"")
                && !matches!(self.text.get(document.start()), Some(b'"' | b'\'')))
        };
        let message = "found plain text, expected JSON or YAML; quote it if it is a string";
        let rejected = self.records.extract_if(.., is_plain_text);
        self.faults.extend(rejected.map(|(_, start)| (yaml::SYNTAX.at("", message), start, None)));
    }

    fn push_converted(
        &mut self,
        text: Vec<u8>,
        syntax: Syntax,
        options: ParseOptions,
        limits: Limits,
    ) {
        let (mut index, mut position) = (0, Position::START);
        for document in parse_documents(&text, syntax, limits, options) {
            let at = document
                .as_ref()
                .map_or_else(|fault| fault.span.start, Document::start)
                .clamp(index, text.len());
            self.broken_from = self.broken_from.or(document.is_err().then_some(index));
            (index, position) = (at, position.after(&text[index..at]));
            match document {
                Ok(document) => self.records.push((Content::Converted(document), position)),
                Err(diagnostic) => {
                    let Diagnostic { finding, span, .. } = *diagnostic;
                    self.faults.push((finding, position, Some(at..span.end.clamp(at, text.len()))))
                }
            }
        }
        (self.text, self.converted_syntax) = (text, Some(syntax));
    }
}

/// The records of one input. It ends after an error, which is the reader's.
pub struct Batches<'a> {
    file: Arc<str>,
    splitter: Splitter<'a>,
    split: Split,
    limits: Limits,
    put_back: VecDeque<Batch>,
    /// An error that waits for the records before it to be handed out.
    failure: Option<io::Error>,
    has_ended: bool,
}

impl<'a> Batches<'a> {
    pub(super) fn new(
        file: Arc<str>,
        bytes: impl Read + Send + 'a,
        syntax: Option<Syntax>,
        split: Split,
        limits: Limits,
    ) -> io::Result<Self> {
        let splitter = Splitter::new(text::decode(bytes)?.1, syntax, split, limits)?;
        Ok(Self {
            file,
            splitter,
            split,
            limits,
            put_back: VecDeque::new(),
            failure: None,
            has_ended: false,
        })
    }

    /// Whether the records are the items of a JSON array. Known once a batch has been asked for.
    pub fn is_array(&self) -> bool {
        self.splitter.is_array()
    }

    /// Makes the iterator yield `batches` again. They must be all that it has yielded so far.
    pub(crate) fn put_back(&mut self, batches: Vec<Batch>) {
        self.put_back = batches.into();
    }
}

impl Iterator for Batches<'_> {
    type Item = Result<Batch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(batch) = self.put_back.pop_front() {
            return Some(Ok(batch));
        }
        let mut batch = Batch::default();
        while !self.has_ended && batch.weight() < BATCH_BYTES && batch.faults.is_empty() {
            match self.splitter.next_piece() {
                Ok(Some(piece)) => batch.push(piece, self.split, self.limits),
                Ok(None) => self.has_ended = true,
                Err(error) => (self.failure, self.has_ended) = (Some(error), true),
            }
        }
        if batch.records.is_empty() && batch.faults.is_empty() {
            return self.failure.take().map(|cause| Err(Error::Read(self.file.clone(), cause)));
        }
        Some(Ok(batch))
    }
}
