#![doc = include_str!("../README.md")]
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod builder;
mod children;
pub mod compat;
pub mod document;
mod error;
mod export;
mod format;
mod instance;
mod ir;
mod json;
pub mod keywords;
pub mod lint;
pub mod normalize;
pub mod pattern;
mod re2;
pub mod references;
pub mod sample;
pub mod scan;
mod solver;
mod types;
pub mod union;

pub use document::DocumentKind;
pub use error::{Error, Problem, ProblemKind};
pub use format::Format;
pub use instance::Instance;
pub use ir::{Annotations, Contains, CountRange, Graph, Id, NameMap, NameSet, Subschema};
pub use json::Json;
pub use referencing::Draft;
pub use types::TypeSet;
