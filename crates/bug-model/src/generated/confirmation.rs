// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Confirmation

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

use super::{Basis, Via};

/// A person's approval of a set of reproductions, for one wording of the report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confirmation {
    /// The digest of each reproduction's statement, file, file digest, test name and argv.
    pub digest: Text,
    /// The digest of the wording. The approval lapses when the wording changes.
    pub triad_digest: Text,
    /// The person.
    pub by: Text,
    /// The interface that they used.
    pub via: Via,
    /// How they came to approve.
    pub basis: Basis,
    /// The time, in seconds since 1970.
    pub at: u64,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Confirmation {
    /// A value with these members.
    pub fn new(
        digest: impl Into<Text>,
        triad_digest: impl Into<Text>,
        by: impl Into<Text>,
        via: Via,
        basis: Basis,
        at: u64,
    ) -> Self {
        Self {
            digest: digest.into(),
            triad_digest: triad_digest.into(),
            by: by.into(),
            via,
            basis,
            at,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for Confirmation {
    const NAMES: &'static [&'static str] = &["digest", "triad_digest", "by", "via", "basis", "at"];
}

impl DecodeObject for Confirmation {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut digest = None;
        let mut triad_digest = None;
        let mut by = None;
        let mut via = None;
        let mut basis = None;
        let mut at = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "digest" => reader.fill(&member, &mut digest)?,
                "triad_digest" => reader.fill(&member, &mut triad_digest)?,
                "by" => reader.fill(&member, &mut by)?,
                "via" => reader.fill(&member, &mut via)?,
                "basis" => reader.fill(&member, &mut basis)?,
                "at" => reader.fill(&member, &mut at)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            digest: reader.require("digest", digest)?,
            triad_digest: reader.require("triad_digest", triad_digest)?,
            by: reader.require("by", by)?,
            via: reader.require("via", via)?,
            basis: reader.require("basis", basis)?,
            at: reader.require("at", at)?,
            extra,
        })
    }
}

trueform_core::impl_object!(Confirmation, object);

impl EncodeObject for Confirmation {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("digest", &self.digest)?;
        writer.member("triad_digest", &self.triad_digest)?;
        writer.member("by", &self.by)?;
        writer.member("via", &self.via)?;
        writer.member("basis", &self.basis)?;
        writer.member("at", &self.at)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("at", &self.at)?;
        writer.member("basis", &self.basis)?;
        writer.member("by", &self.by)?;
        writer.member("digest", &self.digest)?;
        writer.member("triad_digest", &self.triad_digest)?;
        writer.member("via", &self.via)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Confirmation, super::SCHEMA, "/$defs/Confirmation");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Confirmation:
    Self { digest, triad_digest, by, via, basis, at, extra },
}
