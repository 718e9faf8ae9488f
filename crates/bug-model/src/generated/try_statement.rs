// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/TryStatement

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Maybe, Text};

use super::RedClass;

/// How one statement's test ended in one attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryStatement {
    /// The statement's id.
    pub statement: Text,
    /// The result. `assertion` means that it failed on one twice.
    pub class: RedClass,
    /// Some of the output, for any other result.
    pub excerpt: Maybe<Text>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl TryStatement {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(statement: impl Into<Text>, class: RedClass) -> Self {
        Self { statement: statement.into(), class, excerpt: Maybe::Absent, extra: Extra::new() }
    }
}

impl KnownMembers for TryStatement {
    const NAMES: &'static [&'static str] = &["statement", "class", "excerpt"];
}

impl DecodeObject for TryStatement {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut statement = None;
        let mut class = None;
        let mut excerpt = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "statement" => reader.fill(&member, &mut statement)?,
                "class" => reader.fill(&member, &mut class)?,
                "excerpt" => reader.fill(&member, &mut excerpt)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            statement: reader.require("statement", statement)?,
            class: reader.require("class", class)?,
            excerpt: excerpt.into(),
            extra,
        })
    }
}

trueform_core::impl_object!(TryStatement, object);

impl EncodeObject for TryStatement {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("statement", &self.statement)?;
        writer.member("class", &self.class)?;
        writer.maybe("excerpt", &self.excerpt)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("class", &self.class)?;
        writer.maybe("excerpt", &self.excerpt)?;
        writer.member("statement", &self.statement)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(TryStatement, super::SCHEMA, "/$defs/TryStatement");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { TryStatement:
    Self { statement, class, excerpt, extra },
}
