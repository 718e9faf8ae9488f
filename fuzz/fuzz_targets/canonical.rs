//! Canonical JSON is that of an independent RFC 8785, and reads back as the same value.
#![cfg_attr(fuzzing, no_main)]

use trueform_core::Value;
use trueform_core::canonical::{self, Canonical};

fuzz::fuzz_target!(|json: &[u8]| {
    let Ok(value) = Value::from_slice(json) else { return };
    conformance::assert_canonical(&value, Canonical::RFC_8785.digest(&value));
    let written = Canonical::RFC_8785.to_vec(&value).ok();
    assert_eq!(canonical::to_vec(&value.clone().into()).ok(), written);
    if let Some(written) = written {
        assert_eq!(Value::from_slice(&written).unwrap(), value);
    }
});
