// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/SpecialCase

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

/// A fake fix that only recognises one test's inputs. Good tests reject it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecialCase {
    /// The id of the statement whose test it cheats.
    pub statement: Text,
    /// The digest of its files.
    pub digest: Text,
    /// Whether a visible or a hidden test failed on it.
    pub rejected: bool,
    /// Whether the hidden test was rewritten to catch it.
    pub regenerated: bool,
    /// Whether a person declared the tests good enough all the same.
    pub ruled: bool,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl SpecialCase {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(
        statement: impl Into<Text>,
        digest: impl Into<Text>,
        rejected: bool,
        regenerated: bool,
    ) -> Self {
        Self {
            statement: statement.into(),
            digest: digest.into(),
            rejected,
            regenerated,
            ruled: false,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for SpecialCase {
    const NAMES: &'static [&'static str] =
        &["statement", "digest", "rejected", "regenerated", "ruled"];
}

impl DecodeObject for SpecialCase {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut statement = None;
        let mut digest = None;
        let mut rejected = None;
        let mut regenerated = None;
        let mut ruled = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "statement" => reader.fill(&member, &mut statement)?,
                "digest" => reader.fill(&member, &mut digest)?,
                "rejected" => reader.fill(&member, &mut rejected)?,
                "regenerated" => reader.fill(&member, &mut regenerated)?,
                "ruled" => reader.fill(&member, &mut ruled)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            statement: reader.require("statement", statement)?,
            digest: reader.require("digest", digest)?,
            rejected: reader.require("rejected", rejected)?,
            regenerated: reader.require("regenerated", regenerated)?,
            ruled: reader.require("ruled", ruled)?,
            extra,
        })
    }
}

trueform_core::impl_object!(SpecialCase, object);

impl EncodeObject for SpecialCase {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("statement", &self.statement)?;
        writer.member("digest", &self.digest)?;
        writer.member("rejected", &self.rejected)?;
        writer.member("regenerated", &self.regenerated)?;
        writer.member("ruled", &self.ruled)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("digest", &self.digest)?;
        writer.member("regenerated", &self.regenerated)?;
        writer.member("rejected", &self.rejected)?;
        writer.member("ruled", &self.ruled)?;
        writer.member("statement", &self.statement)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SpecialCase, super::SCHEMA, "/$defs/SpecialCase");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SpecialCase:
    Self { statement, digest, rejected, regenerated, ruled, extra },
}
