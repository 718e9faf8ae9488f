//! A number keeps its value to the last digit.

use braid_model::Strand;
use conformance::assert_round_trip;
use opencontext::Bundle;
use trueform_core::Record;

use crate::common_faults::{bundle, strand};

fn holding(number: &str) -> String {
    bundle(&format!(r#""extensions":{{"x.y":[{number}]}}"#))
}

#[test]
fn long_numbers_are_written_as_they_were_read() {
    let long_fraction = format!("0.{}", "1234567890".repeat(1000));
    for number in [
        "12345678901234567890123",
        "-9223372036854775809",
        "0.10000000000000001",
        "1e-400",
        &long_fraction,
    ] {
        let record: Bundle = assert_round_trip(&holding(number));
        assert!(String::from_utf8(record.to_vec()).unwrap().contains(number));
    }
    for number in ["1e400".into(), "9".repeat(4300)] {
        let record: Bundle = holding(&number).parse().unwrap();
        assert!(serde_json::to_string(&record).unwrap().contains(&number));
        assert_eq!(record.content_digest().unwrap_err().code(), "json/number-range");
    }
    assert_eq!(
        holding(&"9".repeat(4301)).parse::<Bundle>().unwrap_err().code(),
        "json/number-range"
    );
}

#[test]
fn an_integer_member_is_exact_however_it_is_spelt() {
    for spelling in ["1152921504606846976.0", "1.152921504606846976e18", "115292150460684697600e-2"]
    {
        let json = strand(&format!(r#""priority":{spelling}"#));
        assert_eq!(json.parse::<Strand>().unwrap().priority, 1 << 60);
        assert_eq!(serde_json::from_str::<Strand>(&json).unwrap().priority, 1 << 60);
    }
}

#[test]
fn a_fraction_that_no_double_shows_is_not_an_integer() {
    let json = strand(r#""priority":2.0000000000000000001"#);
    assert_eq!(json.parse::<Strand>().unwrap_err().code(), "schema/type");
    assert!(serde_json::from_str::<Strand>(&json).is_err());
}
