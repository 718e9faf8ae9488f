//! The traits for reading, and their implementations for the standard library's types.

use std::num::NonZeroU64;
use std::ops::Deref;

use super::Parser;
use crate::violation::Speculation;
use crate::{ErrorKind, Extra, IntegerLiteral, Map, Number, Text, Value, Violation, rules};

/// A type that reads itself from one JSON value, accepting just what its schema accepts.
pub trait Decode: Sized {
    /// Reads the value.
    fn decode<I: Input>(input: I) -> Result<Self, I::Error>;

    /// Reads a map with values of this type. With [`FromText::decode_open_map`], this dispatches
    /// `Map<Text, Value>` to [`Input::read_open_object`].
    #[doc(hidden)]
    #[inline]
    fn decode_map<K: FromText + AsRef<str>, I: Input>(input: I) -> Result<Map<K, Self>, I::Error> {
        input.object()
    }
}

/// A type that is written as a JSON string.
pub trait FromText: Sized {
    /// Checks and converts the string.
    fn from_text(text: &str) -> Result<Self, Violation>;

    /// Reads a map from names of this type to any values.
    #[doc(hidden)]
    #[inline]
    fn decode_open_map<I: Input>(input: I) -> Result<Map<Self, Value>, I::Error>
    where
        Self: AsRef<str>,
    {
        input.object()
    }
}

/// A type that is written as a JSON object.
pub trait DecodeObject: Sized {
    /// Reads all members.
    fn read<R: MemberReader>(reader: &mut R) -> Result<Self, R::Error>;
}

/// A union of objects, which one member's value tells apart.
pub trait DecodeTagged: Sized {
    /// The name of that member.
    const TAG: &'static str;

    /// Its value for each variant.
    const VARIANTS: &'static [&'static str];

    /// Reads the members of the variant at this index of [`VARIANTS`](Self::VARIANTS).
    fn read<R: MemberReader>(variant: usize, reader: &mut R) -> Result<Self, R::Error>;
}

/// The members that the schema names for a struct, or for one variant of an enum.
pub trait KnownMembers {
    /// Their names, in the schema's order.
    const NAMES: &'static [&'static str];

    /// For each of its fields for `patternProperties`, the patterns. No name matches those of two.
    const PATTERNS: &'static [&'static [TextCheck]] = &[];

    /// Returns the number of the entry of [`PATTERNS`](Self::PATTERNS) that `name` matches, which
    /// counts from 1, or else 0. Fails if a match exceeds its budget.
    #[inline]
    fn match_patterns(name: &str) -> Result<usize, Violation> {
        for (number, patterns) in (1..).zip(Self::PATTERNS) {
            for pattern in *patterns {
                match match_name(*pattern, name) {
                    Ok(()) => return Ok(number),
                    Err(limit) if limit.kind() == ErrorKind::Limit => {
                        return Err(limit.in_member(name));
                    }
                    Err(_) => {}
                }
            }
        }
        Ok(0)
    }
}

/// A `pattern`, a `format` or a length.
pub type TextCheck = fn(&str) -> Result<(), Violation>;

/// Runs `pattern` on a member name, whose mismatch is never reported.
#[inline]
fn match_name(pattern: TextCheck, name: &str) -> Result<(), Violation> {
    let _speculation = Speculation::enter();
    pattern(name)
}

/// An enum of strings that also takes strings it does not list.
pub trait Vocabulary: FromText {
    /// The strings that have variants of their own.
    const WORDS: &'static [&'static str];

    /// Whether the empty string is among the others.
    const ALLOWS_EMPTY: bool = false;
}

/// A type that needs more than one look at its JSON, which only the text back end can give.
pub trait Parse: Sized {
    /// Reads the value.
    fn parse(parser: &mut Parser<'_>) -> Result<Self, Violation>;
}

/// One JSON value that is about to be read. Each method fails on a value of another type.
pub trait Input: Sized {
    /// The back end's error.
    type Error;

    /// Turns a violation into the back end's error.
    fn error(violation: Violation) -> Self::Error;

    /// Reads `true` or `false`.
    fn boolean(self) -> Result<bool, Self::Error>;

    /// Reads a number. `expected` names the wanted kind, for the error.
    fn number(self, expected: &'static str) -> Result<Number, Self::Error>;

    /// Reads a number that has no fraction, and gives its value as well.
    #[inline]
    fn integer(self) -> Result<(Number, i128), Self::Error> {
        with_integer(self.number("an integer")?).map_err(Self::error)
    }

    /// Reads a string.
    fn text<T: FromText>(self) -> Result<T, Self::Error>;

    /// Reads an array.
    fn array<T: Decode>(self) -> Result<Vec<T>, Self::Error>;

    /// Reads an object.
    fn object<T: DecodeObject>(self) -> Result<T, Self::Error>;

    /// Reads an object with any members.
    #[inline]
    fn read_open_object(self) -> Result<Map, Self::Error> {
        self.object()
    }

    /// Reads an object as the variant that its tag selects, wherever the tag stands.
    fn tagged<T: DecodeTagged>(self) -> Result<T, Self::Error>;

    /// Reads `null` or a `T`.
    fn nullable<T: Decode>(self) -> Result<Option<T>, Self::Error>;

    /// Reads any value.
    fn any(self) -> Result<Value, Self::Error>;

    /// Reads a value from its JSON text. Another back end makes that text first.
    fn parse<T: Parse>(self) -> Result<T, Self::Error>;
}

/// The members of an object that is being read.
pub trait MemberReader {
    /// The back end's error.
    type Error;

    /// A member's name, borrowed from the input where that is possible.
    type Name: Deref<Target = str>;

    /// Turns a violation into the back end's error.
    fn error(violation: Violation) -> Self::Error;

    /// The next member's name. Its value must be read before the next call.
    fn next_name(&mut self) -> Result<Option<Self::Name>, Self::Error>;

    /// Reads the value of the member `name`.
    fn value<T: Decode>(&mut self, name: &str) -> Result<T, Self::Error>;

    /// Makes room for one more entry, within the limit on memory.
    #[inline]
    fn reserve<T>(&mut self, _entries: &mut Vec<T>) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Passes over the tag that selected the variant. Fails on a second one.
    fn skip_tag(&mut self, name: &str) -> Result<(), Self::Error>;

    /// Reads a known member into its slot. Fails if the slot is filled already. `name` must be the one
    /// that [`next_name`](Self::next_name) has just given.
    #[inline]
    fn fill<T: Decode>(&mut self, name: &str, slot: &mut Option<T>) -> Result<(), Self::Error> {
        fill::<Self, T>(name, slot, || self.value(name))
    }

    /// As [`fill`](Self::fill), for a member whose numbers are all integers of draft 4.
    #[inline]
    fn fill_literal<T: Decode>(
        &mut self,
        name: &str,
        slot: &mut Option<T>,
    ) -> Result<(), Self::Error> {
        let mut literal = slot.take().map(IntegerLiteral);
        self.fill(name, &mut literal)?;
        *slot = literal.map(|literal| literal.0);
        Ok(())
    }

    /// As [`fill`](Self::fill), for a member whose only valid value is `expected`.
    #[inline]
    fn fill_constant(
        &mut self,
        name: &str,
        slot: &mut Option<Value>,
        expected: impl Into<Value>,
    ) -> Result<(), Self::Error> {
        self.fill(name, slot)?;
        match (slot, expected.into()) {
            (Some(found), expected) if *found != expected => {
                Err(Self::error(Violation::not_among(found, &[expected]).in_member(name)))
            }
            _ => Ok(()),
        }
    }

    /// Keeps a member that the schema allows without naming it.
    fn keep<T, K: FromText + AsRef<str>, V: Decode, const PATTERN: usize>(
        &mut self,
        name: &str,
        extra: &mut Extra<T, K, V, PATTERN>,
    ) -> Result<(), Self::Error>
    where
        Self: Sized,
    {
        extra.read_unknown(name, false, self)
    }

    /// The error for a member that a closed object does not have.
    fn unknown(&self, name: &str, known: &[&str]) -> Self::Error {
        Self::error(Violation::unknown_member(name, known))
    }

    /// Takes a required member out of its slot.
    #[inline]
    fn require<T>(&self, name: &str, slot: Option<T>) -> Result<T, Self::Error> {
        slot.ok_or_else(|| Self::error(Violation::missing(name)))
    }
}

/// The body of [`MemberReader::fill`].
#[inline]
pub(super) fn fill<R: MemberReader + ?Sized, T>(
    name: &str,
    slot: &mut Option<T>,
    read: impl FnOnce() -> Result<T, R::Error>,
) -> Result<(), R::Error> {
    if slot.is_some() {
        return Err(R::error(Violation::repeated_member(name)));
    }
    *slot = Some(read()?);
    Ok(())
}

/// The index of the variant of `T` that a tag selects.
pub(super) struct Variant<T>(pub(super) usize, std::marker::PhantomData<T>);

impl<T: DecodeTagged> FromText for Variant<T> {
    fn from_text(tag: &str) -> Result<Self, Violation> {
        let index = T::VARIANTS.iter().position(|variant| *variant == tag);
        let index = index.ok_or_else(|| Violation::not_listed(tag, T::VARIANTS))?;
        Ok(Self(index, std::marker::PhantomData))
    }
}

impl<T: DecodeTagged> Decode for Variant<T> {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.text()
    }
}

impl Decode for bool {
    #[inline]
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.boolean()
    }
}

impl FromText for Text {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        Ok(Self::new(text))
    }

    #[inline]
    fn decode_open_map<I: Input>(input: I) -> Result<Map, I::Error> {
        input.read_open_object()
    }
}

impl Decode for Text {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.text()
    }
}

impl<T: Decode> Decode for Option<T> {
    #[inline]
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.nullable()
    }
}

impl<T: Decode> Decode for Box<T> {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        T::decode(input).map(Self::new)
    }
}

impl<T: Decode> Decode for Vec<T> {
    #[inline]
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        input.array()
    }
}

/// Pairs an integer with its value, which saturates past 128 bits.
#[inline]
pub(super) fn with_integer(number: Number) -> Result<(Number, i128), Violation> {
    match number.as_integer() {
        Some(integer) => Ok((number, integer)),
        None => Err(Violation::wrong_type(&number.abridged(), "an integer")),
    }
}

/// Reads an integer, whose bounds are the schema's own if given, and else those of 64 bits.
#[inline]
fn integer<T: TryFrom<i128>, I: Input>(
    input: I,
    minimum: Option<i64>,
    maximum: Option<i64>,
) -> Result<T, I::Error> {
    let (number, integer) = input.integer()?;
    if let Some(minimum) = minimum.filter(|minimum| integer < i128::from(*minimum)) {
        return Err(I::error(Violation::out_of_bounds(
            &rules::MINIMUM,
            number.abridged(),
            minimum,
        )));
    }
    if let Some(maximum) = maximum.filter(|maximum| integer > i128::from(*maximum)) {
        return Err(I::error(Violation::out_of_bounds(
            &rules::MAXIMUM,
            number.abridged(),
            maximum,
        )));
    }
    T::try_from(integer).map_err(|_| {
        let message =
            format!("found {}, expected an integer that fits in 64 bits", number.abridged());
        I::error(Violation::new(&rules::INTEGER_RANGE, message))
    })
}

macro_rules! decode_narrow_integers {
    ($($integer:ty),+) => {$(
        impl Decode for $integer {
            fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
                integer(input, Some(Self::MIN.into()), Some(Self::MAX.into()))
            }
        }
    )+};
}

decode_narrow_integers!(i8, i16, i32, u8, u16, u32);

impl Decode for i64 {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        integer(input, None, None)
    }
}

impl Decode for u64 {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        integer(input, Some(0), None)
    }
}

impl Decode for NonZeroU64 {
    fn decode<I: Input>(input: I) -> Result<Self, I::Error> {
        integer(input, Some(1), None)
            .map(|above_zero: u64| Self::MIN.saturating_add(above_zero - 1))
    }
}
