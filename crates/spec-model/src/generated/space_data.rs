// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::Space;

/// The data of the query `Space`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpaceData {
    /// One space, or null if there is none. `owner` has no `~`.
    pub space: Option<Space>,
}

impl SpaceData {
    /// A value whose members are all absent, null or empty.
    pub fn new() -> Self {
        Self { space: None }
    }
}

impl Default for SpaceData {
    fn default() -> Self {
        Self::new()
    }
}

impl KnownMembers for SpaceData {
    const NAMES: &'static [&'static str] = &["space"];
}

impl DecodeObject for SpaceData {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut space = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "space" => reader.fill(&member, &mut space)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { space: reader.require("space", space)? })
    }
}

trueform_core::impl_object!(SpaceData, object);

impl EncodeObject for SpaceData {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("space", &self.space)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("space", &self.space)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SpaceData, super::SCHEMA, "/definitions/SpaceData");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SpaceData:
    Self { space },
}
