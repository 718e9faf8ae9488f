//! Types for what a schema can say of a value's JSON type, and Rust has no type for.

use std::convert::Infallible;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use crate::codec::{Branch, Decode, Encode, Input, Kinds, Output, Parse, Parser};
use crate::{Value, Violation, rules};

/// `null`, where the schema allows nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Null;

impl Decode for Null {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        match input.any()? {
            Value::Null => Ok(Self),
            other => Err(I::error(Violation::wrong_type(other.type_name(), "null"))),
        }
    }
}

impl Encode for Null {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.null()
    }
}

crate::__private::impl_serde!(Null);

/// The type of a place where the schema allows no value. An `Option<Never>` is always `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Never(Infallible);

impl Decode for Never {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        let message =
            format!("found {}, where the schema allows nothing", input.any()?.type_name());
        Err(I::error(Violation::new(&rules::NOT, message)))
    }
}

impl Encode for Never {
    fn encode<O: Output>(&self, _: O) -> Result<O::Ok, O::Error> {
        match self.0 {}
    }
}

crate::__private::impl_serde!(Never);

/// The JSON types, as parameters of [`Except`].
pub mod kind {
    use crate::codec::Kinds;

    /// A JSON type, or a tuple of several.
    pub trait Kind: 'static {
        #[doc(hidden)]
        const KINDS: Kinds;
    }

    macro_rules! kinds {
        ($($name:ident = $kinds:ident,)+) => {$(
            #[doc = concat!("The JSON type ", stringify!($name), ".")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum $name {}

            impl Kind for $name {
                const KINDS: Kinds = Kinds::$kinds;
            }
        )+};
    }

    kinds! { Null = NULL, Boolean = BOOLEAN, Number = NUMBER, String = STRING, Array = ARRAY, Object = OBJECT, }

    macro_rules! tuples {
        ($(($($part:ident),+))+) => {$(
            impl<$($part: Kind),+> Kind for ($($part),+) {
                const KINDS: Kinds = Kinds::NONE$(.or($part::KINDS))+;
            }
        )+};
    }

    tuples!((A, B)(A, B, C)(A, B, C, D)(A, B, C, D, E));
}

/// Any JSON that is not of the [`kind`] `K`. It derefs to the [`Value`].
///
/// A schema with `properties` and no `type` describes objects, and lets everything else through.
///
/// ```
/// use trueform_core::{Except, Value, kind};
///
/// assert_eq!(Except::<kind::Object>::new(7.into())?.as_u64(), Some(7));
/// assert!(Except::<kind::Object>::new("{}".parse::<Value>()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Except<K>(Value, PhantomData<fn() -> K>);

impl<K: kind::Kind> Except<K> {
    /// Checks the type of `value`.
    pub fn new(value: Value) -> Result<Self, Violation> {
        if K::KINDS.meets(Kinds::of(&value)) {
            return Err(Violation::wrong_type(value.type_name(), &K::KINDS.others().to_string()));
        }
        Ok(Self(value, PhantomData))
    }

    /// The value.
    pub fn into_inner(self) -> Value {
        self.0
    }
}

impl<K> Deref for Except<K> {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl<K> fmt::Debug for Except<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<K: kind::Kind> Decode for Except<K> {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        Self::new(input.any()?).map_err(I::error)
    }
}

impl<K> Encode for Except<K> {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        self.0.encode(output)
    }
}

crate::__private::impl_serde!([K] Except<K>);

/// A value that the schema describes only under some condition, such as that of an `if`.
///
/// Decodes as `T` whenever the value is a valid `T`. Equality compares the JSON.
#[derive(Clone, Debug)]
pub enum Loose<T> {
    /// It has the form that the schema describes.
    Typed(T),
    /// It has another form.
    Other(Value),
}

impl<T> Loose<T> {
    /// The value, if it has the form that the schema describes.
    pub fn typed(&self) -> Option<&T> {
        if let Self::Typed(value) = self { Some(value) } else { None }
    }

    /// [`typed`](Self::typed), for changing the value.
    pub fn typed_mut(&mut self) -> Option<&mut T> {
        if let Self::Typed(value) = self { Some(value) } else { None }
    }
}

impl<T> From<T> for Loose<T> {
    fn from(value: T) -> Self {
        Self::Typed(value)
    }
}

crate::__private::impl_eq_as_json!([T: Encode] Loose<T>, ordered);

impl<T: Decode + 'static> Parse for Loose<T> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Violation> {
        parser.union(None, &[Branch::of(Kinds::ANY); 2], |branch, parser| match branch {
            0 => T::decode(parser).map(Self::Typed),
            _ => parser.any().map(Self::Other),
        })
    }
}

impl<T: Decode + 'static> Decode for Loose<T> {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.parse()
    }
}

impl<T: Encode> Encode for Loose<T> {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        match self {
            Self::Typed(value) => value.encode(output),
            Self::Other(value) => value.encode(output),
        }
    }
}

crate::__private::impl_serde!([T] Loose<T>);

/// An integer of a draft 4 schema, to which `1.0` and `1e0` are not integers, or a collection of
/// such integers. Derefs to `T`. The field of a struct has just the `T`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IntegerLiteral<T>(pub T);

impl<T> From<T> for IntegerLiteral<T> {
    fn from(integer: T) -> Self {
        Self(integer)
    }
}

impl<T: fmt::Display> fmt::Display for IntegerLiteral<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> Deref for IntegerLiteral<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for IntegerLiteral<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Decode> Parse for IntegerLiteral<T> {
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Violation> {
        let start = parser.mark();
        let integers = T::decode(&mut *parser)?;
        let end = parser.mark();
        parser.go_back(start);
        parser.check_integer_literals()?;
        parser.go_back(end);
        Ok(Self(integers))
    }
}

impl<T: Decode> Decode for IntegerLiteral<T> {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.parse()
    }
}

impl<T: Encode> Encode for IntegerLiteral<T> {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        self.0.encode(output)
    }
}

crate::__private::impl_serde!([T] IntegerLiteral<T>);
