// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/RevertOutcome

/// A test's result with the fix undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RevertOutcome {
    /// An assertion fails, so the test needs the fix.
    Rejected,
    /// It passes all the same, so it proves nothing.
    Survived,
    /// It ended in some other way, which says nothing.
    Unviable,
    /// It was not tried. Tests of unchanged statements never are.
    NotRun,
}

trueform_core::impl_enum!(RevertOutcome {
    Rejected = "rejected",
    Survived = "survived",
    Unviable = "unviable",
    NotRun = "not_run",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(RevertOutcome, super::SCHEMA, "/$defs/RevertOutcome");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    RevertOutcome = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
