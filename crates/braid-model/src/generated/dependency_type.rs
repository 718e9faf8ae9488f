// Written by `cargo xtask codegen`. Do not edit.
// Source: strand.schema.json#/$defs/dependency/properties/type

use trueform_core::Unlisted;

/// What an edge means. Only the first three block, and a type that is not listed never does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DependencyType {
    /// The holder waits until the target is closed.
    Blocks,
    /// Treated as `blocks`.
    ConditionalBlocks,
    /// Treated as `blocks`.
    WaitsFor,
    /// The target is the holder's parent, and should not be closed before it. Neither is blocked.
    ParentChild,
    /// The two have something in common.
    Related,
    /// The holder came up during work on the target.
    DiscoveredFrom,
    /// The holder answers the target.
    RepliesTo,
    /// The holder repeats the target.
    Duplicates,
    /// The holder takes the target's place.
    Supersedes,
    /// The target is the holder's cause.
    CausedBy,
    /// Any other value, kept as it is.
    Other(Unlisted<Self>),
}

trueform_core::impl_vocabulary!(DependencyType {
    Blocks = "blocks",
    ConditionalBlocks = "conditional-blocks",
    WaitsFor = "waits-for",
    ParentChild = "parent-child",
    Related = "related",
    DiscoveredFrom = "discovered-from",
    RepliesTo = "replies-to",
    Duplicates = "duplicates",
    Supersedes = "supersedes",
    CausedBy = "caused-by",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(
    DependencyType,
    super::SCHEMA,
    "/$defs/dependency/properties/type"
);

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(DependencyType = trueform_core::strategy::vocabulary());
