//! What a newtype checks.

use trueform_core::Number;
use trueform_schema::Format;

use super::Bounds;
use super::pattern::{Pattern, matches_every_string, parse_pattern};
use crate::ir::{Graph, Id, Subschema};

/// A feature of core that generated code can need. Each one turns on those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Feature {
    Regex,
    Formats,
    Idna,
}

/// The predicate of a wrapper.
#[derive(Debug)]
pub(crate) struct Check {
    /// All that the value must meet.
    pub(crate) subschemas: Vec<Id>,
    /// The part of that which the wrapped type does not enforce.
    pub(crate) residuals: Vec<Residual>,
    /// Whether a listed number must be written with no point or exponent, as in draft 4.
    pub(crate) requires_literal: bool,
    /// The subschema, the keyword if any, and the reason of each assertion that needs the predicate.
    pub(crate) reasons: Vec<(Id, Option<&'static str>, &'static str)>,
}

/// Some keywords of one subschema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Residual {
    pub(crate) id: Id,
    pub(crate) keywords: Keywords,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Keywords {
    All,
    AnyOf,
    OneOf,
    /// `minProperties` and `maxProperties`.
    MemberCount,
    /// The entry of `properties` that has this subschema.
    Property(Id),
    /// `not`, `if`, the dependencies, `contains`, `unevaluated*`, and references to a metaschema.
    Unenforced,
}

#[derive(Debug, Default)]
pub(crate) struct TextConstraints {
    pub(crate) length: Bounds,
    pub(crate) patterns: Vec<Pattern>,
    /// The patterns that need a regex engine.
    pub(crate) regexes: Vec<String>,
    pub(crate) formats: Vec<Format>,
}

/// A numeric keyword and its operand.
#[derive(Debug)]
pub(crate) struct Limit(pub(crate) LimitKind, pub(crate) Number);

/// The variants have the names of those of core's `Bound`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LimitKind {
    Minimum,
    Maximum,
    ExclusiveMinimum,
    ExclusiveMaximum,
    MultipleOf,
}

impl Feature {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Regex => "regex",
            Self::Formats => "formats",
            Self::Idna => "idna",
        }
    }

    pub(crate) fn for_format(format: Format) -> Option<Self> {
        match format {
            Format::DateTime => None,
            Format::IdnEmail | Format::IdnHostname => Some(Self::Idna),
            _ => Some(Self::Formats),
        }
    }
}

impl Residual {
    pub(crate) fn all(id: Id) -> Self {
        Self { id, keywords: Keywords::All }
    }
}

impl Keywords {
    pub(crate) fn includes(self, other: Self) -> bool {
        self == Self::All || self == other
    }

    /// Returns the entries of the `properties` of `subschema` that are among these keywords.
    pub(crate) fn select_properties(
        self,
        subschema: &Subschema,
    ) -> impl Iterator<Item = (&String, &Id)> {
        subschema.properties.iter().filter(move |it| self.includes(Self::Property(*it.1)))
    }

    /// Returns those of the `$ref` and the `allOf` of `id` that are among these keywords.
    pub(crate) fn select_conjuncts(self, graph: &Graph, id: Id) -> impl Iterator<Item = Id> {
        let conjuncts = graph[id].reference.iter().chain(&graph[id].all_of).copied();
        conjuncts.filter(move |id| {
            self == Self::All || self == Self::Unenforced && !graph[*id].is_in_document()
        })
    }
}

impl TextConstraints {
    pub(crate) fn from_subschemas<'a>(subschemas: impl IntoIterator<Item = &'a Subschema>) -> Self {
        let mut constraints = Self::default();
        for subschema in subschemas {
            constraints.length = constraints.length.intersect(subschema.length);
            subschema.pattern.iter().for_each(|source| constraints.add_pattern(source));
            constraints
                .formats
                .extend(subschema.asserted_format.filter(|it| !constraints.formats.contains(it)));
        }
        constraints
    }

    pub(crate) fn from_pattern(source: &str) -> Self {
        let mut constraints = Self::default();
        constraints.add_pattern(source);
        constraints
    }

    pub(crate) fn add_pattern(&mut self, source: &str) {
        match parse_pattern(source) {
            _ if matches_every_string(source) => {}
            Some(pattern) => self.patterns.push(pattern),
            None => self.regexes.push(source.into()),
        }
    }

    pub(crate) fn list_features(&self) -> impl Iterator<Item = Feature> {
        let formats = self.formats.iter().filter_map(|format| Feature::for_format(*format));
        formats.chain(self.regexes.first().map(|_| Feature::Regex))
    }
}

impl LimitKind {
    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::Minimum => "minimum",
            Self::Maximum => "maximum",
            Self::ExclusiveMinimum => "exclusiveMinimum",
            Self::ExclusiveMaximum => "exclusiveMaximum",
            Self::MultipleOf => "multipleOf",
        }
    }
}

impl Limit {
    pub(crate) fn list(subschema: &Subschema) -> impl Iterator<Item = Self> {
        let limits = [
            (LimitKind::Minimum, &subschema.minimum),
            (LimitKind::ExclusiveMinimum, &subschema.exclusive_minimum),
            (LimitKind::Maximum, &subschema.maximum),
            (LimitKind::ExclusiveMaximum, &subschema.exclusive_maximum),
            (LimitKind::MultipleOf, &subschema.multiple_of),
        ];
        limits.into_iter().filter_map(|(kind, operand)| Some(Self(kind, operand.clone()?)))
    }
}
