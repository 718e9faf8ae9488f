/// A member that may be left out and may be `null`. The two are different JSON, with different
/// digests, so they are kept apart.
///
/// ```
/// use trueform_core::Maybe;
///
/// assert_eq!(Maybe::Present(3).get(), Some(&3));
/// assert_eq!(Maybe::<u64>::Null.get(), None);
/// assert_eq!(Maybe::<u64>::default(), Maybe::Absent);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Maybe<T> {
    /// The member is left out.
    #[default]
    Absent,
    /// The member is `null`.
    Null,
    /// The member has this value.
    Present(T),
}

impl<T> Maybe<T> {
    /// The value, unless it is absent or `null`.
    pub const fn get(&self) -> Option<&T> {
        match self {
            Self::Present(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }

    /// [`get`](Self::get), for changing the value.
    pub const fn get_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Present(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }

    /// [`get`](Self::get), as a `&str` for text.
    pub fn as_deref(&self) -> Option<&T::Target>
    where
        T: std::ops::Deref,
    {
        self.get().map(T::deref)
    }

    /// [`get`](Self::get), by value.
    pub fn into_option(self) -> Option<T> {
        match self {
            Self::Present(value) => Some(value),
            Self::Absent | Self::Null => None,
        }
    }
}

/// The outer `None` is [`Maybe::Absent`], and the inner one [`Maybe::Null`].
impl<T> From<Option<Option<T>>> for Maybe<T> {
    #[inline]
    fn from(member: Option<Option<T>>) -> Self {
        match member {
            None => Self::Absent,
            Some(None) => Self::Null,
            Some(Some(value)) => Self::Present(value),
        }
    }
}
