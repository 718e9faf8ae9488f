// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/PassToPass

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map};

use super::{PassToPassMember, PassToPassState};

/// Existing tests that passed before a fix, and have to pass with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassToPass {
    /// Whether any were found.
    pub state: PassToPassState,
    /// The tests.
    pub members: Vec<PassToPassMember>,
    /// The members that the schema does not name.
    pub extra: Extra<Self>,
}

impl PassToPass {
    /// A value with these members. The others start out absent, null or empty.
    pub fn new(state: PassToPassState) -> Self {
        Self { state, members: Vec::new(), extra: Extra::new() }
    }
}

impl KnownMembers for PassToPass {
    const NAMES: &'static [&'static str] = &["state", "members"];
}

impl DecodeObject for PassToPass {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut state = None;
        let mut members = None;
        let mut extra = Extra::new();
        while let Some(member) = reader.next_name()? {
            match &*member {
                "state" => reader.fill(&member, &mut state)?,
                "members" => reader.fill(&member, &mut members)?,
                _ => reader.keep(&member, &mut extra)?,
            }
        }
        Ok(Self {
            state: reader.require("state", state)?,
            members: reader.require("members", members)?,
            extra,
        })
    }
}

trueform_core::impl_object!(PassToPass, object);

impl EncodeObject for PassToPass {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("state", &self.state)?;
        writer.member("members", &self.members)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.member("members", &self.members)?;
        writer.member("state", &self.state)
    }

    fn extra(&self) -> Option<&Map> {
        Some(&self.extra)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(PassToPass, super::SCHEMA, "/$defs/PassToPass");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { PassToPass:
    Self { state, members, extra },
}
