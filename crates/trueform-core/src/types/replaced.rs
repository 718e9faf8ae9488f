//! Users' own types in generated ones.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::codec::{self, Decode, Encode, Input, Output};
use crate::{Bounded, Map, Number, Set, Value};

/// A `T` of yours, which the generator's option `replace` or `formats` put in a tuple, a wrapper or
/// `extra`. It derefs to the `T`. Fields and variants have just the `T`.
///
/// It is decoded as a `Schema` first, which checks the schema's assertions, and then through serde.
/// It is written as `T` serializes itself, unchecked, and compares by that JSON.
pub struct Replaced<T, Schema>(pub T, PhantomData<fn() -> Schema>);

impl<T, Schema> From<T> for Replaced<T, Schema> {
    fn from(value: T) -> Self {
        Self(value, PhantomData)
    }
}

impl<T, Schema> Deref for Replaced<T, Schema> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T, Schema> DerefMut for Replaced<T, Schema> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Clone, Schema> Clone for Replaced<T, Schema> {
    fn clone(&self) -> Self {
        self.0.clone().into()
    }
}

impl<T: fmt::Debug, Schema> fmt::Debug for Replaced<T, Schema> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: DeserializeOwned, Schema: Decode + Encode> Decode for Replaced<T, Schema> {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        codec::to_serde::<T>(&Schema::decode(input)?).map(Self::from).map_err(I::error)
    }
}

impl<T: Serialize, Schema> Encode for Replaced<T, Schema> {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        Self::encode_plain(&self.0, output)
    }
}

crate::__private::impl_eq_as_json!([T: Serialize, Schema] Replaced<T, Schema>, ordered);
crate::__private::impl_serde!([T, Schema] Replaced<T, Schema>);

/// An integer of any size, as the `Schema` of a [`Replaced`].
#[derive(Debug)]
pub struct AnyInteger(Number);

impl Decode for AnyInteger {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        // serde would not read `1.0` as an integer.
        let (number, _) = input.integer()?;
        let exact = number.as_i64().map(Number::from).or(number.as_u64().map(Number::from));
        Ok(Self(exact.unwrap_or(number)))
    }
}

impl Encode for AnyInteger {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.number(&self.0)
    }
}

/// A [`Replaced`], or a container of them, that reads and writes a field of the type `Plain`. The
/// orphan rule keeps generated code from implementing the codec's traits for a foreign type.
pub trait Wrapper {
    /// The same type without the `Replaced`.
    type Plain;

    /// Removes the `Replaced`.
    fn into_plain(self) -> Self::Plain;

    /// Writes `plain` as its wrapped form would write itself.
    fn encode_plain<O: Output>(plain: &Self::Plain, output: O) -> Result<O::Ok, O::Error>;
}

/// Implements `Encode` for a reference to `W::Plain`.
pub(crate) struct PlainRef<'a, W: Wrapper>(pub(crate) &'a W::Plain);

impl<W: Wrapper> Encode for PlainRef<'_, W> {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        W::encode_plain(self.0, output)
    }
}

impl<T: Serialize, Schema> Wrapper for Replaced<T, Schema> {
    type Plain = T;

    fn into_plain(self) -> T {
        self.0
    }

    fn encode_plain<O: Output>(plain: &T, output: O) -> Result<O::Ok, O::Error> {
        match codec::from_serde::<Value>(plain) {
            Ok(value) => value.encode(output),
            Err(violation) => output.report_error(violation),
        }
    }
}

impl<W: Wrapper> Wrapper for Option<W> {
    type Plain = Option<W::Plain>;

    fn into_plain(self) -> Self::Plain {
        self.map(W::into_plain)
    }

    fn encode_plain<O: Output>(plain: &Self::Plain, output: O) -> Result<O::Ok, O::Error> {
        plain.as_ref().map(PlainRef::<W>).encode(output)
    }
}

impl<W: Wrapper> Wrapper for Vec<W> {
    type Plain = Vec<W::Plain>;

    fn into_plain(self) -> Self::Plain {
        self.into_iter().map(W::into_plain).collect()
    }

    fn encode_plain<O: Output>(plain: &Self::Plain, output: O) -> Result<O::Ok, O::Error> {
        output.array(&Vec::from_iter(plain.iter().map(PlainRef::<W>)))
    }
}

impl<W: Wrapper> Wrapper for Set<W> {
    type Plain = Set<W::Plain>;

    fn into_plain(self) -> Self::Plain {
        self.map_items(W::into_plain)
    }

    fn encode_plain<O: Output>(plain: &Self::Plain, output: O) -> Result<O::Ok, O::Error> {
        output.array(&Vec::from_iter(plain.iter().map(PlainRef::<W>)))
    }
}

impl<K: AsRef<str>, W: Wrapper> Wrapper for Map<K, W> {
    type Plain = Map<K, W::Plain>;

    fn into_plain(self) -> Self::Plain {
        self.into_iter().map(|(name, value)| (name, value.into_plain())).collect()
    }

    fn encode_plain<O: Output>(plain: &Self::Plain, output: O) -> Result<O::Ok, O::Error> {
        output.map(&Map::from_iter(plain.iter().map(|(name, it)| (name, PlainRef::<W>(it)))))
    }
}

impl<W: Wrapper, const MIN: i64, const MAX: i64> Wrapper for Bounded<W, MIN, MAX> {
    type Plain = Bounded<W::Plain, MIN, MAX>;

    fn into_plain(self) -> Self::Plain {
        self.map_inner(W::into_plain)
    }

    fn encode_plain<O: Output>(plain: &Self::Plain, output: O) -> Result<O::Ok, O::Error> {
        W::encode_plain(plain, output)
    }
}
