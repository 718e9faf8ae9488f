//! The checker's own rules.

trueform_core::catalogue! {
    SCHEMA_UNAVAILABLE = Warning(Unchecked) "check/schema-unavailable":
        "A file declares a schema that is not available locally.",
        "The schema is remote and has not been downloaded, or is missing from `node_modules` or a path \
         that git ignores. Download it with `--fetch`, map its URL to a directory under `refs` in \
         `trueform.toml`, install or build it, or exclude the file.";
    UNEXPECTEDLY_VALID = Error "check/unexpectedly-valid":
        "A file that must be invalid has no error.",
        "Its mapping in `trueform.toml` has `invalid = true`. Either the schema has become too \
         permissive, or the fixture no longer has its fault.";
    EXTERNAL_LINK = Warning(Unchecked) "check/external-link":
        "A symbolic link leaves the root directory.",
        "The root is the repository, or else the directory of `trueform.toml` or the one that is \
         checked. The target is not read. Name the link itself to follow it, or exclude it.";
}
