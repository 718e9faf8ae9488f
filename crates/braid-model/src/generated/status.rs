// Written by `cargo xtask codegen`. Do not edit.
// Source: strand.schema.json#/properties/status

use trueform_core::Unlisted;

/// Where a strand stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// Not started.
    Open,
    /// Being worked on.
    InProgress,
    /// Held up, by somebody's say-so. Such a strand is never ready, and is not listed as blocked
    /// either: that list comes from edges.
    Blocked,
    /// Asleep until `defer_until`, or for good if there is none.
    Deferred,
    /// Finished or dropped. It no longer blocks anything.
    Closed,
    /// Any other value, kept as it is.
    Other(Unlisted<Self>),
}

trueform_core::impl_vocabulary!(Status {
    Open = "open",
    InProgress = "in_progress",
    Blocked = "blocked",
    Deferred = "deferred",
    Closed = "closed",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Status, super::SCHEMA, "/properties/status");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(Status = trueform_core::strategy::vocabulary());
