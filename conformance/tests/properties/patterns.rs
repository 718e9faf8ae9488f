//! Each pattern's check, which uses no regex engine, against an ECMA-262 engine.

use std::fmt::Display;
use std::str::FromStr;

use conformance::check;
use proptest::prelude::*;
use trueform_core::strategy::mutated;
use trueform_core::{Digest, HexDigest, Limits, Record, Violation, codec, source};

fn agrees<T: Arbitrary + Display + FromStr<Err = Violation>>(pattern: &str) {
    let engine = regress::Regex::with_flags(pattern, "u").unwrap();
    let valid = || any::<T>().prop_map(|valid| trueform_core::Text::from(valid.to_string()));
    let near =
        mutated(valid()).prop_filter_map("no string", |value| Some(value.as_str()?.to_owned()));
    let joined =
        (valid(), any::<char>(), valid()).prop_map(|(left, c, right)| format!("{left}{c}{right}"));
    check(prop_oneof![near, joined, "[a-f0-9.:_ \n-]{0,6}"], |text| match text.parse::<T>() {
        Err(refusal) if refusal.code().ends_with("Length") => {}
        verdict => assert_eq!(verdict.is_ok(), engine.find(&text).is_some(), "{pattern}"),
    });
}

/// A pattern, and the test of the type that has it.
type Case = (&'static str, fn(&str));

const PATTERNS: &[Case] = &[
    (r"^[^:\s]+$", agrees::<braid_model::StrandId>),
    (r"^[^:\s]+:[^\s]+$", agrees::<braid_model::DependencyKey>),
    (r"^\d+\.\d+(\.\d+)?$", agrees::<opencontext::SpecVersion>),
    ("^ocb_[a-z0-9_-]+$", agrees::<opencontext::BundleId>),
    ("^[a-z0-9][a-z0-9-]*$", agrees::<opencontext::Namespace>),
    ("^[a-z][a-z0-9-]*$", agrees::<opencontext::WarningCode>),
    (r"^[a-z0-9]+(\.[a-z0-9-]+)+$", agrees::<opencontext::ExtensionName>),
    ("^sha256:[0-9a-f]{64}$", agrees::<Digest>),
    ("^(sha256):[0-9a-f]{64}$", agrees::<Digest>),
    ("^[0-9a-f]{64}$", agrees::<HexDigest>),
    (r"^[A-Z]{2}-\d{2,4}(/\w+)*", agrees::<xtask_fixture::Code>),
];

#[test]
fn each_check_agrees_with_the_engine() {
    PATTERNS.iter().for_each(|(pattern, test)| test(pattern));
}

#[test]
fn no_pattern_is_left_out() {
    let schemas = [
        braid_model::Strand::SCHEMA,
        bug_model::Bug::SCHEMA,
        opencontext::Bundle::SCHEMA,
        xyntherium::Link::SCHEMA,
    ];
    for schema in schemas.map(str::as_bytes) {
        let visit = |node: source::Node<'_>| {
            if node.pointer.ends_with("/pattern")
                && let Ok(pattern) =
                    codec::from_slice::<trueform_core::Text>(&schema[node.value], Limits::DEFAULT)
            {
                assert!(PATTERNS.iter().any(|(listed, _)| *listed == pattern), "{pattern}");
            }
        };
        source::walk(schema, Limits::DEFAULT, visit).unwrap();
    }
}
