// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/properties/opencontext

use trueform_core::codec::{FromText, Scan};
use trueform_core::{Text, Violation};

/// The version of the specification, such as `1.0`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpecVersion(Text);

impl FromText for SpecVersion {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        Scan::new(text)
            .ascii(1.., |byte| byte.is_ascii_digit())
            .literal(".")
            .ascii(1.., |byte| byte.is_ascii_digit())
            .repeat(0..=1, |scan| scan.literal(".").ascii(1.., |byte| byte.is_ascii_digit()))
            .end()
            .verdict("^\\d+\\.\\d+(\\.\\d+)?$")?;
        Ok(Self(text.into()))
    }
}

trueform_core::impl_checked_text!(SpecVersion);

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(SpecVersion, super::SCHEMA, "/properties/opencontext");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    SpecVersion = trueform_core::strategy::checked_text("[0-9]+\\.[0-9]+(\\.[0-9]+)?")
);
