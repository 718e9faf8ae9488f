//! Bullets and numbers at the start of a paragraph or a heading, which say nothing.
//!
//! A value that is taken for a number could change unnoticed, so where there is doubt it is text.

use crate::facts;

const BULLETS: [&str; 8] = ["-", "*", "+", "•", "◦", "‣", "▪", "·"];

/// Words that come before the number of a heading.
const DIVISIONS: [&str; 9] =
    ["section", "article", "chapter", "part", "clause", "step", "appendix", "annex", "§"];

/// The length of a start like `- `, `3. `, `4.2 `, `(a) ` or `iv) `, if more follows.
pub(super) fn of_item(text: &str) -> Option<usize> {
    let (first, rest) = first_word(text)?;
    let label = first.strip_suffix(')').map(|label| label.strip_prefix('(').unwrap_or(label));
    // A capital with a full stop may be an initial.
    let label = label.or(first.strip_suffix('.').filter(|it| !it.starts_with(char::is_uppercase)));
    (BULLETS.contains(&first) || label.is_some_and(is_label) || is_clause_number(text, first, rest))
        .then_some(text.len() - rest.len())
}

/// Whether `first` is a number like `4.2` before a sentence, and not a value like `2.5 GB`.
fn is_clause_number(text: &str, first: &str, rest: &str) -> bool {
    let number = first.strip_suffix('.').unwrap_or(first);
    number.starts_with(|c: char| c.is_ascii_digit())
        && number.contains('.')
        && number.split('.').all(|part| part.len() <= 2 && is_label(part))
        && rest.starts_with(|c: char| c.is_uppercase() || c == '"')
        && (rest.contains(['.', ':', ';']) || rest.split(' ').nth(5).is_some())
        && !facts::starts_with_measure(text)
}

/// The length of a start like `4. `, `4.1 `, `B. ` or `Section 4: `, if more follows.
pub(super) fn of_heading(text: &str) -> Option<usize> {
    let (first, rest) = first_word(text)?;
    let is_division = DIVISIONS.iter().any(|word| word.eq_ignore_ascii_case(first));
    let (number, rest) = if is_division { first_word(rest)? } else { (first, rest) };
    let label = number.trim_start_matches(['(', '§']).trim_end_matches(['.', ')', ':']);
    // `30 days` is no numbering, and nor is `2.5 kg` or `2.5 Percent`.
    let is_marked = is_division
        || label.len() < number.len() && !number.ends_with(':')
        || label.contains('.')
            && !rest.starts_with(char::is_lowercase)
            && !facts::starts_with_measure(text);
    let rest = rest.strip_prefix("- ").unwrap_or(rest);
    (is_marked && label.split('.').all(is_label)).then_some(text.len() - rest.len())
}

fn first_word(text: &str) -> Option<(&str, &str)> {
    let (first, rest) = text.split_once([' ', '\t'])?;
    Some((first, rest.trim_start())).filter(|(_, rest)| !rest.is_empty())
}

/// A small number, one letter, or a Roman numeral.
fn is_label(text: &str) -> bool {
    match text.as_bytes() {
        [] => false,
        [letter] if letter.is_ascii_alphabetic() => true,
        digits if digits.iter().all(u8::is_ascii_digit) => digits.len() <= 3,
        roman => roman.len() <= 6 && roman.iter().all(|letter| b"ivxIVX".contains(letter)),
    }
}
