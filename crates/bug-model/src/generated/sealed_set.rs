// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/SealedRef

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

/// Identifies a set of hidden tests in speccoder's state folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SealedSet {
    /// The requirement that the set belongs to.
    pub key: Text,
    /// The SHA-256 of the set's private manifest, as bare hex.
    pub manifest_sha256: Text,
    /// How many files the set has.
    pub count: u64,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl SealedSet {
    /// A value with these members.
    pub fn new(key: impl Into<Text>, manifest_sha256: impl Into<Text>, count: u64) -> Self {
        Self {
            key: key.into(),
            manifest_sha256: manifest_sha256.into(),
            count,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for SealedSet {
    const NAMES: &'static [&'static str] = &["key", "manifest_sha256", "count"];
}

impl DecodeObject for SealedSet {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut key = None;
        let mut manifest_sha256 = None;
        let mut count = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "key" => reader.fill(&member, &mut key)?,
                "manifest_sha256" => reader.fill(&member, &mut manifest_sha256)?,
                "count" => reader.fill(&member, &mut count)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            key: reader.require("key", key)?,
            manifest_sha256: reader.require("manifest_sha256", manifest_sha256)?,
            count: reader.require("count", count)?,
            extra,
        })
    }
}

trueform_core::impl_object!(SealedSet, object);

impl EncodeObject for SealedSet {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("key", &self.key)?;
        writer.member("manifest_sha256", &self.manifest_sha256)?;
        writer.member("count", &self.count)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("count", &self.count)?;
        writer.member("key", &self.key)?;
        writer.member("manifest_sha256", &self.manifest_sha256)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SealedSet, super::SCHEMA, "/$defs/SealedRef");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SealedSet:
    Self { key, manifest_sha256, count, extra },
}
