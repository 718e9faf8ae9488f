//! Chooses a value for the facts of a conjunction: a listed value, an example, or one of some type.

use super::conjunction::{Conjunction, Fact};
use super::evaluator::Evaluator;
use super::search::Position;
use super::{Cause, Failure, Outcome, Search, Style};
use crate::{Instance, TypeSet};

/// Where a number or a count lies in its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Typical,
    Minimum,
    Maximum,
    /// The maximum, unless the value would be long.
    ShortMaximum,
}

impl<'a, V: Instance> Search<'a, V> {
    /// Whether a value from the schema meets `conjunction`. Of the facts, only those that a goal can
    /// state directly are checked. The others are one of several ways to meet its literals.
    fn admits(&mut self, conjunction: &Conjunction<'a, '_, V>, value: &V) -> Outcome<bool> {
        let meets_patterns = |evaluator: &mut Evaluator<'a, V>| {
            conjunction.facts.iter().all(|fact| match (fact, value.as_text()) {
                (Fact::Pattern(pattern, is_expected), Some(text)) => {
                    evaluator.is_match(pattern, text) == *is_expected
                }
                _ => true,
            })
        };
        Ok(conjunction.types.intersects(value.get_type())
            && self.meets_literals(conjunction, value)?
            && !conjunction.is_excluded(value)
            && self.evaluate(meets_patterns)?)
    }

    /// Returns the number in [`Hints::variants`], for the first value of a subschema that has one.
    fn get_variant(&self, conjunction: &Conjunction<'a, '_, V>) -> Option<usize> {
        let ids = conjunction
            .positives
            .iter()
            .map(|(id, _)| id)
            .filter(|_| self.style != Style::Smallest);
        ids.filter_map(|id| self.hints.variants.get(id).filter(|_| !self.visited.contains(id)))
            .max()
            .copied()
    }

    pub(super) fn pick_listed_value(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        values: &[V],
        position: Position<'_>,
    ) -> Outcome<V> {
        let start = match self.get_variant(conjunction) {
            _ if self.prefers_smallest(position) => 0,
            Some(variant) => variant,
            None => self.rng.usize(..values.len().max(1)),
        };
        let mut failure = Failure::proved(Cause::ListedValues);
        for offset in 0..values.len() {
            let value = &values[(start + offset) % values.len()];
            let mut spellings = vec![value.clone()];
            // Draft 4 tells `1` from `1.0`, although either equals the listed value.
            if self.view.solver.has_integer_literals && value.contains_number() {
                spellings.extend(super::number::list_integer_spellings(value));
                failure = failure.proved_if(value.to_number().is_some());
            }
            for spelling in spellings {
                match self.admits(conjunction, &spelling) {
                    Ok(false) => {}
                    Ok(true) => {
                        self.mark_visited(conjunction);
                        return Ok(spelling);
                    }
                    Err(other) => failure = other,
                }
            }
        }
        Err(failure)
    }

    pub(super) fn should_use_example(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
    ) -> bool {
        let has_examples = conjunction.subschemas().any(|it| !it.annotations.examples.is_empty());
        let has_default = conjunction.subschemas().any(|it| it.annotations.default.is_some());
        if !has_examples && !has_default || self.style == Style::Smallest {
            return false;
        }
        // An example would not have the fault, the variant or the child that the hints ask for.
        let is_scalar = !conjunction.types.intersects(TypeSet::ARRAY | TypeSet::OBJECT);
        let is_leaf = is_scalar && conjunction.choices.is_empty();
        if !self.hints.fault_steps.is_empty() && !conjunction.facts.is_empty()
            || self.get_variant(conjunction).is_some()
            || !is_leaf
                && conjunction.positives.iter().any(|(id, _)| self.is_focused(*id, position.depth))
        {
            return false;
        }
        self.draw_chance(match (self.style, is_scalar, has_examples) {
            (Style::Readable, true, true) => 90,
            (Style::Readable, true, false) => 60,
            (Style::Readable, false, true) => 40,
            (Style::Readable, false, false) => 25,
            _ => 10,
        })
    }

    /// Returns one of the examples and defaults that meets `conjunction`.
    pub(super) fn pick_example(&mut self, conjunction: &Conjunction<'a, '_, V>) -> Option<V> {
        let annotations = conjunction.subschemas().map(|it| &it.annotations);
        let mut examples: Vec<_> =
            annotations.flat_map(|it| it.examples.iter().chain(&it.default)).collect();
        self.rng.shuffle(&mut examples);
        examples
            .into_iter()
            .find(|example| matches!(self.admits(conjunction, example), Ok(true)))
            .cloned()
    }

    /// Builds a value of one of the possible types, from the facts of `conjunction`.
    pub(super) fn build_value(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
    ) -> Outcome<V> {
        let (types, extent) = self.order_types(conjunction, position);
        let mut failure: Option<Failure> = None;
        for value_type in types {
            let pick_unexcluded = |values: &[V]| {
                let value = values.iter().find(|value| !conjunction.is_excluded(value));
                value.cloned().ok_or(Failure::proved(Cause::Contradiction))
            };
            let outcome = match value_type {
                TypeSet::NULL => pick_unexcluded(&[V::default()]),
                TypeSet::BOOLEAN => {
                    let first = !self.prefers_smallest(position) && self.rng.bool();
                    pick_unexcluded(&[first.into(), (!first).into()])
                }
                TypeSet::STRING => self.build_string(conjunction, position, extent),
                TypeSet::ARRAY => self.build_array(conjunction, position, extent),
                TypeSet::OBJECT => self.build_object(conjunction, position, extent),
                _ => self.build_number(conjunction, position, extent),
            };
            match outcome {
                Ok(value) => return Ok(value),
                Err(other) => {
                    let other = other.at(conjunction.find_responsible_id(value_type));
                    failure = Some(failure.map_or(other, |failure| failure.merge(other)));
                }
            }
        }
        Err(failure.unwrap_or(Failure::proved(Cause::Contradiction)))
    }

    /// Returns the possible types in the order in which to try them, and the extent of the value.
    fn order_types(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
    ) -> (Vec<TypeSet>, Extent) {
        let mut types: Vec<_> = conjunction.types.iter().collect();
        let variant = self.get_variant(conjunction).filter(|_| !position.is_retry);
        let extent = match variant.map(|variant| variant / types.len() % 3) {
            Some(0) => Extent::Maximum,
            Some(1) => Extent::Minimum,
            Some(_) => Extent::Typical,
            None if self.style == Style::Smallest => Extent::Typical,
            None => match self.rng.u8(..if self.style == Style::Extreme { 6 } else { 16 }) {
                0 => Extent::Minimum,
                1 => Extent::ShortMaximum,
                _ => Extent::Typical,
            },
        };
        if types.len() == 1 {
            return (types, extent);
        }
        if let Some(variant) = variant {
            let type_count = types.len();
            types.rotate_left(variant % type_count);
            return (types, extent);
        }
        if !self.prefers_smallest(position) {
            self.rng.shuffle(&mut types);
        }
        // Keywords such as `properties` suggest a type even where `type` is absent.
        let is_untyped = conjunction.subschemas().all(|it| it.types == TypeSet::ALL);
        let excluded_types = conjunction.excluded_values().map(V::get_type);
        let suggested: TypeSet = conjunction
            .subschemas()
            .map(|it| it.get_constrained_types())
            .chain(excluded_types)
            .collect();
        let has_focused_child = !self.hints.focus.is_empty()
            && conjunction.positives.iter().any(|(id, _)| self.is_focused(*id, position.depth));
        if has_focused_child
            || self.style == Style::Smallest
            || is_untyped && (self.style == Style::Readable || self.draw_chance(80))
        {
            types.sort_by_key(|it| (!suggested.intersects(*it), *it == TypeSet::NULL));
        } else if self.draw_chance(50) {
            types.sort_by_key(|it| *it == TypeSet::NULL);
        }
        (types, extent)
    }
}
