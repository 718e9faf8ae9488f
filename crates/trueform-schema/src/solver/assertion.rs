//! The ways in which a value can violate a subschema: by one of its own assertions, or through a child.

use super::conjunction::{Fact, Literal, Selector};
use crate::children::Edge;
use crate::{CountRange, Id, Instance, Subschema, TypeSet};

/// One assertion of a subschema. An index refers to the order of the keyword's operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assertion {
    Required(usize),
    Type,
    Const,
    Enum,
    Minimum,
    Maximum,
    ExclusiveMinimum,
    ExclusiveMaximum,
    MultipleOf,
    MinLength,
    MaxLength,
    Pattern,
    MinItems,
    MaxItems,
    UniqueItems,
    MinContains,
    MaxContains,
    MinProperties,
    MaxProperties,
    DependentRequired(usize, usize),
    Not,
    AnyOf,
    /// At least one branch of `oneOf` accepts the value.
    OneOfAny,
    /// At most one does.
    OneOfExclusive,
    Format,
    IntegerLiteral,
}

impl Edge {
    /// Whether the child applies to the same value as its parent.
    pub(crate) fn is_in_place(self) -> bool {
        use Edge::{AnyOf, Conjunct, DependentSchema, Else, If, Not, OneOf, Then};
        matches!(self, Conjunct | AnyOf(_) | OneOf(_) | Not | If | Then | Else | DependentSchema(_))
    }

    /// Whether the parent rejects every value of which the child rejects the part that it applies to.
    pub(crate) fn is_mandatory(self) -> bool {
        !matches!(self, Self::AnyOf(_) | Self::OneOf(_) | Self::Contains | Self::Not | Self::If)
    }
}

fn count_below(minimum: u64) -> CountRange {
    CountRange { minimum: 0, maximum: Some(minimum.saturating_sub(1)) }
}

fn count_above(range: CountRange) -> Option<CountRange> {
    Some(CountRange { minimum: range.maximum?.saturating_add(1), maximum: None })
}

impl<V: Instance> Subschema<V> {
    /// Its own assertions. Those on which validators can differ come last.
    pub(crate) fn list_assertions(&self) -> Vec<Assertion> {
        let contains_count = self.contains.map(|contains| contains.count).unwrap_or_default();
        let candidates = [
            (Assertion::Type, self.types != TypeSet::ALL),
            (Assertion::Const, self.const_.is_some()),
            (Assertion::Enum, self.enum_.is_some()),
            (Assertion::Minimum, self.minimum.is_some()),
            (Assertion::Maximum, self.maximum.is_some()),
            (Assertion::ExclusiveMinimum, self.exclusive_minimum.is_some()),
            (Assertion::ExclusiveMaximum, self.exclusive_maximum.is_some()),
            (Assertion::MultipleOf, self.multiple_of.is_some()),
            (Assertion::MinLength, self.length.minimum > 0),
            (Assertion::MaxLength, self.length.maximum.is_some()),
            (Assertion::Pattern, self.pattern.is_some()),
            (Assertion::MinItems, self.item_count.minimum > 0),
            (Assertion::MaxItems, self.item_count.maximum.is_some()),
            (Assertion::UniqueItems, self.unique_items),
            (Assertion::MinContains, contains_count.minimum > 0),
            (Assertion::MaxContains, contains_count.maximum.is_some()),
            (Assertion::MinProperties, self.member_count.minimum > 0),
            (Assertion::MaxProperties, self.member_count.maximum.is_some()),
            (Assertion::Not, self.not.is_some()),
            (Assertion::AnyOf, !self.any_of.is_empty()),
            (Assertion::OneOfAny, !self.one_of.is_empty()),
            (Assertion::OneOfExclusive, self.one_of.len() > 1),
            (Assertion::Format, self.asserted_format.is_some()),
            (Assertion::IntegerLiteral, self.requires_integer_literal()),
        ];
        let dependencies =
            self.dependent_required.values().enumerate().flat_map(|(outer, names)| {
                (0..names.len()).map(move |inner| Assertion::DependentRequired(outer, inner))
            });
        let present =
            candidates.into_iter().filter_map(|(it, is_present)| is_present.then_some(it));
        (0..self.required.len())
            .map(Assertion::Required)
            .chain(dependencies)
            .chain(present)
            .collect()
    }

    /// Its children, except those under `not` and `if`, in the order of [`Edge`].
    pub(crate) fn list_edges(&self) -> Vec<(Edge, Id)> {
        let mut edges: Vec<_> =
            self.iter_edges().filter(|(edge, _)| !matches!(edge, Edge::Not | Edge::If)).collect();
        edges.sort_by_key(|(edge, _)| *edge);
        edges
    }

    /// The facts that hold exactly if a value violates `assertion`. `id` is that of `self`.
    pub(crate) fn negate_assertion(
        &self,
        id: Id,
        assertion: Assertion,
    ) -> Option<Vec<Fact<'_, V>>> {
        use TypeSet as Types;
        let typed = |types, fact| vec![Fact::Types(types), fact];
        Some(match assertion {
            Assertion::Type => vec![Fact::Types(!self.types)],
            Assertion::Const => vec![Fact::Exclude(std::slice::from_ref(self.const_.as_ref()?))],
            Assertion::Enum => vec![Fact::Exclude(self.enum_.as_ref()?)],
            Assertion::IntegerLiteral => typed(Types::INTEGER, Fact::NotIntegerLiteral),
            Assertion::Minimum => typed(Types::NUMBER, Fact::Upper(self.minimum.as_ref()?, true)),
            Assertion::Maximum => typed(Types::NUMBER, Fact::Lower(self.maximum.as_ref()?, true)),
            Assertion::ExclusiveMinimum => {
                typed(Types::NUMBER, Fact::Upper(self.exclusive_minimum.as_ref()?, false))
            }
            Assertion::ExclusiveMaximum => {
                typed(Types::NUMBER, Fact::Lower(self.exclusive_maximum.as_ref()?, false))
            }
            Assertion::MultipleOf => {
                typed(Types::NUMBER, Fact::NotMultipleOf(self.multiple_of.as_ref()?))
            }
            Assertion::MinLength => {
                typed(Types::STRING, Fact::Count(count_below(self.length.minimum)))
            }
            Assertion::MaxLength => typed(Types::STRING, Fact::Count(count_above(self.length)?)),
            Assertion::Pattern => {
                typed(Types::STRING, Fact::Pattern(self.pattern.as_ref()?, false))
            }
            Assertion::Format => typed(Types::STRING, Fact::NotFormat(self.asserted_format?)),
            Assertion::MinItems => {
                typed(Types::ARRAY, Fact::Count(count_below(self.item_count.minimum)))
            }
            Assertion::MaxItems => typed(Types::ARRAY, Fact::Count(count_above(self.item_count)?)),
            Assertion::UniqueItems => typed(Types::ARRAY, Fact::DuplicateItems),
            Assertion::MinContains => {
                let contains = self.contains?;
                let count = count_below(contains.count.minimum);
                typed(Types::ARRAY, Fact::Contains(contains.schema, count))
            }
            Assertion::MaxContains => {
                let contains = self.contains?;
                typed(Types::ARRAY, Fact::Contains(contains.schema, count_above(contains.count)?))
            }
            Assertion::MinProperties => {
                typed(Types::OBJECT, Fact::Count(count_below(self.member_count.minimum)))
            }
            Assertion::MaxProperties => {
                typed(Types::OBJECT, Fact::Count(count_above(self.member_count)?))
            }
            Assertion::Required(index) => typed(Types::OBJECT, Fact::Lacks(&self.required[index])),
            Assertion::DependentRequired(outer, inner) => {
                let (name, others) = self.dependent_required.get_index(outer)?;
                vec![Fact::Has(name), Fact::Lacks(&others[inner])]
            }
            Assertion::Not => vec![Fact::Apply(Literal::Accept(self.not?))],
            Assertion::AnyOf => vec![Fact::Avoid(&self.any_of)],
            Assertion::OneOfAny => vec![Fact::Avoid(&self.one_of)],
            Assertion::OneOfExclusive => vec![Fact::Overlap(id, &self.one_of)],
        })
    }

    /// The facts that hold if the child at `edge` applies to a value that meets `literal`. For a
    /// branch of a union, the other branches also reject that value. `id` is that of `self`.
    pub(crate) fn follow_edge(
        &self,
        id: Id,
        edge: Edge,
        literal: Literal,
    ) -> Option<Vec<Fact<'_, V>>> {
        let apply = Fact::Apply(literal);
        let some_member = |it| vec![Fact::Types(TypeSet::OBJECT), Fact::SomeMember(it, literal)];
        let array = Fact::Types(TypeSet::ARRAY);
        Some(match edge {
            Edge::Not | Edge::If => return None,
            Edge::Conjunct => vec![apply],
            Edge::AnyOf(index) => {
                [apply].into_iter().chain(select_only(&self.any_of, index)).collect()
            }
            Edge::OneOf(index) => {
                [apply].into_iter().chain(select_only(&self.one_of, index)).collect()
            }
            Edge::Then => vec![Fact::Apply(Literal::Accept(self.if_?)), apply],
            Edge::Else => vec![Fact::Avoid(std::slice::from_ref(self.if_.as_ref()?)), apply],
            Edge::DependentSchema(index) => {
                vec![Fact::Has(self.dependent_schemas.get_index(index)?.0), apply]
            }
            Edge::Property(index) => {
                let name = self.properties.get_index(index)?.0;
                vec![Fact::Has(name), Fact::Member(name, literal)]
            }
            Edge::PatternProperty(index) => {
                some_member(Selector::Pattern(self.pattern_properties.get_index(index)?.0))
            }
            Edge::AdditionalProperties => some_member(Selector::Additional(id)),
            Edge::UnevaluatedProperties => some_member(Selector::Unevaluated(id)),
            Edge::PropertyNames => some_member(Selector::Name),
            Edge::PrefixItem(index) => vec![array, Fact::Item(index, literal)],
            Edge::Items => vec![array, Fact::SomeItem(self.prefix_items.len(), literal)],
            Edge::UnevaluatedItems => vec![array, Fact::SomeUnevaluatedItem(id, literal)],
            Edge::Contains => vec![array, Fact::SomeItem(0, literal)],
        })
    }

    /// Removes `assertion`.
    pub(crate) fn remove_assertion(&mut self, assertion: Assertion) {
        match assertion {
            Assertion::Required(index) => _ = self.required.shift_remove_index(index),
            Assertion::Type => self.types = TypeSet::ALL,
            Assertion::Const => self.const_ = None,
            Assertion::Enum => self.enum_ = None,
            Assertion::Minimum => self.minimum = None,
            Assertion::Maximum => self.maximum = None,
            Assertion::ExclusiveMinimum => self.exclusive_minimum = None,
            Assertion::ExclusiveMaximum => self.exclusive_maximum = None,
            Assertion::MultipleOf => self.multiple_of = None,
            Assertion::MinLength => self.length.minimum = 0,
            Assertion::MaxLength => self.length.maximum = None,
            Assertion::Pattern => self.pattern = None,
            Assertion::MinItems => self.item_count.minimum = 0,
            Assertion::MaxItems => self.item_count.maximum = None,
            Assertion::UniqueItems => self.unique_items = false,
            Assertion::MinContains => self.contains.iter_mut().for_each(|it| it.count.minimum = 0),
            Assertion::MaxContains => {
                self.contains.iter_mut().for_each(|it| it.count.maximum = None)
            }
            Assertion::MinProperties => self.member_count.minimum = 0,
            Assertion::MaxProperties => self.member_count.maximum = None,
            Assertion::DependentRequired(outer, inner) => {
                _ = self.dependent_required[outer].shift_remove_index(inner);
            }
            Assertion::Not => self.not = None,
            Assertion::AnyOf => self.any_of.clear(),
            Assertion::OneOfAny | Assertion::OneOfExclusive => self.one_of.clear(),
            Assertion::Format => self.asserted_format = None,
            Assertion::IntegerLiteral => self.draft = crate::Draft::Draft6,
        }
    }
}

/// The facts that hold if of `branches` only the one at `index` accepts a value.
pub(super) fn select_only<V: Instance>(branches: &[Id], index: usize) -> [Fact<'_, V>; 3] {
    let accept = Fact::Apply(Literal::Accept(branches[index]));
    [accept, Fact::Avoid(&branches[..index]), Fact::Avoid(&branches[index + 1..])]
}
