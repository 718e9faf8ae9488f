//! The back end that reads JSON text: one pass, no positions, no intermediate value.

use std::borrow::Cow;
use std::fmt::Display;

use jiter::Peek;

use super::cursor::Cursor;
use super::decode::{Variant, with_integer};
use super::union::Trials;
use super::{Decode, DecodeObject, DecodeTagged, FromText, Input, MemberReader, NameFilter, Parse};
use crate::source;
use crate::stack::StackMark;
use crate::tape::{self, Tape};
use crate::types::{Digits, SCANNED};
use crate::violation::Speculation;
use crate::{Diagnostic, Error, Extra, Finding, Limits, Map, Number, Value, Violation, rules};

/// From this size on, the memory that a text's values take is watched.
const LARGE_BYTES: usize = 512 << 10;

/// How much of the stack decoding may take. A standard thread has 2 MiB.
const STACK_BYTES: usize = 1 << 20;

/// What an allocator adds to each allocation.
const ALLOCATION_BYTES: usize = 16;

/// Allocators are fastest up to this size.
const SMALL_ALLOCATION_BYTES: usize = 1 << 10;

/// What each member of a large object takes in its index, and in the sorting for a digest.
const INDEX_BYTES: usize = 48;

/// Reads any generated type, record or not, as [`Record::from_slice`](crate::Record::from_slice)
/// reads a record.
#[inline]
pub fn from_slice<T: Decode>(json: &[u8], limits: Limits) -> Result<T, Error> {
    let text = source::as_text(json, limits)?;
    from_text(text, limits).map_err(|violation| diagnose(json, limits, violation.into()))
}

#[inline]
fn from_text<T: Decode>(text: &str, limits: Limits) -> Result<T, Violation> {
    let _suspension = Speculation::suspend();
    let mut parser = Parser::new(text, limits);
    // Failed trials get messages only in a second pass, if the first ends in an error.
    loop {
        #[cfg(feature = "regex")]
        let _reserve = crate::regex::SharedReserve::enter();
        match T::decode(&mut parser) {
            Ok(value) => return parser.cursor.finish().map(|()| value),
            // A refusal by the limit on memory must be quick.
            Err(violation) if violation.is(&rules::MEMORY) || !parser.trials.lacks_description => {
                return Err(violation);
            }
            Err(_) => {
                parser = Parser { trials: Trials::new_described(), ..Parser::new(text, limits) }
            }
        }
    }
}

/// Reads the text again to place `finding`. A fault in the JSON itself wins, wherever it is: a
/// schema violation in such text may be no more than its symptom.
#[cold]
pub(crate) fn diagnose(json: &[u8], limits: Limits, finding: Finding) -> Error {
    // A refusal by a limit must be quick.
    if finding.is(&rules::MEMORY) {
        return Error::located(rules::MEMORY.at("", finding.message), json, 0..0);
    }
    let mut repetition = None;
    let mut span = 0..0;
    let walked = source::walk(json, limits, |node| {
        if node.pointer == finding.pointer {
            span = node.get_span(&finding);
        }
        if repetition.is_none() {
            repetition = node.repetition();
        }
    });
    walked.err().unwrap_or_else(|| {
        let Diagnostic { finding, span, .. } = repetition.unwrap_or(Diagnostic::new(finding, span));
        Error::located(finding, json, span)
    })
}

#[cold]
pub(super) fn wrong_type(found: Peek, expected: &(impl Display + ?Sized)) -> Violation {
    let found = match found {
        Peek::Null => "null",
        Peek::True | Peek::False => "a boolean",
        Peek::String => "a string",
        Peek::Array => "an array",
        Peek::Object => "an object",
        _ => "a number",
    };
    Violation::new_lazy(&rules::TYPE, || Violation::describe_wrong_type(found, &expected))
}

/// The state of reading one JSON text.
#[derive(Debug)]
pub struct Parser<'a> {
    pub(crate) cursor: Cursor<'a>,
    pub(crate) limits: Limits,
    depth: usize,
    /// The bytes that have been allocated for arrays, objects and long numbers.
    held: usize,
    stack_start: StackMark,
    pub(super) trials: Trials,
    /// How many members of the object that ended last went to fields of their own.
    pub(crate) fields_filled: usize,
    /// Whether an object whose schema allows any content is only checked, and parsed on first use.
    defers_objects: bool,
    /// The memory for checking such an object.
    pub(crate) scratch_entries: Vec<tape::Entry>,
}

/// A place to go back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    at: usize,
    depth: usize,
    held: usize,
}

impl<'a> Parser<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str, limits: Limits) -> Self {
        Self {
            cursor: Cursor::new(text),
            limits,
            depth: 0,
            held: 0,
            stack_start: StackMark::default(),
            trials: Trials::default(),
            fields_filled: 0,
            // `expansion` does not apply when a deferred object is parsed.
            defers_objects: text.len() < LARGE_BYTES
                || limits.expansion() == usize::MAX && text.len() <= Tape::MAX_BYTES,
            scratch_entries: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark { at: self.cursor.at, depth: self.depth, held: self.held }
    }

    #[inline]
    pub(crate) fn go_back(&mut self, Mark { at, depth, held }: Mark) {
        (self.cursor.at, self.depth, self.held) = (at, depth, held);
    }

    /// How many bytes have been read.
    #[inline]
    pub(super) fn position(&self) -> usize {
        self.cursor.at
    }

    /// Fails if little of a standard thread's stack is left. A large type that holds itself can
    /// use that up within the limit on depth, above all in a debug build.
    #[inline]
    pub fn ensure_stack(&self) -> Result<(), Violation> {
        if self.stack_start.count_used_bytes() < STACK_BYTES {
            return Ok(());
        }
        let message = format!("nested {} levels deep, which is too deep for the stack", self.depth);
        Err(Violation::new(&rules::DEPTH, message))
    }

    /// The first byte of the next value.
    #[inline]
    pub(super) fn peek(&mut self) -> Peek {
        Peek::new(self.cursor.peek())
    }

    /// Steps into the array or object that must come next, and counts its level.
    #[inline]
    pub(crate) fn enter(&mut self, bracket: u8, expected: &str) -> Result<(), Violation> {
        if !self.cursor.eat(bracket) {
            return Err(wrong_type(self.peek(), expected));
        }
        self.depth += 1;
        if self.depth > self.limits.depth() { Err(self.limits.too_deep()) } else { Ok(()) }
    }

    /// Reads a number that is not a small integer.
    #[inline(never)]
    fn other_number(&mut self, expected: &str) -> Result<Number, Violation> {
        let found = self.peek();
        if !found.is_num() {
            return Err(wrong_type(found, expected));
        }
        let number = match self.cursor.number()? {
            (literal, true) => Number::from_literal(literal),
            (literal, false) => Number::from_long_literal(literal),
        };
        match number.0 {
            Digits::Literal(_) if self.limits.exact_numbers => Err(number.inexact()),
            Digits::Literal(_) => self.hold(2 * ALLOCATION_BYTES).map(|()| number),
            _ => Ok(number),
        }
    }

    #[inline]
    fn small_integer(&mut self) -> Option<u64> {
        self.cursor.peek();
        self.cursor.small_integer()
    }

    #[inline]
    pub(super) fn members(&mut self) -> Result<Members<'_, 'a>, Violation> {
        self.enter(b'{', "an object")?;
        Ok(Members {
            parser: self,
            started: false,
            base: 0,
            filled: 0,
            tag_read: false,
            unknown_names: NameFilter::default(),
        })
    }

    #[inline]
    fn member<T: Decode>(&mut self, name: &str) -> Result<T, Violation> {
        T::decode(self).map_err(|violation| violation.in_member(name))
    }

    /// It takes no [`Members`], so that those can stay in registers.
    #[inline]
    fn fill<T: Decode>(&mut self, name: &str, slot: &mut Option<T>) -> Result<(), Violation> {
        super::decode::fill::<Members<'_, '_>, T>(name, slot, || self.member(name))
    }

    /// Makes room for one more item, and counts the memory.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>) -> Result<(), Violation> {
        if items.len() == items.capacity() {
            let more = self.growth(items.len(), size_of::<T>())?;
            if items.is_empty() {
                *items = Vec::with_capacity(more);
            } else {
                items.reserve_exact(more);
            }
        }
        Ok(())
    }

    /// Reads the name of an object's next member, or else its end. Also gives the offset of the value
    /// less `name.len()`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_name(
        &mut self,
        is_first: bool,
    ) -> Result<Option<(Cow<'a, str>, usize)>, Violation> {
        match self.cursor.usual_name(is_first) {
            Some((name, base)) => Ok(Some((Cow::Borrowed(name), base))),
            None if self.cursor.eat(b'}') => {
                self.depth -= 1;
                Ok(None)
            }
            None => {
                let name = self.cursor.name(is_first)?;
                let base = self.cursor.at - name.len();
                Ok(Some((name, base)))
            }
        }
    }

    /// By how many items a full `Vec` grows. In a large text, little room is left unused.
    #[inline]
    fn growth(&mut self, length: usize, item_bytes: usize) -> Result<usize, Violation> {
        if self.cursor.len() < LARGE_BYTES {
            // Each reallocation costs as much as several items.
            let factor = if 4 * length * item_bytes <= SMALL_ALLOCATION_BYTES { 3 } else { 1 };
            return Ok((factor * length).max(4));
        }
        let is_unlimited = self.limits.expansion() == usize::MAX;
        let initial_capacity = if is_unlimited && item_bytes <= ALLOCATION_BYTES { 2 } else { 1 };
        let more = if length < 64 { length.max(initial_capacity) } else { length / 8 };
        self.hold(more * item_bytes + if length == 0 { ALLOCATION_BYTES } else { 0 })?;
        Ok(more)
    }

    /// Counts memory. Being far ahead of the limit is refused at once, so that refusals are quick.
    fn hold(&mut self, bytes: usize) -> Result<(), Violation> {
        self.held += bytes;
        let (free, times) = (self.limits.free_memory, self.limits.expansion());
        let earned = self.position().saturating_mul(times).saturating_add(free);
        let most = self.cursor.len().saturating_mul(times).max(free);
        if self.held > earned.min(most) { Err(self.limits.too_dense()) } else { Ok(()) }
    }

    /// Looks ahead for the tag of the object that comes next.
    fn find_variant<T: DecodeTagged>(&mut self) -> Result<usize, Violation> {
        let mut members = self.members()?;
        while let Some(name) = members.next_name()? {
            if name == T::TAG {
                return members.value::<Variant<T>>(&name).map(|variant| variant.0);
            }
            members.parser.skip()?;
        }
        Err(Violation::missing(T::TAG))
    }

    /// Moves to the item at `index` of an array, and says whether there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_item(&mut self, index: usize) -> Result<bool, Violation> {
        if index == 0 {
            self.enter(b'[', "an array")?;
        }
        let has_item = self.cursor.next_item(index == 0)?;
        self.depth -= usize::from(!has_item);
        Ok(has_item)
    }

    /// Passes over a value, and fails on a number in it that has a point or an exponent.
    pub(crate) fn check_integer_literals(&mut self) -> Result<(), Violation> {
        match self.peek() {
            Peek::Array => {
                let mut index = 0;
                while self.next_item(index)? {
                    self.check_integer_literals().map_err(|violation| violation.in_item(index))?;
                    index += 1;
                }
            }
            Peek::Object => {
                let mut members = self.members()?;
                while let Some(name) = members.next_name()? {
                    let result = members.parser.check_integer_literals();
                    result.map_err(|violation| violation.in_member(&name))?;
                }
            }
            found if found.is_num() => {
                let number = self.number("an integer")?;
                if !number.is_integer_literal() {
                    return Err(Violation::not_integer_literal(&number));
                }
            }
            _ => self.cursor.skip_scalar()?,
        }
        Ok(())
    }

    /// Passes over a value.
    pub(crate) fn skip(&mut self) -> Result<(), Violation> {
        match self.peek() {
            Peek::Array => {
                let mut index = 0;
                while self.next_item(index)? {
                    self.skip()?;
                    index += 1;
                }
            }
            Peek::Object => {
                let mut members = self.members()?;
                while members.next_name()?.is_some() {
                    members.parser.skip()?;
                }
            }
            _ => self.cursor.skip_scalar()?,
        }
        Ok(())
    }
}

impl Input for &mut Parser<'_> {
    type Error = Violation;

    #[inline]
    fn error(violation: Violation) -> Violation {
        violation
    }

    #[inline]
    fn boolean(self) -> Result<bool, Violation> {
        match self.peek() {
            Peek::True => self.cursor.literal("true").map(|()| true),
            Peek::False => self.cursor.literal("false").map(|()| false),
            found => Err(wrong_type(found, "a boolean")),
        }
    }

    #[inline]
    fn number(self, expected: &'static str) -> Result<Number, Violation> {
        self.small_integer().map_or_else(|| self.other_number(expected), |small| Ok(small.into()))
    }

    #[inline]
    fn integer(self) -> Result<(Number, i128), Violation> {
        if let Some(small) = self.small_integer() {
            return Ok((small.into(), small.into()));
        }
        with_integer(self.other_number("an integer")?)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text<T: FromText>(self) -> Result<T, Violation> {
        let found = self.peek();
        if found != Peek::String {
            return Err(wrong_type(found, "a string"));
        }
        match self.cursor.plain_string() {
            Some(text) => T::from_text(text),
            None => self.cursor.escaped_string(T::from_text),
        }
    }

    fn array<T: Decode>(self) -> Result<Vec<T>, Violation> {
        let mut items = Vec::new();
        while self.next_item(items.len())? {
            self.reserve(&mut items)?;
            match T::decode(&mut *self) {
                Ok(item) => items.push(item),
                Err(violation) => return Err(violation.in_item(items.len())),
            }
        }
        Ok(items)
    }

    #[inline]
    fn object<T: DecodeObject>(self) -> Result<T, Violation> {
        T::read(&mut self.members()?)
    }

    fn tagged<T: DecodeTagged>(self) -> Result<T, Violation> {
        let start = self.mark();
        let variant = self.find_variant::<T>()?;
        self.go_back(start);
        T::read(variant, &mut self.members()?)
    }

    #[inline]
    fn nullable<T: Decode>(self) -> Result<Option<T>, Violation> {
        match self.peek() {
            Peek::Null => self.cursor.literal("null").map(|()| None),
            _ => T::decode(self).map(Some),
        }
    }

    fn read_open_object(self) -> Result<Map, Violation> {
        // A caller who asks for a whole text as a `Value` is going to read it.
        self.defers_objects &= self.depth > 0;
        if !self.defers_objects {
            return self.object();
        }
        self.cursor.peek();
        let start = self.position();
        let member_count = Tape::check_object(self)?;
        self.fields_filled = 0;
        Ok(Map::from_checked_text(
            self.cursor.text.get(start..self.position()).unwrap_or_default(),
            member_count,
        ))
    }

    fn any(self) -> Result<Value, Violation> {
        self.defers_objects &= self.depth > 0;
        match self.peek() {
            Peek::String => self.text().map(Value::String),
            Peek::Array => self.array().map(Value::Array),
            Peek::Object => self.read_open_object().map(Value::Object),
            Peek::True | Peek::False => self.boolean().map(Value::Bool),
            Peek::Null => self.cursor.literal("null").map(|()| Value::Null),
            _ => self.number("a value").map(Value::Number),
        }
    }

    #[inline]
    fn parse<T: Parse>(self) -> Result<T, Violation> {
        T::parse(self)
    }
}

pub(super) struct Members<'p, 'a> {
    pub(super) parser: &'p mut Parser<'a>,
    started: bool,
    /// Where the last member's value starts, less the length of its name.
    base: usize,
    filled: usize,
    tag_read: bool,
    unknown_names: NameFilter,
}

impl<'a> MemberReader for Members<'_, 'a> {
    type Error = Violation;
    type Name = Cow<'a, str>;

    #[inline]
    fn error(violation: Violation) -> Violation {
        violation
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_name(&mut self) -> Result<Option<Cow<'a, str>>, Violation> {
        let is_first = !std::mem::replace(&mut self.started, true);
        let Some((name, base)) = self.parser.next_name(is_first)? else {
            self.parser.fields_filled = self.filled;
            return Ok(None);
        };
        self.base = base;
        Ok(Some(name))
    }

    #[inline]
    fn value<T: Decode>(&mut self, name: &str) -> Result<T, Violation> {
        self.parser.member(name)
    }

    // Inlined in an arm of a `match`, the length of the name is a constant. The processor can then go
    // on to the value before the search for the name's end has finished.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill<T: Decode>(&mut self, name: &str, slot: &mut Option<T>) -> Result<(), Violation> {
        debug_assert!((self.base + name.len()).abs_diff(self.parser.position()) <= 1, "{name}");
        self.parser.cursor.at = self.base + name.len();
        self.filled += 1;
        self.parser.fill(name, slot)
    }

    #[inline]
    fn reserve<T>(&mut self, entries: &mut Vec<T>) -> Result<(), Violation> {
        if entries.len() >= SCANNED {
            self.parser.hold(INDEX_BYTES)?;
        }
        self.parser.reserve(entries)
    }

    fn keep<T, K: FromText + AsRef<str>, V: Decode, const PATTERN: usize>(
        &mut self,
        name: &str,
        extra: &mut Extra<T, K, V, PATTERN>,
    ) -> Result<(), Violation> {
        let is_new = self.unknown_names.insert(name);
        extra.read_unknown(name, is_new, self)
    }

    fn skip_tag(&mut self, name: &str) -> Result<(), Violation> {
        if std::mem::replace(&mut self.tag_read, true) {
            return Err(Violation::repeated_member(name));
        }
        self.parser.skip()
    }
}
