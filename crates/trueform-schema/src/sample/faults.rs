//! Documents that violate one assertion of a schema, and meet all others.

use std::collections::VecDeque;
use std::mem::discriminant;

use fastrand::Rng;
use foldhash::HashMap;

use super::{Error, Sampler};
use crate::solver::assertion::Assertion;
use crate::solver::{Fact, Hints, Literal, Search, Style, View};
use crate::{Id, Instance};

/// How many random documents are built for an assertion, after the smallest one.
const MAX_ATTEMPTS: usize = 4;

/// The limit on the steps of one search. It grows for an assertion that is tried again.
const MAX_STEPS: usize = 10_000;

/// Once one draw has taken this many steps, it repeats an assertion that has had a document.
const MAX_STEPS_PER_DRAW: usize = 200_000;

/// If no assertion has had a document after this many steps, the sequence ends.
const MAX_STEPS_FOR_FIRST_DRAW: usize = 10_000_000;

/// After this many failures in a row below one subschema, its other assertions are postponed. Such a
/// subschema is usually a branch of a union whose other branches accept the same values.
const MAX_FAILURES_PER_SUBSCHEMA: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Target {
    id: Id,
    assertion: Assertion,
    /// Whether it was moved to the end of the queue, which happens at most once.
    is_postponed: bool,
    /// Selects one of the uses of a shared subschema. It is incremented on each repetition.
    route_number: usize,
}

/// A sequence of invalid documents that takes each assertion of a schema in turn.
#[derive(Debug)]
pub struct FaultSequence<V: Instance> {
    sampler: Sampler<V>,
    rng: Rng,
    untried: VecDeque<Target>,
    /// Those that have had a document, each with the seed of that search.
    successful: VecDeque<(Target, u64)>,
    /// By subschema, the failures below it since the last success.
    failure_counts: HashMap<Id, usize>,
    /// The steps that the current draw has taken.
    step_count: usize,
}

impl<V: Instance> FaultSequence<V> {
    /// Starts the sequence for `seed`.
    ///
    /// # Errors
    ///
    /// If `sampler` finds no valid document, from which an invalid one would differ by one fault.
    pub fn new(sampler: Sampler<V>, seed: u64) -> Result<Self, Error> {
        sampler.draw(seed, Some)?;
        let (mut rng, subschemas) = (Rng::with_seed(seed), &sampler.solver.subschemas);
        let list_targets = |&id: &Id| {
            let assertions = subschemas[id].list_assertions().into_iter();
            assertions.map(move |assertion| Target {
                id,
                assertion,
                is_postponed: false,
                route_number: 0,
            })
        };
        let mut targets: Vec<_> = sampler.routes.ids.iter().flat_map(list_targets).collect();
        rng.shuffle(&mut targets);
        // The keywords alternate, so that a short sequence has the rare ones too.
        let mut counts = HashMap::<_, usize>::default();
        targets.sort_by_cached_key(|target| {
            let key = (discriminant(&target.assertion), subschemas[target.id].is_false());
            *counts.entry(key).and_modify(|count| *count += 1).or_default()
        });
        let (successful, failure_counts) = Default::default();
        Ok(Self {
            sampler,
            rng,
            untried: targets.into(),
            successful,
            failure_counts,
            step_count: 0,
        })
    }

    /// Draws the next document that `accept` passes, which should check that it has one fault. Returns
    /// `None` if it finds no assertion that can be violated alone.
    pub fn draw<T>(&mut self, mut accept: impl FnMut(V) -> Option<T>) -> Option<T> {
        let max_steps =
            if self.successful.is_empty() { MAX_STEPS_FOR_FIRST_DRAW } else { MAX_STEPS_PER_DRAW };
        self.step_count = 0;
        while self.step_count < max_steps
            && let Some(target) = self.untried.pop_front()
        {
            let route: Vec<_> =
                self.sampler.routes.trace_back(target.id, 0).map(|(parent, _)| parent).collect();
            let is_unpromising =
                |id| self.failure_counts.get(id) >= Some(&MAX_FAILURES_PER_SUBSCHEMA);
            if !target.is_postponed && route.iter().rev().skip(1).any(is_unpromising) {
                self.untried.push_back(Target { is_postponed: true, ..target });
                continue;
            }
            let (seed, previous_step_count) = (self.rng.u64(..), self.step_count);
            let accepted = self.find_violation(target, seed, &mut accept);
            for id in route {
                let count = self.failure_counts.entry(id).or_default();
                *count = if accepted.is_some() { 0 } else { *count + 1 };
            }
            if accepted.is_some() {
                self.successful.push_back((target, seed));
                return accepted;
            }
            if !target.is_postponed && self.step_count - previous_step_count >= MAX_STEPS {
                self.untried.push_back(Target { is_postponed: true, ..target });
            }
        }
        let (target, first_seed) = self.successful.pop_front()?;
        let next = Target { route_number: target.route_number + 1, ..target };
        self.successful.push_back((next, first_seed));
        let first = Target { route_number: 0, ..target };
        [(next, self.rng.u64(..)), (first, self.rng.u64(..)), (first, first_seed)]
            .into_iter()
            .find_map(|(target, seed)| self.find_violation(target, seed, &mut accept))
    }

    /// Searches a copy of the schema without the assertion `target` for a document that violates it.
    fn find_violation<T>(
        &mut self,
        target: Target,
        seed: u64,
        accept: &mut impl FnMut(V) -> Option<T>,
    ) -> Option<T> {
        let (Sampler { solver, routes, .. }, Target { id, assertion, .. }) =
            (&self.sampler, target);
        let mut relaxed = solver.subschemas[id].clone();
        relaxed.remove_assertion(assertion);
        let mut hints = Hints::default();
        hints.fault_steps.push(solver.subschemas[id].negate_assertion(id, assertion)?);
        for (index, (parent, edge)) in routes.trace_back(id, target.route_number).enumerate() {
            let facts =
                solver.subschemas[parent].follow_edge(parent, edge, Literal::FaultStep(index));
            hints.fault_steps.push(facts?);
        }
        let view = View { solver, replacement: Some((id, &relaxed)) };
        let max_steps = if target.is_postponed { 10 * MAX_STEPS } else { MAX_STEPS };
        let mut rng = Rng::with_seed(seed);
        let mut find_document = |style, size| {
            let mut facts = self.sampler.list_root_facts();
            facts.push(Fact::Apply(Literal::FaultStep(hints.fault_steps.len() - 1)));
            let mut search = Search::new(view, style, &hints, rng.u64(..), max_steps);
            let outcome = search.find_document(facts, size);
            self.step_count += max_steps - search.remaining_steps;
            outcome.ok()
        };
        // The search for the smallest document is also the quickest to show that there is none.
        let smallest = find_document(Style::Smallest, 0)?;
        let sizes = (0..MAX_ATTEMPTS).map(|attempt| if attempt < 2 { 4 } else { 0 });
        sizes
            .map_while(|size| find_document(Style::Readable, size))
            .chain([smallest])
            .find_map(accept)
    }
}
