//! What sampling and comparing need from a representation of JSON.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use crate::{Format, Json};

/// A JSON value that can be constructed, with the checks of scalars that its validator uses.
/// `trueform_core::Value` is one.
///
/// Its default is `null`, it displays as JSON text, and its numbers compare by their exact value.
pub trait Instance:
    Json<Number: Ord + Display + FromStr> + Default + Display + Eq + Hash + From<bool>
{
    /// A compiled pattern.
    type Regex: Debug;

    /// Creates a string.
    fn from_text(text: &str) -> Self;

    /// Creates an array.
    fn from_items(items: Vec<Self>) -> Self;

    /// Creates an object. No name is repeated in `members`.
    fn from_members<'a>(members: impl Iterator<Item = (&'a str, Self)>) -> Self;

    /// The string, if the value is one.
    fn as_text(&self) -> Option<&str>;

    /// The member `name`, if the value is an object that has it.
    fn get_member(&self, name: &str) -> Option<&Self>;

    /// Whether `number` is an integer times `divisor`.
    fn is_multiple_of(number: &Self::Number, divisor: &Self::Number) -> bool;

    /// Whether `number` is written with no fraction and no exponent.
    fn is_integer_literal(number: &Self::Number) -> bool;

    /// Whether `text` has `format`.
    fn has_format(text: &str, format: Format) -> bool;

    /// Compiles an ECMA-262 pattern. Returns `None` if `source` is invalid.
    fn compile_pattern(source: &str) -> Option<Self::Regex>;

    /// Whether `regex` was compiled with the `u` flag, and so matches code points.
    fn has_unicode_flag(regex: &Self::Regex) -> bool;

    /// Whether `regex` matches somewhere in `text`. Returns `None` if a limit leaves that undecided.
    fn is_match(regex: &Self::Regex, text: &str) -> Option<bool>;
}

/// Counts `value` and all values inside it. A long string counts as several.
pub(crate) fn count_values<V: Instance>(value: &V) -> usize {
    let children = value.items().iter().chain(value.members().map(|(_, member)| member));
    1 + value.as_text().map_or(0, str::len) / 16 + children.map(count_values).sum::<usize>()
}
