//! Numbers of other syntaxes in JSON's spelling, with all their digits.

use num_bigint::BigUint;
use trueform_core::{Finding, rules};

/// Converting to decimal takes more than linear time. An octal or hexadecimal integer with more
/// digits than this is also past the limit of the JSON reader.
const MAX_RADIX_DIGITS: usize = 5000;

/// The decimal form of `digits`, which are all valid in `radix`. `None` if there are too many.
pub(crate) fn convert_radix(digits: &str, radix: u32) -> Option<String> {
    let digits = digits.trim_start_matches('0');
    (digits.len() <= MAX_RADIX_DIGITS)
        .then(|| BigUint::parse_bytes(digits.as_bytes(), radix).unwrap_or_default().to_string())
}

/// The finding for an integer that [`convert_radix`] refuses.
pub(crate) fn describe_excess_digits() -> Finding {
    rules::NUMBER_RANGE.at("", format!("the integer has more than {MAX_RADIX_DIGITS} digits"))
}

/// The sign of `text` as JSON spells it, and the rest.
pub(crate) fn split_sign(text: &str) -> (&'static str, &str) {
    (if text.starts_with('-') { "-" } else { "" }, text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// JSON's spelling of `+007`, `.5` and `1.e3`. `None` if `text` is not a decimal number.
pub(crate) fn normalize_decimal(text: &str) -> Option<String> {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (sign, text) = split_sign(text);
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let power = exponent.get(1..).map(|power| split_sign(power).1);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let is_number = is_digits(whole) && is_digits(fraction) && whole.len() + fraction.len() > 0;
    (is_number && power.is_none_or(|power| !power.is_empty() && is_digits(power))).then(|| {
        let or_zero = |digits| if str::is_empty(digits) { "0" } else { digits };
        let whole = or_zero(whole.trim_start_matches('0'));
        match mantissa.contains('.') {
            true => format!("{sign}{whole}.{}{exponent}", or_zero(fraction)),
            false => format!("{sign}{whole}{exponent}"),
        }
    })
}
