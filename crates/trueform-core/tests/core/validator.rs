//! The verdicts and findings of `Validator`, where they are ours and not the engine's.

use serde_json::json;
use trueform_core::validate::Validator;
use trueform_core::{Limits, Value};

fn compile(schema: &str) -> Validator {
    Validator::compile(&schema.parse().unwrap(), "").unwrap()
}

/// Each finding as its pointer and code.
fn list_findings_with(schema: &str, document: &str, limits: Limits) -> Vec<String> {
    let findings = compile(schema).findings(&document.parse().unwrap(), limits);
    findings
        .iter()
        .map(|finding| format!("{} {}", finding.pointer, finding.code).trim().into())
        .collect()
}

fn list_findings(schema: &str, document: &str) -> Vec<String> {
    list_findings_with(schema, document, Limits::DEFAULT)
}

fn quote(text: &str) -> String {
    Value::from(text).to_string()
}

#[test]
fn patterns_are_ecma_262_for_strings_and_member_names() {
    for (pattern, text, is_match) in [
        (r"^\<[a-z]+\>$", "<b>", true),
        (r"^\<[a-z]+\>$", "b", false),
        (r"^[\w-.]+$", "a-b.c", true),
        ("a]b}", "a]b}", true),
        (r"^caf\b", "café", true),
        (r"^\d$", "٣", false),
        ("^.$", "\r", false),
        ("^a$", "a\n", false),
        (r"^\p{L}.$", "é😀", true),
        // These are invalid with the `u` flag, so they match UTF-16 code units.
        (r"^\-.$", "-😀", false),
        (r"^\-[\ud800-\udbff][\udc00-\udfff]$", "-😀", true),
        (r"^\-😀$", "-😀", true),
    ] {
        let (pattern, text) = (quote(pattern), quote(text));
        let object = format!("{{{text}: 1}}");
        for (schema, document) in [
            (format!(r#"{{"pattern": {pattern}}}"#), &text),
            (format!(r#"{{"propertyNames": {{"pattern": {pattern}}}}}"#), &object),
            (
                format!(
                    r#"{{"patternProperties": {{{pattern}: true}}, "additionalProperties": false}}"#
                ),
                &object,
            ),
            (
                format!(
                    r#"{{"allOf": [{{"patternProperties": {{{pattern}: true}}}}], "unevaluatedProperties": false}}"#
                ),
                &object,
            ),
        ] {
            assert_eq!(
                list_findings(&schema, document).is_empty(),
                is_match,
                "{schema} {document}"
            );
        }
    }
}

#[test]
fn an_exhausted_pattern_is_neither_a_match_nor_a_mismatch() {
    let (pattern, text) = (r#"{"pattern": "^(a+)+$"}"#, quote(&("a".repeat(60) + "b")));
    for schema in [
        pattern.into(),
        format!(r#"{{"not": {pattern}}}"#),
        format!(r#"{{"if": {pattern}, "then": false}}"#),
    ] {
        let schema = format!(r#"{{"items": {schema}, "minItems": 3}}"#);
        let findings = list_findings(&schema, &format!("[{text}]"));
        assert_eq!(findings, ["/0 limit/pattern", "schema/minItems"], "{schema}");
    }
    let irrelevant = format!(r#"{{"anyOf": [{pattern}, {{"minLength": 1}}]}}"#);
    assert_eq!(list_findings(&irrelevant, &text), [""; 0]);
}

#[test]
fn long_strings_get_a_verdict_or_a_limit() {
    let long = quote(&"a".repeat(1_500_000));
    assert_eq!(list_findings(r#"{"pattern": "^((?!secret).)*$"}"#, &long), [""; 0]);
    for pattern in [r"(?=.*[A-Z])(?=.*\d).{8,}", r"(?=[a-z]+)\W?\d"] {
        let schema = format!(r#"{{"pattern": {}}}"#, quote(pattern));
        let findings = list_findings(&schema, &long);
        assert!(findings == ["limit/pattern"] || findings == ["schema/pattern"], "{findings:?}");
        assert_eq!(list_findings(&schema, &quote(&"a".repeat(1000))), ["schema/pattern"]);
    }
}

#[test]
fn numbers_compare_by_their_exact_value() {
    let draft_4_integer =
        r#"{"$schema": "http://json-schema.org/draft-04/schema#", "type": "integer"}"#;
    for (schema, number, is_valid) in [
        (r#"{"maximum": 1000000000000000000000}"#, "1000000000000000000001", false),
        (r#"{"minimum": 0.10000000000000000001}"#, "0.1", false),
        (r#"{"exclusiveMinimum": 0}"#, "1e-400", true),
        (r#"{"exclusiveMaximum": 1e400}"#, "1e399", true),
        (r#"{"multipleOf": 10}"#, "100000000000000000000000", true),
        (r#"{"multipleOf": 3}"#, "1e400", false),
        (r#"{"multipleOf": 0.01}"#, "19.99", true),
        (r#"{"multipleOf": 0.01}"#, "-0.0", true),
        (r#"{"multipleOf": 0.01}"#, "19.990000000000000001", false),
        (r#"{"multipleOf": 1024}"#, "1e10", true),
        (r#"{"multipleOf": 1024}"#, "1e9", false),
        (r#"{"multipleOf": 1e-400}"#, "7", true),
        (r#"{"const": 1e400}"#, "2e400", false),
        (r#"{"const": 1e400}"#, "10e399", true),
        (r#"{"enum": [{"a": [0.1]}]}"#, r#"{"a": [0.10000000000000000001]}"#, false),
        (r#"{"uniqueItems": true}"#, "[1e400, 1e401, 9007199254740993, 9007199254740992]", true),
        (r#"{"uniqueItems": true}"#, "[1e400, 10e399]", false),
        (r#"{"type": "integer"}"#, "2.0000000000000000001", false),
        (r#"{"type": ["integer", "null"]}"#, "1e-400", false),
        (r#"{"type": "integer"}"#, "1e400", true),
        (draft_4_integer, "1.0", false),
        (draft_4_integer, "100000000000000000000", true),
    ] {
        assert_eq!(list_findings(schema, number).is_empty(), is_valid, "{schema} {number}");
    }
}

#[test]
fn content_keywords_assert_nothing() {
    let schema = r#"{"$schema": "http://json-schema.org/draft-07/schema#", "contentMediaType": "application/json", "contentEncoding": "base64"}"#;
    assert_eq!(list_findings(schema, r#""not json""#), [""; 0]);
}

#[test]
fn unevaluated_keywords_and_contains_are_listed_beside_other_violations() {
    let schema = r#"{"required": ["a"], "allOf": [{"properties": {"name": {}, "port": {"type": "integer"}}}], "unevaluatedProperties": false}"#;
    let document = r#"{"nmae": 1, "port": "x"}"#;
    assert_eq!(
        list_findings(schema, document),
        ["schema/required", "/nmae schema/unevaluatedProperties", "/port schema/type"]
    );
    let findings = compile(schema).findings(&document.parse().unwrap(), Limits::DEFAULT);
    assert!(findings[1].message.ends_with(r#"did you mean "name"?"#));

    let schema = r#"{"prefixItems": [{"type": "string"}], "contains": {"const": 7}, "unevaluatedItems": {"type": "null"}}"#;
    assert_eq!(
        list_findings(schema, "[1, null, 2]"),
        ["schema/contains", "/0 schema/type", "/2 schema/type"]
    );
}

#[test]
fn secondary_findings_are_listed_on_request() {
    let limits = Limits::DEFAULT.with_secondary_findings();
    let tagged = r#"{"oneOf": [{"properties": {"kind": {"const": "a"}}}, {"properties": {"kind": {"const": "b"}}}]}"#;
    let conditional = r#"{"required": ["kind"], "if": {"properties": {"kind": {"const": "a"}}}, "then": {"maxProperties": 0}}"#;
    for (schema, document, secondary) in [
        (r#"{"type": "string", "minimum": 5}"#, "1", "schema/minimum"),
        (
            r#"{"items": {"type": "string"}, "uniqueItems": true}"#,
            "[1, 1]",
            "/1 schema/uniqueItems",
        ),
        (tagged, r#"{"kind": "c"}"#, "schema/oneOf"),
        (conditional, r#"{"x": 1}"#, "schema/maxProperties"),
    ] {
        assert!(!list_findings(schema, document).contains(&secondary.into()), "{schema}");
        assert!(
            list_findings_with(schema, document, limits).contains(&secondary.into()),
            "{schema}"
        );
    }
}

#[test]
fn recursion_through_dynamic_anchors_gives_one_finding() {
    let branch = |operator| {
        format!(
            r##"{{"type": "object", "required": ["op", "args"], "properties": {{"args": {{"items": {{"$dynamicRef": "#node"}}}}, "op": {{"const": "{operator}"}}}}}}"##
        )
    };
    let branches = ["and", "or", "not"].map(branch).join(",");
    let schema = format!(
        r#"{{"$id": "urn:outer", "$dynamicAnchor": "node", "$ref": "urn:inner", "$defs": {{"inner": {{"$id": "urn:inner", "$dynamicAnchor": "node", "oneOf": [{branches}, {{"type": "integer"}}]}}}}}}"#
    );
    let document = r#"{"args": ["#.repeat(50) + r#""x""# + &r#"], "op": "not"}"#.repeat(50);
    assert_eq!(list_findings(&schema, &document), ["/args/0".repeat(50) + " schema/type"]);
}

#[test]
fn shared_subschemas_are_not_evaluated_once_for_each_path() {
    let nested = r#"{"a":"#.repeat(60) + "null" + &"}".repeat(60);
    for (level, document) in [
        (r#""allOf": [NEXT, NEXT]"#, "null"),
        (r#""anyOf": [NEXT, NEXT]"#, "null"),
        (r#""oneOf": [NEXT, {"not": {"not": NEXT}}]"#, "{}"),
        (r#""anyOf": [NEXT, NEXT], "unevaluatedProperties": false"#, r#"{"a": 1}"#),
        (r#""anyOf": [{"properties": {"a": NEXT}}, {"additionalProperties": NEXT}]"#, &nested),
        (
            r#""anyOf": [{"patternProperties": {"a": NEXT}}, {"unevaluatedProperties": NEXT}]"#,
            &nested,
        ),
    ] {
        let define = |index| {
            let next = format!(r##"{{"$ref": "#/$defs/{}"}}"##, index + 1);
            format!(r#""{index}": {{{}}}"#, level.replace("NEXT", &next))
        };
        let definitions = Vec::from_iter((0..60).map(define)).join(",");
        for last in [r#"{"type": "string"}"#, r#"{"type": ["null", "object"], "minProperties": 0}"#]
        {
            let schema =
                format!(r##"{{"$ref": "#/$defs/0", "$defs": {{{definitions}, "60": {last}}}}}"##);
            let is_valid =
                !last.contains("string") && !level.contains("oneOf") && !document.contains('1');
            assert_eq!(list_findings(&schema, document).is_empty(), is_valid, "{level} {last}");
        }
    }
}

#[test]
fn each_problem_of_a_schema_has_its_pointer() {
    let list_pointers = |schema: &str| {
        let error = Validator::compile(&schema.parse().unwrap(), "").unwrap_err();
        Vec::from_iter(error.0.into_iter().map(|problem| problem.pointer))
    };
    let schema = r##"{"items": {"type": "text"}, "not": {"$ref": "#/missing"}}"##;
    assert_eq!(list_pointers(schema), ["/items/type", "/not/$ref"]);
    let schema = r#"{"multipleOf": 0, "patternProperties": {"(": true}}"#;
    assert_eq!(list_pointers(schema), ["/multipleOf", "/patternProperties/("]);
}

#[test]
fn a_tagged_union_has_the_validators_verdict_in_every_draft() {
    let branch = |tag, member| json!({"type": "object", "required": ["kind", member], "properties": {"kind": {"enum": [tag]}}});
    for draft in ["draft-04", "draft-06", "draft-07"] {
        let dialect = format!("http://json-schema.org/{draft}/schema#");
        let validator = Validator::new(
            json!({"$schema": dialect, "oneOf": [branch("a", "x"), branch("b", "y")]}),
        )
        .unwrap();
        assert_eq!(validator.violations(&json!({"kind": "b", "y": 1})), []);
        let findings = validator.violations(&json!({"kind": "b", "z": 1}));
        assert_eq!(
            findings.iter().map(|finding| &finding.message).collect::<Vec<_>>(),
            [r#"the required member "y" is missing"#]
        );
    }
}

#[test]
fn unevaluated_keywords_terminate_on_empty_containers() {
    let cyclic =
        r##"{"anyOf": [{"type": "object"}, {"$ref": "#"}], "unevaluatedProperties": false}"##;
    assert_eq!(list_findings(cyclic, "{}"), [""; 0]);
    let nested = (0..40).fold("{}".to_owned(), |inner, _| {
        format!(r#"{{"anyOf": [{inner}], "unevaluatedItems": false}}"#)
    });
    assert_eq!(list_findings(&nested, "[]"), [""; 0]);
}

#[test]
fn a_second_reference_is_not_compiled_once_for_each_path() {
    let define = |index: usize| {
        let link = json!({"$ref": "#/$defs/true", "$dynamicRef": format!("#/x/{}", index + 1)});
        json!({"allOf": [link, link]})
    };
    let chain: Vec<_> = (0..40).map(define).chain([json!({"type": "integer"})]).collect();
    let schema = json!({"$ref": "#/x/0", "$defs": {"true": true}, "x": chain});
    assert_eq!(list_findings(&schema.to_string(), "0.5"), ["schema/type"]);
}

#[test]
fn a_long_chain_of_references_at_each_level_does_not_overflow_the_stack() {
    let link = |index: usize| json!({"$ref": format!("#/x/{}", index + 1), "maxItems": 9});
    let chain: Vec<_> = (0..500).map(link).chain([json!({"items": {"$ref": "#"}})]).collect();
    let schema = json!({"$ref": "#/x/0", "x": chain}).to_string();
    assert_eq!(list_findings(&schema, &("[".repeat(120) + &"]".repeat(120))), ["limit/depth"]);
}

#[test]
fn many_alternatives_do_not_overflow_the_stack() {
    let schema = r#"{"$schema": "http://json-schema.org/draft-07/schema#", "format": "regex"}"#;
    let alternatives = "a|".repeat(50_000);
    assert_eq!(list_findings(schema, &quote(&alternatives)), [""; 0]);
    assert_eq!(list_findings(schema, &quote(&(alternatives.clone() + "*"))), ["schema/format"]);
    assert!(Validator::new(json!({"pattern": alternatives})).is_err());
    assert!(Validator::new(json!({"pattern": &alternatives[..8000]})).is_ok());
}
