//! The back end that reads from any self-describing serde `Deserializer`.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::decode::Variant;
use super::{
    Decode, DecodeObject, DecodeTagged, FromText, Input, MemberReader, Parse, is_serde_json,
};
use crate::{Finding, Limits, Map, Number, Text, Value, Violation};

/// With `arbitrary_precision` on, serde_json buffers a number as a map from this name to its text.
const NUMBER: &str = "$serde_json::private::Number";

/// Asked for a newtype of this name, serde_json gives a map from that name to the value's text.
const RAW_VALUE: &str = "$serde_json::private::RawValue";

/// The body of a generated type's `Deserialize`.
#[inline]
pub fn deserialize<'de, T: Decode, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::decode(Serde(deserializer, PhantomData))
}

struct Serde<'de, D>(D, PhantomData<&'de ()>);

impl<'de, D: Deserializer<'de>> Input for Serde<'de, D> {
    type Error = D::Error;

    fn error(violation: Violation) -> D::Error {
        de::Error::custom(violation)
    }

    fn boolean(self) -> Result<bool, D::Error> {
        de::Deserialize::deserialize(self.0)
    }

    fn number(self, expected: &'static str) -> Result<Number, D::Error> {
        match self.any()? {
            Value::Number(number) => Ok(number),
            other => Err(Self::error(Violation::wrong_type(other.type_name(), expected))),
        }
    }

    #[inline]
    fn text<T: FromText>(self) -> Result<T, D::Error> {
        // Some formats can lend only a short string.
        self.0.deserialize_string(TextVisitor(PhantomData))
    }

    fn array<T: Decode>(self) -> Result<Vec<T>, D::Error> {
        self.0.deserialize_seq(ArrayVisitor(PhantomData))
    }

    #[inline]
    fn object<T: DecodeObject>(self) -> Result<T, D::Error> {
        self.0.deserialize_map(ObjectVisitor(PhantomData))
    }

    fn tagged<T: DecodeTagged>(self) -> Result<T, D::Error> {
        self.0.deserialize_map(TaggedVisitor(PhantomData))
    }

    #[inline]
    fn nullable<T: Decode>(self) -> Result<Option<T>, D::Error> {
        self.0.deserialize_option(NullableVisitor(PhantomData))
    }

    fn any(self) -> Result<Value, D::Error> {
        if is_serde_json::<D::Error>() {
            self.0.deserialize_newtype_struct(RAW_VALUE, RawVisitor(PhantomData))
        } else {
            self.0.deserialize_any(AnyVisitor)
        }
    }

    fn parse<T: Parse>(self) -> Result<T, D::Error> {
        let Parsed(value) = if is_serde_json::<D::Error>() {
            self.0.deserialize_newtype_struct(RAW_VALUE, RawVisitor(PhantomData))?
        } else {
            super::convert(&self.any()?).map_err(Self::error)?
        };
        Ok(value)
    }
}

struct Seed<T>(PhantomData<T>);

impl<'de, T: Decode> DeserializeSeed<'de> for Seed<T> {
    type Value = T;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserialize(deserializer)
    }
}

struct Members<'de, A>(A, PhantomData<&'de ()>);

impl<'de, A: MapAccess<'de>> MemberReader for Members<'de, A> {
    type Error = A::Error;
    type Name = Cow<'de, str>;

    fn error(violation: Violation) -> A::Error {
        de::Error::custom(violation)
    }

    #[inline]
    fn next_name(&mut self) -> Result<Option<Cow<'de, str>>, A::Error> {
        self.0.next_key_seed(NameVisitor)
    }

    #[inline]
    fn value<T: Decode>(&mut self, _: &str) -> Result<T, A::Error> {
        self.0.next_value_seed(Seed(PhantomData))
    }

    fn skip_tag(&mut self, name: &str) -> Result<(), A::Error> {
        // A variant is read from here only after its tag came first.
        Err(Self::error(Violation::repeated_member(name)))
    }
}

macro_rules! expecting {
    ($what:literal) => {
        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str($what)
        }
    };
}

struct NameVisitor;

impl<'de> DeserializeSeed<'de> for NameVisitor {
    type Value = Cow<'de, str>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_string(self)
    }
}

impl<'de> Visitor<'de> for NameVisitor {
    type Value = Cow<'de, str>;
    expecting!("a member's name");

    #[inline]
    fn visit_borrowed_str<E>(self, name: &'de str) -> Result<Self::Value, E> {
        Ok(Cow::Borrowed(name))
    }

    fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
        Ok(Cow::Owned(name.to_owned()))
    }

    fn visit_string<E>(self, name: String) -> Result<Self::Value, E> {
        Ok(Cow::Owned(name))
    }
}

struct TextVisitor<T>(PhantomData<T>);

impl<T: FromText> Visitor<'_> for TextVisitor<T> {
    type Value = T;
    expecting!("a string");

    #[inline]
    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        T::from_text(text).map_err(E::custom)
    }
}

struct ArrayVisitor<T>(PhantomData<T>);

impl<'de, T: Decode> Visitor<'de> for ArrayVisitor<T> {
    type Value = Vec<T>;
    expecting!("an array");

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(Seed(PhantomData))? {
            items.push(item);
        }
        Ok(items)
    }
}

struct ObjectVisitor<T>(PhantomData<T>);

impl<'de, T: DecodeObject> Visitor<'de> for ObjectVisitor<T> {
    type Value = T;
    expecting!("an object");

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<T, A::Error> {
        T::read(&mut Members(access, PhantomData))
    }
}

struct TaggedVisitor<T>(PhantomData<T>);

impl<'de, T: DecodeTagged> Visitor<'de> for TaggedVisitor<T> {
    type Value = T;
    expecting!("an object");

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<T, A::Error> {
        let mut members = Members(access, PhantomData);
        let Some(first) = members.next_name()? else {
            return Err(de::Error::custom(Violation::missing(T::TAG)));
        };
        if first == T::TAG {
            let variant: Variant<T> = members.value(&first)?;
            return T::read(variant.0, &mut members);
        }
        // serde cannot look ahead for the tag, but the text back end can.
        let value = members.value(&first)?;
        let object = Map::<Text, Value>::from_iter([(Text::new(first), value)]);
        let Tagged(tagged) =
            super::convert(&object.read_rest(&mut members)?).map_err(de::Error::custom)?;
        Ok(tagged)
    }
}

struct Tagged<T>(T);

impl<T: DecodeTagged> Decode for Tagged<T> {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.tagged().map(Self)
    }
}

struct Parsed<T>(T);

impl<T: Parse> Decode for Parsed<T> {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.parse().map(Self)
    }
}

struct NullableVisitor<T>(PhantomData<T>);

impl<'de, T: Decode> Visitor<'de> for NullableVisitor<T> {
    type Value = Option<T>;
    expecting!("a value or null");

    fn visit_none<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    #[inline]
    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Option<T>, D::Error> {
        deserialize(deserializer).map(Some)
    }
}

/// Reads a value from its text, so that its numbers keep their digits.
struct RawVisitor<T>(PhantomData<T>);

impl<'de, T: Decode> Visitor<'de> for RawVisitor<T> {
    type Value = T;
    expecting!("JSON text");

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<T, A::Error> {
        access.next_key::<de::IgnoredAny>()?;
        let json = access.next_value_seed(NameVisitor)?;
        let limits = Limits::DEFAULT.with_bytes(usize::MAX);
        super::from_slice(json.as_bytes(), limits)
            .map_err(|error| de::Error::custom(Violation::from(Finding::from(error))))
    }

    /// serde has buffered the value, as it does for `flatten`, and the text is gone.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, buffered: D) -> Result<T, D::Error> {
        super::convert(&buffered.deserialize_any(AnyVisitor)?).map_err(de::Error::custom)
    }
}

struct AnyVisitor;

impl<'de> Visitor<'de> for AnyVisitor {
    type Value = Value;
    expecting!("a JSON value");

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserialize(deserializer)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u128<E>(self, value: u128) -> Result<Value, E> {
        Ok(Number::from_literal(&value.to_string()).into())
    }

    fn visit_i128<E>(self, value: i128) -> Result<Value, E> {
        Ok(Number::from_literal(&value.to_string()).into())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        Number::try_from(value).map(Value::Number).map_err(E::custom)
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<Value, A::Error> {
        ArrayVisitor(PhantomData).visit_seq(access).map(Value::Array)
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Value, A::Error> {
        let members: Map = Map::new().read_rest(&mut Members(access, PhantomData))?;
        let is_wrapped = is_serde_json::<A::Error>() && members.len() == 1;
        let number = members.get(NUMBER).filter(|_| is_wrapped).and_then(|text| text.as_str());
        Ok(number.and_then(|text| text.parse().ok()).map_or(members.into(), Value::Number))
    }
}
