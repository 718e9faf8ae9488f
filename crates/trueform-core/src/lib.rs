#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![deny(clippy::print_stdout, clippy::print_stderr)]

#[doc(hidden)]
pub mod __private;
pub mod canonical;
pub mod codec;
mod diagnostic;
mod digest;
mod error;
mod finding;
mod findings;
#[cfg(feature = "validate")]
pub mod format;
mod limits;
pub mod lines;
pub mod message;
pub mod pointer;
mod record;
#[cfg(feature = "regex")]
mod regex;
#[cfg(feature = "replace")]
pub mod replace;
pub mod rules;
pub mod source;
mod stack;
#[cfg(feature = "proptest")]
pub mod strategy;
#[cfg(feature = "formats")]
pub mod strings;
mod tape;
mod types;
#[cfg(feature = "validate")]
pub mod validate;
mod violation;

pub use diagnostic::{Diagnostic, Excerpt};
pub use digest::{Digest, HexDigest};
pub use error::Error;
pub use finding::{ErrorKind, Finding, Rule, Severity};
pub use findings::Findings;
/// The library that [`Timestamp`] and [`DateTime`] convert to and from.
pub use jiff;
pub use limits::Limits;
pub use record::Record;
pub use types::{
    AtMost, Bounded, DateTime, Except, Extra, IntegerLiteral, Loose, Map, MapEntry, Maybe, Never,
    NonEmpty, NonEmptyText, Null, Number, Primitive, Replaced, Set, Text, Timestamp, Unlisted,
    Value, kind,
};
pub use violation::Violation;
