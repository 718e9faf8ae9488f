use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

use crate::codec::{Decode, FromText, KnownMembers, MemberReader};
use crate::message::quote;
use crate::{Map, Text, Value, Violation, rules};

/// The members of an open object that its schema does not name. It derefs to a [`Map`].
///
/// `T` is the struct that holds them, or the marker of an enum's variant, so that no member can be
/// put here under the name of a field. `K` and `V` are what the schema allows as names and values.
///
/// A struct may have several, one for each of its `patternProperties`. `PATTERN` numbers those from 1,
/// and is 0 for the members that match none.
pub struct Extra<T, K = Text, V = Value, const PATTERN: usize = 0>(
    Map<K, V>,
    PhantomData<fn() -> T>,
);

impl<T, K, V, const PATTERN: usize> Extra<T, K, V, PATTERN> {
    /// No members.
    pub const fn new() -> Self {
        Self(Map::new(), PhantomData)
    }
}

impl<T, K: AsRef<str>, V, const PATTERN: usize> Extra<T, K, V, PATTERN> {
    /// Adds or replaces a member, and returns the old value.
    ///
    /// # Errors
    ///
    /// If the schema names this member, or its name does not match the right pattern: set its
    /// field instead.
    pub fn insert(
        &mut self,
        name: impl Into<K>,
        value: impl Into<V>,
    ) -> Result<Option<V>, Violation>
    where
        T: KnownMembers,
    {
        let name: K = name.into();
        let (rule, reason) = match T::match_patterns(name.as_ref())? {
            _ if T::NAMES.contains(&name.as_ref()) => {
                (&rules::DUPLICATE_MEMBER, "has a field of its own; set that instead")
            }
            number if number == PATTERN => return Ok(self.0.insert(name, value.into())),
            0 => (&rules::PATTERN, "does not match the pattern of this field"),
            _ => (&rules::PATTERN, "matches the pattern of another field; insert it there"),
        };
        Err(Violation::new(rule, format!("{} {reason}", quote(name.as_ref()))))
    }

    /// The value of a member, for changing it.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        self.0.get_mut(name)
    }

    /// The members, in order, for changing their values.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (&K, &mut V)> {
        self.0.iter_mut()
    }

    /// Removes a member and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<V> {
        self.0.remove(name)
    }
}

impl<T, K: FromText + AsRef<str>, V: Decode, const PATTERN: usize> Extra<T, K, V, PATTERN> {
    /// Reads a member whose name the decoder has already compared with the known ones. `is_new` says
    /// that it is known to be no repeat.
    pub(crate) fn read_unknown<R: MemberReader>(
        &mut self,
        name: &str,
        is_new: bool,
        reader: &mut R,
    ) -> Result<(), R::Error> {
        self.0.read_member(name, is_new, reader)
    }
}

/// Moves the members to the `extra` of a type that names the same members.
pub fn cast_extra<T, U, K, V>(extra: Extra<T, K, V>) -> Extra<U, K, V> {
    Extra(extra.0, PhantomData)
}

impl<T, K, V, const PATTERN: usize> Deref for Extra<T, K, V, PATTERN> {
    type Target = Map<K, V>;

    fn deref(&self) -> &Map<K, V> {
        &self.0
    }
}

impl<T, K, V, const PATTERN: usize> Default for Extra<T, K, V, PATTERN> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, K: Clone, V: Clone, const PATTERN: usize> Clone for Extra<T, K, V, PATTERN> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T, K: AsRef<str>, V: PartialEq, const PATTERN: usize> PartialEq for Extra<T, K, V, PATTERN> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T, K: AsRef<str>, V: Eq, const PATTERN: usize> Eq for Extra<T, K, V, PATTERN> {}

impl<T, K: AsRef<str>, V: PartialOrd, const PATTERN: usize> PartialOrd for Extra<T, K, V, PATTERN> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.0.partial_cmp(&other.0)
    }
}

impl<T, K: AsRef<str>, V: Ord, const PATTERN: usize> Ord for Extra<T, K, V, PATTERN> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T, K: AsRef<str>, V: Hash, const PATTERN: usize> Hash for Extra<T, K, V, PATTERN> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T, K: fmt::Debug, V: fmt::Debug, const PATTERN: usize> fmt::Debug for Extra<T, K, V, PATTERN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
