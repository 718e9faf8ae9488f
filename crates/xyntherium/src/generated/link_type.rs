// Written by `cargo xtask codegen`. Do not edit.
// Source: link.schema.json#/properties/link_type

/// What kind of fact a link is about. Upstream does not explain the values; the meanings here are
/// inferred from their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LinkType {
    /// An amount, a count or another quantity.
    Numeric,
    /// A length of time and what it starts from.
    DurationAnchor,
    /// A term that the source defines and the answer uses.
    DefinedTerm,
    /// A condition, such as a deadline or an exception.
    Condition,
    /// Something that is named.
    Entity,
    /// Approved, by means that are not published.
    Approved,
}

trueform_core::impl_enum!(LinkType {
    Numeric = "numeric",
    DurationAnchor = "duration_anchor",
    DefinedTerm = "defined_term",
    Condition = "condition",
    Entity = "entity",
    Approved = "approved",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(LinkType, super::SCHEMA, "/properties/link_type");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    LinkType = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
