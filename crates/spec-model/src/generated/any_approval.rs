// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

use trueform_core::Unlisted;

/// Who or what let a proposal be merged. A newer server may send a value that is not listed here.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AnyApproval {
    /// A person reviewed it.
    Human,
    /// A rule of the space merged it, with no review.
    Policy,
    /// Any other value, kept as it is.
    Other(Unlisted<Self>),
}

trueform_core::impl_vocabulary!(AnyApproval {
    Human = "HUMAN",
    Policy = "POLICY",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(AnyApproval, super::SCHEMA, "/definitions/AnyApproval");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(AnyApproval = trueform_core::strategy::vocabulary());
