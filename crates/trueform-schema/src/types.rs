//! Sets of JSON types.

use std::ops::{BitAnd, BitOr, Not};

/// A set of JSON types. [`NUMBER`](Self::NUMBER) includes [`INTEGER`](Self::INTEGER).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TypeSet(u8);

#[allow(missing_docs, reason = "the constants are named after the values of `type`")]
impl TypeSet {
    pub const NONE: Self = Self(0);
    pub const NULL: Self = Self(1);
    pub const BOOLEAN: Self = Self(1 << 1);
    pub const INTEGER: Self = Self(1 << 2);
    pub const NUMBER: Self = Self(3 << 2);
    /// The numbers that are not integers.
    pub(crate) const FRACTION: Self = Self(1 << 3);
    pub const STRING: Self = Self(1 << 4);
    pub const ARRAY: Self = Self(1 << 5);
    pub const OBJECT: Self = Self(1 << 6);
    pub const ALL: Self = Self((1 << 7) - 1);
}

const NAMES: [(TypeSet, &str); 7] = [
    (TypeSet::NULL, "null"),
    (TypeSet::BOOLEAN, "boolean"),
    (TypeSet::INTEGER, "integer"),
    (TypeSet::NUMBER, "number"),
    (TypeSet::STRING, "string"),
    (TypeSet::ARRAY, "array"),
    (TypeSet::OBJECT, "object"),
];

impl TypeSet {
    /// The set for one value of the keyword `type`.
    pub fn from_name(name: &str) -> Option<Self> {
        NAMES.iter().find(|(_, known)| *known == name).map(|(types, _)| *types)
    }

    /// The values of the keyword `type` for this set.
    pub fn names(self) -> impl Iterator<Item = &'static str> + Clone {
        self.iter().filter_map(|one| Some(NAMES.iter().find(|(types, _)| *types == one)?.1))
    }

    /// Each type in the set. The integers and the other numbers count as one.
    pub fn iter(self) -> impl Iterator<Item = Self> + Clone {
        [Self::NULL, Self::BOOLEAN, Self::NUMBER, Self::STRING, Self::ARRAY, Self::OBJECT]
            .into_iter()
            .map(move |one| one & self)
            .filter(|one| !one.is_empty())
    }

    /// Whether it has exactly one type, where the integers and the other numbers count as one.
    pub fn is_single(self) -> bool {
        self.iter().count() == 1
    }

    /// Whether no value has a type in the set.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Whether some value has a type in both sets.
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether `other` is a subset.
    pub fn contains(self, other: Self) -> bool {
        self & other == other
    }

    /// Whether it has the integers and no other number.
    pub fn has_only_integers(self) -> bool {
        self & Self::NUMBER == Self::INTEGER
    }
}

impl FromIterator<Self> for TypeSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl BitAnd for TypeSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for TypeSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for TypeSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(Self::ALL.0 & !self.0)
    }
}
