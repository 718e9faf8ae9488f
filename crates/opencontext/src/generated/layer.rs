// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/bundledObject/properties/layer

/// How basic a piece of context is. An object with none counts as `L2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// Mission.
    L0,
    /// Identity.
    L1,
    /// Knowledge.
    L2,
    /// Policy.
    L3,
    /// Procedure.
    L4,
    /// Operational.
    L5,
}

trueform_core::impl_enum!(Layer {
    L0 = "L0",
    L1 = "L1",
    L2 = "L2",
    L3 = "L3",
    L4 = "L4",
    L5 = "L5",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Layer, super::SCHEMA, "/$defs/bundledObject/properties/layer");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Layer = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
