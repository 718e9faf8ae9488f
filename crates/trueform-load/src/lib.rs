#![doc = include_str!("../README.md")]
#![deny(clippy::print_stdout, clippy::print_stderr)]

pub mod compat;
mod error;
pub mod lint_rules;
#[cfg(feature = "catalog")]
pub mod remote;
mod retriever;
pub mod rules;
mod schema;
pub mod syntax;
pub mod yaml;

pub use error::Error;
pub use retriever::{Request, Resource, RetrieveError, Retriever, is_http_url};
pub use schema::{
    FormatPolicy, IdIndex, LoadOptions, Schema, SchemaLocation, lint_schema, path_for,
};
pub use syntax::read_record;
