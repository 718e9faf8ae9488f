// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::Document;

/// The data of the query `Document`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocumentData {
    /// One document, or null if the space, the revision or the document does not exist. It takes
    /// either `id` or `path`. `rev` is 40 hex digits, and without it the approved head is read.
    pub document: Option<Document>,
}

impl DocumentData {
    /// A value whose members are all absent, null or empty.
    pub fn new() -> Self {
        Self { document: None }
    }
}

impl Default for DocumentData {
    fn default() -> Self {
        Self::new()
    }
}

impl KnownMembers for DocumentData {
    const NAMES: &'static [&'static str] = &["document"];
}

impl DecodeObject for DocumentData {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut document = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "document" => reader.fill(&member, &mut document)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { document: reader.require("document", document)? })
    }
}

trueform_core::impl_object!(DocumentData, object);

impl EncodeObject for DocumentData {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("document", &self.document)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("document", &self.document)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(DocumentData, super::SCHEMA, "/definitions/DocumentData");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { DocumentData:
    Self { document },
}
