//! The names, docs and boxes of types.

use serde_json::{Value, json};
use trueform_codegen::Generator;

use crate::shapes::{generate, outline};

#[track_caller]
pub(crate) fn assert_contains(text: &str, expected: &[&str]) {
    expected.iter().for_each(|it| assert!(text.contains(it), "{it} is not in\n{text}"));
}

fn describe_object(members: Value) -> Value {
    json!({"type": "object", "properties": members, "additionalProperties": false})
}

#[test]
fn an_inherited_type_is_named_after_its_declaration() {
    let extend = |own| json!({"allOf": [{"$ref": "#/$defs/Reply"}, own]});
    let module = generate(&json!({"$defs": {
        "Ack": extend(json!({"description": "It arrived."})),
        "Pay": extend(json!({"required": ["state"]})),
        "Reply": {"description": "Any reply.", "type": "object", "properties": {"state": {"enum": ["a", "b"]}}},
        "Same": {"$ref": "#/$defs/Reply"},
    }}));
    assert_contains(
        &outline(&module),
        &[
            "struct Ack { state: Option<ReplyState>,",
            "struct Pay { state: ReplyState,",
            "type Same = Reply;",
        ],
    );
    assert_contains(&module.files()["ack.rs"], &["/// It arrived."]);
    assert!(!module.files()["pay.rs"].contains("Any reply") && module.root().is_none());
}

#[test]
fn names_repeat_no_word() {
    let inner = || describe_object(json!({"a": true}));
    let mut titled = inner();
    titled["title"] = "Tools".into();
    let found = outline(&generate(&json!({"$defs": {
        "Metadata": describe_object(json!({"tools": {"anyOf": [titled, {"type": "string"}]}})),
        "ModelCard": describe_object(json!({"modelParameters": inner(), "card": {"enum": ["a", "b"]}})),
        "NoCache": describe_object(json!({"noStore": inner()})),
    }})));
    assert_contains(
        &found,
        &["Tools(MetadataToolsObject)", "ModelCardParameters", "ModelCardKind", "NoCacheNoStore"],
    );
}

#[test]
fn variants_keep_their_meaning_in_any_order() {
    let cases = [
        ("<=", "LessOrEqual"),
        ("≤", "LessOrEqualSign"),
        ("=", "Equal"),
        ("≠", "NotEqualSign"),
        ("!important", "NotImportant"),
        ("-date", "MinusDate"),
        (">5", "Greater5"),
        ("<none>", "None"),
        ("CVSSv31", "Cvssv31"),
        ("userIDs", "UserIds"),
        ("Z", "Z"),
        ("z", "ZLower"),
        ("a-b", "ADashB"),
        ("a_b", "AB"),
    ];
    let mut values = Vec::from_iter(cases.map(|case| case.0));
    for _ in ["forward", "reversed"] {
        let code = generate(&json!({"enum": values})).files()["root.rs"].clone();
        cases
            .iter()
            .for_each(|(value, name)| assert_contains(&code, &[&format!(" {name} = {value:?},")]));
        values.reverse();
    }
    let branch =
        |title: &str| json!({"title": title, "type": "object", "properties": {title: true}});
    let found = outline(&generate(&json!({"anyOf": [branch("Not Found"), branch("Not Allowed")]})));
    assert_contains(&found, &["NotFound(", "NotAllowed("]);
}

#[test]
fn boxes_do_not_depend_on_the_number_of_members() {
    for member_count in [1, 500] {
        let members = (0..member_count).map(|it| (format!("m{it}"), json!({"type": "string"})));
        let part = json!({"$ref": "#/$defs/Part"});
        let mut schema = describe_object(json!({"a": part, "b": part}));
        schema["required"] = json!(["a"]);
        schema["$defs"] = json!({"Part": describe_object(members.collect())});
        assert_contains(
            &outline(&generate(&schema)),
            &["struct Root { a: Part, b: Option<Box<Part>> }"],
        );
    }
}

#[test]
fn required_objects_cannot_make_a_type_exponentially_large() {
    let level = |depth: usize| {
        let next = json!({"$ref": format!("#/$defs/L{}", depth + 1)});
        json!({"type": "object", "required": ["a", "b"], "properties": {"a": next, "b": next}})
    };
    let mut definitions: Value = (0..5).map(|depth| (format!("L{depth}"), level(depth))).collect();
    definitions["L5"] = describe_object(json!({"a": true}));
    let code = generate(&json!({"$defs": definitions})).files()["l0.rs"].clone();
    assert_contains(&code, &["pub a: Box<L1>,", "pub fn new(a: L1, b: L1)", "a: Box::new(init.a)"]);
}

#[test]
fn annotations_reach_the_docs_and_the_attributes() {
    let module = generate(&json!({"$defs": {
        "Old": {"type": "object", "deprecated": true, "examples": [{"n": 1}], "properties": {
            "n": {"type": "integer", "default": 3, "examples": [4, 5]},
            "invalid": {"type": "integer", "default": "x", "deprecationMessage": "Use \"n\"."},
        }},
    }}));
    let code = &module.files()["old.rs"];
    assert_contains(
        code,
        &[
            "/// Example: `{\"n\":1}`.\n#[deprecated]\n#[derive(",
            "/// Default: `3`.\n    ///\n    /// Examples: `4`, `5`.",
            "#[deprecated = r#\"Use \"n\".\"#]\n    pub invalid",
        ],
    );
    assert!(!code.contains("invalid_or_default"));
}

#[test]
fn a_variant_that_no_value_can_become_is_reported() {
    let impossible =
        json!({"oneOf": [{"type": "string", "minLength": 3, "maxLength": 1}, {"type": "boolean"}]});
    assert_contains(
        &generate(&impossible).warnings()[0].finding.message,
        &["`Root::String`", "its bounds"],
    );

    let object = |required: &[&str]| json!({"type": "object", "required": required});
    for (schema, expected) in [
        (json!({"anyOf": [object(&["a"]), object(&["a"])]}), Some(("/anyOf/1", "the same values"))),
        (
            json!({"oneOf": [object(&["a", "b"]), object(&["a"])]}),
            Some(("/oneOf/0", "another branch")),
        ),
        (json!({"anyOf": [object(&["a", "b"]), object(&["a"])]}), None),
    ] {
        let mut schema = schema;
        let keyword = if schema.get("anyOf").is_some() { "anyOf" } else { "oneOf" };
        (0..2).for_each(|index| {
            schema[keyword][index]["properties"] = json!({"a": {"type": "string"}})
        });
        let module = Generator::new().generate("root.json", &schema.to_string()).unwrap();
        assert_eq!(module.warnings().len(), usize::from(expected.is_some()), "{schema}");
        for (warning, (pointer, reason)) in module.warnings().iter().zip(expected) {
            assert_eq!(warning.finding.pointer, pointer);
            assert_contains(&warning.finding.message, &[reason]);
        }
    }
}
