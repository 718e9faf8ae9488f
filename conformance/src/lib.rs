//! What the tests here, in the format crates and in the command share.
//!
//! `.ci/run` runs the tests twice, the second time with serde_json's `preserve_order` and
//! `arbitrary_precision`, which any crate in a user's build can turn on.

pub mod server;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/generator.md")]
struct Generator;

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Library;

#[cfg(doctest)]
#[doc = include_str!("../../docs/samples.md")]
struct Samples;

#[cfg(doctest)]
#[doc = include_str!("../../docs/compatibility.md")]
struct Compatibility;

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::Value;
use serde_json::value::RawValue;
use trueform_core::validate::Validator;
use trueform_core::{Digest, Limits, Record, rules};

/// The folder of reference material that the ignored tests read.
///
/// # Panics
///
/// If `TRUEFORM_CORPUS` is not set.
pub fn corpus() -> PathBuf {
    std::env::var_os("TRUEFORM_CORPUS").expect("set TRUEFORM_CORPUS").into()
}

/// A runner with a fixed seed. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for more cases, or for
/// others.
pub fn runner() -> TestRunner {
    let mut config = ProptestConfig {
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        ..ProptestConfig::default()
    };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    TestRunner::new(config)
}

/// Runs `property` on values of `strategy`, and fails with the least one that breaks it.
pub fn check<S: Strategy>(strategy: S, property: impl Fn(S::Value)) {
    let test = |value| {
        property(value);
        Ok(())
    };
    runner().run(&strategy, test).unwrap_or_else(|failure| panic!("{failure}"));
}

/// Holds our reading of any bytes to serde_json's.
///
/// # Panics
///
/// If they differ, other than as the README's limits say, or on a byte order mark.
pub fn assert_reads_as_serde_json(json: &[u8]) {
    let shown = String::from_utf8_lossy(json);
    let without_mark = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    match (trueform_core::Value::from_slice(json), serde_json::from_slice::<Value>(without_mark)) {
        (Ok(ours), Ok(_)) => {
            let text = String::from_utf8_lossy(without_mark);
            assert_eq!(exact_value(&ours.to_string()), exact_value(&text), "{shown}");
        }
        (Ok(_), Err(theirs)) => {
            let limits = ["number out of range", "recursion limit"];
            assert!(
                limits.iter().any(|it| theirs.to_string().starts_with(it)),
                "{theirs}: {shown}"
            );
        }
        (Err(ours), Ok(_)) => {
            assert!(
                ["json/duplicate-member", "json/number-range"].contains(&ours.code()),
                "{ours}: {shown}"
            );
        }
        // The cursor has no words of its own, so a second reading must have found the fault too.
        (Err(ours), Err(_)) => assert!(
            !ours.message().is_empty() && !ours.code().starts_with("schema/"),
            "{ours}: {shown}"
        ),
    }
}

/// The `jsonschema` crate's validator for `T`, with default options: the judge of exactness.
pub fn reference_validator<T: Record>() -> jsonschema::Validator {
    jsonschema::validator_for(&serde_json::from_str(T::SCHEMA).unwrap()).unwrap()
}

/// `json` in a form that is equal for two texts exactly when their values are, to the last digit.
/// It shares no code with the crates that are tested.
///
/// # Panics
///
/// If `json` is not JSON.
pub fn exact_value(json: &str) -> Value {
    let exact = |raw: &RawValue| exact_value(raw.get());
    let json = json.trim();
    match json.as_bytes()[0] {
        b'[' => {
            serde_json::from_str::<Vec<&RawValue>>(json).unwrap().into_iter().map(exact).collect()
        }
        b'{' => {
            let members: BTreeMap<String, &RawValue> = serde_json::from_str(json).unwrap();
            members.into_iter().map(|(name, raw)| (name, exact(raw))).collect()
        }
        b'"' => format!("text {}", serde_json::from_str::<String>(json).unwrap()).into(),
        b'n' | b't' | b'f' => json.into(),
        _ => {
            let (mantissa, exponent) = json.split_once(['e', 'E']).unwrap_or((json, "0"));
            let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let digits = format!("{}{fraction}", whole.trim_start_matches('-'));
            let zeros = digits.len() - digits.trim_end_matches('0').len();
            let shift = zeros as i128 - fraction.len() as i128;
            let exponent = match exponent.parse::<i64>() {
                Ok(exponent) => (i128::from(exponent) + shift).to_string(),
                // A number with such an exponent is written back as it was spelt.
                Err(_) => format!("{exponent}{shift:+}"),
            };
            match digits.trim_matches('0') {
                "" => "0".into(),
                digits => {
                    format!("{}{digits}e{exponent}", if whole.starts_with('-') { "-" } else { "" })
                        .into()
                }
            }
        }
    }
}

/// `json`, decoded through each of the ways in: `from_slice`, `from_str` and `from_value`.
pub fn decode_each_way<T: Record>(json: &str) -> [Result<T, String>; 3] {
    let text = |error: serde_json::Error| error.to_string();
    [
        T::from_slice(json.as_bytes()).map_err(|error| error.to_string()),
        serde_json::from_str(json).map_err(text),
        serde_json::from_str::<Value>(json).and_then(serde_json::from_value).map_err(text),
    ]
}

/// Checks that every way in accepts `json`, and that every way out gives the same value back.
///
/// # Panics
///
/// If not.
pub fn assert_round_trip<T: Record>(json: &str) -> T {
    let [record, from_str, from_value] =
        decode_each_way::<T>(json).map(|decoded| decoded.unwrap_or_else(|e| panic!("{e}: {json}")));
    assert_eq!(record, from_str, "{json}");
    let written = |record: &T| exact_value(&String::from_utf8(record.to_vec()).unwrap());
    assert_eq!(written(&record), exact_value(json), "changed on the way");
    assert_eq!(record.to_vec(), serde_json::to_vec(&record).unwrap(), "{json}");
    assert_eq!(record.to_vec_pretty(), serde_json::to_vec_pretty(&record).unwrap(), "{json}");

    // A `serde_json::Value` may have rounded a long number. Nothing more may be lost on that way.
    let held = exact_value(&serde_json::from_str::<Value>(json).unwrap().to_string());
    assert_eq!(written(&from_value), held, "changed on the way from a value");
    let to_value = exact_value(&serde_json::to_value(&from_value).unwrap().to_string());
    assert_eq!(to_value, held, "changed on the way to a value");
    record
}

/// Checks that decoding `json` as a `T`, in every way, gives the verdict of `judge`, and that a
/// valid record is written back the same. Returns that record.
///
/// # Panics
///
/// If not. A refusal of our own is no disagreement, if the document has what its code says.
pub fn assert_exact<T: Record>(judge: &jsonschema::Validator, json: &str) -> Option<T> {
    let parsed = serde_json::from_str::<Value>(json.strip_prefix('\u{feff}').unwrap_or(json));
    let decoded = T::from_slice(json.as_bytes());
    if let Ok(document) = &parsed {
        // `Record::validate` asks the validator only once decoding has failed, so it is asked here.
        let findings = with_validator::<T, _>(|validator| validator.violations(document));
        assert_eq!(findings.is_empty(), judge.is_valid(document), "{findings:?}: {json}");
    }
    match decoded {
        // serde_json cannot give the judge a number that is too large for a double.
        Ok(record)
            if record.content_digest().is_err_and(|e| e.code() == rules::NUMBER_RANGE.code) =>
        {
            return Some(record);
        }
        Ok(_) => {
            let document = parsed.unwrap_or_else(|error| panic!("accepted, but {error}: {json}"));
            assert!(judge.is_valid(&document), "accepted, but invalid: {json}");
            return Some(assert_round_trip(json.trim_start_matches('\u{feff}')));
        }
        Err(error) if is_own_refusal(&error, json) => {}
        Err(error) => {
            assert!(
                !parsed.is_ok_and(|document| judge.is_valid(&document)),
                "valid, but {error}: {json}"
            );
            assert!(decode_each_way::<T>(json).iter().all(Result::is_err), "serde accepts {json}");
        }
    }
    None
}

fn with_validator<T: Record, R>(ask: impl FnOnce(&Validator) -> R) -> R {
    thread_local!(static COMPILED: RefCell<HashMap<TypeId, Validator>> = RefCell::default());
    let compile = || Validator::new(serde_json::from_str(T::SCHEMA).unwrap()).unwrap();
    COMPILED.with_borrow_mut(|all| ask(all.entry(TypeId::of::<T>()).or_insert_with(compile)))
}

/// Whether `error` is one of the refusals beyond the schema, and the text at its place bears it out.
fn is_own_refusal(error: &trueform_core::Error, json: &str) -> bool {
    let span = error.span().unwrap_or_default();
    let text = json.get(span.clone()).unwrap_or_default();
    let size = text.parse::<f64>().map(f64::abs);
    match error.code() {
        "json/integer-range" => size.is_ok_and(|size| size >= i64::MAX as f64),
        "json/number-range" => size.is_ok_and(f64::is_infinite) || json.len() > 4300,
        "json/duplicate-member" => serde_json::from_str::<String>(text).is_ok(),
        "limit/depth" => json.matches(['[', '{']).count() > Limits::DEFAULT.depth(),
        _ => false,
    }
}

/// Checks that `digest`, unless it was refused for a whole number that would change, is that of an independent RFC 8785.
///
/// # Panics
///
/// If not.
pub fn assert_canonical(
    value: &trueform_core::Value,
    digest: Result<Digest, trueform_core::Error>,
) {
    match digest {
        Ok(digest) => assert_eq!(
            digest,
            Digest::of(serde_json_canonicalizer::pipe(&value.to_string()).unwrap()),
            "{value}"
        ),
        Err(error) => {
            let json = value.to_string();
            let span = trueform_core::Error::at_pointer(error.clone(), json.as_bytes()).span();
            let number = &json[span.unwrap()];
            let double: f64 = number.parse().unwrap();
            let rule =
                if double.is_finite() { rules::INEXACT_INTEGER } else { rules::NUMBER_RANGE };
            assert_eq!(error.code(), rule.code, "{value}");
            if double.is_finite() {
                let canonical = serde_json_canonicalizer::to_string(&double).unwrap();
                let exact = exact_value(number);
                let is_whole = !exact.as_str().unwrap().contains("e-");
                assert!(is_whole && exact != exact_value(&canonical), "refused {number}");
            }
        }
    }
}
