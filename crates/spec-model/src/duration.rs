//! Durations, as Go writes them.

use trueform_core::message::quote;

use crate::rules::DURATION;
use crate::{Violation, jiff};

/// Go's range is that of 64 signed bits, whose least value has this magnitude.
const MAX_MAGNITUDE: u64 = 1 << 63;

/// Reads a duration as Go's `time.ParseDuration` does, with the same rounding.
///
/// ```
/// assert_eq!(spec_model::parse_duration("1m2.5s")?.as_millis(), 62_500);
/// # Ok::<(), spec_model::Violation>(())
/// ```
///
/// # Errors
///
/// If Go would refuse it.
pub fn parse_duration(text: &str) -> Result<jiff::SignedDuration, Violation> {
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let nanos = sum(unsigned).and_then(|nanos| i64::try_from(sign * i128::from(nanos)).ok());
    nanos.map(jiff::SignedDuration::from_nanos).ok_or_else(|| {
        Violation::new(
            &DURATION,
            format!("found {}, expected a duration such as \"1.5ms\"", quote(text)),
        )
    })
}

fn sum(mut text: &str) -> Option<u64> {
    if text == "0" {
        return Some(0);
    }
    let is_numeric = |c: char| c == '.' || c.is_ascii_digit();
    let mut total = None;
    while !text.is_empty() {
        let (number, rest) = text.split_at(text.find(|c| !is_numeric(c))?);
        let (unit, rest) = rest.split_at(rest.find(is_numeric).unwrap_or(rest.len()));
        total = Some(nanos(number, unit)?.checked_add(total.unwrap_or(0))?);
        text = rest;
    }
    total
}

fn nanos(number: &str, unit: &str) -> Option<u64> {
    let unit: u64 = match unit {
        "ns" => 1,
        "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
        "ms" => 1_000_000,
        "s" => 1_000_000_000,
        "m" => 60_000_000_000,
        "h" => 3_600_000_000_000,
        _ => return None,
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if whole.len() + fraction.len() == 0 || fraction.contains('.') {
        return None;
    }
    let whole: u64 = if whole.is_empty() { 0 } else { whole.parse().ok()? };

    // Digits past 63 bits are dropped, and the rest goes through a double.
    let (mut numerator, mut denominator) = (0_u64, 1_f64);
    for digit in fraction.bytes().map(|digit| u64::from(digit - b'0')) {
        match numerator.checked_mul(10).and_then(|tens| tens.checked_add(digit)) {
            Some(more @ ..=MAX_MAGNITUDE) => (numerator, denominator) = (more, denominator * 10.0),
            _ => break,
        }
    }
    whole.checked_mul(unit)?.checked_add((numerator as f64 * (unit as f64 / denominator)) as u64)
}
