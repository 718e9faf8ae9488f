// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::SpacesData;

/// The variables of the query `Spaces`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpacesQuery {
    /// The variable `$approvedRev`.
    ///
    /// Its name in JSON is `approvedRev`.
    pub approved_rev: bool,
}

impl SpacesQuery {
    /// A value with these members.
    pub fn new(approved_rev: bool) -> Self {
        Self { approved_rev }
    }
}

impl trueform_core::graphql::Operation for SpacesQuery {
    type Data = SpacesData;
    const NAME: &'static str = "Spaces";
    const DOCUMENT: &'static str = include_str!("spaces.graphql");
}

impl KnownMembers for SpacesQuery {
    const NAMES: &'static [&'static str] = &["approvedRev"];
}

impl DecodeObject for SpacesQuery {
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

trueform_core::impl_object!(SpacesQuery, object);

impl EncodeObject for SpacesQuery {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("approvedRev", &self.approved_rev)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("approvedRev", &self.approved_rev)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SpacesQuery, super::SCHEMA, "/definitions/SpacesQuery");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SpacesQuery:
    Self { approved_rev },
}
