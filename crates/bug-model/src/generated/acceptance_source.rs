// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/AcceptanceSource

/// The ways in which a task gets its acceptance tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AcceptanceSource {
    /// A model wrote them during the run.
    Authored,
    /// They were settled in a review.
    Review,
    /// They are reproductions that a person was shown.
    BugConfirmation,
    /// They are reproductions that a person named.
    PersonTest,
}

trueform_core::impl_enum!(AcceptanceSource {
    Authored = "authored",
    Review = "review",
    BugConfirmation = "bug_confirmation",
    PersonTest = "person_test",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(AcceptanceSource, super::SCHEMA, "/$defs/AcceptanceSource");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    AcceptanceSource = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
