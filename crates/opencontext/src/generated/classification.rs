// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/bundledObject/properties/classification

/// Who may see an object, from the widest circle to the narrowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Classification {
    /// Anyone.
    Public,
    /// The organisation.
    Internal,
    /// Those who need it.
    Confidential,
    /// Very few.
    Restricted,
}

trueform_core::impl_enum!(Classification {
    Public = "public",
    Internal = "internal",
    Confidential = "confidential",
    Restricted = "restricted",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(
    Classification,
    super::SCHEMA,
    "/$defs/bundledObject/properties/classification"
);

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Classification = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
