//! Plain text, whose blocks are its paragraphs.

use super::builder::{Builder, Role};
use super::{GUESSED_LEVEL, numbering};

/// A longer line is no heading.
const HEADING_WORDS: usize = 8;

/// Reads `text`, which starts at the byte `start` of the source.
pub(super) fn read(text: &str, start: usize, builder: &mut Builder) {
    // A lone CR ends a line only where nothing else does.
    let mut lines = text.split_inclusive(if text.contains('\n') { '\n' } else { '\r' }).peekable();
    let (mut at, mut is_open, mut is_list, mut last) = (start, false, false, "");
    while let Some(line) = lines.next() {
        let content = line.trim();
        let marker = numbering::of_item(content);
        let mut from = line.len() - line.trim_start().len();
        if content.is_empty() || is_underline(content) {
            builder.close_unnamed(at);
            (is_open, from) = (false, line.len());
        } else if !is_open {
            let next = lines.peek().map_or("", |next| next.trim());
            let level = heading_level(content, next).filter(|_| !last.ends_with(':'));
            builder.open(None, level.map_or(Role::Paragraph, Role::Heading), false, at);
            (is_open, is_list) = (level.is_none(), marker.is_some());
        } else if is_list && !is_wrapped_number(last, content) {
            // Elsewhere it is wrapping that put a dash or a number at the start of a line.
            from += marker.unwrap_or(0);
        }
        builder.text(&line[from..], at + from);
        if !is_open {
            builder.close_unnamed(at);
        }
        is_list |= content.ends_with(':');
        last = if content.is_empty() { last } else { content };
        at += line.len();
    }
}

fn is_underline(line: &str) -> bool {
    line.len() >= 3 && line.bytes().all(|byte| matches!(byte, b'-' | b'='))
}

/// Whether `line` starts with a number that may end the sentence of the line before.
fn is_wrapped_number(last: &str, line: &str) -> bool {
    let number = |line: &str| line.split(['.', ')']).next()?.parse::<u32>().ok();
    number(line).is_some_and(|own| {
        !last.ends_with(['.', ':', ';']) && number(last).is_none_or(|it| own.abs_diff(it) > 1)
    })
}

/// The level of a line that starts a paragraph, if it looks like a heading. Capitals, a number or an
/// underline put it above a line that is only short.
fn heading_level(line: &str, next: &str) -> Option<u8> {
    let number = numbering::of_heading(line);
    let title = &line[number.unwrap_or(0)..];
    let is_title = title.starts_with(char::is_uppercase)
        && title.ends_with(char::is_alphanumeric)
        && title.split_whitespace().nth(HEADING_WORDS).is_none();
    let is_in_capitals = !title.contains(char::is_lowercase);
    let is_alone = next.is_empty()
        || is_underline(next)
        || is_in_capitals
            && next.starts_with(char::is_uppercase)
            && next.contains(char::is_lowercase);
    let is_marked = is_in_capitals || number.is_some() || is_underline(next);
    (is_title && is_alone).then_some(GUESSED_LEVEL + u8::from(!is_marked))
}
