//! The representation of JSON that a graph is built from.

use std::fmt::Debug;

use serde_json::Value;

use crate::TypeSet;

/// A JSON value. `serde_json::Value` is one, but may round numbers and reorder members, so
/// `trueform-core` supplies one that does neither.
pub trait Json: Clone + Debug + PartialEq {
    /// Its numbers.
    type Number: Clone + Debug;

    /// Converts a value of a standard metaschema.
    fn from_serde(value: &Value) -> Self;

    /// The value for the reference resolver, which reads no numbers.
    fn to_serde(&self) -> Value;

    /// The members in document order. A value that is not an object has none.
    fn members(&self) -> impl Iterator<Item = (&str, &Self)>;

    /// The items. A value that is not an array has none.
    fn items(&self) -> &[Self];

    /// The number, if the value is one.
    fn to_number(&self) -> Option<Self::Number>;

    /// The value that is `number`.
    fn from_number(number: Self::Number) -> Self;

    /// The smallest set that contains the value.
    fn get_type(&self) -> TypeSet;

    /// Whether the value is a number, or has one at any depth.
    fn contains_number(&self) -> bool {
        self.get_type().intersects(TypeSet::NUMBER)
            || self.items().iter().any(Self::contains_number)
            || self.members().any(|(_, member)| member.contains_number())
    }
}

impl Json for Value {
    type Number = serde_json::Number;

    fn from_serde(value: &Value) -> Self {
        value.clone()
    }

    fn to_serde(&self) -> Value {
        self.clone()
    }

    fn members(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
    }

    fn items(&self) -> &[Self] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn to_number(&self) -> Option<serde_json::Number> {
        self.as_number().cloned()
    }

    fn from_number(number: serde_json::Number) -> Self {
        number.into()
    }

    fn get_type(&self) -> TypeSet {
        match self {
            Self::Null => TypeSet::NULL,
            Self::Bool(_) => TypeSet::BOOLEAN,
            Self::Number(number) if number.as_f64().is_some_and(|value| value.fract() == 0.0) => {
                TypeSet::INTEGER
            }
            Self::Number(_) => TypeSet::NUMBER,
            Self::String(_) => TypeSet::STRING,
            Self::Array(_) => TypeSet::ARRAY,
            Self::Object(_) => TypeSet::OBJECT,
        }
    }
}

/// The JSON Pointer to the member `name` of the value at `parent`.
pub(crate) fn join_pointer(parent: &str, name: &str) -> String {
    let mut pointer = format!("{parent}/");
    referencing::write_escaped_str(&mut pointer, name);
    pointer
}
