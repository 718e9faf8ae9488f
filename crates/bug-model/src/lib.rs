#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod audit;
mod confirmation;
mod contradictions;
mod digests;
mod evidence;
mod files;
#[cfg(feature = "validate")]
pub mod format;
mod generated;
pub mod output;
mod progress;
pub mod rules;
#[cfg(feature = "proptest")]
pub mod strategy;
mod triad;

pub use audit::{Gap, Support};
pub use confirmation::{ConfirmationState, Lapse};
pub use digests::{confirmation_digest, manifest_digest, quote_digest};
pub use evidence::Evidence;
pub use generated::*;
pub use triad::TriadError;
