// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/IssueRef

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Maybe, Text};

/// A GitHub issue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Issue {
    /// The number of the issue.
    pub number: u64,
    /// Its repository, as `OWNER/NAME`.
    pub repo: Maybe<Text>,
    /// The SHA-256 of its title, a line feed and its body, as bare hex.
    pub context_digest: Maybe<Text>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Issue {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(number: u64) -> Self {
        Self { number, repo: Maybe::Absent, context_digest: Maybe::Absent, extra: Extra::new() }
    }
}

impl KnownMembers for Issue {
    const NAMES: &'static [&'static str] = &["number", "repo", "context_digest"];
}

impl DecodeObject for Issue {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut number = None;
        let mut repo = None;
        let mut context_digest = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "number" => reader.fill(&member, &mut number)?,
                "repo" => reader.fill(&member, &mut repo)?,
                "context_digest" => reader.fill(&member, &mut context_digest)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            number: reader.require("number", number)?,
            repo: repo.into(),
            context_digest: context_digest.into(),
            extra,
        })
    }
}

trueform_core::impl_object!(Issue, object);

impl EncodeObject for Issue {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("number", &self.number)?;
        writer.maybe("repo", &self.repo)?;
        writer.maybe("context_digest", &self.context_digest)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.maybe("context_digest", &self.context_digest)?;
        writer.member("number", &self.number)?;
        writer.maybe("repo", &self.repo)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Issue, super::SCHEMA, "/$defs/IssueRef");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Issue:
    Self { number, repo, context_digest, extra },
}
