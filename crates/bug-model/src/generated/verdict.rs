// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Verdict

use trueform_core::codec::{DecodeTagged, EncodeObject, KnownMembers, MemberReader, MemberWriter};
use trueform_core::{Extra, Map, Text};

/// The judgement of a fix.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a pattern cannot look inside a box")]
#[non_exhaustive]
pub enum Verdict {
    /// Tests made for this task pass, and nothing broke.
    Verified {
        /// The members that the schema does not name.
        extra: Extra<Self, 0>,
    },
    /// Nothing broke, but no test shows that the task is done.
    RegressionOnly {
        /// The members that the schema does not name.
        extra: Extra<Self, 1>,
    },
    /// The fix does not stand.
    Failed {
        /// What went wrong, a line for each.
        reasons: Vec<Text>,
        /// The members that the schema does not name.
        extra: Extra<Self, 2>,
    },
}

impl Verdict {
    /// The value of the member `verdict`, which names the variant.
    pub const fn tag(&self) -> &'static str {
        match self {
            Self::Verified { .. } => "verified",
            Self::RegressionOnly { .. } => "regression_only",
            Self::Failed { .. } => "failed",
        }
    }
}

impl DecodeTagged for Verdict {
    const TAG: &'static str = "verdict";
    const VARIANTS: &'static [&'static str] = &["verified", "regression_only", "failed"];

    fn read<R: MemberReader>(variant: usize, reader: &mut R) -> Result<Self, R::Error> {
        match variant {
            0 => read_verified(reader),
            1 => read_regression_only(reader),
            _ => read_failed(reader),
        }
    }
}

trueform_core::impl_object!(Verdict, tagged);

impl KnownMembers<0> for Verdict {
    const NAMES: &'static [&'static str] = &["verdict"];
}

fn read_verified<R: MemberReader>(reader: &mut R) -> Result<Verdict, R::Error> {
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "verdict" => reader.skip_tag(&member)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Verdict::Verified { extra })
}

impl KnownMembers<1> for Verdict {
    const NAMES: &'static [&'static str] = &["verdict"];
}

fn read_regression_only<R: MemberReader>(reader: &mut R) -> Result<Verdict, R::Error> {
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "verdict" => reader.skip_tag(&member)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Verdict::RegressionOnly { extra })
}

impl KnownMembers<2> for Verdict {
    const NAMES: &'static [&'static str] = &["verdict", "reasons"];
}

fn read_failed<R: MemberReader>(reader: &mut R) -> Result<Verdict, R::Error> {
    let mut reasons = None;
    let mut extra = Extra::new();
    while let Some(member) = reader.next_name()? {
        match &*member {
            "verdict" => reader.skip_tag(&member)?,
            "reasons" => reader.fill(&member, &mut reasons)?,
            _ => reader.keep(&member, &mut extra)?,
        }
    }
    Ok(Verdict::Failed { reasons: reader.require("reasons", reasons)?, extra })
}

impl EncodeObject for Verdict {
    fn write<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match self {
            Self::Verified { .. } => writer.member("verdict", "verified"),
            Self::RegressionOnly { .. } => writer.member("verdict", "regression_only"),
            Self::Failed { reasons, .. } => {
                writer.member("verdict", "failed")?;
                writer.member("reasons", reasons)
            }
        }
    }

    fn write_sorted<W: MemberWriter>(&self, writer: &mut W) -> Result<(), W::Error> {
        match self {
            Self::Verified { .. } => writer.member("verdict", "verified"),
            Self::RegressionOnly { .. } => writer.member("verdict", "regression_only"),
            Self::Failed { reasons, .. } => {
                writer.member("reasons", reasons)?;
                writer.member("verdict", "failed")
            }
        }
    }

    fn extra(&self) -> Option<&Map> {
        match self {
            Self::Verified { extra } => Some(extra),
            Self::RegressionOnly { extra } => Some(extra),
            Self::Failed { extra, .. } => Some(extra),
        }
    }
}

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Verdict, super::SCHEMA, "/$defs/Verdict");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary! { Verdict:
    Self::Verified { extra },
    Self::RegressionOnly { extra },
    Self::Failed { reasons, extra },
}
