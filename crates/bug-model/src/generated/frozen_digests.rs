// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/PreFrozenRef

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

/// The digests that were current when the reproductions were confirmed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrozenDigests {
    /// The digest of each reproduction's file name and file digest.
    pub manifest: Text,
    /// A copy of the confirmation's `digest`.
    pub approval: Text,
    /// A copy of the confirmation's `triad_digest`.
    pub wording: Text,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl FrozenDigests {
    /// A value with these members.
    pub fn new(
        manifest: impl Into<Text>,
        approval: impl Into<Text>,
        wording: impl Into<Text>,
    ) -> Self {
        Self {
            manifest: manifest.into(),
            approval: approval.into(),
            wording: wording.into(),
            extra: Extra::new(),
        }
    }
}

impl KnownMembers for FrozenDigests {
    const NAMES: &'static [&'static str] = &["manifest", "approval", "wording"];
}

impl DecodeObject for FrozenDigests {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut manifest = None;
        let mut approval = None;
        let mut wording = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "manifest" => reader.fill(&member, &mut manifest)?,
                "approval" => reader.fill(&member, &mut approval)?,
                "wording" => reader.fill(&member, &mut wording)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            manifest: reader.require("manifest", manifest)?,
            approval: reader.require("approval", approval)?,
            wording: reader.require("wording", wording)?,
            extra,
        })
    }
}

trueform_core::impl_object!(FrozenDigests, object);

impl EncodeObject for FrozenDigests {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("manifest", &self.manifest)?;
        writer.member("approval", &self.approval)?;
        writer.member("wording", &self.wording)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("approval", &self.approval)?;
        writer.member("manifest", &self.manifest)?;
        writer.member("wording", &self.wording)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(FrozenDigests, super::SCHEMA, "/$defs/PreFrozenRef");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { FrozenDigests:
    Self { manifest, approval, wording, extra },
}
