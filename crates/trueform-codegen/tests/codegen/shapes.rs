//! What keywords become.

use serde_json::{Value, json};
use trueform_codegen::{Generator, Module};

pub(crate) fn generate(schema: &Value) -> Module {
    Generator::new().generate("root.json", &schema.to_string()).unwrap()
}

/// The declarations of the types, one on a line, and then the checks.
pub(crate) fn outline(module: &Module) -> String {
    let mut outline = String::new();
    for text in module.files().values() {
        let starts = ["pub struct", "pub enum", "pub type"];
        let mut lines =
            text.lines().skip_while(|line| !starts.iter().any(|start| line.starts_with(start)));
        let Some(first) = lines.next() else { continue };
        let body = lines.take_while(|line| first.ends_with('{') && *line != "}").map(str::trim);
        let body: Vec<_> = body.filter(|line| !line.starts_with("///")).collect();
        let end =
            if first.ends_with('{') { format!(" {} }}", body.join(" ")) } else { String::new() };
        outline += &format!("    {first}{end}\n").replace("pub ", "").replace(", }", " }");
    }
    let notes = module
        .checks()
        .iter()
        .map(|note| format!("    {}: {}\n", note.finding.pointer, note.finding.message));
    outline + &notes.collect::<String>()
}

#[test]
fn each_keyword_has_its_shape() {
    let object = |name: &str| json!({"type": "object", "required": [name], "properties": {name: {"type": "string"}}});
    let tagged = |tag: &str| json!({"type": "object", "required": ["kind"], "properties": {"kind": {"const": tag}}});
    let schemas = [
        json!(true),
        json!(false),
        json!({"type": "integer", "minimum": 0, "maximum": 255}),
        json!({"type": ["string", "integer", "null"]}),
        json!({"type": "string", "pattern": "^(?!x)"}),
        json!({"enum": ["a", 1, null]}),
        json!({"type": "array", "items": {"type": "string"}, "uniqueItems": true}),
        json!({"type": "array", "prefixItems": [{"type": "string"}, {"type": "boolean"}], "items": false, "minItems": 2}),
        json!({"type": "object", "additionalProperties": {"type": "number"}}),
        json!({"type": "object", "properties": {"next": {"$ref": "#"}, "note": {"type": ["string", "null"]}}}),
        json!({"properties": {"a": {"type": "boolean"}}}),
        json!({"allOf": [object("a"), object("b")]}),
        json!({"oneOf": [tagged("cat"), tagged("dog")]}),
        json!({"anyOf": [object("path"), object("url")]}),
        json!({"oneOf": [object("path"), object("url")]}),
        json!({"type": "object", "properties": {"a": {"type": "string", "not": {"const": ""}}}, "additionalProperties": false}),
        json!({"type": "object", "if": tagged("cat"), "then": object("lives")}),
        json!({"type": "string", "deprecated": true, "x-unknown": {"type": 1}}),
    ];
    let report = schemas.map(|schema| {
        format!(
            "{}\n{}",
            trueform_core::Value::try_from(schema.clone()).unwrap(),
            outline(&generate(&schema))
        )
    });
    insta::assert_snapshot!(report.concat());
}

#[test]
fn types_stand_for_simple_constraints() {
    let schemas = [
        r#""oneOf": [{"required": ["id"]}, {"required": ["name"]}]"#,
        r#""anyOf": [{"required": ["id"], "properties": {"id": {"type": "integer"}}}, {"required": ["name"]}]"#,
        r#""anyOf": [{"required": ["id"], "properties": {"id": {"minimum": 1}}}, {"required": ["name"]}]"#,
        r#""not": {"required": ["id", "name"]}"#,
        r#""maxProperties": 1, "additionalProperties": false"#,
        r#""minProperties": 1, "additionalProperties": false"#,
        r#""minProperties": 1"#,
        r#""patternProperties": {"^x-": true, "^[0-9]": {"type": "null"}}, "additionalProperties": false"#,
        r#""patternProperties": {"s$": {"type": "boolean"}}"#,
        r#""patternProperties": {"^x": {"type": "boolean"}, "^x-": true}, "additionalProperties": false"#,
        r##""$schema": "http://json-schema.org/draft-04/schema#", "required": ["id"]"##,
    ];
    let properties = r#"{"id": {"type": "integer", "minimum": 0, "maximum": 4294967295}, "name": {"type": "string"}}"#;
    let report = schemas.map(|keywords| {
        let schema = format!(r#"{{"type": "object", "properties": {properties}, {keywords}}}"#);
        format!("{keywords}\n{}", outline(&generate(&schema.parse().unwrap())))
    });
    insta::assert_snapshot!(report.concat());
}

#[test]
fn variants_are_named_after_what_tells_them_apart() {
    let object = |name: &str, member| json!({"type": "object", "required": [name], "properties": {name: member}});
    let titled = |title: &str, mut schema: Value| {
        schema["title"] = title.into();
        schema
    };
    let side = |title| {
        let branches = [("Call", "method"), ("Reply", "result")];
        let branches = branches.map(|(title, name)| titled(title, object(name, json!({}))));
        json!({"title": title, "type": "object", "properties": {"id": {"type": "string"}}, "anyOf": branches})
    };
    let pattern = |pattern| json!({"type": "string", "pattern": pattern});
    let http = object("url", json!({}));
    let mut tagged_http = object("type", json!({"const": "http"}));
    tagged_http["$ref"] = "#/$defs/RootHttp".into();
    let cases = [
        (json!({"anyOf": [side("Agent"), side("Client")]}), "ClientReply(RootClientReply)"),
        (
            json!({"anyOf": [pattern("^a"), pattern("^b"), {"type": "boolean"}]}),
            "String1(RootString1), String2(RootString2)",
        ),
        (
            json!({"oneOf": [object("op", json!({"enum": ["move", "copy"]})), object("op", json!({"const": "add"}))]}),
            "MoveOrCopy(RootMoveOrCopy)",
        ),
        (
            json!({"anyOf": [tagged_http, object("command", json!({}))], "$defs": {"RootHttp": http}}),
            "Http(RootHttpVariant)",
        ),
        (json!({"anyOf": [titled("git root", http), {"type": "string"}]}), "GitRoot(GitRoot)"),
    ];
    for (schema, expected) in cases {
        let outline = outline(&generate(&schema));
        assert!(outline.contains(expected), "{expected} is not in\n{outline}");
    }
}

#[test]
fn conditions_on_one_member_become_variants() {
    let case = |kind, ty| json!({"if": {"properties": {"kind": {"const": kind}}}, "then": {"required": ["size"], "properties": {"size": {"type": ty}}}});
    let mut schema = json!({
        "type": "object",
        "required": ["kind"],
        "properties": {"kind": {"enum": ["box", "tube", "letter"]}, "size": true},
        "additionalProperties": false,
        "allOf": [case("box", "integer"), case("tube", "string")],
    });
    let found = outline(&generate(&schema));
    assert!(
        found.contains("Box { size: i64 }, Tube { size: Text }, Letter { size: Option<Value> }"),
        "{found}"
    );

    // With no tag both conditions hold. Two that say the same still give one type.
    schema["required"] = json!([]);
    schema["allOf"] = json!([case("box", "array"), case("tube", "array")]);
    for at in 0..2 {
        schema["allOf"][at]["then"]["properties"]["size"]["items"] = json!({"type": "string"});
    }
    let found = outline(&generate(&schema));
    assert!(found.contains("size: Option<Loose<Vec<Text>>>"), "{found}");
}

#[test]
fn a_strategy_samples_the_subschemas_of_its_type() {
    let schema = r#"{"type": "number", "minimum": 0, "exclusiveMaximum": 1}"#;
    let module = Generator::new().proptest().generate("root.json", schema).unwrap();
    assert!(
        module.files()["root.rs"]
            .contains(r#"impl_arbitrary!(Root, super::SAMPLES, ["number"], [""]);"#)
    );
}

#[test]
fn the_root_is_named_by_the_option_or_the_title_or_the_file() {
    let root = |generator: Generator, schema| {
        generator
            .generate("my-app.schema.json", schema)
            .map(|module| module.root().unwrap().to_owned())
    };
    assert_eq!(root(Generator::new(), "{}").unwrap(), "MyApp");
    assert_eq!(root(Generator::new(), r#"{"title": "build plan"}"#).unwrap(), "BuildPlan");
    assert_eq!(root(Generator::new().name("Plan"), r#"{"title": "x"}"#).unwrap(), "Plan");
    assert!(
        root(Generator::new().name("a b"), "{}")
            .unwrap_err()
            .to_string()
            .contains("cannot name a type")
    );
}

#[test]
fn unions_that_multiply_are_checked_and_not_spelt_out() {
    let branch =
        |name: String| json!({"properties": {&name: {"type": "string"}}, "required": [name]});
    let unions =
        (0..40).map(|at| json!({"oneOf": [branch(format!("a{at}")), branch(format!("b{at}"))]}));
    let schema = json!({"allOf": unions.collect::<Value>()});
    let module = generate(&schema);
    assert!(!module.checks().is_empty() && module.coverage().types < 100);
    assert_eq!(module.files(), generate(&schema).files());
}

#[test]
fn a_long_chain_of_definitions_needs_no_deep_stack() {
    let link = |at: usize| json!({"type": "array", "items": {"$ref": format!("#/$defs/d{}", (at + 1) % 2000)}});
    let definitions: Value = (0..2000).map(|at| (format!("d{at}"), link(at))).collect();
    assert!(generate(&json!({"$defs": definitions})).coverage().types >= 2000);
}

#[test]
fn tuples_of_tuples_get_names() {
    let level = |at: usize| {
        let items = vec![json!({"$ref": format!("#/$defs/d{}", at + 1)}); 4];
        json!({"type": "array", "prefixItems": items, "items": false, "minItems": 4})
    };
    let mut definitions: Value = (0..12).map(|at| (format!("d{at}"), level(at))).collect();
    definitions["d12"] = json!({"type": "string"});
    let module = generate(&json!({"$ref": "#/$defs/d0", "$defs": definitions}));
    assert!(module.files().values().all(|text| text.len() < 10_000));
}

#[test]
fn a_dynamic_reference_has_the_type_of_its_scope() {
    let list = json!({"$id": "list", "type": "array", "items": {"$dynamicRef": "#item"}, "$defs": {"any": {"$dynamicAnchor": "item"}}});
    let list_of = |name: &str| json!({"$id": name, "$ref": "list", "$defs": {name: {"$dynamicAnchor": "item", "type": name}}});
    let module = generate(&json!({
        "$id": "https://example.com/root",
        "type": "object",
        "properties": {"flags": list_of("boolean"), "names": list_of("string")},
        "$defs": {"list": list},
    }));
    let found = outline(&module);
    assert!(found.contains("flags: Option<Vec<Boolean>>, names: Option<Vec<String>>"), "{found}");
    assert!(module.checks().is_empty());
}

#[test]
fn the_record_of_a_definition_takes_null_if_that_does() {
    let module = generate(&json!({"$defs": {
        "Pet": {"type": ["object", "null"], "properties": {"x": {"type": "string"}}},
        "Note": {"anyOf": [{"type": "string"}, {"type": "null"}]},
    }}));
    let found = outline(&module);
    assert!(found.contains("struct PetOrNull(Option<Pet>);"), "{found}");
    assert!(found.contains("struct Note(Option<Text>);"), "{found}");
    let is_record = |file: &str| module.files()[file].contains("impl Record");
    assert_eq!(["pet.rs", "pet_or_null.rs", "note.rs"].map(is_record), [false, true, true]);
}

#[test]
fn null_is_held_in_one_way() {
    let (nothing, any) = (json!({"type": "null"}), json!({"$ref": "#/$defs/Pet"}));
    for branches in [json!([nothing, any]), json!([nothing, any, {"type": "string"}])] {
        let found = outline(&generate(&json!({
            "type": "array",
            "uniqueItems": true,
            "items": {"anyOf": branches},
            "$defs": {"Pet": {"properties": {"x": {"type": "string"}}}},
        })));
        assert!(found.contains("Set<") && !found.contains("Set<Option"), "{found}");
    }
}
