//! Chooses how a file is cut into records.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use trueform_core::lines::Lines;
use trueform_core::source::{Position, is_blank};
use trueform_core::{Error, Limits, Violation, rules};
use trueform_load::syntax::{Syntax, compute_file_limits};

use super::RawRecord;
use super::documents::Documents;
use super::text::Text;

/// The most bytes that are read to peek at the first line that is not blank.
const PEEKED_BYTES: u64 = 64 << 10;

/// What counts as one record, in a file that is not JSON Lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// Each value, in any layout, or each item of an array.
    Records,
    /// Each value, in any layout. An array is one.
    Values,
    /// The whole of a `.json` file. A file with no known extension is YAML, unless it starts with
    /// a bracket.
    Documents,
}

/// What a splitter finds next.
pub(super) enum Piece<'a> {
    Record(RawRecord<'a>),
    Fault(Error, Position),
    /// A record past the size limit, with as much of it as has been read.
    TooLarge(Violation, RawRecord<'a>),
    /// All the text of a file. With no syntax, it is guessed to be YAML.
    Whole(Vec<u8>, Option<Syntax>),
}

pub(super) enum Splitter<'a> {
    Lines(Lines<Text<'a>>),
    /// With a fault to report before the records.
    Documents(Documents<Text<'a>>, Option<Position>),
    Whole {
        text: Option<Text<'a>>,
        syntax: Option<Syntax>,
        limits: Limits,
        all: Vec<u8>,
    },
}

impl<'a> Splitter<'a> {
    pub(super) fn new(
        text: Text<'a>,
        syntax: Option<Syntax>,
        split: Split,
        limits: Limits,
    ) -> io::Result<Self> {
        let documents = |text| Documents::new(text, split == Split::Records, limits);
        let whole = |text, syntax: Option<Syntax>| {
            let limits = compute_file_limits(syntax.unwrap_or(Syntax::Yaml), limits);
            Self::Whole { text: Some(text), syntax, limits, all: Vec::new() }
        };
        Ok(match (syntax, split) {
            (Some(known), _) if known.may_have_comments() => whole(text, syntax),
            (Some(Syntax::Json), Split::Documents) => whole(text, syntax),
            (Some(Syntax::JsonLines), _) => {
                let (start, text) = peek(text)?;
                let is_open = matches!(start.trim_ascii(), b"[" | b"{" | [b'[', .., b'{' | b',']);
                match is_open && start.ends_with(b"\n") {
                    true => Self::Documents(
                        documents(text),
                        Some(
                            Position::START
                                .after(&start[..start.len() - start.trim_ascii_start().len()]),
                        ),
                    ),
                    false => Self::Lines(Lines::new(text, limits)),
                }
            }
            (None, Split::Documents) => match peek(text)? {
                (start, text) if matches!(start.trim_ascii(), [] | [b'{' | b'[', ..]) => {
                    Self::Documents(documents(text), None)
                }
                (_, text) => whole(text, syntax),
            },
            _ => Self::Documents(documents(text), None),
        })
    }

    pub(super) fn is_array(&self) -> bool {
        matches!(self, Self::Documents(documents, _) if documents.is_array())
    }

    pub(super) fn next_piece(&mut self) -> io::Result<Option<Piece<'_>>> {
        match self {
            Self::Lines(lines) => next_line(lines),
            Self::Documents(documents, fault) => match fault.take() {
                Some(at) => {
                    let message = "found indented JSON, but a file with this extension has a record on each line";
                    Ok(Some(Piece::Fault(Violation::new(&rules::SYNTAX, message).into(), at)))
                }
                None => documents.next_piece(),
            },
            Self::Whole { text, syntax, limits, all } => {
                let Some(text) = text.take() else { return Ok(None) };
                text.take((limits.bytes() as u64).saturating_add(1)).read_to_end(all)?;
                Ok(Some(match all.len() > limits.bytes() {
                    true => {
                        Piece::TooLarge(limits.too_large(), RawRecord::new(all, Position::START))
                    }
                    false => Piece::Whole(std::mem::take(all), *syntax),
                }))
            }
        }
    }
}

fn next_line<'a>(lines: &'a mut Lines<Text<'_>>) -> io::Result<Option<Piece<'a>>> {
    let start = |line| Position { line, column: 1 };
    Ok(Some(match lines.next_line() {
        None => return Ok(None),
        Some(Ok(line)) => Piece::Record(RawRecord::new(line.bytes, start(line.number))),
        Some(Err(error)) => match error.io_error() {
            Some(cause) => return Err(io::Error::other(cause.to_string())),
            None => {
                let line = error.line().unwrap_or(1);
                Piece::Fault(error, start(line))
            }
        },
    }))
}

/// The text up to the end of its first line that is not blank, and the whole text.
fn peek(text: Text<'_>) -> io::Result<(Vec<u8>, Text<'_>)> {
    let (mut rest, mut start) = (BufReader::new(text).take(PEEKED_BYTES), Vec::new());
    while let length @ 1.. = rest.read_until(b'\n', &mut start)?
        && is_blank(&start[start.len() - length..])
    {}
    Ok((start.clone(), Box::new(Cursor::new(start).chain(rest.into_inner()))))
}
