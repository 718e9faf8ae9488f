//! Random documents for a schema: valid ones, ones with one fault, and simpler versions of either.
//!
//! Each function takes the validation as a parameter, and returns only what passed it.
//! `trueform_core::validate::Validator::samples` supplies its own.

mod faults;
mod routes;
mod shrink;

use std::sync::Arc;

use fastrand::Rng;

pub use crate::solver::{Cause, Solver};
use crate::solver::{Fact, Failure, Hints, Literal, Search, Style, View};
use crate::{Id, Instance, TypeSet};
pub use faults::FaultSequence;
use routes::Routes;
pub use shrink::Shrinker;

/// How many documents are built for one sample while validation refuses them.
const MAX_ATTEMPTS: usize = 40;

/// The limits on the steps of one random search, of all those for a sample, and of the last resort.
const MAX_STEPS_PER_ATTEMPT: usize = 400_000;
const MAX_STEPS_PER_SAMPLE: usize = 500_000;
const MAX_STEPS_FOR_SMALLEST: usize = 1_000_000;

/// After this many samples, a sequence no longer seeks the subschemas that it has not reached.
const MAX_DIRECTED_SAMPLES: usize = 2000;

/// Why no sample was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} #{pointer}: {cause}{}", if *is_unsatisfiable { "no value satisfies" } else { "found no value for" }, member.as_ref().map(|name| format!(": {name:?}")).unwrap_or_default())]
#[non_exhaustive]
pub struct Error {
    /// The JSON Pointer to the subschema that is responsible.
    pub pointer: String,
    /// What could not be met there.
    pub cause: Cause,
    /// The name of the member, if `cause` is [`Cause::ForbiddenMember`].
    pub member: Option<String>,
    /// Whether it is proved that the schema has no valid document.
    pub is_unsatisfiable: bool,
}

/// Draws the values that some subschemas all accept.
#[derive(Debug)]
pub struct Sampler<V: Instance> {
    solver: Arc<Solver<V>>,
    roots: Vec<Id>,
    types: TypeSet,
    routes: Routes,
}

impl<V: Instance> Sampler<V> {
    /// Creates a sampler for the values of `types` that each of `roots` accepts.
    ///
    /// # Panics
    ///
    /// If one of `roots` is not an id in the graph of `solver`.
    pub fn new(solver: Arc<Solver<V>>, roots: Vec<Id>, types: TypeSet) -> Self {
        let routes = Routes::new(&solver.subschemas, &roots);
        Self { solver, roots, types, routes }
    }

    /// Draws a value for a property test, with any characters and with numbers of any magnitude. It
    /// depends only on `seed`. `accept` validates a candidate, and converts it.
    ///
    /// # Errors
    ///
    /// If no value is found.
    pub fn draw<T>(&self, seed: u64, accept: impl FnMut(V) -> Option<T>) -> Result<T, Error> {
        let (mut rng, mut hints) = (Rng::with_seed(seed), Hints::default());
        // Random choices alone rarely reach a subschema that is deep in a large schema.
        for _ in 0..rng.usize(..=2 + self.routes.ids.len() / 100).min(24) {
            if let Some(&id) = rng.choice(&self.routes.ids) {
                self.routes.add_focus(id, &mut hints.focus);
                hints
                    .variants
                    .extend(self.count_variants(id).map(|count| (id, rng.usize(..count))));
            }
        }
        let size = if rng.u8(..8) == 0 { rng.usize(..4) } else { rng.usize(4..64) };
        self.find_value(&mut rng, Style::Extreme, &hints, size, accept).map(|(value, _)| value)
    }

    /// Returns the smallest value that the search finds, with no optional member or item.
    ///
    /// # Errors
    ///
    /// If no value is found.
    pub fn find_smallest(&self) -> Result<V, Error> {
        let hints = Hints::default();
        let mut search = Search::new(
            View::new(&self.solver),
            Style::Smallest,
            &hints,
            0,
            MAX_STEPS_FOR_SMALLEST,
        );
        search
            .find_document(self.list_root_facts(), 0)
            .map_err(|failure| self.describe_failure(failure))
    }

    fn list_root_facts<'a>(&self) -> Vec<Fact<'a, V>> {
        let roots = self.roots.iter().map(|id| Fact::Apply(Literal::Accept(*id)));
        roots.chain([Fact::Types(self.types)]).collect()
    }

    fn describe_failure(&self, Failure { cause, id, is_proved }: Failure) -> Error {
        let subschema = id.or(self.roots.first().copied()).map(|id| &self.solver.subschemas[id]);
        let pointer = subschema.map(|it| it.pointer.clone()).unwrap_or_default();
        let member = match cause {
            Cause::ForbiddenMember { index } => {
                subschema.and_then(|it| it.required.get_index(index)).cloned()
            }
            _ => None,
        };
        Error { pointer, cause, member, is_unsatisfiable: is_proved }
    }

    /// Returns how many values it takes to reach each type, bound and listed value of `id`, if several.
    fn count_variants(&self, id: Id) -> Option<usize> {
        let subschema = &self.solver.subschemas[id];
        let counts = [subschema.length, subschema.item_count, subschema.member_count];
        let has_bounds =
            subschema.constrains_numbers() || counts.iter().any(|it| !it.is_unbounded());
        let type_count = subschema.types.iter().count();
        match subschema.get_listed_values() {
            Some(values) => Some(values.len()),
            None if subschema.types == TypeSet::ALL && !has_bounds => None,
            None if has_bounds || type_count > 1 => Some(3 * type_count),
            None => None,
        }
        .filter(|count| *count > 1)
    }

    /// Returns a value that `accept` passed, and the subschemas that were applied to build it.
    fn find_value<T>(
        &self,
        rng: &mut Rng,
        style: Style,
        hints: &Hints<'_, V>,
        mut size: usize,
        mut accept: impl FnMut(V) -> Option<T>,
    ) -> Result<(T, Vec<Id>), Error> {
        let (no_hints, mut step_count) = (Hints::default(), 0);
        for attempt in 0..MAX_ATTEMPTS {
            let hints = if attempt < 3 { hints } else { &no_hints };
            let style = if attempt < MAX_ATTEMPTS / 2 { style } else { Style::Readable };
            let mut search = Search::new(
                View::new(&self.solver),
                style,
                hints,
                rng.u64(..),
                MAX_STEPS_PER_ATTEMPT,
            );
            match search.find_document(self.list_root_facts(), size) {
                Ok(value) => {
                    if let Some(accepted) = accept(value) {
                        return Ok((accepted, search.visited.into_iter().collect()));
                    }
                }
                Err(failure) if failure.is_proved => return Err(self.describe_failure(failure)),
                Err(_) => {}
            }
            step_count += MAX_STEPS_PER_ATTEMPT - search.remaining_steps;
            if step_count > MAX_STEPS_PER_SAMPLE {
                break;
            }
            size = size * 3 / 4;
        }
        let accepted = accept(self.find_smallest()?);
        Ok((
            accepted.ok_or_else(|| self.describe_failure(Failure::unproved(Cause::Refused)))?,
            Vec::new(),
        ))
    }
}

/// A sequence of readable values that seeks the branches, members and bounds that it has not reached.
#[derive(Debug)]
pub struct Sequence<V: Instance> {
    sampler: Sampler<V>,
    rng: Rng,
    sample_count: usize,
    /// Each subschema that needs more values, with their number.
    pending: Vec<(Id, usize)>,
}

impl<V: Instance> Sequence<V> {
    /// Starts the sequence for `seed`.
    pub fn new(sampler: Sampler<V>, seed: u64) -> Self {
        let ids =
            sampler.routes.ids.iter().filter(|id| !sampler.solver.subschemas[**id].is_false());
        let pending = ids.map(|id| (*id, sampler.count_variants(*id).unwrap_or(1))).collect();
        Self { sampler, rng: Rng::with_seed(seed), sample_count: 0, pending }
    }

    /// Draws the next value for which `is_valid` returns `true`.
    ///
    /// # Errors
    ///
    /// If no value is found.
    pub fn draw(&mut self, mut is_valid: impl FnMut(&V) -> bool) -> Result<V, Error> {
        let mut hints = Hints::default();
        // The first samples are typical ones, and every fourth is left to chance and to the examples.
        let is_directed = (3..MAX_DIRECTED_SAMPLES).contains(&self.sample_count)
            && !self.sample_count.is_multiple_of(4);
        let target_count =
            if is_directed { (8 + self.pending.len() / 8).min(self.sample_count * 4) } else { 0 };
        for index in 0..target_count.min(self.pending.len()) {
            let other = self.rng.usize(index..self.pending.len());
            self.pending.swap(index, other);
            let (id, missing_count) = self.pending[index];
            self.sampler.routes.add_focus(id, &mut hints.focus);
            hints.variants.extend(self.sampler.count_variants(id).map(|_| (id, missing_count - 1)));
        }
        let size = if self.sample_count < 3 { 24 } else { self.rng.usize(..40) };
        self.sample_count += 1;
        let accept = |value| Some(value).filter(&mut is_valid);
        let (value, mut visited) =
            self.sampler.find_value(&mut self.rng, Style::Readable, &hints, size, accept)?;
        if !visited.is_empty() {
            visited.sort_unstable();
            self.pending.retain_mut(|(id, missing_count)| {
                let is_reached = visited.binary_search(id).is_ok()
                    && (hints.variants.contains_key(id)
                        || self.sampler.count_variants(*id).is_none());
                *missing_count -= usize::from(is_reached);
                *missing_count > 0
            });
        }
        Ok(value)
    }
}
