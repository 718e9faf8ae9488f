//! Dates, to the day, month, quarter or year.

use super::tokens::{Class, Tokens};
use crate::jiff::civil::Date;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// After one of these, four digits alone are a year.
const BEFORE_A_YEAR: [&str; 9] =
    ["in", "since", "until", "during", "before", "after", "from", "by", "year"];

/// The date that starts at the token `at`, as its key has it, and the index of the token after it.
pub(super) fn read(tokens: Tokens<'_>, at: usize) -> Option<(String, usize)> {
    in_digits(tokens, at)
        .or_else(|| month_first(tokens, at))
        .or_else(|| day_first(tokens, at))
        .or_else(|| quarter(tokens, at))
}

/// A year with no month, which is one only if no unit or noun follows.
pub(super) fn lone_year(tokens: Tokens<'_>, at: usize) -> Option<String> {
    let year = year(tokens, at).filter(|year| (1900..2200).contains(year))?;
    BEFORE_A_YEAR.contains(&tokens.before(at, 1)).then(|| year.to_string())
}

fn in_digits(tokens: Tokens<'_>, at: usize) -> Option<(String, usize)> {
    tokens.is(at, Class::Numeral).then_some(())?;
    let mark =
        ["-", "/"].into_iter().find(|it| tokens.joins(at + 1, it) && tokens.joins(at + 3, it));
    let (parts, end): (Vec<_>, _) = match mark {
        Some(_) => ([at, at + 2, at + 4].map(|at| tokens.text(at)).into(), at + 5),
        None => (tokens.text(at).split('.').collect(), at + 1),
    };
    let [first, second, third] = parts[..] else { return None };
    let (a, b, c) = (first.parse().ok()?, second.parse().ok()?, third.parse().ok()?);
    let key = match (first.len(), third.len()) {
        (4, ..=2) => day(Some(a), b, c)?,
        // Which is the month depends on the country, so it is equal only to the same spelling.
        (..=2, 4) if a != b && a.max(b) <= 12 && a.min(b) > 0 => format!("{a}/{b}/{c}"),
        (..=2, 4) => day(Some(c), a.min(b), a.max(b))?,
        _ => return None,
    };
    Some((key, end))
}

fn month_first(tokens: Tokens<'_>, at: usize) -> Option<(String, usize)> {
    let (month, next) = month(tokens, at)?;
    let Some((number, next)) = day_number(tokens, tokens.skip(next, &["the"])) else {
        let next = tokens.skip(next, &[",", "of"]);
        return Some((format!("{}-{month:02}", year(tokens, next)?), next + 1));
    };
    with_year(tokens, month, number, next)
}

fn day_first(tokens: Tokens<'_>, at: usize) -> Option<(String, usize)> {
    let (number, next) = day_number(tokens, at)?;
    let (month, next) = month(tokens, tokens.skip(tokens.skip(next, &["day"]), &["of", "-"]))?;
    with_year(tokens, month, number, next)
}

fn with_year(tokens: Tokens<'_>, month: i16, number: i16, end: usize) -> Option<(String, usize)> {
    let next = tokens.skip(end, &[",", "-"]);
    match year(tokens, next) {
        Some(year) => Some((day(Some(year), month, number)?, next + 1)),
        None => Some((day(None, month, number)?, end)),
    }
}

fn quarter(tokens: Tokens<'_>, at: usize) -> Option<(String, usize)> {
    let (number, next) = match (tokens.text(at), tokens.text(at + 1)) {
        ("q", number @ ("1" | "2" | "3" | "4")) => (number, at + 2),
        ("first", "quarter") => ("1", at + 2),
        ("second", "quarter") => ("2", at + 2),
        ("third", "quarter") => ("3", at + 2),
        ("fourth", "quarter") => ("4", at + 2),
        _ => return None,
    };
    let next = tokens.skip(next, &["of"]);
    Some((format!("{}-Q{number}", year(tokens, next)?), next + 1))
}

/// `None` if the calendar has no such day.
fn day(year: Option<i16>, month: i16, day: i16) -> Option<String> {
    // With no year, the 29th of February is possible.
    Date::new(year.unwrap_or(2000), month.try_into().ok()?, day.try_into().ok()?).ok()?;
    let year = year.map_or("-".into(), |year| format!("{year:04}"));
    Some(format!("{year}-{month:02}-{day:02}"))
}

fn month(tokens: Tokens<'_>, at: usize) -> Option<(i16, usize)> {
    let word = tokens.text(at);
    let is_short = word.len() == 3 || word == "sept";
    let (number, name) =
        (1..).zip(MONTHS).find(|(_, name)| *name == word || is_short && name.starts_with(word))?;
    // In lower case, these are other words.
    let is_month = tokens.is_capitalised(at) || name == word && !matches!(word, "may" | "march");
    // The point of an abbreviation is a part of it only if the date goes on.
    let has_point = name != word && tokens.text(at + 1) == "." && tokens.is(at + 2, Class::Numeral);
    is_month.then_some((number, at + 1 + usize::from(has_point)))
}

fn day_number(tokens: Tokens<'_>, at: usize) -> Option<(i16, usize)> {
    let number = Some(tokens.text(at)).filter(|text| text.len() <= 2)?.parse().ok()?;
    let end = if tokens.is_attached(at + 1) {
        tokens.skip(at + 1, &["st", "nd", "rd", "th"])
    } else {
        at + 1
    };
    Some((number, end))
}

fn year(tokens: Tokens<'_>, at: usize) -> Option<i16> {
    Some(tokens.text(at))
        .filter(|text| text.len() == 4)?
        .parse()
        .ok()
        .filter(|year| (1000..3000).contains(year))
}
