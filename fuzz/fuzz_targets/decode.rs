//! Decoding gives the verdict of the `jsonschema` crate, and what is valid is written back the same.
#![cfg_attr(fuzzing, no_main)]

use std::sync::LazyLock;

use conformance::{assert_exact, reference_validator};
use trueform_core::Record;

fuzz::fuzz_target!(|json: &str| {
    macro_rules! each {
        ($($record:ty),+) => {$({
            static JUDGE: LazyLock<jsonschema::Validator> = LazyLock::new(reference_validator::<$record>);
            if let Some(record) = assert_exact::<$record>(&JUDGE, json) {
                record.check();
            }
        })+};
    }
    each!(braid_model::Strand, bug_model::Bug, opencontext::Bundle, xyntherium::Link);
});
