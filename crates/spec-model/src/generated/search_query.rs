// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Maybe, Text};

use super::SearchData;

/// The variables of the query `Search`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchQuery {
    /// The variable `$query`.
    pub query: Text,
    /// The variable `$spaces`.
    pub spaces: Maybe<Vec<Text>>,
    /// The variable `$limit`.
    pub limit: Maybe<i32>,
    /// The variable `$offset`.
    pub offset: Maybe<i32>,
}

impl SearchQuery {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(query: impl Into<Text>) -> Self {
        Self {
            query: query.into(),
            spaces: Maybe::Absent,
            limit: Maybe::Absent,
            offset: Maybe::Absent,
        }
    }
}

impl trueform_core::graphql::Operation for SearchQuery {
    type Data = SearchData;
    const NAME: &'static str = "Search";
    const DOCUMENT: &'static str = include_str!("search.graphql");
}

impl KnownMembers for SearchQuery {
    const NAMES: &'static [&'static str] = &["query", "spaces", "limit", "offset"];
}

impl DecodeObject for SearchQuery {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut query = None;
        let mut spaces = None;
        let mut limit = None;
        let mut offset = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "query" => reader.fill(&member, &mut query)?,
                "spaces" => reader.fill(&member, &mut spaces)?,
                "limit" => reader.fill(&member, &mut limit)?,
                "offset" => reader.fill(&member, &mut offset)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            query: reader.require("query", query)?,
            spaces: spaces.into(),
            limit: limit.into(),
            offset: offset.into(),
        })
    }
}

trueform_core::impl_object!(SearchQuery, object);

impl EncodeObject for SearchQuery {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("query", &self.query)?;
        writer.maybe("spaces", &self.spaces)?;
        writer.maybe("limit", &self.limit)?;
        writer.maybe("offset", &self.offset)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.maybe("limit", &self.limit)?;
        writer.maybe("offset", &self.offset)?;
        writer.member("query", &self.query)?;
        writer.maybe("spaces", &self.spaces)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SearchQuery, super::SCHEMA, "/definitions/SearchQuery");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SearchQuery:
    Self { query, spaces, limit, offset },
}
