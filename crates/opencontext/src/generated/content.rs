// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/bundledObject/properties/content

use trueform_core::codec::{Decode, Encode, Input, Output};
use trueform_core::{Map, Text, Value, Violation};

/// What an object says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// Text.
    String(Text),
    /// Structured data, as an object.
    Object(Map<Text, Value>),
    /// Structured data, as an array.
    Array(Vec<Value>),
}

impl From<Text> for Content {
    fn from(value: Text) -> Self {
        Self::String(value)
    }
}

impl From<&str> for Content {
    fn from(value: &str) -> Self {
        Self::String(value.into())
    }
}

impl From<String> for Content {
    fn from(value: String) -> Self {
        Self::String(value.into())
    }
}

impl From<Map<Text, Value>> for Content {
    fn from(value: Map<Text, Value>) -> Self {
        Self::Object(value)
    }
}

impl From<Vec<Value>> for Content {
    fn from(value: Vec<Value>) -> Self {
        Self::Array(value)
    }
}

impl TryFrom<Value> for Content {
    type Error = Violation;

    fn try_from(value: Value) -> Result<Self, Violation> {
        match value {
            Value::String(value) => Ok(Self::String(value)),
            Value::Object(value) => Ok(Self::Object(value)),
            Value::Array(value) => Ok(Self::Array(value)),
            other => {
                Err(Violation::wrong_type(other.type_name(), "a string, an object or an array"))
            }
        }
    }
}

impl Decode for Content {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.any()?.try_into().map_err(I::error)
    }
}

trueform_core::impl_serde!(Content);

impl Encode for Content {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        match self {
            Self::String(value) => value.encode(output),
            Self::Object(value) => value.encode(output),
            Self::Array(value) => value.encode(output),
        }
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Content, super::SCHEMA, "/$defs/bundledObject/properties/content");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Content:
    Self::String(value),
    Self::Object(value),
    Self::Array(value),
}
