//! A text, and the offsets and hashes of spans in it.

use std::ops::Range;
use std::sync::OnceLock;

use serde::{Serialize, Serializer};

use crate::facts::{self, Stated};
use crate::governance::Governance;
use crate::page::Page;
use crate::words::find_whole;
use crate::{AnswerSpan, HexDigest, SourceSpan, Syntax};

/// Converting an offset scans at most about this many bytes.
const MARK_BYTES: usize = 64;

/// What the offsets of a link count.
///
/// Xyntherium does not say. Its open engine counts UTF-16 code units, so that is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Unit {
    /// UTF-16 code units, as in JavaScript.
    #[default]
    Utf16,
    /// Unicode code points, as in Python.
    CodePoints,
    /// UTF-8 bytes, as in Rust and Go.
    Bytes,
}

impl Unit {
    fn width(self, c: char) -> u64 {
        match self {
            Self::Utf16 => c.len_utf16() as u64,
            Self::CodePoints => 1,
            Self::Bytes => c.len_utf8() as u64,
        }
    }
}

/// Why a span does not fit a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "SpanErrorReport"))]
#[non_exhaustive]
pub enum SpanError {
    /// The link has no span.
    #[error("the link has no span")]
    Missing,
    /// It holds no text: its start is not before its end.
    #[error("the span holds no text")]
    Empty,
    /// This offset is past the end of the text.
    #[error("the offset {0} is past the end of the text")]
    OutOfRange(u64),
    /// This offset is in the middle of a character.
    #[error("the offset {0} is inside a character")]
    InsideCharacter(u64),
    /// The text in it has another hash.
    #[error("the text in the span does not have the span's hash")]
    Mismatch,
    /// The text in it has another hash, and the source has CRLF line ends, which count.
    #[error(
        "{}; the source has CRLF line ends, which count, so check that none were converted",
        Self::Mismatch
    )]
    MismatchWithCrlf,
    /// The text in it has the right hash, but states another value than the link's key.
    #[error("the span states another value than the link's key")]
    OtherValue,
}

/// The serialized form of [`SpanError`].
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SpanErrorReport {
    message: String,
}

impl Serialize for SpanError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SpanErrorReport { message: self.to_string() }.serialize(serializer)
    }
}

/// One version of a source, or an answer, indexed so that each offset converts in constant time.
///
/// ```
/// use xyntherium::Document;
///
/// let source = Document::new("🥾 Refunds take 30 days.");
/// let span = source.span(16..23)?;
/// assert_eq!(source.verify(&span)?, "30 days");
/// assert_eq!(source.find("30 days"), Some(16..23));
/// assert!(source.span(1..4).is_err(), "that is half of the boot");
/// # Ok::<(), xyntherium::SpanError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document<'a> {
    text: &'a str,
    unit: Unit,
    /// The offset and the byte of a character every so often, from the start.
    marks: Vec<(u64, usize)>,
    has_crlf: bool,
    /// In ASCII every unit is a byte, so `marks` has only the start.
    is_ascii: bool,
    syntax: Syntax,
    /// These are made when they are first needed.
    page: OnceLock<Page>,
    stated: OnceLock<Vec<Stated>>,
    governance: OnceLock<Governance>,
    line_starts: OnceLock<Vec<usize>>,
}

impl<'a> Document<'a> {
    /// A text whose offsets are UTF-16 code units.
    pub fn new(text: &'a str) -> Self {
        Self::with_unit(text, Unit::Utf16)
    }

    /// A text whose offsets, in ranges and in links alike, count `unit`.
    pub fn with_unit(text: &'a str, unit: Unit) -> Self {
        let (mut marks, mut offset) = (vec![(0, 0)], 0);
        let is_ascii = text.is_ascii();
        for (byte, c) in text.char_indices().take_while(|_| !is_ascii) {
            if byte >= marks.len() * MARK_BYTES {
                marks.push((offset, byte));
            }
            offset += unit.width(c);
        }
        let (has_crlf, syntax) = (text.contains("\r\n"), Syntax::default());
        Self {
            text,
            unit,
            marks,
            has_crlf,
            is_ascii,
            syntax,
            page: OnceLock::new(),
            stated: OnceLock::new(),
            governance: OnceLock::new(),
            line_starts: OnceLock::new(),
        }
    }

    /// Says how the text is marked up. Without this it is Markdown. Offsets and hashes are always
    /// those of the text as it is.
    #[must_use]
    pub fn with_syntax(self, syntax: Syntax) -> Self {
        let (page, stated, governance) = Default::default();
        Self { syntax, page, stated, governance, ..self }
    }

    /// The text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The offsets of the first place that has `needle` as whole words and numbers: `30 days` is not
    /// in `130 days`, nor `five` in `twenty-five`.
    pub fn find(&self, needle: &str) -> Option<Range<u64>> {
        self.offsets(find_whole(self.text, needle).next()?)
    }

    /// The `fact_key` of each value that the text states in `span`, or in words that reach into it.
    ///
    /// # Errors
    ///
    /// As [`verify`](Self::verify).
    pub fn values(&self, span: &SourceSpan) -> Result<Vec<&str>, SpanError> {
        let visible = self.page().visible_bytes(self.locate(span)?).unwrap_or_default();
        Ok(self.stated_in(&visible).iter().map(|value| value.key.as_str()).collect())
    }

    /// The offsets of a range of bytes, such as Rust's own searches give. `None` if it is out of
    /// range or inside a character.
    pub fn offsets(&self, bytes: Range<usize>) -> Option<Range<u64>> {
        let offset = |byte: usize| {
            if self.is_ascii {
                return (byte <= self.text.len()).then_some(byte as u64);
            }
            let (offset, from) = self.marks[self.marks.partition_point(|mark| mark.1 <= byte) - 1];
            Some(
                offset
                    + self.text.get(from..byte)?.chars().map(|c| self.unit.width(c)).sum::<u64>(),
            )
        };
        Some(offset(bytes.start)?..offset(bytes.end)?)
    }

    /// The span of a source at `range`, with the hash of its text.
    ///
    /// # Errors
    ///
    /// If the range is empty, out of range, or inside a character.
    pub fn span(&self, range: Range<u64>) -> Result<SourceSpan, SpanError> {
        let text = &self.text[self.bytes(range.clone())?];
        Ok(SourceSpan::new(range.start, range.end, HexDigest::of(text)))
    }

    /// The span of an answer at `range`.
    ///
    /// # Errors
    ///
    /// As [`span`](Self::span).
    pub fn answer_span(&self, range: Range<u64>) -> Result<AnswerSpan, SpanError> {
        self.bytes(range.clone()).map(|_| AnswerSpan::new(range.start, range.end))
    }

    /// The text in `span`, if it has the span's hash. A byte order mark may or may not have been
    /// counted in the offsets.
    ///
    /// # Errors
    ///
    /// If it has not, or as [`span`](Self::span).
    pub fn verify(&self, span: &SourceSpan) -> Result<&'a str, SpanError> {
        self.locate(span).map(|bytes| &self.text[bytes])
    }

    pub(crate) fn unit(&self) -> Unit {
        self.unit
    }

    pub(crate) fn page(&self) -> &Page {
        self.page.get_or_init(|| Page::of(self.text, self.syntax))
    }

    pub(crate) fn stated(&self) -> &[Stated] {
        self.stated.get_or_init(|| facts::read(self.page()))
    }

    pub(crate) fn governance(&self) -> &Governance {
        self.governance.get_or_init(|| Governance::new(self.page()))
    }

    /// The line that contains `byte`, counted from 1.
    pub(crate) fn find_line(&self, byte: usize) -> usize {
        let line_starts = self.line_starts.get_or_init(|| {
            let separator = if self.text.contains('\n') { '\n' } else { '\r' };
            self.text.match_indices(separator).map(|(offset, _)| offset + 1).collect()
        });
        line_starts.partition_point(|start| *start <= byte) + 1
    }

    /// Whether these bytes state another value than `key`. They do not where we cannot tell: for a
    /// key that is not spelt our way, or text in which we read no value like it.
    pub(crate) fn contradicts(&self, key: &str, bytes: Range<usize>) -> bool {
        let visible = facts::is_known(key).then(|| self.page().visible_bytes(bytes)).flatten();
        let Some(visible) = visible else { return false };
        let (stated, (kind, value, noun)) = (self.stated_in(&visible), facts::parts(key));
        let is_same = |other: &Stated| {
            let (_, its_value, its_noun) = facts::parts(&other.key);
            its_value == value && (its_noun == noun || its_noun.is_empty() || noun.is_empty())
        };
        // A count may be a unit that we do not know, as in `30 Tage`, and a time may be a duration.
        let is_rival = |other: &Stated| {
            let is_all = other.bytes.start <= visible.start && visible.end <= other.bytes.end;
            matches!(facts::parts(&other.key).0, its_kind if its_kind == kind || is_all && !matches!(its_kind, "count" | "time"))
        };
        !stated.iter().any(is_same) && stated.iter().any(is_rival)
    }

    pub(crate) fn stated_in(&self, visible: &Range<usize>) -> &[Stated] {
        let all = self.stated();
        let rest = &all[all.partition_point(|value| value.bytes.end <= visible.start)..];
        &rest[..rest.partition_point(|value| value.bytes.start < visible.end)]
    }

    /// The span of these bytes, unless they are empty.
    pub(crate) fn span_of(&self, bytes: Range<usize>) -> Option<SourceSpan> {
        let text = self.text.get(bytes.clone()).filter(|text| !text.is_empty())?;
        self.offsets(bytes)
            .map(|range| SourceSpan::new(range.start, range.end, HexDigest::of(text)))
    }

    /// [`verify`](Self::verify), giving the bytes.
    pub(crate) fn locate(&self, span: &SourceSpan) -> Result<Range<usize>, SpanError> {
        let shifted = |by: u64| {
            let bytes = self.bytes(span.start.saturating_add(by)..span.end.saturating_add(by))?;
            match HexDigest::of(&self.text[bytes.clone()]) == span.sha256 {
                true => Ok(bytes),
                false if self.has_crlf => Err(SpanError::MismatchWithCrlf),
                false => Err(SpanError::Mismatch),
            }
        };
        shifted(0).or_else(|error| match self.text.chars().next() {
            Some(mark @ '\u{feff}') => shifted(self.unit.width(mark)).or(Err(error)),
            _ => Err(error),
        })
    }

    fn bytes(&self, range: Range<u64>) -> Result<Range<usize>, SpanError> {
        if range.is_empty() {
            return Err(SpanError::Empty);
        }
        Ok(self.byte(range.start)?..self.byte(range.end)?)
    }

    fn byte(&self, wanted: u64) -> Result<usize, SpanError> {
        if self.is_ascii {
            let byte = usize::try_from(wanted).ok().filter(|byte| *byte <= self.text.len());
            return byte.ok_or(SpanError::OutOfRange(wanted));
        }
        let (mut offset, mut byte) = self.marks[self.marks.partition_point(|m| m.0 <= wanted) - 1];
        while offset < wanted {
            let c = self.text[byte..].chars().next().ok_or(SpanError::OutOfRange(wanted))?;
            (offset, byte) = (offset + self.unit.width(c), byte + c.len_utf8());
        }
        if offset == wanted { Ok(byte) } else { Err(SpanError::InsideCharacter(wanted)) }
    }
}
