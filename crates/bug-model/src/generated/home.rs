// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/BugHome

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

use super::HomeKind;

/// The place of a bug's documents in its project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    /// The layout.
    pub kind: HomeKind,
    /// The folder or file, from the project's root.
    pub location: Text,
    /// Why this place was chosen.
    pub reason: Text,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Home {
    /// A value with these members.
    pub fn new(kind: HomeKind, location: impl Into<Text>, reason: impl Into<Text>) -> Self {
        Self { kind, location: location.into(), reason: reason.into(), extra: Extra::new() }
    }
}

impl KnownMembers for Home {
    const NAMES: &'static [&'static str] = &["kind", "location", "reason"];
}

impl DecodeObject for Home {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut kind = None;
        let mut location = None;
        let mut reason = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "kind" => reader.fill(&member, &mut kind)?,
                "location" => reader.fill(&member, &mut location)?,
                "reason" => reader.fill(&member, &mut reason)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            kind: reader.require("kind", kind)?,
            location: reader.require("location", location)?,
            reason: reader.require("reason", reason)?,
            extra,
        })
    }
}

trueform_core::impl_object!(Home, object);

impl EncodeObject for Home {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("kind", &self.kind)?;
        writer.member("location", &self.location)?;
        writer.member("reason", &self.reason)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("kind", &self.kind)?;
        writer.member("location", &self.location)?;
        writer.member("reason", &self.reason)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Home, super::SCHEMA, "/$defs/BugHome");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Home:
    Self { kind, location, reason, extra },
}
