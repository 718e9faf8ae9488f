//! A number keeps its value to the last digit.

use conformance::exact_value;
use proptest::prelude::*;
use trueform_core::canonical::Canonical;
use trueform_core::{Number, Value};

fn canonicalize(number: &str) -> Result<String, &'static str> {
    let written = Canonical::RFC_8785.to_vec(&number.parse::<Value>().unwrap());
    written.map(|bytes| String::from_utf8(bytes).unwrap()).map_err(|error| error.code())
}

#[test]
fn a_whole_number_that_would_change_has_no_digest() {
    for number in [
        "18446744073709551617",
        "100000000000000000001",
        "9007199254740993.0",
        "1152921504606846976.0",
        "-9.007199254740993e15",
    ] {
        assert_eq!(canonicalize(number), Err("digest/inexact-integer"), "{number}");
    }
    for (number, written) in [
        ("100000000000000000000", "100000000000000000000"),
        ("1152921504606847000.0", "1152921504606847000"),
        ("1e23", "1e+23"),
        ("0.10000000000000000001", "0.1"),
        ("9007199254740993.5", "9007199254740994"),
        ("-1e-400", "0"),
    ] {
        assert_eq!(canonicalize(number).as_deref(), Ok(written));
    }
}

#[test]
fn a_serde_format_that_cannot_hold_a_number_refuses_it() {
    let write = |number: &str| toml::Value::try_from(number.parse::<Number>().unwrap());
    assert_eq!(write("9007199254740993.0").unwrap().as_integer(), Some(9_007_199_254_740_993));
    let error = write("0.10000000000000000001").unwrap_err();
    assert!(error.to_string().contains("digest/inexact-number"), "{error}");
}

const LITERAL: &str = "-?(0|[1-9][0-9]{0,24})(\\.[0-9]{1,24})?([eE][-+]?[0-9]{1,3})?";

proptest! {
    #[test]
    fn divisibility_is_that_of_the_scaled_integers(factor in -99_999..99_999_i128, divisor in 1..9999_i128, offset in 0..3_i128, exponent in -400..400) {
        let dividend = factor * divisor + offset;
        let [scaled_dividend, scaled_divisor] = [dividend, divisor].map(|digits| format!("{digits}e{exponent}").parse::<Number>().unwrap());
        prop_assert_eq!(scaled_dividend.is_multiple_of(&scaled_divisor), Some(dividend % divisor == 0));
    }

    #[test]
    fn any_literal_keeps_its_value(literal in LITERAL) {
        let number: Number = literal.parse().unwrap();
        for written in [number.to_string(), Value::from(number.clone()).to_string(), serde_json::to_string(&number).unwrap()] {
            prop_assert_eq!(exact_value(&written), exact_value(&literal));
        }
        prop_assert_eq!(serde_json::from_str::<Number>(&literal).unwrap(), number);
    }

    #[test]
    fn numbers_are_ordered_by_value(left: i128, step in -2..=2_i128, shift in 0..120_u32) {
        let (left, right) = (left >> shift, (left >> shift).saturating_add(step));
        let [a, b] = [format!("{left}"), format!("{right}.0e0")].map(|n| n.parse::<Number>().unwrap());
        prop_assert_eq!(a.cmp(&b), left.cmp(&right));
        prop_assert_eq!(std::collections::HashSet::from([a, b]).len(), 1 + usize::from(left != right));
    }
}
