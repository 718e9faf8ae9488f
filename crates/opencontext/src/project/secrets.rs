//! Credentials in an object's content. The kinds are exactly those that upstream refuses.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// ECMA-262's `\s`.
const SPACE: &str = r"(?u:[\t-\r \xA0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF])";

/// The length of the shortest token that [`KINDS`] matches.
const MIN_TOKEN_LENGTH: usize = 15;

/// Each description, with its pattern over ASCII.
const KINDS: [(&str, &str); 6] = [
    ("a private key", r"-{5}BEGIN ((EC|OPENSSH|PGP|RSA) )?PRIVATE KEY-{5}"),
    ("an AWS access key id", r"\bAKIA[[:upper:]\d]{16}\b"),
    ("a GitHub token", r"\bgh[oprsu]_[[:alnum:]]{16,}\b"),
    ("a Slack token", r"\bxox[abprs]-[[:alnum:]-]{10,}\b"),
    ("a JSON Web Token", r"\beyJ[\w-]{8,}(\.[\w-]{8,}){2}\b"),
    (
        "a long value assigned to a password, token, secret or API key",
        r#"\b(?i:passw(or)?d|token|secret|api[-_]?key)\s*[=:]\s*['"]?[\w+/-]{16}"#,
    ),
];

static REGEXES: LazyLock<[Regex; KINDS.len()]> = LazyLock::new(|| {
    KINDS.map(|(_, pattern)| {
        let pattern = format!("(?-u){}", pattern.replace(r"\s", SPACE));
        Regex::new(&pattern).expect("the pattern is a valid constant")
    })
});

/// The description of each kind of secret in `text`, with the span of its first occurrence.
pub(super) fn find_secrets(text: &[u8]) -> Vec<(&'static str, Range<usize>)> {
    let kinds = KINDS.iter().zip(REGEXES.iter());
    kinds.filter_map(|((kind, _), regex)| Some((*kind, regex.find(text)?.range()))).collect()
}

/// `text` with each long token replaced by as many `*`, so that an excerpt of it shows no secret.
/// This does not use the patterns, which miss a secret that the file spells with escapes.
pub(super) fn mask_tokens(text: &str) -> String {
    let is_token_char = |c: char| c.is_ascii_alphanumeric() || "+/_-.".contains(c);
    let mut masked = String::with_capacity(text.len());
    for part in text.split_inclusive(|c| !is_token_char(c)) {
        let token_length = part.trim_end_matches(|c| !is_token_char(c)).len();
        let masked_length = if token_length < MIN_TOKEN_LENGTH { 0 } else { token_length };
        masked.extend(std::iter::repeat_n('*', masked_length));
        masked.push_str(&part[masked_length..]);
    }
    masked
}
