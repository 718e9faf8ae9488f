// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::ProposalEntry;

/// The data of the query `Proposals`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProposalsData {
    /// The proposals to a space that are in `state`, starting with the newest.
    pub proposals: Vec<ProposalEntry>,
}

impl ProposalsData {
    /// A value whose members are all absent, null or empty.
    pub fn new() -> Self {
        Self { proposals: Vec::new() }
    }
}

impl Default for ProposalsData {
    fn default() -> Self {
        Self::new()
    }
}

impl KnownMembers for ProposalsData {
    const NAMES: &'static [&'static str] = &["proposals"];
}

impl DecodeObject for ProposalsData {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut proposals = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "proposals" => reader.fill(&member, &mut proposals)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { proposals: reader.require("proposals", proposals)? })
    }
}

trueform_core::impl_object!(ProposalsData, object);

impl EncodeObject for ProposalsData {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("proposals", &self.proposals)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("proposals", &self.proposals)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ProposalsData, super::SCHEMA, "/definitions/ProposalsData");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { ProposalsData:
    Self { proposals },
}
