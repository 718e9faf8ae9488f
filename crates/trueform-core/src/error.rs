//! The error of reading or digesting a record.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use serde::Serialize;

use crate::message::printable;
use crate::source::{self, Position};
use crate::{Diagnostic, ErrorKind, Finding, Violation, rules};

/// Why a record could not be read or digested, and where.
///
/// ```
/// let error = trueform_core::Value::from_slice(b"{\"a\": [1,\n 2,]}").unwrap_err();
/// assert_eq!((error.code(), error.pointer()), ("json/syntax", "/a"));
/// assert_eq!((error.line(), error.column()), (Some(2), Some(4)));
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "SerializedError"))]
#[serde(into = "SerializedError")]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    finding: Finding,
    location: Option<(Range<usize>, Position)>,
    io_error: Option<Arc<io::Error>>,
    file: Option<PathBuf>,
}

impl Error {
    /// An error about the bytes `span` of `json`.
    pub fn located(finding: impl Into<Finding>, json: &[u8], span: Range<usize>) -> Self {
        let position = Position::START.after(json.get(..span.start).unwrap_or(json));
        let mut error = Self::from(finding.into());
        error.0.location = Some((span, position));
        error
    }

    /// An error at the value in `json` that the finding's pointer names.
    pub fn at_pointer(finding: impl Into<Finding>, json: &[u8]) -> Self {
        let Diagnostic { finding, span, .. } = source::locate(json, vec![finding.into()]).remove(0);
        Self::located(finding, json, span)
    }

    /// The same error, for a record that starts on line `line` of its input.
    #[must_use]
    pub fn starting_on_line(mut self, line: usize) -> Self {
        let (_, position) = self.0.location.get_or_insert((0..0, Position::START));
        position.line += line.saturating_sub(1);
        self
    }

    /// The same error, for a record in this file.
    #[must_use]
    pub fn in_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.0.file = Some(path.into());
        self
    }

    /// The file, if it is known.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The stable code of the broken rule, such as `json/syntax` or `schema/required`.
    pub fn code(&self) -> &'static str {
        self.0.finding.code
    }

    /// The class of the broken rule.
    pub fn kind(&self) -> ErrorKind {
        self.0.finding.kind
    }

    /// The location in the record, as a JSON Pointer. It is empty for the record as a whole.
    pub fn pointer(&self) -> &str {
        &self.0.finding.pointer
    }

    /// What was found, and what was expected.
    pub fn message(&self) -> &str {
        &self.0.finding.message
    }

    /// The line, from 1. `None` if the error is not about JSON text.
    pub fn line(&self) -> Option<usize> {
        self.0.location.as_ref().map(|(_, position)| position.line)
    }

    /// The column in Unicode code points, from 1. `None` if the error is not about JSON text.
    pub fn column(&self) -> Option<usize> {
        self.0.location.as_ref().map(|(_, position)| position.column)
    }

    /// The bytes at fault, counted from the start of the record's text.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.location.as_ref().map(|(span, _)| span.clone())
    }

    /// The reader's failure, if that is what went wrong and not the data.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io_error.as_deref()
    }

    /// The code, pointer and message.
    pub fn finding(&self) -> &Finding {
        &self.0.finding
    }
}

impl From<Finding> for Error {
    fn from(finding: Finding) -> Self {
        Self(Box::new(Details { finding, location: None, io_error: None, file: None }))
    }
}

impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        Finding::from(violation).into()
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::from(rules::READ.at("", format!("could not read: {cause}")));
        error.0.io_error = Some(Arc::new(cause));
        error
    }
}

impl From<Error> for Finding {
    fn from(error: Error) -> Self {
        error.0.finding
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{}: ", printable(&file.to_string_lossy()))?;
        }
        if let Some((_, Position { line, column })) = self.0.location {
            write!(f, "line {line}, column {column}: ")?;
        }
        match self.io_error() {
            // The finding's message has the cause too, which is the `source` here.
            Some(_) => write!(f, "could not read [{}]", self.code()),
            None => self.0.finding.describe(f),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.io_error()?)
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct SerializedError {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(flatten)]
    position: Option<Position>,
    #[serde(flatten)]
    finding: Finding,
}

impl From<Error> for SerializedError {
    fn from(error: Error) -> Self {
        let Details { finding, location, file, .. } = *error.0;
        let file = file.map(|file| file.to_string_lossy().into());
        Self { file, position: location.map(|(_, position)| position), finding }
    }
}
