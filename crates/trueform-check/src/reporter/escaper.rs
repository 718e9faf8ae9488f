//! Keeps text from giving commands to a CI runner.

use std::io::{self, Write};

/// Escapes what the runner of GitHub Actions would take for a command: `::` where only white space
/// precedes it on its line, and `##[` anywhere. JSON has the same value afterwards.
#[derive(Debug)]
pub struct WorkflowCommandEscaper<W> {
    out: W,
    line: Line,
    /// How many `#` came last.
    hashes: u8,
}

/// What the current line has so far.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Line {
    Blank,
    Colon,
    More,
}

impl<W> WorkflowCommandEscaper<W> {
    /// Writes to `out`.
    pub fn new(out: W) -> Self {
        Self { out, line: Line::Blank, hashes: 0 }
    }

    fn escape(&mut self, byte: u8) -> Option<&'static str> {
        let escape = match byte {
            b':' if self.line == Line::Colon => Some(r"\:"),
            b'[' if self.hashes >= 2 => Some(r"\u005b"),
            _ => None,
        };
        self.hashes = if byte == b'#' { self.hashes.saturating_add(1) } else { 0 };
        self.line = match (self.line, byte) {
            (_, b'\n' | b'\r') => Line::Blank,
            (Line::Blank, b':') => Line::Colon,
            // Any character beyond ASCII may be white space.
            (Line::Blank, _) if !byte.is_ascii_graphic() => Line::Blank,
            _ => Line::More,
        };
        escape
    }
}

impl<W: Write> Write for WorkflowCommandEscaper<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut from = 0;
        for (at, byte) in bytes.iter().enumerate() {
            if let Some(escape) = self.escape(*byte) {
                self.out.write_all(&bytes[from..at])?;
                self.out.write_all(escape.as_bytes())?;
                from = at + 1;
            }
        }
        self.out.write_all(&bytes[from..]).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_escaped_wherever_the_writes_are_cut() {
        let text = "::a::\n \t\u{3000}:::b\r::c\nstd::io #[x] ###[y]\n: :";
        let expected = ":\\:a::\n \t\u{3000}:\\::b\r:\\:c\nstd::io #[x] ###\\u005by]\n: :";
        for length in 1..=text.len() {
            let mut escaper = WorkflowCommandEscaper::new(Vec::new());
            text.as_bytes().chunks(length).for_each(|part| escaper.write_all(part).unwrap());
            assert_eq!(String::from_utf8(escaper.out).unwrap(), expected);
        }
    }
}
