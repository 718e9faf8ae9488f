//! The rules across the lines of a beads file.

use std::collections::HashSet;
use std::hash::BuildHasher;

use foldhash::HashMap;
use trueform_core::message::quote;

use super::graph::{self, Relation};
use super::rules::{CYCLE, DANGLING_EDGE, REPEATED_ID, TIE};
use super::{Issue, Line};
use crate::versions::{Origin, Outcome};
use crate::{Finding, StrandId, Text, jiff};

/// All that a [`Ledger`] keeps of a line.
#[derive(Clone, Debug)]
pub struct Outline(Option<Version>);

/// An issue as one line records it.
#[derive(Clone, Debug)]
struct Version {
    id: StrandId,
    updated: Option<jiff::Timestamp>,
    hash: u64,
    is_deleted: bool,
    edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
struct Edge {
    index: usize,
    target: Text,
    relation: Option<Relation>,
}

impl From<Line> for Outline {
    fn from(line: Line) -> Self {
        Self(line.into_issue().as_ref().and_then(Version::of))
    }
}

impl Version {
    fn of(issue: &Issue) -> Option<Self> {
        let edges = issue.dependencies().iter().enumerate();
        // An edge from an issue to itself has a rule of its own.
        let edges = edges
            .filter(|(_, edge)| edge.depends_on_id != issue.id && !edge.is_external())
            .map(|(index, edge)| Edge {
                index,
                target: edge.depends_on_id.clone(),
                relation: edge.get_relation(),
            });
        Some(Self {
            id: issue.id.parse().ok()?,
            updated: issue.updated(),
            hash: foldhash::quality::FixedState::default().hash_one(issue),
            is_deleted: issue.is_deleted(),
            edges: edges.collect(),
        })
    }
}

/// Checks a stream of lines for repeated ids, dangling edges and cycles. Of several lines with one
/// id, only the edges of those that count are looked at.
///
/// `Place` is whatever you know a record by, such as its line.
#[derive(Clone, Debug)]
pub struct Ledger<Place> {
    versions: Vec<(Version, Place)>,
    /// The current version of each issue, with indexes into `versions` as lines.
    origins: HashMap<StrandId, Origin>,
    repeats: Vec<(usize, Finding)>,
    is_whole: bool,
}

impl<Place> Default for Ledger<Place> {
    fn default() -> Self {
        Self {
            versions: Vec::new(),
            origins: HashMap::default(),
            repeats: Vec::new(),
            is_whole: true,
        }
    }
}

impl<Place: Copy> Ledger<Place> {
    /// A ledger that has seen no line.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the next line.
    pub fn add(&mut self, line: impl Into<Outline>, place: Place) {
        let Outline(Some(version)) = line.into() else { return };
        let index = self.versions.len();
        if let Some(origin) = self.origins.get_mut(&version.id) {
            let current = &self.versions[origin.line].0;
            let is_tie = origin.compare_timestamp(version.updated).is_eq();
            let on_tie = match version.hash == current.hash {
                true => Outcome::Repeated,
                false if version.is_deleted || current.is_deleted => Outcome::Replaced,
                false => Outcome::Tied,
            };
            let (rule, remark) = match origin.add_line(index, version.updated, on_tie) {
                _ if on_tie == Outcome::Repeated => (REPEATED_ID, "and is the same"),
                _ if is_tie => (TIE, "and the same \"updated_at\", but differs"),
                Outcome::Dropped => (REPEATED_ID, "too, and is newer"),
                _ => (REPEATED_ID, "too; this one counts"),
            };
            let message = format!("an earlier line has the id {} {remark}", quote(&version.id));
            self.repeats.push((index, rule.at("/id", message)));
        } else {
            self.origins.insert(version.id.clone(), Origin::new(index, version.updated));
        }
        self.versions.push((version, place));
    }

    /// Notes a line that could not be read. No edge is then reported as dangling.
    pub fn add_unreadable(&mut self) {
        self.is_whole = false;
    }

    /// Every finding, in the order of the lines.
    pub fn findings(&self) -> Vec<(Place, Finding)> {
        let mut findings = self.repeats.clone();
        let (mut edges, mut dangling) = (Vec::new(), HashSet::new());
        let origins = self.origins.values();
        let mut lines: Vec<_> =
            origins.flat_map(|origin| origin.tied_lines.iter().chain([&origin.line])).collect();
        lines.sort_unstable();
        for &line in lines {
            let Version { id: holder, edges: line_edges, is_deleted, .. } = &self.versions[line].0;
            for Edge { index, target, relation } in line_edges.iter().filter(|_| !is_deleted) {
                if let Some((target, _)) = self.origins.get_key_value(target.as_str()) {
                    edges.extend(relation.map(|relation| graph::Edge { holder, target, relation }));
                } else if self.is_whole && dangling.insert((holder, target)) {
                    let message = format!("no issue has the id {}", quote(target));
                    findings
                        .push((line, DANGLING_EDGE.at(format!("/dependencies/{index}"), message)));
                }
            }
        }
        for cycle in graph::find_cycles(edges) {
            let finding = CYCLE.at("/dependencies", cycle.describe());
            findings.push((self.origins[cycle.members[0]].line, finding));
        }
        findings.sort_by_key(|(number, _)| *number);
        findings.into_iter().map(|(number, finding)| (self.versions[number].1, finding)).collect()
    }
}
