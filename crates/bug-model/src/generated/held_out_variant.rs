// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/HeldOutVariant

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

use super::{FinalState, RedClass};

/// The results of a hidden test. The record never has its text or its path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeldOutVariant {
    /// The id of the statement that it tests.
    pub statement: Text,
    /// Its run before the fix.
    pub baseline: RedClass,
    /// Its result with the fix.
    ///
    /// Its name in JSON is `final`.
    pub final_: FinalState,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl HeldOutVariant {
    /// A value with these members.
    pub fn new(statement: impl Into<Text>, baseline: RedClass, final_: FinalState) -> Self {
        Self { statement: statement.into(), baseline, final_, extra: Extra::new() }
    }
}

impl KnownMembers for HeldOutVariant {
    const NAMES: &'static [&'static str] = &["statement", "baseline", "final"];
}

impl DecodeObject for HeldOutVariant {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut statement = None;
        let mut baseline = None;
        let mut final_ = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "statement" => reader.fill(&member, &mut statement)?,
                "baseline" => reader.fill(&member, &mut baseline)?,
                "final" => reader.fill(&member, &mut final_)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            statement: reader.require("statement", statement)?,
            baseline: reader.require("baseline", baseline)?,
            final_: reader.require("final", final_)?,
            extra,
        })
    }
}

trueform_core::impl_object!(HeldOutVariant, object);

impl EncodeObject for HeldOutVariant {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("statement", &self.statement)?;
        writer.member("baseline", &self.baseline)?;
        writer.member("final", &self.final_)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("baseline", &self.baseline)?;
        writer.member("final", &self.final_)?;
        writer.member("statement", &self.statement)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(HeldOutVariant, super::SCHEMA, "/$defs/HeldOutVariant");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { HeldOutVariant:
    Self { statement, baseline, final_, extra },
}
