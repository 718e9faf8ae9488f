//! The reasons for not checking a file.

/// Why a file was not checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, thiserror::Error)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(into = "String")]
#[non_exhaustive]
pub enum Skip {
    /// It has no schema, and no format was detected.
    #[error("it has no schema, and is of no known format")]
    Unrecognised,
    /// It is unrecognised, and does not parse or exceeds a limit.
    #[error("it does not parse or is too large, and nothing shows it to be of a known format")]
    Unparsable,
    /// It could have one of these formats, but unrelated JSON looks the same.
    #[error("it is ambiguous: it could be {}, or of no known format", .0.join(" or "))]
    Ambiguous(Vec<String>),
    /// It was found in a directory, and its extension is not that of a supported syntax, or it is Markdown
    /// without front matter.
    #[error("it is not JSON, YAML or TOML by its extension, nor Markdown with front matter")]
    UnsupportedExtension,
    /// It has no records.
    #[error("it has no records")]
    Empty,
    /// A glob excludes it.
    #[error("it is excluded")]
    Excluded,
    /// It is the schema that the other files are checked against, or a part of it.
    #[error("it is a schema")]
    Schema,
    /// It declares this schema, which is remote or not installed.
    #[error("its schema {0:?} is not available locally")]
    SchemaUnavailable(String),
    /// This pattern of the catalog matches it, but is too general or belongs to several schemas.
    #[error("the catalog's pattern {0:?} is too general, or belongs to several schemas")]
    CatalogUndecided(String),
    /// Its project omits it, for this reason.
    #[error("{0}")]
    OmittedByProject(String),
    /// It is a symbolic link to a directory, or a dangling one.
    #[error("it is a symbolic link to a directory, or a dangling one")]
    Link,
    /// It is a symbolic link whose target is outside the root directory.
    #[error("it is a symbolic link that leaves the root directory, and is not followed")]
    ExternalLink,
    /// It is a pipe, a socket or a device.
    #[error("it is not a regular file")]
    NotAFile,
}

impl From<Skip> for String {
    fn from(reason: Skip) -> Self {
        reason.to_string()
    }
}
