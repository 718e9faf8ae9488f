//! The rules across strands.

use foldhash::HashMap;
use trueform_core::message::quote;
use trueform_core::pointer;

use crate::rules::{self, CYCLE, DANGLING_EDGE, UNSORTED_LINES};
use crate::{DependencyKey, Finding, Strand, StrandId, cycles};

/// All that a [`Ledger`] keeps of a strand: its id and its edges.
#[derive(Clone, Debug)]
pub struct Outline {
    id: StrandId,
    edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
struct Edge {
    key: DependencyKey,
    target: StrandId,
    is_ordering: bool,
}

impl From<Strand> for Outline {
    fn from(strand: Strand) -> Self {
        let edges = strand.dependencies.into_iter().flat_map(|edges| edges.into_inner());
        let edges = edges.map(|(key, edge)| Edge {
            key,
            is_ordering: edge.type_.is_ordering(),
            target: edge.depends_on_id,
        });
        Self { id: strand.id, edges: edges.collect() }
    }
}

/// Checks a stream of strands for repeated ids, order, dangling edges and cycles.
///
/// `Place` is whatever you know a record by, such as its line.
///
/// ```
/// use braid_model::{Ledger, Record, Strand};
///
/// # let now = "2026-03-01T12:00:00Z".parse()?;
/// # let line = [Strand::create("a".parse()?, "t", "ana", now).to_vec(), b"\n".into()].concat();
/// # let export = &line.repeat(2)[..];
/// let mut ledger = Ledger::new();
/// let mut lines = Strand::read_lines(export);
/// while let Some(strand) = lines.next() {
///     ledger.add(strand?, lines.line());
/// }
/// let (line, finding) = &ledger.findings()[0];
/// assert_eq!((*line, finding.code), (2, "braid/repeated-id"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ledger<Place> {
    records: Vec<(StrandId, Place)>,
    /// The number in `records` of the first strand with each id.
    numbers: HashMap<StrandId, usize>,
    /// The holder and the target of each edge that can be part of a cycle.
    ordering: Vec<(usize, usize)>,
    /// The edges whose target had not come yet, each with its holder.
    forward: Vec<(usize, Edge)>,
    repeats: Vec<usize>,
    first_unsorted: Option<usize>,
    is_whole: bool,
}

impl<Place> Default for Ledger<Place> {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            numbers: HashMap::default(),
            ordering: Vec::new(),
            forward: Vec::new(),
            repeats: Vec::new(),
            first_unsorted: None,
            is_whole: true,
        }
    }
}

impl<Place: Copy> Ledger<Place> {
    /// A ledger that has seen no strand.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next strand.
    pub fn add(&mut self, strand: impl Into<Outline>, place: Place) {
        let Outline { id, edges } = strand.into();
        let number = self.records.len();
        if *self.numbers.entry(id.clone()).or_insert(number) != number {
            self.repeats.push(number);
        }
        if self.records.last().is_some_and(|(last, _)| *last > id) {
            self.first_unsorted.get_or_insert(number);
        }
        // An edge from a strand to itself has a rule of its own.
        for edge in edges.into_iter().filter(|edge| edge.target != id) {
            match self.numbers.get(&edge.target) {
                Some(target) => self.ordering.extend(edge.is_ordering.then_some((number, *target))),
                None => self.forward.push((number, edge)),
            }
        }
        self.records.push((id, place));
    }

    /// Notes a record that could not be read. No edge is then reported as dangling.
    pub fn add_unreadable(&mut self) {
        self.is_whole = false;
    }

    /// Every finding, in the order of the records.
    pub fn findings(&self) -> Vec<(Place, Finding)> {
        let id = |number: usize| &self.records[number].0;
        let mut findings: Vec<_> =
            self.repeats.iter().map(|number| (*number, rules::repeated_id(id(*number)))).collect();
        if let Some(number) = self.first_unsorted {
            let message = format!("found {} after {}", quote(id(number)), quote(id(number - 1)));
            findings.push((number, UNSORTED_LINES.at("/id", message)));
        }

        let mut ordering = Vec::new();
        for (holder, Edge { key, target, is_ordering }) in &self.forward {
            match self.numbers.get(target) {
                Some(to) if *is_ordering => ordering.push((*holder, *to)),
                None if self.is_whole => {
                    let message = format!("no strand has the id {}", quote(target));
                    let pointer = pointer::member("/dependencies", key);
                    findings.push((*holder, DANGLING_EDGE.at(pointer, message)));
                }
                _ => {}
            }
        }
        // Every cycle has an edge that leads forward.
        if !ordering.is_empty() {
            ordering.extend(&self.ordering);
        }
        for cycle in cycles::find(&ordering, id) {
            findings.push((
                self.numbers[cycle.members[0]],
                CYCLE.at("/dependencies", cycle.describe()),
            ));
        }
        findings.sort_by_key(|(number, _)| *number);
        findings.into_iter().map(|(number, finding)| (self.records[number].1, finding)).collect()
    }
}
