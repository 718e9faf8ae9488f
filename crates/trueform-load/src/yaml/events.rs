//! The parser's events, with byte ranges in the file.
//!
//! The parser runs with `strict_indentation`. Two cases that it has no option for are handled here:
//!
//! - It refuses the characters that YAML allows only inside quotes, such as DEL.
//! - It refuses a closing `]` or `}` in the column of the parent key. YAML 1.2 does too, but that
//!   layout is common, and the parsers that consume such files accept it.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StrInput};

use trueform_core::Diagnostic;

use super::SYNTAX;

const TAB_MESSAGE: &str = "found a tab in the indentation, expected spaces";

/// An offset in the text, and a message.
type SyntaxError = (usize, String);

pub(super) struct Events<'a> {
    text: &'a str,
    /// `text`, after [`mask_characters`].
    masked_text: &'a str,
    /// The offset of `text` in the file.
    base_offset: usize,
    parser: Parser<'a, StrInput<'a>>,
    event_count: usize,
    /// The masked characters that no quoted scalar has contained yet, with their offsets.
    masked_characters: VecDeque<(usize, char)>,
    /// The result of [`find_strict_error`], once `parser` is no longer strict.
    strict_error: Option<SyntaxError>,
}

impl<'a> Events<'a> {
    pub(super) fn new(text: &'a str, masked_text: &'a str, base_offset: usize) -> Self {
        Self {
            text,
            masked_text,
            base_offset,
            parser: create_strict_parser(masked_text),
            event_count: 0,
            masked_characters: find_quoted_only_characters(text).collect(),
            strict_error: None,
        }
    }

    /// The next event, with its range in `text`.
    fn read_event(&mut self) -> Result<Option<(Event<'a>, Range<usize>)>, SyntaxError> {
        let mut result = self.parser.next();
        if let Some(Err(error)) = &result
            && matches!(error.kind(), ErrorKind::InvalidIndentation)
            && matches!(self.text.as_bytes().get(get_offset(error)), Some(b']' | b'}'))
        {
            self.strict_error = find_strict_error(self.masked_text);
            self.parser = Parser::new_from_str(self.masked_text);
            result = self.parser.nth(self.event_count);
        }
        self.event_count += 1;
        let result = result.transpose().map_err(|error| convert_error(&error, self.text));
        let Some((mut event, span)) = result? else { return Ok(None) };
        let range = span.byte_range().map_or(0..0, |range| range.start..range.end.max(range.start));
        if let Some(error) = self.strict_error.take_if(|(offset, _)| *offset < range.end) {
            return Err(error);
        }
        let has_passed = |offset: usize| offset < range.end;
        let Some(&(offset, character)) =
            self.masked_characters.front().filter(|it| has_passed(it.0))
        else {
            return Ok(Some((event, range)));
        };
        match &mut event {
            Event::Scalar {
                value,
                style: ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. },
                ..
            } if range.contains(&offset) => {
                *value = unmask_scalar(value, &self.text[range.clone()]).into();
                while self.masked_characters.pop_front_if(|it| has_passed(it.0)).is_some() {}
                Ok(Some((event, range)))
            }
            _ => Err((offset, format!("found {character:?}, which is allowed only inside quotes"))),
        }
    }
}

impl<'a> Iterator for Events<'a> {
    type Item = Result<(Event<'a>, Range<usize>), Box<Diagnostic>>;

    fn next(&mut self) -> Option<Self::Item> {
        let base = self.base_offset;
        Some(match self.read_event().transpose()? {
            Ok((event, range)) => Ok((event, base + range.start..base + range.end)),
            Err((offset, message)) => {
                Err(Diagnostic::new(SYNTAX.at("", message), base + offset..base + offset).into())
            }
        })
    }
}

fn create_strict_parser(text: &str) -> Parser<'_, StrInput<'_>> {
    Parser::new_from_str_with_options(text, granit_parser::options! { strict_indentation: true })
}

/// The first syntax error, with one more column of indentation
/// granted to each closing bracket.
fn find_strict_error(text: &str) -> Option<SyntaxError> {
    let (mut indented, mut inserted_offsets, mut copied) = (String::new(), Vec::new(), 0);
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        if let Event::SequenceEnd { .. } | Event::MappingEnd { .. } = event
            && let Some(range) = span.byte_range().filter(|range| range.start >= copied)
            && let Some("]" | "}") = text.get(range.clone())
        {
            indented += &text[copied..range.start];
            inserted_offsets.push(indented.len());
            indented.push(' ');
            copied = range.start;
        }
    }
    indented += &text[copied..];
    let error = create_strict_parser(&indented).find_map(Result::err)?;
    let (offset, message) = convert_error(&error, &indented);
    let shift = inserted_offsets.partition_point(|inserted| *inserted < offset);
    Some((offset - shift, message))
}

/// The characters that are in YAML's `nb-json` but not in `c-printable`, with their offsets.
fn find_quoted_only_characters(text: &str) -> impl Iterator<Item = (usize, char)> {
    // These are their first bytes in UTF-8.
    memchr::memchr3_iter(0x7F, 0xC2, 0xEF, text.as_bytes()).filter_map(|offset| {
        let character = text[offset..].chars().next()?;
        matches!(character, '\u{7F}'..='\u{84}' | '\u{86}'..='\u{9F}' | '\u{FFFE}' | '\u{FFFF}')
            .then_some((offset, character))
    })
}

/// Replaces each character that is allowed only inside quotes with a printable one of the same
/// length in UTF-8, so that offsets do not change.
pub(super) fn mask_characters(text: &str) -> Cow<'_, str> {
    replace_characters(text, ["~", "é", "€"])
}

/// `masks` has the replacements for characters of one, two and three bytes.
fn replace_characters<'a>(text: &'a str, masks: [&str; 3]) -> Cow<'a, str> {
    let mut masked = Cow::Borrowed(text);
    for (offset, character) in find_quoted_only_characters(text) {
        let length = character.len_utf8();
        masked.to_mut().replace_range(offset..offset + length, masks[length - 1]);
    }
    masked
}

/// Restores the masked characters in the `value` of the quoted scalar `source`. They are where a
/// second parse with other masks gives a different result.
fn unmask_scalar(value: &str, source: &str) -> String {
    let remasked = replace_characters(source, ["^", "è", "₤"]);
    let other_value = Parser::new_from_str(&remasked).find_map(|result| match result {
        Ok((Event::Scalar { value, .. }, _)) => Some(value),
        _ => None,
    });
    let mut originals = find_quoted_only_characters(source).map(|(_, character)| character);
    let pairs = value.chars().zip(other_value.as_deref().unwrap_or(value).chars());
    pairs
        .filter_map(|(one, other)| if one == other { Some(one) } else { originals.next() })
        .collect()
}

fn get_offset(error: &ScanError) -> usize {
    error.marker().byte_offset().unwrap_or(0)
}

fn convert_error(error: &ScanError, text: &str) -> SyntaxError {
    match find_indenting_tab(error, text.as_bytes()) {
        Some(offset) => (offset, TAB_MESSAGE.into()),
        None => (get_offset(error), describe_error(error)),
    }
}

/// The offset of the tab that caused `error`. The parser blames the token after a tab, or the start
/// of the plain scalar before it.
fn find_indenting_tab(error: &ScanError, text: &[u8]) -> Option<usize> {
    let offset = get_offset(error).min(text.len());
    let line_start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |index| index + 1);
    let find_tab = |line_start: usize| {
        let line = text[line_start..].split(|byte| *byte == b'\n').next()?;
        let indentation = &line[..line.len() - line.trim_ascii_start().len()];
        let is_blank = indentation.len() == line.len();
        memchr::memchr(b'\t', indentation).filter(|_| !is_blank).map(|index| line_start + index)
    };
    match error.kind() {
        ErrorKind::TabInPlainScalar => {
            let line_ends = memchr::memchr_iter(b'\n', &text[line_start..]);
            let later_starts = line_ends.map(|index| line_start + index + 1);
            std::iter::once(line_start).chain(later_starts).find_map(find_tab)
        }
        ErrorKind::TabInBlockIndentation
        | ErrorKind::TabInIndentation
        | ErrorKind::TabNotAllowed => find_tab(line_start),
        _ if text[line_start..offset].trim_ascii().is_empty() => find_tab(line_start),
        _ => None,
    }
}

/// The common mistakes in a writer's terms, and the rest in the parser's.
fn describe_error(error: &ScanError) -> String {
    match error.kind() {
        ErrorKind::MappingValueNotAllowed => {
            "found `:` inside a value; quote the value, or if this is a key, line it up with the others"
        }
        ErrorKind::InvalidColonPlacement => {
            "found `:` inside a value; quote the value, or close the `[` or `{` before it"
        }
        ErrorKind::ExpectedBlockMappingKey => "expected a key that lines up with the keys above",
        ErrorKind::ExpectedBlockSequenceEntry => "expected a `-` that lines up with the items above",
        ErrorKind::BlockSequenceEntryNotAllowed => {
            "a list cannot start here; move the `-` to a new line, or quote the value"
        }
        ErrorKind::SimpleKeyExpected => "expected `:` and a space after this key",
        ErrorKind::InvalidIndentation | ErrorKind::InvalidQuotedScalarIndent => {
            "this line is not indented enough; indent it, or close the `[`, `{` or quote before it"
        }
        ErrorKind::TabInBlockIndentation => TAB_MESSAGE,
        ErrorKind::UnknownAnchor => {
            "no anchor above has this name; if it is a string that starts with `*`, quote it"
        }
        ErrorKind::UnknownQuotedScalarEscape => {
            r"this string has an unknown escape; write `\\` for a backslash, or use single quotes"
        }
        ErrorKind::InvalidTrailingSingleQuotedScalar
        | ErrorKind::InvalidTrailingDoubleQuotedScalar => {
            "found text after the closing quote; quote the whole value"
        }
        ErrorKind::UnexpectedCharacter { character: first @ ('@' | '`' | '%') } => {
            return format!("a string that starts with {first:?} needs quotes");
        }
        _ => return error.info(),
    }
    .into()
}
