// Written by `cargo xtask codegen`. Do not edit.
// Source: link.schema.json#/properties/span/oneOf/1

use trueform_core::HexDigest;
use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

/// A range of a source, with the hash of the text in it. The unit is not published; UTF-16 code
/// units are inferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SourceSpan {
    /// The first unit, counted from 0.
    pub start: u64,
    /// The unit after the last.
    pub end: u64,
    /// The SHA-256 of the text in the range.
    pub sha256: HexDigest,
}

impl SourceSpan {
    /// A value with these members.
    pub fn new(start: u64, end: u64, sha256: HexDigest) -> Self {
        Self { start, end, sha256 }
    }
}

impl KnownMembers for SourceSpan {
    const NAMES: &'static [&'static str] = &["start", "end", "sha256"];
}

impl DecodeObject for SourceSpan {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut start = None;
        let mut end = None;
        let mut sha256 = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "start" => reader.fill(&member, &mut start)?,
                "end" => reader.fill(&member, &mut end)?,
                "sha256" => reader.fill(&member, &mut sha256)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            start: reader.require("start", start)?,
            end: reader.require("end", end)?,
            sha256: reader.require("sha256", sha256)?,
        })
    }
}

trueform_core::impl_object!(SourceSpan, object);

impl EncodeObject for SourceSpan {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("start", &self.start)?;
        writer.member("end", &self.end)?;
        writer.member("sha256", &self.sha256)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("end", &self.end)?;
        writer.member("sha256", &self.sha256)?;
        writer.member("start", &self.start)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SourceSpan, super::SCHEMA, "/properties/span/oneOf/1");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SourceSpan:
    Self { start, end, sha256 },
}
