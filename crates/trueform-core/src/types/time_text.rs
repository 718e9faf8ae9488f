use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use arrayvec::ArrayString;

/// The length of a date-time with nanoseconds and an offset, and one more.
const INLINE_BYTES: usize = 36;

/// The text of a time. With a fraction it is too long for a `Text` to hold without allocating.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum TimeText {
    Inline(ArrayString<INLINE_BYTES>),
    /// Only for text that does not fit, so that equal texts are equal values.
    Long(Box<str>),
}

impl From<&str> for TimeText {
    #[inline]
    fn from(text: &str) -> Self {
        ArrayString::from(text).map_or_else(|_| Self::Long(text.into()), Self::Inline)
    }
}

impl Deref for TimeText {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Self::Inline(text) => text,
            Self::Long(text) => text,
        }
    }
}

impl Ord for TimeText {
    fn cmp(&self, other: &Self) -> Ordering {
        str::cmp(self, other)
    }
}

impl PartialOrd for TimeText {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for TimeText {
    fn hash<H: Hasher>(&self, state: &mut H) {
        str::hash(self, state);
    }
}
