// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/AcceptanceRef

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map};

use super::{AcceptanceSource, FrozenDigests};

/// The origin of the visible tests that a fix must pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Acceptance {
    /// Its kind. A bug has `bug_confirmation` or `person_test`.
    pub source: AcceptanceSource,
    /// The digests that fix the tests and the wording.
    pub pre_frozen: FrozenDigests,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl Acceptance {
    /// A value with these members.
    pub fn new(source: AcceptanceSource, pre_frozen: FrozenDigests) -> Self {
        Self { source, pre_frozen, extra: Extra::new() }
    }
}

impl KnownMembers for Acceptance {
    const NAMES: &'static [&'static str] = &["source", "pre_frozen"];
}

impl DecodeObject for Acceptance {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut source = None;
        let mut pre_frozen = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "source" => reader.fill(&member, &mut source)?,
                "pre_frozen" => reader.fill(&member, &mut pre_frozen)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            source: reader.require("source", source)?,
            pre_frozen: reader.require("pre_frozen", pre_frozen)?,
            extra,
        })
    }
}

trueform_core::impl_object!(Acceptance, object);

impl EncodeObject for Acceptance {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("source", &self.source)?;
        writer.member("pre_frozen", &self.pre_frozen)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("pre_frozen", &self.pre_frozen)?;
        writer.member("source", &self.source)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Acceptance, super::SCHEMA, "/$defs/AcceptanceRef");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Acceptance:
    Self { source, pre_frozen, extra },
}
