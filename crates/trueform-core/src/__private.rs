//! What only generated code needs. It is not a stable API, and may change with the generator.

pub use {serde, serde_json};

pub use crate::codec::choice::{describe_absence, select_member};
pub use crate::codec::constraints::{Bound, Constants};
pub use crate::codec::decode::{DecodeTagged, Parse, TextCheck, Vocabulary};
pub use crate::codec::pattern::{Scan, check_length, is_space};
pub use crate::codec::predicate::{
    Failure, Instance, Predicate, Verdict, parse_checked, run_predicate,
};
pub use crate::codec::read_text::Parser;
pub use crate::codec::union::{Branch, Kinds};
pub use crate::codec::{
    DecodeObject, EncodeObject, FromText, KnownMembers, MemberReader, MemberWriter,
};
#[cfg(feature = "regex")]
pub use crate::regex::Pattern;
#[cfg(feature = "proptest")]
pub use crate::strategy::schema::EmbeddedSchema;
pub use crate::types::extra::cast_extra;
pub use crate::types::replaced::{AnyInteger, Wrapper};
#[cfg(feature = "schemars")]
pub use {crate::codec::json_schema::Definitions, schemars};

// Rust exports a macro only from the root of its crate, so each has a reserved name there.
#[cfg(feature = "proptest")]
pub use crate::__impl_arbitrary as impl_arbitrary;
#[cfg(feature = "schemars")]
pub use crate::__impl_json_schema as impl_json_schema;
pub use crate::{
    __constants as constants, __default_value as default_value, __impl_any_of as impl_any_of,
    __impl_as_str as impl_as_str, __impl_checked as impl_checked,
    __impl_checked_number as impl_checked_number, __impl_checked_text as impl_checked_text,
    __impl_constants as impl_constants, __impl_enum as impl_enum,
    __impl_eq_as_json as impl_eq_as_json, __impl_error_report as impl_error_report,
    __impl_from_json as impl_from_json, __impl_from_text as impl_from_text,
    __impl_guarded as impl_guarded, __impl_newtype as impl_newtype, __impl_number as impl_number,
    __impl_object as impl_object, __impl_one_of as impl_one_of, __impl_parsed as impl_parsed,
    __impl_serde as impl_serde, __impl_text as impl_text,
    __impl_try_from_text as impl_try_from_text, __impl_union as impl_union,
    __impl_vocabulary as impl_vocabulary, __impl_wrapper as impl_wrapper,
};

/// The body of `TryFrom<serde_json::Value>` for a generated type.
pub fn from_json<T: crate::codec::Decode>(value: serde_json::Value) -> Result<T, crate::Violation> {
    crate::codec::convert(&crate::Value::try_from(value)?)
}

/// Decodes a value that the schema has, such as a `default`.
pub fn decode_literal<T: crate::codec::Decode>(json: &str) -> Result<T, crate::Violation> {
    crate::codec::from_slice(json.as_bytes(), crate::Limits::WIDEST)
        .map_err(|error| crate::Finding::from(error).into())
}
