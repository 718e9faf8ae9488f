// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::ProjectsData;

/// The variables of the query `Projects`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProjectsQuery {
    /// The variable `$approvedRev`.
    ///
    /// Its name in JSON is `approvedRev`.
    pub approved_rev: bool,
}

impl ProjectsQuery {
    /// A value with these members.
    pub fn new(approved_rev: bool) -> Self {
        Self { approved_rev }
    }
}

impl trueform_core::graphql::Operation for ProjectsQuery {
    type Data = ProjectsData;
    const NAME: &'static str = "Projects";
    const DOCUMENT: &'static str = include_str!("projects.graphql");
}

impl KnownMembers for ProjectsQuery {
    const NAMES: &'static [&'static str] = &["approvedRev"];
}

impl DecodeObject for ProjectsQuery {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut approved_rev = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "approvedRev" => reader.fill(&member, &mut approved_rev)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { approved_rev: reader.require("approvedRev", approved_rev)? })
    }
}

trueform_core::impl_object!(ProjectsQuery, object);

impl EncodeObject for ProjectsQuery {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("approvedRev", &self.approved_rev)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("approvedRev", &self.approved_rev)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ProjectsQuery, super::SCHEMA, "/definitions/ProjectsQuery");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { ProjectsQuery:
    Self { approved_rev },
}
