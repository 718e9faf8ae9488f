// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Through

/// The last step of a planning run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Through {
    /// Writing the spec.
    Spec,
    /// Writing the plan.
    Plan,
    /// Writing the tasks.
    Tasks,
    /// Checking all three.
    Analyze,
}

trueform_core::impl_enum!(Through {
    Spec = "spec",
    Plan = "plan",
    Tasks = "tasks",
    Analyze = "analyze",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Through, super::SCHEMA, "/$defs/Through");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Through = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
