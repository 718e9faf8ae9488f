// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Statement

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

/// One sentence of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// `C` for the symptom, `E1` and up for what is expected, `U1` and up for what is unchanged.
    pub id: Text,
    /// The reporter's wording.
    pub text: Text,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Statement {
    /// A value with these members.
    pub fn new(id: impl Into<Text>, text: impl Into<Text>) -> Self {
        Self { id: id.into(), text: text.into(), extra: Extra::new() }
    }
}

impl KnownMembers for Statement {
    const NAMES: &'static [&'static str] = &["id", "text"];
}

impl DecodeObject for Statement {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut id = None;
        let mut text = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "id" => reader.fill(&member, &mut id)?,
                "text" => reader.fill(&member, &mut text)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self { id: reader.require("id", id)?, text: reader.require("text", text)?, extra })
    }
}

trueform_core::impl_object!(Statement, object);

impl EncodeObject for Statement {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("id", &self.id)?;
        writer.member("text", &self.text)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("id", &self.id)?;
        writer.member("text", &self.text)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Statement, super::SCHEMA, "/$defs/Statement");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Statement:
    Self { id, text, extra },
}
