//! The checks on numbers and on listed values that generated code is made of.

use std::borrow::Borrow;
use std::sync::OnceLock;

use super::{Encode, Input, Output};
use crate::types::Digits;
use crate::{Number, Value, Violation, rules};

/// A keyword that constrains a number. Its operand is a double, which stands for its shortest
/// decimal, or the text of a number that no double equals.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the variants are named after their keywords")]
pub enum Bound<T> {
    Minimum(T),
    Maximum(T),
    ExclusiveMinimum(T),
    ExclusiveMaximum(T),
    MultipleOf(T),
}

impl<T> Bound<T> {
    /// Compares by exact value.
    #[inline]
    pub fn check(self, number: &Number) -> Result<(), Violation>
    where
        Self: Into<Bound<Number>>,
    {
        let bound: Bound<Number> = self.into();
        if bound.accepts(number) { Ok(()) } else { Err(bound.describe_violation(number)) }
    }

    #[inline]
    fn map_operand(self, convert: impl FnOnce(T) -> Number) -> Bound<Number> {
        match self {
            Self::Minimum(limit) => Bound::Minimum(convert(limit)),
            Self::Maximum(limit) => Bound::Maximum(convert(limit)),
            Self::ExclusiveMinimum(limit) => Bound::ExclusiveMinimum(convert(limit)),
            Self::ExclusiveMaximum(limit) => Bound::ExclusiveMaximum(convert(limit)),
            Self::MultipleOf(divisor) => Bound::MultipleOf(convert(divisor)),
        }
    }
}

impl From<Bound<f64>> for Bound<Number> {
    #[inline]
    fn from(bound: Bound<f64>) -> Self {
        // Integers have a fast path for `multipleOf`.
        bound.map_operand(|operand| match operand as i32 {
            integer if f64::from(integer) == operand => integer.into(),
            _ => Number(Digits::Double(operand)),
        })
    }
}

impl From<Bound<&str>> for Bound<Number> {
    fn from(bound: Bound<&str>) -> Self {
        bound.map_operand(Number::from_literal)
    }
}

impl<T: Borrow<Number>> Bound<T> {
    #[inline]
    pub(crate) fn accepts(&self, number: &Number) -> bool {
        match self {
            Self::Minimum(limit) => number >= limit.borrow(),
            Self::Maximum(limit) => number <= limit.borrow(),
            Self::ExclusiveMinimum(limit) => number > limit.borrow(),
            Self::ExclusiveMaximum(limit) => number < limit.borrow(),
            Self::MultipleOf(divisor) => number.is_multiple_of(divisor.borrow()) == Some(true),
        }
    }

    #[cold]
    pub(crate) fn describe_violation(&self, number: &Number) -> Violation {
        let (rule, relation, limit) = match self {
            Self::Minimum(limit) => (rules::MINIMUM, "at least", limit),
            Self::Maximum(limit) => (rules::MAXIMUM, "at most", limit),
            Self::ExclusiveMinimum(limit) => (rules::EXCLUSIVE_MINIMUM, "more than", limit),
            Self::ExclusiveMaximum(limit) => (rules::EXCLUSIVE_MAXIMUM, "less than", limit),
            Self::MultipleOf(divisor) => (rules::MULTIPLE_OF, "a multiple of", divisor),
        };
        let (found, limit) = (number.abridged(), limit.borrow().abridged());
        let limit = limit.strip_suffix(".0").unwrap_or(&limit);
        Violation::new(&rule, format!("found {found}, expected {relation} {limit}"))
    }
}

/// The values of an `enum` that are not all strings, as JSON texts that are read on first use.
#[derive(Debug)]
pub struct Constants {
    texts: &'static [&'static str],
    values: OnceLock<Vec<Value>>,
}

impl Constants {
    /// Nothing is read yet.
    pub const fn new(texts: &'static [&'static str]) -> Self {
        Self { texts, values: OnceLock::new() }
    }

    /// All values, in order.
    pub fn values(&self) -> &[Value] {
        self.values.get_or_init(|| {
            self.texts.iter().map(|text| text.parse().unwrap_or_default()).collect()
        })
    }

    /// Reads one of the values, and gives its index.
    pub fn decode<I: Input>(&self, input: I) -> Result<usize, I::Error> {
        let found = input.any()?;
        let position = self.values().iter().position(|value| *value == found);
        position.ok_or_else(|| I::error(Violation::not_among(&found, self.values())))
    }

    /// Writes the value at `index`.
    pub fn encode<O: Output>(&self, index: usize, output: O) -> Result<O::Ok, O::Error> {
        self.values().get(index).unwrap_or(&Value::Null).encode(output)
    }
}
