// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Handoff

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Maybe, Value};

use super::{AuthorClaim, NextStep, Outcome, ReproduceTry, StatementsShown};

/// What a person needs to take over a bug that could not be reproduced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handoff {
    /// The reason for stopping.
    pub outcome: Outcome,
    /// The attempts.
    pub tries: Vec<ReproduceTry>,
    /// The expected statements, grouped by result.
    pub statements: StatementsShown,
    /// The tokens that all attempts used. The form is not fixed.
    pub cost: Option<Value>,
    /// The time spent, in milliseconds.
    pub elapsed_ms: u64,
    /// The suggested ways on.
    pub next: Vec<NextStep>,
    /// What the model said of its work. speccoder never fills this in.
    pub claim: Maybe<AuthorClaim>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Handoff {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(outcome: Outcome, statements: StatementsShown, elapsed_ms: u64) -> Self {
        Self {
            outcome,
            tries: Vec::new(),
            statements,
            cost: None,
            elapsed_ms,
            next: Vec::new(),
            claim: Maybe::Absent,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for Handoff {
    const NAMES: &'static [&'static str] =
        &["outcome", "tries", "statements", "cost", "elapsed_ms", "next", "claim"];
}

impl DecodeObject for Handoff {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut outcome = None;
        let mut tries = None;
        let mut statements = None;
        let mut cost = None;
        let mut elapsed_ms = None;
        let mut next = None;
        let mut claim = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "outcome" => reader.fill(&member, &mut outcome)?,
                "tries" => reader.fill(&member, &mut tries)?,
                "statements" => reader.fill(&member, &mut statements)?,
                "cost" => reader.fill(&member, &mut cost)?,
                "elapsed_ms" => reader.fill(&member, &mut elapsed_ms)?,
                "next" => reader.fill(&member, &mut next)?,
                "claim" => reader.fill(&member, &mut claim)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            outcome: reader.require("outcome", outcome)?,
            tries: reader.require("tries", tries)?,
            statements: reader.require("statements", statements)?,
            cost,
            elapsed_ms: reader.require("elapsed_ms", elapsed_ms)?,
            next: reader.require("next", next)?,
            claim: claim.into(),
            extra,
        })
    }
}

trueform_core::impl_object!(Handoff, object);

impl EncodeObject for Handoff {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("outcome", &self.outcome)?;
        writer.member("tries", &self.tries)?;
        writer.member("statements", &self.statements)?;
        writer.optional("cost", &self.cost)?;
        writer.member("elapsed_ms", &self.elapsed_ms)?;
        writer.member("next", &self.next)?;
        writer.maybe("claim", &self.claim)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.maybe("claim", &self.claim)?;
        writer.optional("cost", &self.cost)?;
        writer.member("elapsed_ms", &self.elapsed_ms)?;
        writer.member("next", &self.next)?;
        writer.member("outcome", &self.outcome)?;
        writer.member("statements", &self.statements)?;
        writer.member("tries", &self.tries)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Handoff, super::SCHEMA, "/$defs/Handoff");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Handoff:
    Self { outcome, tries, statements, cost, elapsed_ms, next, claim, extra },
}
