// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{DateTime, Text};

/// A git repository of documents, with an owner and a policy for review.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpaceEntry {
    /// Its owner's name, with no `~`.
    pub owner: Text,
    /// Its name.
    pub name: Text,
    /// `~owner/name`.
    ///
    /// Its name in JSON is `ref`.
    pub ref_: Text,
    /// When it was made.
    pub created: DateTime,
    /// The commit at the head of its approved branch. It costs the server a look into the
    /// repository.
    ///
    /// Its name in JSON is `approvedRev`.
    pub approved_rev: Option<Text>,
}

impl SpaceEntry {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(
        owner: impl Into<Text>,
        name: impl Into<Text>,
        ref_: impl Into<Text>,
        created: DateTime,
    ) -> Self {
        Self {
            owner: owner.into(),
            name: name.into(),
            ref_: ref_.into(),
            created,
            approved_rev: None,
        }
    }
}

impl KnownMembers for SpaceEntry {
    const NAMES: &'static [&'static str] = &["owner", "name", "ref", "created", "approvedRev"];
}

impl DecodeObject for SpaceEntry {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut owner = None;
        let mut name = None;
        let mut ref_ = None;
        let mut created = None;
        let mut approved_rev = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "owner" => reader.fill(&member, &mut owner)?,
                "name" => reader.fill(&member, &mut name)?,
                "ref" => reader.fill(&member, &mut ref_)?,
                "created" => reader.fill(&member, &mut created)?,
                "approvedRev" => reader.fill(&member, &mut approved_rev)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            owner: reader.require("owner", owner)?,
            name: reader.require("name", name)?,
            ref_: reader.require("ref", ref_)?,
            created: reader.require("created", created)?,
            approved_rev,
        })
    }
}

trueform_core::impl_object!(SpaceEntry, object);

impl EncodeObject for SpaceEntry {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("owner", &self.owner)?;
        writer.member("name", &self.name)?;
        writer.member("ref", &self.ref_)?;
        writer.member("created", &self.created)?;
        writer.optional("approvedRev", &self.approved_rev)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.optional("approvedRev", &self.approved_rev)?;
        writer.member("created", &self.created)?;
        writer.member("name", &self.name)?;
        writer.member("owner", &self.owner)?;
        writer.member("ref", &self.ref_)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SpaceEntry, super::SCHEMA, "/definitions/SpaceEntry");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SpaceEntry:
    Self { owner, name, ref_, created, approved_rev },
}
