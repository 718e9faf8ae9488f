//! The parts of core that only generated code calls.

use trueform_codegen::Generator;
use trueform_core::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Listed {
    Tenth,
    Long,
}

trueform_core::__private::impl_constants!(Listed {
    Tenth = "0.1",
    Long = "12345678901234567890123",
});

impl Record for Listed {
    const FORMAT: &'static str = "Listed";
    const SCHEMA: &'static str = r#"{"enum": [0.1, 12345678901234567890123]}"#;
}

#[test]
fn a_listed_number_keeps_its_digits() {
    let long = "12345678901234567890123";
    let module = Generator::new().generate("root.json", Listed::SCHEMA).unwrap();
    assert!(module.files()["root.rs"].contains(&format!("= {long:?}")));
    assert_eq!(Listed::from_slice(long.as_bytes()).unwrap().to_vec(), long.as_bytes());
    assert_eq!(Listed::Long.value().to_string(), long);
}

#[test]
fn a_number_that_only_rounds_to_a_listed_one_is_refused() {
    for json in ["0.10000000000000000001", "12345678901234567890124"] {
        let error = Listed::from_slice(json.as_bytes()).unwrap_err();
        assert_eq!(error.code(), "schema/enum");
    }
}
