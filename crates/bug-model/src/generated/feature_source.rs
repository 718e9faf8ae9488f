// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/FeatureSource

use trueform_core::codec::{DecodeTagged, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map};

/// The origin of a feature's description. Newer releases add more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a pattern cannot look inside a box")]
#[non_exhaustive]
pub enum FeatureSource {
    /// The person typed it.
    Description {
        /// The members that the schema does not name.
        extra: Extra<Self, 0>,
    },
    /// It is the text of a GitHub issue.
    Issue {
        /// The issue.
        number: u64,
        /// The members that the schema does not name.
        extra: Extra<Self, 1>,
    },
}

impl FeatureSource {
    /// The value of the member `kind`, which names the variant.
    pub const fn tag(&self) -> &'static str {
        match self {
            Self::Description { .. } => "description",
            Self::Issue { .. } => "issue",
        }
    }
}

impl DecodeTagged for FeatureSource {
    const TAG: &'static str = "kind";
    const VARIANTS: &'static [&'static str] = &["description", "issue"];

    fn read<R: MemberReader>(variant: usize, reader: &mut R) -> Result<Self, R::Error> {
        match variant {
            0 => read_description(reader),
            _ => read_issue(reader),
        }
    }
}

trueform_core::impl_object!(FeatureSource, tagged);

impl KnownMembers<0> for FeatureSource {
    const NAMES: &'static [&'static str] = &["kind"];
}

fn read_description<R: MemberReader>(reader: &mut R) -> Result<FeatureSource, R::Error> {
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(FeatureSource::Description { extra })
}

impl KnownMembers<1> for FeatureSource {
    const NAMES: &'static [&'static str] = &["kind", "number"];
}

fn read_issue<R: MemberReader>(reader: &mut R) -> Result<FeatureSource, R::Error> {
    let mut number = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "kind" => reader.skip_tag(&member)?,
            "number" => reader.fill(&member, &mut number)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(FeatureSource::Issue { number: reader.require("number", number)?, extra })
}

impl EncodeObject for FeatureSource {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match self {
            Self::Description { .. } => writer.member("kind", "description"),
            Self::Issue { number, .. } => {
                writer.member("kind", "issue")?;
                writer.member("number", number)
            }
        }
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match self {
            Self::Description { .. } => writer.member("kind", "description"),
            Self::Issue { number, .. } => {
                writer.member("kind", "issue")?;
                writer.member("number", number)
            }
        }
    }

    fn extra(&self) -> Option<&Map> {
        match self {
            Self::Description { extra } => Some(extra),
            Self::Issue { extra, .. } => Some(extra),
        }
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(FeatureSource, super::SCHEMA, "/$defs/FeatureSource");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { FeatureSource:
    Self::Description { extra },
    Self::Issue { number, extra },
}
