use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU64;

use super::decimal::Decimal;
use crate::codec::{Decode, Encode, Input, Output};
use crate::message::abridged;
use crate::{Violation, rules};

/// Every integer of at most this magnitude is a double.
const MAX_SAFE: u64 = 1 << 53;

/// A normal double keeps every decimal with at most this many digits.
const SAFE_DIGITS: usize = 15;

/// A JSON number, exact to its last digit.
///
/// Numbers compare by value, so `1` equals `1.0`. One that is made from a double stands for the
/// shortest decimal that reads back as it, which is also what RFC 8785 writes.
///
/// ```
/// use trueform_core::Number;
///
/// let long: Number = "12345678901234567890123".parse()?;
/// assert_eq!(long.to_string(), "12345678901234567890123");
/// assert!(long > "1.2345678901234567890122e22".parse()?);
/// # Ok::<(), trueform_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Number(pub(crate) Digits);

#[derive(Clone)]
pub(crate) enum Digits {
    Unsigned(u64),
    Negative(i64),
    Double(f64),
    /// The text of a number that none of the others can hold.
    Literal(Box<str>),
}

impl Number {
    /// The number, if it is an integer in this range. `3.0` is one.
    pub fn as_u64(&self) -> Option<u64> {
        self.as_integer()?.try_into().ok()
    }

    /// The number, if it is an integer in this range. `3.0` is one.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_integer()?.try_into().ok()
    }

    /// Whether it has no fraction, however small.
    #[inline]
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Digits::Unsigned(_) | Digits::Negative(_) => true,
            Digits::Double(value) => value.fract() == 0.0,
            Digits::Literal(literal) => Decimal::parse(literal).is_integer(),
        }
    }

    /// Whether it is an integer times `divisor`, exactly. `None` if `divisor` is 0, or has more
    /// than 37 significant digits.
    pub fn is_multiple_of(&self, divisor: &Self) -> Option<bool> {
        if let (Digits::Unsigned(value), Digits::Unsigned(divisor)) = (&self.0, &divisor.0) {
            return Some(value.checked_rem(*divisor)? == 0);
        }
        Decimal::parse(&self.to_string()).is_multiple_of(&Decimal::parse(&divisor.to_string()))
    }

    /// Whether draft 4 takes it for an integer: it was written with no fraction and no exponent.
    /// The spelling of `-0`, and of a double past 64 bits, is not kept, so those count as well.
    pub(crate) fn is_integer_literal(&self) -> bool {
        match &self.0 {
            Digits::Unsigned(_) | Digits::Negative(_) => true,
            Digits::Double(value) if *value == 0.0 => value.is_sign_negative(),
            Digits::Double(value) => !(i64::MIN as f64..u64::MAX as f64).contains(value),
            Digits::Literal(literal) => !literal.contains(['.', 'e', 'E']),
        }
    }

    /// The nearest finite double.
    pub fn as_f64(&self) -> f64 {
        self.rounded().clamp(f64::MIN, f64::MAX)
    }

    /// The nearest double, as JavaScript reads it. That may be infinite.
    pub(crate) fn rounded(&self) -> f64 {
        match &self.0 {
            Digits::Unsigned(value) => *value as f64,
            Digits::Negative(value) => *value as f64,
            Digits::Double(value) => *value,
            Digits::Literal(literal) => literal.parse().unwrap_or_default(),
        }
    }

    /// The number, if it has no fraction. Beyond 128 bits it saturates.
    #[inline]
    pub(crate) fn as_integer(&self) -> Option<i128> {
        match self.0 {
            Digits::Unsigned(value) => Some(value.into()),
            Digits::Negative(value) => Some(value.into()),
            Digits::Double(value) if value.abs() <= MAX_SAFE as f64 => {
                (value.fract() == 0.0).then_some(value as i128)
            }
            _ => Decimal::parse(&self.to_string()).as_integer(),
        }
    }

    /// Whether the nearest double has the same value as this number.
    #[inline]
    pub(crate) fn fits_double(&self) -> bool {
        match self.0 {
            Digits::Unsigned(value) if value <= MAX_SAFE => true,
            Digits::Negative(value) if value.unsigned_abs() <= MAX_SAFE => true,
            Digits::Double(_) => true,
            Digits::Literal(_) => false,
            _ => Self(Digits::Double(self.rounded())) == *self,
        }
    }

    /// Converts the text of a JSON number.
    #[inline]
    pub(crate) fn from_literal(literal: &str) -> Self {
        if let Ok(unsigned) = literal.parse::<u64>() {
            return unsigned.into();
        }
        match literal.parse::<i64>() {
            // Zero is here only as `-0`, which keeps its sign as a double.
            Ok(negative) if negative != 0 => negative.into(),
            _ => Self::from_long_literal(literal),
        }
    }

    /// Converts the text of a JSON number that is no 64-bit integer.
    pub(crate) fn from_long_literal(literal: &str) -> Self {
        let double: f64 = literal.parse().unwrap_or(f64::NAN);
        // With a point or an exponent, at least one character after the sign is no digit.
        let is_short = literal.len() <= SAFE_DIGITS + 1 + usize::from(literal.starts_with('-'));
        let is_shortest = || {
            let mut buffer = zmij::Buffer::new();
            let shortest = buffer.format_finite(double);
            shortest == literal || Decimal::parse(shortest) == Decimal::parse(literal)
        };
        let is_exact = is_short && double.is_normal() || double.is_finite() && is_shortest();
        Self(if is_exact { Digits::Double(double) } else { Digits::Literal(literal.into()) })
    }

    /// The number as a message shows it.
    pub(crate) fn abridged(&self) -> String {
        abridged(&self.to_string()).into_owned()
    }

    /// The refusal of a number that would be rounded.
    #[cold]
    pub(crate) fn inexact(&self) -> Violation {
        let mut buffer = ryu_js::Buffer::new();
        let (found, rounded) = (self.abridged(), buffer.format(self.rounded()));
        Violation::new(&rules::INEXACT_NUMBER, format!("found {found}, which rounds to {rounded}"))
    }

    pub(crate) fn too_large() -> Violation {
        Violation::new(&rules::NUMBER_RANGE, "the number is outside the range of a double")
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Digits::Unsigned(left), Digits::Unsigned(right)) = (&self.0, &other.0) {
            return left.cmp(right);
        }
        // Rounding never swaps two numbers, so only a tie needs a closer look.
        let by_doubles = self.rounded().partial_cmp(&other.rounded());
        by_doubles.unwrap_or(Ordering::Equal).then_with(|| match (&self.0, &other.0) {
            (Digits::Negative(left), Digits::Negative(right)) => left.cmp(right),
            (Digits::Double(_), Digits::Double(_)) => Ordering::Equal,
            _ => Decimal::parse(&self.to_string()).compare(&Decimal::parse(&other.to_string())),
        })
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if self.fits_double() {
            // The sum turns -0 into 0.
            (self.rounded() + 0.0).to_bits().hash(state);
        } else {
            Decimal::parse(&self.to_string()).hash(state);
        }
    }
}

impl From<u64> for Number {
    #[inline]
    fn from(value: u64) -> Self {
        Self(Digits::Unsigned(value))
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(value: i64) -> Self {
        Self(u64::try_from(value).map_or(Digits::Negative(value), Digits::Unsigned))
    }
}

macro_rules! from_narrow_integers {
    ($($integer:ty),+) => {$(
        impl From<$integer> for Number {
            #[inline]
            fn from(value: $integer) -> Self {
                i64::from(value).into()
            }
        }
    )+};
}

from_narrow_integers!(i8, i16, i32, u8, u16, u32);

impl From<NonZeroU64> for Number {
    #[inline]
    fn from(value: NonZeroU64) -> Self {
        value.get().into()
    }
}

/// Fails for infinities and NaN, which JSON cannot write.
impl TryFrom<f64> for Number {
    type Error = Violation;

    fn try_from(value: f64) -> Result<Self, Violation> {
        if value.is_finite() { Ok(Self(Digits::Double(value))) } else { Err(Self::too_large()) }
    }
}

/// Keeps all the digits that `number` has.
impl TryFrom<&serde_json::Number> for Number {
    type Error = Violation;

    fn try_from(number: &serde_json::Number) -> Result<Self, Violation> {
        match number.as_u64() {
            Some(unsigned) => Ok(unsigned.into()),
            None => Ok(number.to_string().parse::<Self>().map_err(crate::Finding::from)?),
        }
    }
}

/// Beyond 64-bit integers this is the nearest double, which is all that serde_json holds.
impl From<&Number> for serde_json::Number {
    fn from(number: &Number) -> Self {
        let integer = match number.0 {
            Digits::Double(_) => None,
            _ => number.as_u64().map(Self::from).or_else(|| number.as_i64().map(Self::from)),
        };
        integer.or_else(|| Self::from_f64(number.as_f64())).unwrap_or_else(|| 0.into())
    }
}

/// Reads the text of a JSON number.
impl std::str::FromStr for Number {
    type Err = crate::Error;

    fn from_str(json: &str) -> Result<Self, crate::Error> {
        crate::codec::from_slice(json.as_bytes(), crate::Limits::DEFAULT)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Digits::Unsigned(value) => fmt::Display::fmt(value, f),
            Digits::Negative(value) => fmt::Display::fmt(value, f),
            Digits::Double(value) if f.precision().is_some() => fmt::Debug::fmt(value, f),
            // `Debug` may break a tie between two shortest spellings differently from `zmij`.
            Digits::Double(value) => {
                let mut buffer = zmij::Buffer::new();
                f.pad_integral(value.is_sign_positive(), "", buffer.format_finite(value.abs()))
            }
            Digits::Literal(literal) => {
                f.pad_integral(!literal.starts_with('-'), "", literal.trim_start_matches('-'))
            }
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Decode for Number {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.number("a number")
    }
}

impl Encode for Number {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.number(self)
    }
}

crate::__private::impl_serde!(Number);
