// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/properties/stats

use trueform_core::codec::{DecodeObject, EncodeObject, KnownMembers, MemberReader, MemberWriter};

/// Counts from the resolution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats {
    /// How many objects were loaded, each version counted.
    pub considered: Option<u64>,
    /// The length of `objects`.
    pub included: Option<u64>,
    /// How many were left out, whether or not `excluded` lists them.
    pub excluded: Option<u64>,
    /// How many objects had something redacted.
    pub redacted: Option<u64>,
    /// The size of all content, in UTF-16 code units.
    pub characters: Option<u64>,
}

impl KnownMembers for Stats {
    const NAMES: &'static [&'static str] =
        &["considered", "included", "excluded", "redacted", "characters"];
}

impl DecodeObject for Stats {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        let mut considered = None;
        let mut included = None;
        let mut excluded = None;
        let mut redacted = None;
        let mut characters = None;
        while let Some(member) = reader.next_name()? {
            match &*member {
                "considered" => reader.fill(&member, &mut considered)?,
                "included" => reader.fill(&member, &mut included)?,
                "excluded" => reader.fill(&member, &mut excluded)?,
                "redacted" => reader.fill(&member, &mut redacted)?,
                "characters" => reader.fill(&member, &mut characters)?,
                _ => return Err(reader.unknown(&member, Self::NAMES)),
            }
        }
        Ok(Self { considered, included, excluded, redacted, characters })
    }
}

trueform_core::impl_object!(Stats, object);

impl EncodeObject for Stats {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.optional("considered", &self.considered)?;
        writer.optional("included", &self.included)?;
        writer.optional("excluded", &self.excluded)?;
        writer.optional("redacted", &self.redacted)?;
        writer.optional("characters", &self.characters)
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        writer.optional("characters", &self.characters)?;
        writer.optional("considered", &self.considered)?;
        writer.optional("excluded", &self.excluded)?;
        writer.optional("included", &self.included)?;
        writer.optional("redacted", &self.redacted)
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Stats, super::SCHEMA, "/properties/stats");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Stats:
    Self { considered, included, excluded, redacted, characters },
}
