//! The formats that are small grammars.

use std::fmt::Write as _;

use crate::regex::{MAX_ALTERNATIVES, Pattern};

pub(super) fn is_duration(text: &str) -> bool {
    static DURATION: Pattern = Pattern::new(concat!(
        r"^P(?!$)(?:\d+W|(?:\d+D|\d+M(?:\d+D)?|\d+Y(?:\d+M(?:\d+D)?)?)?",
        r"(?:T(?:\d+S|\d+M(?:\d+S)?|\d+H(?:\d+M(?:\d+S)?)?))?)$"
    ));
    DURATION.check(text).is_ok()
}

pub(super) fn is_uri_template(text: &str) -> bool {
    static TEMPLATE: Pattern = Pattern::new(concat!(
        r#"^(?:[^\p{Cc} "%<>\\^`\{|\}]|%[0-9A-Fa-f]{2}|\{[+#./;?&=,!@|]?"#,
        r"(?:(?:\w|%[0-9A-Fa-f]{2})(?:\.?(?:\w|%[0-9A-Fa-f]{2}))*(?::[1-9]\d{0,3}|\*)?(?:,(?!\})|(?=\})))+",
        r"\})*$"
    ));
    TEMPLATE.check(text).is_ok()
}

pub(super) fn is_uuid(text: &str) -> bool {
    text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && text.bytes().all(|byte| byte == b'-' || byte.is_ascii_hexdigit())
}

pub(super) fn is_json_pointer(text: &str) -> bool {
    (text.is_empty() || text.starts_with('/'))
        && text.split('~').skip(1).all(|rest| rest.starts_with(['0', '1']))
}

pub(super) fn is_relative_json_pointer(text: &str) -> bool {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let level_count = &text[..text.len() - rest.len()];
    (level_count == "0" || level_count.starts_with(|digit| digit != '0'))
        && (rest == "#" || is_json_pointer(rest))
}

pub(super) fn is_regex(text: &str) -> bool {
    // The `u` flag refuses most identity escapes, so they are respelt as code points.
    let (mut source, mut characters) = (String::new(), text.chars());
    let (mut alternative_count, mut is_in_class) = (0, false);
    while let Some(character) = characters.next() {
        is_in_class = character == '[' || is_in_class && character != ']';
        let is_separator = character == '|' && !is_in_class;
        alternative_count += usize::from(is_separator);
        // `^` may stand wherever `|` may, and the engine compiles it without recursion.
        source.push(if is_separator && alternative_count > MAX_ALTERNATIVES / 4 {
            '^'
        } else {
            character
        });
        match (character == '\\').then(|| characters.next()).flatten() {
            Some(escaped) if escaped.is_alphanumeric() => source.push(escaped),
            Some(escaped) => _ = write!(source, "u{{{:x}}}", u32::from(escaped)),
            None => {}
        }
    }
    let flags = regress::Flags { unicode: true, no_opt: true, ..regress::Flags::default() };
    regress::Regex::with_flags(&source, flags).is_ok()
}
