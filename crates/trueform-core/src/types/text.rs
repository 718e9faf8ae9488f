use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use crate::Violation;
use crate::codec::{FromText, Vocabulary, check_length};

/// Any string. It is used as a `String` is, and holds up to 24 bytes without allocating.
pub type Text = compact_str::CompactString;

/// A string that is not empty.
///
/// ```
/// use trueform_core::NonEmptyText;
///
/// assert_eq!(NonEmptyText::new("urgent")?, "urgent");
/// assert!(NonEmptyText::new("").is_err());
/// # Ok::<(), trueform_core::Violation>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NonEmptyText(Text);

impl FromText for NonEmptyText {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        check_length(text, 1, None)?;
        Ok(Self(text.into()))
    }
}

crate::__private::impl_checked_text!(NonEmptyText);

/// A value of the open vocabulary `T` that has no variant of its own.
///
/// Only parsing a `T` creates this type, so it never holds a well-known value and `==` is reliable.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unlisted<T>(Text, PhantomData<fn() -> T>);

impl<T: Vocabulary> Unlisted<T> {
    #[doc(hidden)]
    pub fn wrap(text: &str, other: fn(Self) -> T) -> Result<T, Violation> {
        if T::WORDS.contains(&text) {
            return T::from_text(text);
        }
        check_length(text, usize::from(!T::ALLOWS_EMPTY), None)?;
        Ok(other(Self(text.into(), PhantomData)))
    }
}

impl<T> Deref for Unlisted<T> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<T> fmt::Debug for Unlisted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl<T> fmt::Display for Unlisted<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
