#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod document;
mod fact;
mod facts;
#[cfg(feature = "validate")]
pub mod format;
mod generated;
mod governance;
mod index;
mod link;
mod linker;
mod page;
mod recheck;
pub mod rules;
#[cfg(feature = "proptest")]
pub mod strategy;
mod words;

pub use document::{Document, SpanError, Unit};
pub use fact::Fact;
pub use generated::*;
pub use governance::Part;
pub use index::Index;
pub use linker::{Answer, ApprovalError, Candidate, Linked, Linker, Reason, Unlinked};
pub use page::Syntax;
pub use recheck::{AlertOn, Excerpt, Outcome, Recheck, Rechecked};
