//! JSON text as a flat list of entries, with no allocation for each value. The validator reads
//! documents so, and decoding checks the objects that it does not parse yet.

#![cfg_attr(not(feature = "validate"), allow(dead_code, reason = "decoding only fills a tape"))]

mod node;
mod reader;
#[cfg(feature = "validate")]
mod value;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

#[cfg(feature = "validate")]
pub(crate) use node::Items;
pub(crate) use node::{Members, Node};

/// One JSON text. Each array is followed by its items, and each object by its names and values in turn.
#[derive(Debug)]
pub(crate) struct Tape<'a> {
    text: &'a str,
    entries: Vec<Entry>,
    /// The contents of the strings that have escapes.
    unescaped: String,
    /// By the index of each large object, the indices of its names.
    name_tables: Option<HashMap<u32, NameTable>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry {
    Null,
    Bool(bool),
    /// A number with no fraction and no exponent.
    Integer(Span),
    Number(Span),
    String(Span),
    /// A string whose span is in [`Tape::unescaped`].
    Unescaped(Span),
    Array(Extent),
    Object(Extent),
}

/// A range of bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    start: u32,
    length: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The number of items or members.
    child_count: u32,
    /// The index of the entry after their last one.
    end: u32,
}

#[derive(Debug, Default)]
struct NameTable {
    indices: HashTable<u32>,
    hasher: RandomState,
}

/// The names of an object with more members are found through a [`NameTable`].
pub(crate) const MAX_SCANNED_MEMBERS: u32 = 64;

impl<'a> Tape<'a> {
    #[inline]
    fn new(text: &'a str, entries: Vec<Entry>) -> Self {
        Self { text, entries, unescaped: String::new(), name_tables: None }
    }

    /// The tape of one string, whose content is `text`.
    pub(crate) fn from_string(text: &'a str) -> Self {
        Self::new(text, vec![Entry::String(Span { start: 0, length: text.len() as u32 })])
    }

    /// The outermost value.
    #[inline]
    pub(crate) fn root(&self) -> Node<'_> {
        Node { tape: self, index: 0 }
    }
}
