//! Reads JSON text into a [`Tape`]. It accepts exactly the texts that a [`Value`](crate::Value) does.

use std::borrow::Cow;
use std::hash::BuildHasher;

use super::{Entry, Extent, MAX_SCANNED_MEMBERS, Members, NameTable, Node, Span, Tape};
use crate::Violation;
use crate::codec::{Input, NameFilter, Parser};
#[cfg(feature = "validate")]
use crate::{Error, Limits, codec::read_text, source};

/// The most entries that are allocated before any is read.
const MAX_INITIAL_ENTRIES: usize = 4096;

/// As [`MAX_INITIAL_ENTRIES`], for a part of a text. Allocators are fastest up to about 1 KiB.
const MAX_SCRATCH_ENTRIES: usize = 80;

impl<'a> Tape<'a> {
    /// The most bytes of text that a tape can index.
    pub(crate) const MAX_BYTES: usize = u32::MAX as usize;

    /// Reads `json`, which may have at most [`MAX_BYTES`](Self::MAX_BYTES) whatever `limits` allow.
    #[cfg(feature = "validate")]
    #[inline]
    pub(crate) fn read(json: &'a [u8], limits: Limits) -> Result<Self, Error> {
        let limits = limits.with_bytes(limits.bytes().min(Self::MAX_BYTES));
        let text = source::as_text(json, limits)?;
        let mut parser = Parser::new(text, limits);
        let mut tape = Self::new(text, Vec::with_capacity(estimate_entry_count(text)));
        match tape.read_value(&mut parser).and_then(|()| parser.cursor.finish()) {
            Ok(()) => Ok(tape),
            Err(violation) => Err(read_text::diagnose(json, limits, violation.into())),
        }
    }

    /// Checks the object that comes next in `parser`, and returns its number of members.
    pub(crate) fn check_object(parser: &mut Parser<'a>) -> Result<usize, Violation> {
        let mut tape = Self::new(parser.cursor.text, std::mem::take(&mut parser.scratch_entries));
        tape.entries.clear();
        tape.entries.reserve(estimate_entry_count(tape.text).min(MAX_SCRATCH_ENTRIES));
        tape.read_object(parser)?;
        let member_count = tape.root().len();
        parser.scratch_entries = tape.entries;
        Ok(member_count)
    }

    #[inline]
    fn count_entries(&self) -> u32 {
        self.entries.len() as u32
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, parser: &mut Parser<'a>, entry: Entry) -> Result<(), Violation> {
        if self.entries.len() == self.entries.capacity() {
            std::hint::cold_path();
            parser.reserve(&mut self.entries)?;
            self.entries.push(entry);
        } else {
            // This arm needs no second test of the capacity.
            self.entries.push(entry);
        }
        Ok(())
    }

    /// `part` must be a slice of the text.
    #[inline]
    fn get_span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span { start: start as u32, length: part.len() as u32 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_value(&mut self, parser: &mut Parser<'a>) -> Result<(), Violation> {
        let cursor = &mut parser.cursor;
        let entry = match cursor.peek() {
            b'"' => match cursor.plain_string() {
                Some(text) => Entry::String(self.get_span(text)),
                None => {
                    cursor.escaped_string(|text| Ok(store_unescaped(&mut self.unescaped, text)))?
                }
            },
            b'{' => return self.read_object(parser),
            b'[' => return self.read_array(parser),
            b't' => cursor.literal("true").map(|()| Entry::Bool(true))?,
            b'f' => cursor.literal("false").map(|()| Entry::Bool(false))?,
            b'n' => cursor.literal("null").map(|()| Entry::Null)?,
            _ => return self.read_number(parser),
        };
        self.push(parser, entry)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_number(&mut self, parser: &mut Parser<'a>) -> Result<(), Violation> {
        if parser.limits.exact_numbers {
            check_number_is_exact(parser)?;
        }
        let (text, is_integer) = parser.cursor.number()?;
        let span = self.get_span(text);
        self.push(parser, if is_integer { Entry::Integer(span) } else { Entry::Number(span) })
    }

    #[inline(never)]
    fn read_array(&mut self, parser: &mut Parser<'a>) -> Result<(), Violation> {
        let (index, mut length) = (self.entries.len(), 0);
        self.push(parser, Entry::Null)?;
        while parser.next_item(length)? {
            self.read_value(parser).map_err(|violation| violation.in_item(length))?;
            length += 1;
        }
        self.entries[index] =
            Entry::Array(Extent { child_count: length as u32, end: self.count_entries() });
        Ok(())
    }

    #[inline(never)]
    fn read_object(&mut self, parser: &mut Parser<'a>) -> Result<(), Violation> {
        let (index, mut length, mut filter) = (self.count_entries(), 0, NameFilter::default());
        self.push(parser, Entry::Null)?;
        parser.enter(b'{', "an object")?;
        while let Some((name, _)) = parser.next_name(length == 0)? {
            let name_index = self.count_entries();
            let entry = match name {
                Cow::Borrowed(name) => Entry::String(self.get_span(name)),
                Cow::Owned(ref name) => store_unescaped(&mut self.unescaped, name),
            };
            if !filter.insert(&name) && length <= MAX_SCANNED_MEMBERS {
                self.check_name_is_new(index, length, &name)?;
            }
            self.push(parser, entry)?;
            self.read_value(parser)
                .map_err(|violation| self.add_member_to_pointer(violation, name_index))?;
            length += 1;
        }
        let extent = Extent { child_count: length, end: self.count_entries() };
        self.entries[index as usize] = Entry::Object(extent);
        if length > MAX_SCANNED_MEMBERS { self.build_name_table(index) } else { Ok(()) }
    }

    #[cold]
    fn add_member_to_pointer(&self, violation: Violation, name_index: u32) -> Violation {
        violation.in_member(Node { tape: self, index: name_index }.get_text())
    }

    /// Compares `name` with the first `length` names of the object at `index`.
    #[inline(never)]
    fn check_name_is_new(&self, index: u32, length: u32, name: &str) -> Result<(), Violation> {
        let members = Members::new(Node { tape: self, index }, length);
        members.find_member(name).map_or(Ok(()), |_| Err(Violation::repeated_member(name)))
    }

    #[inline(never)]
    fn build_name_table(&mut self, index: u32) -> Result<(), Violation> {
        let (tape, mut table) = (&*self, NameTable::default());
        let get_name = |index: &u32| Node { tape, index: *index }.get_text();
        let hash_name = |index: &u32| table.hasher.hash_one(get_name(index));
        let object = Node { tape, index };
        table.indices.reserve(object.len(), hash_name);
        for key in object.keys() {
            let (hash, name) = (hash_name(&key.index), key.get_text());
            if table.indices.find(hash, |other| get_name(other) == name).is_some() {
                return Err(Violation::repeated_member(name));
            }
            table.indices.insert_unique(hash, key.index, hash_name);
        }
        self.name_tables.get_or_insert_default().insert(index, table);
        Ok(())
    }
}

fn estimate_entry_count(text: &str) -> usize {
    (text.len() / 6 + 4).min(MAX_INITIAL_ENTRIES)
}

#[cold]
fn check_number_is_exact(parser: &mut Parser<'_>) -> Result<(), Violation> {
    let start = parser.mark();
    parser.number("a value")?;
    parser.go_back(start);
    Ok(())
}

fn store_unescaped(unescaped: &mut String, text: &str) -> Entry {
    let start = unescaped.len() as u32;
    unescaped.push_str(text);
    Entry::Unescaped(Span { start, length: text.len() as u32 })
}
