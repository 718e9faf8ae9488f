mod collections;
mod integers;
mod strings;

use std::fmt;
use std::ops::Deref;

use crate::codec::{Decode, Encode, Input, Output};
use crate::{Map, Rule, Set, Violation, rules};

/// An integer, string, array or object whose value or length is from `MIN` to `MAX`. Derefs to `T`.
///
/// Changes that cannot leave the bounds are made in place. [`try_edit`](Self::try_edit) makes any other.
///
/// ```
/// use trueform_core::Bounded;
///
/// let line = Bounded::<i64, 1, 9999>::try_from(41)?;
/// assert!(line == 41 && line < 41.5);
/// assert_eq!(format!("{line} {} {}", line.get(), line + 1), "41 41 42");
///
/// let name: Bounded<trueform_core::Text, 1, 4> = "Zoë".parse()?;
/// assert!(name == "Zoë" && name.starts_with('Z'));
///
/// let mut pair = Bounded::<Vec<u8>, 1, 2>::try_from(vec![1, 2])?;
/// pair[0] = 7;
/// assert!(pair.try_edit(|items| items.push(3)).is_err());
/// assert_eq!(*pair, [7, 2]);
/// # Ok::<(), trueform_core::Violation>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bounded<T, const MIN: i64, const MAX: i64 = { i64::MAX }>(T);

/// An array or object that is not empty. Derefs to `T`.
///
/// ```
/// use trueform_core::NonEmpty;
///
/// let mut scores = NonEmpty::new(vec![7]).ok();
/// NonEmpty::edit(&mut scores, |scores| scores.push(9));
/// assert_eq!(scores.as_deref(), Some(&vec![7, 9]));
/// NonEmpty::edit(&mut scores, Vec::clear);
/// assert_eq!(scores, None);
/// ```
pub type NonEmpty<T> = Bounded<T, 1>;

/// An integer with only an upper bound.
pub type AtMost<T, const MAX: i64> = Bounded<T, { i64::MIN }, MAX>;

/// What [`Bounded`] can hold.
pub trait Measured {
    /// The rules for a measure that is too small, and too large.
    const RULES: [Rule; 2];

    /// The value or the length.
    fn measure(&self) -> i64;
}

impl Measured for i64 {
    const RULES: [Rule; 2] = [rules::MINIMUM, rules::MAXIMUM];

    fn measure(&self) -> i64 {
        *self
    }
}

/// The measure saturates, so the default `MAX` lets every `u64` through.
impl Measured for u64 {
    const RULES: [Rule; 2] = <i64>::RULES;

    fn measure(&self) -> i64 {
        i64::try_from(*self).unwrap_or(i64::MAX)
    }
}

impl<T> Measured for Vec<T> {
    const RULES: [Rule; 2] = [rules::MIN_ITEMS, rules::MAX_ITEMS];

    fn measure(&self) -> i64 {
        self.len() as i64
    }
}

impl<T> Measured for Set<T> {
    const RULES: [Rule; 2] = <Vec<T>>::RULES;

    fn measure(&self) -> i64 {
        self.len() as i64
    }
}

impl<K, V> Measured for Map<K, V> {
    const RULES: [Rule; 2] = [rules::MIN_PROPERTIES, rules::MAX_PROPERTIES];

    fn measure(&self) -> i64 {
        self.len() as i64
    }
}

impl<T: Measured, const MIN: i64, const MAX: i64> Bounded<T, MIN, MAX> {
    /// Checks the bounds.
    #[inline]
    pub fn new(inner: T) -> Result<Self, Violation> {
        match inner.measure() {
            found if found < MIN => Err(Violation::out_of_bounds(&T::RULES[0], found, MIN)),
            found if found > MAX => Err(Violation::out_of_bounds(&T::RULES[1], found, MAX)),
            _ => Ok(Self(inner)),
        }
    }

    /// The value, free of its bounds.
    pub fn into_inner(self) -> T {
        self.0
    }

    /// Changes a copy of the value, and keeps the result if it is within the bounds.
    pub fn try_edit<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> Result<R, Violation>
    where
        T: Clone,
    {
        let mut inner = self.0.clone();
        let result = change(&mut inner);
        *self = Self::new(inner)?;
        Ok(result)
    }
}

impl<T, const MIN: i64, const MAX: i64> Bounded<T, MIN, MAX> {
    /// `convert` must keep the measure.
    pub(crate) fn map_inner<U>(self, convert: impl FnOnce(T) -> U) -> Bounded<U, MIN, MAX> {
        Bounded(convert(self.0))
    }
}

impl<T: Measured + Default> NonEmpty<T> {
    /// Changes an optional member as if it were a plain collection: absent counts as empty, and
    /// if `change` leaves it empty it becomes absent.
    pub fn edit<R>(member: &mut Option<Self>, change: impl FnOnce(&mut T) -> R) -> R {
        let mut inner = member.take().map_or_else(T::default, Self::into_inner);
        let result = change(&mut inner);
        *member = (inner.measure() > 0).then_some(Self(inner));
        result
    }
}

impl<T, const MIN: i64, const MAX: i64> Deref for Bounded<T, MIN, MAX> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: fmt::Debug, const MIN: i64, const MAX: i64> fmt::Debug for Bounded<T, MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Decode + Measured, const MIN: i64, const MAX: i64> Decode for Bounded<T, MIN, MAX> {
    #[inline]
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        Self::new(T::decode(input)?).map_err(I::error)
    }
}

impl<T: Encode, const MIN: i64, const MAX: i64> Encode for Bounded<T, MIN, MAX> {
    #[inline]
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        self.0.encode(output)
    }
}

crate::__private::impl_serde!([T, const MIN: i64, const MAX: i64] Bounded<T, MIN, MAX>);
