// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::DocumentEntry;

/// The data of the query `Documents`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocumentsData {
    /// The documents of a space in the order of its tree, at `rev` or else at the approved head.
    pub documents: Vec<DocumentEntry>,
}

impl DocumentsData {
    /// A value whose members are all absent, null or empty.
    pub fn new() -> Self {
        Self { documents: Vec::new() }
    }
}

impl Default for DocumentsData {
    fn default() -> Self {
        Self::new()
    }
}

impl KnownMembers for DocumentsData {
    const NAMES: &'static [&'static str] = &["documents"];
}

impl DecodeObject for DocumentsData {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut documents = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "documents" => reader.fill(&member, &mut documents)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { documents: reader.require("documents", documents)? })
    }
}

trueform_core::impl_object!(DocumentsData, object);

impl EncodeObject for DocumentsData {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("documents", &self.documents)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("documents", &self.documents)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(DocumentsData, super::SCHEMA, "/definitions/DocumentsData");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { DocumentsData:
    Self { documents },
}
