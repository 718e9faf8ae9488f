use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// With this many digits, ten times a remainder still fits in a `u128`.
const MAX_DIVISOR_DIGITS: usize = 37;

/// A view of a JSON number's text, for comparing values that no machine type holds.
#[derive(Debug)]
pub(super) struct Decimal<'a> {
    /// -1, 0 or 1.
    sign: i8,
    /// From the first to the last digit that is not zero. The point may be among them.
    significant: &'a str,
    /// How many digits the whole part has. It is negative for a number below 0.1.
    magnitude: i128,
}

impl<'a> Decimal<'a> {
    pub(super) fn parse(literal: &'a str) -> Self {
        let unsigned = literal.trim_start_matches('-');
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let significant = mantissa.trim_matches(['0', '.']);
        if significant.is_empty() {
            return Self { sign: 0, significant, magnitude: 0 };
        }
        let overflow = if exponent.starts_with('-') { i128::MIN } else { i128::MAX };
        let whole_digits = mantissa.find('.').unwrap_or(mantissa.len());
        let leading_zeros =
            mantissa.bytes().filter(|byte| *byte != b'.').take_while(|byte| *byte == b'0').count();
        let shift = whole_digits as i128 - leading_zeros as i128;
        Self {
            sign: if unsigned.len() < literal.len() { -1 } else { 1 },
            significant,
            magnitude: exponent.parse().unwrap_or(overflow).saturating_add(shift),
        }
    }

    /// The significant digits, each from 0 to 9.
    pub(super) fn digits(&self) -> impl Iterator<Item = u8> {
        self.significant.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0')
    }

    /// The number, if it has no fraction. Beyond 128 bits it saturates.
    pub(super) fn as_integer(&self) -> Option<i128> {
        let scale = 10_i128.saturating_pow(self.get_exponent().min(40).try_into().ok()?);
        let append = |sum: i128, digit: u8| sum.saturating_mul(10).saturating_add(digit.into());
        Some(self.digits().fold(0, append).saturating_mul(scale) * i128::from(self.sign))
    }

    /// Whether the number has no fraction.
    pub(super) fn is_integer(&self) -> bool {
        self.get_exponent() >= 0
    }

    /// The power of ten of the last significant digit.
    fn get_exponent(&self) -> i128 {
        self.magnitude.saturating_sub(self.digits().count() as i128)
    }

    /// Whether the number is an integer times `divisor`. `None` if `divisor` is 0, or has more
    /// than [`MAX_DIVISOR_DIGITS`] significant digits.
    pub(super) fn is_multiple_of(&self, divisor: &Self) -> Option<bool> {
        if !(1..=MAX_DIVISOR_DIGITS).contains(&divisor.digits().count()) {
            return None;
        }
        let modulus = divisor.digits().fold(0, |sum, digit| sum * 10 + u128::from(digit));
        // Each zero cancels a factor 2 and a factor 5 of `modulus`, which has under 128 factors.
        let zero_count = self.get_exponent().saturating_sub(divisor.get_exponent()).min(128);
        let is_divisible = |zero_count| {
            let digits = self.digits().chain(std::iter::repeat_n(0, zero_count));
            digits.fold(0, |rest, digit| (rest * 10 + u128::from(digit)) % modulus) == 0
        };
        Some(self.sign == 0 || usize::try_from(zero_count).is_ok_and(is_divisible))
    }

    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let by_size =
            self.magnitude.cmp(&other.magnitude).then_with(|| self.digits().cmp(other.digits()));
        self.sign.cmp(&other.sign).then(if self.sign < 0 { by_size.reverse() } else { by_size })
    }
}

impl PartialEq for Decimal<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.compare(other).is_eq()
    }
}

impl Hash for Decimal<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.sign, self.magnitude).hash(state);
        self.digits().for_each(|digit| state.write_u8(digit));
    }
}
