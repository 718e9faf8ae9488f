// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/CommentOp

/// An operation on drafts of review comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CommentOp {
    /// Start one.
    Add,
    /// Discard one.
    Delete,
    /// Hold on to one whose place has changed.
    Keep,
}

trueform_core::impl_enum!(CommentOp {
    Add = "add",
    Delete = "delete",
    Keep = "keep",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(CommentOp, super::SCHEMA, "/$defs/CommentOp");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    CommentOp = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
