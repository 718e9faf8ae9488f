//! The settings of a [`Generator`](crate::Generator), whose methods document them.

use std::collections::BTreeMap;

use crate::error::Error;

/// By type name, a digest of the type without its docs. A type that cannot be shared has none.
pub(crate) type Fingerprints = BTreeMap<String, trueform_core::Digest>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) root_name: Option<String>,
    pub(crate) format: Option<String>,
    pub(crate) rules_function: Option<String>,
    pub(crate) vocabularies: Vec<String>,
    pub(crate) is_non_exhaustive: bool,
    pub(crate) prefers_titles: bool,
    pub(crate) prefers_predicates: bool,
    /// The schema text of each record by its type name, if not all definitions are records.
    pub(crate) records: Option<BTreeMap<String, String>>,
    /// Additional Rust items by type name.
    pub(crate) items: BTreeMap<String, String>,
    /// The path and the types of each reused module.
    pub(crate) reused_modules: Vec<(String, Fingerprints)>,
    /// `None` leaves it to the dialect.
    pub(crate) asserts_formats: Option<bool>,
    pub(crate) has_schemars: bool,
    pub(crate) has_proptest: bool,
    pub(crate) inlines_objects: bool,
    pub(crate) keeps_constant_fields: bool,
    pub(crate) only: Vec<String>,
    pub(crate) derives: Vec<String>,
    pub(crate) attributes: Vec<String>,
    pub(crate) runtime_path: Option<String>,
    /// Rust names by location.
    pub(crate) renames: BTreeMap<String, String>,
    /// Rust types by location.
    pub(crate) replacements: BTreeMap<String, String>,
    /// Rust types by `format`.
    pub(crate) format_types: BTreeMap<String, String>,
    pub(crate) rust_type_crates: Vec<String>,
}

impl Options {
    /// Checks the syntax of the options that are written into the code.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let invalid = |option, value: &String, reason| {
            Err(Error::InvalidOption { option, value: value.clone(), reason })
        };
        let types = [("replace", &self.replacements), ("formats", &self.format_types)];
        for (option, table) in types {
            if let Some(value) = table.values().find(|it| !is_rust_type(it)) {
                return invalid(option, value, "it is not a Rust type");
            }
        }
        let paths = self.derives.iter().map(|path| ("derive", path));
        for (option, path) in paths.chain(self.runtime_path.iter().map(|it| ("runtime_path", it))) {
            if path.contains('\n') || syn::parse_str::<syn::Path>(path).is_err() {
                return invalid(option, path, "it is not a Rust path");
            }
        }
        if let Some(path) = self.derives.iter().find(|it| ["Copy", "Default"].contains(&&***it)) {
            return invalid("derive", path, "the types that can have this trait already do");
        }
        let is_attribute = |it: &&String| {
            !it.contains('\n') && syn::parse_str::<syn::Meta>(strip_attribute(it)).is_ok()
        };
        match self.attributes.iter().find(|it| !is_attribute(it)) {
            Some(text) => invalid("attributes", text, "it is not one Rust attribute on one line"),
            None => Ok(()),
        }
    }
}

pub(crate) fn is_rust_type(text: &str) -> bool {
    // A comment would extend over the rest of the generated line.
    !text.contains(['\n', '/']) && syn::parse_str::<syn::Type>(text).is_ok()
}

/// Returns `attribute` without its optional `#[` and `]`.
pub(crate) fn strip_attribute(attribute: &str) -> &str {
    attribute.strip_prefix("#[").and_then(|it| it.strip_suffix(']')).unwrap_or(attribute)
}
