// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::ProjectEntry;

/// The data of the query `Projects`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProjectsData {
    /// The stored projects, by owner and then by name. The meta-project, `everything`, is not one.
    pub projects: Vec<ProjectEntry>,
}

impl ProjectsData {
    /// A value whose members are all absent, null or empty.
    pub fn new() -> Self {
        Self { projects: Vec::new() }
    }
}

impl Default for ProjectsData {
    fn default() -> Self {
        Self::new()
    }
}

impl KnownMembers for ProjectsData {
    const NAMES: &'static [&'static str] = &["projects"];
}

impl DecodeObject for ProjectsData {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut projects = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "projects" => reader.fill(&member, &mut projects)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { projects: reader.require("projects", projects)? })
    }
}

trueform_core::impl_object!(ProjectsData, object);

impl EncodeObject for ProjectsData {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("projects", &self.projects)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("projects", &self.projects)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ProjectsData, super::SCHEMA, "/definitions/ProjectsData");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { ProjectsData:
    Self { projects },
}
