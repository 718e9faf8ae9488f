//! The public names of the standard library and of core that generated code uses or re-exports.

/// Each entry has the module of its names.
pub(crate) const PRELUDE: [(&str, &str); 7] = [
    ("std::boxed", "Box"),
    ("std::convert", "From Into TryFrom"),
    ("std::default", "Default"),
    ("std::option", "Option"),
    ("std::result", "Result"),
    ("std::string", "String"),
    ("std::vec", "Vec"),
];

pub(crate) const IMPORTED: [(&str, &str); 2] = [
    ("std::num", "NonZeroU64"),
    (
        "trueform_core",
        "AtMost Bounded DateTime Digest Error Except Extra Finding HexDigest IntegerLiteral Limits Loose Map \
        Maybe Never NonEmpty NonEmptyText Null Number Record Replaced Rule Set Severity Text Timestamp \
        Unlisted Value Violation kind strings",
    ),
];

/// Returns the module that `table` has for `name`.
pub(crate) fn find_module(table: &[(&'static str, &str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(_, names)| names.split(' ').any(|it| it == name)).map(|(module, _)| *module)
}

pub(super) fn is_library_name(name: &str) -> bool {
    find_module(&PRELUDE, name).or(find_module(&IMPORTED, name)).is_some()
}
