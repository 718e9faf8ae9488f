// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

/// Where a proposal stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ProposalState {
    /// It waits for its one reviewer.
    Open,
    /// Its edits are on the approved branch.
    Merged,
    /// It was turned down.
    Rejected,
}

trueform_core::impl_enum!(ProposalState {
    Open = "OPEN",
    Merged = "MERGED",
    Rejected = "REJECTED",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(ProposalState, super::SCHEMA, "/definitions/ProposalState");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    ProposalState = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
