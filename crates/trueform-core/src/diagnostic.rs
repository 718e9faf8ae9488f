//! A finding with its file and span.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use crate::message::printable;
use crate::source::Position;
use crate::{Error, Finding};

/// The most bytes between a diagnostic's `start` and `end`, so that many large values stay cheap.
const MAX_MARKED_BYTES: usize = 1024;

/// A finding, and where it is.
///
/// ```
/// use trueform_core::{Diagnostic, rules, source::Position};
///
/// let mut diagnostics = [Diagnostic::new(rules::MINIMUM.at("/0", "too small"), 2..4)];
/// Diagnostic::resolve_positions(&mut diagnostics, &"a.json".into(), b"[\n-1]", 0, Position::START);
/// assert_eq!(diagnostics[0].to_string(), "a.json:2:1: error: /0: too small [schema/minimum]");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Diagnostic {
    /// The file, as it was named or found. It is empty for text that has no file.
    pub file: Arc<str>,
    /// Where `span` starts. Line 0 means that this has not been computed.
    #[serde(flatten)]
    pub start: Position,
    /// Where `span` ends, or where its first 1,024 bytes do.
    #[serde(skip)]
    pub end: Position,
    /// The bytes that it is about, in the text that was checked.
    #[serde(skip)]
    pub span: Range<usize>,
    /// What is wrong.
    #[serde(flatten)]
    pub finding: Finding,
    /// Context that is not part of the finding, such as why the file was checked in this way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The source line around `span`, if it was captured for printing.
    #[serde(skip)]
    pub excerpt: Option<Box<Excerpt>>,
}

/// A window of one source line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Excerpt {
    /// The text, which may not be valid UTF-8.
    pub bytes: Box<[u8]>,
    /// The part of `bytes` that is in the diagnostic's span.
    pub marked: Range<usize>,
    /// Whether the line starts before `bytes`.
    pub is_cut_before: bool,
    /// Whether the line continues after `bytes`.
    pub is_cut_after: bool,
}

impl Diagnostic {
    /// A diagnostic about the bytes `span`, with no file or position yet.
    pub fn new(finding: Finding, span: Range<usize>) -> Self {
        let (file, start, end) = Default::default();
        Self { file, start, end, span, finding, note: None, excerpt: None }
    }

    /// A diagnostic about the character at `start` in `file`.
    pub fn at(file: &Arc<str>, start: Position, finding: Finding) -> Self {
        let end = Position { column: start.column + 1, ..start };
        Self { file: file.clone(), start, end, ..Self::new(finding, 0..0) }
    }

    /// Sets the file and the positions of `diagnostics`, which are sorted by their spans in `text`.
    /// `position` is that of the byte `offset`, and no span starts before it.
    pub fn resolve_positions(
        diagnostics: &mut [Self],
        file: &Arc<str>,
        text: &[u8],
        offset: usize,
        mut position: Position,
    ) {
        let mut offset = offset.min(text.len());
        for diagnostic in diagnostics {
            let start = diagnostic.span.start.clamp(offset, text.len());
            let end = diagnostic.span.end.clamp(start, text.len());
            (offset, position) = (start, position.after(&text[offset..start]));
            let marked = text[start..end.min(start + MAX_MARKED_BYTES)].trim_ascii_end();
            diagnostic.end =
                position.after(marked).max(Position { column: position.column + 1, ..position });
            (diagnostic.file, diagnostic.start, diagnostic.span) =
                (file.clone(), position, start..end);
        }
    }

    /// Appends `note` to the one that it has.
    pub fn add_note(&mut self, note: &str) {
        self.note =
            Some(self.note.as_ref().map_or_else(|| note.into(), |old| format!("{old}; {note}")));
    }

    /// As its `Display`, without the severity and the code.
    pub fn format_brief(&self) -> String {
        let Finding { pointer, message, .. } = &self.finding;
        let separator = if pointer.is_empty() { "" } else { ": " };
        format!("{}{}{separator}{}", self.format_location(), printable(pointer), printable(message))
    }

    /// `file:line:column: `, or as much of that as is known.
    fn format_location(&self) -> String {
        let (file, Position { line, column }) = (printable(&self.file), self.start);
        match (file.is_empty(), line) {
            (true, 0) => String::new(),
            (true, _) => format!("{line}:{column}: "),
            (false, 0) => format!("{file}: "),
            (false, _) => format!("{file}:{line}:{column}: "),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.format_location(), self.finding)
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        let file = error.file().map(|file| file.to_string_lossy().into()).unwrap_or_default();
        let start =
            Position { line: error.line().unwrap_or(0), column: error.column().unwrap_or(0) };
        Self { span: error.span().unwrap_or_default(), ..Self::at(&file, start, error.into()) }
    }
}

impl From<Error> for Box<Diagnostic> {
    fn from(error: Error) -> Self {
        Self::new(error.into())
    }
}
