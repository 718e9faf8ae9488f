//! Files, references and broken schemas.

use std::fs;

use trueform_codegen::{Error, Generator, Module, SchemaError};

/// Generates from the first of `files`, with `https://example.com/lib/` in the folder `lib`.
fn generate(files: &[(&str, &str)]) -> Result<Module, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let generator = Generator::new().refs("https://example.com/lib/", folder.path().join("lib"));
    let prefix = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    generator
        .generate_file(folder.path().join(files[0].0))
        .map_err(|error| error.to_string().replace(&prefix, ""))
}

#[test]
fn a_relative_reference_is_a_file_beside_the_schema_unless_a_folder_is_given() {
    let root = r#"{"$id": "https://example.com/root.json", "type": "object", "properties": {
        "near": {"$ref": "near.yaml#/$defs/size"}, "far": {"$ref": "https://example.com/lib/far.json"}}}"#;
    let near = "$defs:\n  size:\n    enum: [small, no]\n";
    let module = generate(&[
        ("root.json", root),
        ("near.yaml", near),
        ("lib/far.json", r#"{"type": "boolean"}"#),
    ])
    .unwrap();
    assert!(module.files()["root.rs"].contains("pub far: Option<bool>"));
    assert!(module.files()["size.rs"].contains(r#""no""#));
    assert_eq!(module.sources().len(), 3);
}

#[test]
fn common_misspellings_of_a_uri_are_understood() {
    let root = r##"{"$schema": "https://json-schema.org/draft-07/schema", "$ref": "#/definitions/List<Né []>",
        "definitions": {"List<Né []>": {"type": "array", "items": [{"type": "null"}]}}}"##;
    let module = generate(&[("root.json", root)]).unwrap();
    trueform_core::validate::Validator::new(
        serde_json::from_str(&module.files()["schema.json"]).unwrap(),
    )
    .unwrap();
}

#[test]
fn every_problem_has_its_place() {
    let root = r##"{
  "type": "strin",
  "properties": {
    "a": {"$ref": "#/$defs/fo"},
    "b": {"pattern": "("},
    "c": {"$ref": "https://example.org/x.json"},
    "d": {"$ref": "other.json"}
  },
  "$defs": {"foo": {}}
}"##;
    let problems = [
        generate(&[("root.json", root), ("other.json", r#"{"minimum": "1"}"#)]),
        generate(&[("root.json", r#"{"$schema": "http://json-schema.org/draft-03/schema#"}"#)]),
        generate(&[("root.json", "{\n\"type\": }")]),
        generate(&[("root.yaml", "type: object\nrequired: name\n")]),
        generate(&[("root.yaml", "type: object\n  a: [\n")]),
        generate(&[("root.yaml", "")]),
        generate(&[("root.json", r#"{"pattern": "("}"#)]),
    ];
    insta::assert_snapshot!(problems.map(Result::unwrap_err).join("\n\n"));
}

#[test]
fn a_file_that_leads_to_itself_under_new_uris_is_refused() {
    let root = r#"{"$id": "a/b.json", "items": {"$ref": "root.json"}}"#;
    assert!(generate(&[("root.json", root)]).unwrap_err().contains("ever new URIs"));
}

#[test]
fn text_leads_to_no_file() {
    let error = Generator::new().generate("root.json", r#"{"$ref": "Cargo.toml"}"#).unwrap_err();
    assert!(
        matches!(&error, Error::Schema(SchemaError::Broken(problems)) if problems[0].finding.message.starts_with("no file is known")),
        "{error}"
    );
}
