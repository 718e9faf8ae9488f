//! Splits input that is not known to be JSON Lines: one document, documents one after another in
//! any layout, or an array of them. Only one record is held at a time.
//!
//! Text that is not JSON is handed on as a record all the same, for the decoder to say what is
//! wrong with it. It reaches to the next line that opens an object at the same indentation.

use std::io::{self, Read};

use serde::de::IgnoredAny;
use serde_json::de::{SliceRead, StreamDeserializer};
use trueform_core::source::{Position, is_conflict_marker};
use trueform_core::{Limits, Violation, rules};

use super::RawRecord;
use super::splitter::Piece;

const FIRST_READ_BYTES: usize = 16 << 10;

pub(super) struct Documents<R> {
    reader: R,
    limits: Limits,
    buffer: Vec<u8>,
    /// Where the unread text starts, in `buffer` and in the input.
    index: usize,
    position: Position,
    is_all_read: bool,
    splits_arrays: bool,
    is_array: bool,
    state: State,
    /// The last line that was parsed as part of a record which turned out to be broken.
    broken_to: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Start,
    BetweenDocuments,
    ArrayOpened,
    AfterItem,
    AfterComma,
    /// After an item that was not JSON, and may have taken the comma or the bracket with it.
    AfterBrokenItem,
    Ended,
}

impl<R: Read> Documents<R> {
    pub(super) fn new(reader: R, splits_arrays: bool, limits: Limits) -> Self {
        Self {
            reader,
            limits,
            buffer: Vec::new(),
            index: 0,
            position: Position::START,
            is_all_read: false,
            splits_arrays,
            is_array: false,
            state: State::Start,
            broken_to: 0,
        }
    }

    pub(super) fn is_array(&self) -> bool {
        self.is_array
    }

    pub(super) fn next_piece(&mut self) -> io::Result<Option<Piece<'_>>> {
        use State::*;
        while self.state != Ended {
            let next = self.skip_space()?;
            self.state = match (self.state, next) {
                (BetweenDocuments | AfterBrokenItem, None) => Ended,
                // The decoder reports that there is no text.
                (Start, None) => {
                    self.state = Ended;
                    return Ok(Some(self.take(0)));
                }
                (_, None) => {
                    return Ok(Some(self.fault("the array is cut short: it has no `]`", Ended)));
                }
                (Start, Some(b'[')) if self.splits_arrays => {
                    self.is_array = true;
                    ArrayOpened
                }
                (BetweenDocuments, Some(_)) if self.is_array => {
                    return Ok(Some(self.fault("found more text after the array", Ended)));
                }
                (ArrayOpened | AfterItem | AfterBrokenItem, Some(b']')) => BetweenDocuments,
                (AfterItem | AfterBrokenItem, Some(b',')) => AfterComma,
                (AfterComma, Some(b']')) => {
                    return Ok(Some(self.fault("trailing comma", AfterItem)));
                }
                (AfterItem, Some(b'{')) => {
                    return Ok(Some(self.fault("expected `,` or `]`", AfterComma)));
                }
                _ => return self.record().map(Some),
            };
            self.advance(usize::from(next.is_some()));
        }
        Ok(None)
    }

    /// Reads until the record that starts here is whole, or too large.
    fn record(&mut self) -> io::Result<Piece<'_>> {
        let in_array = !matches!(self.state, State::Start | State::BetweenDocuments);
        let (length, is_json) = loop {
            match self.measure(in_array) {
                Some(measured) => break measured,
                None if self.unread().len() > self.limits.bytes() => {
                    self.state = State::Ended;
                    let message = format!(
                        "{}, and nothing after it is read",
                        self.limits.too_large().message()
                    );
                    return Ok(Piece::TooLarge(
                        Violation::new(&rules::SIZE, message),
                        RawRecord::new(self.unread(), self.position),
                    ));
                }
                None => self.read_more()?,
            }
        };
        self.state = match (in_array, is_json) {
            (false, _) => State::BetweenDocuments,
            (true, true) => State::AfterItem,
            (true, false) => State::AfterBrokenItem,
        };
        Ok(self.take(length))
    }

    /// The length of the record that starts here, and whether it is JSON. `None` if that depends
    /// on text that has not been read.
    fn measure(&mut self, in_array: bool) -> Option<(usize, bool)> {
        let text = &self.buffer[self.index..];
        let is_bracketed = matches!(text.first(), Some(b'{' | b'['));
        // Records that each leave a bracket open would each be parsed to the same far end.
        if is_bracketed
            && self.position.line < self.broken_to
            && let Some(end) = self.open_at_sibling(text)
        {
            return Some((end, false));
        }
        let mut values = values(text);
        let mut last_line = 0;
        let is_item = in_array && self.state != State::AfterItem && !is_conflict_marker(text);
        let end = match values.next().filter(|_| is_bracketed || is_item) {
            // A number that reaches the end of the buffer may go on.
            Some(Ok(_))
                if is_bracketed || self.is_all_read || values.byte_offset() < text.len() =>
            {
                return Some((values.byte_offset(), true));
            }
            Some(Ok(_)) => None,
            Some(Err(error)) if error.is_eof() && !self.is_all_read => None,
            Some(Err(error)) if is_bracketed => {
                last_line = self.position.line + error.line() - 1;
                self.next_sibling(text)
            }
            _ => memchr::memchr(b'\n', text),
        };
        let end = end.or(self.is_all_read.then_some(text.len()))?;
        self.broken_to = self.broken_to.max(last_line);
        Some((end, false))
    }

    /// The [next sibling](Self::next_sibling), if the record is still open there. It looks at most
    /// twice as far as the record goes.
    fn open_at_sibling(&self, text: &[u8]) -> Option<usize> {
        let mut length = 1;
        while length < text.len() {
            length = text.len().min(2 * length);
            let sibling = self.next_sibling(&text[..length]);
            values(&text[..sibling.unwrap_or(length)]).next()?.err()?;
            if sibling.is_some() {
                return sibling;
            }
        }
        None
    }

    /// The end of the line before the next one that has a `{` in the current column.
    fn next_sibling(&self, text: &[u8]) -> Option<usize> {
        let indent = self.position.column - 1;
        memchr::memchr_iter(b'\n', text).find(|newline| {
            let line = &text[newline + 1..];
            line.get(indent) == Some(&b'{')
                && line[..indent].iter().all(|b| matches!(b, b' ' | b'\t'))
        })
    }

    fn take(&mut self, length: usize) -> Piece<'_> {
        let (from, start) = (self.index, self.position);
        self.advance(length);
        Piece::Record(RawRecord::new(&self.buffer[from..self.index], start))
    }

    fn fault(&mut self, message: &str, next: State) -> Piece<'static> {
        self.state = next;
        Piece::Fault(Violation::new(&rules::SYNTAX, message).into(), self.position)
    }

    /// Moves to the next byte that is not white space, and returns it.
    fn skip_space(&mut self) -> io::Result<Option<u8>> {
        loop {
            let is_space = |byte: &&u8| matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
            self.advance(self.unread().iter().take_while(is_space).count());
            // Files that were joined with `cat` have a byte order mark each.
            match self.unread() {
                [0xEF, 0xBB, 0xBF, ..] => self.index += 3,
                [] | [0xEF] | [0xEF, 0xBB] if !self.is_all_read => self.read_more()?,
                unread => return Ok(unread.first().copied()),
            }
        }
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.index..]
    }

    fn advance(&mut self, length: usize) {
        self.position = self.position.after(&self.unread()[..length]);
        self.index += length;
    }

    /// At least doubles the unread text, so that measuring it again and again stays linear.
    fn read_more(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.index);
        self.index = 0;
        let to_limit = self.limits.bytes().saturating_add(1).saturating_sub(self.buffer.len());
        let wanted = (3 * self.buffer.len()).min(to_limit).max(FIRST_READ_BYTES);
        self.buffer.reserve(wanted);
        let read = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)?;
        self.is_all_read = read < wanted;
        Ok(())
    }
}

fn values(text: &[u8]) -> StreamDeserializer<'_, SliceRead<'_>, IgnoredAny> {
    serde_json::Deserializer::from_slice(text).into_iter()
}
