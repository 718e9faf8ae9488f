// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/extensions/propertyNames

use trueform_core::codec::{FromText, Scan};
use trueform_core::{Text, Violation};

/// A dotted name in lower case, such as `com.example.feature`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExtensionName(Text);

impl FromText for ExtensionName {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        Scan::new(text)
            .ascii(1.., |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z'))
            .repeat(1.., |scan| {
                scan.literal(".")
                    .ascii(1.., |byte| matches!(byte, b'-' | b'0'..=b'9' | b'a'..=b'z'))
            })
            .end()
            .verdict("^[a-z0-9]+(\\.[a-z0-9-]+)+$")?;
        Ok(Self(text.into()))
    }
}

trueform_core::impl_checked_text!(ExtensionName);

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ExtensionName, super::SCHEMA, "/$defs/extensions/propertyNames");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    ExtensionName = trueform_core::strategy::checked_text("[a-z0-9]+(\\.[a-z0-9-]+)+")
);
