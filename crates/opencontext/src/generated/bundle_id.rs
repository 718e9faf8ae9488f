// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/properties/bundle_id

use trueform_core::codec::{FromText, Scan};
use trueform_core::{Text, Violation};

/// A bundle's short name: `ocb_` and the first 16 hex digits of its digest.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BundleId(Text);

impl FromText for BundleId {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        Scan::new(text)
            .literal("ocb_")
            .ascii(1.., |byte| matches!(byte, b'-' | b'0'..=b'9' | b'_' | b'a'..=b'z'))
            .end()
            .verdict("^ocb_[a-z0-9_-]+$")?;
        Ok(Self(text.into()))
    }
}

trueform_core::impl_checked_text!(BundleId);

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(BundleId, super::SCHEMA, "/properties/bundle_id");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(BundleId = trueform_core::strategy::checked_text("ocb_[a-z0-9_-]+"));
