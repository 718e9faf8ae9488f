//! The YAML or TOML at the start of a Markdown file. The rest of the file is not read.

use trueform_core::{Diagnostic, Limits};

use super::{Document, FRONT_MATTER, ParseOptions, ParseResult, Syntax, toml};
use crate::yaml;

/// Whether the first line of `text` that is not blank opens front matter.
pub fn has_front_matter(text: &str) -> bool {
    find_fence(strip_leading_space(text)).is_some()
}

/// `text` up to the line that closes its front matter. It is empty if there is no front matter.
pub fn strip_markdown_body(text: &str) -> &str {
    let trimmed = strip_leading_space(text);
    let Some(fence) = find_fence(trimmed) else { return "" };
    let length = find_closing_fence(trimmed, fence).unwrap_or(trimmed.len());
    &text[..text.len() - trimmed.len() + length]
}

fn strip_leading_space(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_start()
}

fn find_fence(text: &str) -> Option<&str> {
    let first_line = text.trim_start_matches('\u{feff}').split(['\n', '\r']).next()?;
    Some(first_line.trim_end()).filter(|line| matches!(*line, "---" | "+++"))
}

/// The offset of the line that closes `fence`, with which `text` starts.
fn find_closing_fence(text: &str, fence: &str) -> Option<usize> {
    let lines = text.split_inclusive(['\n', '\r']).scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line.trim_end()))
    });
    let is_closing = |line: &str| line == fence || fence == "---" && line == "...";
    lines.skip(1).find(|(_, line)| is_closing(line)).map(|(offset, _)| offset)
}

/// `offset` is that of `text` in its file.
pub(super) fn parse(
    text: &str,
    offset: usize,
    limits: Limits,
    options: ParseOptions,
) -> ParseResult {
    let create_error = |message: String, start: usize| {
        Box::new(Diagnostic::new(FRONT_MATTER.at("", message), offset + start..offset + start + 3))
    };
    let mut empty = Document::new(Syntax::Markdown);
    empty.push_token("{}", offset..offset);
    let Some(fence) = find_fence(text) else {
        // Site generators would publish this as text, so it must not pass as "no front matter".
        let trimmed = text.trim_start();
        return match find_fence(trimmed) {
            Some(fence) => Err(create_error(
                format!("found white space before `{fence}`, expected it at the start of the file"),
                text.len() - trimmed.len(),
            )),
            None => Ok(empty),
        };
    };
    let end = find_closing_fence(text, fence)
        .ok_or_else(|| create_error(format!("no line of `{fence}` closes the front matter"), 0))?;
    let start = text.find(['\n', '\r']).unwrap_or(end);
    let (content, offset) = (&text[start..end], offset + start);
    if fence == "+++" {
        return toml::parse(content, offset, limits);
    }
    let options = ParseOptions { splits_lists: false, ..options };
    let document = Document::take_only(yaml::parse(content, offset, limits, options))?;
    Ok(if document.json() == b"null" { empty } else { document })
}
