//! One value of a [`Tape`].

use std::hash::BuildHasher;

use super::{Entry, Extent, MAX_SCANNED_MEMBERS, Span, Tape};
use crate::Number;

/// A value, or the name of a member. Nodes compare as [`Value`](crate::Value)s do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a> {
    pub(super) tape: &'a Tape<'a>,
    pub(super) index: u32,
}

impl Span {
    #[inline]
    fn slice(self, text: &str) -> &str {
        let start = self.start as usize;
        text.get(start..start + self.length as usize).unwrap_or_default()
    }
}

impl<'a> Node<'a> {
    #[inline]
    pub(crate) fn entry(self) -> Entry {
        self.tape.entries[self.index as usize]
    }

    /// Distinguishes it from every other node that exists.
    #[inline]
    pub(crate) fn address(self) -> usize {
        self.tape.entries.as_ptr().wrapping_add(self.index as usize).addr()
    }

    #[inline]
    pub(crate) fn is_array(self) -> bool {
        matches!(self.entry(), Entry::Array(_))
    }

    #[inline]
    pub(crate) fn is_object(self) -> bool {
        matches!(self.entry(), Entry::Object(_))
    }

    #[inline]
    pub(crate) fn is_scalar(self) -> bool {
        !matches!(self.entry(), Entry::Array(_) | Entry::Object(_))
    }

    #[inline]
    pub(crate) fn is_integer(self) -> bool {
        matches!(self.entry(), Entry::Integer(_))
            || self.to_number().is_some_and(|number| number.is_integer())
    }

    #[inline]
    pub(crate) fn as_str(self) -> Option<&'a str> {
        match self.entry() {
            Entry::String(span) => Some(span.slice(self.tape.text)),
            Entry::Unescaped(span) => Some(span.slice(&self.tape.unescaped)),
            _ => None,
        }
    }

    /// The text of a node that is known to be a string.
    #[inline]
    pub(crate) fn get_text(self) -> &'a str {
        self.as_str().unwrap_or_default()
    }

    /// Parses the number, if this is one.
    #[inline]
    pub(crate) fn to_number(self) -> Option<Number> {
        let (Entry::Integer(span) | Entry::Number(span)) = self.entry() else { return None };
        Some(Number::from_literal(span.slice(self.tape.text)))
    }

    /// The number of items or members.
    #[inline]
    pub(crate) fn len(self) -> usize {
        match self.entry() {
            Entry::Array(extent) | Entry::Object(extent) => extent.child_count as usize,
            _ => 0,
        }
    }

    /// The items, of which anything but an array has none.
    #[inline]
    pub(crate) fn items(self) -> Items<'a> {
        let remaining =
            if let Entry::Array(extent) = self.entry() { extent.child_count } else { 0 };
        Items { next: self.get_successor(), remaining }
    }

    /// The members, of which anything but an object has none.
    #[inline]
    pub(crate) fn members(self) -> Members<'a> {
        Members::new(
            self,
            if let Entry::Object(extent) = self.entry() { extent.child_count } else { 0 },
        )
    }

    /// The names of the members, as strings that a subschema can apply to.
    pub(crate) fn keys(self) -> impl Iterator<Item = Self> {
        self.members().map(|(_, member)| member.get_key())
    }

    /// The name of this member.
    pub(crate) fn get_key(self) -> Self {
        Self { index: self.index - 1, ..self }
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'a str> {
        self.members().map(|(name, _)| name)
    }

    /// The member `name`, if this is an object that has it.
    #[inline]
    pub(crate) fn get(self, name: &str) -> Option<Self> {
        let members = self.members();
        if members.remaining <= MAX_SCANNED_MEMBERS {
            members.find_member(name)
        } else {
            self.find_in_name_table(name)
        }
    }

    pub(crate) fn has_member(self, name: &str) -> bool {
        self.get(name).is_some()
    }

    #[inline(never)]
    fn find_in_name_table(self, name: &str) -> Option<Self> {
        let table = self.tape.name_tables.as_ref()?.get(&self.index)?;
        let has_name = |index: &u32| Self { index: *index, ..self }.get_text() == name;
        let index = *table.indices.find(table.hasher.hash_one(name), has_name)?;
        Some(Self { index, ..self }.get_successor())
    }

    #[inline]
    fn get_successor(self) -> Self {
        Self { index: self.index + 1, ..self }
    }

    /// The node after this one and all that it contains.
    #[inline]
    fn get_sibling(self) -> Self {
        match self.entry() {
            Entry::Array(Extent { end, .. }) | Entry::Object(Extent { end, .. }) => {
                Self { index: end, ..self }
            }
            _ => self.get_successor(),
        }
    }
}

/// The items of an array.
#[derive(Clone)]
pub(crate) struct Items<'a> {
    next: Node<'a>,
    remaining: u32,
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Node<'a>> {
        self.remaining = self.remaining.checked_sub(1)?;
        let item = self.next;
        self.next = item.get_sibling();
        Some(item)
    }
}

/// The members of an object.
#[derive(Clone)]
pub(crate) struct Members<'a> {
    next_key: Node<'a>,
    remaining: u32,
}

impl<'a> Members<'a> {
    /// The first `length` members of `object`.
    #[inline]
    pub(super) fn new(object: Node<'a>, length: u32) -> Self {
        Self { next_key: object.get_successor(), remaining: length }
    }

    /// Finds the member `name` by a linear search.
    #[inline]
    pub(super) fn find_member(self, name: &str) -> Option<Node<'a>> {
        let mut key = self.next_key;
        for _ in 0..self.remaining {
            if let Entry::String(span) | Entry::Unescaped(span) = key.entry()
                && span.length as usize == name.len()
                && key.get_text() == name
            {
                return Some(key.get_successor());
            }
            key = key.get_successor().get_sibling();
        }
        None
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (&'a str, Node<'a>);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        self.remaining = self.remaining.checked_sub(1)?;
        let (name, member) = (self.next_key.get_text(), self.next_key.get_successor());
        self.next_key = member.get_sibling();
        Some((name, member))
    }
}
