//! The rules that hold for every format: JSON itself, the limits, and schema keywords.

crate::catalogue! {
    SYNTAX = Error(Syntax) "json/syntax":
        "The text is not JSON.",
        "JSON has no comments, trailing commas, single quotes, `NaN` or raw line breaks inside \
         strings. Text that ends early was usually cut short by its writer. In a `.jsonl` or \
         `.ndjson` file each record must be on one line.";
    ENCODING = Error(Syntax) "json/encoding":
        "The text is not UTF-8.",
        "Save the file as UTF-8. A byte order mark is fine. The command also reads UTF-16 that \
         starts with one; the libraries do not.";
    CONFLICT_MARKER = Error(Syntax) "json/conflict-marker":
        "The text holds a merge-conflict marker.",
        "A merge was committed unresolved. Keep one side of the conflict and delete the marker \
         lines.";
    DUPLICATE_MEMBER = Error(DuplicateMember) "json/duplicate-member":
        "An object has two members with one name.",
        "Parsers disagree on which one counts, and RFC 8785 gives such an object no digest. \
         Remove one of the two.";
    LONE_SURROGATE = Error(Syntax) "json/lone-surrogate":
        "A `\\u` escape is half of a UTF-16 surrogate pair.",
        "It stands for no character, so it has no UTF-8 form. The writer probably cut a string \
         in the middle of an emoji.";
    NUMBER_RANGE = Error(NumberRange) "json/number-range":
        "A number is too large.",
        "Above 1.8e308 a number has no digest. With more than 4,300 \
         digits before its point it is not read at all. Write it as a string.";
    INTEGER_RANGE = Error(IntegerRange) "json/integer-range":
        "An integer member does not fit in 64 bits.",
        "Members that can be negative are signed 64-bit integers, and the others unsigned. The \
         schema sets no such bound, but a larger value could not be written back unchanged.";
    DEPTH = Error(Limit) "limit/depth":
        "Arrays and objects are nested too deeply.",
        "The default limit is 128 levels. Raise it, up to 512, with `--max-depth` or \
         `Limits::with_depth`.";
    SIZE = Error(Limit) "limit/size":
        "One record is too large.",
        "The default limit is 256 MiB for a record; a stream of records has none. A file in \
         another syntax than JSON may have 32 MiB or, if that is more, an eighth of the limit. Change it \
         with `--max-bytes` or `Limits::with_bytes`.";
    MEMORY = Error(Limit) "limit/memory":
        "One record would take too much memory.",
        "It has millions of very short values, such as `[0,0,0]`. Its values may take 64 MiB \
         or, if that is more, 8 times the size of its text. Commands that copy \
         parts of it allow 4 times. Raise that with `--max-expansion`. `fmt`, `digest` and the \
         libraries have no such limit unless you set one.";
    FINDINGS = Error(Omitted) "limit/findings":
        "A record has more findings than are described.",
        "This one counts the rest, and has their severity. The default limit is 100,000 for a record. Change it with \
         `--max-findings` or `Limits::with_findings`. For the findings of a format's rules, it can \
         only be lowered.";
    PATTERN_BUDGET = Error(Limit) "limit/pattern":
        "Matching a pattern against a string ran out of its budget.",
        "It is not known whether the string matches. The pattern backtracks too much on it: \
         anchor the pattern with `^`, or remove its nested repetitions. A pattern that repeats \
         a group is not tried on a string of more than 16 MiB.";
    READ = Error(Io) "io/read":
        "The input could not be read.",
        "The reader failed, which says nothing about the data. `Error::io_error` has the cause.";
    INEXACT_INTEGER = Error(Digest) "digest/inexact-integer":
        "RFC 8785 would change the value of a whole number.",
        "Canonical JSON writes every number as a double, so 9007199254740993 would get the \
         digest of 9007199254740992. Such a value is valid but has no digest, however it is \
         spelt. Write it as a string.";
    INEXACT_NUMBER = Error(Digest) "digest/inexact-number":
        "A number has more digits than a double keeps.",
        "A digest covers the nearest double, so the further digits could be changed unnoticed. \
         This is reported where a digest is verified. Round the number, or write it as a string.";
    TYPE = Error(Type) "schema/type":
        "A value has the wrong JSON type.",
        "`null` is a type of its own: an optional member is left out, not set to `null`, unless \
         the schema allows both. `3.0` is an integer.";
    REQUIRED = Error(Constraint) "schema/required":
        "A required member is missing.",
        "A required member that may be `null` must still be written.";
    ADDITIONAL_PROPERTIES = Error(MemberName) "schema/additionalProperties":
        "An object has a member that the schema does not allow.",
        "Check its spelling. If a newer producer wrote it, this version of trueform does not \
         know it yet.";
    PROPERTY_NAMES = Error(MemberName) "schema/propertyNames":
        "A member's name does not have the required form.",
        "The names in this object are data, such as ids, and the schema constrains them.";
    ENUM = Error(Constraint) "schema/enum":
        "A value is not one of those that the schema lists.",
        "Values are case-sensitive. This also covers the tag that selects a branch of a `oneOf`.";
    CONST = Error(Constraint) "schema/const":
        "A value is not the one that the schema fixes.",
        "Such a member usually names the format's version, so the record may be of another one.";
    PATTERN = Error(Constraint) "schema/pattern":
        "A string does not match its pattern.",
        "Patterns mean what ECMA-262 says: `\\d` is an ASCII digit, and `$` does not allow a \
         final line break. One that is invalid with the `u` flag is read without it.";
    FORMAT = Error(Constraint) "schema/format":
        "A string does not have its format.",
        "Write a date-time like `2026-01-31T09:30:00Z`, with seconds and an offset. Drafts 4, 6 \
         and 7 assert `format`; in 2019-09 and 2020-12 it is an annotation.";
    MIN_LENGTH = Error(Constraint) "schema/minLength":
        "A string is too short.",
        "Length is counted in Unicode code points. Mostly this means that it must not be empty.";
    MAX_LENGTH = Error(Constraint) "schema/maxLength":
        "A string is too long.",
        "Length is counted in Unicode code points.";
    MINIMUM = Error(Constraint) "schema/minimum":
        "A number is too small.",
        "The bound itself is allowed.";
    MAXIMUM = Error(Constraint) "schema/maximum":
        "A number is too large.",
        "The bound itself is allowed.";
    MIN_ITEMS = Error(Constraint) "schema/minItems":
        "An array has too few items.",
        "An optional array that must not be empty is left out when it has no items.";
    MAX_ITEMS = Error(Constraint) "schema/maxItems":
        "An array has too many items.",
        "The bound itself is allowed.";
    UNIQUE_ITEMS = Error(Constraint) "schema/uniqueItems":
        "An array repeats an item.",
        "The array is a set. Remove the later copy, which is the one pointed at.";
    MIN_PROPERTIES = Error(Constraint) "schema/minProperties":
        "An object has too few members.",
        "An optional object that must not be empty is left out when it has no members.";
    MAX_PROPERTIES = Error(Constraint) "schema/maxProperties":
        "An object has too many members.",
        "The bound itself is allowed.";
    EXCLUSIVE_MINIMUM = Error(Constraint) "schema/exclusiveMinimum":
        "A number is too small.",
        "The bound itself is not allowed.";
    EXCLUSIVE_MAXIMUM = Error(Constraint) "schema/exclusiveMaximum":
        "A number is too large.",
        "The bound itself is not allowed.";
    MULTIPLE_OF = Error(Constraint) "schema/multipleOf":
        "A number is not a multiple of the step that the schema sets.",
        "Zero is a multiple of every step.";
    DEPENDENT_REQUIRED = Error(Constraint) "schema/dependentRequired":
        "A member is missing that another one needs.",
        "Add it, or remove the other. Before 2019-09 the keyword is `dependencies`.";
    CONTAINS = Error(Constraint) "schema/contains":
        "An array has too few or too many items of a required kind.",
        "The schema describes them under `contains`.";
    ANY_OF = Error(Union) "schema/anyOf":
        "A value matches none of the alternatives.",
        "Where its type, its tag or its members show which one is meant, the faults of that one \
         are reported instead.";
    ONE_OF = Error(Union) "schema/oneOf":
        "A value matches none of the alternatives, or more than one.",
        "Where its type, its tag or its members show which one is meant, the faults of that one \
         are reported instead.";
    NOT = Error(Constraint) "schema/not":
        "A value is ruled out.",
        "It matches the subschema of a `not`, or stands where the schema is `false`.";
    UNEVALUATED_PROPERTIES = Error(MemberName) "schema/unevaluatedProperties":
        "An object has a member that no part of the schema describes.",
        "Check its spelling. It may belong to an alternative that the object does not match.";
    UNEVALUATED_ITEMS = Error(Constraint) "schema/unevaluatedItems":
        "An array has an item that no part of the schema describes.",
        "It may belong to an alternative that the array does not match.";
    OTHER_KEYWORD = Error(Constraint) "schema/other":
        "A value fails another keyword of the schema.",
        "No built-in format has such a keyword. The message names it.";
}
