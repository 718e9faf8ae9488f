// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/warning/properties/code

use trueform_core::codec::{FromText, Scan};
use trueform_core::{Text, Violation};

/// The kind of a warning, such as `stale` or `untrusted-content`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WarningCode(Text);

impl FromText for WarningCode {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        Scan::new(text)
            .ascii(1..=1, |byte| byte.is_ascii_lowercase())
            .ascii(0.., |byte| matches!(byte, b'-' | b'0'..=b'9' | b'a'..=b'z'))
            .end()
            .verdict("^[a-z][a-z0-9-]*$")?;
        Ok(Self(text.into()))
    }
}

trueform_core::impl_checked_text!(WarningCode);

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(WarningCode, super::SCHEMA, "/$defs/warning/properties/code");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    WarningCode = trueform_core::strategy::checked_text("[a-z][a-z0-9-]*")
);
