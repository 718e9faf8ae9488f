// Written by `cargo xtask codegen`. Do not edit.
// Source: link.schema.json

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{DateTime, Finding, NonEmptyText, Record, Text};

use super::{AnswerSpan, LinkSchema, LinkType, Method, SourceSpan, Status};

/// Ties a saved answer to one fact in one version of a source document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The version of the format.
    pub schema: LinkSchema,
    /// The answer that relies on the fact.
    pub answer_id: NonEmptyText,
    /// The document that states the fact.
    pub source_id: NonEmptyText,
    /// The version of that document, if it was recorded.
    pub version_id: Option<Text>,
    /// The fact in a normal form. Three are published: `duration:s:SECONDS`, `term:TEXT`, and
    /// `suggested` for a suggestion.
    pub fact_key: NonEmptyText,
    /// What kind of fact a link is about. Upstream does not explain the values; the meanings here
    /// are inferred from their names.
    pub link_type: LinkType,
    /// How a link was found. Upstream does not explain the values; the meanings here are inferred
    /// from their names.
    pub method: Method,
    /// Whether code could verify a link.
    pub status: Status,
    /// The fact's place in the source. A suggestion has none.
    pub span: Option<SourceSpan>,
    /// The fact's place in the answer. There is none if the fact is in the question, or its place
    /// was not kept.
    pub answer_span: Option<AnswerSpan>,
    /// When the link was last checked.
    pub checked_at: DateTime,
}

impl Link {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(
        answer_id: NonEmptyText,
        source_id: NonEmptyText,
        fact_key: NonEmptyText,
        link_type: LinkType,
        method: Method,
        status: Status,
        checked_at: DateTime,
    ) -> Self {
        Self {
            schema: LinkSchema::default(),
            answer_id,
            source_id,
            version_id: None,
            fact_key,
            link_type,
            method,
            status,
            span: None,
            answer_span: None,
            checked_at,
        }
    }
}

impl Record for Link {
    const FORMAT: &'static str = "link";
    const SCHEMA: &'static str = super::SCHEMA;

    fn check(&self) -> Vec<Finding> {
        crate::rules::check(self)
    }
}

impl std::str::FromStr for Link {
    type Err = trueform_core::Error;

    fn from_str(json: &str) -> Result<Self, Self::Err> {
        Self::from_slice(json.as_bytes())
    }
}

impl KnownMembers for Link {
    const NAMES: &'static [&'static str] = &[
        "schema",
        "answer_id",
        "source_id",
        "version_id",
        "fact_key",
        "link_type",
        "method",
        "status",
        "span",
        "answer_span",
        "checked_at",
    ];
}

impl DecodeObject for Link {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut schema = None;
        let mut answer_id = None;
        let mut source_id = None;
        let mut version_id = None;
        let mut fact_key = None;
        let mut link_type = None;
        let mut method = None;
        let mut status = None;
        let mut span = None;
        let mut answer_span = None;
        let mut checked_at = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "schema" => reader.fill(&member, &mut schema)?,
                "answer_id" => reader.fill(&member, &mut answer_id)?,
                "source_id" => reader.fill(&member, &mut source_id)?,
                "version_id" => reader.fill(&member, &mut version_id)?,
                "fact_key" => reader.fill(&member, &mut fact_key)?,
                "link_type" => reader.fill(&member, &mut link_type)?,
                "method" => reader.fill(&member, &mut method)?,
                "status" => reader.fill(&member, &mut status)?,
                "span" => reader.fill(&member, &mut span)?,
                "answer_span" => reader.fill(&member, &mut answer_span)?,
                "checked_at" => reader.fill(&member, &mut checked_at)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            schema: reader.require("schema", schema)?,
            answer_id: reader.require("answer_id", answer_id)?,
            source_id: reader.require("source_id", source_id)?,
            version_id: reader.require("version_id", version_id)?,
            fact_key: reader.require("fact_key", fact_key)?,
            link_type: reader.require("link_type", link_type)?,
            method: reader.require("method", method)?,
            status: reader.require("status", status)?,
            span: reader.require("span", span)?,
            answer_span: reader.require("answer_span", answer_span)?,
            checked_at: reader.require("checked_at", checked_at)?,
        })
    }
}

trueform_core::impl_object!(Link, object);

impl EncodeObject for Link {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("schema", &self.schema)?;
        writer.member("answer_id", &self.answer_id)?;
        writer.member("source_id", &self.source_id)?;
        writer.member("version_id", &self.version_id)?;
        writer.member("fact_key", &self.fact_key)?;
        writer.member("link_type", &self.link_type)?;
        writer.member("method", &self.method)?;
        writer.member("status", &self.status)?;
        writer.member("span", &self.span)?;
        writer.member("answer_span", &self.answer_span)?;
        writer.member("checked_at", &self.checked_at)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("answer_id", &self.answer_id)?;
        writer.member("answer_span", &self.answer_span)?;
        writer.member("checked_at", &self.checked_at)?;
        writer.member("fact_key", &self.fact_key)?;
        writer.member("link_type", &self.link_type)?;
        writer.member("method", &self.method)?;
        writer.member("schema", &self.schema)?;
        writer.member("source_id", &self.source_id)?;
        writer.member("span", &self.span)?;
        writer.member("status", &self.status)?;
        writer.member("version_id", &self.version_id)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Link, super::SCHEMA, "");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Link:
    Self { schema, answer_id, source_id, version_id, fact_key, link_type, method, status, span,
        answer_span, checked_at },
}
