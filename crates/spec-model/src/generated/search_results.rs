// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Finding, Record, Text};

use super::SearchHit;

/// A page of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchResults {
    /// The number of matches on all pages.
    pub total: i32,
    /// The time that the search took, as Go prints a duration.
    pub took: Text,
    /// The matches on this page, starting with the best.
    pub hits: Vec<SearchHit>,
}

impl SearchResults {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(total: i32, took: impl Into<Text>) -> Self {
        Self { total, took: took.into(), hits: Vec::new() }
    }
}

impl Record for SearchResults {
    const FORMAT: &'static str = "SearchResults";
    const SCHEMA: &'static str = include_str!("search_results.schema.json");

    fn check(&self) -> Vec<Finding> {
        crate::rules::check(self)
    }
}

impl std::str::FromStr for SearchResults {
    type Err = trueform_core::Error;

    fn from_str(json: &str) -> Result<Self, Self::Err> {
        Self::from_slice(json.as_bytes())
    }
}

impl KnownMembers for SearchResults {
    const NAMES: &'static [&'static str] = &["total", "took", "hits"];
}

impl DecodeObject for SearchResults {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut total = None;
        let mut took = None;
        let mut hits = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "total" => reader.fill(&member, &mut total)?,
                "took" => reader.fill(&member, &mut took)?,
                "hits" => reader.fill(&member, &mut hits)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            total: reader.require("total", total)?,
            took: reader.require("took", took)?,
            hits: reader.require("hits", hits)?,
        })
    }
}

trueform_core::impl_object!(SearchResults, object);

impl EncodeObject for SearchResults {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("total", &self.total)?;
        writer.member("took", &self.took)?;
        writer.member("hits", &self.hits)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("hits", &self.hits)?;
        writer.member("took", &self.took)?;
        writer.member("total", &self.total)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SearchResults, super::SCHEMA, "/definitions/SearchResults");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SearchResults:
    Self { total, took, hits },
}
