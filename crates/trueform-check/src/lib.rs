#![doc = include_str!("../README.md")]
#![deny(clippy::print_stdout, clippy::print_stderr)]

// The stages, in order: config -> discover -> input -> detect -> runner -> reporter.

mod checker;
mod config;
mod detect;
mod discover;
mod error;
mod formats;
mod git;
pub mod input;
mod pin;
mod reporter;
pub mod rules;
mod runner;
mod skip;

pub use checker::{Checker, Results};
pub use config::Config;
pub use detect::Opened;
pub use discover::Target;
pub use error::Error;
pub use formats::Typed;
pub use pin::PinnedLock;
pub use reporter::{Form, Reporter, WorkflowCommandEscaper};
pub use runner::{Event, Summary};
pub use skip::Skip;
pub use trueform_core::Diagnostic;
pub use trueform_core::format::{Checked, Format, Ledger, Options, Signs};
pub use trueform_load::Error as SchemaError;
pub use trueform_load::FormatPolicy;
pub use trueform_load::remote::Download;
#[cfg(feature = "fetch")]
pub use trueform_load::remote::HttpClient;
