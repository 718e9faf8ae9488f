//! Times, as braid writes them and as its users give them.

use jiff::{SignedDuration, Timestamp as Instant};

use crate::{SkeinError, Timestamp, jiff};

/// UTC with exactly six fraction digits.
pub(crate) fn stamp(instant: Instant) -> Timestamp {
    format!("{instant:.6}").into()
}

/// Reads a time as braid reads a wake time: RFC 3339, a date for its midnight in UTC, or a number
/// of hours, days or weeks after `now`.
///
/// ```
/// let now = "2026-03-01T12:00:00Z".parse()?;
/// assert_eq!(braid_model::parse_time("2d", now)?, "2026-03-03T12:00:00Z".parse()?);
/// assert_eq!(braid_model::parse_time("2026-04-01", now)?, "2026-04-01T00:00:00Z".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If it is none of those, or lies past the year 9999.
pub fn parse_time(text: &str, now: Instant) -> Result<Instant, SkeinError> {
    let after_now = |(unit, hours): (char, i64)| {
        let count: u32 = text.strip_suffix(unit)?.parse().ok()?;
        now.checked_add(SignedDuration::from_hours(i64::from(count) * hours)).ok()
    };
    Timestamp::from(text)
        .instant()
        .or_else(|| Timestamp::from(format!("{text}T00:00:00Z")).instant())
        .or_else(|| [('h', 1), ('d', 24), ('w', 7 * 24)].into_iter().find_map(after_now))
        .ok_or_else(|| SkeinError::NotATime(text.into()))
}
