//! Visible text in one form, and the way from each of its bytes to the source.

use std::ops::Range;

use crate::words::is_unspaced;

#[derive(Clone, Debug, Default)]
pub(super) struct Visible {
    pub(super) text: String,
    pieces: Vec<Piece>,
    /// White space that has been read, and is written only if more text follows.
    space: Option<Range<usize>>,
}

/// Text and its source. If they are equally long, they correspond byte by byte.
#[derive(Clone, Debug)]
struct Piece {
    text: Range<usize>,
    source: Range<usize>,
    is_literal: bool,
}

impl Visible {
    /// Adds `text`, which stands in the source from the byte `start` as it is.
    pub(super) fn push(&mut self, text: &str, start: usize) {
        let mut chars = text.char_indices();
        while let Some((at, c)) = chars.next() {
            let mut end = at + c.len_utf8();
            if c == '-' {
                // A run of hyphens is a dash, unless it starts a word like `--force`.
                let rest = text[at..].trim_start_matches('-');
                let run = text.len() - rest.len() - at;
                let starts_word =
                    rest.starts_with(char::is_alphanumeric) && self.is_at_word_start();
                if starts_word {
                    (at..at + run).for_each(|at| self.push_char('-', start + at..start + at + 1));
                }
                end = at + run;
                chars.by_ref().take(run - 1).count();
                if starts_word {
                    continue;
                }
            }
            self.push_char(c, start + at..start + end);
            if c.is_ascii_alphanumeric() {
                let length = self.extend_literally(&text[end..]);
                if length > 0 {
                    chars.nth(length - 1);
                }
            }
        }
    }

    /// Copies the prefix of `text` that needs no normalization, and returns its length. The last
    /// piece must be literal and end where `text` starts.
    fn extend_literally(&mut self, text: &str) -> usize {
        let is_literal = |byte: &u8| byte.is_ascii_graphic() && *byte != b'-';
        let bytes = text.as_bytes();
        let length = (0..bytes.len())
            .take_while(|index| {
                is_literal(&bytes[*index])
                    || bytes[*index] == b' ' && bytes.get(index + 1).is_some_and(is_literal)
            })
            .count();
        self.text.push_str(&text[..length]);
        if let Some(last) = self.pieces.last_mut() {
            (last.text.end, last.source.end) = (last.text.end + length, last.source.end + length);
        }
        length
    }

    /// Adds `text`, all of which these bytes of the source stand for, as an entity does.
    pub(super) fn push_decoded(&mut self, text: &str, source: Range<usize>) {
        text.chars().for_each(|c| self.push_char(c, source.clone()));
    }

    /// Ends a cell or a block.
    pub(super) fn separate(&mut self, separator: char) {
        self.space = None;
        self.text.push(separator);
    }

    fn is_at_word_start(&self) -> bool {
        self.space.is_some() || self.text.chars().next_back().is_none_or(char::is_whitespace)
    }

    fn push_char(&mut self, c: char, source: Range<usize>) {
        let shown = match c {
            '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => return,
            _ if c.is_whitespace() => {
                self.space.get_or_insert(source);
                return;
            }
            '…' => return self.push_decoded("...", source),
            '‘' | '’' | '‚' | '‛' | '‹' | '›' => '\'',
            '“' | '”' | '„' | '‟' | '«' | '»' => '"',
            '‐'..='―' | '−' => '-',
            _ => c,
        };
        if let Some(source) = self.space.take()
            && let Some(last) = self.text.chars().next_back().filter(|last| !last.is_whitespace())
            // Scripts with no spaces are wrapped between any two characters.
            && !(is_unspaced(last) && is_unspaced(c))
        {
            self.write(' ', source);
        }
        self.write(shown, source);
    }

    fn write(&mut self, c: char, source: Range<usize>) {
        let text = self.text.len()..self.text.len() + c.len_utf8();
        self.text.push(c);
        let is_literal = text.len() == source.len();
        match self.pieces.last_mut() {
            Some(last)
                if is_literal
                    && last.is_literal
                    && (last.text.end, last.source.end) == (text.start, source.start) =>
            {
                (last.text.end, last.source.end) = (text.end, source.end);
            }
            _ => self.pieces.push(Piece { text, source, is_literal }),
        }
    }

    pub(super) fn bytes_from(&self, source: Range<usize>) -> Option<Range<usize>> {
        let from = self.pieces.partition_point(|piece| piece.source.end <= source.start);
        let to = self.pieces.partition_point(|piece| piece.source.start < source.end);
        let (first, last) =
            self.pieces.get(from..to).and_then(|all| all.first().zip(all.last()))?;
        let start =
            first.text.start + first.inside(source.start.saturating_sub(first.source.start));
        let end = last.text.end - last.inside(last.source.end.saturating_sub(source.end));
        Some(self.text.floor_char_boundary(start)..self.text.ceil_char_boundary(end))
    }

    /// `text` must not be empty.
    pub(super) fn source_of(&self, text: Range<usize>) -> Range<usize> {
        let from = self.pieces.partition_point(|piece| piece.text.end <= text.start);
        let to = self.pieces.partition_point(|piece| piece.text.start < text.end);
        let ends = self.pieces.get(from..to).and_then(|all| all.first().zip(all.last()));
        ends.map_or(0..0, |(first, last)| {
            first.source.start + first.inside(text.start.saturating_sub(first.text.start))
                ..last.source.end - last.inside(last.text.end.saturating_sub(text.end))
        })
    }
}

/// `text` with its white space, quotes and dashes in the form of visible text.
pub(crate) fn normalize_text(text: &str) -> String {
    let mut visible = Visible::default();
    visible.push(text, 0);
    visible.text
}

impl Piece {
    /// So many bytes into it, unless it can only be taken whole.
    fn inside(&self, bytes: usize) -> usize {
        if self.is_literal { bytes } else { 0 }
    }
}
