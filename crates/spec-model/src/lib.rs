#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod addresses;
mod checks;
#[cfg(feature = "client")]
pub mod client;
#[cfg(feature = "conformance")]
pub mod conformance;
mod duration;
mod error;
mod generated;
mod objects;
mod operation;
mod references;
mod reply;
mod request;
mod response;
pub mod rules;
mod snippet;
#[cfg(feature = "proptest")]
pub mod strategy;

pub use addresses::Addresses;
pub use duration::parse_duration;
pub use error::ClientError;
pub use generated::*;
pub use operation::Operation;
pub use references::{ProjectRef, Revision, SpaceRef};
pub use request::{Address, Request, Scope};
pub use response::{Response, ServerError, ServerErrors};
pub use snippet::Snippet;

/// The GraphQL schema.
pub const SDL: &str = include_str!("generated/schema.graphqls");
