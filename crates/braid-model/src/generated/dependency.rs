// Written by `cargo xtask codegen`. Do not edit.
// Source: strand.schema.json#/$defs/dependency

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Text, Timestamp};

use super::{DependencyType, StrandId};

/// An edge from the strand that holds it to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dependency {
    /// The target. It need not exist, and then the edge blocks nothing.
    pub depends_on_id: StrandId,
    /// What an edge means. Only the first three block, and a type that is not listed never does.
    ///
    /// Its name in JSON is `type`.
    pub type_: DependencyType,
    /// When the edge was added.
    pub created_at: Timestamp,
    /// Who added it.
    pub created_by: Text,
}

impl Dependency {
    /// A value with these members.
    pub fn new(
        depends_on_id: StrandId,
        type_: DependencyType,
        created_at: impl Into<Timestamp>,
        created_by: impl Into<Text>,
    ) -> Self {
        Self { depends_on_id, type_, created_at: created_at.into(), created_by: created_by.into() }
    }
}

impl KnownMembers for Dependency {
    const NAMES: &'static [&'static str] = &["depends_on_id", "type", "created_at", "created_by"];
}

impl DecodeObject for Dependency {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut depends_on_id = None;
        let mut type_ = None;
        let mut created_at = None;
        let mut created_by = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "depends_on_id" => reader.fill(&member, &mut depends_on_id)?,
                "type" => reader.fill(&member, &mut type_)?,
                "created_at" => reader.fill(&member, &mut created_at)?,
                "created_by" => reader.fill(&member, &mut created_by)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            depends_on_id: reader.require("depends_on_id", depends_on_id)?,
            type_: reader.require("type", type_)?,
            created_at: reader.require("created_at", created_at)?,
            created_by: reader.require("created_by", created_by)?,
        })
    }
}

trueform_core::impl_object!(Dependency, object);

impl EncodeObject for Dependency {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("depends_on_id", &self.depends_on_id)?;
        writer.member("type", &self.type_)?;
        writer.member("created_at", &self.created_at)?;
        writer.member("created_by", &self.created_by)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("created_at", &self.created_at)?;
        writer.member("created_by", &self.created_by)?;
        writer.member("depends_on_id", &self.depends_on_id)?;
        writer.member("type", &self.type_)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Dependency, super::SCHEMA, "/$defs/dependency");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Dependency:
    Self { depends_on_id, type_, created_at, created_by },
}
