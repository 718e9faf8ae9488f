// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/FinalState

/// A test's result with the fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FinalState {
    /// It passes.
    Passed,
    /// It fails.
    Failed,
    /// There has been no fix to run it on.
    NotRun,
}

trueform_core::impl_enum!(FinalState {
    Passed = "passed",
    Failed = "failed",
    NotRun = "not_run",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(FinalState, super::SCHEMA, "/$defs/FinalState");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    FinalState = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
