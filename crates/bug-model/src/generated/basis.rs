// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Basis

/// The ground for a confirmation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// The person was shown the tests.
    Shown,
    /// The tests are the person's own, so they were not asked.
    NamedTest,
}

trueform_core::impl_enum!(Basis {
    Shown = "shown",
    NamedTest = "named_test",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Basis, super::SCHEMA, "/$defs/Basis");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Basis = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
