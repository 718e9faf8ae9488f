//! Numbers in digits, in words, or in both as in `thirty (30)`.

use std::fmt;

use text2num::LangInterpreter;
use text2num::digit_string::DigitString;
use text2num::error::Error;
use text2num::lang::English;

use super::tokens::{Class, Tokens};

/// A decimal that is exact, so that `1.1 million` is `1,100,000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    /// It is this many millionths.
    millionths: i128,
}

const MILLION: i128 = 1_000_000;

/// A number in words has fewer tokens than this.
const MAX_TOKENS: usize = 48;

impl Number {
    pub(super) const ONE: Self = Self { millionths: MILLION };
    pub(super) const HALF: Self = Self { millionths: MILLION / 2 };

    /// Digits as English writes them. `None` for a form such as `1.250,00` or `1.2.3`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let mut groups = whole.split(',');
        let first = groups.next()?;
        let is_grouped = whole == first || first.len() <= 3 && groups.all(|group| group.len() == 3);
        let fraction = fraction.trim_end_matches('0');
        (is_grouped && fraction.len() <= 6).then_some(())?;
        Some(Self { millionths: format!("{}{fraction:0<6}", whole.replace(',', "")).parse().ok()? })
    }

    pub(super) fn times(self, factor: i64) -> Option<Self> {
        Some(Self { millionths: self.millionths.checked_mul(factor.into())? })
    }

    pub(super) fn hundredths(self) -> Option<Self> {
        (self.millionths % 100 == 0).then_some(Self { millionths: self.millionths / 100 })
    }

    pub(super) fn plus(self, other: Self) -> Option<Self> {
        Some(Self { millionths: self.millionths.checked_add(other.millionths)? })
    }

    /// `None` if it has a fraction or does not fit.
    pub(crate) fn to_integer(self) -> Option<i64> {
        (self.millionths / MILLION).try_into().ok().filter(|_| self.millionths % MILLION == 0)
    }

    pub(super) fn is_less_than(self, other: Self) -> bool {
        self.millionths < other.millionths
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) =
            (if self.millionths < 0 { "-" } else { "" }, self.millionths.unsigned_abs());
        let (whole, fraction) = (size / MILLION.unsigned_abs(), size % MILLION.unsigned_abs());
        match fraction {
            0 => write!(f, "{sign}{whole}"),
            _ => write!(f, "{sign}{whole}.{}", format!("{fraction:06}").trim_end_matches('0')),
        }
    }
}

/// A number in a text.
pub(super) struct Read {
    /// `None` if it has no one value, as with `thirty (60)`, `1.2.3` or `twenty-first`.
    pub(super) value: Option<Number>,
    /// The index of the token after it.
    pub(super) end: usize,
    pub(super) has_digits: bool,
}

/// The number that starts at the token `at`.
pub(super) fn read(tokens: Tokens<'_>, at: usize) -> Option<Read> {
    let mut number = plain(tokens, at)?;
    // A contract gives it twice.
    if let Some(again) = plain(tokens, number.end + 1).filter(|_| tokens.text(number.end) == "(")
        && tokens.text(again.end) == ")"
        && again.has_digits != number.has_digits
    {
        let value = number.value.filter(|value| Some(*value) == again.value);
        number = Read { value, end: again.end + 1, has_digits: true };
    }
    Some(number)
}

fn plain(tokens: Tokens<'_>, at: usize) -> Option<Read> {
    let mut number = match tokens.is(at, Class::Numeral) {
        true => Read { value: Number::parse(tokens.text(at)), end: at + 1, has_digits: true },
        false => spelt(tokens, at)?,
    };
    if let Some(end) = tokens.phrase(number.end, "and a half").or(tokens.phrase(number.end, "½")) {
        (number.value, number.end) = (number.value.and_then(|it| it.plus(Number::HALF)), end);
    }
    if number.has_digits && goes_on_in_digits(tokens, number.end) {
        return Some(Read { value: None, end: number.end + 1, ..number });
    }
    let Some(factor) = scale(tokens, number.end) else { return Some(number) };
    Some(Read {
        value: number.value.and_then(|it| it.times(factor)),
        end: number.end + 1,
        ..number
    })
}

/// As in `1 500` and `1 1/2`. Neither part is a value by itself.
fn goes_on_in_digits(tokens: Tokens<'_>, at: usize) -> bool {
    let is_group = tokens.text(at).split(['.', ',']).next().is_some_and(|it| it.len() == 3);
    tokens.is(at, Class::Numeral) && (is_group || tokens.joins(at + 1, "/"))
}

/// The factor that the word at `at` stands for.
pub(super) fn scale(tokens: Tokens<'_>, at: usize) -> Option<i64> {
    Some(match tokens.text(at) {
        "dozen" => 12,
        "thousand" => 1000,
        "k" if tokens.is_attached(at) => 1000,
        "lakh" => 100_000,
        "million" | "mn" => 1_000_000,
        "crore" => 10_000_000,
        "billion" | "bn" => 1_000_000_000,
        "trillion" => 1_000_000_000_000,
        _ => return None,
    })
}

fn spelt(tokens: Tokens<'_>, at: usize) -> Option<Read> {
    let (english, mut digits) = (English::new(), DigitString::new());
    let (mut next, mut found) = (at, None);
    // As in `half a million` and `a quarter of a million`.
    let is_part = tokens.before(at, 1) == "a" && matches!(tokens.before(at, 2), "half" | "of");
    let is_part = is_part && (tokens.text(at) == "hundred" || scale(tokens, at).is_some());
    while next < at + MAX_TOKENS {
        // The library also takes plurals, the letter `o`, and `second` as an ordinal.
        let word = tokens.text(next);
        if !tokens.is(next, Class::Word) || word.ends_with('s') || matches!(word, "o" | "second") {
            return found;
        }
        match english.apply(word, &mut digits) {
            Ok(()) if digits.is_ordinal() => {
                return found.map(|_| Read { value: None, end: next + 1, has_digits: false });
            }
            Ok(()) => {
                let value = Number::parse(&digits.to_string()).filter(|_| !is_part);
                found = Some(Read { value, end: next + 1, has_digits: false });
            }
            Err(Error::Incomplete) => {}
            Err(_) => return found,
        }
        next += if tokens.joins(next + 1, "-") { 2 } else { 1 };
    }
    Some(Read { value: None, end: next, has_digits: false })
}
