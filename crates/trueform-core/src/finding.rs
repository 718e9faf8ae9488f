//! Rules, and what is reported when data breaks one.

use std::fmt;

use serde::Serialize;

use crate::message::printable;

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Suspect, but the real producer can write it.
    Warning,
    /// The real producer never writes it.
    Error,
}

impl Severity {
    /// `"warning"` or `"error"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The class of a [`Rule`], for code that handles its findings and errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text does not parse, or has no JSON value.
    Syntax,
    /// An object has two members with one name.
    DuplicateMember,
    /// A number is too large to be read or digested.
    NumberRange,
    /// An integer member does not fit in 64 bits.
    IntegerRange,
    /// A resource limit was exceeded.
    Limit,
    /// A count of the findings that are not listed.
    Omitted,
    /// The reader failed.
    Io,
    /// A number cannot be digested exactly.
    Digest,
    /// A value has the wrong JSON type.
    Type,
    /// A value fails an `anyOf` or a `oneOf`.
    Union,
    /// The schema does not allow a member's name.
    MemberName,
    /// A value fails any other schema keyword.
    Constraint,
    /// Some data could not be checked.
    Unchecked,
    /// A value breaks one of its format's own rules.
    Rule,
}

impl ErrorKind {
    /// Whether the text was read, and the schema refuses its value.
    pub const fn is_schema_violation(self) -> bool {
        matches!(self, Self::Type | Self::Union | Self::MemberName | Self::Constraint)
    }
}

/// An entry in the catalogue of things that can be wrong. Each crate lists its own as `rules::ALL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Rule {
    /// The stable name, such as `schema/required`.
    pub code: &'static str,
    /// The class of this rule's findings.
    #[serde(skip)]
    pub kind: ErrorKind,
    /// The severity of this rule's findings.
    pub severity: Severity,
    /// The fault, in one sentence.
    pub summary: &'static str,
    /// Why it matters and what to do about it, as one paragraph of Markdown.
    pub explanation: &'static str,
}

impl Rule {
    /// A finding of this rule at a JSON Pointer.
    pub fn at(&self, pointer: impl Into<String>, message: impl Into<String>) -> Finding {
        Finding {
            code: self.code,
            kind: self.kind,
            severity: self.severity,
            pointer: pointer.into(),
            message: message.into(),
            count: 1,
        }
    }
}

/// Declares a constant for each [`Rule`], documented by its own text, and `ALL`, the list of them.
///
/// An [`ErrorKind`] other than `Rule` follows the severity, as in `Error(Limit)`.
///
/// ```
/// trueform_core::catalogue! {
///     EMPTY_NAME = Warning "pets/empty-name":
///         "A pet has no name.",
///         "Nobody can call it. Give it one.";
/// }
/// assert_eq!(ALL[0].code, "pets/empty-name");
/// ```
#[macro_export]
macro_rules! catalogue {
    (@kind) => { $crate::ErrorKind::Rule };
    (@kind $kind:ident) => { $crate::ErrorKind::$kind };
    ($($name:ident = $severity:ident $(($kind:ident))? $code:literal: $summary:literal, $explanation:literal;)+) => {
        $(
            #[doc = concat!("`", $code, "`: ", $summary, "\n\n", $explanation)]
            pub const $name: $crate::Rule = $crate::Rule {
                code: $code,
                kind: $crate::catalogue!(@kind $($kind)?),
                severity: $crate::Severity::$severity,
                summary: $summary,
                explanation: $explanation,
            };
        )+

        /// Every rule of this crate.
        pub const ALL: &[$crate::Rule] = &[$($name),+];
    };
}

/// One place where data breaks a [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// The place in the record, as a JSON Pointer. It is empty for the record as a whole.
    pub pointer: String,
    /// How much it matters.
    pub severity: Severity,
    /// The rule's stable code, such as `schema/required`.
    pub code: &'static str,
    /// The rule's class.
    #[serde(skip)]
    pub kind: ErrorKind,
    /// What was found, and what was expected.
    pub message: String,
    /// How many faults it stands for. That is 1, unless its code is `limit/findings`.
    #[serde(skip)]
    pub count: usize,
}

impl Finding {
    /// Whether it is a finding of `rule`.
    pub fn is(&self, rule: &Rule) -> bool {
        self.code == rule.code
    }

    /// Whether the severity is [`Severity::Error`].
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The same finding, for a document that holds the record at `pointer`.
    #[must_use]
    pub fn under(mut self, pointer: &str) -> Self {
        self.pointer.insert_str(0, pointer);
        self
    }

    /// Writes the pointer, the message and the code.
    pub(crate) fn describe(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.pointer.is_empty() {
            write!(f, "{}: ", printable(&self.pointer))?;
        }
        write!(f, "{} [{}]", printable(&self.message), self.code)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.severity)?;
        self.describe(f)
    }
}

impl std::error::Error for Finding {}
