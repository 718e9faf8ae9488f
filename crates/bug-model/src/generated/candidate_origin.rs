// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/CandidateOrigin

/// The forms of a fix from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CandidateOrigin {
    /// A file with a diff.
    Patch,
    /// A pull request on GitHub.
    Pr,
}

trueform_core::impl_enum!(CandidateOrigin {
    Patch = "patch",
    Pr = "pr",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(CandidateOrigin, super::SCHEMA, "/$defs/CandidateOrigin");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    CandidateOrigin = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
