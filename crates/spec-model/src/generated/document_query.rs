// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Maybe, Text};

use super::DocumentData;

/// The variables of the query `Document`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocumentQuery {
    /// The variable `$space`.
    pub space: Text,
    /// The variable `$id`.
    pub id: Maybe<Text>,
    /// The variable `$path`.
    pub path: Maybe<Text>,
    /// The variable `$rev`.
    pub rev: Maybe<Text>,
}

impl DocumentQuery {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(space: impl Into<Text>) -> Self {
        Self { space: space.into(), id: Maybe::Absent, path: Maybe::Absent, rev: Maybe::Absent }
    }
}

impl trueform_core::graphql::Operation for DocumentQuery {
    type Data = DocumentData;
    const NAME: &'static str = "Document";
    const DOCUMENT: &'static str = include_str!("document.graphql");
}

impl KnownMembers for DocumentQuery {
    const NAMES: &'static [&'static str] = &["space", "id", "path", "rev"];
}

impl DecodeObject for DocumentQuery {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut space = None;
        let mut id = None;
        let mut path = None;
        let mut rev = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "space" => reader.fill(&member, &mut space)?,
                "id" => reader.fill(&member, &mut id)?,
                "path" => reader.fill(&member, &mut path)?,
                "rev" => reader.fill(&member, &mut rev)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            space: reader.require("space", space)?,
            id: id.into(),
            path: path.into(),
            rev: rev.into(),
        })
    }
}

trueform_core::impl_object!(DocumentQuery, object);

impl EncodeObject for DocumentQuery {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("space", &self.space)?;
        writer.maybe("id", &self.id)?;
        writer.maybe("path", &self.path)?;
        writer.maybe("rev", &self.rev)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.maybe("id", &self.id)?;
        writer.maybe("path", &self.path)?;
        writer.maybe("rev", &self.rev)?;
        writer.member("space", &self.space)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(DocumentQuery, super::SCHEMA, "/definitions/DocumentQuery");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { DocumentQuery:
    Self { space, id, path, rev },
}
