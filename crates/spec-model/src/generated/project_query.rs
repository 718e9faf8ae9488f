// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::Text;
use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::ProjectData;

/// The variables of the query `Project`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectQuery {
    /// The variable `$owner`.
    pub owner: Text,
    /// The variable `$name`.
    pub name: Text,
    /// The variable `$approvedRev`.
    ///
    /// Its name in JSON is `approvedRev`.
    pub approved_rev: bool,
}

impl ProjectQuery {
    /// A value with these members.
    pub fn new(owner: impl Into<Text>, name: impl Into<Text>, approved_rev: bool) -> Self {
        Self { owner: owner.into(), name: name.into(), approved_rev }
    }
}

impl trueform_core::graphql::Operation for ProjectQuery {
    type Data = ProjectData;
    const NAME: &'static str = "Project";
    const DOCUMENT: &'static str = include_str!("project.graphql");
}

impl KnownMembers for ProjectQuery {
    const NAMES: &'static [&'static str] = &["owner", "name", "approvedRev"];
}

impl DecodeObject for ProjectQuery {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut owner = None;
        let mut name = None;
        let mut approved_rev = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "owner" => reader.fill(&member, &mut owner)?,
                "name" => reader.fill(&member, &mut name)?,
                "approvedRev" => reader.fill(&member, &mut approved_rev)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            owner: reader.require("owner", owner)?,
            name: reader.require("name", name)?,
            approved_rev: reader.require("approvedRev", approved_rev)?,
        })
    }
}

trueform_core::impl_object!(ProjectQuery, object);

impl EncodeObject for ProjectQuery {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("owner", &self.owner)?;
        writer.member("name", &self.name)?;
        writer.member("approvedRev", &self.approved_rev)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("approvedRev", &self.approved_rev)?;
        writer.member("name", &self.name)?;
        writer.member("owner", &self.owner)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ProjectQuery, super::SCHEMA, "/definitions/ProjectQuery");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { ProjectQuery:
    Self { owner, name, approved_rev },
}
