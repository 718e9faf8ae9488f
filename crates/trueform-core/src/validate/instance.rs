//! [`Value`] as the values that `trueform-schema` reads and samples, with the validator's checks of scalars.

use trueform_schema::{Format, Instance, TypeSet};

use crate::regex::Regex;
use crate::strings::check_format;
use crate::{Number, Value};

/// A compiled pattern, which the API does not expose.
#[derive(Debug)]
pub struct CompiledPattern(Regex);

impl trueform_schema::Json for Value {
    type Number = Number;

    fn from_serde(value: &serde_json::Value) -> Self {
        value.clone().try_into().unwrap_or_default()
    }

    fn to_serde(&self) -> serde_json::Value {
        self.clone().into()
    }

    fn members(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
    }

    fn items(&self) -> &[Self] {
        self.as_array().unwrap_or_default()
    }

    fn to_number(&self) -> Option<Number> {
        self.as_number()
    }

    fn from_number(number: Number) -> Self {
        number.into()
    }

    fn get_type(&self) -> TypeSet {
        match self {
            Self::Null => TypeSet::NULL,
            Self::Bool(_) => TypeSet::BOOLEAN,
            Self::Number(number) if number.is_integer() => TypeSet::INTEGER,
            Self::Number(_) => TypeSet::NUMBER,
            Self::String(_) => TypeSet::STRING,
            Self::Array(_) => TypeSet::ARRAY,
            Self::Object(_) => TypeSet::OBJECT,
        }
    }
}

impl Instance for Value {
    type Regex = CompiledPattern;

    fn from_text(text: &str) -> Self {
        text.into()
    }

    fn from_items(items: Vec<Self>) -> Self {
        Self::Array(items)
    }

    fn from_members<'a>(members: impl Iterator<Item = (&'a str, Self)>) -> Self {
        Self::Object(members.map(|(name, member)| (name.into(), member)).collect())
    }

    fn as_text(&self) -> Option<&str> {
        self.as_str()
    }

    fn get_member(&self, name: &str) -> Option<&Self> {
        self.get(name)
    }

    fn is_multiple_of(number: &Number, divisor: &Number) -> bool {
        number.is_multiple_of(divisor) == Some(true)
    }

    fn is_integer_literal(number: &Number) -> bool {
        number.is_integer_literal()
    }

    fn has_format(text: &str, format: Format) -> bool {
        check_format(format, text).is_ok()
    }

    fn compile_pattern(source: &str) -> Option<CompiledPattern> {
        Regex::new(source).ok().map(CompiledPattern)
    }

    fn has_unicode_flag(regex: &CompiledPattern) -> bool {
        regex.0.is_unicode
    }

    fn is_match(regex: &CompiledPattern, text: &str) -> Option<bool> {
        regex.0.is_match(text)
    }
}
