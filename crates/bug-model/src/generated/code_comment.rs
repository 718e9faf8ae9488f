// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/CodeComment

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

/// A comment on a line of code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeComment {
    /// The file, from the project's root.
    pub path: Text,
    /// The line's number, from 1.
    pub line: u64,
    /// The line's text.
    pub quote: Text,
    /// The comment.
    pub text: Text,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl CodeComment {
    /// A value with these members.
    pub fn new(
        path: impl Into<Text>,
        line: u64,
        quote: impl Into<Text>,
        text: impl Into<Text>,
    ) -> Self {
        Self {
            path: path.into(),
            line,
            quote: quote.into(),
            text: text.into(),
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for CodeComment {
    const NAMES: &'static [&'static str] = &["path", "line", "quote", "text"];
}

impl DecodeObject for CodeComment {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut path = None;
        let mut line = None;
        let mut quote = None;
        let mut text = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "path" => reader.fill(&member, &mut path)?,
                "line" => reader.fill(&member, &mut line)?,
                "quote" => reader.fill(&member, &mut quote)?,
                "text" => reader.fill(&member, &mut text)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            path: reader.require("path", path)?,
            line: reader.require("line", line)?,
            quote: reader.require("quote", quote)?,
            text: reader.require("text", text)?,
            extra,
        })
    }
}

trueform_core::impl_object!(CodeComment, object);

impl EncodeObject for CodeComment {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("path", &self.path)?;
        writer.member("line", &self.line)?;
        writer.member("quote", &self.quote)?;
        writer.member("text", &self.text)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("line", &self.line)?;
        writer.member("path", &self.path)?;
        writer.member("quote", &self.quote)?;
        writer.member("text", &self.text)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(CodeComment, super::SCHEMA, "/$defs/CodeComment");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { CodeComment:
    Self { path, line, quote, text, extra },
}
