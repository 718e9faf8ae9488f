//! Why a schema cannot be used.

use std::path::PathBuf;
use std::sync::Arc;

use trueform_core::Diagnostic;
use trueform_core::message::printable;

use crate::{RetrieveError, SchemaLocation};

/// Why a schema cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The schema's file could not be read.
    #[error("could not read {}", printable(&.0.to_string_lossy()))]
    Read(PathBuf, #[source] std::io::Error),
    /// The schema's URL could not be retrieved.
    #[error("could not get {}", printable(.0))]
    Retrieve(String, #[source] Arc<RetrieveError>),
    /// The schema is invalid. These are all of its problems, in the order of its files.
    #[error("{}", Vec::from_iter(.0.iter().map(Diagnostic::format_brief)).join("\n"))]
    Broken(Vec<Diagnostic>),
    /// The schema accepts every document, and only holds definitions.
    #[error(
        "{} asserts nothing{}",
        printable(&.location.to_string()),
        list_definitions(.location, .fragments)
    )]
    NoAssertions {
        /// The schema.
        location: SchemaLocation,
        /// The URI fragment of each definition.
        fragments: Vec<String>,
    },
}

fn list_definitions(location: &SchemaLocation, fragments: &[String]) -> String {
    let path = location.path.to_string_lossy();
    let lines = fragments.iter().map(|it| format!("\n  {}#{}", printable(&path), printable(it)));
    match fragments {
        [] => ", and has no definitions".into(),
        _ => format!("; name one of its definitions:{}", lines.collect::<String>()),
    }
}

trueform_core::__private::impl_error_report!(Error);
