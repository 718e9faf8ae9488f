// Written by `cargo xtask codegen`. Do not edit.
// Source: link.schema.json#/properties/answer_span/oneOf/1

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

/// A range of an answer, in the units of a source's span.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnswerSpan {
    /// The first unit, counted from 0.
    pub start: u64,
    /// The unit after the last.
    pub end: u64,
}

impl AnswerSpan {
    /// A value with these members.
    pub fn new(start: u64, end: u64) -> Self {
        Self { start, end }
    }
}

impl KnownMembers for AnswerSpan {
    const NAMES: &'static [&'static str] = &["start", "end"];
}

impl DecodeObject for AnswerSpan {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut start = None;
        let mut end = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "start" => reader.fill(&member, &mut start)?,
                "end" => reader.fill(&member, &mut end)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { start: reader.require("start", start)?, end: reader.require("end", end)? })
    }
}

trueform_core::impl_object!(AnswerSpan, object);

impl EncodeObject for AnswerSpan {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("start", &self.start)?;
        writer.member("end", &self.end)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("end", &self.end)?;
        writer.member("start", &self.start)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(AnswerSpan, super::SCHEMA, "/properties/answer_span/oneOf/1");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { AnswerSpan:
    Self { start, end },
}
