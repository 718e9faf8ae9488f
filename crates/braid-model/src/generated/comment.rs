// Written by `cargo xtask codegen`. Do not edit.
// Source: strand.schema.json#/$defs/comment

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Text, Timestamp};

use super::StrandId;

/// A remark on a strand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// The same as its key.
    pub id: StrandId,
    /// Who wrote it.
    pub author: Text,
    /// When it was written.
    pub created_at: Timestamp,
    /// What it says.
    pub text: Text,
}

impl Comment {
    /// A value with these members.
    pub fn new(
        id: StrandId,
        author: impl Into<Text>,
        created_at: impl Into<Timestamp>,
        text: impl Into<Text>,
    ) -> Self {
        Self { id, author: author.into(), created_at: created_at.into(), text: text.into() }
    }
}

impl KnownMembers for Comment {
    const NAMES: &'static [&'static str] = &["id", "author", "created_at", "text"];
}

impl DecodeObject for Comment {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut id = None;
        let mut author = None;
        let mut created_at = None;
        let mut text = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "id" => reader.fill(&member, &mut id)?,
                "author" => reader.fill(&member, &mut author)?,
                "created_at" => reader.fill(&member, &mut created_at)?,
                "text" => reader.fill(&member, &mut text)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            id: reader.require("id", id)?,
            author: reader.require("author", author)?,
            created_at: reader.require("created_at", created_at)?,
            text: reader.require("text", text)?,
        })
    }
}

trueform_core::impl_object!(Comment, object);

impl EncodeObject for Comment {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("id", &self.id)?;
        writer.member("author", &self.author)?;
        writer.member("created_at", &self.created_at)?;
        writer.member("text", &self.text)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("author", &self.author)?;
        writer.member("created_at", &self.created_at)?;
        writer.member("id", &self.id)?;
        writer.member("text", &self.text)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Comment, super::SCHEMA, "/$defs/comment");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Comment:
    Self { id, author, created_at, text },
}
