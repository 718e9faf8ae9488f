// Written by `cargo xtask codegen`. Do not edit.
// Source: strand.schema.json#/properties/issue_type

use trueform_core::Unlisted;

/// What kind of work a strand is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IssueType {
    /// Ordinary work. New strands are tasks.
    Task,
    /// A fault to fix.
    Bug,
    /// Something new for users.
    Feature,
    /// A parent for other strands.
    Epic,
    /// Upkeep.
    Chore,
    /// Documentation.
    Docs,
    /// Something to find out.
    Question,
    /// Any other value, kept as it is.
    Other(Unlisted<Self>),
}

trueform_core::impl_vocabulary!(IssueType {
    Task = "task",
    Bug = "bug",
    Feature = "feature",
    Epic = "epic",
    Chore = "chore",
    Docs = "docs",
    Question = "question",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(IssueType, super::SCHEMA, "/properties/issue_type");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(IssueType = trueform_core::strategy::vocabulary());
