// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/provenanceEntry

use trueform_core::NonEmptyText;
use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::Source;

/// The origin of one object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Provenance {
    /// The object.
    pub id: NonEmptyText,
    /// Whether the object is its own origin. The reference writes `true` or nothing.
    pub canonical_source: Option<bool>,
    /// A copy of the object's sources.
    pub sources: Option<Vec<Source>>,
}

impl Provenance {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(id: NonEmptyText) -> Self {
        Self { id, canonical_source: None, sources: None }
    }
}

impl KnownMembers for Provenance {
    const NAMES: &'static [&'static str] = &["id", "canonical_source", "sources"];
}

impl DecodeObject for Provenance {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut id = None;
        let mut canonical_source = None;
        let mut sources = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "id" => reader.fill(&member, &mut id)?,
                "canonical_source" => reader.fill(&member, &mut canonical_source)?,
                "sources" => reader.fill(&member, &mut sources)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { id: reader.require("id", id)?, canonical_source, sources })
    }
}

trueform_core::impl_object!(Provenance, object);

impl EncodeObject for Provenance {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("id", &self.id)?;
        writer.optional("canonical_source", &self.canonical_source)?;
        writer.optional("sources", &self.sources)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.optional("canonical_source", &self.canonical_source)?;
        writer.member("id", &self.id)?;
        writer.optional("sources", &self.sources)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Provenance, super::SCHEMA, "/$defs/provenanceEntry");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Provenance:
    Self { id, canonical_source, sources },
}
