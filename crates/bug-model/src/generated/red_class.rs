// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/RedClass

/// How a test run ended. For a bug, only `assertion` counts as reproducing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RedClass {
    /// An assertion failed.
    Assertion,
    /// It needs symbols that have yet to be written.
    Absent,
    /// It did not build, for another reason.
    BuildError,
    /// The runner could not set it up.
    CollectionError,
    /// It took too long.
    Timeout,
    /// The runner found no test.
    NoTests,
    /// An assertion failed the first time, but not the second.
    Flaky,
    /// speccoder could not read the output.
    Unclassified,
    /// It passed.
    Passed,
}

trueform_core::impl_enum!(RedClass {
    Assertion = "assertion",
    Absent = "absent",
    BuildError = "build_error",
    CollectionError = "collection_error",
    Timeout = "timeout",
    NoTests = "no_tests",
    Flaky = "flaky",
    Unclassified = "unclassified",
    Passed = "passed",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(RedClass, super::SCHEMA, "/$defs/RedClass");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    RedClass = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
