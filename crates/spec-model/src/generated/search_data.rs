// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::SearchResults;

/// The data of the query `Search`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchData {
    /// The documents that match `query`, which matches none if it is empty. Without `spaces` all
    /// are searched, and with an empty list none is.
    pub search: SearchResults,
}

impl SearchData {
    /// A value with these members.
    pub fn new(search: SearchResults) -> Self {
        Self { search }
    }
}

impl KnownMembers for SearchData {
    const NAMES: &'static [&'static str] = &["search"];
}

impl DecodeObject for SearchData {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut search = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "search" => reader.fill(&member, &mut search)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { search: reader.require("search", search)? })
    }
}

trueform_core::impl_object!(SearchData, object);

impl EncodeObject for SearchData {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("search", &self.search)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("search", &self.search)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SearchData, super::SCHEMA, "/definitions/SearchData");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { SearchData:
    Self { search },
}
