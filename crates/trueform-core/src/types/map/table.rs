//! The entries of a map in their order, with an index once there are many.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use hashbrown::HashTable;

/// Up to this many entries, comparing names beats hashing them.
pub(crate) const SCANNED: usize = 24;

#[derive(Clone)]
pub(super) struct Table<K, V> {
    /// A caller who removes or reorders any must call [`reindex`](Self::reindex).
    pub(super) entries: Vec<(K, V)>,
    /// The index of each name in `entries`, once there are more than [`SCANNED`].
    index: Option<Box<Index>>,
}

impl<K, V> Table<K, V> {
    /// `entries` must be empty, and may have capacity.
    pub(super) const fn new(entries: Vec<(K, V)>) -> Self {
        Self { entries, index: None }
    }
}

impl<K: AsRef<str>, V> Table<K, V> {
    #[inline]
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        match &self.index {
            Some(table) => table
                .find(table.hash(name), |entry_index| self.entries[entry_index].0.as_ref() == name),
            None => self.entries.iter().position(|(key, _)| key.as_ref() == name),
        }
    }

    /// Adds an entry whose name is not there yet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, name: K, value: V) {
        self.entries.push((name, value));
        if self.entries.len() > SCANNED {
            self.index_last_entry();
        }
    }

    #[inline(never)]
    fn index_last_entry(&mut self) {
        match (&mut self.index, self.entries.last()) {
            (Some(index), Some((name, _))) => {
                index.insert(index.hash(name.as_ref()), self.entries.len() - 1);
            }
            _ => self.reindex(),
        }
    }

    #[cold]
    pub(super) fn reindex(&mut self) {
        self.index = (self.entries.len() > SCANNED).then(|| {
            let indices = HashTable::with_capacity(2 * self.entries.len());
            let mut index = Box::new(Index { indices, hasher: RandomState::default() });
            for (entry_index, (name, _)) in self.entries.iter().enumerate() {
                index.insert(index.hash(name.as_ref()), entry_index);
            }
            index
        });
    }
}

/// A hash table that holds no names, only their indices.
#[derive(Clone)]
struct Index {
    /// Each index with its name's hash, so that growing reads no name again.
    indices: HashTable<(u32, u32)>,
    hasher: RandomState,
}

impl Index {
    fn hash(&self, name: &str) -> u32 {
        self.hasher.hash_one(name) as u32
    }

    /// The table takes its buckets from the low bits of a hash, and its tags from the high ones.
    fn widen_hash(hash: u32) -> u64 {
        u64::from(hash) * 0x1_0000_0001
    }

    fn find(&self, hash: u32, has_name: impl Fn(usize) -> bool) -> Option<usize> {
        let is_match = |&(entry_index, stored_hash): &(u32, u32)| {
            stored_hash == hash && has_name(entry_index as usize)
        };
        self.indices
            .find(Self::widen_hash(hash), is_match)
            .map(|&(entry_index, _)| entry_index as usize)
    }

    fn insert(&mut self, hash: u32, entry_index: usize) {
        self.indices.insert_unique(
            Self::widen_hash(hash),
            (entry_index as u32, hash),
            |&(_, h)| Self::widen_hash(h),
        );
    }
}
