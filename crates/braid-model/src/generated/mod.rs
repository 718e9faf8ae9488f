// Written by `cargo xtask codegen`. Do not edit.
// Source: strand.schema.json

mod comment;
mod dependency;
mod dependency_key;
mod dependency_type;
mod issue_type;
mod status;
mod strand;
mod strand_id;

pub use comment::Comment;
pub use dependency::Dependency;
pub use dependency_key::DependencyKey;
pub use dependency_type::DependencyType;
pub use issue_type::IssueType;
pub use status::Status;
pub use strand::Strand;
pub use strand_id::StrandId;
pub use trueform_core::{
    Digest, Error, Finding, Limits, Map, NonEmpty, NonEmptyText, Number, Record, Rule, Set,
    Severity, Text, Timestamp, Unlisted, Value, Violation, jiff,
};

const SCHEMA: &str = include_str!("schema.json");
