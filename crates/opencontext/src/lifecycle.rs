//! An object's life cycle at an instant. As in the reference, times compare by milliseconds.

use crate::{Lifecycle, Timestamp, jiff};

/// The members that determine a life cycle.
pub(crate) struct Validity<'a> {
    pub(crate) valid_from: Option<&'a str>,
    pub(crate) expires: Option<&'a str>,
    /// `updated`, or else `created`.
    pub(crate) modified: Option<&'a str>,
    pub(crate) ttl: Option<&'a str>,
}

impl Validity<'_> {
    /// Never `Superseded`, which depends on other objects.
    pub(crate) fn compute_lifecycle(&self, as_of: jiff::Timestamp) -> Lifecycle {
        let as_of = as_of.as_millisecond();
        let stale_from = || parse_millis(self.modified?)?.checked_add(parse_ttl_millis(self.ttl?)?);
        if self.valid_from.and_then(parse_millis).is_some_and(|start| start > as_of) {
            Lifecycle::Future
        } else if self.expires.and_then(parse_millis).is_some_and(|end| end <= as_of) {
            Lifecycle::Expired
        } else if stale_from().is_some_and(|start| start <= as_of) {
            Lifecycle::Stale
        } else {
            Lifecycle::Current
        }
    }
}

/// The milliseconds since the epoch. `text` is a date, or any date-time that upstream's validator
/// accepts, which includes the offsets `+0200` and `+02`.
pub(crate) fn parse_millis(text: &str) -> Option<i64> {
    let parse = |text: &str| Timestamp::from(text).instant();
    let (head, minutes) = text.split_at(text.floor_char_boundary(text.len().saturating_sub(2)));
    let instant = parse(text)
        .or_else(|| parse(&format!("{text}:00")))
        .or_else(|| parse(&format!("{head}:{minutes}")))
        .or_else(|| parse(&format!("{text}T00:00:00Z")));
    instant.map(|instant| instant.as_millisecond())
}

fn parse_ttl_millis(text: &str) -> Option<i64> {
    const DAY: i64 = 86_400_000;
    let (count, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let unit_millis = match unit {
        "ms" => 1,
        "s" => 1000,
        "m" => 60_000,
        "h" => DAY / 24,
        "d" => DAY,
        "w" => 7 * DAY,
        "y" => 365 * DAY,
        _ => return None,
    };
    count.parse::<i64>().ok()?.checked_mul(unit_millis)
}
