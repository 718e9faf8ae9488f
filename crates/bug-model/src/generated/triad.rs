// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Triad

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

use super::Statement;

/// A bug report in three parts: what happens, what should, and what must stay as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Triad {
    /// The symptom.
    pub current: Statement,
    /// The behaviour that is wanted. speccoder requires one or more.
    pub expected: Vec<Statement>,
    /// The behaviour that a fix must keep.
    pub unchanged: Vec<Statement>,
    /// The digest of all ids and texts, with white space normalised.
    pub digest: Text,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Triad {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(current: Statement, digest: impl Into<Text>) -> Self {
        Self {
            current,
            expected: Vec::new(),
            unchanged: Vec::new(),
            digest: digest.into(),
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for Triad {
    const NAMES: &'static [&'static str] = &["current", "expected", "unchanged", "digest"];
}

impl DecodeObject for Triad {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut current = None;
        let mut expected = None;
        let mut unchanged = None;
        let mut digest = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "current" => reader.fill(&member, &mut current)?,
                "expected" => reader.fill(&member, &mut expected)?,
                "unchanged" => reader.fill(&member, &mut unchanged)?,
                "digest" => reader.fill(&member, &mut digest)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            current: reader.require("current", current)?,
            expected: reader.require("expected", expected)?,
            unchanged: reader.require("unchanged", unchanged)?,
            digest: reader.require("digest", digest)?,
            extra,
        })
    }
}

trueform_core::impl_object!(Triad, object);

impl EncodeObject for Triad {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("current", &self.current)?;
        writer.member("expected", &self.expected)?;
        writer.member("unchanged", &self.unchanged)?;
        writer.member("digest", &self.digest)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("current", &self.current)?;
        writer.member("digest", &self.digest)?;
        writer.member("expected", &self.expected)?;
        writer.member("unchanged", &self.unchanged)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Triad, super::SCHEMA, "/$defs/Triad");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Triad:
    Self { current, expected, unchanged, digest, extra },
}
