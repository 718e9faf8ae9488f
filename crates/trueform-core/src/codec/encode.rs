//! The traits for writing, and their implementations for the standard library's types.

use std::num::NonZeroU64;

use crate::types::replaced::{PlainRef, Wrapper};
use crate::{Map, Maybe, Number, Text, Violation};

/// A type that writes itself as one JSON value.
pub trait Encode {
    /// Writes the value.
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error>;
}

/// A type that is written as an object whose members the schema names.
pub trait EncodeObject {
    /// Whether [`write_extra`](Self::write_extra) may write more than one map.
    const HAS_SEVERAL_MAPS: bool = false;

    /// Writes the known members in the schema's order.
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error>;

    /// Writes the known members in the order of RFC 8785.
    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error>;

    /// Writes the other members, if the object is open, with [`MemberWriter::members`].
    #[inline]
    fn write_extra<W: MemberWriter>(&self, _writer: &mut W) -> Result<(), W::Error> {
        Ok(())
    }
}

/// The place for one JSON value.
pub trait Output: Sized {
    /// What the back end returns for a value.
    type Ok;

    /// The back end's error.
    type Error;

    /// Writes `null`.
    fn null(self) -> Result<Self::Ok, Self::Error>;

    /// Writes `true` or `false`.
    fn boolean(self, value: bool) -> Result<Self::Ok, Self::Error>;

    /// Writes a number.
    fn number(self, value: &Number) -> Result<Self::Ok, Self::Error>;

    /// Writes a string.
    fn text(self, value: &str) -> Result<Self::Ok, Self::Error>;

    /// Writes an array.
    fn array<T: Encode>(self, items: &[T]) -> Result<Self::Ok, Self::Error>;

    /// Writes an object whose names are data.
    fn map<K: AsRef<str>, V: Encode>(self, map: &Map<K, V>) -> Result<Self::Ok, Self::Error>;

    /// Writes an object whose members the schema names.
    fn object<T: EncodeObject>(self, object: &T) -> Result<Self::Ok, Self::Error>;

    /// Reports that the `Serialize` of a [replaced type](crate::Replaced) failed. A back end that
    /// cannot return an error panics, as `to_string` does when a `Display` fails.
    fn report_error(self, violation: Violation) -> Result<Self::Ok, Self::Error> {
        panic!("a replaced type could not serialize itself: {violation}")
    }
}

/// The place for the members of an object.
pub trait MemberWriter {
    /// The back end's error.
    type Error;

    /// Writes a member.
    fn member<T: Encode + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), Self::Error>;

    /// Writes members whose names are data.
    #[inline]
    fn members<K: AsRef<str>, V: Encode>(&mut self, map: &Map<K, V>) -> Result<(), Self::Error> {
        map.iter().try_for_each(|(name, value)| self.member(name.as_ref(), value))
    }

    /// Writes a member unless it is `None`.
    #[inline(always)]
    fn optional<T: Encode>(&mut self, name: &str, value: &Option<T>) -> Result<(), Self::Error> {
        match value {
            Some(value) => self.member(name, value),
            None => Ok(()),
        }
    }

    /// Writes a member unless it is absent.
    #[inline(always)]
    fn maybe<T: Encode>(&mut self, name: &str, value: &Maybe<T>) -> Result<(), Self::Error> {
        match value {
            Maybe::Absent => Ok(()),
            _ => self.member(name, &value.get()),
        }
    }

    /// As [`member`](Self::member), for a field that holds a replaced type.
    #[doc(hidden)]
    fn member_as<W: Wrapper>(&mut self, name: &str, value: &W::Plain) -> Result<(), Self::Error> {
        self.member(name, &PlainRef::<W>(value))
    }

    /// As [`optional`](Self::optional), for a field that holds a replaced type.
    #[doc(hidden)]
    fn optional_as<W: Wrapper>(
        &mut self,
        name: &str,
        value: &Option<W::Plain>,
    ) -> Result<(), Self::Error> {
        self.optional(name, &value.as_ref().map(PlainRef::<W>))
    }

    /// As [`maybe`](Self::maybe), for a field that holds a replaced type.
    #[doc(hidden)]
    fn maybe_as<W: Wrapper>(
        &mut self,
        name: &str,
        value: &Maybe<W::Plain>,
    ) -> Result<(), Self::Error> {
        match value {
            Maybe::Absent => Ok(()),
            _ => self.member(name, &value.get().map(PlainRef::<W>)),
        }
    }
}

/// Writes the known members of `object` in the schema's order, and then the others.
#[inline]
pub(super) fn write_all<W: MemberWriter>(
    object: &impl EncodeObject,
    writer: &mut W,
) -> Result<(), W::Error> {
    object.write(writer)?;
    object.write_extra(writer)
}

impl Encode for bool {
    #[inline]
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.boolean(*self)
    }
}

impl Encode for str {
    #[inline]
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.text(self)
    }
}

impl Encode for Text {
    #[inline]
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.text(self)
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    #[inline]
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        T::encode(self, output)
    }
}

impl<T: Encode> Encode for Box<T> {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        T::encode(self, output)
    }
}

impl<T: Encode> Encode for Option<T> {
    #[inline]
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        match self {
            Some(value) => value.encode(output),
            None => output.null(),
        }
    }
}

impl<T: Encode> Encode for Vec<T> {
    #[inline]
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.array(self)
    }
}

macro_rules! encode_integers {
    ($($integer:ty),+) => {$(
        impl Encode for $integer {
            #[inline]
            fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
                output.number(&Number::from(*self))
            }
        }
    )+};
}

encode_integers!(i8, i16, i32, i64, u8, u16, u32, u64, NonZeroU64);
