// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::ProjectEntry;

/// The data of the query `Project`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectData {
    /// One project, or null if there is none. `owner` has no `~`, and `name` no `+`.
    pub project: Option<ProjectEntry>,
}

impl ProjectData {
    /// A value whose members are all absent, null or empty.
    pub fn new() -> Self {
        Self { project: None }
    }
}

impl Default for ProjectData {
    fn default() -> Self {
        Self::new()
    }
}

impl KnownMembers for ProjectData {
    const NAMES: &'static [&'static str] = &["project"];
}

impl DecodeObject for ProjectData {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut project = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "project" => reader.fill(&member, &mut project)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { project: reader.require("project", project)? })
    }
}

trueform_core::impl_object!(ProjectData, object);

impl EncodeObject for ProjectData {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("project", &self.project)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("project", &self.project)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ProjectData, super::SCHEMA, "/definitions/ProjectData");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { ProjectData:
    Self { project },
}
