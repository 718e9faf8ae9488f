// Written by `cargo xtask codegen`. Do not edit.
// Source: link.schema.json#/properties/method

/// How a link was found. Upstream does not explain the values; the meanings here are inferred from
/// their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Method {
    /// Answer and source have the same fact in normal form.
    NormalizedFact,
    /// The source defines a term of the answer.
    DefinedTerm,
    /// It was approved, by means that are not published.
    Approved,
    /// A language model proposed it.
    ModelSuggested,
}

trueform_core::impl_enum!(Method {
    NormalizedFact = "normalized_fact",
    DefinedTerm = "defined_term",
    Approved = "approved",
    ModelSuggested = "model_suggested",
});

#[cfg(feature = "schemars")]
trueform_core::impl_json_schema!(Method, super::SCHEMA, "/properties/method");

#[cfg(feature = "proptest")]
trueform_core::impl_arbitrary!(
    Method = trueform_core::strategy::proptest::sample::select(Self::ALL)
);
