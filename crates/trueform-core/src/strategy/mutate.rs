//! Documents that are one change away from a valid one.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::codec::{self, Encode};
use crate::validate::Invalid;
use crate::{Map, Text, Value};

/// Values at the edges of what schemas commonly allow.
const REPLACEMENTS: &[&str] = &[
    "null",
    "true",
    "0",
    "1",
    "-1",
    "2.0",
    "2.5",
    "2147483648",
    r#""""#,
    r#""x""#,
    r#"" ""#,
    "[]",
    "[0]",
    r#"["x"]"#,
    "{}",
    r#"{"x":1}"#,
    r#""2026-02-30T00:00:00Z""#,
];

/// Characters at the edges of what patterns commonly allow.
const CHARACTERS: &[char] =
    &['x', 'A', '0', ' ', '\n', ':', '.', '-', '_', '/', 'é', '١', '\u{85}', '\u{feff}', '😀'];

#[derive(Clone, Debug)]
enum Change {
    Replace(&'static str),
    /// Takes out a member, an item or a character.
    Remove(Index),
    /// Adds a member, repeats an item, or adds a character.
    Add(Index, char),
}

/// The JSON of each value of `valid`, with one change at a random place. It may still be valid.
pub fn mutated(valid: impl Strategy<Value: Encode>) -> impl Strategy<Value = Value> {
    let change = prop_oneof![
        select(REPLACEMENTS).prop_map(Change::Replace),
        any::<Index>().prop_map(Change::Remove),
        (any::<Index>(), select(CHARACTERS)).prop_map(|(at, c)| Change::Add(at, c)),
    ];
    (valid, any::<Index>(), change).prop_map(|(valid, place, change)| {
        let mut document: Value = codec::convert(&valid).unwrap_or_default();
        let mut number = place.index(count(&document));
        if let Some(value) = nth(&mut document, &mut number) {
            apply(&change, value);
        }
        document
    })
}

fn count(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count).sum(),
        Value::Object(members) => members.values().map(count).sum(),
        _ => 0,
    }
}

/// The value with this number, counting each before those inside it.
fn nth<'a>(value: &'a mut Value, number: &mut usize) -> Option<&'a mut Value> {
    let Some(rest) = number.checked_sub(1) else { return Some(value) };
    *number = rest;
    match value {
        Value::Array(items) => items.iter_mut().find_map(|item| nth(item, number)),
        Value::Object(members) => members.values_mut().find_map(|member| nth(member, number)),
        _ => None,
    }
}

fn apply(change: &Change, value: &mut Value) {
    let name =
        |members: &Map, at: &Index| members.keys().nth(at.index(members.len().max(1))).cloned();
    let byte =
        |text: &Text, at: &Index, end: usize| text.floor_char_boundary(at.index(text.len() + end));
    match (change, &mut *value) {
        (Change::Replace(json), _) => *value = json.parse().unwrap_or_default(),
        (Change::Remove(at), Value::Object(members)) => {
            _ = name(members, at).map(|name| members.remove(&name))
        }
        (Change::Remove(at), Value::Array(items)) if !items.is_empty() => {
            _ = items.remove(at.index(items.len()))
        }
        (Change::Remove(at), Value::String(text)) if !text.is_empty() => {
            _ = text.remove(byte(text, at, 0))
        }
        (Change::Add(at, c), Value::Object(members)) => {
            let like = name(members, at).unwrap_or_default();
            let copy = members.get(&like).cloned().unwrap_or_default();
            members.insert(format!("{like}{c}").into(), copy);
        }
        (Change::Add(at, _), Value::Array(items)) if !items.is_empty() => {
            items.push(at.get(items).clone())
        }
        (Change::Add(at, c), Value::String(text)) => text.insert(byte(text, at, 1), *c),
        (_, other) => *other = Value::from_iter([other.clone()]),
    }
}

/// Those [`mutated`] documents that have exactly one violation.
pub fn invalid<T: crate::Record>(
    valid: impl Strategy<Value = T>,
) -> impl Strategy<Value = Invalid> {
    mutated(valid).prop_filter_map("not exactly one violation", |document| {
        let [finding] = T::validate(&codec::to_vec(&document)).try_into().ok()?;
        Some(Invalid { document, finding })
    })
}
