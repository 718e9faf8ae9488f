// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/properties/consumer/properties/type

/// What kind of party a consumer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ConsumerType {
    /// An AI agent.
    Agent,
    /// A person. With no agent or role given, the reference resolves for the human `local`.
    Human,
    /// Anyone who has a role.
    Role,
    /// A program.
    Service,
}

trueform_core::impl_enum!(ConsumerType {
    Agent = "agent",
    Human = "human",
    Role = "role",
    Service = "service",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(
    ConsumerType,
    super::SCHEMA,
    "/properties/consumer/properties/type"
);

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    ConsumerType = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
