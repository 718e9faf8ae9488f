#![doc = include_str!("../README.md")]
#![deny(clippy::print_stdout, clippy::print_stderr)]

// The stages are ir -> lower -> naming -> layout -> emit. Each may import only earlier stages and
// `error`, `identifier`, `model`, `options` and `typify_adapter`. `tests/codegen/stages.rs` enforces that.

mod config;
mod emit;
mod error;
mod generator;
#[cfg(feature = "graphql")]
mod graphql;
mod identifier;
mod input;
mod ir;
mod layout;
mod lower;
mod model;
mod module;
mod naming;
mod options;
mod typify_adapter;

pub use config::{Config, Entry};
pub use error::{Error, WriteError};
pub use generator::Generator;
#[cfg(feature = "graphql")]
pub use graphql::GraphqlApi;
pub use model::Coverage;
pub use module::Module;
pub use trueform_core::Diagnostic;
pub use trueform_load::Error as SchemaError;
