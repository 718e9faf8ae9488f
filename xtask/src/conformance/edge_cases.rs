//! Edge cases for a generator, each with a valid and an invalid document.

use serde_json::{Value, json};

const NAMES: [&str; 31] = [
    "type",
    "self",
    "Self",
    "super",
    "crate",
    "async",
    "gen",
    "r#fn",
    "_",
    "",
    "1",
    "1a",
    "é",
    "名前",
    "🙂",
    "a-b",
    "a_b",
    "aB",
    "A B",
    "extra",
    "member",
    "reader",
    "writer",
    "new",
    "value",
    "$",
    "@",
    "\"",
    "\\",
    "\n",
    "a\u{202e}b",
];

/// What generated code uses, or names its files.
const TAKEN: [&str; 24] = [
    "Option",
    "Result",
    "String",
    "Vec",
    "Box",
    "Default",
    "Into",
    "From",
    "Ok",
    "Some",
    "Value",
    "Text",
    "Record",
    "Extra",
    "Violation",
    "Branch",
    "SCHEMA",
    "R",
    "W",
    "mod",
    "index",
    "con",
    "std",
    "trueform_core",
];

pub(super) fn list_cases() -> [(&'static str, Value, [Value; 2]); 14] {
    let named = |names: &[&str], value: Value| {
        names.iter().map(|name| (*name, value.clone())).collect::<Value>()
    };
    let variant = |tag| json!({"type": "object", "properties": {"self": {"const": tag}, "extra": {}}, "required": ["self"]});
    let references: Value =
        TAKEN.iter().map(|name| (*name, json!({"$ref": format!("#/$defs/{name}")}))).collect();
    let text_or_list = json!({"anyOf": [{"type": "string", "minLength": 2}, {"type": "array", "items": {"$ref": "#"}}]});
    let prose = "```\nassert!(false);\n```\n\n    panic!()\n\n*/ <script> [link] \r @Vec \u{202e}\n> ~~~rust\n- a\n\n\t\tb";
    let branch = |last| json!({"type": "object", "properties": {"a": {"$ref": "#"}, "last": {"type": last}}});
    let nested = |inner| (0..60).fold(inner, |inner, _| json!({"a": inner, "last": 1}));
    let case =
        |kind: &str, then| json!({"if": {"properties": {"kind": {"const": kind}}}, "then": then});
    let mut cases = [
        case("a", json!({"properties": {"size": {"type": "integer"}}, "required": ["size"]})),
        case(
            "b",
            json!({"properties": {"kind": true, "next": {"$ref": "#"}}, "additionalProperties": false}),
        ),
        case("c", json!({"anyOf": [{"required": ["size"]}, {"properties": {"next": false}}]})),
        case("d", json!(false)),
    ];
    cases[0]["else"] = json!({"properties": {"size": {"type": "string"}}});
    let kinds = json!({"kind": {"enum": ["a", "b", "c", "d", "e"]}, "note": {"type": "string"}});
    let constants = ["a-l-l", "k-n-o-w-n", "w-o-r-d-s", "t-a-g", "n-a-m-e-s", "v-a-r-i-a-n-t-s"];
    let with_constants = json!({
        "strings": {"enum": constants},
        "open": {"anyOf": [{"enum": constants}, {"type": "string"}]},
        "mixed": {"enum": ["a-l-l", 1]},
        "tagged": {"oneOf": constants.map(variant)},
    });
    let nullable = json!({
        "A": {"type": ["object", "null"], "properties": {"x": {"type": "string"}}},
        "B": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "V": {"properties": {"x": {"type": "string"}}},
    });
    let dynamic = json!({
        "Leaf": {"type": "object", "properties": {"x": {"$dynamicRef": "#n"}}, "not": {"required": ["y"]}},
        "B": {"$id": "b", "$dynamicAnchor": "n"},
    });
    let draft_4 = "http://json-schema.org/draft-04/schema#";
    [
        (
            "variants named like constants",
            json!({"type": "object", "properties": with_constants}),
            [
                json!({"strings": "a-l-l", "open": "k-n-o-w-n", "mixed": "a-l-l"}),
                json!({"mixed": 2}),
            ],
        ),
        (
            "null in two ways",
            json!({"type": "array", "uniqueItems": true, "items": {"anyOf": [{"type": "null"}, {"$ref": "#/$defs/V"}]}, "$defs": nullable}),
            [json!([null, {}]), json!([null, null])],
        ),
        (
            "dynamic definitions",
            json!({"$id": "https://example.com/r", "$dynamicAnchor": "n", "type": "object", "properties": {"a": {"$ref": "#/$defs/Leaf"}}, "$defs": dynamic}),
            [json!({"a": {"x": {}}}), json!({"a": {"y": 1}})],
        ),
        (
            "large integers",
            json!({"type": "integer", "minimum": 2, "maximum": u64::MAX}),
            [json!(1_u64 << 63), json!(1)],
        ),
        (
            "an integer with a point",
            json!({"$schema": draft_4, "oneOf": [{"enum": [1]}, {"type": "number", "not": {"type": "integer"}}]}),
            [json!(1), json!(1.0)],
        ),
        (
            "an integer with a point in an array",
            json!({"$schema": draft_4, "oneOf": [{"enum": [[1]]}, {"type": "array", "items": {"not": {"type": "integer"}}}]}),
            [json!([1]), json!([1.0])],
        ),
        (
            "conditions on a tag",
            json!({"type": "object", "required": ["kind"], "properties": kinds, "allOf": cases}),
            [
                json!({"kind": "b", "next": {"kind": "c", "size": "s", "next": {"kind": "a", "size": 1}}}),
                json!({"kind": "e", "size": 1}),
            ],
        ),
        (
            "members",
            json!({"type": "object", "properties": named(&NAMES, json!({"type": "integer"})), "required": &NAMES[..24]}),
            [named(&NAMES, json!(1)), named(&NAMES, json!("1"))],
        ),
        ("values", json!({"enum": NAMES}), [json!(""), json!("other")]),
        (
            "tags",
            json!({"oneOf": NAMES.map(variant)}),
            [json!({"self": ""}), json!({"self": "other"})],
        ),
        (
            "definitions",
            json!({"type": "null", "$defs": named(&NAMES, variant("a"))}),
            [json!(null), json!(1)],
        ),
        (
            "taken names",
            json!({"type": "object", "properties": references, "$defs": named(&TAKEN, text_or_list)}),
            [named(&TAKEN, json!([{}])), json!({"Option": "a"})],
        ),
        (
            "prose",
            json!({"type": "object", "description": prose, "properties": {"a": {"description": prose}}}),
            [json!({"a": 1}), json!(1)],
        ),
        // Trying each branch at each level would take 3^60 steps.
        (
            "branches that fail late",
            json!({"anyOf": (["string", "null", "integer"].map(branch))}),
            [nested(json!({})), nested(json!(0))],
        ),
    ]
}

/// A schema, a valid and an invalid document, where doubles or another regex dialect would be wrong,
/// or where a type stands for a constraint.
pub(super) const EXACT_CASES: &[[&str; 3]] = &[
    [
        r##"{"type": "object", "properties": {"x-id": {"minimum": 1}, "x_members": true}, "patternProperties": {"^x-": {"type": "integer"}, "^[0-9]+$": {"$ref": "#"}}, "additionalProperties": false}"##,
        r#"{"x-id": 1, "x-a": 0, "7": {"x_members": 1}}"#,
        r#"{"7": {"x-a": "s"}}"#,
    ],
    [
        r#"{"type": "object", "patternProperties": {"a(?!b)": {"type": "integer"}}, "additionalProperties": {"type": "string"}, "propertyNames": {"maxLength": 2}}"#,
        r#"{"ab": "s", "ba": 1}"#,
        r#"{"ab": 1}"#,
    ],
    [
        r#"{"type": "object", "patternProperties": {"^a": {"type": "integer"}, "^ab": {"minimum": 1}}}"#,
        r#"{"a": 0, "ab": 1}"#,
        r#"{"ab": 0}"#,
    ],
    [
        r#"{"type": "object", "required": ["k"], "patternProperties": {"^a": {"type": "integer"}}, "oneOf": [{"properties": {"k": {"const": "x"}}}, {"properties": {"k": {"const": "y"}}}]}"#,
        r#"{"k": "x", "a": 1, "b": "s"}"#,
        r#"{"k": "y", "a": "s"}"#,
    ],
    [
        r##"{"type": "object", "properties": {"id": {"type": ["string", "null"]}, "name": {"$ref": "#"}, "url": true}, "oneOf": [{"required": ["id"]}, {"required": ["name"]}]}"##,
        r#"{"name": {"id": null}, "url": 1}"#,
        r#"{"id": null, "name": {"id": "a"}}"#,
    ],
    [
        r#"{"type": "object", "oneOf": [{"required": ["new"]}, {"required": ["type"]}, {"required": ["n-a-m-e-s"]}, {"required": ["reader"]}, {"required": ["self"]}]}"#,
        r#"{"new": 1}"#,
        "{}",
    ],
    [
        r#"{"properties": {"text": {"type": "string"}, "set_text": {"type": "integer"}}, "anyOf": [{"required": ["text"], "properties": {"text": {"type": "string"}}}, {"required": ["set_text"]}, {"required": ["value"]}, {"required": ["type"]}]}"#,
        r#"{"text": "a", "value": null}"#,
        r#"{"other": 1}"#,
    ],
    [
        r#"{"type": "object", "properties": {"a": true, "b": true}, "anyOf": [{"required": ["a"], "not": {"required": ["b"]}}, {"required": ["b"], "properties": {"a": false}}]}"#,
        r#"{"b": 1}"#,
        r#"{"a": 1, "b": 1}"#,
    ],
    [
        r#"{"type": "object", "properties": {"a": true, "b": true}, "oneOf": [{"required": ["a"], "not": {"required": ["b"]}}, {"required": ["b"]}]}"#,
        r#"{"a": 1, "b": 1}"#,
        "{}",
    ],
    [
        r#"{"type": "object", "not": {"required": ["a", "b"]}, "anyOf": [{"required": ["c"]}, {"required": ["d"]}]}"#,
        r#"{"c": 1, "d": 1}"#,
        r#"{"a": 1, "b": 1, "c": 1}"#,
    ],
    [
        r#"{"type": "object", "properties": {"a": {"type": "boolean"}, "b": {"type": "integer"}, "c": {"type": "null"}}, "required": ["c"], "additionalProperties": false, "minProperties": 2, "maxProperties": 2}"#,
        r#"{"a": true, "c": null}"#,
        r#"{"a": true, "b": 1, "c": null}"#,
    ],
    [
        r#"{"type": "object", "properties": {"a": {"type": "boolean"}, "b": {"type": "integer"}}, "additionalProperties": false, "minProperties": 1}"#,
        r#"{"a": true, "b": 1}"#,
        "{}",
    ],
    [
        r#"{"type": "object", "properties": {"a": {"type": "boolean"}}, "minProperties": 1}"#,
        r#"{"b": 1}"#,
        "{}",
    ],
    [
        r#"{"type": "object", "properties": {"a": {"type": "object"}}, "if": {"required": ["b"]}, "then": {"properties": {"a": {"properties": {"x": {"type": "string"}}}}}}"#,
        r#"{"a": {"x": 1}}"#,
        r#"{"a": 1}"#,
    ],
    [
        r##"{"$schema": "http://json-schema.org/draft-04/schema#", "type": "object", "properties": {"a": {"type": ["integer", "null"], "minimum": 0, "maximum": 4294967295}}}"##,
        r#"{"a": 4294967295}"#,
        r#"{"a": 1.0}"#,
    ],
    [
        r##"{"$schema": "http://json-schema.org/draft-04/schema#", "type": "object", "properties": {"a": {"type": "object", "additionalProperties": {"type": "array", "items": {"type": ["integer", "null"], "minimum": -128, "maximum": 127}}}, "b": {"type": "number"}}}"##,
        r#"{"a": {"x": [-128, null]}, "b": 1.0}"#,
        r#"{"a": {"x": [1, 1e0]}}"#,
    ],
    [
        r#"{"$schema": "http://json-schema.org/draft-04/schema#", "enum": [[1.0]], "items": {"type": "integer"}}"#,
        "[1]",
        "[1.0]",
    ],
    [
        r#"{"$schema": "http://json-schema.org/draft-04/schema#", "allOf": [{"type": "integer"}, {"enum": [1]}]}"#,
        "1",
        "1.0",
    ],
    [r#"{"type": "integer"}"#, "2.0", "2.0000000000000000001"],
    [r#"{"type": "integer", "minimum": 2.0000000000000000001}"#, "3", "2"],
    [r#"{"type": "integer", "exclusiveMaximum": 2.0000000000000000001}"#, "2", "3"],
    [
        r#"{"type": "integer", "maximum": 9007199254740992.5}"#,
        "9007199254740992",
        "9007199254740993",
    ],
    [r#"{"type": "integer", "multipleOf": 1.0000000000000000001}"#, "0", "1"],
    [r#"{"type": "number", "maximum": 0.1}"#, "0.1", "0.10000000000000000001"],
    [r#"{"type": "number", "minimum": 0.10000000000000000001}"#, "0.10000000000000000001", "0.1"],
    [r#"{"type": "number", "multipleOf": 0.01}"#, "0.07", "0.070000000000000000001"],
    [r#"{"type": "number", "multipleOf": 3}"#, "3e40", "1e40"],
    [
        r#"{"enum": [0.1, 0.10000000000000000001]}"#,
        "0.10000000000000000001",
        "0.10000000000000000002",
    ],
    [r#"{"type": "integer", "enum": [1, 2.0000000000000000001]}"#, "1", "2.0000000000000000001"],
    [r#"{"type": "string", "pattern": "^\\<[a-z]+\\>$"}"#, r#""<b>""#, r#""b""#],
    [r#"{"type": "string", "pattern": "^a\\z"}"#, r#""az""#, r#""a""#],
    [r#"{"type": "string", "pattern": "^\\-..$"}"#, r#""-😀""#, r#""-😀😀""#],
    [r#"{"type": "string", "pattern": "^[[:digit:]]$"}"#, r#""d]""#, r#""1""#],
    [
        r#"{"patternProperties": {"^.$": true, "^\\_$": true}, "additionalProperties": false}"#,
        r#"{"😀": 1}"#,
        r#"{"ab": 1}"#,
    ],
    [
        r#"{"$schema": "http://json-schema.org/draft-07/schema#", "type": "string", "contentEncoding": "base64", "contentMediaType": "application/json"}"#,
        r#""{ %""#,
        "1",
    ],
    [
        r#"{"$schema": "http://json-schema.org/draft-04/schema#", "type": "string", "format": "hostname"}"#,
        r#""xn--X""#,
        r#""a b""#,
    ],
    [
        r#"{"$schema": "http://json-schema.org/draft-04/schema#", "type": "number", "minimum": 1e-400, "exclusiveMinimum": true}"#,
        "2e-400",
        "1e-400",
    ],
];
