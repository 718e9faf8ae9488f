// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/properties/consumer

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{NonEmptyText, Set};

use super::ConsumerType;

/// Whom a bundle is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Consumer {
    /// What kind of party a consumer is.
    ///
    /// Its name in JSON is `type`.
    pub type_: ConsumerType,
    /// Its name.
    pub id: NonEmptyText,
    /// The roles that decided what it may see, inherited ones included.
    pub roles: Option<Set<NonEmptyText>>,
}

impl Consumer {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(type_: ConsumerType, id: NonEmptyText) -> Self {
        Self { type_, id, roles: None }
    }
}

impl KnownMembers for Consumer {
    const NAMES: &'static [&'static str] = &["type", "id", "roles"];
}

impl DecodeObject for Consumer {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut type_ = None;
        let mut id = None;
        let mut roles = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "type" => reader.fill(&member, &mut type_)?,
                "id" => reader.fill(&member, &mut id)?,
                "roles" => reader.fill(&member, &mut roles)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { type_: reader.require("type", type_)?, id: reader.require("id", id)?, roles })
    }
}

trueform_core::impl_object!(Consumer, object);

impl EncodeObject for Consumer {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("type", &self.type_)?;
        writer.member("id", &self.id)?;
        writer.optional("roles", &self.roles)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("id", &self.id)?;
        writer.optional("roles", &self.roles)?;
        writer.member("type", &self.type_)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Consumer, super::SCHEMA, "/properties/consumer");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Consumer:
    Self { type_, id, roles },
}
