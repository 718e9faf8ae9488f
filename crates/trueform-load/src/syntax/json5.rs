//! The parts of JSON5 that `jsonc-parser` refuses: control characters in strings, and escapes and
//! combining marks in unquoted names. They are masked before parsing, and the tokens that had them
//! are decoded from the source afterwards.

use std::iter::repeat_n;
use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use unicode_ident::{is_xid_continue, is_xid_start};

const LINE_SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];

/// `text` with those parts replaced by `_` or a space. Each token keeps its byte range.
pub(super) fn mask_text(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    for (index, character) in text.char_indices() {
        let is_masked = match character {
            '\\' => text[index + 1..].starts_with('u'),
            _ if character.is_whitespace() || character == '\u{feff}' => false,
            _ => character.is_control() || !character.is_ascii(),
        };
        match character {
            '\t' | '\u{b}' | '\u{c}' => masked.push(' '),
            _ if is_masked => masked.extend(repeat_n('_', character.len_utf8())),
            _ => masked.push(character),
        }
    }
    masked
}

/// The value of the string literal `source`. `None` if it has an invalid `\u` escape.
pub(super) fn decode_string(source: &str) -> Option<String> {
    let (mut escaped, mut is_in_escape) = (String::new(), false);
    for character in source.chars() {
        if character < ' ' && !matches!(character, '\n' | '\r') {
            escaped.extend((!is_in_escape).then_some('\\'));
            escaped += &format!("u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
        is_in_escape = character == '\\' && !is_in_escape;
    }
    let tree = jsonc_parser::parse_to_ast(&escaped, &Default::default(), &Default::default());
    Some(tree.ok()?.value?.as_string_lit()?.value.to_string())
}

/// The value of the unquoted name `source`. `None` if that is not an ECMAScript identifier name.
pub(super) fn decode_name(source: &str) -> Option<String> {
    let name = match source.contains('\\') {
        true => decode_string(&format!("'{source}'"))?,
        false => source.into(),
    };
    let is_start = |it| matches!(it, '$' | '_') || is_xid_start(it);
    let is_part = |it| matches!(it, '$' | '\u{200c}' | '\u{200d}') || is_xid_continue(it);
    (name.starts_with(is_start) && name.chars().skip(1).all(is_part)).then_some(name)
}

/// The range of the first U+2028 or U+2029 that has more text after it in a `//` comment. JSON5 ends
/// the comment there and the parser does not, which would drop that text.
pub(super) fn find_comment_separator(masked_text: &str) -> Option<Range<usize>> {
    masked_text.find(LINE_SEPARATORS)?;
    let mut scanner = Scanner::new(masked_text, &ScannerOptions::default());
    loop {
        if let Token::CommentLine(comment) = scanner.scan().ok()??
            && let Some(index) = comment.trim_end().find(LINE_SEPARATORS)
        {
            let start = scanner.token_end() - comment.len() + index;
            return Some(start..start + LINE_SEPARATORS[0].len_utf8());
        }
    }
}
