//! The errors of generating and of writing a module.

use std::path::{Path, PathBuf};

use trueform_core::Diagnostic;
use trueform_core::message::{printable, quote};
use trueform_core::source::Position;

/// Why no types could be generated.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The schema cannot be read, or is invalid.
    #[error(transparent)]
    Schema(#[from] trueform_load::Error),
    /// The name for the root is not a valid type name. The second field is a valid alternative.
    #[error("{name} cannot name a type; {1} could", name = quote(.0))]
    InvalidTypeName(String, String),
    /// An option names a type that the schema does not produce.
    #[error("the schema has no type {0:?}")]
    UnknownType(String),
    /// An entry of an option matches nothing in the schema.
    #[error("{} in the option `{option}` matches nothing in the schema{hint}", quote(key))]
    UnmatchedOption {
        /// The name of the option.
        option: &'static str,
        /// The entry.
        key: String,
        /// The end of the message, which suggests a similar entry. It may be empty.
        hint: String,
    },
    /// An entry of an option cannot be used.
    #[error("{} in the option `{option}` cannot be used: {reason}", quote(value))]
    InvalidOption {
        /// The name of the option.
        option: &'static str,
        /// The entry.
        value: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// No string in the schema matches this title of a vocabulary.
    #[error("no plain string has the title {0:?} and lists its values")]
    UnknownVocabulary(String),
    /// A type differs from the type of the same name in the reused module at the given path.
    #[error("{0} differs from {1}::{0}; give one of them another title")]
    ConflictingType(String, String),
    /// A pattern exhausts its budget on a name or a value that the schema itself lists.
    #[error("could not evaluate the schema")]
    Undecided(#[source] trueform_core::Violation),
    /// typify could not lay out the recursive types.
    #[error("could not box the recursive types")]
    Layout(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// This config or GraphQL file could not be read.
    #[error("could not read {}", format_path(.0))]
    Read(PathBuf, #[source] std::io::Error),
    /// This config is invalid at this position, for this reason.
    #[error("{}:{}:{}: {}", format_path(.0), .1.line, .1.column, printable(.2))]
    InvalidConfig(PathBuf, Position, String),
    /// The entry at this position of this config could not be generated.
    #[error("{}:{}:{}", format_path(.0), .1.line, .1.column)]
    InEntry(PathBuf, Position, #[source] Box<Error>),
    /// An entry reuses this module, which no earlier entry declares.
    #[error("no earlier entry has the `module` {}", quote(.0))]
    UnknownModule(String),
    /// A GraphQL schema or query is invalid. These are its problems, in the order of its files.
    #[error("{}", Vec::from_iter(.0.iter().map(Diagnostic::format_brief)).join("\n"))]
    InvalidGraphql(Vec<Diagnostic>),
    /// An entry has GraphQL queries, and their schema is not known.
    #[error("GraphQL queries need the feature `graphql` and the schema of their API")]
    NoGraphqlApi,
}

/// Why a module could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// These files would be replaced, and the generator did not write them. Nothing was changed.
    #[error(
        "nothing was written, since that would replace {}, which trueform did not generate",
        .0.iter().map(|path| format_path(path)).collect::<Vec<_>>().join(", ")
    )]
    Foreign(Vec<PathBuf>),
    /// The schema was read from this output file. Nothing was changed.
    #[error("nothing was written, since {} is both an input and an output; choose another directory", format_path(.0))]
    Source(PathBuf),
    /// This file could not be written or removed.
    #[error("could not write {}", format_path(.0))]
    Io(PathBuf, #[source] std::io::Error),
}

fn format_path(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

trueform_core::__private::impl_error_report!(Error);
trueform_core::__private::impl_error_report!(WriteError);
