//! Type expressions, as a field has them.

use trueform_schema::{CountRange, Format};

use super::TypeId;
use crate::ir::TypeSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Builtin(Builtin),
    Named(TypeId),
    Generic(Generic, Vec<Self>),
    /// An integer or a collection, with bounds on its value or its length.
    Bounded(Box<Self>, Bounds),
    /// Any JSON value that has none of these types.
    Except(TypeSet),
    /// The path of a user's type, and the type that checks its JSON.
    Replaced(String, Box<Self>),
}

/// A type of the language or of core that has no parameters. Each variant has the name of its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Builtin {
    /// An integer of any size, which only checks the JSON of a replaced type.
    AnyInteger,
    Bool,
    DateTime,
    Digest,
    /// One of core's `strings`.
    Formatted(Format),
    HexDigest,
    I64,
    /// One of `i8` to `u32`.
    Narrow(NarrowInteger),
    Never,
    NonEmptyText,
    NonZeroU64,
    Null,
    Number,
    Text,
    Timestamp,
    U64,
    Value,
}

/// An integer type with fewer than 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NarrowInteger {
    pub(crate) name: &'static str,
    pub(crate) min: i64,
    pub(crate) max: i64,
}

impl NarrowInteger {
    /// Returns the type whose range is exactly `min..=max`.
    pub(crate) fn find(min: i64, max: i64) -> Option<Self> {
        let name = match (min, max) {
            (0, 0xff) => "u8",
            (0, 0xffff) => "u16",
            (0, 0xffff_ffff) => "u32",
            (-0x80, 0x7f) => "i8",
            (-0x8000, 0x7fff) => "i16",
            (-0x8000_0000, 0x7fff_ffff) => "i32",
            _ => return None,
        };
        Some(Self { name, min, max })
    }
}

/// A type of the language or of core that has parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Generic {
    Box,
    IntegerLiteral,
    Loose,
    Map,
    Option,
    Set,
    Tuple,
    Vec,
}

/// Inclusive bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub(crate) min: i64,
    pub(crate) max: Option<i64>,
}

impl Bounds {
    /// No count exceeds `i64::MAX`, so a greater maximum is none.
    pub(crate) fn intersect(self, counts: CountRange) -> Self {
        let max = counts.maximum.and_then(|max| max.try_into().ok()).filter(|max| *max < i64::MAX);
        Self {
            min: self.min.max(counts.minimum.try_into().unwrap_or(i64::MAX)),
            max: self.max.into_iter().chain(max).min(),
        }
    }
}

impl Generic {
    pub(crate) fn wrap(self, parameter: Type) -> Type {
        Type::Generic(self, vec![parameter])
    }

    /// Whether it stores its parameters on the heap.
    pub(crate) fn is_indirect(self) -> bool {
        matches!(self, Self::Box | Self::Map | Self::Set | Self::Vec)
    }
}

impl Type {
    pub(crate) const ANY: Self = Self::Builtin(Builtin::Value);
    pub(crate) const NEVER: Self = Self::Builtin(Builtin::Never);
    pub(crate) const NULL: Self = Self::Builtin(Builtin::Null);
    pub(crate) const TEXT: Self = Self::Builtin(Builtin::Text);

    pub(crate) fn is(&self, generic: Generic) -> bool {
        matches!(self, Self::Generic(own, _) if *own == generic)
    }

    /// Returns the first parameter if this is a `generic`, and else `self`.
    pub(crate) fn strip(&self, generic: Generic) -> &Self {
        match self {
            Self::Generic(own, parameters) if *own == generic => &parameters[0],
            _ => self,
        }
    }

    /// Returns `self` without its `IntegerLiteral`s, if every number in it is inside one.
    pub(crate) fn strip_literals(&self) -> Option<Self> {
        Some(match self {
            Self::Generic(Generic::IntegerLiteral, inner) => inner[0].clone(),
            Self::Generic(Generic::Loose, _) => return None,
            Self::Generic(Generic::Map, parameters) => Self::Generic(
                Generic::Map,
                vec![parameters[0].clone(), parameters[1].strip_literals()?],
            ),
            Self::Generic(generic, parameters) => {
                let parameters = parameters.iter().map(Self::strip_literals);
                Self::Generic(*generic, parameters.collect::<Option<_>>()?)
            }
            Self::Bounded(inner, bounds) => Self::Bounded(inner.strip_literals()?.into(), *bounds),
            _ => return None,
        })
    }

    pub(crate) fn or_null(self) -> Self {
        match self {
            Self::Builtin(Builtin::Never) => Self::NULL,
            Self::Builtin(Builtin::Null | Builtin::Value) | Self::Generic(Generic::Option, _) => {
                self
            }
            _ => Generic::Option.wrap(self),
        }
    }

    pub(crate) fn with_length(self, length: Bounds) -> Self {
        if length == Bounds::default() { self } else { Self::Bounded(self.into(), length) }
    }

    /// Returns `self` and its parameters, recursively. `inline_only` omits those on the heap.
    pub(crate) fn flatten(&self, inline_only: bool) -> Vec<&Self> {
        let parameters = match self {
            Self::Generic(generic, _) if inline_only && generic.is_indirect() => &[],
            Self::Generic(_, parameters) => &parameters[..],
            Self::Bounded(inner, _) => std::slice::from_ref(&**inner),
            Self::Replaced(_, inner) if !inline_only => std::slice::from_ref(&**inner),
            _ => &[],
        };
        [self].into_iter().chain(parameters.iter().flat_map(|ty| ty.flatten(inline_only))).collect()
    }

    /// Returns the named types in it. `inline_only` omits those on the heap.
    pub(crate) fn list_named(&self, inline_only: bool) -> impl Iterator<Item = TypeId> {
        let types = self.flatten(inline_only).into_iter();
        types.filter_map(|ty| if let Self::Named(id) = ty { Some(*id) } else { None })
    }

    /// Whether it has a user's type at any depth, apart from inside named types.
    pub(crate) fn has_replaced(&self) -> bool {
        self.flatten(false).into_iter().any(|ty| matches!(ty, Self::Replaced(..)))
    }

    /// Whether it holds a user's type that core's `Wrapper` can unwrap.
    pub(crate) fn is_wrapper(&self) -> bool {
        use Generic::{Map, Option, Set, Vec};
        match self {
            Self::Replaced(..) => true,
            Self::Generic(Map | Option | Set | Vec, parameters) => {
                parameters.last().is_some_and(Self::is_wrapper)
            }
            Self::Bounded(inner, _) => inner.is_wrapper(),
            _ => false,
        }
    }

    /// Replaces each named type in it. `inline_only` omits those on the heap.
    pub(crate) fn replace_named(&mut self, inline_only: bool, replace: &dyn Fn(TypeId) -> Self) {
        match self {
            Self::Named(id) => *self = replace(*id),
            Self::Generic(generic, parameters) if !(inline_only && generic.is_indirect()) => {
                parameters.iter_mut().for_each(|ty| ty.replace_named(inline_only, replace));
            }
            Self::Bounded(inner, _) => inner.replace_named(inline_only, replace),
            Self::Replaced(_, inner) if !inline_only => inner.replace_named(inline_only, replace),
            _ => {}
        }
    }
}
