//! Why a document is not a usable schema.

use crate::keywords::Operand;

/// All problems of a schema. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))]
pub struct Error(pub Vec<Problem>);

/// One problem of a schema.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("#{pointer}: {kind}")]
pub struct Problem {
    /// The JSON Pointer to the keyword in the document.
    pub pointer: String,
    /// What is wrong with it.
    pub kind: ProblemKind,
}

/// What is wrong with a keyword.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemKind {
    /// Its value has the wrong form.
    #[error("expected {0}")]
    InvalidOperand(Operand),
    /// A reference, an id or a `$schema` cannot be resolved. This has the resolver's message.
    #[error("{0}")]
    UnresolvedReference(String),
    /// A reference leads to the document with this URI, which is not embedded.
    #[error("the document {0:?} is not available")]
    MissingDocument(String),
    /// Its value is an object that lacks this member.
    #[error("expected an object with the member {0:?}")]
    MissingMember(&'static str),
    /// The document is in this version of Swagger or OpenAPI.
    #[error("{0} is not supported; convert the document to OpenAPI 3.0 or 3.1")]
    UnsupportedVersion(String),
    /// The fragment that selects the entry matches no subschema.
    #[error("the fragment {0:?} selects no schema")]
    UnknownFragment(String),
    /// A regular expression is invalid both with and without the `u` flag.
    #[error("the pattern cannot be compiled as ECMA-262: {0}")]
    InvalidPattern(String),
    /// The keyword is valid, but past a limit or not implemented.
    #[error("{0} is not supported")]
    Unsupported(String),
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}
