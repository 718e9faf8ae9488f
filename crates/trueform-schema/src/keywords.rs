//! The table of keywords: in which drafts each counts, the form of its value, and what it does.

use std::fmt;
use std::ops::RangeInclusive;

use serde_json::Value;

use crate::Draft::{self, Draft4, Draft6, Draft7, Draft201909, Draft202012};
use crate::{Json, TypeSet};

/// One keyword, for a range of drafts.
#[derive(Debug)]
#[non_exhaustive]
pub struct Keyword {
    /// Its name in a schema.
    pub name: &'static str,
    /// The drafts in which it has this meaning.
    pub drafts: RangeInclusive<Draft>,
    /// The form of its value.
    pub operand: Operand,
    /// What it does.
    pub role: Role,
    /// The types of the values that it can refuse.
    pub constrained_types: TypeSet,
}

/// What a keyword does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It identifies a schema or its dialect.
    Identifier,
    /// It holds schemas for references.
    Definitions,
    /// It applies the schema at a URI.
    Reference,
    /// It applies subschemas to the value, or to its members or items.
    Applicator,
    /// It applies a subschema to what no other keyword evaluated.
    Unevaluated,
    /// It tests the value itself.
    Assertion,
    /// `format`, which asserts only in some dialects.
    Format,
    /// It is text or an example for people.
    Documentation,
    /// It is for tools, and has no effect on validity.
    Annotation,
}

/// The form of a keyword's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`Display` describes each variant")]
pub enum Operand {
    Any,
    Array,
    Boolean,
    Count,
    Number,
    PositiveNumber,
    String,
    Types,
    Names,
    NamesByName,
    Schema,
    Schemas,
    SchemaOrSchemas,
    SchemasByName,
    SchemasOrNamesByName,
}

const ALL_DRAFTS: RangeInclusive<Draft> = Draft4..=Draft202012;
const FROM_6: RangeInclusive<Draft> = Draft6..=Draft202012;
const FROM_7: RangeInclusive<Draft> = Draft7..=Draft202012;
const FROM_2019: RangeInclusive<Draft> = Draft201909..=Draft202012;
const UNTIL_2019: RangeInclusive<Draft> = Draft4..=Draft201909;
const ONLY_4: RangeInclusive<Draft> = Draft4..=Draft4;
const ONLY_2019: RangeInclusive<Draft> = Draft201909..=Draft201909;
const ONLY_2020: RangeInclusive<Draft> = Draft202012..=Draft202012;

macro_rules! keywords {
    ($($name:literal $drafts:ident $operand:ident $role:ident $types:ident,)+) => {
        &[$(Keyword {
            name: $name,
            drafts: $drafts,
            operand: Operand::$operand,
            role: Role::$role,
            constrained_types: TypeSet::$types,
        }),+]
    };
}

/// All keywords. `$defs`, `definitions` and `dependencies` count in every draft, as schemas in the
/// wild use them so.
pub static KEYWORDS: &[Keyword] = keywords![
    "$schema"               ALL_DRAFTS String               Identifier  NONE,
    "id"                    ONLY_4     String               Identifier  NONE,
    "$id"                   FROM_6     String               Identifier  NONE,
    "$anchor"               FROM_2019  String               Identifier  NONE,
    "$recursiveAnchor"      ONLY_2019  Boolean              Identifier  NONE,
    "$dynamicAnchor"        ONLY_2020  String               Identifier  NONE,
    "$vocabulary"           FROM_2019  Any                  Identifier  NONE,
    "$defs"                 ALL_DRAFTS SchemasByName        Definitions NONE,
    "definitions"           ALL_DRAFTS SchemasByName        Definitions NONE,
    "$ref"                  ALL_DRAFTS String               Reference   ALL,
    "$recursiveRef"         ONLY_2019  String               Reference   ALL,
    "$dynamicRef"           ONLY_2020  String               Reference   ALL,
    "allOf"                 ALL_DRAFTS Schemas              Applicator  ALL,
    "anyOf"                 ALL_DRAFTS Schemas              Applicator  ALL,
    "oneOf"                 ALL_DRAFTS Schemas              Applicator  ALL,
    "not"                   ALL_DRAFTS Schema               Applicator  ALL,
    "if"                    FROM_7     Schema               Applicator  ALL,
    "then"                  FROM_7     Schema               Applicator  ALL,
    "else"                  FROM_7     Schema               Applicator  ALL,
    "properties"            ALL_DRAFTS SchemasByName        Applicator  OBJECT,
    "patternProperties"     ALL_DRAFTS SchemasByName        Applicator  OBJECT,
    "additionalProperties"  ALL_DRAFTS Schema               Applicator  OBJECT,
    "propertyNames"         FROM_6     Schema               Applicator  OBJECT,
    "dependencies"          ALL_DRAFTS SchemasOrNamesByName Applicator  OBJECT,
    "dependentSchemas"      FROM_2019  SchemasByName        Applicator  OBJECT,
    "items"                 UNTIL_2019 SchemaOrSchemas      Applicator  ARRAY,
    "items"                 ONLY_2020  Schema               Applicator  ARRAY,
    "additionalItems"       UNTIL_2019 Schema               Applicator  ARRAY,
    "prefixItems"           ONLY_2020  Schemas              Applicator  ARRAY,
    "contains"              FROM_6     Schema               Applicator  ARRAY,
    "unevaluatedProperties" FROM_2019  Schema               Unevaluated OBJECT,
    "unevaluatedItems"      FROM_2019  Schema               Unevaluated ARRAY,
    "type"                  ALL_DRAFTS Types                Assertion   ALL,
    "enum"                  ALL_DRAFTS Array                Assertion   ALL,
    "const"                 FROM_6     Any                  Assertion   ALL,
    "minimum"               ALL_DRAFTS Number               Assertion   NUMBER,
    "maximum"               ALL_DRAFTS Number               Assertion   NUMBER,
    "exclusiveMinimum"      ONLY_4     Boolean              Assertion   NUMBER,
    "exclusiveMaximum"      ONLY_4     Boolean              Assertion   NUMBER,
    "exclusiveMinimum"      FROM_6     Number               Assertion   NUMBER,
    "exclusiveMaximum"      FROM_6     Number               Assertion   NUMBER,
    "multipleOf"            ALL_DRAFTS PositiveNumber       Assertion   NUMBER,
    "minLength"             ALL_DRAFTS Count                Assertion   STRING,
    "maxLength"             ALL_DRAFTS Count                Assertion   STRING,
    "pattern"               ALL_DRAFTS String               Assertion   STRING,
    "minItems"              ALL_DRAFTS Count                Assertion   ARRAY,
    "maxItems"              ALL_DRAFTS Count                Assertion   ARRAY,
    "uniqueItems"           ALL_DRAFTS Boolean              Assertion   ARRAY,
    "minContains"           FROM_2019  Count                Assertion   ARRAY,
    "maxContains"           FROM_2019  Count                Assertion   ARRAY,
    "minProperties"         ALL_DRAFTS Count                Assertion   OBJECT,
    "maxProperties"         ALL_DRAFTS Count                Assertion   OBJECT,
    "required"              ALL_DRAFTS Names                Assertion   OBJECT,
    "dependentRequired"     FROM_2019  NamesByName          Assertion   OBJECT,
    "format"                ALL_DRAFTS String               Format      STRING,
    "$comment"              ALL_DRAFTS String               Documentation NONE,
    "title"                 ALL_DRAFTS String               Documentation NONE,
    "description"           ALL_DRAFTS String               Documentation NONE,
    "markdownDescription"   ALL_DRAFTS String               Documentation NONE,
    "enumDescriptions"      ALL_DRAFTS Array                Documentation NONE,
    "default"               ALL_DRAFTS Any                  Annotation  NONE,
    "examples"              ALL_DRAFTS Array                Documentation NONE,
    "deprecated"            ALL_DRAFTS Boolean              Annotation  NONE,
    "deprecationMessage"    ALL_DRAFTS String               Documentation NONE,
    "example"               ALL_DRAFTS Any                  Documentation NONE,
    "x-rust-type"           ALL_DRAFTS Any                  Annotation  NONE,
    "readOnly"              ALL_DRAFTS Boolean              Annotation  NONE,
    "writeOnly"             ALL_DRAFTS Boolean              Annotation  NONE,
    "contentEncoding"       FROM_7     String               Annotation  NONE,
    "contentMediaType"      FROM_7     String               Annotation  NONE,
    "contentSchema"         FROM_2019  Schema               Annotation  NONE,
];

/// The keyword `name` in `draft`. `None` if that draft ignores it.
pub fn find(name: &str, draft: Draft) -> Option<&'static Keyword> {
    KEYWORDS.iter().find(|keyword| keyword.name == name && keyword.drafts.contains(&draft))
}

/// The keyword `name` in the latest draft that has it.
pub fn find_in_any_draft(name: &str) -> Option<&'static Keyword> {
    KEYWORDS.iter().rfind(|keyword| keyword.name == name)
}

/// The URI that a `$schema` has for `draft`.
pub fn get_dialect_uri(draft: Draft) -> Option<&'static str> {
    Some(match draft {
        Draft4 => "http://json-schema.org/draft-04/schema#",
        Draft6 => "http://json-schema.org/draft-06/schema#",
        Draft7 => "http://json-schema.org/draft-07/schema#",
        Draft201909 => "https://json-schema.org/draft/2019-09/schema",
        Draft202012 => "https://json-schema.org/draft/2020-12/schema",
        _ => return None,
    })
}

impl Keyword {
    /// Whether it can make a value invalid.
    pub fn affects_validity(&self) -> bool {
        !self.constrained_types.is_empty()
    }
}

impl Operand {
    /// Whether the value is an object whose members may be schemas.
    pub fn is_schema_map(self) -> bool {
        matches!(self, Self::SchemasByName | Self::SchemasOrNamesByName)
    }

    /// Whether the value is or contains schemas.
    pub fn has_schemas(self) -> bool {
        self.is_schema_map() || matches!(self, Self::Schema | Self::Schemas | Self::SchemaOrSchemas)
    }

    /// Whether `value` has this form. The keywords inside a subschema are not examined.
    pub(crate) fn accepts(self, value: &Value) -> bool {
        let has_items = |operand: Self| {
            value.as_array().is_some_and(|items| items.iter().all(|item| operand.accepts(item)))
        };
        let has_members = |operands: &[Self]| {
            let is_valid = |member| operands.iter().any(|operand| operand.accepts(member));
            value.as_object().is_some_and(|members| members.values().all(is_valid))
        };
        let is_type = |name: &Value| name.as_str().and_then(TypeSet::from_name).is_some();
        match self {
            Self::Any => true,
            Self::Array => value.is_array(),
            Self::Boolean => value.is_boolean(),
            Self::Count => value.get_type() == TypeSet::INTEGER && value.as_f64() >= Some(0.0),
            Self::Number => value.is_number(),
            // A positive number can round to zero, so zero itself is left to the exact reader.
            Self::PositiveNumber => value.as_f64() >= Some(0.0),
            Self::String => value.is_string(),
            Self::Types => {
                is_type(value) || value.get(0).is_some() && value.items().iter().all(is_type)
            }
            Self::Names => has_items(Self::String),
            Self::NamesByName => has_members(&[Self::Names]),
            Self::Schema => value.is_object() || value.is_boolean(),
            Self::Schemas => has_items(Self::Schema) && value.get(0).is_some(),
            Self::SchemaOrSchemas => Self::Schema.accepts(value) || has_items(Self::Schema),
            Self::SchemasByName => has_members(&[Self::Schema]),
            Self::SchemasOrNamesByName => has_members(&[Self::Schema, Self::Names]),
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Any => "any value",
            Self::Array => "an array",
            Self::Boolean => "a boolean",
            Self::Count => "an integer of at least 0",
            Self::Number => "a number",
            Self::PositiveNumber => "a number greater than 0",
            Self::String => "a string",
            Self::Types => "the name of a JSON type, or a non-empty array of such names",
            Self::Names => "an array of strings",
            Self::NamesByName => "an object whose members are arrays of strings",
            Self::Schema => "a schema: an object or a boolean",
            Self::Schemas => "a non-empty array of schemas",
            Self::SchemaOrSchemas => "a schema or an array of schemas",
            Self::SchemasByName => "an object whose members are schemas",
            Self::SchemasOrNamesByName => {
                "an object whose members are schemas or arrays of strings"
            }
        })
    }
}
