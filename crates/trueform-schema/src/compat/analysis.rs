//! Decides the verdict on two versions, and which of their differences are responsible for it.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::definitions::pair_definitions;
use super::diff::{Diff, Differ, Difference, quote};
use super::equivalence::{
    find_representatives, merge_equivalent_pairs, merge_graphs, resolve_aliases,
};
use super::{Change, ChangeKind, Comparison, Counterexample, Verdict, Version};
use crate::instance::count_values;
use crate::solver::{Fact, Hints, Literal, Outcome, Search, Solver, Style, View};
use crate::{Graph, Id, Instance};

/// The limits on steps in one direction: for one root, for all roots, for one change and for all changes.
const MAX_STEPS_PER_ROOT: usize = 3_000_000;
const MAX_STEPS_FOR_ROOTS: usize = 12_000_000;
const MAX_STEPS_PER_CHANGE: usize = 300_000;
const MAX_STEPS_FOR_CHANGES: usize = 6_000_000;

/// What a search may take once the shared steps are spent. Most need no more.
const MIN_STEPS: usize = 5_000;

type Validate<'a, V> = &'a dyn Fn(Version, Id, &V) -> Option<bool>;

/// Two subschemas whose documents are compared: the entries, or the definitions of one name.
struct Root {
    name: Option<String>,
    /// In the old version and in the new one.
    ids: [Option<Id>; 2],
    /// The index of its pair if it is in both versions, and else that of its difference.
    index: usize,
    verdict: Verdict,
}

pub(super) struct Analysis<'a, V: Instance> {
    solver: Solver<V>,
    /// What was added to the ids of each version.
    offsets: [usize; 2],
    validate: Validate<'a, V>,
    roots: Vec<Root>,
    diff: Diff<V>,
    /// By the index of each difference.
    changes: Vec<Change<V>>,
    /// Those that the searches of the roots found.
    counterexamples: Vec<Counterexample<V>>,
}

/// The indices of the version that accepts a counterexample, and of the one that rejects it.
fn get_sides(rejected_by: Version) -> (usize, usize) {
    if rejected_by == Version::New { (0, 1) } else { (1, 0) }
}

impl<'a, V: Instance + 'static> Analysis<'a, V> {
    pub(super) fn new(graphs: [&Graph<V>; 2], validate: Validate<'a, V>) -> Self {
        let offsets = [0, graphs[0].subschemas().len()];
        let subschemas = merge_graphs(graphs);
        let alias_targets = resolve_aliases(&subschemas);
        let representatives = find_representatives(&subschemas, &alias_targets);
        let entries = [0, 1].map(|side| graphs[side].entry() + offsets[side]);
        let definitions = pair_definitions(graphs);
        let is_by_name =
            !definitions.is_empty() && graphs.iter().all(|it| it.asserts_nothing(it.entry()));

        let mut differ = Differ::new(&subschemas, &alias_targets, &representatives);
        let mut roots = Vec::new();
        if !is_by_name {
            let index = differ.add_pair(entries);
            roots.push(Root {
                name: None,
                ids: entries.map(Some),
                index,
                verdict: Verdict::Compatible,
            });
        }
        let mut unmatched = Vec::new();
        for (name, ids) in definitions {
            let ids = [0, 1].map(|side| ids[side].map(|id| id + offsets[side]));
            let index = if let [Some(old), Some(new)] = ids {
                differ.add_pair([old, new])
            } else {
                unmatched.push(Difference {
                    kind: ChangeKind::Definition,
                    description: format!(
                        "{} the definition {}",
                        if ids[0].is_some() { "removed" } else { "added" },
                        quote(&name)
                    ),
                    pointers: [0, 1]
                        .map(|side| subschemas[ids[side].unwrap_or(entries[side])].pointer.clone()),
                    edit: None,
                });
                unmatched.len() - 1
            };
            roots.extend(is_by_name.then_some(Root {
                name: Some(name),
                ids,
                index,
                verdict: Verdict::Compatible,
            }));
        }
        let mut diff = differ.finish();
        diff.differences.splice(0..0, unmatched);
        let create_change = |difference: &Difference<V>| Change {
            kind: difference.kind,
            description: difference.description.clone(),
            old_pointer: difference.pointers[0].clone(),
            new_pointer: difference.pointers[1].clone(),
            verdict: Verdict::Compatible,
            counterexample: None,
        };
        let changes = diff.differences.iter().map(create_change).collect();
        let mut solver = Solver::from_subschemas(subschemas);
        solver.representatives = representatives;
        merge_equivalent_pairs(&mut solver, &diff.pairs, offsets[1]);
        Self { solver, offsets, validate, roots, diff, changes, counterexamples: Vec::new() }
    }

    /// Searches for documents that `rejected_by` rejects and the other version accepts.
    pub(super) fn check_inclusion(&mut self, rejected_by: Version) {
        let (source, target) = get_sides(rejected_by);
        let hints = Hints::default();
        let mut search = Search::new(View::new(&self.solver), Style::Smallest, &hints, 0, 0);
        let (mut shared_steps, mut results) = (MAX_STEPS_FOR_ROOTS, Vec::new());
        for (index, root) in self.roots.iter().enumerate() {
            let Some(source_id) = root.ids[source] else { continue };
            let literals = [Literal::Accept(source_id)]
                .into_iter()
                .chain(root.ids[target].map(Literal::Reject));
            let facts = literals.map(Fact::Apply).collect();
            let outcome = run_search(&mut search, facts, MAX_STEPS_PER_ROOT, &mut shared_steps);
            results.push((index, self.validate_outcome(root, rejected_by, outcome)));
        }
        let (mut open_roots, mut unexplained) = (Vec::new(), None);
        for (index, (verdict, counterexample)) in results {
            let root = &mut self.roots[index];
            root.verdict = root.verdict.max(verdict);
            self.counterexamples.extend(counterexample.clone());
            if root.ids[target].is_none() {
                self.changes[root.index].record(verdict, counterexample);
            } else if verdict != Verdict::Compatible {
                open_roots.push(index);
                unexplained = unexplained.or(counterexample.map(|it| (index, it)));
            }
        }
        let mut shared_steps = MAX_STEPS_FOR_CHANGES;
        for index in (0..self.changes.len()).filter(|_| !open_roots.is_empty()) {
            let (verdict, counterexample) =
                self.check_change(index, &open_roots, rejected_by, &mut shared_steps);
            unexplained = unexplained.filter(|_| counterexample.is_none());
            self.changes[index].record(verdict, counterexample);
        }
        if let Some((root_index, counterexample)) = unexplained {
            self.attribute_jointly(root_index, counterexample);
        }
    }

    /// Turns the outcome of a search into a verdict. A document counts only if both versions confirm it.
    fn validate_outcome(
        &self,
        root: &Root,
        rejected_by: Version,
        outcome: Outcome<V>,
    ) -> (Verdict, Option<Counterexample<V>>) {
        let (source, target) = get_sides(rejected_by);
        let get_id = |side: usize| root.ids[side].map(|id| id - self.offsets[side]);
        let validate = |side: usize, value: &V| {
            get_id(side).map_or(Some(false), |id| {
                (self.validate)([Version::Old, Version::New][side], id, value)
            })
        };
        match outcome {
            Ok(document)
                if validate(source, &document) == Some(true)
                    && validate(target, &document) == Some(false) =>
            {
                let (definition, rejecting_id) = (root.name.clone(), get_id(target));
                (
                    Verdict::Incompatible,
                    Some(Counterexample { document, rejected_by, definition, rejecting_id }),
                )
            }
            Err(failure) if failure.is_proved => (Verdict::Compatible, None),
            _ => (Verdict::Unknown, None),
        }
    }

    /// Searches for a counterexample that is rejected when only the difference at `index` is applied.
    fn check_change(
        &mut self,
        index: usize,
        open_roots: &[usize],
        rejected_by: Version,
        shared_steps: &mut usize,
    ) -> (Verdict, Option<Counterexample<V>>) {
        let (source, target) = get_sides(rejected_by);
        let edited_pair =
            self.diff.differences[index].edit.as_ref().map(|(pair, _)| &self.diff.pairs[*pair]);
        if edited_pair
            .map(|pair| pair.ids.map(|id| self.solver.representatives[id]))
            .is_none_or(|[old, new]| old == new)
        {
            return (Verdict::Compatible, None);
        }
        let first_copy = self.solver.subschemas.len();
        let copied_pairs = self.push_edited_copies(index..index + 1, rejected_by);
        let find_copy =
            |index: &usize| Some((copied_pairs.get_index_of(&self.roots[*index].index)?, *index));
        // The nearest definition has the smallest counterexample.
        let mut copies: Vec<_> = open_roots.iter().filter_map(find_copy).collect();
        copies.sort_unstable();
        let hints = Hints::default();
        let mut search = Search::new(View::new(&self.solver), Style::Smallest, &hints, 0, 0);
        let mut result = (Verdict::Compatible, None);
        for (copy_index, root_index) in copies {
            let root = &self.roots[root_index];
            let literals = root.ids[source]
                .map(Literal::Accept)
                .into_iter()
                .chain([Literal::Reject(first_copy + copy_index)]);
            let facts = literals
                .map(Fact::Apply)
                .chain([Fact::Avoid(root.ids[target].as_slice())])
                .collect();
            let outcome = run_search(&mut search, facts, MAX_STEPS_PER_CHANGE, shared_steps);
            let (verdict, counterexample) = self.validate_outcome(root, rejected_by, outcome);
            result = (result.0.max(verdict), counterexample);
            if verdict == Verdict::Incompatible || verdict == Verdict::Unknown && *shared_steps == 0
            {
                break;
            }
        }
        self.solver.truncate(first_copy);
        result
    }

    /// Appends to the solver a copy of the accepting version with the differences at `indices` applied.
    /// Only the pairs that lead to one of them are copied. Returns those, in the order of the copies.
    fn push_edited_copies(
        &mut self,
        indices: std::ops::Range<usize>,
        rejected_by: Version,
    ) -> IndexSet<usize, RandomState> {
        let (source, target) = get_sides(rejected_by);
        let (pairs, subschemas) = (&self.diff.pairs, &self.solver.subschemas);
        let edits = self.diff.differences[indices].iter().filter_map(|it| it.edit.as_ref());
        let mut copied: IndexSet<_, RandomState> = edits.clone().map(|(pair, _)| *pair).collect();
        let mut next_index = 0;
        while let Some(&pair) = copied.get_index(next_index) {
            copied.extend(pairs[pair].parents.iter().map(|(parent, _)| *parent));
            next_index += 1;
        }
        let mut copies: Vec<_> =
            copied.iter().map(|pair| subschemas[pairs[*pair].ids[source]].clone()).collect();
        for (pair, edit) in edits {
            copied
                .get_index_of(pair)
                .into_iter()
                .for_each(|index| edit(&mut copies[index], &subschemas[pairs[*pair].ids[target]]));
        }
        for (index, pair) in copied.iter().enumerate() {
            for (parent, ids) in &pairs[*pair].parents {
                if let Some(parent_index) = copied.get_index_of(parent) {
                    copies[parent_index].map_children(|id| {
                        if id == ids[source] { subschemas.len() + index } else { id }
                    });
                }
            }
        }
        copies.into_iter().for_each(|copy| self.solver.push(copy));
        copied
    }

    /// Handles changes that break only together. Applying them in order, it marks the one after which
    /// `counterexample` is rejected.
    fn attribute_jointly(&mut self, root_index: usize, counterexample: Counterexample<V>) {
        let (mut accepting_count, mut rejecting_count) = (0, self.changes.len());
        while accepting_count + 1 < rejecting_count {
            let (count, first_copy) =
                (accepting_count.midpoint(rejecting_count), self.solver.subschemas.len());
            let copied_pairs = self.push_edited_copies(0..count, counterexample.rejected_by);
            let is_rejected =
                copied_pairs.get_index_of(&self.roots[root_index].index).is_some_and(|index| {
                    let hints = Hints::default();
                    let mut search = Search::new(
                        View::new(&self.solver),
                        Style::Smallest,
                        &hints,
                        0,
                        MAX_STEPS_PER_CHANGE,
                    );
                    search.accepts(first_copy + index, &counterexample.document) == Some(false)
                });
            self.solver.truncate(first_copy);
            *(if is_rejected { &mut rejecting_count } else { &mut accepting_count }) = count;
        }
        if let Some(change) = self.changes.get_mut(accepting_count) {
            change.record(Verdict::Incompatible, Some(counterexample));
        }
    }

    pub(super) fn finish(mut self) -> Comparison<V> {
        // A counterexample that misuses a new name, or a missing definition, says the least.
        let rank_change = |change: &Change<V>| match change.kind {
            ChangeKind::Definition => 2,
            ChangeKind::MemberAdded | ChangeKind::MemberRemoved => 1,
            _ => 0,
        };
        let from_changes = self
            .changes
            .iter()
            .filter_map(|it| Some((rank_change(it), it.counterexample.as_ref()?)));
        let candidates = from_changes.chain(self.counterexamples.iter().map(|it| (3, it)));
        for (_, counterexample) in candidates.clone() {
            let root = self.roots.iter_mut().find(|root| root.name == counterexample.definition);
            root.into_iter().for_each(|root| root.verdict = Verdict::Incompatible);
        }
        let counterexample = candidates
            .min_by_key(|(rank, it)| (*rank, count_values(&it.document)))
            .map(|it| it.1.clone());
        Comparison {
            verdict: self
                .roots
                .iter()
                .map(|root| root.verdict)
                .fold(Verdict::Compatible, Verdict::max),
            changes: self.changes,
            counterexample,
            definitions: self
                .roots
                .into_iter()
                .filter_map(|root| Some((root.name?, root.verdict)))
                .collect(),
        }
    }
}

/// Runs one search with at most `max_steps`, which it takes from `shared_steps`.
fn run_search<'a, V: Instance>(
    search: &mut Search<'a, V>,
    facts: Vec<Fact<'a, V>>,
    max_steps: usize,
    shared_steps: &mut usize,
) -> Outcome<V> {
    let granted_steps = (*shared_steps).clamp(MIN_STEPS, max_steps);
    search.remaining_steps = granted_steps;
    let outcome = search.find_document(facts, 0);
    *shared_steps = shared_steps.saturating_sub(granted_steps - search.remaining_steps);
    outcome
}

impl<V> Change<V> {
    fn record(&mut self, verdict: Verdict, counterexample: Option<Counterexample<V>>) {
        self.verdict = self.verdict.max(verdict);
        self.counterexample = self.counterexample.take().or(counterexample);
    }
}
