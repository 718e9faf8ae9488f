// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/properties/namespace

use trueform_core::codec::{FromText, Scan};
use trueform_core::{Text, Violation};

/// The id of the manifest that a bundle was resolved from.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Namespace(Text);

impl FromText for Namespace {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        Scan::new(text)
            .ascii(1..=1, |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z'))
            .ascii(0.., |byte| matches!(byte, b'-' | b'0'..=b'9' | b'a'..=b'z'))
            .end()
            .verdict("^[a-z0-9][a-z0-9-]*$")?;
        Ok(Self(text.into()))
    }
}

trueform_core::impl_checked_text!(Namespace);

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Namespace, super::SCHEMA, "/properties/namespace");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Namespace = trueform_core::strategy::checked_text("[a-z0-9][a-z0-9-]*")
);
