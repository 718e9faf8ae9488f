//! What schemars makes of the types.

use conformance::{check, reference_validator};
use proptest::prelude::*;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, schema_for};
use serde_json::{Value, json};
use trueform_core::strategy::mutated;
use trueform_core::{Bounded, Digest, Map, Maybe, NonEmptyText, Record, Set, Text};

/// The keywords of OpenAPI 3.0's Schema Object.
const OPENAPI_KEYWORDS: &str = "$ref title description default example nullable format type enum multipleOf maximum \
    exclusiveMaximum minimum exclusiveMinimum maxLength minLength pattern maxItems minItems uniqueItems \
    maxProperties minProperties required allOf oneOf anyOf not items properties additionalProperties";

fn assert_fit<T: Record + JsonSchema>(strategy: impl Strategy<Value = T>) {
    let schema = schema_for!(T).to_value();
    assert_eq!(schema["type"], "object");
    let (exported, source) =
        (jsonschema::validator_for(&schema).unwrap(), reference_validator::<T>());
    check(mutated(strategy), |document| {
        let document = Value::from(document);
        assert_eq!(exported.is_valid(&document), source.is_valid(&document), "{document}");
    });

    let mut generator = SchemaSettings::openapi3().into_generator();
    generator.subschema_for::<T>();
    for (name, definition) in generator.take_definitions(true) {
        let mut assert_known = RecursiveTransform(|schema: &mut Schema| {
            for (keyword, value) in schema.as_object().into_iter().flatten() {
                assert!(OPENAPI_KEYWORDS.split(' ').any(|it| it == keyword), "{name}: {keyword}");
                assert!(
                    keyword != "type" || value.is_string() && value != "null",
                    "{name}: {value}"
                );
            }
        });
        assert_known.transform(&mut definition.try_into().unwrap());
    }
}

#[test]
fn each_schema_is_exact_and_suits_mcp_and_openapi() {
    use opencontext::strategy::documents;
    assert_fit(any::<braid_model::Strand>());
    assert_fit(braid_model::strategy::beads_line(3));
    assert_fit(bug_model::strategy::bug());
    assert_fit(opencontext::strategy::bundle());
    assert_fit(documents::manifest());
    assert_fit(documents::object());
    assert_fit(documents::decision());
    assert_fit(xyntherium::strategy::link());
    assert_fit(spec_model::strategy::proposal());
    assert_fit(any::<xtask_fixture::Parcel>());
}

#[test]
fn a_named_type_is_defined_once() {
    let schema =
        schema_for!((bug_model::Bug, bug_model::NextStep, opencontext::Verified)).to_value();
    let definition = schema["$defs"]["Runnable"].to_string();
    assert!(definition.contains("bug_fix"));
    assert_eq!(schema.to_string().matches(&definition).count(), 1);
    assert_eq!(schema["$defs"]["Bug"]["properties"]["stage"]["$ref"], "#/$defs/Stage");
    assert_eq!(
        schema["$defs"]["Verified"]["properties"]["objects"]["items"]["$ref"],
        "#/$defs/ContextObject"
    );
}

#[test]
fn the_types_of_core_have_schemas() {
    type All = (Maybe<Text>, Bounded<Set<u64>, 1, 2>, Map<NonEmptyText, Digest>);
    let schema = jsonschema::validator_for(schema_for!(All).as_value()).unwrap();
    let digest = Digest::of("");
    assert!(schema.is_valid(&json!([null, [1, 2], {"a": digest}])));
    for wrong in [
        json!([1, [1], {}]),
        json!(["", [], {}]),
        json!(["", [1, 1], {}]),
        json!(["", [1], {"": digest}]),
        json!(["", [1], {"a": "0"}]),
    ] {
        assert!(!schema.is_valid(&wrong), "{wrong}");
    }
}
