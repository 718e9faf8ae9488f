// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::Unlisted;

/// Where a proposal stands. A newer server may send a value that is not listed here.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AnyProposalState {
    /// It waits for its one reviewer.
    Open,
    /// Its edits are on the approved branch.
    Merged,
    /// It was turned down.
    Rejected,
    /// Any other value, kept as it is.
    Other(Unlisted<Self>),
}

trueform_core::impl_vocabulary!(AnyProposalState {
    Open = "OPEN",
    Merged = "MERGED",
    Rejected = "REJECTED",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(AnyProposalState, super::SCHEMA, "/definitions/AnyProposalState");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(AnyProposalState = trueform_core::strategy::vocabulary());
