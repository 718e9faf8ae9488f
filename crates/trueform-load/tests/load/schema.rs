//! Naming and loading schemas.

use std::fs;
use std::path::{Path, PathBuf};

use trueform_core::{Limits, Value};
use trueform_load::{LoadOptions, Schema, SchemaLocation};

fn is_valid(schema: &Schema, json: &str) -> bool {
    schema.validator.located(json.as_bytes(), Limits::DEFAULT).is_empty()
}

#[test]
fn a_fragment_is_a_pointer_or_an_anchor() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("C#").join("s.yaml");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, "$defs: {List<T>: {$anchor: list, type: array}}").unwrap();
    let load = |fragment| Schema::from_file(format!("{}#{fragment}", path.display()).as_ref(), &[]);
    for fragment in ["list", "/$defs/List<T>", "/$defs/List%3CT%3E"] {
        let schema = load(fragment).unwrap();
        assert!(
            schema.ensure_assertions().is_ok()
                && is_valid(&schema, "[]")
                && !is_valid(&schema, "1")
        );
    }
    let message = load("/$defs/list<T>").unwrap_err().to_string();
    assert!(message.ends_with(r#"selects no schema; did you mean "List<T>"?"#), "{message}");
}

#[test]
fn a_root_with_only_definitions_lists_them() {
    for (text, fragment) in [
        ("title: Pets\n$defs: {Pet: {type: object}}", "s.yaml#/$defs/Pet"),
        (
            "openapi: 3.0.3\ncomponents: {schemas: {Pet: {type: object}}}",
            "s.yaml#/components/schemas/Pet",
        ),
    ] {
        let error =
            Schema::from_text("s.yaml", text, &[]).unwrap().ensure_assertions().unwrap_err();
        assert!(error.to_string().ends_with(fragment), "{error}");
    }
    for text in ["{}", "type: object\n$defs: {Pet: {}}"] {
        assert!(Schema::from_text("s.yaml", text, &[]).unwrap().ensure_assertions().is_ok());
    }
}

#[test]
fn openapi_3_0_has_its_own_dialect() {
    let text = "openapi: 3.0.3\ncomponents: {schemas: {Age: {type: number, nullable: true, minimum: 0, exclusiveMinimum: true}}}";
    let schema = Schema::from_text("api.yaml#/components/schemas/Age", text, &[]).unwrap();
    assert_eq!(["null", "1", "0"].map(|json| is_valid(&schema, json)), [true, true, false]);
}

#[test]
fn a_reference_cannot_leave_the_root_directory() {
    let directory = tempfile::tempdir().unwrap();
    let root_directory = directory.path().join("repository");
    fs::create_dir(&root_directory).unwrap();
    fs::write(directory.path().join("outside.json"), r#"{"type": "SECRET"}"#).unwrap();
    fs::write(root_directory.join("s.json"), r#"{"$ref": "../outside.json"}"#).unwrap();
    let options =
        LoadOptions { root_directory: Some(root_directory.clone()), ..LoadOptions::default() };
    let load = |name| Schema::load(&SchemaLocation::parse(&root_directory.join(name)), &options);
    let message = load("s.json").unwrap_err().to_string();
    assert!(message.contains("outside the directory") && !message.contains("SECRET"), "{message}");
    assert!(!load("../outside.json").unwrap_err().to_string().contains("SECRET"));
}

#[test]
fn an_invalid_pattern_is_reported_at_its_position() {
    let message =
        Schema::from_text("s.yaml", "items:\n  pattern: '('", &[]).unwrap_err().to_string();
    assert!(message.starts_with("s.yaml:2:12: /items/pattern: the pattern cannot"), "{message}");
}

#[test]
fn a_reference_inside_a_constant_is_data() {
    let text = r#"{"properties": {"responses": {"const": {"$ref": "a b"}}}}"#;
    let schema = Schema::from_text("s.json", text, &[]).unwrap();
    assert!(is_valid(&schema, r#"{"responses": {"$ref": "a b"}}"#));
}

/// Runs each test in the JSON files of `directory`, and returns their number.
fn run_suite(directory: &Path, dialect: &str, remotes: &Path) -> usize {
    let reference_directories = [("http://localhost:1234/".into(), remotes.into())];
    let (mut test_count, mut failures) = (0, Vec::new());
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")) {
        let groups: Value = fs::read_to_string(&path).unwrap().parse().unwrap();
        for group in groups.as_array().unwrap() {
            let (mut schema, name) = (group["schema"].clone(), &group["description"]);
            if let (Value::Object(members), None) = (&mut schema, group["schema"].get("$schema")) {
                members.insert("$schema".into(), dialect.into());
            }
            let schema = Schema::from_text("s.json", &schema.to_string(), &reference_directories);
            for test in group["tests"].as_array().unwrap() {
                test_count += 1;
                let verdict =
                    schema.as_ref().map(|schema| is_valid(schema, &test["data"].to_string()));
                if verdict.ok() != test["valid"].as_bool() {
                    failures.push(format!(
                        "{}: {name}: {}: {verdict:?}",
                        path.display(),
                        test["description"]
                    ));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    test_count
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn the_official_suite_passes_with_its_optional_patterns_and_numbers() {
    let schemas = PathBuf::from(std::env::var_os("TRUEFORM_CORPUS").unwrap()).join("schemas");
    for (directory, dialect) in [
        ("suite/tests/draft4", "http://json-schema.org/draft-04/schema#"),
        ("suite/tests/draft6", "http://json-schema.org/draft-06/schema#"),
        ("suite/tests/draft7", "http://json-schema.org/draft-07/schema#"),
        ("suite/tests/draft2019-09", "https://json-schema.org/draft/2019-09/schema"),
        ("suite/tests/draft2020-12", "https://json-schema.org/draft/2020-12/schema"),
        ("suite-optional", "https://json-schema.org/draft/2020-12/schema"),
    ] {
        assert!(run_suite(&schemas.join(directory), dialect, &schemas.join("suite/remotes")) > 90);
    }
}
