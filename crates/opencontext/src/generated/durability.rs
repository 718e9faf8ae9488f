// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/bundledObject/properties/durability

/// How long an object is meant to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Durability {
    /// For a moment.
    Ephemeral,
    /// For one session.
    Session,
    /// While some work goes on.
    Operational,
    /// For a long time.
    LongLived,
    /// For good.
    Permanent,
}

trueform_core::impl_enum!(Durability {
    Ephemeral = "ephemeral",
    Session = "session",
    Operational = "operational",
    LongLived = "long-lived",
    Permanent = "permanent",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(
    Durability,
    super::SCHEMA,
    "/$defs/bundledObject/properties/durability"
);

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Durability = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
