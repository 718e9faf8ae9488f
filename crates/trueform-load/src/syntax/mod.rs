//! Text in each syntax as JSON, with a source map. One validator then serves them all.

mod document;
mod front_matter;
mod json5;
mod jsonc;
mod names;
pub(crate) mod number;
mod record;
mod resources;
mod toml;

use std::fmt;

use trueform_core::{Diagnostic, Limits, source};

use crate::yaml;
pub use document::Document;
pub use front_matter::{has_front_matter, strip_markdown_body};
pub use record::{read_record, read_record_with};
pub(crate) use resources::parse_schema_document;

trueform_core::catalogue! {
    TOML_SYNTAX = Error(Syntax) "toml/syntax":
        "The text is not TOML.",
        "TOML 1.1 is read, which includes 1.0. A key or a table may be defined only once.";
    TOML_NOT_JSON = Error(Syntax) "toml/not-json":
        "A TOML value has no counterpart in JSON.",
        "JSON has no `inf` or `nan`, so no schema can be applied to the file.";
    JSONC_SYNTAX = Error(Syntax) "jsonc/syntax":
        "The text is not JSON with comments.",
        "JSONC adds comments and trailing commas to JSON, and nothing else.";
    JSON5_SYNTAX = Error(Syntax) "json5/syntax":
        "The text is not JSON5.",
        "Members and items need commas between them, and a name that is not an identifier needs \
         quotes.";
    JSON5_NOT_JSON = Error(Syntax) "json5/not-json":
        "A JSON5 value has no counterpart in JSON.",
        "JSON has no `Infinity` or `NaN`, so no schema can be applied to the file.";
    FRONT_MATTER = Error(Syntax) "markdown/front-matter":
        "The front matter of a Markdown file is malformed.",
        "It starts on the first line, and is YAML between two lines of `---`, or TOML between two \
         lines of `+++`.";
}

/// The syntax of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Syntax {
    /// RFC 8259.
    #[default]
    Json,
    /// JSON, with a record on each line.
    #[serde(rename = "jsonl")]
    JsonLines,
    /// JSON with comments and trailing commas.
    Jsonc,
    /// JSON5.
    Json5,
    /// YAML 1.2.
    Yaml,
    /// TOML 1.1. Dates and times become strings.
    Toml,
    /// The YAML or TOML front matter of Markdown. A text without any is an empty object.
    Markdown,
}

impl Syntax {
    /// Whether a file may have comments or other text that is not part of its value.
    pub const fn may_have_comments(self) -> bool {
        !matches!(self, Self::Json | Self::JsonLines)
    }

    /// The syntax of a text whose name shows none: JSON if it starts with a bracket, and else YAML.
    pub(crate) fn guess_from_text(text: &str) -> Self {
        if text.trim_start().starts_with(['{', '[']) { Self::Json } else { Self::Yaml }
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json => "JSON",
            Self::JsonLines => "JSON Lines",
            Self::Jsonc => "JSONC",
            Self::Json5 => "JSON5",
            Self::Yaml => "YAML",
            Self::Toml => "TOML",
            Self::Markdown => "Markdown",
        })
    }
}

/// How [`parse_documents`] reads a text.
#[derive(Clone, Copy, Debug)]
pub struct ParseOptions {
    /// Whether `<<` in YAML is a merge key. Otherwise it is an ordinary one, as in plain YAML 1.2.
    pub merges_keys: bool,
    /// Whether a list at the root of YAML, JSONC or JSON5 gives a document for each item.
    pub splits_lists: bool,
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self { merges_keys: true, splits_lists: false }
    }
}

type ParseResult = Result<Document, Box<Diagnostic>>;

/// The documents in the UTF-8 `text`, of which there is at least one. JSON is passed on unparsed,
/// as one document.
pub fn parse_documents(
    text: &[u8],
    syntax: Syntax,
    limits: Limits,
    options: ParseOptions,
) -> Vec<ParseResult> {
    let parse = || -> Result<_, Box<Diagnostic>> {
        let body = source::as_text(text, limits)?;
        // The length of the byte order mark.
        let offset = text.len() - body.len();
        Ok(match syntax {
            Syntax::Json | Syntax::JsonLines => vec![Ok(Document::from_json(text))],
            Syntax::Jsonc | Syntax::Json5 => jsonc::parse(body, offset, syntax, limits, options)?,
            Syntax::Yaml => yaml::parse(body, offset, limits, options),
            Syntax::Toml => vec![toml::parse(body, offset, limits)],
            Syntax::Markdown => vec![front_matter::parse(body, offset, limits, options)],
        })
    };
    parse().unwrap_or_else(|error| vec![Err(error)])
}

/// A syntax tree takes about 20 times the size of its text.
const MAX_TREE_FILE_BYTES: usize = 32 << 20;

/// The limits on a file in `syntax`, given those on a record. A file that is parsed to a tree may
/// have 32 MiB or, if that is more, an eighth of the size limit.
pub fn compute_file_limits(syntax: Syntax, limits: Limits) -> Limits {
    match syntax {
        Syntax::Json | Syntax::JsonLines => limits,
        _ => limits.with_bytes(limits.bytes().min(MAX_TREE_FILE_BYTES).max(limits.bytes() / 8)),
    }
}
