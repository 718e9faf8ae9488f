// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Rejection

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

use super::Via;

/// A person's refusal of a set of reproductions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// The confirmation digest of that set.
    pub digest: Text,
    /// Their objection, which the next try is told.
    pub reason: Text,
    /// The person.
    pub by: Text,
    /// The interface that they used.
    pub via: Via,
    /// The time, in seconds since 1970.
    pub at: u64,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Rejection {
    /// A value with these members.
    pub fn new(
        digest: impl Into<Text>,
        reason: impl Into<Text>,
        by: impl Into<Text>,
        via: Via,
        at: u64,
    ) -> Self {
        Self {
            digest: digest.into(),
            reason: reason.into(),
            by: by.into(),
            via,
            at,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for Rejection {
    const NAMES: &'static [&'static str] = &["digest", "reason", "by", "via", "at"];
}

impl DecodeObject for Rejection {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut digest = None;
        let mut reason = None;
        let mut by = None;
        let mut via = None;
        let mut at = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "digest" => reader.fill(&member, &mut digest)?,
                "reason" => reader.fill(&member, &mut reason)?,
                "by" => reader.fill(&member, &mut by)?,
                "via" => reader.fill(&member, &mut via)?,
                "at" => reader.fill(&member, &mut at)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            digest: reader.require("digest", digest)?,
            reason: reader.require("reason", reason)?,
            by: reader.require("by", by)?,
            via: reader.require("via", via)?,
            at: reader.require("at", at)?,
            extra,
        })
    }
}

trueform_core::impl_object!(Rejection, object);

impl EncodeObject for Rejection {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("digest", &self.digest)?;
        writer.member("reason", &self.reason)?;
        writer.member("by", &self.by)?;
        writer.member("via", &self.via)?;
        writer.member("at", &self.at)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("at", &self.at)?;
        writer.member("by", &self.by)?;
        writer.member("digest", &self.digest)?;
        writer.member("reason", &self.reason)?;
        writer.member("via", &self.via)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Rejection, super::SCHEMA, "/$defs/Rejection");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Rejection:
    Self { digest, reason, by, via, at, extra },
}
