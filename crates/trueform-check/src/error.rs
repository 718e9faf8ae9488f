//! Why a job, or a part of it, could not be done.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use trueform_core::message::printable;
use trueform_core::source::Position;
use trueform_load::remote::{CatalogError, LockError};

use crate::Skip;

/// Why a job, or a part of it, could not be done. Invalid data is a finding, and no `Error`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This file or directory could not be read, or not to its end.
    #[error("{}", printable(.0))]
    Read(Arc<str>, #[source] io::Error),
    /// This file was named, and has none of these formats.
    #[error("{}: its records match none of the formats ({})", printable(.0), .1.join(", "))]
    Unrecognised(Arc<str>, Vec<String>),
    /// This file was named or mapped, and cannot be checked.
    #[error("{}", printable(.0))]
    Unchecked(Arc<str>, #[source] Skip),
    /// This file's extension is that of a syntax for which there is no parser.
    #[error("{}: {} is not supported, expected JSON, YAML, TOML or Markdown", printable(.0), .1)]
    UnsupportedSyntax(Arc<str>, &'static str),
    /// A schema cannot be used. The file is the one that needs it, if any did.
    #[error("{} cannot be used", .0.as_ref().map_or("the schema".into(), |file| format!("{}: its schema", printable(file))))]
    Schema(Option<Arc<str>>, #[source] Arc<trueform_load::Error>),
    /// A `trueform.toml` is invalid at this position.
    #[error("{}:{}:{}: {}", printable(&.0.to_string_lossy()), .1.line, .1.column, printable(.2))]
    Config(PathBuf, Position, String),
    /// The catalog at this URL or path cannot be used.
    #[error("the catalog {} cannot be used", printable(.0))]
    Catalog(String, #[source] Arc<CatalogError>),
    /// This lock file cannot be read or written.
    #[error("{}", printable(&.0.to_string_lossy()))]
    Lock(PathBuf, #[source] Arc<LockError>),
    /// A glob, a format name or a code is invalid.
    #[error("{}", printable(.0))]
    Option(String),
    /// A worker thread could not be started, so files were left unchecked.
    #[error("cannot start a worker thread")]
    Thread(#[source] io::Error),
    /// No file had anything to check.
    #[error("found no records to check")]
    NothingFound,
}

impl AsRef<dyn std::error::Error + Send + Sync> for Error {
    fn as_ref(&self) -> &(dyn std::error::Error + Send + Sync + 'static) {
        self
    }
}

trueform_core::__private::impl_error_report!(Error);
