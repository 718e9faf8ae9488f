// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::Text;
use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::SpaceEntry;

/// A saved set of spaces to search together. It has no documents or revisions of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectEntry {
    /// Its owner's name, with no `~`.
    pub owner: Text,
    /// Its name, with no `+`.
    pub name: Text,
    /// `~owner/+name`.
    ///
    /// Its name in JSON is `ref`.
    pub ref_: Text,
    /// Whether it is the meta-project, which stands for all spaces, future ones too.
    pub meta: bool,
    /// Its members, by owner and then by name. The meta-project lists the spaces that exist now.
    pub spaces: Vec<SpaceEntry>,
}

impl ProjectEntry {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(
        owner: impl Into<Text>,
        name: impl Into<Text>,
        ref_: impl Into<Text>,
        meta: bool,
    ) -> Self {
        Self { owner: owner.into(), name: name.into(), ref_: ref_.into(), meta, spaces: Vec::new() }
    }
}

impl KnownMembers for ProjectEntry {
    const NAMES: &'static [&'static str] = &["owner", "name", "ref", "meta", "spaces"];
}

impl DecodeObject for ProjectEntry {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut owner = None;
        let mut name = None;
        let mut ref_ = None;
        let mut meta = None;
        let mut spaces = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "owner" => reader.fill(&member, &mut owner)?,
                "name" => reader.fill(&member, &mut name)?,
                "ref" => reader.fill(&member, &mut ref_)?,
                "meta" => reader.fill(&member, &mut meta)?,
                "spaces" => reader.fill(&member, &mut spaces)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            owner: reader.require("owner", owner)?,
            name: reader.require("name", name)?,
            ref_: reader.require("ref", ref_)?,
            meta: reader.require("meta", meta)?,
            spaces: reader.require("spaces", spaces)?,
        })
    }
}

trueform_core::impl_object!(ProjectEntry, object);

impl EncodeObject for ProjectEntry {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("owner", &self.owner)?;
        writer.member("name", &self.name)?;
        writer.member("ref", &self.ref_)?;
        writer.member("meta", &self.meta)?;
        writer.member("spaces", &self.spaces)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("meta", &self.meta)?;
        writer.member("name", &self.name)?;
        writer.member("owner", &self.owner)?;
        writer.member("ref", &self.ref_)?;
        writer.member("spaces", &self.spaces)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ProjectEntry, super::SCHEMA, "/definitions/ProjectEntry");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { ProjectEntry:
    Self { owner, name, ref_, meta, spaces },
}
