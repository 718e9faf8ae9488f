// Written by `cargo xtask codegen`. Do not edit.
// Source: strand.schema.json#/properties/dependencies/propertyNames

use trueform_core::codec::{FromText, Scan, is_space};
use trueform_core::{Text, Violation};

/// The key of an edge: its target's id, a colon, and its type.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DependencyKey(Text);

impl FromText for DependencyKey {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        Scan::new(text)
            .chars(1.., |c| !is_space(c) && !matches!(c, ':'))
            .literal(":")
            .chars(1.., |c| !is_space(c))
            .end()
            .verdict("^[^:\\s]+:[^\\s]+$")?;
        Ok(Self(text.into()))
    }
}

trueform_core::impl_checked_text!(DependencyKey);

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(
    DependencyKey,
    super::SCHEMA,
    "/properties/dependencies/propertyNames"
);

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    DependencyKey = trueform_core::strategy::checked_text(
        "[^:[\\x{9}-\\x{d}\\x{20}-\\x{20}\\x{a0}-\\x{a0}\\x{1680}-\\x{1680}\\x{2000}-\\x{200a}\\x{2028}-\\x{2029}\\x{202f}-\\x{202f}\\x{205f}-\\x{205f}\\x{3000}-\\x{3000}\\x{feff}-\\x{feff}]]+:[^[\\x{9}-\\x{d}\\x{20}-\\x{20}\\x{a0}-\\x{a0}\\x{1680}-\\x{1680}\\x{2000}-\\x{200a}\\x{2028}-\\x{2029}\\x{202f}-\\x{202f}\\x{205f}-\\x{205f}\\x{3000}-\\x{3000}\\x{feff}-\\x{feff}]]+"
    )
);
