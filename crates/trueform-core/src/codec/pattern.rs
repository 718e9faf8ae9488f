//! The checks on strings that generated code is made of.

use std::ops::{Bound, RangeBounds};

use crate::{Violation, rules};

/// Matches a schema's `pattern` from left to right, with no regex engine.
///
/// Every repetition takes all that it can and never gives any back. The generator uses this only
/// for patterns where it has proved that to be right.
#[derive(Clone, Copy, Debug)]
pub struct Scan<'a> {
    text: &'a str,
    /// How many bytes have matched, or `None` once the match has failed.
    matched: Option<usize>,
}

impl<'a> Scan<'a> {
    /// Starts at the beginning of `text`.
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Self { text, matched: Some(0) }
    }

    /// Matches exactly `literal`.
    #[inline]
    #[must_use]
    pub fn literal(self, literal: &str) -> Self {
        self.step(|rest| rest.starts_with(literal).then_some(literal.len()))
    }

    /// Matches `count` characters of a class that has only ASCII in it.
    #[inline]
    #[must_use]
    pub fn ascii(self, count: impl RangeBounds<usize>, class: impl Fn(u8) -> bool) -> Self {
        self.step(|rest| {
            let length = rest.bytes().take(most(&count)).take_while(|byte| class(*byte)).count();
            count.contains(&length).then_some(length)
        })
    }

    /// Matches `count` characters of any class.
    #[inline]
    #[must_use]
    pub fn chars(self, count: impl RangeBounds<usize>, class: impl Fn(char) -> bool) -> Self {
        self.step(|rest| {
            // ASCII needs no decoding, and is usually all that there is.
            let is_plain = |byte: &u8| byte.is_ascii() && class(char::from(*byte));
            let plain = rest.bytes().take(most(&count)).take_while(is_plain).count();
            let run = rest[plain..].chars().take(most(&count) - plain).take_while(|c| class(*c));
            let (chars, length) =
                run.fold((plain, plain), |(chars, length), c| (chars + 1, length + c.len_utf8()));
            count.contains(&chars).then_some(length)
        })
    }

    /// Matches `group`, which never matches nothing, `count` times.
    #[inline]
    #[must_use]
    pub fn repeat(mut self, count: impl RangeBounds<usize>, group: impl Fn(Self) -> Self) -> Self {
        let mut times = 0;
        while times < most(&count) {
            let next = group(self);
            if next.matched.is_none() {
                break;
            }
            (self, times) = (next, times + 1);
        }
        self.step(|_| count.contains(&times).then_some(0))
    }

    /// Matches the end of the text.
    #[inline]
    #[must_use]
    pub fn end(self) -> Self {
        self.step(|rest| rest.is_empty().then_some(0))
    }

    /// The verdict. `pattern` is the regular expression's source, for the message.
    #[inline]
    pub fn verdict(self, pattern: &str) -> Result<(), Violation> {
        self.matched.map(drop).ok_or_else(|| Violation::mismatch(self.text, pattern))
    }

    /// Whether every step so far has matched.
    #[inline]
    pub fn is_match(self) -> bool {
        self.matched.is_some()
    }

    #[inline]
    fn step(self, length: impl FnOnce(&str) -> Option<usize>) -> Self {
        let matched = self.matched.and_then(|at| Some(at + length(self.text.get(at..)?)?));
        Self { matched, ..self }
    }
}

#[inline]
fn most(count: &impl RangeBounds<usize>) -> usize {
    match count.end_bound() {
        Bound::Included(most) => *most,
        Bound::Excluded(end) => end.saturating_sub(1),
        Bound::Unbounded => usize::MAX,
    }
}

/// Whether `\s` matches `c`. ECMA-262 differs from Unicode's White_Space in two characters.
#[inline]
pub fn is_space(c: char) -> bool {
    !c.is_ascii_graphic() && (c == '\u{feff}' || c.is_whitespace() && c != '\u{85}')
}

/// Whether `text` has from `minimum` to `maximum` code points.
#[inline]
pub(crate) fn has_length(text: &str, minimum: usize, maximum: usize) -> bool {
    // Each has from one to four bytes, so most texts need no count.
    text.len().div_ceil(4) >= minimum && text.len() <= maximum
        || (minimum..=maximum).contains(&text.chars().count())
}

/// Checks `minLength` and `maxLength`, which count code points.
#[inline]
pub fn check_length(text: &str, minimum: usize, maximum: Option<usize>) -> Result<(), Violation> {
    let maximum = maximum.unwrap_or(usize::MAX);
    if has_length(text, minimum, maximum) {
        Ok(())
    } else {
        Err(describe_length(text, minimum, maximum))
    }
}

#[cold]
fn describe_length(text: &str, minimum: usize, maximum: usize) -> Violation {
    match text.chars().count() {
        length if length < minimum => Violation::out_of_bounds(&rules::MIN_LENGTH, length, minimum),
        length => Violation::out_of_bounds(&rules::MAX_LENGTH, length, maximum),
    }
}
