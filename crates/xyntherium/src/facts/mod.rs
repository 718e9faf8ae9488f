//! Reads the durations, amounts of money, percents, counts, dates and times that an English text states.

mod clock;
mod date;
pub(crate) mod english;
pub(crate) mod entity;
mod number;
mod quantity;
pub(crate) mod tokens;
mod unit;

use std::collections::HashMap;
use std::ops::Range;

use crate::page::{CELL, Page};
pub(crate) use number::Number;
use quantity::{Found, Quantity};
use tokens::{Token, Tokens, tokens};
use unit::Unit;
pub(crate) use unit::{data_size, period, read_interval};

/// A value in a text.
#[derive(Clone, Debug)]
pub(crate) struct Stated {
    /// Its `fact_key`.
    pub(crate) key: String,
    /// Its bytes in the visible text.
    pub(crate) bytes: Range<usize>,
    /// The number as written, unless it is a date or a time.
    pub(crate) number: Option<Number>,
    /// The bytes of the words that the key omits, such as `sick` in `10 sick days`.
    pub(crate) modifiers: Range<usize>,
}

/// A key in its three parts: its kind, as in `duration`, all but the noun of a count, and that noun.
pub(crate) fn parts(key: &str) -> (&str, &str, &str) {
    let kind = key.split(':').next().unwrap_or_default();
    match key.match_indices(':').nth(1).filter(|_| kind == "count") {
        Some((at, _)) => (kind, &key[..at], &key[at + 1..]),
        None => (kind, key, ""),
    }
}

/// Whether `key` is spelt as one that this module writes, so that we know what it means.
pub(crate) fn is_known(key: &str) -> bool {
    let is_number = |text: &str| Number::parse(text).is_some_and(|it| it.to_string() == text);
    match key.split(':').collect::<Vec<_>>()[..] {
        ["duration", "s" | "month" | "business_day" | "business_hour", number]
        | ["percent", number] => is_number(number),
        ["money", code, number] => {
            code.len() == 3 && code.bytes().all(|it| it.is_ascii_lowercase()) && is_number(number)
        }
        ["count", number] | ["count", number, _] => is_number(number),
        ["time", hour, minute] => [hour, minute]
            .iter()
            .all(|part| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_digit())),
        ["date", date] => {
            date.len() <= 10
                && date.len() != 8
                && date.bytes().all(|it| b"0123456789-/Q".contains(&it))
        }
        _ => false,
    }
}

/// Whether `text` starts with a duration, an amount of money, a percent or a scaled number.
pub(crate) fn starts_with_measure(text: &str) -> bool {
    let all = tokens(text, 0..text.floor_char_boundary(64));
    let is_measure =
        |unit: &Unit| !matches!(unit, Unit::Count(noun) if unit::data_size(noun).is_none());
    number::scale(Tokens(&all), 1).is_some()
        || matches!(quantity::read(Tokens(&all), 0), Found::One(quantity) if is_measure(&quantity.unit))
}

/// Every value of a page, in order.
pub(crate) fn read(page: &Page) -> Vec<Stated> {
    let mut stated = Vec::new();
    let mut tables = HashMap::<_, Vec<_>>::new();
    for block in &page.blocks {
        let columns = block.header.map(|header| {
            &*tables.entry(header).or_insert_with(|| {
                let header = tokens(page.text(), page.blocks[header].text.clone());
                cells(&header).map(read_label_unit).collect()
            })
        });
        let all = tokens(page.text(), block.text.clone());
        let row_unit = columns.and(cells(&all).next()).and_then(read_label_unit);
        for (column, cell) in cells(&all).enumerate() {
            let column_unit = columns.and_then(|units| units.get(column)?.as_ref());
            read_cell(Tokens(cell), column_unit.or(row_unit.as_ref()), &mut stated);
        }
    }
    stated
}

/// The values in `tokens`, without the units that a table's labels supply.
pub(crate) fn read_tokens(tokens: &[Token]) -> Vec<Stated> {
    let mut stated = Vec::new();
    cells(tokens).for_each(|cell| read_cell(Tokens(cell), None, &mut stated));
    stated
}

fn cells(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|token| token.text.starts_with(CELL))
}

/// The unit that the first cell of a column or a row names, as in `Price (USD)`.
fn read_label_unit(label: &[Token]) -> Option<Unit> {
    let tokens = Tokens(label);
    (0..label.len())
        .filter(|index| *index == 0 || matches!(tokens.before(*index, 1), "(" | "in" | ","))
        .find_map(|index| Some(unit::measure(tokens, index)?.0))
}

/// Reads one cell of a row, or all of another block. A lone number has `label_unit`.
fn read_cell(tokens: Tokens<'_>, label_unit: Option<&Unit>, stated: &mut Vec<Stated>) {
    let label_unit = label_unit.filter(|_| tokens.0.len() == 1);
    let mut index = 0;
    while index < tokens.0.len() {
        let date = date::read(tokens, index).map(|(date, end)| (format!("date:{date}"), end));
        if let Some((key, end)) = date.or_else(|| clock::read_time(tokens, index)) {
            let bytes = tokens.bytes(index, end);
            stated.push(Stated { key, bytes, number: None, modifiers: 0..0 });
            index = end;
            continue;
        }
        let mut add = |quantity: Quantity| {
            let end = quantity.end;
            add_quantity(tokens, quantity, label_unit, stated);
            end
        };
        index = match quantity::read(tokens, index) {
            Found::Nothing => index + 1,
            Found::Unread(end) => end,
            Found::One(quantity) => add(quantity),
            Found::Range(low, high) => {
                add(low);
                add(high)
            }
        };
    }
}

fn add_quantity(
    tokens: Tokens<'_>,
    quantity: Quantity,
    label_unit: Option<&Unit>,
    stated: &mut Vec<Stated>,
) {
    let Quantity { number, unit, start, end } = quantity;
    let is_count = matches!(unit, Unit::Count(_));
    let is_plural = tokens.text(end - 1).ends_with('s');
    if let Some(year) = date::lone_year(tokens, start).filter(|_| is_count && !is_plural) {
        let (key, bytes) = (format!("date:{year}"), tokens.bytes(start, start + 1));
        return stated.push(Stated { key, bytes, number: None, modifiers: 0..0 });
    }
    let Some(key) = label_unit.unwrap_or(&unit).key(number) else { return };
    // As in `five percent (5%)`.
    if let Some(last) = stated.last_mut()
        && (tokens.before(start, 1), tokens.text(end)) == ("(", ")")
        && start >= 2
        && last.bytes.end == tokens.0[start - 2].bytes.end
        && last.key == key
    {
        last.bytes.end = tokens.0[end].bytes.end;
        return;
    }
    let has_modifiers = |first: &usize| match unit {
        Unit::Count(_) => true,
        // A unit right after the number starts a sum of units.
        Unit::Duration(..) => {
            unit::duration(tokens, *first).is_none_or(|(_, unit_end)| unit_end == end)
        }
        Unit::Money(..) | Unit::Percent => false,
    };
    let modifiers = number::read(tokens, start)
        .map(|number| tokens.skip(number.end, &["-"]))
        .map(|first| tokens.skip(tokens.skip(first, &["calendar", "business", "working"]), &["-"]))
        .filter(|first| first + 1 < end && has_modifiers(first))
        .map_or(0..0, |first| tokens.bytes(first, end - 1));
    stated.push(Stated { key, bytes: tokens.bytes(start, end), number: Some(number), modifiers });
}
