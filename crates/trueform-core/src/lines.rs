//! JSON Lines.

use std::io::{self, BufRead, BufReader, Read};
use std::marker::PhantomData;

use crate::source::is_blank;
use crate::{Error, Limits, Record};

const BUFFER_BYTES: usize = 64 << 10;

/// The most bytes to skip in search of the end of an overlong line, which may be endless.
const SKIPPED_BYTES: u64 = 256 << 20;

/// The iterator that [`Record::read_lines`] returns.
///
/// It ends at the end of the input, after the error of a reader that failed, or after the error
/// for a line that goes on for 256 MiB past the limit.
#[derive(Debug)]
pub struct Records<R, T> {
    lines: Lines<R>,
    line: usize,
    record: PhantomData<fn() -> T>,
}

impl<R: Read, T> Records<R, T> {
    pub(crate) fn new(reader: R, limits: Limits) -> Self {
        Self { lines: Lines::new(reader, limits), line: 0, record: PhantomData }
    }

    /// The number of the line that gave the last item, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl<R: Read, T: Record> Iterator for Records<R, T> {
    type Item = Result<T, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let limits = self.lines.limits;
        let item = self.lines.next_line()?.and_then(|line| {
            T::from_slice_with(line.bytes, limits).map_err(|e| e.starting_on_line(line.number))
        });
        self.line = self.lines.number;
        Some(item)
    }
}

/// A line that is not blank.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its number, from 1. Blank lines count.
    pub number: usize,
    /// Its content, without the LF or CRLF.
    pub bytes: &'a [u8],
}

/// Splits input into lines without decoding them, for readers that are not strict.
#[derive(Debug)]
pub struct Lines<R> {
    reader: BufReader<R>,
    limits: Limits,
    number: usize,
    state: State,
    /// Holds a line that was not in the reader's buffer in one piece.
    gathered: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
enum State {
    /// The last line takes up this many bytes of the reader's buffer.
    Buffered(usize),
    /// The last line is in `gathered`.
    Gathered,
    /// The last line was refused before its end.
    Overlong,
    Ended,
}

impl<R: Read> Lines<R> {
    /// Lines of at most `limits.bytes()` each.
    pub fn new(reader: R, limits: Limits) -> Self {
        let reader = BufReader::with_capacity(BUFFER_BYTES, reader);
        Self { reader, limits, number: 0, state: State::Gathered, gathered: Vec::new() }
    }

    /// The next line that is not blank, or the error for one that is too long or unreadable.
    pub fn next_line(&mut self) -> Option<Result<Line<'_>, Error>> {
        loop {
            let error = match self.advance() {
                Ok(State::Ended) => return None,
                Ok(_) if self.current().len() > self.limits.bytes() => {
                    self.limits.too_large().into()
                }
                Ok(_) if is_blank(self.current()) => continue,
                Ok(_) => return Some(Ok(Line { number: self.number, bytes: self.current() })),
                Err(cause) => {
                    self.state = State::Ended;
                    Error::from(cause)
                }
            };
            return Some(Err(error.starting_on_line(self.number)));
        }
    }

    fn advance(&mut self) -> io::Result<State> {
        match self.state {
            State::Buffered(length) => self.reader.consume(length),
            State::Gathered => {}
            State::Overlong => {
                let mut rest = (&mut self.reader).take(SKIPPED_BYTES);
                rest.skip_until(b'\n')?;
                if rest.limit() == 0 {
                    self.state = State::Ended;
                    return Ok(State::Ended);
                }
            }
            State::Ended => return Ok(State::Ended),
        }
        self.number += 1;
        self.state = match memchr::memchr(b'\n', self.reader.buffer()) {
            Some(end) => State::Buffered(end + 1),
            None => self.gather()?,
        };
        Ok(self.state)
    }

    fn gather(&mut self) -> io::Result<State> {
        let most = self.limits.bytes().saturating_add("\r\n".len());
        self.gathered.clear();
        let length = (&mut self.reader).take(most as u64).read_until(b'\n', &mut self.gathered)?;
        Ok(match self.gathered.last() {
            None => State::Ended,
            Some(&last) if last != b'\n' && length == most => State::Overlong,
            Some(_) => State::Gathered,
        })
    }

    fn current(&self) -> &[u8] {
        let line = match self.state {
            State::Buffered(length) => &self.reader.buffer()[..length],
            _ => &self.gathered,
        };
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        line.strip_suffix(b"\r").unwrap_or(line)
    }
}
