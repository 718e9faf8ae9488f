use trueform_core::validate::Verdict::{Compatible, Incompatible, Unknown};
use trueform_core::validate::{Comparison, Direction, Validator};

fn compare(old: &str, new: &str, direction: Direction) -> Comparison {
    let [old, new] =
        [old, new].map(|schema| Validator::compile(&schema.parse().unwrap(), "").unwrap());
    old.compare(&new, direction)
}

fn list_changes(old: &str, new: &str) -> Vec<String> {
    let changes = compare(old, new, Direction::Backward).changes.into_iter();
    changes
        .map(|it| {
            format!("{} | {} | {} | {}", it.old_pointer, it.new_pointer, it.description, it.verdict)
        })
        .collect()
}

#[test]
fn a_strictly_wider_schema_is_compatible_in_one_direction() {
    for (narrow, wide) in [
        (r#"{"type": "integer", "exclusiveMinimum": 0}"#, r#"{"type": "number", "minimum": 1}"#),
        (r#"{"multipleOf": 0.3}"#, r#"{"multipleOf": 0.1}"#),
        (r#"{"maximum": 9007199254740992}"#, r#"{"maximum": 9007199254740993}"#),
        (r#"{"maximum": 0.1}"#, r#"{"maximum": 0.10000000000000000001}"#),
        (r#"{"type": "integer", "minimum": 1, "maximum": 3}"#, r#"{"enum": [1, 2, 3, 4]}"#),
        (r#"{"pattern": "^[a-z]{2,8}$"}"#, r#"{"pattern": "^\\w+$", "maxLength": 8}"#),
        (r#"{"type": "string", "pattern": "^(on|off)$"}"#, r#"{"enum": ["on", "off", "auto"]}"#),
        (r#"{"pattern": "^[a-z]\\-$"}"#, r#"{"pattern": "^[a-z0-9]\\-$"}"#),
        (r#"{"pattern": "^(?!x)(?=.*1)[a-z1]+$"}"#, r#"{"pattern": "^(?!xy)[a-z1]+$"}"#),
        (
            r#"{"type": "string", "pattern": "^[a-z]{1,300}$"}"#,
            r#"{"type": "string", "maxLength": 500}"#,
        ),
        (
            r#"{"$schema": "http://json-schema.org/draft-07/schema#", "format": "date"}"#,
            r#"{"minLength": 10, "maxLength": 10}"#,
        ),
        (r#"{"type": "array", "maxItems": 0}"#, r#"{"enum": [[], {}]}"#),
        // In ECMA-262, `.` excludes four line terminators, and `\s` includes U+FEFF.
        (r#"{"pattern": "^.$"}"#, r#"{"pattern": "^[^\\n]$"}"#),
        (r#"{"pattern": "^\\S$"}"#, r#"{"pattern": "^[^ \\t\\n\\r\\f\\v]$"}"#),
        (
            r#"{"$schema": "http://json-schema.org/draft-04/schema#", "type": "integer"}"#,
            r#"{"type": "integer"}"#,
        ),
        (
            r#"{"$schema": "http://json-schema.org/draft-07/schema#", "format": "uri"}"#,
            r#"{"format": "uri"}"#,
        ),
        (r#"{"properties": {"a": {"type": "string"}}}"#, r#"{"properties": {}}"#),
        (
            r#"{"additionalProperties": false}"#,
            r#"{"properties": {"a": true}, "additionalProperties": false}"#,
        ),
        (
            r#"{"patternProperties": {"^[a-z]+$": {"type": "null"}}, "additionalProperties": false}"#,
            r#"{"patternProperties": {"^[a-z_]+$": {"type": "null"}}, "additionalProperties": false}"#,
        ),
        (
            r#"{"anyOf": [{"properties": {"a": {"const": 1}}}, {"required": ["b"]}], "unevaluatedProperties": false}"#,
            r#"{"anyOf": [{"properties": {"a": {"minimum": 1}}}, {"required": ["b"]}], "unevaluatedProperties": false}"#,
        ),
        (
            r#"{"prefixItems": [{"type": "null"}], "items": false}"#,
            r#"{"items": {"type": "null"}, "uniqueItems": false}"#,
        ),
        (
            r#"{"contains": {"const": 1}, "minContains": 2}"#,
            r#"{"contains": {"type": "integer"}, "minContains": 2}"#,
        ),
        (
            r##"{"type": "array", "items": {"$ref": "#"}, "maxItems": 2}"##,
            r##"{"$ref": "#/$defs/a", "$defs": {"a": {"type": "array", "items": {"type": "array", "items": {"$ref": "#/$defs/a"}}}}}"##,
        ),
    ] {
        let verdicts = [Direction::Backward, Direction::Forward, Direction::Full]
            .map(|it| compare(narrow, wide, it).verdict);
        assert_eq!(verdicts, [Compatible, Incompatible, Incompatible], "{narrow} {wide}");
    }
}

#[test]
fn what_cannot_be_decided_is_unknown() {
    let comparison = compare(
        r#"{"pattern": "^(a+)b\\1$"}"#,
        r#"{"pattern": "^(a*)b\\1$"}"#,
        Direction::Backward,
    );
    assert_eq!((comparison.verdict, comparison.changes[0].verdict), (Unknown, Unknown));
}

#[test]
fn a_pattern_without_the_unicode_flag_matches_code_units() {
    // `\-` is valid only without the flag, and then one `.` does not match a character past U+FFFF.
    assert_ne!(
        compare(r#"{"pattern": "^-.$"}"#, r#"{"pattern": "^\\-.$"}"#, Direction::Backward).verdict,
        Compatible
    );
}

#[test]
fn unrelated_conditions_do_not_multiply_the_proof() {
    let create_schema = |maximum: u8| {
        let conditions = (0..40).map(|number| {
            format!(r#"{{"if": {{"required": ["a{number}"]}}, "then": {{"required": ["b{number}"]}}, "else": {{"required": ["c{number}"]}}}},"#)
        });
        let last = format!(
            r#"{{"anyOf": [{{"required": ["x"]}}, {{"required": ["y"], "properties": {{"y": {{"maximum": {maximum}}}}}}}]}}"#
        );
        format!(r#"{{"type": "object", "allOf": [{} {last}]}}"#, String::from_iter(conditions))
    };
    assert_eq!(
        compare(&create_schema(5), &create_schema(6), Direction::Backward).verdict,
        Compatible
    );
    assert_eq!(
        compare(&create_schema(6), &create_schema(5), Direction::Backward).verdict,
        Incompatible
    );
}

#[test]
fn only_the_responsible_changes_are_breaking() {
    let old = r##"{"required": ["id"], "properties": {"id": {"$ref": "#/$defs/id"}, "kind": {"enum": ["a", "b"], "default": "a"}},
        "$defs": {"id": {"type": "string", "maxLength": 9}}}"##;
    let new = r#"{"properties": {"id": {"type": "string", "maxLength": 8}, "kind": {"enum": ["b", "c"], "type": "string"}}}"#;
    assert_eq!(
        list_changes(old, new),
        [
            r#"/$defs/id |  | removed the definition "id" | compatible"#,
            r#"/required | /required | the member "id" is no longer required | compatible"#,
            r#"/properties/kind/default | /properties/kind/default | removed `default`, which was "a" | compatible"#,
            "/$defs/id/maxLength | /properties/id/maxLength | changed `maxLength` from 9 to 8 | incompatible",
            "/properties/kind/type | /properties/kind/type | changed the type from any type to string | compatible",
            r#"/properties/kind/enum | /properties/kind/enum | no longer allows "a" | incompatible"#,
            r#"/properties/kind/enum | /properties/kind/enum | now also allows "c" | compatible"#,
        ]
    );
}

#[test]
fn a_wider_branch_can_break_its_union() {
    let create_schema = |maximum| {
        format!(r#"{{"type": "integer", "oneOf": [{{"maximum": {maximum}}}, {{"minimum": 5}}]}}"#)
    };
    let comparison = compare(&create_schema(4), &create_schema(5), Direction::Backward);
    assert_eq!(comparison.changes[0].counterexample.as_ref().unwrap().document.to_string(), "5");
}

#[test]
fn changes_that_break_only_together_are_attributed() {
    let old = r#"{"anyOf": [{"type": "string"}, {"type": ["string", "null"]}]}"#;
    let new = r#"{"anyOf": [{"type": "string", "maxLength": 3}, {"type": ["string", "null"], "maxLength": 3}]}"#;
    let verdicts =
        Vec::from_iter(compare(old, new, Direction::Backward).changes.iter().map(|it| it.verdict));
    assert_eq!(verdicts, [Compatible, Incompatible]);
}

#[test]
fn definitions_are_compared_by_name() {
    let old = r##"{"$defs": {"Tag": {"type": "string"}, "Pet": {"items": {"$ref": "#/$defs/Tag"}}, "Same": {"type": "null"}, "Gone": {}}}"##;
    let new = r##"{"$defs": {"Tag": {"type": "string", "minLength": 1}, "Pet": {"items": {"$ref": "#/$defs/Tag"}}, "Same": {"type": "null"}, "New": {}}}"##;
    let comparison = compare(old, new, Direction::Backward);
    let verdicts = Vec::from_iter(
        comparison.definitions.iter().map(|(name, verdict)| format!("{name} {verdict}")),
    );
    assert_eq!(
        verdicts,
        [
            "Tag incompatible",
            "Pet incompatible",
            "Same compatible",
            "Gone incompatible",
            "New compatible"
        ]
    );
    let counterexample = comparison.counterexample.unwrap();
    assert_eq!(
        (counterexample.definition.as_deref(), counterexample.document.as_str()),
        (Some("Tag"), Some(""))
    );
}

#[test]
fn nested_definitions_are_compared_by_name() {
    let template =
        r##"{"$defs": {"all": {"$ref": "#"}, "v1": {"$defs": {"Pet": {"type": "@"}}}}}"##;
    let [old, new] = ["string", "integer"].map(|name| template.replace('@', name));
    let counterexample = compare(&old, &new, Direction::Backward).counterexample.unwrap();
    assert_eq!(counterexample.definition.as_deref(), Some("v1/Pet"));
    assert_eq!(compare(&old, &old, Direction::Full).verdict, Compatible);
}

#[test]
fn a_name_is_available_again_after_its_dependent_member_fails() {
    let old = r#"{"type": "object", "propertyNames": {"enum": ["a", "b", "c", "d"]}, "minProperties": 2,
        "dependentRequired": {"a": ["b", "c"]}, "properties": {"c": false}}"#;
    let new = r#"{"propertyNames": {"enum": ["a", "b", "c"]}}"#;
    assert_eq!(compare(old, new, Direction::Backward).verdict, Incompatible);
}

#[test]
fn a_counterexample_over_the_size_limit_is_unknown() {
    let new = r#"{"contains": {"const": 1}, "maxContains": 4294967295}"#;
    assert_eq!(compare(r#"{"contains": {"const": 1}}"#, new, Direction::Backward).verdict, Unknown);
}

#[test]
fn a_draft_that_changes_what_contains_evaluates_is_a_change() {
    let old = r#"{"allOf": [{"contains": true, "minContains": 0}], "unevaluatedItems": false}"#;
    let new =
        old.replacen('{', r#"{"$schema": "https://json-schema.org/draft/2019-09/schema", "#, 1);
    assert_eq!(
        list_changes(old, &new),
        [
            "/allOf/0/contains | /allOf/0/contains | items that match `contains` no longer count as evaluated | incompatible"
        ]
    );
}
