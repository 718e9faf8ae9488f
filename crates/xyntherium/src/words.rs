//! Where words and numbers start and end.

use std::ops::Range;

/// Whether it is of a script that has no spaces between words: Chinese, Japanese, Thai, Lao, Khmer
/// or Burmese, with their punctuation.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}'
        | '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
        | '\u{ff00}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}

/// Each place of `needle` in `text` where it is no part of a longer word or number.
pub(crate) fn find_whole<'a>(text: &'a str, needle: &'a str) -> impl Iterator<Item = Range<usize>> {
    let step = needle.chars().next().map(char::len_utf8);
    let next = move |from: usize| Some(from + text.get(from..)?.find(needle)?);
    let starts = std::iter::successors(step.and_then(|_| next(0)), move |at| next(at + step?));
    starts
        .map(|at| at..at + needle.len())
        .filter(|found| is_boundary(text, found.start) && is_boundary(text, found.end))
}

/// There is none inside `130`, `1,030`, `2.5`, `twenty-five` or `can't`.
fn is_boundary(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    let [second_last, last, next, second] = {
        let (last, next) = (before.next(), after.next());
        [before.next(), last, next, after.next()].map(|c| c.unwrap_or(' '))
    };
    let is_letter = |c: char| c.is_alphabetic() && !is_unspaced(c);
    // A combining accent belongs to the letter before it.
    let is_inner = |c: char| is_letter(c) || c.is_numeric() || ('\u{300}'..='\u{36f}').contains(&c);
    let joins = |left: char, mark: char, right: char| match mark {
        '.' | ',' => left.is_numeric() && right.is_numeric(),
        '-' => is_letter(left) && is_letter(right),
        '\'' | '’' => is_letter(left) && is_letter(right) && right != 's',
        _ => false,
    };
    !(is_inner(last) && is_inner(next)
        || joins(second_last, last, next)
        || joins(last, next, second))
}
