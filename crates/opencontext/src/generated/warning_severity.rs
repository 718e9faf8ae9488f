// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/warning/properties/severity

/// How much a warning matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WarningSeverity {
    /// Worth knowing.
    Info,
    /// Worth a look.
    Warning,
    /// Should be fixed.
    Error,
}

trueform_core::impl_enum!(WarningSeverity {
    Info = "info",
    Warning = "warning",
    Error = "error",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(
    WarningSeverity,
    super::SCHEMA,
    "/$defs/warning/properties/severity"
);

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    WarningSeverity = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
