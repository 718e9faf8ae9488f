// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Digest, Finding, Map, NonEmptyText, Record, Set, Text, Timestamp, Value};

use super::{
    BundleId, Consumer, ContextObject, Exclusion, ExtensionName, Namespace, Provenance,
    SpecVersion, Stats, Warning,
};

/// The context that was chosen for one consumer and one task, with its origins, sealed by a digest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    /// The version of the specification, such as `1.0`.
    pub opencontext: SpecVersion,
    /// A bundle's short name: `ocb_` and the first 16 hex digits of its digest.
    pub bundle_id: BundleId,
    /// When it was made. The digest does not cover this.
    pub generated_at: Timestamp,
    /// The id of the manifest that a bundle was resolved from.
    pub namespace: Option<Namespace>,
    /// Whom a bundle is for.
    pub consumer: Consumer,
    /// The task, as it was given.
    pub task: Option<Text>,
    /// The instant at which life cycles were judged. The digest does not cover this.
    pub as_of: Option<Timestamp>,
    /// The context, by layer, then authority, then id.
    pub objects: Vec<ContextObject>,
    /// What was left out, by id. It is there only if an explanation was asked for, and can reveal
    /// the ids of objects that the consumer may not see.
    pub excluded: Option<Vec<Exclusion>>,
    /// What the resolver noticed, in an order that depends on its locale.
    pub warnings: Option<Vec<Warning>>,
    /// The origin of each object, in the order of `objects`.
    pub provenance: Option<Vec<Provenance>>,
    /// What the consumer may do. Enforcing that is up to its runtime.
    pub permissions: Option<Set<NonEmptyText>>,
    /// Counts from the resolution.
    pub stats: Option<Stats>,
    /// The seal. It covers everything but `generated_at`, `as_of`, `bundle_id` and itself, and is
    /// not the bundle's RFC 8785 digest.
    pub digest: Digest,
    /// Vendors' data about the bundle.
    pub extensions: Option<Map<ExtensionName, Value>>,
}

impl Bundle {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(
        opencontext: SpecVersion,
        bundle_id: BundleId,
        generated_at: impl Into<Timestamp>,
        consumer: Consumer,
        digest: Digest,
    ) -> Self {
        Self {
            opencontext,
            bundle_id,
            generated_at: generated_at.into(),
            namespace: None,
            consumer,
            task: None,
            as_of: None,
            objects: Vec::new(),
            excluded: None,
            warnings: None,
            provenance: None,
            permissions: None,
            stats: None,
            digest,
            extensions: None,
        }
    }
}

impl Record for Bundle {
    const FORMAT: &'static str = "bundle";
    const SCHEMA: &'static str = super::SCHEMA;

    fn check(&self) -> Vec<Finding> {
        crate::rules::check(self)
    }
}

impl std::str::FromStr for Bundle {
    type Err = trueform_core::Error;

    fn from_str(json: &str) -> Result<Self, Self::Err> {
        Self::from_slice(json.as_bytes())
    }
}

impl KnownMembers for Bundle {
    const NAMES: &'static [&'static str] = &[
        "opencontext",
        "bundle_id",
        "generated_at",
        "namespace",
        "consumer",
        "task",
        "as_of",
        "objects",
        "excluded",
        "warnings",
        "provenance",
        "permissions",
        "stats",
        "digest",
        "extensions",
    ];
}

impl DecodeObject for Bundle {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut opencontext = None;
        let mut bundle_id = None;
        let mut generated_at = None;
        let mut namespace = None;
        let mut consumer = None;
        let mut task = None;
        let mut as_of = None;
        let mut objects = None;
        let mut excluded = None;
        let mut warnings = None;
        let mut provenance = None;
        let mut permissions = None;
        let mut stats = None;
        let mut digest = None;
        let mut extensions = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "opencontext" => reader.fill(&member, &mut opencontext)?,
                "bundle_id" => reader.fill(&member, &mut bundle_id)?,
                "generated_at" => reader.fill(&member, &mut generated_at)?,
                "namespace" => reader.fill(&member, &mut namespace)?,
                "consumer" => reader.fill(&member, &mut consumer)?,
                "task" => reader.fill(&member, &mut task)?,
                "as_of" => reader.fill(&member, &mut as_of)?,
                "objects" => reader.fill(&member, &mut objects)?,
                "excluded" => reader.fill(&member, &mut excluded)?,
                "warnings" => reader.fill(&member, &mut warnings)?,
                "provenance" => reader.fill(&member, &mut provenance)?,
                "permissions" => reader.fill(&member, &mut permissions)?,
                "stats" => reader.fill(&member, &mut stats)?,
                "digest" => reader.fill(&member, &mut digest)?,
                "extensions" => reader.fill(&member, &mut extensions)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self {
            opencontext: reader.require("opencontext", opencontext)?,
            bundle_id: reader.require("bundle_id", bundle_id)?,
            generated_at: reader.require("generated_at", generated_at)?,
            namespace,
            consumer: reader.require("consumer", consumer)?,
            task,
            as_of,
            objects: reader.require("objects", objects)?,
            excluded,
            warnings,
            provenance,
            permissions,
            stats,
            digest: reader.require("digest", digest)?,
            extensions,
        })
    }
}

trueform_core::impl_object!(Bundle, object);

impl EncodeObject for Bundle {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("opencontext", &self.opencontext)?;
        writer.member("bundle_id", &self.bundle_id)?;
        writer.member("generated_at", &self.generated_at)?;
        writer.optional("namespace", &self.namespace)?;
        writer.member("consumer", &self.consumer)?;
        writer.optional("task", &self.task)?;
        writer.optional("as_of", &self.as_of)?;
        writer.member("objects", &self.objects)?;
        writer.optional("excluded", &self.excluded)?;
        writer.optional("warnings", &self.warnings)?;
        writer.optional("provenance", &self.provenance)?;
        writer.optional("permissions", &self.permissions)?;
        writer.optional("stats", &self.stats)?;
        writer.member("digest", &self.digest)?;
        writer.optional("extensions", &self.extensions)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.optional("as_of", &self.as_of)?;
        writer.member("bundle_id", &self.bundle_id)?;
        writer.member("consumer", &self.consumer)?;
        writer.member("digest", &self.digest)?;
        writer.optional("excluded", &self.excluded)?;
        writer.optional("extensions", &self.extensions)?;
        writer.member("generated_at", &self.generated_at)?;
        writer.optional("namespace", &self.namespace)?;
        writer.member("objects", &self.objects)?;
        writer.member("opencontext", &self.opencontext)?;
        writer.optional("permissions", &self.permissions)?;
        writer.optional("provenance", &self.provenance)?;
        writer.optional("stats", &self.stats)?;
        writer.optional("task", &self.task)?;
        writer.optional("warnings", &self.warnings)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Bundle, super::SCHEMA, "");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Bundle:
    Self { opencontext, bundle_id, generated_at, namespace, consumer, task, as_of, objects,
        excluded, warnings, provenance, permissions, stats, digest, extensions },
}
