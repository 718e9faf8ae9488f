// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/provenanceEntry/properties/sources/items

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Digest, Extra, Map, NonEmptyText, Text, Timestamp};

use super::Trust;

/// A place that an object came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Its address.
    pub uri: NonEmptyText,
    /// Its kind, such as `document`.
    ///
    /// Its name in JSON is `type`.
    pub type_: Option<Text>,
    /// When it was read. For a file this is the time of its last change.
    pub retrieved_at: Option<Timestamp>,
    /// The SHA-256 of the whole source before redaction, so the content cannot be checked against
    /// it.
    pub digest: Option<Digest>,
    /// The trust in the source. A file is `trusted` even if its object is not.
    pub trust: Option<Trust>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Source {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(uri: NonEmptyText) -> Self {
        Self {
            uri,
            type_: None,
            retrieved_at: None,
            digest: None,
            trust: None,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for Source {
    const NAMES: &'static [&'static str] = &["uri", "type", "retrieved_at", "digest", "trust"];
}

impl DecodeObject for Source {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut uri = None;
        let mut type_ = None;
        let mut retrieved_at = None;
        let mut digest = None;
        let mut trust = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "uri" => reader.fill(&member, &mut uri)?,
                "type" => reader.fill(&member, &mut type_)?,
                "retrieved_at" => reader.fill(&member, &mut retrieved_at)?,
                "digest" => reader.fill(&member, &mut digest)?,
                "trust" => reader.fill(&member, &mut trust)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self { uri: reader.require("uri", uri)?, type_, retrieved_at, digest, trust, extra })
    }
}

trueform_core::impl_object!(Source, object);

impl EncodeObject for Source {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("uri", &self.uri)?;
        writer.optional("type", &self.type_)?;
        writer.optional("retrieved_at", &self.retrieved_at)?;
        writer.optional("digest", &self.digest)?;
        writer.optional("trust", &self.trust)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.optional("digest", &self.digest)?;
        writer.optional("retrieved_at", &self.retrieved_at)?;
        writer.optional("trust", &self.trust)?;
        writer.optional("type", &self.type_)?;
        writer.member("uri", &self.uri)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(
    Source,
    super::SCHEMA,
    "/$defs/provenanceEntry/properties/sources/items"
);

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Source:
    Self { uri, type_, retrieved_at, digest, trust, extra },
}
