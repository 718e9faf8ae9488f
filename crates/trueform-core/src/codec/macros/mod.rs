//! The trait implementations that are the same for every generated type of a kind.
//!
//! They name everything by its full path, since a schema may have a type called `Result`.

mod choices;
mod enums;
mod numbers;
mod reports;
mod text;
mod wrappers;

/// `Serialize` and `Deserialize`, through `Encode` and `Decode`. With no brackets for generics, also
/// the conversions to and from `serde_json::Value`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_serde {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $crate::__private::serde::Serialize for $type
        where
            Self: $crate::codec::Encode,
        {
            fn serialize<S>(&self, serializer: S) -> ::core::result::Result<S::Ok, S::Error>
            where
                S: $crate::__private::serde::Serializer,
            {
                $crate::codec::serialize(self, serializer)
            }
        }

        impl<'de, $($generics)*> $crate::__private::serde::Deserialize<'de> for $type
        where
            Self: $crate::codec::Decode,
        {
            fn deserialize<D>(deserializer: D) -> ::core::result::Result<Self, D::Error>
            where
                D: $crate::__private::serde::Deserializer<'de>,
            {
                $crate::codec::deserialize(deserializer)
            }
        }
    };
    ($type:ty) => {
        $crate::__private::impl_serde!([] $type);

        /// A number that is no 64-bit integer becomes its nearest double.
        impl ::core::convert::From<$type> for $crate::__private::serde_json::Value {
            #[inline]
            fn from(value: $type) -> Self {
                $crate::codec::to_value(&value).into()
            }
        }

        impl ::core::convert::TryFrom<$crate::__private::serde_json::Value> for $type {
            type Error = $crate::Violation;

            #[inline]
            fn try_from(value: $crate::__private::serde_json::Value) -> ::core::result::Result<Self, $crate::Violation> {
                $crate::__private::from_json(value)
            }
        }
    };
}

/// The codec and serde for an `EncodeObject` that is a `DecodeObject` (`object`) or a
/// `DecodeTagged` (`tagged`).
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_object {
    // A type that can hold itself is read by the text back end, which watches the stack.
    ($type:ty, $read:ident, recursive) => {
        impl $crate::__private::Parse for $type {
            #[inline]
            fn parse(
                parser: &mut $crate::__private::Parser<'_>,
            ) -> ::core::result::Result<Self, $crate::Violation> {
                parser.ensure_stack()?;
                $crate::codec::Input::$read(parser)
            }
        }

        $crate::__private::impl_object!($type, parse);
    };
    ($type:ty, $read:ident) => {
        impl $crate::codec::Decode for $type {
            #[inline]
            fn decode<I: $crate::codec::Input>(input: I) -> ::core::result::Result<Self, I::Error> {
                input.$read()
            }
        }

        impl $crate::codec::Encode for $type {
            #[inline]
            fn encode<O: $crate::codec::Output>(
                &self,
                output: O,
            ) -> ::core::result::Result<O::Ok, O::Error> {
                output.object(self)
            }
        }

        $crate::__private::impl_serde!($type);
    };
}

/// `Decode`, through `Parse`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_parsed {
    ($type:ty) => {
        impl $crate::codec::Decode for $type {
            #[inline]
            fn decode<I: $crate::codec::Input>(input: I) -> ::core::result::Result<Self, I::Error> {
                input.parse()
            }
        }
    };
}

/// `FromStr`, which reads a record's JSON.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_from_json {
    ($type:ty) => {
        impl ::core::str::FromStr for $type {
            type Err = $crate::Error;

            #[inline]
            fn from_str(json: &str) -> ::core::result::Result<Self, $crate::Error> {
                $crate::Record::from_slice(json.as_bytes())
            }
        }
    };
}

/// `JsonSchema`, from the generator's `Definitions` and the types that this one refers to, or from an
/// expression.
#[cfg(feature = "schemars")]
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_json_schema {
    ($type:ident$(<$lifetime:lifetime>)?, |$generator:ident| $schema:expr) => {
        impl $crate::__private::schemars::JsonSchema for $type$(<$lifetime>)? {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn schema_id() -> ::std::borrow::Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($type)).into()
            }

            fn json_schema(
                $generator: &mut $crate::__private::schemars::SchemaGenerator,
            ) -> $crate::__private::schemars::Schema {
                $schema
            }
        }
    };
    ($type:ident, $definitions:path, [$($other:ty),* $(,)?]) => {
        $crate::__private::impl_json_schema!($type, |generator| $definitions.get(
            stringify!($type),
            &[$((stringify!($other), $crate::__private::schemars::SchemaGenerator::subschema_for::<$other>)),*],
            generator,
        ));
    };
}
