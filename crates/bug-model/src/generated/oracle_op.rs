// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/OracleOp

/// An operation on a requirement's tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum OracleOp {
    /// Have them written.
    Write,
    /// Remove one, with a reason.
    Reject,
    /// Have one rewritten, with advice.
    Again,
    /// Put the person's own text in place of one.
    Edit,
    /// Choose between two readings of a scenario.
    Reading,
}

trueform_core::impl_enum!(OracleOp {
    Write = "write",
    Reject = "reject",
    Again = "again",
    Edit = "edit",
    Reading = "reading",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(OracleOp, super::SCHEMA, "/$defs/OracleOp");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    OracleOp = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
