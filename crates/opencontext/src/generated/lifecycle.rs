// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/bundledObject/properties/lifecycle

/// An object's state at the bundle's `as_of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lifecycle {
    /// Not valid yet.
    Future,
    /// Valid and fresh.
    Current,
    /// Past its time to live.
    Stale,
    /// Past its end.
    Expired,
    /// Replaced by another. The reference never writes this.
    Superseded,
}

trueform_core::impl_enum!(Lifecycle {
    Future = "future",
    Current = "current",
    Stale = "stale",
    Expired = "expired",
    Superseded = "superseded",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(
    Lifecycle,
    super::SCHEMA,
    "/$defs/bundledObject/properties/lifecycle"
);

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Lifecycle = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
