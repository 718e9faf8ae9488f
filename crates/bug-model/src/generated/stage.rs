// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/BugStage

/// The steps from report to fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// The report is being taken. This is never saved.
    Record,
    /// Tests that show the bug are being written.
    Reproduce,
    /// A person is to approve those tests.
    Confirm,
    /// Existing tests are being selected. speccoder never assigns this.
    Unchanged,
    /// The fix is being made, or has failed.
    Fix,
    /// The result is being committed. speccoder never assigns this.
    Ship,
    /// speccoder has stopped, with a fix or without.
    Done,
}

trueform_core::impl_enum!(Stage {
    Record = "record",
    Reproduce = "reproduce",
    Confirm = "confirm",
    Unchanged = "unchanged",
    Fix = "fix",
    Ship = "ship",
    Done = "done",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Stage, super::SCHEMA, "/$defs/BugStage");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Stage = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
