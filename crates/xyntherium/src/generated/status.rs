// Written by `cargo xtask codegen`. Do not edit.
// Source: link.schema.json#/properties/status

/// Whether code could verify a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// It could.
    Confirmed,
    /// It could not. Such a link never raises an alert.
    Unconfirmed,
}

trueform_core::impl_enum!(Status {
    Confirmed = "confirmed",
    Unconfirmed = "unconfirmed",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Status, super::SCHEMA, "/properties/status");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Status = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
