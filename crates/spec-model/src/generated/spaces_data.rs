// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::SpaceEntry;

/// The data of the query `Spaces`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpacesData {
    /// All spaces, by owner and then by name.
    pub spaces: Vec<SpaceEntry>,
}

impl SpacesData {
    /// A value whose members are all absent, null or empty.
    pub fn new() -> Self {
        Self { spaces: Vec::new() }
    }
}

impl Default for SpacesData {
    fn default() -> Self {
        Self::new()
    }
}

impl KnownMembers for SpacesData {
    const NAMES: &'static [&'static str] = &["spaces"];
}

impl DecodeObject for SpacesData {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut spaces = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "spaces" => reader.fill(&member, &mut spaces)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { spaces: reader.require("spaces", spaces)? })
    }
}

trueform_core::impl_object!(SpacesData, object);

impl EncodeObject for SpacesData {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("spaces", &self.spaces)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("spaces", &self.spaces)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SpacesData, super::SCHEMA, "/definitions/SpacesData");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SpacesData:
    Self { spaces },
}
