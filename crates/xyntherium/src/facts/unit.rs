//! What a number measures or counts.

use super::english::{is_function_word, singular};
use super::number::Number;
use super::tokens::{Class, Tokens};
use crate::Text;

const DAY: i64 = 86_400;

/// A count's noun is among this many words after it.
const PHRASE_WORDS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Unit {
    /// The name of a base unit, and how many of those it is. The three do not convert.
    Duration(&'static str, i64),
    /// A currency's code, and whether this is a hundredth of it.
    Money(&'static str, bool),
    Percent,
    /// A noun in the singular, which may be empty.
    Count(Text),
}

impl Unit {
    /// The `fact_key` for so many of it.
    pub(super) fn key(&self, number: Number) -> Option<String> {
        Some(match self {
            Self::Duration(base, size) => format!("duration:{base}:{}", number.times(*size)?),
            Self::Money(code, true) => format!("money:{code}:{}", number.hundredths()?),
            Self::Money(code, false) => format!("money:{code}:{number}"),
            Self::Percent => format!("percent:{number}"),
            Self::Count(noun) if noun.is_empty() => format!("count:{number}"),
            Self::Count(noun) => format!("count:{number}:{noun}"),
        })
    }
}

/// The unit of time, money or percent that follows a number at the token `at`, and the index after it.
pub(super) fn measure(tokens: Tokens<'_>, at: usize) -> Option<(Unit, usize)> {
    let at = at + usize::from(tokens.joins(at, "-"));
    let percent =
        ["%", "percent", "per cent", "pct"].into_iter().find_map(|it| tokens.phrase(at, it));
    percent
        .map(|end| (Unit::Percent, end))
        .or_else(|| duration(tokens, at))
        .or_else(|| currency_name(tokens, at))
}

pub(super) fn duration(tokens: Tokens<'_>, mut at: usize) -> Option<(Unit, usize)> {
    let mut is_business = false;
    for _ in 0..3 {
        match tokens.text(at) {
            "business" | "working" | "work" | "banking" => is_business = true,
            "calendar" | "consecutive" | "full" | "whole" | "additional" | "further" | "more"
            | "extra" => {}
            _ => break,
        }
        at += if tokens.joins(at + 1, "-") { 2 } else { 1 };
    }
    let word = tokens.text(at).trim_end_matches("'s");
    let (base, size) = match (word.strip_suffix('s').unwrap_or(word), is_business) {
        ("day", true) | ("workday" | "weekday", _) => ("business_day", 1),
        ("week", true) => ("business_day", 5),
        ("hour", true) => ("business_hour", 1),
        (_, true) => return None,
        ("second" | "sec", _) => ("s", 1),
        ("minute" | "min", _) => ("s", 60),
        ("hour" | "hr", _) => ("s", 3600),
        ("h", _) if word == "h" => ("s", 3600),
        ("day", _) => ("s", DAY),
        ("week" | "wk", _) => ("s", 7 * DAY),
        ("fortnight", _) => ("s", 14 * DAY),
        ("month" | "mo", _) => ("month", 1),
        ("quarter", _) if tokens.text(at + 1) != "of" => ("month", 3),
        ("year" | "yr", _) => ("month", 12),
        ("decade", _) => ("month", 120),
        _ => return None,
    };
    Some((Unit::Duration(base, size), at + 1))
}

/// The code of a sign or a code that stands at `at`, as in `$`, `US$` or `EUR`, and the index after it.
pub(super) fn currency_sign(tokens: Tokens<'_>, at: usize) -> Option<(&'static str, usize)> {
    const CODES: [&str; 10] =
        ["usd", "eur", "gbp", "cad", "aud", "nzd", "chf", "jpy", "inr", "cny"];
    let has_dollar = tokens.text(at + 1) == "$" && tokens.is_attached(at + 1);
    let code = match tokens.text(at) {
        "us" if has_dollar => "usd",
        "c" | "ca" | "can" if has_dollar => "cad",
        "a" | "au" if has_dollar => "aud",
        "nz" if has_dollar => "nzd",
        "$" => return Some(("usd", at + 1)),
        "€" => return Some(("eur", at + 1)),
        "£" => return Some(("gbp", at + 1)),
        "¥" => return Some(("jpy", at + 1)),
        "₹" => return Some(("inr", at + 1)),
        word => CODES.into_iter().find(|code| *code == word)?,
    };
    Some((code, tokens.skip(at + 1, &["$", "€", "£"])))
}

pub(super) fn currency_name(tokens: Tokens<'_>, at: usize) -> Option<(Unit, usize)> {
    let countries = [
        ("us", "usd"),
        ("u . s .", "usd"),
        ("canadian", "cad"),
        ("australian", "aud"),
        ("new zealand", "nzd"),
    ];
    let country =
        countries.into_iter().find_map(|(name, code)| Some((code, tokens.phrase(at, name)?)));
    let (dollar, next) = country.unwrap_or(("usd", at));
    let code = match tokens.text(next) {
        "dollar" | "dollars" => dollar,
        "euro" | "euros" => "eur",
        // Other pounds may be a weight.
        "pound" | "pounds" if tokens.text(next + 1) == "sterling" => {
            return Some((Unit::Money("gbp", false), next + 2));
        }
        "yen" => "jpy",
        "cent" | "cents" => return Some((Unit::Money("usd", true), next + 1)),
        // A sign that a number follows belongs to that one.
        _ => {
            let sign =
                currency_sign(tokens, at).filter(|(_, end)| !tokens.is(*end, Class::Numeral));
            return sign.map(|(code, end)| (Unit::Money(code, false), end));
        }
    };
    let end = tokens.skip(next + 1, &["cent", "cents"]);
    Some((Unit::Money(code, end > next + 1), end))
}

/// The noun that `number` counts, in the words from `at`, and the index after it.
pub(super) fn noun(tokens: Tokens<'_>, at: usize, number: Number) -> Option<(Text, usize)> {
    if let Some(size) = data_size(tokens.text(at)) {
        // `Mb` is a megabit.
        let is_bits =
            tokens.text(at).len() == 2 && tokens.is_capitalised(at) && !tokens.is_in_capitals(at);
        return Some((Text::new(size) + if is_bits { "it" } else { "" }, at + 1));
    }
    let mut words = Vec::new();
    let mut next = tokens.phrase(at, "or more").or(tokens.phrase(at, "or fewer")).unwrap_or(at);
    next = tokens.skip(next, &["+", "more", "other"]);
    while words.len() < PHRASE_WORDS
        && tokens.is(next, Class::Word)
        && !is_function_word(tokens.text(next))
    {
        words.push(next);
        next += if tokens.joins(next + 1, "-") { 2 } else { 1 };
    }
    let is_plural = |at: &&usize| singular(tokens.text(**at)) != tokens.text(**at);
    // After one, a word in `s` is a verb, and the noun is the word before it.
    let head = match number == Number::ONE {
        true => words.iter().take_while(|at| !is_plural(at)).take(2).last().or(words.first()),
        false => words.iter().find(is_plural).or(words.first()),
    };
    head.map(|head| (singular(tokens.text(*head)), head + 1))
}

/// The short name of a size of data. Those of different units do not convert.
pub(crate) fn data_size(word: &str) -> Option<&'static str> {
    let sizes = [
        ("kb", "kilobyte"),
        ("mb", "megabyte"),
        ("gb", "gigabyte"),
        ("tb", "terabyte"),
        ("mib", "mebibyte"),
        ("gib", "gibibyte"),
    ];
    let word = word.strip_suffix('s').unwrap_or(word);
    sizes.into_iter().find(|(short, long)| word == *short || word == *long).map(|(short, _)| short)
}

/// The period in `per month`, `/year`, `a day` or `weekly`, if one starts at `at`.
pub(crate) fn period(tokens: Tokens<'_>, at: usize) -> Option<(&'static str, i64)> {
    let unit = match tokens.text(at) {
        "hourly" => Unit::Duration("s", 3600),
        "daily" => Unit::Duration("s", DAY),
        "weekly" => Unit::Duration("s", 7 * DAY),
        "monthly" => Unit::Duration("month", 1),
        "quarterly" => Unit::Duration("month", 3),
        "yearly" | "annually" | "annual" => Unit::Duration("month", 12),
        "per" if tokens.text(at + 1) == "annum" => Unit::Duration("month", 12),
        "per" | "/" | "a" | "an" | "each" | "every" => duration(tokens, at + 1)?.0,
        _ => return None,
    };
    if let Unit::Duration(base, size) = unit { Some((base, size)) } else { None }
}

/// A period of several units, as in `every 5 minutes`, if its number starts at `index`.
pub(crate) fn read_interval(tokens: Tokens<'_>, index: usize) -> Option<(&'static str, i64)> {
    let number = super::number::read(tokens, index)?;
    let (Unit::Duration(base, size), _) = measure(tokens, number.end)? else { return None };
    Some((base, number.value?.times(size)?.to_integer()?))
}
