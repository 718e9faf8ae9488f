//! The visible text that an alert shows, with the changed words marked.

use imara_diff::{Algorithm, Diff, InternedInput, Interner};
use serde::Serialize;
use trueform_core::message::excerpts;

use super::outcome::SHOWN_CHARS;
use crate::page::CELL;

/// The visible text of a part that differs, in one version.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Excerpt {
    /// The line of the source on which the part starts, counted from 1.
    pub line: usize,
    /// At most 400 characters from around the first difference, on one line and without markup.
    pub text: String,
}

/// The excerpts of the old and the new part, each given as its line and its visible text.
pub(super) fn create_excerpts(parts: [Option<(usize, &str)>; 2]) -> [Option<Excerpt>; 2] {
    let [old, new] = parts.map(|part| part.map_or("", |(_, text)| text));
    let texts = excerpts(old, new, SHOWN_CHARS);
    [0, 1].map(|side| {
        let text = texts[side].replace(CELL, " | ").replace('\n', " ");
        Some(Excerpt { line: parts[side]?.0, text })
    })
}

/// `old` with its removed words in `[-…-]`, and `new` with its added words in `{+…+}`.
pub(super) fn mark_changes(old: &str, new: &str) -> [String; 2] {
    let words = [old, new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let mut input =
        InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(0) };
    input.update_before(words[0].iter());
    input.update_after(words[1].iter());
    let diff = Diff::compute(Algorithm::Myers, &input);
    [(0, "[-", "-]"), (1, "{+", "+}")].map(|(side, opening, closing)| {
        let mut marked: Vec<_> = words[side].iter().map(|word| word.to_string()).collect();
        let ranges = diff.hunks().map(|hunk| if side == 0 { hunk.before } else { hunk.after });
        for range in ranges.filter(|range| !range.is_empty()) {
            marked[range.start as usize].insert_str(0, opening);
            marked[range.end as usize - 1].push_str(closing);
        }
        marked.join(" ")
    })
}
