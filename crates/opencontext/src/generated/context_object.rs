// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/bundledObject

use std::num::NonZeroU64;

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, NonEmptyText, Text, Timestamp, Value};

use super::{
    Authority, Classification, Content, Durability, ExtensionName, Layer, Lifecycle, Trust,
};

/// One piece of context. It keeps the members that its author gave it, so others than these are
/// normal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ContextObject {
    /// Its name. A historical bundle can hold several versions under one id.
    pub id: NonEmptyText,
    /// What it is, such as `policy` or `decision`.
    ///
    /// Its name in JSON is `type`.
    pub type_: NonEmptyText,
    /// How basic a piece of context is. An object with none counts as `L2`.
    pub layer: Option<Layer>,
    /// A heading for it.
    pub title: Option<Text>,
    /// What an object says.
    pub content: Option<Content>,
    /// The media type of the content.
    pub content_type: Option<Text>,
    /// How much weight an object has, in the default order from most to least. An object with none
    /// counts as `reference`.
    pub authority: Option<Authority>,
    /// How far a text may be relied on. Where it is absent, assume nothing.
    pub trust: Option<Trust>,
    /// Who answers for it.
    pub owner: Option<Text>,
    /// Its version, from 1.
    pub version: Option<NonZeroU64>,
    /// When its author last changed it.
    pub updated: Option<Timestamp>,
    /// Who may see an object, from the widest circle to the narrowest.
    pub classification: Option<Classification>,
    /// How long an object is meant to hold.
    pub durability: Option<Durability>,
    /// An object's state at the bundle's `as_of`.
    pub lifecycle: Option<Lifecycle>,
    /// The paths in the content that were removed or masked.
    pub redacted: Option<Vec<Text>>,
    /// Where it came from.
    pub sources: Option<Vec<Map<Text, Value>>>,
    /// Its keywords.
    pub tags: Option<Vec<Text>>,
    /// Vendors' data about the object.
    pub extensions: Option<Map<ExtensionName, Value>>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl ContextObject {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(id: NonEmptyText, type_: NonEmptyText) -> Self {
        Self {
            id,
            type_,
            layer: None,
            title: None,
            content: None,
            content_type: None,
            authority: None,
            trust: None,
            owner: None,
            version: None,
            updated: None,
            classification: None,
            durability: None,
            lifecycle: None,
            redacted: None,
            sources: None,
            tags: None,
            extensions: None,
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for ContextObject {
    const NAMES: &'static [&'static str] = &[
        "id",
        "type",
        "layer",
        "title",
        "content",
        "content_type",
        "authority",
        "trust",
        "owner",
        "version",
        "updated",
        "classification",
        "durability",
        "lifecycle",
        "redacted",
        "sources",
        "tags",
        "extensions",
    ];
}

impl DecodeObject for ContextObject {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut id = None;
        let mut type_ = None;
        let mut layer = None;
        let mut title = None;
        let mut content = None;
        let mut content_type = None;
        let mut authority = None;
        let mut trust = None;
        let mut owner = None;
        let mut version = None;
        let mut updated = None;
        let mut classification = None;
        let mut durability = None;
        let mut lifecycle = None;
        let mut redacted = None;
        let mut sources = None;
        let mut tags = None;
        let mut extensions = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "id" => reader.fill(&member, &mut id)?,
                "type" => reader.fill(&member, &mut type_)?,
                "layer" => reader.fill(&member, &mut layer)?,
                "title" => reader.fill(&member, &mut title)?,
                "content" => reader.fill(&member, &mut content)?,
                "content_type" => reader.fill(&member, &mut content_type)?,
                "authority" => reader.fill(&member, &mut authority)?,
                "trust" => reader.fill(&member, &mut trust)?,
                "owner" => reader.fill(&member, &mut owner)?,
                "version" => reader.fill(&member, &mut version)?,
                "updated" => reader.fill(&member, &mut updated)?,
                "classification" => reader.fill(&member, &mut classification)?,
                "durability" => reader.fill(&member, &mut durability)?,
                "lifecycle" => reader.fill(&member, &mut lifecycle)?,
                "redacted" => reader.fill(&member, &mut redacted)?,
                "sources" => reader.fill(&member, &mut sources)?,
                "tags" => reader.fill(&member, &mut tags)?,
                "extensions" => reader.fill(&member, &mut extensions)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            id: reader.require("id", id)?,
            type_: reader.require("type", type_)?,
            layer,
            title,
            content,
            content_type,
            authority,
            trust,
            owner,
            version,
            updated,
            classification,
            durability,
            lifecycle,
            redacted,
            sources,
            tags,
            extensions,
            extra,
        })
    }
}

trueform_core::impl_object!(ContextObject, object);

impl EncodeObject for ContextObject {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("id", &self.id)?;
        writer.member("type", &self.type_)?;
        writer.optional("layer", &self.layer)?;
        writer.optional("title", &self.title)?;
        writer.optional("content", &self.content)?;
        writer.optional("content_type", &self.content_type)?;
        writer.optional("authority", &self.authority)?;
        writer.optional("trust", &self.trust)?;
        writer.optional("owner", &self.owner)?;
        writer.optional("version", &self.version)?;
        writer.optional("updated", &self.updated)?;
        writer.optional("classification", &self.classification)?;
        writer.optional("durability", &self.durability)?;
        writer.optional("lifecycle", &self.lifecycle)?;
        writer.optional("redacted", &self.redacted)?;
        writer.optional("sources", &self.sources)?;
        writer.optional("tags", &self.tags)?;
        writer.optional("extensions", &self.extensions)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.optional("authority", &self.authority)?;
        writer.optional("classification", &self.classification)?;
        writer.optional("content", &self.content)?;
        writer.optional("content_type", &self.content_type)?;
        writer.optional("durability", &self.durability)?;
        writer.optional("extensions", &self.extensions)?;
        writer.member("id", &self.id)?;
        writer.optional("layer", &self.layer)?;
        writer.optional("lifecycle", &self.lifecycle)?;
        writer.optional("owner", &self.owner)?;
        writer.optional("redacted", &self.redacted)?;
        writer.optional("sources", &self.sources)?;
        writer.optional("tags", &self.tags)?;
        writer.optional("title", &self.title)?;
        writer.optional("trust", &self.trust)?;
        writer.member("type", &self.type_)?;
        writer.optional("updated", &self.updated)?;
        writer.optional("version", &self.version)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ContextObject, super::SCHEMA, "/$defs/bundledObject");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { ContextObject:
    Self { id, type_, layer, title, content, content_type, authority, trust, owner, version,
        updated, classification, durability, lifecycle, redacted, sources, tags, extensions, extra
        },
}
