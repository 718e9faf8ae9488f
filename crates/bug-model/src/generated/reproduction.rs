// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Reproduction

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

use super::{FinalState, RedClass, ReproductionSource, RevertOutcome};

/// A test of one statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reproduction {
    /// The statement's id. A test of an unchanged statement is listed here too.
    pub statement: Text,
    /// The test's file, from the project's root.
    pub file: Text,
    /// The test's name in that file.
    pub test: Text,
    /// Its origin.
    pub source: ReproductionSource,
    /// Its runs before the fix: two for an expected statement, one for an unchanged one.
    pub baseline: Vec<RedClass>,
    /// The digest of the whole file.
    pub digest: Text,
    /// The program and arguments that run this test alone.
    pub argv: Vec<Text>,
    /// Its result with the fix.
    ///
    /// Its name in JSON is `final`.
    pub final_: FinalState,
    /// Its result with the fix undone.
    pub revert: RevertOutcome,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Reproduction {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(
        statement: impl Into<Text>,
        file: impl Into<Text>,
        test: impl Into<Text>,
        source: ReproductionSource,
        digest: impl Into<Text>,
        final_: FinalState,
        revert: RevertOutcome,
    ) -> Self {
        Self {
            statement: statement.into(),
            file: file.into(),
            test: test.into(),
            source,
            baseline: Vec::new(),
            digest: digest.into(),
            argv: Vec::new(),
            final_,
            revert,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for Reproduction {
    const NAMES: &'static [&'static str] =
        &["statement", "file", "test", "source", "baseline", "digest", "argv", "final", "revert"];
}

impl DecodeObject for Reproduction {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut statement = None;
        let mut file = None;
        let mut test = None;
        let mut source = None;
        let mut baseline = None;
        let mut digest = None;
        let mut argv = None;
        let mut final_ = None;
        let mut revert = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "statement" => reader.fill(&member, &mut statement)?,
                "file" => reader.fill(&member, &mut file)?,
                "test" => reader.fill(&member, &mut test)?,
                "source" => reader.fill(&member, &mut source)?,
                "baseline" => reader.fill(&member, &mut baseline)?,
                "digest" => reader.fill(&member, &mut digest)?,
                "argv" => reader.fill(&member, &mut argv)?,
                "final" => reader.fill(&member, &mut final_)?,
                "revert" => reader.fill(&member, &mut revert)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            statement: reader.require("statement", statement)?,
            file: reader.require("file", file)?,
            test: reader.require("test", test)?,
            source: reader.require("source", source)?,
            baseline: reader.require("baseline", baseline)?,
            digest: reader.require("digest", digest)?,
            argv: reader.require("argv", argv)?,
            final_: reader.require("final", final_)?,
            revert: reader.require("revert", revert)?,
            extra,
        })
    }
}

trueform_core::impl_object!(Reproduction, object);

impl EncodeObject for Reproduction {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("statement", &self.statement)?;
        writer.member("file", &self.file)?;
        writer.member("test", &self.test)?;
        writer.member("source", &self.source)?;
        writer.member("baseline", &self.baseline)?;
        writer.member("digest", &self.digest)?;
        writer.member("argv", &self.argv)?;
        writer.member("final", &self.final_)?;
        writer.member("revert", &self.revert)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("argv", &self.argv)?;
        writer.member("baseline", &self.baseline)?;
        writer.member("digest", &self.digest)?;
        writer.member("file", &self.file)?;
        writer.member("final", &self.final_)?;
        writer.member("revert", &self.revert)?;
        writer.member("source", &self.source)?;
        writer.member("statement", &self.statement)?;
        writer.member("test", &self.test)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Reproduction, super::SCHEMA, "/$defs/Reproduction");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Reproduction:
    Self { statement, file, test, source, baseline, digest, argv, final_, revert, extra },
}
