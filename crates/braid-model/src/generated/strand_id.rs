// Written by `cargo xtask codegen`. Do not edit.
// Source: strand.schema.json#/$defs/strandId

use trueform_core::codec::{FromText, Scan, check_length, is_space};
use trueform_core::{Text, Violation};

/// The id of a strand or a comment. It has no white space and no colon.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StrandId(Text);

impl FromText for StrandId {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        check_length(text, 1, None)?;
        Scan::new(text)
            .chars(1.., |c| !is_space(c) && !matches!(c, ':'))
            .end()
            .verdict("^[^:\\s]+$")?;
        Ok(Self(text.into()))
    }
}

trueform_core::impl_checked_text!(StrandId);

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(StrandId, super::SCHEMA, "/$defs/strandId");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    StrandId = trueform_core::strategy::checked_text(
        "[^:[\\x{9}-\\x{d}\\x{20}-\\x{20}\\x{a0}-\\x{a0}\\x{1680}-\\x{1680}\\x{2000}-\\x{200a}\\x{2028}-\\x{2029}\\x{202f}-\\x{202f}\\x{205f}-\\x{205f}\\x{3000}-\\x{3000}\\x{feff}-\\x{feff}]]+"
    )
);
