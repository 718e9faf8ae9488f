#![doc = include_str!("../README.md")]
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod lower;
mod select;

pub use apollo_compiler;
pub use lower::Lowering;
pub use select::{Selected, is_included, select};
