// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/PassToPassMember

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

use super::MemberFinal;

/// An existing test that guards a fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassToPassMember {
    /// The runner's name for it.
    pub test: Text,
    /// The file that it is in.
    pub file: Text,
    /// Why it was picked, such as `same_file` or `unchanged:U1`.
    pub rule: Text,
    /// Its result with the fix.
    ///
    /// Its name in JSON is `final`.
    pub final_: MemberFinal,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl PassToPassMember {
    /// A value with these members.
    pub fn new(
        test: impl Into<Text>,
        file: impl Into<Text>,
        rule: impl Into<Text>,
        final_: MemberFinal,
    ) -> Self {
        Self {
            test: test.into(),
            file: file.into(),
            rule: rule.into(),
            final_,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for PassToPassMember {
    const NAMES: &'static [&'static str] = &["test", "file", "rule", "final"];
}

impl DecodeObject for PassToPassMember {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut test = None;
        let mut file = None;
        let mut rule = None;
        let mut final_ = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "test" => reader.fill(&member, &mut test)?,
                "file" => reader.fill(&member, &mut file)?,
                "rule" => reader.fill(&member, &mut rule)?,
                "final" => reader.fill(&member, &mut final_)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            test: reader.require("test", test)?,
            file: reader.require("file", file)?,
            rule: reader.require("rule", rule)?,
            final_: reader.require("final", final_)?,
            extra,
        })
    }
}

trueform_core::impl_object!(PassToPassMember, object);

impl EncodeObject for PassToPassMember {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("test", &self.test)?;
        writer.member("file", &self.file)?;
        writer.member("rule", &self.rule)?;
        writer.member("final", &self.final_)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("file", &self.file)?;
        writer.member("final", &self.final_)?;
        writer.member("rule", &self.rule)?;
        writer.member("test", &self.test)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(PassToPassMember, super::SCHEMA, "/$defs/PassToPassMember");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { PassToPassMember:
    Self { test, file, rule, final_, extra },
}
