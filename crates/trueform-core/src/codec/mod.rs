//! How types read and write themselves, and conversions for types that are not a whole record.
//!
//! A type states once how it is read ([`Decode`]) and written ([`Encode`]). Back ends do the rest:
//!
//! | back end | reads | writes |
//! |---|---|---|
//! | JSON text | [`from_slice`] | [`to_vec`], [`to_vec_pretty`] |
//! | serde | [`deserialize`] | [`serialize`] |
//! | RFC 8785 | | [`Canonical`](crate::canonical::Canonical) |

pub(crate) mod choice;
pub(crate) mod constraints;
mod cursor;
pub(crate) mod decode;
mod encode;
#[cfg(feature = "schemars")]
pub(crate) mod json_schema;
mod macros;
mod name_filter;
pub(crate) mod pattern;
pub(crate) mod predicate;
mod read_serde;
pub(crate) mod read_text;
mod tuple;
pub(crate) mod union;
mod write_serde;
mod write_text;
pub(crate) mod write_value;

#[cfg(feature = "validate")]
pub(crate) use constraints::Bound;
pub use decode::{Decode, DecodeObject, FromText, Input, KnownMembers, MemberReader};
pub(crate) use decode::{DecodeTagged, Parse, Vocabulary};
pub use encode::{Encode, EncodeObject, MemberWriter, Output};

pub(crate) use name_filter::NameFilter;
pub(crate) use pattern::check_length;
pub use read_serde::deserialize;
pub(crate) use read_text::Parser;
pub use read_text::from_slice;
pub(crate) use union::{Branch, Kinds};
pub use write_serde::serialize;
pub(crate) use write_text::Buffer;
pub use write_text::{to_vec, to_vec_pretty};
pub use write_value::to_value;

// For a hand-written type that implements the traits above.
#[cfg(feature = "schemars")]
#[doc(inline)]
pub use crate::__impl_json_schema as impl_json_schema;
#[doc(inline)]
pub use crate::{
    __impl_checked_text as impl_checked_text, __impl_from_json as impl_from_json,
    __impl_from_text as impl_from_text, __impl_serde as impl_serde,
};

/// Reads one generated type, or a [`Value`](crate::Value), from the JSON that another writes.
pub fn convert<T: Decode>(value: &(impl Encode + ?Sized)) -> Result<T, crate::Violation> {
    let limits = crate::Limits::WIDEST;
    from_slice(&to_vec(value), limits).map_err(|error| crate::Finding::from(error).into())
}

/// Reads a generated type from the JSON that serde_json writes for `value`. As there, a float that
/// is not finite becomes `null`.
pub fn from_serde<T: Decode>(
    value: &(impl serde::Serialize + ?Sized),
) -> Result<T, crate::Violation> {
    let json = serde_json::to_vec(value).map_err(unfit)?;
    from_slice(&json, crate::Limits::WIDEST).map_err(|error| crate::Finding::from(error).into())
}

/// Reads any serde type from the JSON of a generated one.
pub fn to_serde<T: serde::de::DeserializeOwned>(
    value: &(impl Encode + ?Sized),
) -> Result<T, crate::Violation> {
    let _suspension = crate::violation::Speculation::suspend();
    serde_json::from_slice(&to_vec(value)).map_err(unfit)
}

/// serde_json ends its message with a place in a text that the caller never saw.
fn unfit(error: serde_json::Error) -> crate::Violation {
    let (message, place) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    crate::Violation::new(&crate::rules::TYPE, message.strip_suffix(&place).unwrap_or(&message))
}

/// Whether `E` is the error of serde_json, which can pass JSON text through unread. serde itself
/// has no way to carry a long number.
#[inline]
fn is_serde_json<E>() -> bool {
    std::any::type_name::<E>() == std::any::type_name::<serde_json::Error>()
}
