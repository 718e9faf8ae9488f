//! The rules of the diagnostics that are about a schema itself.

trueform_core::catalogue! {
    INVALID_SCHEMA = Error(Unchecked) "load/invalid-schema":
        "A schema is invalid.",
        "It does not parse, violates its metaschema, or has a reference that leads nowhere.";
    UNMAPPED_REFERENCE = Error(Unchecked) "load/unmapped-reference":
        "A reference is to a URI that is mapped to no directory, and has not been downloaded.",
        "The diagnostic's `note` is the URI prefix to map.";
    SCHEMA_NOTE = Warning "load/schema-note":
        "A tool has a remark about a part of a valid schema.",
        "The generator, for example, notes each assertion that no type enforces.";
}
