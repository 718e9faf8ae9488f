mod deferred;
mod table;

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fmt, mem, slice, vec};

use crate::codec::{
    Decode, DecodeObject, Encode, FromText, Input, MemberReader, NameFilter, Output,
};
use crate::{Text, Value, Violation};
use deferred::Deferred;
pub(crate) use table::SCANNED;
use table::Table;

/// A JSON object whose names are data. It keeps its order, which `==` ignores.
///
/// Looking up and inserting take constant time; removing takes linear time. Where a schema allows any
/// members, decoding checks their text and keeps it, and the map parses that on first use.
///
/// ```
/// use trueform_core::Map;
///
/// let mut map: Map = Map::new();
/// map.insert("b".into(), 1.into());
/// map.insert("a".into(), "two".into());
/// assert_eq!(map.keys().collect::<Vec<_>>(), ["b", "a"]);
/// assert_eq!(map.get("a").and_then(|value| value.as_str()), Some("two"));
/// ```
#[derive(Clone)]
pub struct Map<K = Text, V = Value>(Storage<K, V>);

#[derive(Clone)]
enum Storage<K, V> {
    Parsed(Table<K, V>),
    Deferred(Box<dyn Deferred<K, V>>),
}

/// The entries of a [`Map`], by reference.
type Iter<'a, K, V> = std::iter::Map<slice::Iter<'a, (K, V)>, fn(&'a (K, V)) -> (&'a K, &'a V)>;

impl<K, V> Map<K, V> {
    /// An empty map, which allocates nothing.
    pub const fn new() -> Self {
        Self(Storage::Parsed(Table::new(Vec::new())))
    }

    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self(Storage::Parsed(Table::new(Vec::with_capacity(capacity))))
    }

    #[inline]
    fn as_table(&self) -> &Table<K, V> {
        match &self.0 {
            Storage::Parsed(table) => table,
            Storage::Deferred(deferred) => deferred.get_table(),
        }
    }

    #[inline]
    fn as_table_mut(&mut self) -> &mut Table<K, V> {
        loop {
            match self.0 {
                Storage::Parsed(ref mut table) => return table,
                Storage::Deferred(ref mut deferred) => {
                    std::hint::cold_path();
                    self.0 = Storage::Parsed(deferred.take_table());
                }
            }
        }
    }

    fn into_table(self) -> Table<K, V> {
        match self.0 {
            Storage::Parsed(table) => table,
            Storage::Deferred(mut deferred) => deferred.take_table(),
        }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        match &self.0 {
            Storage::Parsed(table) => table.entries.len(),
            Storage::Deferred(deferred) => deferred.len(),
        }
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        matches!(&self.0, Storage::Parsed(table) if table.entries.is_empty())
    }

    /// The entries, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &V)> + DoubleEndedIterator + Clone {
        self.as_table().entries.iter().map(|(name, value)| (name, value))
    }

    /// The names, in order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &K> + DoubleEndedIterator + Clone {
        self.iter().map(|(name, _)| name)
    }

    /// The values, in order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> + DoubleEndedIterator + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// The entries, in order, for changing their values.
    pub fn iter_mut(
        &mut self,
    ) -> impl ExactSizeIterator<Item = (&K, &mut V)> + DoubleEndedIterator {
        self.as_table_mut().entries.iter_mut().map(|(name, value)| (&*name, value))
    }

    /// The values, in order, for changing them.
    pub fn values_mut(&mut self) -> impl ExactSizeIterator<Item = &mut V> {
        self.as_table_mut().entries.iter_mut().map(|(_, value)| value)
    }
}

impl<K: AsRef<str>, V> Map<K, V> {
    /// The value for `name`.
    pub fn get(&self, name: &str) -> Option<&V> {
        let table = self.as_table();
        table.find(name).map(|at| &table.entries[at].1)
    }

    /// The value for `name`, for changing it.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        let table = self.as_table_mut();
        table.find(name).map(|at| &mut table.entries[at].1)
    }

    /// Whether `name` has a value.
    pub fn contains_key(&self, name: &str) -> bool {
        self.as_table().find(name).is_some()
    }

    /// The entry for `name`, for changing or adding its value.
    ///
    /// ```
    /// use trueform_core::{Map, Text};
    ///
    /// let mut counts = Map::<Text, u32>::new();
    /// for word in ["b", "a", "b"] {
    ///     *counts.entry(word.into()).or_default() += 1;
    /// }
    /// counts.entry("a".into()).and_modify(|count| *count += 10).or_insert(0);
    /// counts.iter_mut().for_each(|(_, count)| *count *= 2);
    /// assert_eq!((counts["b"], counts["a"]), (4, 22));
    /// ```
    pub fn entry(&mut self, name: K) -> MapEntry<'_, K, V> {
        MapEntry { index: self.as_table_mut().find(name.as_ref()), name, map: self }
    }

    /// Adds an entry at the end, or replaces a value in its place and returns the old one.
    #[inline]
    pub fn insert(&mut self, name: K, value: V) -> Option<V> {
        if let Some(old_value) = self.get_mut(name.as_ref()) {
            return Some(mem::replace(old_value, value));
        }
        self.push(name, value);
        None
    }

    /// Adds an entry whose name is not there yet.
    #[inline]
    pub(crate) fn push(&mut self, name: K, value: V) {
        self.as_table_mut().push(name, value);
    }

    /// Removes an entry and returns its value. The others keep their order.
    pub fn remove(&mut self, name: &str) -> Option<V> {
        let table = self.as_table_mut();
        let (_, value) = table.entries.remove(table.find(name)?);
        table.reindex();
        Some(value)
    }

    /// Keeps only the entries for which `keep` is true.
    pub fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
        let table = self.as_table_mut();
        table.entries.retain_mut(|(name, value)| keep(name, value));
        table.reindex();
    }

    /// Sorts the entries by the UTF-8 bytes of their names.
    pub fn sort_keys(&mut self) {
        let table = self.as_table_mut();
        table.entries.sort_by(|(left, _), (right, _)| left.as_ref().cmp(right.as_ref()));
        table.reindex();
    }

    fn to_sorted(&self) -> std::collections::BTreeMap<&str, &V> {
        self.iter().map(|(name, value)| (name.as_ref(), value)).collect()
    }
}

impl<K: FromText + AsRef<str>, V: Decode> Map<K, V> {
    /// Adds the members that `reader` has left.
    #[inline]
    pub(crate) fn read_rest<R: MemberReader>(mut self, reader: &mut R) -> Result<Self, R::Error> {
        let (mut filter, was_empty) = (NameFilter::default(), self.is_empty());
        while let Some(name) = reader.next_name()? {
            self.read_member(&name, was_empty && filter.insert(&name), reader)?;
        }
        Ok(self)
    }

    /// Adds the member whose name `reader` has just given. `is_new` says that it is known to be no repeat.
    #[inline]
    pub(crate) fn read_member<R: MemberReader>(
        &mut self,
        name: &str,
        is_new: bool,
        reader: &mut R,
    ) -> Result<(), R::Error> {
        let key =
            K::from_text(name).map_err(|cause| R::error(Violation::bad_name(name, &cause)))?;
        let table = self.as_table_mut();
        reader.reserve(&mut table.entries)?;
        let value = reader.value(name)?;
        if !is_new && table.find(name).is_some() {
            return Err(R::error(Violation::repeated_member(name)));
        }
        table.push(key, value);
        Ok(())
    }
}

/// An entry of a [`Map`], which may be vacant.
#[derive(Debug)]
pub struct MapEntry<'a, K, V> {
    map: &'a mut Map<K, V>,
    name: K,
    index: Option<usize>,
}

impl<'a, K: AsRef<str>, V> MapEntry<'a, K, V> {
    /// The value. If there is none, the result of `create_value` is added at the end first.
    pub fn or_insert_with(self, create_value: impl FnOnce() -> V) -> &'a mut V {
        let index = self.index.unwrap_or(self.map.len());
        if self.index.is_none() {
            self.map.push(self.name, create_value());
        }
        &mut self.map.as_table_mut().entries[index].1
    }

    /// The value. If there is none, `value` is added at the end first.
    pub fn or_insert(self, value: V) -> &'a mut V {
        self.or_insert_with(|| value)
    }

    /// The value. If there is none, the default is added at the end first.
    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }

    /// Changes the value, if there is one.
    #[must_use]
    pub fn and_modify(self, change: impl FnOnce(&mut V)) -> Self {
        if let Some(index) = self.index {
            change(&mut self.map.as_table_mut().entries[index].1);
        }
        self
    }
}

/// Panics if there is no such entry, as the maps of the standard library do.
impl<K: AsRef<str>, V> std::ops::Index<&str> for Map<K, V> {
    type Output = V;

    fn index(&self, name: &str) -> &V {
        self.get(name).unwrap_or_else(|| panic!("the map has no entry {name:?}"))
    }
}

impl<K, V> Default for Map<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: AsRef<str>, V: PartialEq> PartialEq for Map<K, V> {
    fn eq(&self, other: &Self) -> bool {
        if self.len() != other.len() {
            return false;
        }
        for (name, value) in self {
            if other.get(name.as_ref()) != Some(value) {
                return false;
            }
        }
        true
    }
}

impl<K: AsRef<str>, V: Eq> Eq for Map<K, V> {}

/// Compares the entries, sorted by name.
impl<K: AsRef<str>, V: PartialOrd> PartialOrd for Map<K, V> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.to_sorted().partial_cmp(&other.to_sorted())
    }
}

impl<K: AsRef<str>, V: Ord> Ord for Map<K, V> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_sorted().cmp(&other.to_sorted())
    }
}

/// As for `==`, the order does not count.
impl<K: AsRef<str>, V: Hash> Hash for Map<K, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let of_entry = |(name, value): (&K, &V)| {
            let mut hasher = DefaultHasher::new();
            (name.as_ref(), value).hash(&mut hasher);
            hasher.finish()
        };
        state.write_u64(self.iter().map(of_entry).fold(0, u64::wrapping_add));
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for Map<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<K: AsRef<str>, V> Extend<(K, V)> for Map<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (name, value) in entries {
            self.insert(name, value);
        }
    }
}

/// Of two entries with one name, the later value wins.
impl<K: AsRef<str>, V> FromIterator<(K, V)> for Map<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl<K, V> IntoIterator for Map<K, V> {
    type Item = (K, V);
    type IntoIter = vec::IntoIter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.into_table().entries.into_iter()
    }
}

impl<'a, K, V> IntoIterator for &'a Map<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.as_table().entries.iter().map(|(name, value)| (name, value))
    }
}

impl<K: FromText + AsRef<str>, V: Decode> DecodeObject for Map<K, V> {
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error> {
        Self::new().read_rest(reader)
    }
}

impl<K: FromText + AsRef<str>, V: Decode> Decode for Map<K, V> {
    #[inline]
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        V::decode_map(input)
    }
}

impl<K: AsRef<str>, V: Encode> Encode for Map<K, V> {
    #[inline]
    fn encode<O: Output>(&self, output: O) -> Result<O::Ok, O::Error> {
        output.map(self)
    }
}

crate::__private::impl_serde!([K, V] Map<K, V>);

/// A number that is no 64-bit integer becomes its nearest double.
impl<K: AsRef<str>, V: Encode> From<Map<K, V>> for serde_json::Value {
    fn from(map: Map<K, V>) -> Self {
        crate::codec::to_value(&map).into()
    }
}

impl<K: FromText + AsRef<str>, V: Decode> TryFrom<serde_json::Value> for Map<K, V> {
    type Error = Violation;

    fn try_from(value: serde_json::Value) -> Result<Self, Violation> {
        crate::__private::from_json(value)
    }
}
