//! The records in `cases/`, whose verdicts and digests come from other implementations.

use conformance::{assert_round_trip, decode_each_way};
use schemars::JsonSchema;
use serde_json::Value;
use trueform_core::validate::Validator;
use trueform_core::{Record, canonical};

crate::for_each_format!(
    valid_records_round_trip_with_their_digests,
    invalid_records_are_refused_at_the_change,
    the_exported_schema_gives_the_same_verdicts
);

fn lines<T: Record>(file: &str) -> Vec<String> {
    let path = format!("{}/cases/{}/{file}", env!("CARGO_MANIFEST_DIR"), T::FORMAT);
    let lines: Vec<_> = std::fs::read_to_string(path).unwrap().lines().map(String::from).collect();
    assert!(lines.len() > 80);
    lines
}

fn valid_records_round_trip_with_their_digests<T: Record>() {
    let validator = Validator::new(serde_json::from_str(T::SCHEMA).unwrap()).unwrap();
    for (json, digest) in lines::<T>("valid.jsonl").iter().zip(lines::<T>("valid.sha256")) {
        let record: T = assert_round_trip(json);
        assert_eq!(record.content_digest().unwrap().to_string(), digest, "{json}");
        let value: Value = serde_json::from_str(json).unwrap();
        assert_eq!(canonical::digest(&value).unwrap().to_string(), digest, "{json}");
        assert_eq!(validator.violations(&value), [], "{json}");
    }
}

fn invalid_records_are_refused_at_the_change<T: Record>() {
    for (json, change) in lines::<T>("invalid.jsonl").iter().zip(lines::<T>("invalid.tsv")) {
        assert!(decode_each_way::<T>(json).iter().all(Result::is_err), "{change}: {json}");

        let (place, _) = change.split_once('\t').unwrap();
        let parent =
            |pointer: &'_ str| pointer.rsplit_once('/').map(|(parent, _)| parent.to_owned());
        let error = T::from_slice(json.as_bytes()).unwrap_err();
        let pointer = error.pointer();
        let is_near = pointer == place
            || parent(place).as_deref() == Some(pointer)
            || parent(pointer).as_deref() == Some(place);
        assert!(is_near, "{change}: {error}");

        let all = T::validate(json.as_bytes());
        assert!(all.iter().any(|finding| finding.pointer == pointer), "{error}, but {all:?}");
        assert!(all.iter().all(|finding| finding.code != "schema/other"), "{all:?}");
    }
}

fn the_exported_schema_gives_the_same_verdicts<T: Record + JsonSchema>() {
    let alone = jsonschema::validator_for(schemars::schema_for!(T).as_value()).unwrap();
    let embedded = jsonschema::validator_for(schemars::schema_for!(Vec<T>).as_value()).unwrap();
    for (file, verdict) in [("valid.jsonl", true), ("invalid.jsonl", false)] {
        for json in lines::<T>(file) {
            let value: Value = serde_json::from_str(&json).unwrap();
            assert_eq!(alone.is_valid(&value), verdict, "{json}");
            assert_eq!(embedded.is_valid(&Value::Array(vec![value])), verdict, "{json}");
        }
    }
}
