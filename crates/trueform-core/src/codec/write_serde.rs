//! The back end that writes to any serde `Serializer`.

use serde::ser::{Error, Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::encode::write_all;
use super::{Encode, EncodeObject, MemberWriter, Output, is_serde_json};
use crate::types::Digits;
use crate::{Map, Number, Violation};

/// The body of a generated type's `Serialize`.
pub fn serialize<T: Encode + ?Sized, S: Serializer>(
    value: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.encode(Serde(serializer))
}

struct Serde<S>(S);

impl<S: Serializer> Output for Serde<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    fn report_error(self, violation: Violation) -> Result<S::Ok, S::Error> {
        Err(S::Error::custom(violation))
    }

    fn null(self) -> Result<S::Ok, S::Error> {
        // A format with no null refuses a unit, where it may silently leave out a `None`.
        self.0.serialize_unit()
    }

    fn boolean(self, value: bool) -> Result<S::Ok, S::Error> {
        self.0.serialize_bool(value)
    }

    fn number(self, value: &Number) -> Result<S::Ok, S::Error> {
        match &value.0 {
            Digits::Unsigned(value) => self.0.serialize_u64(*value),
            Digits::Negative(value) => self.0.serialize_i64(*value),
            Digits::Double(value) => self.0.serialize_f64(*value),
            Digits::Literal(literal) if is_serde_json::<S::Error>() => {
                let raw: &RawValue = serde_json::from_str(literal).map_err(S::Error::custom)?;
                raw.serialize(self.0)
            }
            // The largest magnitude may stand for a larger one.
            Digits::Literal(_) => match value.as_integer().filter(|n| n.abs() != i128::MAX) {
                Some(integer) => match (value.as_u64(), value.as_i64()) {
                    (Some(unsigned), _) => self.0.serialize_u64(unsigned),
                    (_, Some(negative)) => self.0.serialize_i64(negative),
                    _ if self.0.is_human_readable() => self.0.serialize_i128(integer),
                    // MessagePack would write it as bytes.
                    _ => Err(S::Error::custom(value.inexact())),
                },
                None => Err(S::Error::custom(value.inexact())),
            },
        }
    }

    fn text(self, value: &str) -> Result<S::Ok, S::Error> {
        self.0.serialize_str(value)
    }

    fn array<T: Encode>(self, items: &[T]) -> Result<S::Ok, S::Error> {
        self.0.collect_seq(items.iter().map(Encoded))
    }

    fn map<K: AsRef<str>, V: Encode>(self, map: &Map<K, V>) -> Result<S::Ok, S::Error> {
        self.0.collect_map(map.iter().map(|(name, value)| (name.as_ref(), Encoded(value))))
    }

    fn object<T: EncodeObject>(self, object: &T) -> Result<S::Ok, S::Error> {
        let mut members = Members(self.0.serialize_map(None)?);
        write_all(object, &mut members)?;
        members.0.end()
    }
}

struct Members<M>(M);

impl<M: SerializeMap> MemberWriter for Members<M> {
    type Error = M::Error;

    fn member<T: Encode + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), M::Error> {
        self.0.serialize_entry(name, &Encoded(value))
    }
}

struct Encoded<'a, T: ?Sized>(&'a T);

impl<T: Encode + ?Sized> Serialize for Encoded<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self.0, serializer)
    }
}
