//! The rules of [`lint_schema`](crate::lint_schema).

trueform_core::catalogue! {
    INVALID_SCHEMA = Error "lint/invalid-schema":
        "A file that is a schema is invalid.",
        "It violates its metaschema, or has an invalid pattern or a reference within the file that \
         leads nowhere. No validator can be relied on to load it.";
    UNKNOWN_DRAFT = Warning(Unchecked) "lint/unknown-draft":
        "A schema names a draft that is not supported.",
        "Drafts 4, 6, 7, 2019-09 and 2020-12 are. The file is not checked further.";
    MISSING_FILE = Warning "lint/missing-file":
        "A relative `$ref` names a file that does not exist.",
        "Correct the path. If it is another schema's `$id`, give that schema's directory with `--ref`.";
    MISSPELT_KEYWORD = Warning(MemberName) "lint/misspelt-keyword":
        "An unknown keyword is near to a known one.",
        "Validators ignore it in silence. Start a keyword of your own with `x-`.";
    IGNORED_KEYWORD = Warning(MemberName) "lint/ignored-keyword":
        "An assertion has no effect where it stands.",
        "It belongs to another draft, lacks the keyword that it needs, applies to a type that `type` \
         excludes, or stands beside a `$ref` in draft 7 or earlier. In the last case, move the `$ref` \
         into an `allOf`.";
    INVALID_DEFAULT = Warning "lint/invalid-default":
        "A `default` violates its own schema.",
        "An editor or a library that fills it in makes the document invalid.";
    INVALID_EXAMPLE = Warning "lint/invalid-example":
        "One of `examples` violates its own schema.",
        "Either the example or the schema is wrong.";
    UNSATISFIABLE = Warning "lint/unsatisfiable":
        "A subschema contradicts itself.",
        "Its types, bounds, listed values or required members leave no valid value, or none of the \
         type that they are about. Write `false` where that is meant.";
}
