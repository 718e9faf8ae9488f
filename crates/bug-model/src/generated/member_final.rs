// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/MemberFinal

/// An existing test's result with the fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MemberFinal {
    /// The runner reported it as passed.
    Passed,
    /// The runner reported it as failed.
    Failed,
    /// The runner did not report it, which counts as failed.
    Missing,
    /// There has been no fix to run it on.
    NotRun,
}

trueform_core::impl_enum!(MemberFinal {
    Passed = "passed",
    Failed = "failed",
    Missing = "missing",
    NotRun = "not_run",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(MemberFinal, super::SCHEMA, "/$defs/MemberFinal");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    MemberFinal = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
