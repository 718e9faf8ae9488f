// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json

mod authority;
mod bundle;
mod bundle_id;
mod classification;
mod consumer;
mod consumer_type;
mod content;
mod context_object;
mod durability;
mod exclusion;
mod exclusion_reason;
mod extension_name;
mod layer;
mod lifecycle;
mod namespace;
mod provenance;
mod source;
mod spec_version;
mod stats;
mod trust;
mod warning;
mod warning_code;
mod warning_severity;

pub use authority::Authority;
pub use bundle::Bundle;
pub use bundle_id::BundleId;
pub use classification::Classification;
pub use consumer::Consumer;
pub use consumer_type::ConsumerType;
pub use content::Content;
pub use context_object::ContextObject;
pub use durability::Durability;
pub use exclusion::Exclusion;
pub use exclusion_reason::ExclusionReason;
pub use extension_name::ExtensionName;
pub use layer::Layer;
pub use lifecycle::Lifecycle;
pub use namespace::Namespace;
pub use provenance::Provenance;
pub use source::Source;
pub use spec_version::SpecVersion;
pub use stats::Stats;
pub use trueform_core::{
    Digest, Error, Extra, Finding, Limits, Map, NonEmptyText, Number, Record, Rule, Set, Severity,
    Text, Timestamp, Value, Violation, jiff,
};
pub use trust::Trust;
pub use warning::Warning;
pub use warning_code::WarningCode;
pub use warning_severity::WarningSeverity;

const SCHEMA: &str = include_str!("schema.json");
