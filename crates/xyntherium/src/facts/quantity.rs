//! Durations, amounts of money, percents and counts, alone or as the ends of a range.

use super::english::is_function_word;
use super::number::{self, Number, Read};
use super::tokens::{Class, Tokens};
use super::unit::{self, Unit};
use crate::Text;

/// After one of these, a number is a name and counts nothing.
const LABELS: &str = "section subsection step article clause chapter paragraph page version rule \
    title part attachment appendix annex exhibit schedule figure table level tier phase number no \
    item line option # § ¶ ^";

/// The maximum distance, in tokens, from a quantity to its rate, as in `20 days of leave a year`.
const RATE_DISTANCE: usize = 8;

const SPECIAL_DAYS: [&str; 7] =
    ["business", "working", "trading", "school", "court", "clear", "billable"];

/// A quantity that has been read.
pub(super) struct Quantity {
    pub(super) number: Number,
    pub(super) unit: Unit,
    /// The indices of its tokens.
    pub(super) start: usize,
    pub(super) end: usize,
}

/// What starts at a token.
pub(super) enum Found {
    Nothing,
    /// A number that states nothing that we can read. It ends before this token.
    Unread(usize),
    One(Quantity),
    Range(Quantity, Quantity),
}

pub(super) fn read(tokens: Tokens<'_>, at: usize) -> Found {
    let Some(first) = Amount::read(tokens, at) else {
        return one_unit(tokens, at).map_or(Found::Nothing, Found::One);
    };
    if first.sign.is_none() && is_inside_code(tokens, at) {
        return Found::Unread(first.number.end);
    }
    range(tokens, &first).unwrap_or_else(|| {
        first.complete(tokens).map_or(Found::Unread(first.number.end), Found::One)
    })
}

/// A number, with the currency sign before it if it has one.
struct Amount {
    start: usize,
    sign: Option<&'static str>,
    number: Read,
}

impl Amount {
    fn read(tokens: Tokens<'_>, start: usize) -> Option<Self> {
        let is_negative = tokens.text(start) == "-"
            && !tokens.is_attached(start)
            && tokens.is_attached(start + 1);
        let at = start + usize::from(is_negative);
        let sign =
            unit::currency_sign(tokens, at).filter(|(_, end)| tokens.is(*end, Class::Numeral));
        let mut number = number::read(tokens, sign.map_or(at, |(_, end)| end))?;
        if sign.is_some() {
            let factor = [("m", 1_000_000), ("mm", 1_000_000), ("k", 1000), ("b", 1_000_000_000)]
                .into_iter()
                .find(|it| it.0 == tokens.text(number.end));
            if let Some((_, factor)) = factor {
                (number.value, number.end) =
                    (number.value.and_then(|it| it.times(factor)), number.end + 1);
            }
        }
        if sign.is_some() && is_other_currency(tokens, at, number.end) {
            number.value = None;
        }
        if is_negative {
            number.value = number.value.and_then(|it| it.times(-1));
        }
        Some(Self { start, sign: sign.map(|(code, _)| code), number })
    }

    fn complete(&self, tokens: Tokens<'_>) -> Option<Quantity> {
        let (number, next) = (self.number.value?, self.number.end);
        let (unit, end) = match self.sign {
            // As in `$5 CAD`.
            Some(code) => unit::currency_name(tokens, next)
                .filter(|_| tokens.is(next, Class::Word))
                .filter(|(unit, _)| code == "usd" && matches!(unit, Unit::Money(_, false)))
                .unwrap_or((Unit::Money(code, false), next)),
            None => unit::measure(tokens, tokens.skip(next, &["+"]))
                .or_else(|| self.count(tokens, number))?,
        };
        Some(with_smaller_units(tokens, Quantity { number, unit, start: self.start, end }))
    }

    fn count(&self, tokens: Tokens<'_>, number: Number) -> Option<(Unit, usize)> {
        let (at, next) = (self.start, self.number.end);
        let (before, after) = (tokens.before(at, 1), tokens.text(next));
        let is_size = unit::data_size(after).is_some();
        let is_label = LABELS.split(' ').any(|label| {
            label == before
                || tokens.is_capitalised(at.wrapping_sub(1))
                    && before.strip_suffix('s') == Some(label)
        });
        // As in `3rd`, `9:30`, `24/7`, `(2)`, `401(k)` and `two-factor`.
        let runs_on = tokens.is_attached(next)
            && (tokens.is(next, Class::Word) && !is_size
                || matches!(after, ":" | "/" | "-")
                    && tokens.is(next + 1, Class::Numeral)
                    && tokens.is_attached(next + 1)
                || after == "-" && !self.number.has_digits
                || after == "("
                || after == ")" && before == "(");
        let is_time = matches!(after, "am" | "pm" | "o'clock")
            || matches!(after, "a" | "p") && tokens.joins(next + 1, ".");
        let is_vague =
            matches!(before, "few" | "several" | "no" | "any" | "which" | "this" | "that" | "the")
                && !self.number.has_digits
                && (number == Number::ONE || matches!(before, "few" | "several"));
        if is_label || runs_on || is_time || is_vague {
            return None;
        }
        let noun = unit::noun(tokens, next + usize::from(tokens.joins(next, "-")), number);
        // A name may end in a number, as `Windows 11` does.
        let is_name = at >= 2 && tokens.is_capitalised(at - 1) && tokens.is(at - 2, Class::Word);
        match noun {
            // As in `10 sick days`. Trading days and the like are not days of the calendar.
            Some((_, end))
                if !(next..end).any(|at| SPECIAL_DAYS.contains(&tokens.text(at)))
                    && let Some(found) = unit::duration(tokens, end - 1) =>
            {
                Some(found)
            }
            Some((noun, end)) if !is_name || is_size || tokens.text(end - 1) != noun => {
                Some((Unit::Count(noun), end))
            }
            // Alone, `one` and `the two` are pronouns.
            None if !is_name
                && (self.number.has_digits
                    || number != Number::ONE && !matches!(before, "the" | "these" | "those")) =>
            {
                Some((Unit::Count(Text::default()), next))
            }
            _ => None,
        }
    }
}

/// Whether the amount from `start` up to `end` is like `HK$5` or `$5 MXN`, with a code that we do not know.
fn is_other_currency(tokens: Tokens<'_>, start: usize, end: usize) -> bool {
    let has_prefix = tokens.is_attached(start) && tokens.is(start.wrapping_sub(1), Class::Word);
    let code = tokens.text(end);
    let has_code = tokens.is_in_capitals(end)
        && code.len() == 3
        && !is_function_word(code)
        && !matches!(code, "vat" | "fee");
    has_prefix || has_code && unit::currency_sign(tokens, end).is_none()
}

/// Whether the number is a part of a name, a time or an address, as in `v2`, `9:30` or `COVID-19`.
fn is_inside_code(tokens: Tokens<'_>, at: usize) -> bool {
    let is_joined = ["-", "/", ":", ".", "_", "@", "="]
        .iter()
        .any(|mark| tokens.joins(at.wrapping_sub(1), mark));
    let follows_point = tokens.before(at, 1) == "." && tokens.is_attached(at);
    tokens.is(at, Class::Numeral)
        && (is_joined
            || follows_point
            || tokens.is_attached(at) && tokens.is(at.wrapping_sub(1), Class::Word))
}

/// As in `10-14 days`, `$5 to $10` and `between two and four weeks`.
fn range(tokens: Tokens<'_>, first: &Amount) -> Option<Found> {
    let joint = tokens.skip(first.number.end, &["%"]);
    let is_range = matches!(tokens.text(joint), "-" | "to" | "or")
        || tokens.text(joint) == "and" && tokens.before(first.start, 1) == "between";
    let second = Amount::read(tokens, joint + 1).filter(|_| is_range)?;
    let second_end = second.number.end;
    let high = Amount { sign: second.sign.or(first.sign), ..second }.complete(tokens)?;
    // In `$5-10 million`, the scale is that of both ends.
    let scaled = number::scale(tokens, second_end - 1).and_then(|it| first.number.value?.times(it));
    let is_lower = |low: &Number| low.is_less_than(high.number);
    let number = scaled.filter(is_lower).or(first.number.value.filter(is_lower))?;
    let fits = match &high.unit {
        Unit::Money(code, _) => first.sign.is_none_or(|sign| sign == *code || sign == "usd"),
        Unit::Count(noun) if noun.is_empty() => return Some(Found::Unread(high.end)),
        unit => first.sign.is_none() && (joint == first.number.end || *unit == Unit::Percent),
    };
    // `From $5 to $10` may be a change, and `$5 or $10` a choice.
    let are_two = first.sign.is_some() && tokens.text(joint) == "or";
    let low = Quantity { number, unit: high.unit.clone(), start: first.start, end: joint };
    (fits && !are_two).then_some(Found::Range(low, high))
}

/// As in `within a month` and `half an hour`.
fn one_unit(tokens: Tokens<'_>, at: usize) -> Option<Quantity> {
    let (number, article) = match tokens.text(at) {
        "half" => (Number::HALF, at + 1),
        "a" | "an" if tokens.is(at + 1, Class::Word) => (Number::ONE, at),
        _ => return None,
    };
    let (unit, end) = unit::duration(tokens, article + 1)
        .filter(|_| matches!(tokens.text(article), "a" | "an"))?;
    let is_ordinal = tokens.text(end - 1) == "second" && tokens.is(end, Class::Word);
    (!is_ordinal && (article > at || !is_rate(tokens, at)))
        .then(|| with_smaller_units(tokens, Quantity { number, unit, start: at, end }))
}

/// Whether the article at `index` means `per`, as in `$5 a month` and `twice a day`.
fn is_rate(tokens: Tokens<'_>, index: usize) -> bool {
    let is_quantity = |index: usize| {
        matches!(tokens.text(index), "once" | "twice" | "times")
            || number::read(tokens, index).is_some()
    };
    let previous = tokens.before(index, 1);
    (previous == "once" || !is_function_word(previous))
        && (index.saturating_sub(RATE_DISTANCE)..index)
            .rev()
            .take_while(|index| !matches!(tokens.text(*index), "." | "," | ";" | ":" | "!" | "?"))
            .any(is_quantity)
}

/// Adds the rest of `1 hour 30 minutes`, `2 years and 6 months` or `an hour and a half`.
fn with_smaller_units(tokens: Tokens<'_>, quantity: Quantity) -> Quantity {
    let sum = || {
        let Unit::Duration(base, size) = quantity.unit else { return None };
        if let Some(end) = tokens.phrase(quantity.end, "and a half") {
            return Some((quantity.number.plus(Number::HALF)?, quantity.unit.clone(), end));
        }
        let rest = number::read(tokens, tokens.skip(quantity.end, &["and"]))?;
        let (Unit::Duration(its_base, its_size), end) = unit::duration(tokens, rest.end)? else {
            return None;
        };
        let (whole, part) = (quantity.number.times(size)?, rest.value?.times(its_size)?);
        let is_part =
            its_base == base && its_size < size && part.is_less_than(Number::ONE.times(size)?);
        is_part.then_some((whole.plus(part)?, Unit::Duration(base, 1), end))
    };
    match sum() {
        Some((number, unit, end)) => Quantity { number, unit, start: quantity.start, end },
        None => quantity,
    }
}
