// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/RunMode

/// What a run does with a call that needs permission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RunMode {
    /// It asks.
    Ask,
    /// It refuses the call, unless that was permitted in advance, and reports it at the end.
    Autopilot,
}

trueform_core::impl_enum!(RunMode {
    Ask = "ask",
    Autopilot = "autopilot",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(RunMode, super::SCHEMA, "/$defs/RunMode");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    RunMode = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
