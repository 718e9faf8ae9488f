use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::ops::Deref;
use std::{fmt, slice, vec};

use crate::Violation;
use crate::codec::{Decode, Encode, Input, Output};

/// Up to this many items, comparing every pair beats hashing.
const MAX_PAIRWISE_ITEMS: usize = 16;

/// A JSON array with no two items equal. Keeps its order, and derefs to a slice.
///
/// ```
/// use trueform_core::Set;
///
/// let mut set: Set<u64> = [3, 1, 3].into_iter().collect();
/// assert!(!set.insert(1));
/// assert_eq!(*set, [3, 1]);
/// assert!(Set::try_from(vec![1, 1]).is_err());
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set<T>(Vec<T>);

impl<T> Set<T> {
    /// An empty set.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Adds `item` at the end and returns `true`, unless it is there already. This takes linear
    /// time: to add many, use [`extend`](Extend::extend).
    pub fn insert(&mut self, item: T) -> bool
    where
        T: PartialEq,
    {
        let is_new = !self.0.contains(&item);
        if is_new {
            self.0.push(item);
        }
        is_new
    }

    /// Changes the items in place. Of those that are equal afterwards, the first is kept.
    ///
    /// ```
    /// let mut tags = trueform_core::Set::from_iter(["a", "b", "c"]);
    /// tags.edit_items(|tags| tags[0] = "c");
    /// assert_eq!(*tags, ["c", "b"]);
    /// ```
    pub fn edit_items<R>(&mut self, change: impl FnOnce(&mut [T]) -> R) -> R
    where
        T: Eq + Hash,
    {
        /// Removes duplicates even if `change` panics.
        struct Guard<'a, T: Eq + Hash>(&'a mut Set<T>);

        impl<T: Eq + Hash> Drop for Guard<'_, T> {
            fn drop(&mut self) {
                self.0.extend([]);
            }
        }

        change(&mut Guard(self).0.0)
    }

    /// `convert` must keep the items distinct.
    pub(crate) fn map_items<U>(self, convert: impl FnMut(T) -> U) -> Set<U> {
        Set(self.0.into_iter().map(convert).collect())
    }

    /// Keeps only the items for which `keep` is true.
    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// Sorts the items.
    pub fn sort(&mut self)
    where
        T: Ord,
    {
        self.0.sort();
    }
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for Set<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: fmt::Debug> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Fails on the first item that repeats an earlier one.
impl<T: Eq + Hash> TryFrom<Vec<T>> for Set<T> {
    type Error = Violation;

    fn try_from(items: Vec<T>) -> Result<Self, Violation> {
        match find_repetition(&items) {
            Some((index, first_index)) => Err(Violation::repeated_item(index, first_index)),
            None => Ok(Self(items)),
        }
    }
}

/// The index of the first item that repeats an earlier one, and that of the earlier one.
pub(crate) fn find_repetition<T: Eq + Hash>(items: &[T]) -> Option<(usize, usize)> {
    if items.len() > MAX_PAIRWISE_ITEMS && have_different_hashes(items) {
        return None;
    }
    let mut seen = (items.len() > MAX_PAIRWISE_ITEMS).then(|| HashMap::with_capacity(items.len()));
    items.iter().enumerate().find_map(|(index, item)| {
        let first_index = match &mut seen {
            Some(seen) => seen.insert(item, index),
            None => items[..index].iter().position(|earlier| earlier == item),
        };
        Some((index, first_index?))
    })
}

/// Sorting reads memory in order, so on many items it beats a hash table.
fn have_different_hashes<T: Hash>(items: &[T]) -> bool {
    let hasher = foldhash::fast::RandomState::default();
    let mut hashes: Vec<_> = items.iter().map(|item| hasher.hash_one(item)).collect();
    hashes.sort_unstable();
    hashes.array_windows().all(|[left, right]| left != right)
}

impl<T: Eq + Hash> Extend<T> for Set<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.0.extend(items);
        let mut seen = HashSet::with_capacity(self.0.len());
        let firsts: Vec<bool> = self.0.iter().map(|item| seen.insert(item)).collect();
        let mut firsts = firsts.into_iter();
        self.0.retain(|_| firsts.next() == Some(true));
    }
}

/// Of equal items, the first is kept.
impl<T: Eq + Hash> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut set = Self::new();
        set.extend(items);
        set
    }
}

impl<T> IntoIterator for Set<T> {
    type Item = T;
    type IntoIter = vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Set<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<T: Decode + Eq + Hash> Decode for Set<T> {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.array()?.try_into().map_err(I::error)
    }
}

impl<T: Encode> Encode for Set<T> {
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.array(self)
    }
}

crate::__private::impl_serde!([T] Set<T>);
