//! The tests of `trueform-load`, as one binary.

#[cfg(feature = "catalog")]
mod catalog;
mod compat;
mod openapi;
mod schema;
mod syntax;
mod yaml;
