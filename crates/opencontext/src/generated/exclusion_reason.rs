// Written by `cargo xtask codegen`. Do not edit.
// Source: bundle.schema.json#/$defs/exclusion/properties/reason

/// Why an object was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ExclusionReason {
    /// The consumer lacks a permission.
    PermissionDenied,
    /// It is classified above what the consumer may see.
    ClassificationDenied,
    /// A role excludes it.
    ScopeExclusion,
    /// No role includes it.
    NotInScope,
    /// Another replaces it.
    Superseded,
    /// It is past its end.
    Expired,
    /// It is not valid yet.
    NotYetValid,
    /// Another version of it won.
    Outranked,
    /// It lacks an approval.
    Unapproved,
    /// It has too little to do with the task.
    NotRelevant,
    /// It contradicts another. The reference never writes this.
    Conflict,
    /// It could not be loaded. The reference never writes this.
    SourceUnavailable,
}

trueform_core::impl_enum!(ExclusionReason {
    PermissionDenied = "permission-denied",
    ClassificationDenied = "classification-denied",
    ScopeExclusion = "scope-exclusion",
    NotInScope = "not-in-scope",
    Superseded = "superseded",
    Expired = "expired",
    NotYetValid = "not-yet-valid",
    Outranked = "outranked",
    Unapproved = "unapproved",
    NotRelevant = "not-relevant",
    Conflict = "conflict",
    SourceUnavailable = "source-unavailable",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(
    ExclusionReason,
    super::SCHEMA,
    "/$defs/exclusion/properties/reason"
);

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    ExclusionReason = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
