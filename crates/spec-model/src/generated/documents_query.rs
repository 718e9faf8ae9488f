// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Maybe, Text};

use super::DocumentsData;

/// The variables of the query `Documents`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocumentsQuery {
    /// The variable `$space`.
    pub space: Text,
    /// The variable `$rev`.
    pub rev: Maybe<Text>,
    /// The variable `$markdown`.
    pub markdown: bool,
}

impl DocumentsQuery {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(space: impl Into<Text>, markdown: bool) -> Self {
        Self { space: space.into(), rev: Maybe::Absent, markdown }
    }
}

impl trueform_core::graphql::Operation for DocumentsQuery {
    type Data = DocumentsData;
    const NAME: &'static str = "Documents";
    const DOCUMENT: &'static str = include_str!("documents.graphql");
}

impl KnownMembers for DocumentsQuery {
    const NAMES: &'static [&'static str] = &["space", "rev", "markdown"];
}

impl DecodeObject for DocumentsQuery {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut space = None;
        let mut rev = None;
        let mut markdown = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "space" => reader.fill(&member, &mut space)?,
                "rev" => reader.fill(&member, &mut rev)?,
                "markdown" => reader.fill(&member, &mut markdown)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            space: reader.require("space", space)?,
            rev: rev.into(),
            markdown: reader.require("markdown", markdown)?,
        })
    }
}

trueform_core::impl_object!(DocumentsQuery, object);

impl EncodeObject for DocumentsQuery {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("space", &self.space)?;
        writer.maybe("rev", &self.rev)?;
        writer.member("markdown", &self.markdown)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("markdown", &self.markdown)?;
        writer.maybe("rev", &self.rev)?;
        writer.member("space", &self.space)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(DocumentsQuery, super::SCHEMA, "/definitions/DocumentsQuery");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { DocumentsQuery:
    Self { space, rev, markdown },
}
