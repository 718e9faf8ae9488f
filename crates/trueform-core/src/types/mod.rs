//! The types that records are made of. Each one can hold only what its schema keywords allow.

mod bounded;
mod decimal;
pub(crate) mod extra;
mod json_types;
mod map;
mod maybe;
mod number;
mod primitive;
pub(crate) mod replaced;
mod set;
mod text;
mod time;
mod time_text;
mod value;

#[cfg(feature = "schemars")]
pub(crate) use bounded::Measured;
pub use bounded::{AtMost, Bounded, NonEmpty};
pub use extra::Extra;
pub use json_types::{Except, IntegerLiteral, Loose, Never, Null, kind};
pub(crate) use map::SCANNED;
pub use map::{Map, MapEntry};
pub use maybe::Maybe;
pub(crate) use number::Digits;
pub use number::Number;
pub use primitive::Primitive;
pub use replaced::Replaced;
pub use set::Set;
pub(crate) use set::find_repetition;
pub use text::{NonEmptyText, Text, Unlisted};
pub use time::{DateTime, Timestamp};
pub use value::Value;

/// A hash table that costs nothing while it is empty, for the memos that most records do not need.
/// Its keys must not be cheap for an adversary to choose.
pub(crate) type SeedlessMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
