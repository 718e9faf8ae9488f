//! The operations on a bounded collection that cannot take its length out of bounds.

use std::hash::Hash;
use std::ops::{Index, IndexMut};
use std::slice::{self, SliceIndex};

use super::Bounded;
use crate::{Map, Set, Violation};

// One blanket implementation for `&T: IntoIterator` would make users' type inference overflow.
macro_rules! impl_for_collections {
    ($($collection:ident<$($parameter:ident),+>),+) => {$(
        impl<'a, $($parameter),+, const MIN: i64, const MAX: i64> IntoIterator
            for &'a Bounded<$collection<$($parameter),+>, MIN, MAX>
        {
            type Item = <&'a $collection<$($parameter),+> as IntoIterator>::Item;
            type IntoIter = <&'a $collection<$($parameter),+> as IntoIterator>::IntoIter;

            fn into_iter(self) -> Self::IntoIter {
                IntoIterator::into_iter(&self.0)
            }
        }

        impl<$($parameter),+, const MIN: i64, const MAX: i64> IntoIterator
            for Bounded<$collection<$($parameter),+>, MIN, MAX>
        {
            type Item = <$collection<$($parameter),+> as IntoIterator>::Item;
            type IntoIter = <$collection<$($parameter),+> as IntoIterator>::IntoIter;

            fn into_iter(self) -> Self::IntoIter {
                self.0.into_iter()
            }
        }

        impl<$($parameter),+, const MIN: i64, const MAX: i64> TryFrom<$collection<$($parameter),+>>
            for Bounded<$collection<$($parameter),+>, MIN, MAX>
        {
            type Error = Violation;

            fn try_from(collection: $collection<$($parameter),+>) -> Result<Self, Violation> {
                Self::new(collection)
            }
        }
    )+};
}

impl_for_collections!(Vec<T>, Set<T>, Map<K, V>);

impl<T, const MIN: i64, const MAX: i64> Bounded<Vec<T>, MIN, MAX> {
    /// The items, for changing or reordering them.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.0
    }

    /// The item at `index`, for changing it.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.0.get_mut(index)
    }

    /// The items, for changing them.
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.0.iter_mut()
    }
}

impl<T, const MIN: i64> Bounded<Vec<T>, MIN> {
    /// Adds `item` at the end.
    pub fn push(&mut self, item: T) {
        self.0.push(item);
    }
}

impl<T, I: SliceIndex<[T]>, const MIN: i64, const MAX: i64> Index<I> for Bounded<Vec<T>, MIN, MAX> {
    type Output = I::Output;

    fn index(&self, index: I) -> &I::Output {
        &self.0[index]
    }
}

impl<T, I: SliceIndex<[T]>, const MIN: i64, const MAX: i64> IndexMut<I>
    for Bounded<Vec<T>, MIN, MAX>
{
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        &mut self.0[index]
    }
}

impl<'a, T, const MIN: i64, const MAX: i64> IntoIterator for &'a mut Bounded<Vec<T>, MIN, MAX> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<K: AsRef<str>, V, const MIN: i64, const MAX: i64> Bounded<Map<K, V>, MIN, MAX> {
    /// The value for `name`, for changing it.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        self.0.get_mut(name)
    }

    /// The entries, in order, for changing their values.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (&K, &mut V)> {
        self.0.iter_mut()
    }

    /// The values, in order, for changing them.
    pub fn values_mut(&mut self) -> impl ExactSizeIterator<Item = &mut V> {
        self.0.values_mut()
    }
}

impl<K: AsRef<str>, V, const MIN: i64> Bounded<Map<K, V>, MIN> {
    /// As [`Map::insert`].
    pub fn insert(&mut self, name: K, value: V) -> Option<V> {
        self.0.insert(name, value)
    }
}

impl<T: PartialEq, const MIN: i64> Bounded<Set<T>, MIN> {
    /// As [`Set::insert`].
    pub fn insert(&mut self, item: T) -> bool {
        self.0.insert(item)
    }
}

// Merging equal items leaves at least one.
macro_rules! impl_edit_items {
    ($($min:literal),+) => {$(
        impl<T: Eq + Hash, const MAX: i64> Bounded<Set<T>, $min, MAX> {
            /// As [`Set::edit_items`].
            pub fn edit_items<R>(&mut self, change: impl FnOnce(&mut [T]) -> R) -> R {
                self.0.edit_items(change)
            }
        }
    )+};
}

impl_edit_items!(0, 1);
