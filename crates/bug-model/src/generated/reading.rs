// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Reading

/// How a scenario was understood, where two test authors differed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reading {
    /// As by the first.
    A,
    /// As by the second.
    B,
}

trueform_core::impl_enum!(Reading {
    A = "A",
    B = "B",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Reading, super::SCHEMA, "/$defs/Reading");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Reading = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
