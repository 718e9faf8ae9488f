//! The part of a source line that is printed with a diagnostic.

use std::ops::Range;

use trueform_core::Excerpt;

/// A line of at most this many bytes is shown whole.
const MAX_LINE_BYTES: usize = 120;

/// In a longer line, the most bytes shown before, of and after the span.
const WINDOW: [usize; 3] = [36, 44, 20];

/// The window around `span`. Its cost does not depend on the length of the line.
pub(super) fn capture_excerpt(text: &[u8], span: Range<usize>) -> Option<Excerpt> {
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let is_inside_char = |index: usize| text.get(index).is_some_and(|byte| byte & 0xC0 == 0x80);
    let forward = |from: usize, limit: usize| {
        let end = from + text[from..].iter().take(limit).take_while(|b| !is_break(b)).count();
        (end..end + 4).find(|index| !is_inside_char(*index)).unwrap_or(end)
    };
    let count_to_break = |bytes: &mut dyn Iterator<Item = &u8>| {
        bytes.take(MAX_LINE_BYTES + 1).take_while(|byte| !is_break(byte)).count()
    };
    let line_length = count_to_break(&mut text[..span.start].iter().rev())
        + count_to_break(&mut text[span.start..].iter());
    let window = if line_length <= MAX_LINE_BYTES { [MAX_LINE_BYTES; 3] } else { WINDOW };
    let before = text[..span.start].iter().rev().take(window[0]).take_while(|b| !is_break(b));
    let from = span.start - before.count();
    let from = (from..span.start).find(|index| !is_inside_char(*index)).unwrap_or(span.start);
    let marked_end = forward(span.start, span.len().min(window[1]));
    let to = forward(marked_end, if marked_end < span.end { 0 } else { window[2] });
    (from < to).then(|| Excerpt {
        bytes: text[from..to].into(),
        marked: span.start - from..marked_end - from,
        is_cut_before: from > 0 && !is_break(&text[from - 1]),
        is_cut_after: text.get(to).is_some_and(|byte| !is_break(byte)),
    })
}
