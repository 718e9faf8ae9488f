// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/exclusion

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{NonEmptyText, Text};

use super::ExclusionReason;

/// An object that was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exclusion {
    /// The object. Another version of it may be included.
    pub id: NonEmptyText,
    /// Why an object was left out.
    pub reason: ExclusionReason,
    /// More about the reason, for people.
    pub detail: Option<Text>,
    /// The object that won. The reference sets it only for `outranked`, to this entry's own id.
    pub outranked_by: Option<Text>,
}

impl Exclusion {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(id: NonEmptyText, reason: ExclusionReason) -> Self {
        Self { id, reason, detail: None, outranked_by: None }
    }
}

impl KnownMembers for Exclusion {
    const NAMES: &'static [&'static str] = &["id", "reason", "detail", "outranked_by"];
}

impl DecodeObject for Exclusion {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut id = None;
        let mut reason = None;
        let mut detail = None;
        let mut outranked_by = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "id" => reader.fill(&member, &mut id)?,
                "reason" => reader.fill(&member, &mut reason)?,
                "detail" => reader.fill(&member, &mut detail)?,
                "outranked_by" => reader.fill(&member, &mut outranked_by)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            id: reader.require("id", id)?,
            reason: reader.require("reason", reason)?,
            detail,
            outranked_by,
        })
    }
}

trueform_core::impl_object!(Exclusion, object);

impl EncodeObject for Exclusion {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("id", &self.id)?;
        writer.member("reason", &self.reason)?;
        writer.optional("detail", &self.detail)?;
        writer.optional("outranked_by", &self.outranked_by)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.optional("detail", &self.detail)?;
        writer.member("id", &self.id)?;
        writer.optional("outranked_by", &self.outranked_by)?;
        writer.member("reason", &self.reason)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Exclusion, super::SCHEMA, "/$defs/exclusion");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Exclusion:
    Self { id, reason, detail, outranked_by },
}
