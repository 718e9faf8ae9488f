//! Schemas for schemars: those of core's types, and those that the generator has written.

use std::borrow::Cow;
use std::sync::OnceLock;

use schemars::transform::{AddNullable, Transform, transform_subschemas};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value as Json, json};

use super::Kinds;
use crate::types::Measured;
use crate::{
    Bounded, DateTime, Digest, Except, HexDigest, IntegerLiteral, Loose, Map, Maybe, Never,
    NonEmptyText, Null, Number, Set, Timestamp, Value, kind,
};

/// Since 2019-09 a `format` asserts nothing, so a pattern says most of it again.
const DATE_TIME: &str = "^[0-9]{4}-((0[13578]|1[02])-(0[1-9]|[12][0-9]|3[01])|(0[469]|11)-(0[1-9]|[12][0-9]|30)\
    |02-(0[1-9]|[12][0-9]))[Tt]([01][0-9]|2[0-3]):[0-5][0-9]:([0-5][0-9]|60)(\\.[0-9]+)?\
    ([Zz]|[+-]([01][0-9]|2[0-3]):[0-5][0-9])$";

/// Holds what only `jsonschema` checks of a generated type.
const CHECKS: &str = "x-checks";

/// The name of a type, and the function that gives a reference to its schema.
type Reference = (&'static str, fn(&mut SchemaGenerator) -> Schema);

/// The schemas of a generated module's types, by name. A `$ref` in them is the name of a type.
#[derive(Debug)]
pub struct Definitions {
    text: &'static str,
    parsed: OnceLock<Json>,
}

impl Definitions {
    /// `text` is what the generator wrote.
    pub const fn new(text: &'static str) -> Self {
        Self { text, parsed: OnceLock::new() }
    }

    /// The schema of the type `name`, which refers to the types in `references`.
    pub fn get(
        &self,
        name: &str,
        references: &[Reference],
        generator: &mut SchemaGenerator,
    ) -> Schema {
        // serde_json would stop at 128 levels.
        let parse = || Value::from_slice_with(self.text.as_bytes(), crate::Limits::WIDEST);
        let all = self.parsed.get_or_init(|| parse().unwrap_or_default().into());
        let mut schema = Schema::try_from(all[name].clone()).unwrap_or_default();
        if is_openapi_3_0(generator) {
            Downgrade.transform(&mut schema);
        } else if let Some(checks) = schema.remove(CHECKS) {
            schema.insert("allOf".into(), checks);
        }
        resolve(&mut schema, references, generator);
        schema
    }
}

fn resolve(schema: &mut Schema, references: &[Reference], generator: &mut SchemaGenerator) {
    let mut inner = |schema: &mut Schema| resolve(schema, references, generator);
    transform_subschemas(&mut inner, schema);
    // schemars passes over these.
    for keyword in ["unevaluatedItems", "unevaluatedProperties"] {
        schema.get_mut(keyword).into_iter().flat_map(<&mut Schema>::try_from).for_each(&mut inner);
    }
    let name = schema.remove("$ref");
    if let Some((_, reference)) = references
        .iter()
        .find(|(known, _)| name.as_ref().is_some_and(|it| *it == known.replace(' ', "")))
    {
        for (keyword, value) in std::mem::take(reference(generator).ensure_object()) {
            schema.ensure_object().entry(keyword).or_insert(value);
        }
    }
}

/// Its settings are the only ones that spell `null` as `nullable`.
fn is_openapi_3_0(generator: &SchemaGenerator) -> bool {
    generator.settings().transforms.iter().any(|transform| transform.is::<AddNullable>())
}

/// Takes out what OpenAPI 3.0 cannot say and schemars does not rewrite. The schema then allows more.
struct Downgrade;

impl Transform for Downgrade {
    fn transform(&mut self, schema: &mut Schema) {
        for keyword in [CHECKS, "propertyNames"] {
            schema.remove(keyword);
        }
        if schema.remove("patternProperties").is_some() {
            schema.remove("additionalProperties");
        }
        if let Some(items) = schema.remove("prefixItems") {
            schema.insert("items".into(), json!({"anyOf": items}));
        }
        for (exclusive, plain) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")]
        {
            if let Some(bound) = schema.remove(exclusive) {
                schema.insert(plain.into(), bound);
                schema.insert(exclusive.into(), true.into());
            }
        }
        transform_subschemas(self, schema);
    }
}

/// `JsonSchema` for types that have no definition of their own.
macro_rules! inline {
    ($([$($generics:tt)*] $type:ty: |$generator:pat_param| $schema:expr;)+) => {$(
        impl<$($generics)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).split('<').next().unwrap_or_default().into()
            }

            fn schema_id() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )+};
}

inline! {
    [] Value: |_| json_schema!({});
    [] Never: |_| json_schema!({"not": {}});
    [] Null: |_| json_schema!({"type": "null"});
    [] Number: |_| json_schema!({"type": "number"});
    [] NonEmptyText: |_| json_schema!({"type": "string", "minLength": 1});
    [] Timestamp: |_| json_schema!({"type": "string", "format": "date-time"});
    [] DateTime: |_| json_schema!({"type": "string", "format": "date-time", "pattern": DATE_TIME});
    [] Digest: |_| json_schema!({"type": "string", "pattern": crate::digest::PATTERN});
    [] HexDigest: |_| json_schema!({"type": "string", "pattern": crate::digest::HEX_PATTERN});
    [T: JsonSchema] Maybe<T>: |generator| generator.subschema_for::<Option<T>>();
    [T: JsonSchema] IntegerLiteral<T>: |generator| generator.subschema_for::<T>();
    [T: JsonSchema] Loose<T>: |generator| json_schema!({"anyOf": [generator.subschema_for::<T>(), {}]});
    [T: JsonSchema] Set<T>: |generator| generator.subschema_for::<std::collections::HashSet<T>>();
    [K: kind::Kind] Except<K>: |_| except_schema(K::KINDS);
    [K: JsonSchema, V: JsonSchema] Map<K, V>: |generator| map_schema::<K, V>(generator);
    [T: JsonSchema + Measured, const MIN: i64, const MAX: i64] Bounded<T, MIN, MAX>: |generator| {
        let mut schema = T::json_schema(generator);
        let bounds = T::RULES.iter().zip([MIN, MAX]).filter(|(_, bound)| ![i64::MIN, i64::MAX].contains(bound));
        for (rule, bound) in bounds {
            schema.insert(rule.code.trim_start_matches("schema/").into(), bound.into());
        }
        schema
    };
}

fn except_schema(kinds: Kinds) -> Schema {
    let all =
        [Kinds::NULL, Kinds::BOOLEAN, Kinds::NUMBER, Kinds::STRING, Kinds::ARRAY, Kinds::OBJECT];
    let names = ["null", "boolean", "number", "string", "array", "object"];
    let excluded = all.into_iter().zip(names).filter(|(one, _)| kinds.meets(*one));
    let of_type = |name| {
        if name == "array" { json!({"type": name, "items": {}}) } else { json!({"type": name}) }
    };
    json_schema!({"not": {"anyOf": excluded.map(|(_, name)| of_type(name)).collect::<Json>()}})
}

fn map_schema<K: JsonSchema, V: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    let mut schema =
        json_schema!({"type": "object", "additionalProperties": generator.subschema_for::<V>()});
    if !is_openapi_3_0(generator) && K::schema_id() != crate::Text::schema_id() {
        schema.insert("propertyNames".into(), generator.subschema_for::<K>().into());
    }
    schema
}
