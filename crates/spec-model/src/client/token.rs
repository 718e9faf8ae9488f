//! The bearer token, and keeping it out of what a server sends back.

use std::borrow::Cow;
use std::fmt;

use regex::bytes::{Regex, RegexBuilder};
use ureq::http::HeaderValue;

/// A shorter token cannot be told from ordinary text, and protects nothing.
const MIN_REDACTED_BYTES: usize = 8;

/// A bearer token, which nothing prints.
#[derive(Clone)]
pub(super) struct Token {
    header: HeaderValue,
    /// Matches the token in any spelling, unless it is too short to hide.
    spellings: Option<Regex>,
}

impl Token {
    pub(super) fn new(text: &str) -> Option<Self> {
        let is_valid = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\');
        let text =
            Some(text.trim()).filter(|text| !text.is_empty() && text.bytes().all(is_valid))?;
        let mut header = HeaderValue::try_from(format!("Bearer {text}")).ok()?;
        header.set_sensitive(true);
        let mut spellings = None;
        if text.len() >= MIN_REDACTED_BYTES {
            let pattern: String = text.bytes().map(spellings_of).collect();
            spellings = Some(RegexBuilder::new(&pattern).unicode(false).build().ok()?);
        }
        Some(Self { header, spellings })
    }

    pub(super) fn header(&self) -> HeaderValue {
        self.header.clone()
    }

    /// A server may repeat the token in its reply, from where it would reach a log. The reply is
    /// not parsed, because one that is broken can hold the token too.
    pub(super) fn redact<'a>(&self, reply: &'a [u8]) -> Cow<'a, [u8]> {
        self.spellings.as_ref().map_or(reply.into(), |token| token.replace_all(reply, b"[token]"))
    }
}

/// A pattern for `byte` as it is, and as JSON, a URL or HTML escapes it. JSON that is quoted in a
/// JSON string has more backslashes.
fn spellings_of(byte: u8) -> String {
    let plain = if byte == b'/' { r"\\*/".into() } else { format!(r"\x{byte:02x}") };
    format!(r"(?:(?i:\\+u00{byte:02x}|%{byte:02x}|&#x0*{byte:x};|&#0*{byte};)|{plain})")
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[token]")
    }
}
