use std::collections::BTreeSet;

use proptest::prop_assert;
use proptest::test_runner::TestError;
use trueform_core::Value;
use trueform_core::strategy::{Sampler, valid};
use trueform_core::validate::{SampleCause, Validator};

fn compile(schema: &str) -> Validator {
    Validator::compile(&schema.parse().unwrap(), "").unwrap()
}

fn draw_samples(schema: &str, count: usize) -> Vec<Value> {
    let validator = compile(schema);
    let samples = validator.samples(1).take(count).collect::<Result<_, _>>();
    samples.unwrap_or_else(|error| panic!("{schema}: {error}"))
}

fn collect_texts(samples: &[Value], select: impl Fn(&Value) -> &Value) -> BTreeSet<String> {
    samples.iter().map(|sample| select(sample).to_string()).collect()
}

#[test]
fn narrow_schemas_have_samples_in_both_styles() {
    for schema in [
        r#"{"type": "string", "pattern": "^(?=.*[A-Z])(?=.*\\d)(?=.*[#$])(?!.*\\s).{12,14}$"}"#,
        r#"{"type": "string", "pattern": "^(['\"])\\w{3}\\1$"}"#,
        r#"{"type": "string", "pattern": "(?<=id-)\\d+\\b"}"#,
        r#"{"type": "string", "pattern": "^\\p{Script=Greek}{2}-$"}"#,
        r#"{"type": "string", "pattern": "^\\p{L}\\-$"}"#,
        r#"{"type": "string", "pattern": "^([a-z]{3}\\.)+$", "minLength": 400, "maxLength": 403}"#,
        r#"{"type": "string", "allOf": [{"pattern": "^abc"}, {"pattern": "xyz$"}, {"pattern": "42"}]}"#,
        r#"{"type": "number", "multipleOf": 0.07, "exclusiveMinimum": 0.07, "exclusiveMaximum": 0.21}"#,
        r#"{"type": "number", "exclusiveMinimum": 1e-30, "exclusiveMaximum": 2e-30}"#,
        r#"{"type": "integer", "minimum": 1e40, "allOf": [{"multipleOf": 977}, {"multipleOf": 991}]}"#,
        r#"{"type": "array", "items": {"enum": [1, 2, 3]}, "uniqueItems": true, "minItems": 3}"#,
        r#"{"type": "array", "items": {"type": "integer", "minimum": 0, "maximum": 199}, "uniqueItems": true, "minItems": 200}"#,
        r#"{"type": "array", "contains": {"const": 7}, "minContains": 2, "maxContains": 2, "minItems": 5}"#,
        r#"{"type": "object", "propertyNames": {"pattern": "^x-[0-9]$"}, "minProperties": 10}"#,
        r#"{"type": "object", "oneOf": [{"required": ["a"]}, {"required": ["a", "b"]}, {"required": ["b"]}]}"#,
        r#"{"type": "object", "anyOf": [{"properties": {"a": {"const": 1}}}], "minProperties": 1, "unevaluatedProperties": false}"#,
        r##"{"anyOf": [{"type": "null"}, {"type": "array", "minItems": 3, "items": {"$ref": "#"}}]}"##,
        r#"{"$ref": "https://json-schema.org/draft/2020-12/schema"}"#,
    ] {
        assert_eq!(draw_samples(schema, 12).len(), 12);
        let (mut sampler, strategy) = (Sampler::new(1), valid(compile(schema)));
        assert!((0..12).all(|_| sampler.draw(&strategy).is_some()), "{schema}");
    }
}

#[test]
fn each_format_has_samples_even_as_an_annotation() {
    let names = "date date-time duration email hostname idn-email idn-hostname ipv4 ipv6 iri iri-reference \
        json-pointer regex relative-json-pointer time uri uri-reference uri-template uuid";
    for name in names.split_whitespace() {
        let schema = format!(r#"{{"type": "string", "format": "{name}", "maxLength": 200}}"#);
        let mut graph = compile(&schema).graph().clone();
        graph.set_format_assertion(true);
        let asserting = Validator::from_graph(graph).unwrap();
        assert!(
            draw_samples(&schema, 30).iter().all(|it| asserting.accepts(0, it).unwrap()),
            "{name}"
        );
        assert!(
            asserting
                .invalid_samples(1)
                .unwrap()
                .take(3)
                .any(|it| it.finding.code == "schema/format"),
            "{name}"
        );
    }
}

#[test]
fn a_sequence_depends_only_on_its_seed() {
    let validator =
        compile(r#"{"type": "object", "additionalProperties": {"type": ["string", "number"]}}"#);
    let [first, again, other] =
        [1, 1, 2].map(|seed| Vec::from_iter(validator.samples(seed).take(20)));
    assert!(first == again && first != other);
}

#[test]
fn each_branch_member_and_bound_is_reached() {
    let leaf = r#"{"oneOf": [
        {"type": "integer", "minimum": -70, "maximum": 9000},
        {"type": "string", "minLength": 2, "maxLength": 300},
        {"type": "array", "minItems": 1, "maxItems": 40},
        {"type": "object", "required": ["kind"], "if": {"properties": {"kind": {"const": "rare"}}},
         "then": {"required": ["extra"], "properties": {"extra": {"const": 5}}}}
    ]}"#;
    // Each level hides the next among 20 other optional members.
    let siblings: String =
        (0..20).map(|number| format!(r#""m{number}": {{"type": "null"}},"#)).collect();
    let schema = (0..8).fold(leaf.to_owned(), |inner, _| {
        format!(r#"{{"type": "object", "properties": {{{siblings} "next": {inner}}}}}"#)
    });
    let samples = draw_samples(&schema, 200);
    for depth in 0..8 {
        let objects =
            Vec::from_iter(samples.iter().map(|it| (0..depth).fold(it, |it, _| &it["next"])));
        assert!(
            (0..20).all(|number| objects.iter().any(|it| it.get(&format!("m{number}")).is_some())),
            "{depth}"
        );
    }
    let leaves = Vec::from_iter(samples.iter().map(|it| (0..8).fold(it, |it, _| &it["next"])));
    for (integer, length, item_count) in [(-70, 2, 1), (9000, 300, 40)] {
        assert!(leaves.iter().any(|it| it.as_i64() == Some(integer)), "{integer}");
        assert!(leaves.iter().any(|it| it.as_str().map(str::len) == Some(length)), "{length}");
        assert!(
            leaves.iter().any(|it| it.as_array().map(<[_]>::len) == Some(item_count)),
            "{item_count}"
        );
    }
    assert!(leaves.iter().any(|it| it["extra"].as_u64() == Some(5)));
}

#[test]
fn valid_examples_and_defaults_are_used() {
    let schema = r#"{"required": ["city", "port"], "type": "object", "properties": {
        "city": {"type": "string", "examples": ["Oslo", 5]}, "port": {"type": "integer", "default": 8080}}}"#;
    let samples = draw_samples(schema, 30);
    let cities = collect_texts(&samples, |it| &it["city"]);
    assert!(cities.contains(r#""Oslo""#) && !cities.contains("5"));
    assert!(collect_texts(&samples, |it| &it["port"]).contains("8080"));
}

#[test]
fn a_failure_names_its_subschema() {
    use SampleCause::*;
    for (member, cause, is_unsatisfiable) in [
        ("false", Contradiction, true),
        (r#"{"type": "integer", "minimum": 1, "maximum": 6, "multipleOf": 7}"#, Number, true),
        (r#"{"type": "string", "pattern": "^a{5}$", "maxLength": 4}"#, String, true),
        (r#"{"type": "string", "enum": [1, 2]}"#, ListedValues, true),
        (
            r#"{"type": "array", "items": {"type": "boolean"}, "uniqueItems": true, "minItems": 3}"#,
            Array,
            true,
        ),
        (r#"{"type": "object", "required": ["a", "b"], "maxProperties": 1}"#, Object, true),
        (r#"{"oneOf": [true, true]}"#, Branches, true),
        (r##"{"$ref": "#"}"##, Recursion, true),
        (r#"{"type": "string", "minLength": 1e12}"#, SizeLimit, false),
        (r#"{"type": "array", "minItems": 1e12}"#, SizeLimit, false),
        (r#"{"type": "array", "contains": {"const": 1}, "minContains": 1e9}"#, SizeLimit, false),
    ] {
        let schema =
            format!(r#"{{"type": "object", "required": ["x"], "properties": {{"x": {member}}}}}"#);
        let error = compile(&schema).samples(1).next().unwrap().unwrap_err();
        assert_eq!(
            (error.pointer.as_str(), error.cause, error.is_unsatisfiable),
            ("/properties/x", cause, is_unsatisfiable),
            "{member}"
        );
        assert!(compile(&schema).invalid_samples(1).is_err());
    }
}

#[test]
fn a_schema_whose_smallest_value_is_exponential_is_refused() {
    let definitions: String = (0..40)
        .map(|level| format!(r##""{level}": {{"type": "array", "minItems": 2, "items": {{"$ref": "#/$defs/{}"}}}},"##, level + 1))
        .collect();
    let validator = compile(&format!(
        r##"{{"$ref": "#/$defs/0", "$defs": {{{definitions} "40": {{"type": "string", "minLength": 1000}}}}}}"##
    ));
    assert_eq!(validator.samples(1).next().unwrap().unwrap_err().cause, SampleCause::StepLimit);
}

#[test]
fn invalid_samples_take_each_assertion_in_turn() {
    let validator = compile(
        r#"{"type": "object", "required": ["id"], "additionalProperties": false, "dependentRequired": {"tags": ["name"]},
        "properties": {
            "id": {"type": "integer", "minimum": 1, "exclusiveMaximum": 10, "multipleOf": 3},
            "name": {"type": "string", "minLength": 2, "maxLength": 5, "pattern": "^[a-z]+$", "not": {"const": "root"}},
            "tags": {"type": "array", "maxItems": 3, "uniqueItems": true, "contains": {"const": "a"}, "items": {"enum": ["a", "b", "c", "d"]}},
            "env": {"minProperties": 1, "propertyNames": {"maxLength": 3}, "patternProperties": {"^x": {"const": 1}}},
            "size": {"oneOf": [{"type": "integer"}, {"type": "number", "maximum": 4}]}
        }}"#,
    );
    let describe = |case: trueform_core::validate::Invalid| {
        assert_eq!(
            validator.findings(&case.document, Default::default()),
            std::slice::from_ref(&case.finding)
        );
        let member = case
            .finding
            .pointer
            .split('/')
            .nth(1)
            .filter(|_| case.finding.code != "schema/additionalProperties");
        format!("{}:{}", member.unwrap_or_default(), &case.finding.code["schema/".len()..])
    };
    let faults: BTreeSet<_> =
        validator.invalid_samples(1).unwrap().take(30).map(describe).collect();
    let expected = ":additionalProperties :dependentRequired :required :type env:const env:minProperties env:propertyNames \
        id:exclusiveMaximum id:minimum id:multipleOf id:type name:maxLength name:minLength name:not name:pattern name:type \
        size:oneOf size:type tags:contains tags:enum tags:maxItems tags:type tags:uniqueItems";
    assert_eq!(Vec::from_iter(faults).join(" "), expected);
    assert_eq!(compile("{}").invalid_samples(1).unwrap().count(), 0);
}

#[test]
fn a_failing_document_shrinks_to_the_smallest_valid_one() {
    let schema = r##"{"type": "object", "required": ["name"], "properties": {
        "name": {"type": "string", "minLength": 2}, "size": {"type": "integer"},
        "children": {"type": "array", "items": {"$ref": "#"}}}}"##;
    fn has_large_size(node: &Value) -> bool {
        node["size"].as_i64() >= Some(37)
            || node["children"].as_array().is_some_and(|all| all.iter().any(has_large_size))
    }
    let outcome = conformance::runner().run(&valid(compile(schema)), |document| {
        prop_assert!(!has_large_size(&document));
        Ok(())
    });
    let Err(TestError::Fail(_, smallest)) = outcome else { panic!("{outcome:?}") };
    assert_eq!(smallest.to_string(), r#"{"name":"aa","size":37}"#);
}

#[test]
fn a_required_member_that_is_not_allowed_is_named() {
    for keyword in [
        r#""additionalProperties": false"#,
        r#""unevaluatedProperties": false"#,
        r#""patternProperties": {"^a": false}"#,
        r#""propertyNames": {"const": "b"}"#,
    ] {
        let validator = compile(&format!(r#"{{"type": "object", "required": ["a"], {keyword}}}"#));
        assert_eq!(
            validator.samples(1).next().unwrap().unwrap_err().to_string(),
            r#"no value satisfies #: it requires a member that is not allowed: "a""#
        );
    }
}

#[test]
fn strings_for_lookaheads_are_printable_ascii() {
    for pattern in [r"^(?=.*[A-Z])(?=.*\\d).+$", r"^(?=.*#)(?=.*%)(?=.*Q).+$"] {
        let schema = format!(r#"{{"type": "string", "minLength": 8, "pattern": "{pattern}"}}"#);
        for sample in draw_samples(&schema, 30) {
            assert!(
                sample.as_str().unwrap().chars().all(|it| (' '..='~').contains(&it)),
                "{sample}"
            );
        }
    }
}

#[test]
fn many_unique_objects_are_found() {
    for name in ["integer", "string"] {
        let schema = format!(
            r#"{{"type": "array", "uniqueItems": true, "minItems": 300, "items": {{"type": "object",
            "required": ["n"], "properties": {{"n": {{"type": "{name}"}}}}, "additionalProperties": false}}}}"#
        );
        assert!(draw_samples(&schema, 1)[0].as_array().unwrap().len() >= 300);
    }
}

#[test]
fn invalid_samples_reach_each_use_of_a_definition() {
    let validator = compile(
        r##"{"properties": {"a": {"$ref": "#/$defs/n"}, "b": {"$ref": "#/$defs/n"}, "c": {"items": {"$ref": "#/$defs/n"}}},
        "$defs": {"n": {"minimum": 1}}}"##,
    );
    let cases = validator.invalid_samples(1).unwrap().take(6);
    let members: BTreeSet<_> = cases.map(|it| it.finding.pointer[..2].to_owned()).collect();
    assert_eq!(Vec::from_iter(members), ["/a", "/b", "/c"]);
}
