// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::Text;
use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::SpaceData;

/// The variables of the query `Space`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpaceQuery {
    /// The variable `$owner`.
    pub owner: Text,
    /// The variable `$name`.
    pub name: Text,
}

impl SpaceQuery {
    /// A value with these members.
    pub fn new(owner: impl Into<Text>, name: impl Into<Text>) -> Self {
        Self { owner: owner.into(), name: name.into() }
    }
}

impl trueform_core::graphql::Operation for SpaceQuery {
    type Data = SpaceData;
    const NAME: &'static str = "Space";
    const DOCUMENT: &'static str = include_str!("space.graphql");
}

impl KnownMembers for SpaceQuery {
    const NAMES: &'static [&'static str] = &["owner", "name"];
}

impl DecodeObject for SpaceQuery {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut owner = None;
        let mut name = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "owner" => reader.fill(&member, &mut owner)?,
                "name" => reader.fill(&member, &mut name)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { owner: reader.require("owner", owner)?, name: reader.require("name", name)? })
    }
}

trueform_core::impl_object!(SpaceQuery, object);

impl EncodeObject for SpaceQuery {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("owner", &self.owner)?;
        writer.member("name", &self.name)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("name", &self.name)?;
        writer.member("owner", &self.owner)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SpaceQuery, super::SCHEMA, "/definitions/SpaceQuery");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SpaceQuery:
    Self { owner, name },
}
