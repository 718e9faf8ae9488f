// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/BatchVerdict

/// A decision on several calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BatchVerdict {
    /// Let each go ahead, this time.
    Approve,
    /// Refuse them all.
    Reject,
}

trueform_core::impl_enum!(BatchVerdict {
    Approve = "approve",
    Reject = "reject",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(BatchVerdict, super::SCHEMA, "/$defs/BatchVerdict");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    BatchVerdict = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
