// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/BugOutcome

/// How a bug has turned out so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// No result yet. A bug is back to this once it is confirmed.
    Recorded,
    /// Each expected statement has a failing test, for a person to approve.
    AwaitingConfirmation,
    /// No allowed try gave a failing test for each expected statement.
    CannotReproduce,
    /// The tests passed in every try, with no fix.
    AlreadySatisfied,
    /// A test of an unchanged statement fails even before the fix.
    UnchangedNotHolding,
    /// The fix passed.
    Fixed,
    /// The fix was refused, or did not pass.
    Failed,
}

trueform_core::impl_enum!(Outcome {
    Recorded = "recorded",
    AwaitingConfirmation = "awaiting_confirmation",
    CannotReproduce = "cannot_reproduce",
    AlreadySatisfied = "already_satisfied",
    UnchangedNotHolding = "unchanged_not_holding",
    Fixed = "fixed",
    Failed = "failed",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Outcome, super::SCHEMA, "/$defs/BugOutcome");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Outcome = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
