// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Finding, Number, Record, Text};

/// A document that matches a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchHit {
    /// Its space, as `~owner/name`.
    pub space: Text,
    /// Its address in that space.
    pub id: Text,
    /// The commit that was indexed.
    pub rev: Text,
    /// Its path in the repository.
    pub path: Text,
    /// The anchor of a heading, if the match is one entry of an activity log. Otherwise it is
    /// empty.
    pub anchor: Text,
    /// Its title.
    pub title: Text,
    /// The first folder of its path.
    pub section: Text,
    /// The language that it was indexed in, such as `en`.
    pub lang: Text,
    /// How well it matches.
    pub score: Number,
    /// Some of its text as escaped HTML, with each match in a `mark` element.
    pub snippet: Text,
}

impl SearchHit {
    /// A value with these members.
    #[expect(clippy::too_many_arguments)]
    pub fn new(
        space: impl Into<Text>,
        id: impl Into<Text>,
        rev: impl Into<Text>,
        path: impl Into<Text>,
        anchor: impl Into<Text>,
        title: impl Into<Text>,
        section: impl Into<Text>,
        lang: impl Into<Text>,
        score: Number,
        snippet: impl Into<Text>,
    ) -> Self {
        Self {
            space: space.into(),
            id: id.into(),
            rev: rev.into(),
            path: path.into(),
            anchor: anchor.into(),
            title: title.into(),
            section: section.into(),
            lang: lang.into(),
            score,
            snippet: snippet.into(),
        }
    }
}

impl Record for SearchHit {
    const FORMAT: &'static str = "SearchHit";
    const SCHEMA: &'static str = include_str!("search_hit.schema.json");

    fn check(&self) -> Vec<Finding> {
        crate::rules::check(self)
    }
}

impl std::str::FromStr for SearchHit {
    type Err = trueform_core::Error;

    fn from_str(json: &str) -> Result<Self, Self::Err> {
        Self::from_slice(json.as_bytes())
    }
}

impl KnownMembers for SearchHit {
    const NAMES: &'static [&'static str] =
        &["space", "id", "rev", "path", "anchor", "title", "section", "lang", "score", "snippet"];
}

impl DecodeObject for SearchHit {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut space = None;
        let mut id = None;
        let mut rev = None;
        let mut path = None;
        let mut anchor = None;
        let mut title = None;
        let mut section = None;
        let mut lang = None;
        let mut score = None;
        let mut snippet = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "space" => reader.fill(&member, &mut space)?,
                "id" => reader.fill(&member, &mut id)?,
                "rev" => reader.fill(&member, &mut rev)?,
                "path" => reader.fill(&member, &mut path)?,
                "anchor" => reader.fill(&member, &mut anchor)?,
                "title" => reader.fill(&member, &mut title)?,
                "section" => reader.fill(&member, &mut section)?,
                "lang" => reader.fill(&member, &mut lang)?,
                "score" => reader.fill(&member, &mut score)?,
                "snippet" => reader.fill(&member, &mut snippet)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            space: reader.require("space", space)?,
            id: reader.require("id", id)?,
            rev: reader.require("rev", rev)?,
            path: reader.require("path", path)?,
            anchor: reader.require("anchor", anchor)?,
            title: reader.require("title", title)?,
            section: reader.require("section", section)?,
            lang: reader.require("lang", lang)?,
            score: reader.require("score", score)?,
            snippet: reader.require("snippet", snippet)?,
        })
    }
}

trueform_core::impl_object!(SearchHit, object);

impl EncodeObject for SearchHit {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("space", &self.space)?;
        writer.member("id", &self.id)?;
        writer.member("rev", &self.rev)?;
        writer.member("path", &self.path)?;
        writer.member("anchor", &self.anchor)?;
        writer.member("title", &self.title)?;
        writer.member("section", &self.section)?;
        writer.member("lang", &self.lang)?;
        writer.member("score", &self.score)?;
        writer.member("snippet", &self.snippet)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("anchor", &self.anchor)?;
        writer.member("id", &self.id)?;
        writer.member("lang", &self.lang)?;
        writer.member("path", &self.path)?;
        writer.member("rev", &self.rev)?;
        writer.member("score", &self.score)?;
        writer.member("section", &self.section)?;
        writer.member("snippet", &self.snippet)?;
        writer.member("space", &self.space)?;
        writer.member("title", &self.title)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SearchHit, super::SCHEMA, "/definitions/SearchHit");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SearchHit:
    Self { space, id, rev, path, anchor, title, section, lang, score, snippet },
}
