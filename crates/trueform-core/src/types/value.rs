use std::fmt;
use std::ops::Index;

use crate::codec::{self, Decode, Encode, FromText, Input, Output};
use crate::{Error, Limits, Map, Number, Text, Violation};

/// Any JSON, where a schema leaves the form free.
///
/// It is not a `serde_json::Value`, because features that any crate in a build can turn on change
/// how that orders members and reads numbers. The two convert into each other.
///
/// ```
/// use trueform_core::Value;
///
/// let value: Value = r#"{"b": [1, 2.5], "a": null}"#.parse()?;
/// assert_eq!(value["b"][1].as_f64(), Some(2.5));
/// assert_eq!(value.to_string(), r#"{"b":[1,2.5],"a":null}"#);
/// assert_eq!(Value::try_from(serde_json::json!({"a": null, "b": [1, 2.5]}))?, value);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(Number),
    /// A string.
    String(Text),
    /// An array.
    Array(Vec<Value>),
    /// An object, with its members in the order in which they were read or added.
    Object(Map),
}

impl Value {
    /// Reads JSON as [`Record::from_slice`](crate::Record::from_slice) does, with no schema.
    pub fn from_slice(json: &[u8]) -> Result<Self, Error> {
        Self::from_slice_with(json, Limits::DEFAULT)
    }

    /// [`from_slice`](Self::from_slice) with other limits.
    pub fn from_slice_with(json: &[u8], limits: Limits) -> Result<Self, Error> {
        codec::from_slice(json, limits)
    }

    /// The member `name`, if this is an object that has it.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.as_object()?.get(name)
    }

    /// [`get`](Self::get), for changing the member.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Self> {
        if let Self::Object(members) = self { members.get_mut(name) } else { None }
    }

    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// The boolean, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    /// The number, if this is one.
    pub fn as_number(&self) -> Option<Number> {
        if let Self::Number(value) = self { Some(value.clone()) } else { None }
    }

    /// The integer, if this is one in that range.
    pub fn as_u64(&self) -> Option<u64> {
        self.as_number()?.as_u64()
    }

    /// The integer, if this is one in that range.
    pub fn as_i64(&self) -> Option<i64> {
        self.as_number()?.as_i64()
    }

    /// The nearest double, if this is a number.
    pub fn as_f64(&self) -> Option<f64> {
        Some(self.as_number()?.as_f64())
    }

    /// The string, if this is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(value) = self { Some(value) } else { None }
    }

    /// The items, if this is an array.
    pub fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(items) = self { Some(items) } else { None }
    }

    /// The members, if this is an object.
    pub fn as_object(&self) -> Option<&Map> {
        if let Self::Object(members) = self { Some(members) } else { None }
    }

    /// The JSON type as a message would name it, such as "an array".
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Number(_) => "a number",
            Self::String(_) => "a string",
            Self::Array(_) => "an array",
            Self::Object(_) => "an object",
        }
    }
}

/// Gives `null` where there is no such member.
impl Index<&str> for Value {
    type Output = Self;

    fn index(&self, name: &str) -> &Self {
        self.get(name).unwrap_or(&Self::Null)
    }
}

/// Gives `null` where there is no such item.
impl Index<usize> for Value {
    type Output = Self;

    fn index(&self, index: usize) -> &Self {
        self.as_array().and_then(|items| items.get(index)).unwrap_or(&Self::Null)
    }
}

macro_rules! from_variants {
    ($($variant:ident: $($source:ty),+;)+) => {$($(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )+)+};
}

from_variants! {
    Bool: bool;
    Number: Number, i8, i16, i32, i64, u8, u16, u32, u64;
    String: Text, String, &str;
    Array: Vec<Value>;
    Object: Map;
}

impl<T: Into<Self>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Array(items.into_iter().map(Into::into).collect())
    }
}

/// Fails only for a number with more than 4,300 digits before its point.
impl TryFrom<serde_json::Value> for Value {
    type Error = Violation;

    fn try_from(value: serde_json::Value) -> Result<Self, Violation> {
        use serde_json::Value as Json;
        Ok(match value {
            Json::Null => Self::Null,
            Json::Bool(value) => value.into(),
            Json::Number(number) => Self::Number((&number).try_into()?),
            Json::String(text) => text.into(),
            Json::Array(items) => {
                Self::Array(items.into_iter().map(Self::try_from).collect::<Result<_, _>>()?)
            }
            Json::Object(members) => {
                let convert = |(name, value)| Ok((Text::from(name), Self::try_from(value)?));
                Self::Object(members.into_iter().map(convert).collect::<Result<_, Violation>>()?)
            }
        })
    }
}

/// A number that is no 64-bit integer becomes its nearest double, which is all that serde_json holds.
impl From<Value> for serde_json::Value {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(value) => value.into(),
            Value::Number(number) => Self::Number((&number).into()),
            Value::String(text) => text.into_string().into(),
            Value::Array(items) => items.into_iter().collect(),
            Value::Object(members) => members.into_iter().collect(),
        }
    }
}

impl std::str::FromStr for Value {
    type Err = Error;

    fn from_str(json: &str) -> Result<Self, Error> {
        Self::from_slice(json.as_bytes())
    }
}

/// Compact JSON, or indented JSON with `{:#}`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = if f.alternate() { codec::to_vec_pretty(self) } else { codec::to_vec(self) };
        f.write_str(&String::from_utf8_lossy(&json))
    }
}

impl Decode for Value {
    #[inline]
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.any()
    }

    #[inline]
    fn decode_map<K: FromText + AsRef<str>, I: Input>(input: I) -> Result<Map<K, Self>, I::Error> {
        K::decode_open_map(input)
    }
}

impl Encode for Value {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        match self {
            Self::Null => output.null(),
            Self::Bool(value) => output.boolean(*value),
            Self::Number(value) => output.number(value),
            Self::String(value) => output.text(value),
            Self::Array(items) => output.array(items),
            Self::Object(members) => output.map(members),
        }
    }
}

crate::__private::impl_serde!([] Value);
