//! The code for what no type enforces, and the features of core that it needs.

use serde_json::{Value, json};
use trueform_codegen::{Generator, Module};

fn generate(generator: Generator, schema: &Value) -> Module {
    generator.generate("job.json", &schema.to_string()).unwrap()
}

#[test]
fn a_predicate_has_only_the_keywords_that_no_type_enforces() {
    let schema = r##"{
        "type": "object",
        "properties": {"uses": {"type": "string"}, "run": {"type": "string"}, "tags": {"type": "array"}},
        "dependentRequired": {"run": ["tags"]},
        "if": {"required": ["uses"]},
        "then": {"not": {"required": ["run"]}, "properties": {"tags": {"$ref": "#/$defs/tags"}}},
        "dependentSchemas": {"uses": {"patternProperties": {"^with-": {"minimum": 0.1}}}},
        "unevaluatedProperties": false,
        "$defs": {"tags": {"items": {"enum": [1, "ci"]}}}
    }"##;
    let module = Generator::new().generate("job.json", schema).unwrap();
    insta::assert_snapshot!(module.files()["job.rs"].clone() + &module.files()["predicates.rs"]);
}

#[test]
fn a_module_lists_the_features_that_it_needs() {
    let string = |keyword: &str, operand: &str| json!({"type": "string", keyword: operand});
    for (schema, features) in [
        (string("pattern", "^[a-z]+$"), &[][..]),
        (string("pattern", "a|b"), &["regex"]),
        (json!({"not": string("pattern", "a|b")}), &["regex"]),
        (json!({"not": {"patternProperties": {"a|b": false}}}), &["regex"]),
        (string("format", "date-time"), &[]),
        (json!({"items": string("format", "uri")}), &["formats"]),
        (json!({"not": string("format", "idn-email")}), &["idna"]),
    ] {
        assert_eq!(
            generate(Generator::new().assert_formats(true), &schema).features(),
            features,
            "{schema}"
        );
    }
}

#[test]
fn an_option_overrides_whether_the_dialect_asserts_formats() {
    let latest = json!({"type": "object", "properties": {"id": {"type": "string", "format": "uuid"}, "url": {"type": "string", "format": "uri"}}});
    let mut draft_7 = latest.clone();
    draft_7["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    for (generator, schema, expected) in [
        (Generator::new(), &latest, [false, false]),
        (Generator::new(), &draft_7, [false, true]),
        (Generator::new().assert_formats(true), &draft_7, [true, true]),
        (Generator::new().assert_formats(false), &draft_7, [false, false]),
    ] {
        let code = &generate(generator, schema).files()["job.rs"].clone();
        assert_eq!(["strings::Uuid", "strings::Uri"].map(|name| code.contains(name)), expected);
    }
}

#[test]
fn a_pattern_that_exhausts_its_budget_on_a_declared_name_is_an_error() {
    let schema = json!({"properties": {"a".repeat(60): {}}, "patternProperties": {"^(a+)+b|a": {"type": "integer"}}});
    let result = Generator::new().generate("job.json", &schema.to_string());
    assert!(matches!(result, Err(trueform_codegen::Error::Undecided(_))));
}
