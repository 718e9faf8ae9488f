//! What lets a string with a bounded length be used like a plain one.

use std::fmt;
use std::str::FromStr;

use super::{Bounded, Measured};
use crate::codec::FromText;
use crate::{Rule, Text, Violation, rules};

/// JSON Schema counts characters, and not bytes.
impl Measured for Text {
    const RULES: [Rule; 2] = [rules::MIN_LENGTH, rules::MAX_LENGTH];

    #[inline]
    fn measure(&self) -> i64 {
        self.chars().count() as i64
    }
}

impl<const MIN: i64, const MAX: i64> FromText for Bounded<Text, MIN, MAX> {
    #[inline]
    fn from_text(text: &str) -> Result<Self, Violation> {
        Self::new(text.into())
    }
}

impl<const MIN: i64, const MAX: i64> FromStr for Bounded<Text, MIN, MAX> {
    type Err = Violation;

    fn from_str(text: &str) -> Result<Self, Violation> {
        Self::from_text(text)
    }
}

impl<const MIN: i64, const MAX: i64> TryFrom<&str> for Bounded<Text, MIN, MAX> {
    type Error = Violation;

    fn try_from(text: &str) -> Result<Self, Violation> {
        Self::from_text(text)
    }
}

impl<const MIN: i64, const MAX: i64> TryFrom<String> for Bounded<Text, MIN, MAX> {
    type Error = Violation;

    fn try_from(text: String) -> Result<Self, Violation> {
        Self::new(text.into())
    }
}

impl<const MIN: i64, const MAX: i64> AsRef<str> for Bounded<Text, MIN, MAX> {
    #[inline]
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl<const MIN: i64, const MAX: i64> fmt::Display for Bounded<Text, MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl<const MIN: i64, const MAX: i64> PartialEq<str> for Bounded<Text, MIN, MAX> {
    fn eq(&self, other: &str) -> bool {
        self.0 == other
    }
}

impl<const MIN: i64, const MAX: i64> PartialEq<&str> for Bounded<Text, MIN, MAX> {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}
