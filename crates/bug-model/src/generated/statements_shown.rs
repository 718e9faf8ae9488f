// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/StatementsShown

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

/// The ids of the expected statements, grouped by what the attempts that count have shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatementsShown {
    /// An assertion failed in at least one attempt.
    pub reproduced: Vec<Text>,
    /// In neither of the other groups.
    pub not_reproduced: Vec<Text>,
    /// Passed in each attempt, of which there was at least one.
    pub satisfied: Vec<Text>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl StatementsShown {
    /// A value whose members are all absent, null or empty.
    pub fn new() -> Self {
        Self {
            reproduced: Vec::new(),
            not_reproduced: Vec::new(),
            satisfied: Vec::new(),
            extra: Extra::new(),
        }
    }
}

impl Default for StatementsShown {
    fn default() -> Self {
        Self::new()
    }
}

impl KnownMembers for StatementsShown {
    const NAMES: &'static [&'static str] = &["reproduced", "not_reproduced", "satisfied"];
}

impl DecodeObject for StatementsShown {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut reproduced = None;
        let mut not_reproduced = None;
        let mut satisfied = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "reproduced" => reader.fill(&member, &mut reproduced)?,
                "not_reproduced" => reader.fill(&member, &mut not_reproduced)?,
                "satisfied" => reader.fill(&member, &mut satisfied)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            reproduced: reader.require("reproduced", reproduced)?,
            not_reproduced: reader.require("not_reproduced", not_reproduced)?,
            satisfied: reader.require("satisfied", satisfied)?,
            extra,
        })
    }
}

trueform_core::impl_object!(StatementsShown, object);

impl EncodeObject for StatementsShown {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("reproduced", &self.reproduced)?;
        writer.member("not_reproduced", &self.not_reproduced)?;
        writer.member("satisfied", &self.satisfied)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("not_reproduced", &self.not_reproduced)?;
        writer.member("reproduced", &self.reproduced)?;
        writer.member("satisfied", &self.satisfied)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(StatementsShown, super::SCHEMA, "/$defs/StatementsShown");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { StatementsShown:
    Self { reproduced, not_reproduced, satisfied, extra },
}
