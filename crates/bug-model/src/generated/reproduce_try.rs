// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/ReproduceTry

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Maybe, Text, Value};

use super::TryStatement;

/// One attempt at writing reproductions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReproduceTry {
    /// Its number, from 1.
    pub n: u64,
    /// How each statement's test ended. Empty if the model's answer was unusable.
    pub per_statement: Vec<TryStatement>,
    /// Why the attempt does not count, if it does not.
    pub discarded: Maybe<Text>,
    /// The id of the model's run.
    pub run_id: Maybe<Text>,
    /// The tokens that it used. The form is not fixed.
    pub usage: Option<Value>,
    /// The person's objection to the attempt before it.
    pub rejection: Maybe<Text>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl ReproduceTry {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(n: u64) -> Self {
        Self {
            n,
            per_statement: Vec::new(),
            discarded: Maybe::Absent,
            run_id: Maybe::Absent,
            usage: None,
            rejection: Maybe::Absent,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for ReproduceTry {
    const NAMES: &'static [&'static str] =
        &["n", "per_statement", "discarded", "run_id", "usage", "rejection"];
}

impl DecodeObject for ReproduceTry {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut n = None;
        let mut per_statement = None;
        let mut discarded = None;
        let mut run_id = None;
        let mut usage = None;
        let mut rejection = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "n" => reader.fill(&member, &mut n)?,
                "per_statement" => reader.fill(&member, &mut per_statement)?,
                "discarded" => reader.fill(&member, &mut discarded)?,
                "run_id" => reader.fill(&member, &mut run_id)?,
                "usage" => reader.fill(&member, &mut usage)?,
                "rejection" => reader.fill(&member, &mut rejection)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            n: reader.require("n", n)?,
            per_statement: reader.require("per_statement", per_statement)?,
            discarded: discarded.into(),
            run_id: run_id.into(),
            usage,
            rejection: rejection.into(),
            extra,
        })
    }
}

trueform_core::impl_object!(ReproduceTry, object);

impl EncodeObject for ReproduceTry {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("n", &self.n)?;
        writer.member("per_statement", &self.per_statement)?;
        writer.maybe("discarded", &self.discarded)?;
        writer.maybe("run_id", &self.run_id)?;
        writer.optional("usage", &self.usage)?;
        writer.maybe("rejection", &self.rejection)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.maybe("discarded", &self.discarded)?;
        writer.member("n", &self.n)?;
        writer.member("per_statement", &self.per_statement)?;
        writer.maybe("rejection", &self.rejection)?;
        writer.maybe("run_id", &self.run_id)?;
        writer.optional("usage", &self.usage)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ReproduceTry, super::SCHEMA, "/$defs/ReproduceTry");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { ReproduceTry:
    Self { n, per_statement, discarded, run_id, usage, rejection, extra },
}
