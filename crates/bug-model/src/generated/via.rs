// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/Via

/// An interface to speccoder. Older records have `cli`, `tui` or `dashboard` for `terminal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Via {
    /// The command line, or the dashboard in it.
    Terminal,
    /// The web app.
    Web,
    /// The desktop app.
    Window,
    /// An editor, by the Agent Client Protocol.
    Acp,
    /// A mobile phone.
    Phone,
    /// A CI job.
    Ci,
    /// A Model Context Protocol client.
    Mcp,
}

trueform_core::impl_enum!(Via {
    Terminal = "terminal",
    Web = "web",
    Window = "window",
    Acp = "acp",
    Phone = "phone",
    Ci = "ci",
    Mcp = "mcp",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Via, super::SCHEMA, "/$defs/Via");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(Via = trueform_core::strategy::proptest::sample::select(Self::ALL));
