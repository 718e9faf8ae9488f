// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

/// Who or what let a proposal be merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Approval {
    /// A person reviewed it.
    Human,
    /// A rule of the space merged it, with no review.
    Policy,
}

trueform_core::impl_enum!(Approval {
    Human = "HUMAN",
    Policy = "POLICY",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Approval, super::SCHEMA, "/definitions/Approval");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Approval = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
