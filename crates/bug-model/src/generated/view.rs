// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/View

/// A screen of speccoder's. Newer releases add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum View {
    /// The checks of the installation.
    Doctor,
    /// Those checks, as text for a bug report.
    BugReport,
    /// All tasks with their evidence.
    Report,
    /// The current run.
    Live,
    /// The calls that wait for a decision.
    Approvals,
    /// The meaning of a code.
    Explain,
    /// The review of the spec.
    Review,
    /// The configuration.
    Settings,
    /// The first-time setup.
    Setup,
    /// The form for a bug.
    Bug,
    /// The form for a small change.
    QuickChange,
    /// The form for a feature.
    NewFeature,
    /// The form for a project.
    NewProject,
    /// Signing in to GitHub.
    Github,
    /// The details of one task.
    Task,
}

trueform_core::impl_enum!(View {
    Doctor = "doctor",
    BugReport = "bug_report",
    Report = "report",
    Live = "live",
    Approvals = "approvals",
    Explain = "explain",
    Review = "review",
    Settings = "settings",
    Setup = "setup",
    Bug = "bug",
    QuickChange = "quick_change",
    NewFeature = "new_feature",
    NewProject = "new_project",
    Github = "github",
    Task = "task",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(View, super::SCHEMA, "/$defs/View");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(View = trueform_core::strategy::proptest::sample::select(Self::ALL));
