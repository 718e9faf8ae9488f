// Written by `cargo xtask codegen`. Do not edit.
// Source: link.schema.json

mod answer_span;
mod link;
mod link_schema;
mod link_type;
mod method;
mod source_span;
mod status;

pub use answer_span::AnswerSpan;
pub use link::Link;
pub use link_schema::LinkSchema;
pub use link_type::LinkType;
pub use method::Method;
pub use source_span::SourceSpan;
pub use status::Status;
pub use trueform_core::{
    DateTime, Digest, Error, Finding, HexDigest, Limits, Map, NonEmptyText, Number, Record, Rule,
    Severity, Text, Value, Violation, jiff,
};

const SCHEMA: &str = include_str!("schema.json");
