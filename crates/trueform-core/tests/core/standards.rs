//! The standards' own test files, which the project may not hold.

use std::fs;
use std::path::Path;

use conformance::corpus;
use trueform_core::canonical::{self, Canonical};
use trueform_core::{DateTime, Value};

fn read_file(path: impl AsRef<Path>) -> String {
    fs::read_to_string(corpus().join(path)).unwrap()
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn the_examples_of_rfc_8785() {
    let entries = fs::read_dir(corpus().join("standards/rfc8785/input")).unwrap();
    let inputs: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        let expected =
            read_file(Path::new("standards/rfc8785/output").join(input.file_name().unwrap()));
        let json = read_file(input);
        assert_eq!(
            canonical::to_vec(&serde_json::from_str(&json).unwrap()).unwrap(),
            expected.as_bytes()
        );
        assert_eq!(
            Canonical::RFC_8785.to_vec(&json.parse::<Value>().unwrap()).unwrap(),
            expected.as_bytes()
        );
    }
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn the_date_times_of_the_json_schema_suite() {
    let suite: Value = read_file("standards/date-time.json").parse().unwrap();
    let tests =
        suite.as_array().unwrap().iter().flat_map(|group| group["tests"].as_array().unwrap());
    let texts: Vec<_> =
        tests.filter_map(|test| Some((test["data"].as_str()?, test["valid"].as_bool()?))).collect();
    assert!(texts.len() > 15);
    for (text, is_valid) in texts {
        assert_eq!(DateTime::new(text).is_ok(), is_valid, "{text:?}");
    }
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn the_formats_of_the_json_schema_suite() {
    use trueform_core::validate::Validator;

    // Draft 7 asserts `format`, but lacks `duration` and `uuid`.
    let dialect = r#"{"$id": "urn:asserting", "$schema": "https://json-schema.org/draft/2020-12/schema", "$vocabulary": {"https://json-schema.org/draft/2020-12/vocab/format-assertion": true}}"#;
    let (mut test_count, mut failures) = (0, Vec::new());
    for entry in fs::read_dir(corpus().join("schemas/suite-optional/format")).unwrap() {
        for group in read_file(entry.unwrap().path()).parse::<Value>().unwrap().as_array().unwrap()
        {
            let format = &group["schema"]["format"];
            let schema = format!(
                r#"{{"$defs": {{"dialect": {dialect}, "test": {{"$id": "urn:test", "$schema": "urn:asserting", "format": {format}}}}}}}"#
            );
            let validator = Validator::compile(&schema.parse().unwrap(), "/$defs/test").unwrap();
            for test in group["tests"].as_array().unwrap() {
                test_count += 1;
                if validator.accepts(validator.graph().entry(), &test["data"]).ok()
                    != test["valid"].as_bool()
                {
                    failures.push(format!("{format}: {}: {}", test["data"], test["description"]));
                }
            }
        }
    }
    assert!(test_count > 500 && failures.is_empty(), "{}", failures.join("\n"));
}
