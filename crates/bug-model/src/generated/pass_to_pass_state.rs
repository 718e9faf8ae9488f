// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/PassToPassState

/// Whether any existing tests were found to guard a fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PassToPassState {
    /// Some were.
    Selected,
    /// None were. That is no evidence, and no obstacle either.
    NoneSelected,
}

trueform_core::impl_enum!(PassToPassState {
    Selected = "selected",
    NoneSelected = "none_selected",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(PassToPassState, super::SCHEMA, "/$defs/PassToPassState");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    PassToPassState = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
