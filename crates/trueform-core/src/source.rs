//! JSON as text: where a value stands, and what is wrong with text that is not JSON.
//!
//! Decoding tracks no positions. They are worked out here, and only once something is reported.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::ops::Range;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use crate::{
    Diagnostic, Error, ErrorKind, Finding, Findings, Limits, Map, Text, Violation, pointer, rules,
};

const BOM: &[u8] = "\u{feff}".as_bytes();

/// A line and a column, both from 1. Columns count Unicode code points. The default, 0, means unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Position {
    /// The line. Lines end at LF.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Position {
    /// Line 1, column 1.
    pub const START: Self = Self { line: 1, column: 1 };

    /// The position that follows `text`, if `text` starts here.
    #[must_use]
    pub fn after(self, text: &[u8]) -> Self {
        // Sums that fit a byte let the compiler count many bytes at once.
        let starts =
            |chunk: &[u8]| chunk.iter().map(|byte| u8::from(byte & 0xC0 != 0x80)).sum::<u8>();
        let chars = |text: &[u8]| text.chunks(128).map(starts).map(usize::from).sum::<usize>();
        match memchr::memrchr(b'\n', text) {
            Some(last) => Self {
                line: self.line + memchr::memchr_iter(b'\n', text).count(),
                column: 1 + chars(&text[last + 1..]),
            },
            None if self.column == 1 => Self { column: 1 + chars(without_bom(text)), ..self },
            None => Self { column: self.column + chars(text), ..self },
        }
    }
}

/// One value in JSON text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node<'a> {
    /// Its JSON Pointer.
    pub pointer: &'a str,
    /// Its bytes.
    pub value: Range<usize>,
    /// The bytes of its quoted name, if it is a member of an object.
    pub name: Option<Range<usize>>,
    /// Its name, if an earlier member of the same object has that name too.
    pub repeats: Option<&'a str>,
}

impl Node<'_> {
    /// The `json/duplicate-member` finding, if this member repeats a name.
    pub fn repetition(&self) -> Option<Diagnostic> {
        let mut finding = Finding::from(Violation::repeated_member(self.repeats?));
        self.pointer.clone_into(&mut finding.pointer);
        Some(Diagnostic::new(finding, self.name.clone()?))
    }

    /// The bytes that `finding` is about. A missing member has none, so it gets its parent's name.
    pub(crate) fn get_span(&self, finding: &Finding) -> Range<usize> {
        let is_about_name =
            matches!(finding.kind, ErrorKind::MemberName | ErrorKind::DuplicateMember)
                || finding.is(&rules::REQUIRED)
                || finding.is(&rules::DEPENDENT_REQUIRED);
        self.name.clone().filter(|_| is_about_name).unwrap_or_else(|| self.value.clone())
    }
}

/// Finds each finding's place in the text of its record, in one pass, and sorts them by place.
///
/// A finding whose pointer leads nowhere is placed at the nearest value that would hold it.
pub fn locate(json: &[u8], findings: Vec<Finding>) -> Vec<Diagnostic> {
    if findings.is_empty() {
        return Vec::new();
    }
    let mut nodes: HashMap<&str, Option<Node<'static>>> = findings
        .iter()
        .flat_map(|finding| ancestors(&finding.pointer))
        .map(|pointer| (pointer, None))
        .collect();
    // Spares hashing a long pointer for each value under it.
    let longest = findings.iter().map(|finding| finding.pointer.len()).max().unwrap_or(0);
    // In invalid JSON, the values before the syntax error can still be located.
    if findings.iter().any(|finding| finding.kind != ErrorKind::Omitted) {
        _ = walk(json, Limits::WIDEST, |node| {
            if node.pointer.len() <= longest
                && let Some(slot) = nodes.get_mut(node.pointer)
            {
                *slot =
                    Some(Node { pointer: "", repeats: None, value: node.value, name: node.name });
            }
        });
    }
    let span = |finding: &Finding| {
        // A count of further findings has no span of its own, and comes last.
        if finding.kind == ErrorKind::Omitted {
            return json.len()..json.len();
        }
        let node = ancestors(&finding.pointer).find_map(|pointer| nodes[pointer].as_ref());
        node.map_or(0..0, |node| node.get_span(finding))
    };
    let spans: Vec<_> = findings.iter().map(span).collect();
    let mut located: Vec<_> = findings
        .into_iter()
        .zip(spans)
        .map(|(finding, span)| Diagnostic::new(finding, span))
        .collect();
    located.sort_by_key(|located| located.span.start);
    Diagnostic::resolve_positions(&mut located, &Default::default(), json, 0, Position::START);
    located
}

/// As [`locate`], but past [`Limits::findings`] of one severity, the rest are only counted.
pub fn locate_within(json: &[u8], findings: Vec<Finding>, limits: Limits) -> Vec<Diagnostic> {
    // Findings come in the order of their rules. Keep at least 1,000, so that the earliest show.
    let mut capped = Findings::with_limit(limits.findings().max(1000));
    capped.extend(findings);
    locate(json, capped.finish())
}

/// The pointer itself, its parent, and so on up to the root.
fn ancestors(pointer: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(pointer), |pointer| Some(pointer.rsplit_once('/')?.0))
}

/// Visits every value in `json`, each after the values inside it. Repeated names are allowed.
///
/// ```
/// use trueform_core::{Limits, source};
///
/// let mut pointers = Vec::new();
/// source::walk(br#"{"a":[7]}"#, Limits::DEFAULT, |node| pointers.push(node.pointer.to_owned()))?;
/// assert_eq!(pointers, ["/a/0", "/a", ""]);
/// # Ok::<(), trueform_core::Error>(())
/// ```
///
/// # Errors
///
/// If `json` is not one JSON value in UTF-8, or is past the limits.
pub fn walk(json: &[u8], limits: Limits, mut visit: impl FnMut(Node<'_>)) -> Result<(), Error> {
    let text = as_text(json, limits)?;
    let mut walker = Walker {
        jiter: Jiter::new(text.as_bytes()),
        json,
        offset: json.len() - text.len(),
        limits,
        pointer: String::new(),
        visit: &mut visit,
    };
    walker.value(0, None, None)?;
    walker.jiter.finish().map_err(|error| walker.syntax(error))
}

struct Walker<'a> {
    jiter: Jiter<'a>,
    json: &'a [u8],
    /// The length of the byte order mark, which `jiter` is not given.
    offset: usize,
    limits: Limits,
    pointer: String,
    visit: &'a mut dyn FnMut(Node<'_>),
}

impl Walker<'_> {
    fn index(&self) -> usize {
        self.offset + self.jiter.current_index()
    }

    fn value(
        &mut self,
        depth: usize,
        name: Option<Range<usize>>,
        repeats: Option<&str>,
    ) -> Result<(), Error> {
        let peek = self.jiter.peek().map_err(|error| self.syntax(error))?;
        let start = self.index();
        match peek {
            Peek::Array | Peek::Object if depth >= self.limits.depth() => {
                return Err(self.error(self.limits.too_deep(), start));
            }
            Peek::Array => self.items(depth + 1)?,
            Peek::Object => self.members(depth + 1)?,
            _ => self.jiter.known_skip(peek).map_err(|error| self.syntax(error))?,
        }
        let value = start..self.index();
        (self.visit)(Node { pointer: &self.pointer, value, name, repeats });
        Ok(())
    }

    fn items(&mut self, depth: usize) -> Result<(), Error> {
        let parent = self.pointer.len();
        let mut next = self.jiter.known_array();
        let mut index = 0_usize;
        while next.map_err(|error| self.syntax(error))?.is_some() {
            _ = write!(self.pointer, "/{index}");
            self.value(depth, None, None)?;
            self.pointer.truncate(parent);
            index += 1;
            next = self.jiter.array_step();
        }
        Ok(())
    }

    fn members(&mut self, depth: usize) -> Result<(), Error> {
        let parent = self.pointer.len();
        let mut seen = Map::<Text, ()>::new();
        loop {
            let before = self.index();
            let next =
                if seen.is_empty() { self.jiter.known_object() } else { self.jiter.next_key() };
            let next = next.map(|name| name.map(Text::new));
            let Some(name) = next.map_err(|error| self.syntax(error))? else { return Ok(()) };
            // The parser has passed a comma or brace, the quoted name, and a colon.
            let passed = &self.json[before..self.index()];
            let open = memchr::memchr(b'"', passed).unwrap_or(0);
            let close = memchr::memrchr(b'"', passed).unwrap_or(0);
            let repeats = seen.insert(name.clone(), ()).map(|()| name.as_str());
            pointer::push(&mut self.pointer, &name);
            self.value(depth, Some(before + open..before + close + 1), repeats)?;
            self.pointer.truncate(parent);
        }
    }

    fn error(&self, violation: Violation, at: usize) -> Error {
        let end = (at + 1).min(self.json.len());
        Error::located(violation.under(&self.pointer), self.json, at.min(end)..end)
    }

    #[cold]
    fn syntax(&self, error: JiterError) -> Error {
        let (violation, at) = explain(self.json, self.offset + error.index, &error.error_type);
        self.error(violation, at)
    }
}

/// Names the cause of a parser's error at byte `at`, and the byte that best shows it.
fn explain(json: &[u8], at: usize, error: &JiterErrorType) -> (Violation, usize) {
    use JsonErrorType as Json;

    let at = at.min(json.len());
    let line_start = memchr::memrchr(b'\n', &json[..at]).map_or(0, |newline| newline + 1);
    let syntax = |message: &str| Violation::new(&rules::SYNTAX, message);
    if is_conflict_marker(&json[line_start..]) {
        let message = "found a merge-conflict marker, expected JSON";
        return (Violation::new(&rules::CONFLICT_MARKER, message), line_start);
    }
    if json.get(at) == Some(&0) && at < 2 {
        return (utf16(), 0);
    }
    let violation = match error {
        _ if is_blank(json) => return (syntax("found no text, expected JSON"), 0),
        JiterErrorType::JsonError(
            Json::EofWhileParsingList
            | Json::EofWhileParsingObject
            | Json::EofWhileParsingString
            | Json::EofWhileParsingValue,
        ) => {
            let message = format!("the JSON is cut short ({error})");
            return (syntax(&message), json.trim_ascii_end().len());
        }
        JiterErrorType::JsonError(
            Json::LoneLeadingSurrogateInHexEscape | Json::UnexpectedEndOfHexEscape,
        ) => Violation::new(&rules::LONE_SURROGATE, "found half of a surrogate pair in a string"),
        JiterErrorType::JsonError(Json::NumberOutOfRange) => Violation::new(
            &rules::NUMBER_RANGE,
            "the number has more than the limit of 4300 digits",
        ),
        _ if json[at..].starts_with(b"```") => syntax("found a Markdown code fence, expected JSON"),
        _ if matches!(&json[at..], [b'/', b'/' | b'*', ..]) => {
            syntax("found a comment, which JSON does not allow")
        }
        JiterErrorType::JsonError(Json::TrailingCharacters) if json[..at].ends_with(b"\r") => {
            syntax("found more text after a CR, but a line ends in LF or CRLF")
        }
        JiterErrorType::JsonError(Json::TrailingCharacters) => {
            syntax("found more text after the JSON value")
        }
        JiterErrorType::JsonError(Json::ExpectedSomeValue | Json::ExpectedSomeIdent) => {
            syntax("expected a JSON value")
        }
        _ => syntax(&error.to_string()),
    };
    (violation, at)
}

/// Whether `line` starts with one of the markers that git leaves in a conflicted file.
pub fn is_conflict_marker(line: &[u8]) -> bool {
    let line = without_bom(line);
    [b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>"].iter().any(|marker| line.starts_with(*marker))
}

/// Valid JSON without the white space between its tokens. All else keeps its spelling.
pub fn minify(json: &[u8]) -> Vec<u8> {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let mut bytes = without_bom(json).to_vec();
    bytes.retain(|byte| {
        is_in_string ^= *byte == b'"' && !is_escaped;
        is_escaped = *byte == b'\\' && !is_escaped;
        is_in_string || !byte.is_ascii_whitespace()
    });
    bytes
}

/// Whether `text` is only white space, after any byte order mark.
pub fn is_blank(text: &[u8]) -> bool {
    without_bom(text).iter().all(u8::is_ascii_whitespace)
}

fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(BOM).unwrap_or(text)
}

/// Checks the size and the encoding, and drops a byte order mark.
#[inline]
pub fn as_text(json: &[u8], limits: Limits) -> Result<&str, Error> {
    if json.len() > limits.bytes() {
        return Err(Error::located(limits.too_large(), json, 0..0));
    }
    simdutf8::basic::from_utf8(without_bom(json)).map_err(|_| not_utf8(json))
}

#[cold]
fn not_utf8(json: &[u8]) -> Error {
    let at = json.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
    let violation = match json {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => utf16(),
        _ if matches!(json[at..], [0xED, 0xA0..=0xBF, ..]) => {
            Violation::new(&rules::ENCODING, "found half of a UTF-16 character")
        }
        _ => {
            let byte = json.get(at).copied().unwrap_or_default();
            Violation::new(&rules::ENCODING, format!("found the byte {byte:#04X}, expected UTF-8"))
        }
    };
    Error::located(violation, json, at..at + 1)
}

fn utf16() -> Violation {
    Violation::new(&rules::ENCODING, "found UTF-16 or UTF-32, expected UTF-8")
}
