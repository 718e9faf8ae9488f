use jiff::civil;

use super::time_text::TimeText;
use crate::Violation;
use crate::codec::FromText;

/// A string that is meant to be a date-time, where the schema does not assert the format.
///
/// It keeps its text, and compares and sorts as text. Compare [`instant`](Self::instant)s to order
/// by time.
///
/// ```
/// use trueform_core::Timestamp;
///
/// let noon = Timestamp::from("2026-01-31T14:00:00.000+02:00");
/// assert_eq!(noon.instant(), "2026-01-31T12:00:00Z".parse().ok());
/// assert_eq!(Timestamp::from("yesterday").instant(), None);
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(TimeText);

/// An RFC 3339 date-time. It keeps its text, and compares and sorts as text.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DateTime(TimeText);

impl Timestamp {
    /// The instant, if the text names one.
    ///
    /// This reads RFC 3339, and also a space for the `T`, U+2212 for the minus, and second 60 in
    /// any minute. A leap second is the last nanosecond of second 59, and the end of the year 9999
    /// is [`jiff::Timestamp::MAX`].
    pub fn instant(&self) -> Option<jiff::Timestamp> {
        Parts::parse(self).map(|parts| parts.instant())
    }

    /// Whether it has an [`instant`](Self::instant).
    pub fn is_readable(&self) -> bool {
        Parts::parse(self).is_some()
    }
}

impl DateTime {
    #[inline]
    pub(crate) fn is_rfc_3339(text: &str) -> bool {
        Parts::parse(text).is_some_and(|parts| parts.is_rfc_3339)
    }

    /// The instant. A leap second is the last nanosecond of second 59, and the end of the year
    /// 9999 is [`jiff::Timestamp::MAX`].
    pub fn instant(&self) -> jiff::Timestamp {
        Parts::parse(self).map(|parts| parts.instant()).unwrap_or_default()
    }
}

impl FromText for Timestamp {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        Ok(text.into())
    }
}

impl FromText for DateTime {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        if Self::is_rfc_3339(text) {
            Ok(Self(text.into()))
        } else {
            Err(Violation::not_date_time(text))
        }
    }
}

impl From<&str> for Timestamp {
    #[inline]
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Timestamp {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<DateTime> for Timestamp {
    fn from(date_time: DateTime) -> Self {
        Self(date_time.0)
    }
}

/// Writes UTC, with as many fraction digits as it takes.
impl From<jiff::Timestamp> for Timestamp {
    fn from(instant: jiff::Timestamp) -> Self {
        instant.to_string().into()
    }
}

impl From<&DateTime> for jiff::Timestamp {
    fn from(date_time: &DateTime) -> Self {
        date_time.instant()
    }
}

/// Fails if it has no [`instant`](Timestamp::instant).
impl TryFrom<&Timestamp> for jiff::Timestamp {
    type Error = Violation;

    fn try_from(timestamp: &Timestamp) -> Result<Self, Violation> {
        timestamp.instant().ok_or_else(|| Violation::not_date_time(timestamp))
    }
}

/// Writes UTC, with as many fraction digits as it takes. Fails before the year 0.
impl TryFrom<jiff::Timestamp> for DateTime {
    type Error = Violation;

    fn try_from(instant: jiff::Timestamp) -> Result<Self, Violation> {
        instant.to_string().parse()
    }
}

crate::__private::impl_text!(Timestamp);
crate::__private::impl_checked_text!(DateTime);

/// A parsed date-time. jiff's parser cannot validate RFC 3339: it also accepts much of ISO 8601,
/// and refuses a fraction of more than nine digits.
struct Parts<'a> {
    local: civil::DateTime,
    is_leap_second: bool,
    fraction: &'a [u8],
    offset_minutes: i32,
    is_rfc_3339: bool,
}

impl<'a> Parts<'a> {
    #[inline]
    fn parse(text: &'a str) -> Option<Self> {
        let (fixed, rest) = text.as_bytes().split_first_chunk::<19>()?;
        let [_, _, _, _, b'-', _, _, b'-', _, _, separator, _, _, b':', _, _, b':', _, _] = *fixed
        else {
            return None;
        };
        let at = |index: usize| two_digits(fixed[index], fixed[index + 1]);
        let year = i16::from(at(0)?) * 100 + i16::from(at(2)?);
        let (hour, minute, second) = (at(11)?, at(14)?, at(17)?);
        let is_leap_second = second == 60;
        let second = second - i8::from(is_leap_second);
        let local = civil::DateTime::new(year, at(5)?, at(8)?, hour, minute, second, 0).ok()?;

        let (fraction, zone) = match rest {
            [b'.', rest @ ..] => match rest.iter().take_while(|b| b.is_ascii_digit()).count() {
                0 => return None,
                digits => rest.split_at(digits),
            },
            _ => rest.split_at(0),
        };
        let offset_minutes = match zone {
            [b'Z' | b'z'] => 0,
            [b'+', offset @ ..] => minutes(offset)?,
            [b'-', offset @ ..] | [0xE2, 0x88, 0x92, offset @ ..] => -minutes(offset)?,
            _ => return None,
        };
        let utc_minute =
            (i32::from(hour) * 60 + i32::from(minute) - offset_minutes).rem_euclid(1440);
        let is_rfc_3339 = separator != b' '
            && zone.first() != Some(&0xE2)
            && (!is_leap_second || utc_minute == 1439);
        matches!(separator, b'T' | b't' | b' ').then_some(Self {
            local,
            is_leap_second,
            fraction,
            offset_minutes,
            is_rfc_3339,
        })
    }

    fn instant(&self) -> jiff::Timestamp {
        let digits = self.fraction.iter().chain(&[b'0'; 9]).take(9);
        let nanos = digits.fold(0, |nanos, digit| nanos * 10 + i32::from(digit - b'0'));
        let nanos = if self.is_leap_second { 999_999_999 } else { nanos };
        let since_epoch = self.local.duration_since(civil::date(1970, 1, 1).into());
        let seconds = since_epoch.as_secs() - i64::from(self.offset_minutes) * 60;
        jiff::Timestamp::new(seconds, nanos).unwrap_or(jiff::Timestamp::MAX)
    }
}

#[inline]
fn two_digits(tens: u8, ones: u8) -> Option<i8> {
    (tens.is_ascii_digit() && ones.is_ascii_digit())
        .then(|| ((tens - b'0') * 10 + (ones - b'0')).cast_signed())
}

fn minutes(offset: &[u8]) -> Option<i32> {
    let [h1, h2, b':', m1, m2] = *offset else { return None };
    let (hours, minutes) = (two_digits(h1, h2)?, two_digits(m1, m2)?);
    (hours < 24 && minutes < 60).then(|| i32::from(hours) * 60 + i32::from(minutes))
}
