// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/PlanFrom

use trueform_core::codec::{DecodeTagged, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

use super::FeatureSource;

/// The start of a planning run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a pattern cannot look inside a box")]
#[non_exhaustive]
pub enum PlanFrom {
    /// A feature that does not exist yet.
    Create {
        /// What is wanted of it.
        description: Text,
        /// The origin of that description.
        source: FeatureSource,
        /// The members that the schema does not name.
        extra: Extra<Self, 0>,
    },
    /// Wherever the feature's files show that planning stopped.
    Continue {
        /// The members that the schema does not name.
        extra: Extra<Self, 1>,
    },
}

impl PlanFrom {
    /// The value of the member `kind`, which names the variant.
    pub const fn tag(&self) -> &'static str {
        match self {
            Self::Create { .. } => "create",
            Self::Continue { .. } => "continue",
        }
    }
}

impl DecodeTagged for PlanFrom {
    const TAG: &'static str = "kind";
    const VARIANTS: &'static [&'static str] = &["create", "continue"];

    fn read<R: MemberReader>(variant: usize, reader: &mut R) -> Result<Self, R::Error> {
        match variant {
            0 => read_create(reader),
            _ => read_continue(reader),
        }
    }
}

trueform_core::impl_object!(PlanFrom, tagged);

impl KnownMembers<0> for PlanFrom {
    const NAMES: &'static [&'static str] = &["kind", "description", "source"];
}

fn read_create<R: MemberReader>(reader: &mut R) -> Result<PlanFrom, R::Error> {
    let mut description = None;
    let mut source = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "description" => reader.fill(&member, &mut description)?,
            "source" => reader.fill(&member, &mut source)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(PlanFrom::Create {
        description: reader.require("description", description)?,
        source: reader.require("source", source)?,
        extra,
    })
}

impl KnownMembers<1> for PlanFrom {
    const NAMES: &'static [&'static str] = &["kind"];
}

fn read_continue<R: MemberReader>(reader: &mut R) -> Result<PlanFrom, R::Error> {
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(PlanFrom::Continue { extra })
}

impl EncodeObject for PlanFrom {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match self {
            Self::Create { description, source, .. } => {
                writer.member("kind", "create")?;
                writer.member("description", description)?;
                writer.member("source", source)
            }
            Self::Continue { .. } => writer.member("kind", "continue"),
        }
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match self {
            Self::Create { description, source, .. } => {
                writer.member("description", description)?;
                writer.member("kind", "create")?;
                writer.member("source", source)
            }
            Self::Continue { .. } => writer.member("kind", "continue"),
        }
    }

    fn extra(&self) -> Option<&Map> {
        match self {
            Self::Create { extra, .. } => Some(extra),
            Self::Continue { extra } => Some(extra),
        }
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(PlanFrom, super::SCHEMA, "/$defs/PlanFrom");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { PlanFrom:
    Self::Create { description, source, extra },
    Self::Continue { extra },
}
