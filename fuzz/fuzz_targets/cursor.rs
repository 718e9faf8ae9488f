//! Our cursor reads any bytes as serde_json does.
#![cfg_attr(fuzzing, no_main)]

fuzz::fuzz_target!(|json: &[u8]| conformance::assert_reads_as_serde_json(json));
