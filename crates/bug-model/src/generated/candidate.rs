// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Candidate

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Maybe, Text};

use super::{CandidateOrigin, CandidateRefusal};

/// A fix that was not made by speccoder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Its form.
    pub origin: CandidateOrigin,
    /// The file, for a patch.
    pub path: Maybe<Text>,
    /// The number, for a pull request.
    pub number: Maybe<u64>,
    /// The digest of its diff.
    pub digest: Text,
    /// The last commit, for a pull request.
    pub head_sha: Maybe<Text>,
    /// Whether it was tried.
    pub applied: bool,
    /// The reason, if it was not.
    pub refused: Maybe<CandidateRefusal>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Candidate {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(origin: CandidateOrigin, digest: impl Into<Text>, applied: bool) -> Self {
        Self {
            origin,
            path: Maybe::Absent,
            number: Maybe::Absent,
            digest: digest.into(),
            head_sha: Maybe::Absent,
            applied,
            refused: Maybe::Absent,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for Candidate {
    const NAMES: &'static [&'static str] =
        &["origin", "path", "number", "digest", "head_sha", "applied", "refused"];
}

impl DecodeObject for Candidate {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut origin = None;
        let mut path = None;
        let mut number = None;
        let mut digest = None;
        let mut head_sha = None;
        let mut applied = None;
        let mut refused = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "origin" => reader.fill(&member, &mut origin)?,
                "path" => reader.fill(&member, &mut path)?,
                "number" => reader.fill(&member, &mut number)?,
                "digest" => reader.fill(&member, &mut digest)?,
                "head_sha" => reader.fill(&member, &mut head_sha)?,
                "applied" => reader.fill(&member, &mut applied)?,
                "refused" => reader.fill(&member, &mut refused)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            origin: reader.require("origin", origin)?,
            path: path.into(),
            number: number.into(),
            digest: reader.require("digest", digest)?,
            head_sha: head_sha.into(),
            applied: reader.require("applied", applied)?,
            refused: refused.into(),
            extra,
        })
    }
}

trueform_core::impl_object!(Candidate, object);

impl EncodeObject for Candidate {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("origin", &self.origin)?;
        writer.maybe("path", &self.path)?;
        writer.maybe("number", &self.number)?;
        writer.member("digest", &self.digest)?;
        writer.maybe("head_sha", &self.head_sha)?;
        writer.member("applied", &self.applied)?;
        writer.maybe("refused", &self.refused)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("applied", &self.applied)?;
        writer.member("digest", &self.digest)?;
        writer.maybe("head_sha", &self.head_sha)?;
        writer.maybe("number", &self.number)?;
        writer.member("origin", &self.origin)?;
        writer.maybe("path", &self.path)?;
        writer.maybe("refused", &self.refused)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Candidate, super::SCHEMA, "/$defs/Candidate");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Candidate:
    Self { origin, path, number, digest, head_sha, applied, refused, extra },
}
