// Written by `cargo xtask codegen`. Do not edit.
// Source: link.schema.json#/properties/schema

/// The version of the format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LinkSchema {
    /// The only one published.
    #[default]
    DependencyLinkV0,
}

trueform_core::impl_enum!(LinkSchema {
    DependencyLinkV0 = "dependency-link.v0",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(LinkSchema, super::SCHEMA, "/properties/schema");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    LinkSchema = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
