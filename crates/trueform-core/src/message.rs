//! Quoting and escaping untrusted text for messages.

use std::borrow::Cow;

use crate::Value;

/// How many characters of a value a message repeats.
const QUOTED_CHARS: usize = 80;

/// `text` in double quotes, with anything invisible escaped, and cut short if it is long.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// `text`, cut short if it is long.
pub(crate) fn abridged(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// A scalar as it is written, and anything else by its type.
pub(crate) fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => quote(text),
        Value::Array(_) | Value::Object(_) => value.type_name().into(),
        scalar => abridged(&scalar.to_string()).into_owned(),
    }
}

/// `text` with an escape for each character that could control a terminal, start a new line or
/// reverse the direction of writing.
///
/// ```
/// assert_eq!(trueform_core::message::printable("a\u{1b}[2J\n"), r"a\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if needs_escape(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    Cow::Owned(shown)
}

/// The message of `error` and those of its sources, separated by colons.
pub fn format_error_chain(error: &(dyn std::error::Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

/// An error, as it is serialised.
#[derive(Debug, serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ErrorMessage {
    message: String,
}

impl ErrorMessage {
    /// The message of `error`, with its causes.
    pub fn new(error: &(dyn std::error::Error + 'static)) -> Self {
        Self { message: format_error_chain(error) }
    }
}

fn needs_escape(c: char) -> bool {
    let bidi = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c.is_control() || bidi || matches!(c, '\u{2028}' | '\u{2029}')
}

/// The candidate that `found` is most likely a misspelling of, if one is near and nearer than
/// all others.
pub fn nearest<'a>(found: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if found.len() > QUOTED_CHARS {
        return None;
    }
    let found = found.to_lowercase();
    let mut near: Vec<_> = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(found.len()) <= candidate.len() / 3 + 1)
        .map(|candidate| (strsim::osa_distance(&found, &candidate.to_lowercase()), candidate))
        .filter(|(distance, candidate)| *distance <= (candidate.len() + 1) / 3)
        .collect();
    near.sort_unstable();
    match near[..] {
        [(best, _), (next, _), ..] if best == next => None,
        _ => near.first().map(|(_, candidate)| *candidate),
    }
}

/// The end of a message that suggests the [`nearest`] candidate, or nothing if none is near.
pub fn hint<'a>(found: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(found, candidates).map_or_else(String::new, |near| format!("; did you mean {near:?}?"))
}

/// At most `chars` characters of each text, from around their first difference.
pub fn excerpts(before: &str, after: &str, chars: usize) -> [String; 2] {
    /// Their first difference is looked for in this many bytes.
    const COMPARED_BYTES: usize = 64 << 10;

    let pairs = before.bytes().zip(after.bytes()).take(COMPARED_BYTES);
    let shared = pairs.take_while(|(left, right)| left == right).count();
    let is_long = [before, after].iter().any(|text| text.chars().nth(chars).is_some());
    let from =
        if is_long { before.floor_char_boundary(shared.saturating_sub(chars / 3)) } else { 0 };
    [before, after].map(|text| {
        let mut rest = text[from..].chars();
        let shown: String = rest.by_ref().take(chars).collect();
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        format!("{}{shown}{}", ellipsis(from > 0), ellipsis(rest.next().is_some()))
    })
}
