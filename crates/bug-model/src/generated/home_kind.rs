// Written by `cargo xtask codegen`. Do not edit.
// Source: bug.schema.json#/$defs/HomeKind

/// The layouts that can hold a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HomeKind {
    /// A folder of its own, as Spec Kit's bug extension makes.
    NativeSpeckitBug,
    /// A Kiro bug-fix spec.
    NativeKiroBugfix,
    /// A Spec Kit unit that all bugs share.
    StandingSpeckit,
    /// An OpenSpec change that all bugs share.
    StandingOpenspec,
}

trueform_core::impl_enum!(HomeKind {
    NativeSpeckitBug = "native_speckit_bug",
    NativeKiroBugfix = "native_kiro_bugfix",
    StandingSpeckit = "standing_speckit",
    StandingOpenspec = "standing_openspec",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(HomeKind, super::SCHEMA, "/$defs/HomeKind");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    HomeKind = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
