//! Canonical JSON (RFC 8785), and the SHA-256 of it.
//!
//! Records have this as [`Record::canonical_json`](crate::Record::canonical_json) and
//! [`Record::content_digest`](crate::Record::content_digest). The functions here take any
//! `serde_json::Value`, and [`Canonical`] serves formats whose digest departs from the RFC.
//!
//! RFC 8785 writes each number as its nearest double. A fraction is rounded to that. Where it would
//! change the value of a whole number, this fails.

use std::cell::Cell;
use std::cmp::Ordering;

use jiter::{CompactFormat, JsonWriter};
use smallvec::SmallVec;

use crate::codec::{Buffer, Encode, EncodeObject, MemberWriter, Output};
use crate::message::quote;
use crate::types::Digits;
use crate::{Digest, Error, Limits, Map, Number, Rule, Value, Violation, rules};

/// The largest buffer that a thread keeps for its next digest.
const MAX_SCRATCH_BYTES: usize = 64 << 10;

thread_local! {
    static SCRATCH_BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// `value` as RFC 8785 writes it.
///
/// # Errors
///
/// If RFC 8785 would change the value of a whole number, a number is too large for a double, or the
/// value is nested deeper than [`Limits::MAX_DEPTH`].
pub fn to_vec(value: &serde_json::Value) -> Result<Vec<u8>, Error> {
    Canonical::RFC_8785.write(Buffer::new(), |writer| writer.serde_value(value))
}

/// The SHA-256 of [`to_vec`], and fails when that does.
pub fn digest(value: &serde_json::Value) -> Result<Digest, Error> {
    to_vec(value).map(Digest::of)
}

/// A way of writing canonical JSON: RFC 8785, or a producer's departure from it.
///
/// ```
/// use trueform_core::Value;
/// use trueform_core::canonical::Canonical;
///
/// let value: Value = r#"{"10": 1, "9": 2, "seal": 3}"#.parse()?;
/// assert_eq!(Canonical::RFC_8785.to_vec(&value)?, br#"{"10":1,"9":2,"seal":3}"#);
/// let shortest_first = |a: &str, b: &str| (a.len(), a).cmp(&(b.len(), b));
/// let own = Canonical { order: Some(shortest_first), leave_out: &["seal"], ..Canonical::RFC_8785 };
/// assert_eq!(own.to_vec(&value)?, br#"{"9":2,"10":1}"#);
/// # Ok::<(), trueform_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Canonical {
    /// The order of member names, in place of [`utf16_order`]. The fields of a generated type keep
    /// that order among themselves, and this one places its other members between them.
    pub order: Option<fn(&str, &str) -> Ordering>,
    /// The members to leave out of the outermost object.
    pub leave_out: &'static [&'static str],
    /// A member name to refuse at any depth, and the rule to cite.
    pub refuse: Option<(&'static str, &'static Rule)>,
    /// Whether to refuse a fraction that has more digits than a double keeps, and not round it.
    pub exact_fractions: bool,
}

impl Canonical {
    /// The standard itself.
    pub const RFC_8785: Self =
        Self { order: None, leave_out: &[], refuse: None, exact_fractions: false };

    /// The canonical bytes of a generated type or a [`Value`].
    ///
    /// # Errors
    ///
    /// If a whole number's value would change, or a member has the refused name.
    pub fn to_vec<T: Encode + ?Sized>(&self, value: &T) -> Result<Vec<u8>, Error> {
        self.write(Buffer::new(), |writer| value.encode(writer))
    }

    /// The SHA-256 of [`to_vec`](Self::to_vec), and fails when that does.
    pub fn digest<T: Encode + ?Sized>(&self, value: &T) -> Result<Digest, Error> {
        // During the teardown of a thread there is no scratch buffer.
        let scratch = SCRATCH_BUFFER.try_with(Cell::take).unwrap_or_default();
        let mut bytes = self.write(Buffer(scratch), |writer| value.encode(writer))?;
        let digest = Digest::of(&bytes);
        if bytes.capacity() <= MAX_SCRATCH_BYTES {
            bytes.clear();
            _ = SCRATCH_BUFFER.try_with(|scratch| scratch.set(bytes));
        }
        Ok(digest)
    }

    fn write(
        &self,
        mut buffer: Buffer,
        write: impl FnOnce(&mut Writer<'_>) -> Result<(), Violation>,
    ) -> Result<Vec<u8>, Error> {
        let mut writer = Writer { json: JsonWriter::new(&mut buffer), rules: *self, depth: 0 };
        write(&mut writer)?;
        writer.json.finish();
        Ok(buffer.0)
    }

    #[inline]
    fn order(&self, left: &str, right: &str) -> Ordering {
        match self.order {
            Some(order) => order(left, right),
            None => utf16_order(left, right),
        }
    }
}

/// Compares as UTF-16 code units would, without converting.
#[inline]
pub fn utf16_order(left: &str, right: &str) -> Ordering {
    // The two orders differ only in that U+E000 to U+FFFF, whose UTF-8 starts with EE or EF, come
    // after the surrogate pairs.
    let rank = |byte: u8| (matches!(byte, 0xEE | 0xEF), byte);
    match left.bytes().zip(right.bytes()).find(|(left, right)| left != right) {
        Some((left, right)) => rank(left).cmp(&rank(right)),
        None => left.len().cmp(&right.len()),
    }
}

type Sorted<'v, V> = SmallVec<[(&'v str, &'v V); 16]>;

struct Writer<'a> {
    json: JsonWriter<'a, CompactFormat, Buffer>,
    rules: Canonical,
    depth: usize,
}

impl Writer<'_> {
    #[inline]
    fn enter(&mut self) -> Result<(), Violation> {
        self.depth += 1;
        if self.depth > Limits::MAX_DEPTH {
            return Err(Limits::WIDEST.too_deep());
        }
        Ok(())
    }

    #[inline]
    fn is_left_out(&self, name: &str) -> bool {
        self.depth == 1 && self.rules.leave_out.contains(&name)
    }

    #[inline]
    fn items<T>(
        &mut self,
        items: &[T],
        write: impl Fn(&mut Self, &T) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        self.enter()?;
        let Ok(()) = self.json.start_array();
        for (index, item) in items.iter().enumerate() {
            write(self, item).map_err(|violation| violation.in_item(index))?;
        }
        let Ok(()) = self.json.end_array_of(items.is_empty());
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn braces(
        &mut self,
        members: impl FnOnce(&mut Self) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        self.enter()?;
        let Ok(()) = self.json.start_object();
        members(self)?;
        let Ok(()) = self.json.end_object();
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn sort<V>(&self, entries: &mut [(&str, &V)]) {
        entries.sort_unstable_by(|(left, _), (right, _)| self.rules.order(left, right));
    }

    /// Writes members whose names are data, in the order given.
    fn entries<V>(
        &mut self,
        entries: &[(&str, &V)],
        write: impl Fn(&mut Self, &V) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        for &(name, value) in entries {
            if let Some((_, rule)) = self.rules.refuse.filter(|(refused, _)| *refused == name) {
                let message = format!("the digest cannot cover a member named {}", quote(name));
                return Err(Violation::new(rule, message).in_member(name));
            }
            if !self.is_left_out(name) {
                let Ok(()) = self.json.write_key(name);
                write(self, value).map_err(|violation| violation.in_member(name))?;
            }
        }
        Ok(())
    }

    fn values<V: Encode>(&mut self, entries: &[(&str, &V)]) -> Result<(), Violation> {
        self.entries(entries, |writer, value| value.encode(writer))
    }

    fn sorted<'v, K: AsRef<str>, V>(&self, map: &'v Map<K, V>) -> Sorted<'v, V> {
        let mut sorted: Sorted<'_, V> = map.iter().map(|(k, v)| (k.as_ref(), v)).collect();
        self.sort(&mut sorted);
        sorted
    }

    /// Writes the known members of `object`, and `extra` among them.
    #[inline]
    fn merge<V: Encode>(
        &mut self,
        object: &impl EncodeObject,
        extra: &[(&str, &V)],
    ) -> Result<(), Violation> {
        self.braces(|writer| {
            let is_plain =
                extra.is_empty() && (writer.depth > 1 || writer.rules.leave_out.is_empty());
            let mut members = Members { writer, extra, is_plain };
            object.write_sorted(&mut members)?;
            if members.extra.is_empty() { Ok(()) } else { members.writer.values(members.extra) }
        })
    }

    /// Fails unless `number`, which no double stands for, may be rounded.
    #[cold]
    fn allow_rounding(&self, number: &Number) -> Result<(), Violation> {
        let rounded = number.rounded();
        if rounded.is_infinite() {
            Err(Number::too_large())
        } else if number.as_integer().is_some() {
            let mut buffer = ryu_js::Buffer::new();
            let (found, written) = (number.abridged(), buffer.format_finite(rounded));
            let message = format!("found {found}, which RFC 8785 would write as {written}");
            Err(Violation::new(&rules::INEXACT_INTEGER, message))
        } else if self.rules.exact_fractions {
            Err(number.inexact())
        } else {
            Ok(())
        }
    }

    fn serde_value(&mut self, value: &serde_json::Value) -> Result<(), Violation> {
        use serde_json::Value as Json;
        match value {
            Json::Null => self.null(),
            Json::Bool(value) => self.boolean(*value),
            Json::Number(number) => self.number(&number.try_into()?),
            Json::String(text) => self.text(text),
            Json::Array(items) => self.items(items, Self::serde_value),
            Json::Object(members) => {
                let mut sorted: Vec<_> = members.iter().map(|(k, v)| (k.as_str(), v)).collect();
                self.sort(&mut sorted);
                self.braces(|writer| writer.entries(&sorted, Self::serde_value))
            }
        }
    }
}

impl Output for &mut Writer<'_> {
    type Ok = ();
    type Error = Violation;

    fn report_error(self, violation: Violation) -> Result<(), Violation> {
        Err(violation)
    }

    #[inline]
    fn null(self) -> Result<(), Violation> {
        Ok(self.json.write_null()?)
    }

    #[inline]
    fn boolean(self, value: bool) -> Result<(), Violation> {
        Ok(self.json.write_bool(value)?)
    }

    fn number(self, value: &Number) -> Result<(), Violation> {
        if !value.fits_double() {
            self.allow_rounding(value)?;
        }
        Ok(match value.0 {
            Digits::Unsigned(value) => self.json.write_u64(value),
            Digits::Negative(value) => self.json.write_i64(value),
            _ => self.json.write_raw(ryu_js::Buffer::new().format_finite(value.rounded())),
        }?)
    }

    fn text(self, value: &str) -> Result<(), Violation> {
        Ok(self.json.write_str(value)?)
    }

    fn array<T: Encode>(self, items: &[T]) -> Result<(), Violation> {
        self.items(items, |writer, item| item.encode(writer))
    }

    fn map<K: AsRef<str>, V: Encode>(self, map: &Map<K, V>) -> Result<(), Violation> {
        let sorted = self.sorted(map);
        self.braces(|writer| writer.values(&sorted))
    }

    fn object<T: EncodeObject>(self, object: &T) -> Result<(), Violation> {
        if T::HAS_SEVERAL_MAPS {
            let extra = crate::codec::write_value::collect_extra(object);
            return self.merge(object, &self.sorted(&extra));
        }
        let mut open = OpenObject { writer: self, object, is_written: false };
        object.write_extra(&mut open)?;
        if open.is_written { Ok(()) } else { self.merge::<Value>(object, &[]) }
    }
}

/// Receives an object's extra members, of any type, and then writes the whole object.
struct OpenObject<'w, 'a, T> {
    writer: &'w mut Writer<'a>,
    object: &'w T,
    is_written: bool,
}

impl<T: EncodeObject> MemberWriter for OpenObject<'_, '_, T> {
    type Error = Violation;

    fn member<V: Encode + ?Sized>(&mut self, name: &str, value: &V) -> Result<(), Violation> {
        self.members(&Map::from_iter([(name, value)]))
    }

    #[inline]
    fn members<K: AsRef<str>, V: Encode>(&mut self, map: &Map<K, V>) -> Result<(), Violation> {
        self.is_written = !map.is_empty();
        if self.is_written {
            self.writer.merge(self.object, &self.writer.sorted(map))
        } else {
            Ok(())
        }
    }
}

/// Merges an object's other members into its known ones, which come already sorted.
struct Members<'w, 'a, V> {
    writer: &'w mut Writer<'a>,
    /// The other members that are still to be written, sorted.
    extra: &'w [(&'w str, &'w V)],
    /// Whether there is nothing to merge or to leave out.
    is_plain: bool,
}

impl<V: Encode> Members<'_, '_, V> {
    /// Writes the other members that precede `name`, and says whether to write `name`.
    fn write_preceding(&mut self, name: &str) -> Result<bool, Violation> {
        let precedes = |entry: &&(&str, _)| self.writer.rules.order(entry.0, name).is_lt();
        let (earlier, later) = self.extra.split_at(self.extra.iter().take_while(precedes).count());
        self.extra = later;
        if !earlier.is_empty() {
            self.writer.values(earlier)?;
        }
        Ok(!self.writer.is_left_out(name))
    }
}

impl<V: Encode> MemberWriter for Members<'_, '_, V> {
    type Error = Violation;

    // Inlined, a known member's name is a constant, and needs no search for escapes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn member<T: Encode + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), Violation> {
        if self.is_plain || self.write_preceding(name)? {
            let Ok(()) = self.writer.json.write_key(name);
            value.encode(&mut *self.writer).map_err(|violation| violation.in_member(name))?;
        }
        Ok(())
    }
}
