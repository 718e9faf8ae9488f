//! Which patterns core's `Scan` can match with no regex engine.

pub(crate) use trueform_schema::scan::{Count, Pattern, Step};

/// Returns `None` if `Scan` cannot match `source` as ECMA-262 does.
pub(crate) fn parse_pattern(source: &str) -> Option<Pattern> {
    Pattern::parse(source, has_unicode_syntax(source))
}

pub(crate) fn matches_every_string(source: &str) -> bool {
    trueform_schema::scan::matches_every_string(source, has_unicode_syntax(source))
}

/// Whether `source` is valid with the `u` flag. If not, it matches UTF-16 code units.
pub(crate) fn has_unicode_syntax(source: &str) -> bool {
    regress::Regex::with_flags(source, "u").is_ok()
}
