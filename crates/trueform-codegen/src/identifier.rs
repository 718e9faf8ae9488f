//! Rust identifiers for arbitrary text.

use std::cmp::Reverse;
use std::collections::HashSet;

use heck::{ToPascalCase, ToSnakeCase};

use crate::typify_adapter::is_valid_identifier;

/// The maximum number of characters of a text that go into its identifier.
const MAX_CHARS: usize = 64;

/// Symbols are spelled out in a text that has nothing else, or differs from another only in them.
/// Each entry is a symbol and its name.
#[rustfmt::skip]
const SYMBOLS: [&str; 33] = [
    " space", "!bang", "\"quote", "#hash", "$dollar", "%percent", "&and", "'apostrophe", "(open",
    ")close", "*star", "+plus", ",comma", "-dash", ".dot", "/slash", ":colon", ";semicolon", "<less",
    "=equal", ">greater", "?question", "@at", "[open bracket", "\\backslash", "]close bracket",
    "^caret", "_underscore", "`backtick", "{open brace", "|pipe", "}close brace", "~tilde",
];

/// Operators are always spelled out, since a name without one would say something else. Longer
/// ones come first.
#[rustfmt::skip]
const OPERATORS: [(&str, &str); 24] = [
    ("!==", "not identical"), ("===", "identical"), ("!=", "not equal"), ("<>", "not equal"),
    ("<=", "less or equal"), (">=", "greater or equal"), ("!~", "not tilde"), ("≠", "not equal sign"),
    ("≤", "less or equal sign"), ("≥", "greater or equal sign"), ("¬", "not"), ("∉", "not in"),
    ("∈", "in"), ("∌", "not contains"), ("∄", "not exists"), ("≢", "not identical sign"),
    ("≮", "not less"), ("≯", "not greater"), ("≰", "not less or equal"), ("≱", "not greater or equal"),
    ("≉", "not approximately"), ("⊄", "not subset"), ("⊅", "not superset"), ("−", "minus"),
];

/// Returns the name of a type, which is not reserved.
pub(crate) fn to_type_name(text: &str) -> String {
    let name = to_pascal_case(text);
    let stem = name.trim_end_matches('_');
    if is_reserved(stem) { format!("{stem}Type") } else { name }
}

/// Returns the name of a variant, or a part of the name of a type.
pub(crate) fn to_pascal_case(text: &str) -> String {
    // Joined as words, 1.10 and 11.0 would be one name.
    let (words, mut identifier) = (to_ascii_words(text, false), String::new());
    for part in split_between_numbers(&words) {
        let prefix = if part.starts_with(|c: char| c.is_ascii_digit()) { "v" } else { "" };
        let part = escape_keyword(format!("{prefix}{part}").replace('\'', "").to_pascal_case());
        identifier += &if identifier.is_empty() { part } else { format!("_{}", &part[1..]) };
    }
    identifier
}

/// Returns the name of a field or a function.
pub(crate) fn to_snake_case(text: &str) -> String {
    let name = to_ascii_words(text, false).replace('\'', "").to_snake_case();
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("x{name}")
    } else {
        escape_keyword(name)
    }
}

fn escape_keyword(name: String) -> String {
    if is_valid_identifier(&name) { name } else { name + "_" }
}

pub(crate) fn is_type_name(name: &str) -> bool {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_plain && name.starts_with(|c: char| c.is_ascii_uppercase()) && !is_reserved(name)
}

/// Whether a type of this name would break generated code, whose type parameters are single letters.
pub(crate) fn is_reserved(name: &str) -> bool {
    name.len() == 1 || ["Err", "None", "Ok", "Self", "Some"].contains(&name)
}

/// Returns a unique identifier for each of `texts`, none of which is in `reserved`. A text that
/// already is an identifier keeps it.
pub(crate) fn make_distinct(
    texts: &[String],
    convert: fn(&str) -> String,
    reserved: &[&str],
) -> Vec<String> {
    let mut identifiers: Vec<_> = texts.iter().map(|text| convert(text)).collect();
    let mut used: HashSet<String> = reserved.iter().map(|name| (*name).into()).collect();
    let mut indices: Vec<_> = (0..texts.len()).collect();
    let count_symbols = |text: &str| text.chars().filter(|c| !c.is_alphanumeric()).count();
    // The order of `texts` only decides between those that are identical.
    indices.sort_by_key(|index| {
        let text = &texts[*index];
        (identifiers[*index] != *text, count_symbols(text), Reverse(text))
    });
    // Assign the plain names first, so that a renamed text cannot take one.
    let (plain, colliding): (Vec<_>, Vec<_>) =
        indices.into_iter().partition(|index| used.insert(identifiers[*index].clone()));
    let mut seen_texts: HashSet<_> = plain.into_iter().map(|index| &texts[index]).collect();
    // After 9, numbering continues from the last number used, so that many collisions stay cheap.
    let mut large_numbers = 2..;
    for index in colliding {
        let (text, stem) = (&texts[index], identifiers[index].trim_end_matches('_'));
        let is_snake_case = stem.starts_with(|c: char| c.is_ascii_lowercase());
        let has_uppercase = text.contains(char::is_uppercase);
        let descriptive = [
            reserved
                .contains(&stem)
                .then(|| format!("{stem}{}", if is_snake_case { "_" } else { "Value" })),
            Some(convert(&to_ascii_words(text, true))),
            (has_uppercase && !text.contains(char::is_lowercase))
                .then(|| convert(&format!("{text} upper"))),
            has_uppercase.then(|| convert(&format!("{text} cased"))),
            (text.contains(char::is_lowercase) && text.chars().all(char::is_alphanumeric))
                .then(|| convert(&format!("{text} lower"))),
        ];
        // Identical texts can be distinguished only by a number.
        let is_new_text = seen_texts.insert(text);
        let separator =
            if is_snake_case || stem.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        let numbered =
            (2..10).chain(&mut large_numbers).map(|number| format!("{stem}{separator}{number}"));
        let mut candidates =
            descriptive.into_iter().flatten().filter(|_| is_new_text).chain(numbered);
        identifiers[index] = candidates.find(|it| used.insert(it.clone())).unwrap_or_default();
    }
    identifiers
}

/// Returns `text` in ASCII, starting with a letter or a digit.
fn to_ascii_words(text: &str, spells_symbols: bool) -> String {
    let text: String = text.chars().take(MAX_CHARS).collect();
    let text = spell_operators(&text);
    let ascii = if text.is_ascii() { text } else { deunicode::deunicode_with_tofu(&text, " ") };
    let ascii = lowercase_acronyms(&ascii);
    let has_word = ascii.contains(|c: char| c.is_ascii_alphanumeric());
    let is_negative =
        ascii.starts_with('-') && ascii[1..].starts_with(|c: char| c.is_ascii_digit());
    let spell = |(index, c): (usize, char)| match SYMBOLS.iter().find_map(|it| it.strip_prefix(c)) {
        _ if index == 0 && is_negative => "minus ".into(),
        Some(word) if spells_symbols || !has_word || c == '+' => format!(" {word} "),
        _ if c.is_ascii_control() && !has_word => " control ".into(),
        _ => c.to_string(),
    };
    let words: String = ascii.char_indices().map(spell).collect();
    let words = words.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
    if words.is_empty() { "empty".into() } else { words.chars().take(MAX_CHARS).collect() }
}

fn spell_operators(text: &str) -> String {
    let spell =
        |text: String, (symbol, words): (&str, &str)| text.replace(symbol, &format!(" {words} "));
    let text = OPERATORS.into_iter().fold(text.into(), spell);
    // Before a word these negate or compare, except in a placeholder such as `<none>`.
    let prefixes = [('!', "not"), ('<', "less"), ('>', "greater")];
    let spelled = prefixes.into_iter().find_map(|(symbol, word)| {
        let operand = text.strip_prefix(symbol).filter(|it| it.contains(char::is_alphanumeric))?;
        (!operand.contains('>')).then(|| format!("{word} {operand}"))
    });
    spelled.unwrap_or(text)
}

/// Rewrites an acronym that ends in a plural or a version, as `IDs` and `CVSSv3` do, as one word.
/// Case conversion would start a new word at its last capital.
fn lowercase_acronyms(ascii: &str) -> String {
    let (bytes, mut result) = (ascii.as_bytes(), ascii.to_owned());
    let mut start = 0;
    for run in bytes.chunk_by(|left, right| left.is_ascii_uppercase() == right.is_ascii_uppercase())
    {
        let end = start + run.len();
        let has_suffix = match bytes[end..] {
            [b's'] | [b'v', b'0'..=b'9', ..] => true,
            [b's', next, ..] => !next.is_ascii_lowercase() && !b"AI".contains(&bytes[end - 1]),
            _ => false,
        };
        if has_suffix && run.len() > 1 && run[0].is_ascii_uppercase() {
            result[start + 1..end].make_ascii_lowercase();
        }
        start = end;
    }
    result
}

/// Splits `text` wherever only symbols separate two digits.
fn split_between_numbers(text: &str) -> Vec<&str> {
    let (mut parts, mut start, mut digit_end) = (Vec::new(), 0, None);
    for (index, c) in text.char_indices().filter(|(_, c)| c.is_ascii_alphanumeric()) {
        if c.is_ascii_digit() && digit_end.is_some_and(|end| end < index) {
            parts.push(&text[std::mem::replace(&mut start, index)..index]);
        }
        digit_end = c.is_ascii_digit().then_some(index + 1);
    }
    parts.push(&text[start..]);
    parts
}
