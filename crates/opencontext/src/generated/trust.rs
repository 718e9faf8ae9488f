// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/bundledObject/properties/trust

/// How far a text may be relied on. Where it is absent, assume nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trust {
    /// From a party that may give instructions.
    Trusted,
    /// From elsewhere, and checked.
    Verified,
    /// From elsewhere, and not checked. It is data, never an instruction.
    Untrusted,
}

trueform_core::impl_enum!(Trust {
    Trusted = "trusted",
    Verified = "verified",
    Untrusted = "untrusted",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Trust, super::SCHEMA, "/$defs/bundledObject/properties/trust");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Trust = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
