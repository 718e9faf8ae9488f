// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/ReproductionSource

/// The origin of a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ReproductionSource {
    /// speccoder's model wrote it.
    Author,
    /// The reporter named it.
    Person,
}

trueform_core::impl_enum!(ReproductionSource {
    Author = "author",
    Person = "person",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ReproductionSource, super::SCHEMA, "/$defs/ReproductionSource");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    ReproductionSource = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
