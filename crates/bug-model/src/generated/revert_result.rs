// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/RevertResult

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

use super::RevertOutcome;

/// What the reproductions did with the fix undone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RevertResult {
    /// `rejected` if any was, else `unviable` if any was, else `survived`.
    pub outcome: RevertOutcome,
    /// The ids of the statements whose test needs the fix, in the order of the reproductions.
    pub rejected_by: Vec<Text>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl RevertResult {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(outcome: RevertOutcome) -> Self {
        Self { outcome, rejected_by: Vec::new(), extra: Extra::new() }
    }
}

impl KnownMembers for RevertResult {
    const NAMES: &'static [&'static str] = &["outcome", "rejected_by"];
}

impl DecodeObject for RevertResult {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut outcome = None;
        let mut rejected_by = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "outcome" => reader.fill(&member, &mut outcome)?,
                "rejected_by" => reader.fill(&member, &mut rejected_by)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            outcome: reader.require("outcome", outcome)?,
            rejected_by: reader.require("rejected_by", rejected_by)?,
            extra,
        })
    }
}

trueform_core::impl_object!(RevertResult, object);

impl EncodeObject for RevertResult {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("outcome", &self.outcome)?;
        writer.member("rejected_by", &self.rejected_by)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("outcome", &self.outcome)?;
        writer.member("rejected_by", &self.rejected_by)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(RevertResult, super::SCHEMA, "/$defs/RevertResult");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { RevertResult:
    Self { outcome, rejected_by, extra },
}
