// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/bundledObject/properties/authority

/// How much weight an object has, in the default order from most to least. An object with none
/// counts as `reference`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Authority {
    /// The one that rules.
    Canonical,
    /// Signed off.
    Approved,
    /// Background.
    Reference,
    /// Seen to be so.
    Observed,
    /// Concluded from other things.
    Inferred,
    /// Once true.
    Historical,
}

trueform_core::impl_enum!(Authority {
    Canonical = "canonical",
    Approved = "approved",
    Reference = "reference",
    Observed = "observed",
    Inferred = "inferred",
    Historical = "historical",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(
    Authority,
    super::SCHEMA,
    "/$defs/bundledObject/properties/authority"
);

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Authority = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
