// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::Text;
use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

use super::{ProposalState, ProposalsData};

/// The variables of the query `Proposals`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProposalsQuery {
    /// The variable `$space`.
    pub space: Text,
    /// The variable `$state`.
    pub state: ProposalState,
}

impl ProposalsQuery {
    /// A value with these members.
    pub fn new(space: impl Into<Text>, state: ProposalState) -> Self {
        Self { space: space.into(), state }
    }
}

impl trueform_core::graphql::Operation for ProposalsQuery {
    type Data = ProposalsData;
    const NAME: &'static str = "Proposals";
    const DOCUMENT: &'static str = include_str!("proposals.graphql");
}

impl KnownMembers for ProposalsQuery {
    const NAMES: &'static [&'static str] = &["space", "state"];
}

impl DecodeObject for ProposalsQuery {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut space = None;
        let mut state = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "space" => reader.fill(&member, &mut space)?,
                "state" => reader.fill(&member, &mut state)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { space: reader.require("space", space)?, state: reader.require("state", state)? })
    }
}

trueform_core::impl_object!(ProposalsQuery, object);

impl EncodeObject for ProposalsQuery {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("space", &self.space)?;
        writer.member("state", &self.state)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("space", &self.space)?;
        writer.member("state", &self.state)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ProposalsQuery, super::SCHEMA, "/definitions/ProposalsQuery");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { ProposalsQuery:
    Self { space, state },
}
