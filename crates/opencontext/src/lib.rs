#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod access;
/// One entry in the log of who used which context.
#[cfg(feature = "documents")]
#[path = "generated/context-audit-event/mod.rs"]
pub mod audit;
mod builder;
mod content;
/// A recorded choice, which may cite a bundle.
#[cfg(feature = "documents")]
#[path = "generated/context-decision/mod.rs"]
pub mod decision;
/// The report of a validation.
#[cfg(feature = "documents")]
#[path = "generated/context-diagnostic/mod.rs"]
pub mod diagnostic;
mod diff;
#[cfg(feature = "documents")]
mod document_rules;
mod filter;
#[cfg(feature = "validate")]
pub mod format;
mod generated;
mod lifecycle;
/// A project's `opencontext.yaml`.
#[cfg(feature = "documents")]
#[path = "generated/context-manifest/mod.rs"]
pub mod manifest;
#[cfg(feature = "documents")]
mod manifest_rules;
mod markdown;
mod mentions;
/// A piece of context, as its author keeps it.
#[cfg(feature = "documents")]
#[path = "generated/context-object/mod.rs"]
pub mod object;
mod objects;
#[cfg(feature = "project")]
pub mod project;
/// The origin of an object, as a document of its own.
#[cfg(feature = "documents")]
#[path = "generated/context-provenance/mod.rs"]
pub mod provenance;
mod retain;
/// A role, as a document of its own.
#[cfg(feature = "documents")]
#[path = "generated/context-role/mod.rs"]
pub mod role;
pub mod rules;
mod seal;
#[cfg(feature = "proptest")]
pub mod strategy;
mod verified;

pub use builder::Builder;
pub use diff::{Change, ChangeKind, Diff};
pub use filter::Filter;
pub use generated::*;
#[cfg(feature = "project")]
pub use project::Project;
pub use seal::Seal;
pub use verified::Verified;
#[cfg(feature = "documents")]
pub use {
    audit::AuditEvent, decision::Decision, diagnostic::Diagnostic, manifest::Manifest,
    object::Object, provenance::ProvenanceRecord, role::Role,
};
