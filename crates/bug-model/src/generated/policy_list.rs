// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/PolicyList

/// The lists of allowed command prefixes in speccoder's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PolicyList {
    /// Commands that may run.
    CommandsPrefix,
    /// Commands that may use the network.
    NetworkPrefix,
}

trueform_core::impl_enum!(PolicyList {
    CommandsPrefix = "commands_prefix",
    NetworkPrefix = "network_prefix",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(PolicyList, super::SCHEMA, "/$defs/PolicyList");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    PolicyList = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
