// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/CandidateRefusal

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

/// The reason why a fix from outside was not tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CandidateRefusal {
    /// `BUG-CANDIDATE-JUDGE` if it changes what would judge it, or `BUG-CANDIDATE-APPLY` if it does
    /// not apply.
    pub code: Text,
    /// The files or hunks at fault.
    pub paths: Vec<Text>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl CandidateRefusal {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(code: impl Into<Text>) -> Self {
        Self { code: code.into(), paths: Vec::new(), extra: Extra::new() }
    }
}

impl KnownMembers for CandidateRefusal {
    const NAMES: &'static [&'static str] = &["code", "paths"];
}

impl DecodeObject for CandidateRefusal {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut code = None;
        let mut paths = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "code" => reader.fill(&member, &mut code)?,
                "paths" => reader.fill(&member, &mut paths)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            code: reader.require("code", code)?,
            paths: reader.require("paths", paths)?,
            extra,
        })
    }
}

trueform_core::impl_object!(CandidateRefusal, object);

impl EncodeObject for CandidateRefusal {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("code", &self.code)?;
        writer.member("paths", &self.paths)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("code", &self.code)?;
        writer.member("paths", &self.paths)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(CandidateRefusal, super::SCHEMA, "/$defs/CandidateRefusal");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { CandidateRefusal:
    Self { code, paths, extra },
}
