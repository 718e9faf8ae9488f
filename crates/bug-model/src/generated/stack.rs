// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Stack

/// The skeletons that a new project can start with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stack {
    /// A Cargo project.
    Rust,
    /// A uv project with pytest.
    Python,
    /// A TypeScript project with npm and Vitest.
    Node,
    /// A Go module.
    Go,
    /// No skeleton.
    None,
}

trueform_core::impl_enum!(Stack {
    Rust = "rust",
    Python = "python",
    Node = "node",
    Go = "go",
    None = "none",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Stack, super::SCHEMA, "/$defs/Stack");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Stack = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
