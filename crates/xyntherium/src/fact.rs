use std::fmt;

use serde::{Serialize, Serializer};

/// A `fact_key`, read as one of the three forms that Xyntherium publishes.
///
/// It prints as the key that it was read from.
///
/// ```
/// use xyntherium::Fact;
///
/// assert_eq!(Fact::from("duration:s:2592000"), Fact::Seconds(30 * 86_400));
/// assert_eq!(Fact::from("money:usd:5"), Fact::Other("money:usd:5"));
/// assert_eq!(Fact::Term("business day").to_string(), "term:business day");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(with = "String"))]
#[non_exhaustive]
pub enum Fact<'a> {
    /// `duration:s:SECONDS`.
    Seconds(u64),
    /// `term:TEXT`, a term that the source defines.
    Term(&'a str),
    /// `suggested`, the key of every suggestion.
    Suggested,
    /// Any other key. The spellings of amounts, dates and the rest are not published, so those of a
    /// [`Linker`](crate::Linker) are our own.
    Other(&'a str),
}

impl<'a> From<&'a str> for Fact<'a> {
    fn from(key: &'a str) -> Self {
        let seconds = |digits: &str| digits.parse().ok().filter(|n: &u64| n.to_string() == digits);
        match key.split_once(':') {
            None if key == "suggested" => Some(Self::Suggested),
            Some(("term", term)) if !term.is_empty() => Some(Self::Term(term)),
            Some(("duration", rest)) => {
                rest.strip_prefix("s:").and_then(seconds).map(Self::Seconds)
            }
            _ => None,
        }
        .unwrap_or(Self::Other(key))
    }
}

impl fmt::Display for Fact<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seconds(seconds) => write!(f, "duration:s:{seconds}"),
            Self::Term(term) => write!(f, "term:{term}"),
            Self::Suggested => f.write_str("suggested"),
            Self::Other(key) => f.write_str(key),
        }
    }
}

impl Serialize for Fact<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
