//! The ids that beads accepts for comments, and the issues that it refuses.

use foldhash::{HashMap, HashSet};

use super::blocking::iter_edges;
use crate::beads::graph::{self, Edge};
use crate::beads::{CommentId, Dependency, Issue, Maybe, rules};
use crate::skein::collect_reachable;
use crate::{Digest, Skein, SkeinError, StrandId};

/// The kinds of comment id in a file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CommentIds {
    max_integer: Option<i64>,
    has_string: bool,
}

impl CommentIds {
    pub(super) fn record_issue(&mut self, issue: &Issue) {
        for id in issue.comments().iter().filter_map(|comment| comment.id.get()) {
            match id {
                CommentId::Integer(number) => {
                    self.max_integer = self.max_integer.max(Some(*number))
                }
                CommentId::String(_) => self.has_string = true,
            }
        }
    }

    /// Returns a UUID derived from `seed`: bd 0.62 rejects a file with an integer id, and integers
    /// collide between clones. A file with only integer ids gets the next integer, since it belongs
    /// to an older bd or to the fork `br`, which require them.
    pub(super) fn allocate_id(&mut self, seed: u128) -> CommentId {
        self.max_integer = self.max_integer.and_then(|max| max.max(0).checked_add(1));
        if let Some(number) = self.max_integer.filter(|_| !self.has_string) {
            return CommentId::Integer(number);
        }
        // Version 8 is the UUID version for custom bits.
        let hex = format!("{:032x}", seed & !(0xF << 76 | 0b11 << 62) | 0x8 << 76 | 0b10 << 62);
        [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-").into()
    }

    /// Replaces the id of each comment of a new `issue`.
    pub(super) fn assign_ids(&mut self, issue: &mut Issue) {
        let Maybe::Present(comments) = &mut issue.comments else { return };
        for comment in comments {
            let digest = Digest::of(serde_json::Value::from(comment.clone()).to_string());
            comment.id = Maybe::Present(self.allocate_id(crate::ids::derive_seed(digest)));
        }
    }
}

/// Refuses `issue` if beads would. Faults that its `original` version already has are tolerated,
/// so that issues in older files remain editable.
pub(crate) fn validate_issue(
    skein: &Skein,
    issue: &Issue,
    original: Option<&Issue>,
) -> Result<(), SkeinError> {
    let id: StrandId = issue.id.parse()?;
    let old_edges = original.map_or(&[][..], Issue::dependencies);
    let old_keys: HashSet<_> = old_edges.iter().map(Dependency::get_key).collect();
    let edges = issue.dependencies();
    let new_edges: Vec<_> = edges.iter().filter(|it| !old_keys.contains(&it.get_key())).collect();
    let mut edge_counts = HashMap::<_, usize>::default();
    edges.iter().for_each(|edge| *edge_counts.entry(&edge.depends_on_id).or_default() += 1);
    for edge in &new_edges {
        let target = &edge.depends_on_id;
        if *target == issue.id {
            return Err(SkeinError::SelfEdge(id));
        } else if edge_counts[target] > 1 {
            return Err(SkeinError::SecondEdge { holder: id, target: target.clone() });
        } else if !edge.is_external() {
            skein.require(target)?;
        }
    }
    check_cycles(skein, &id, edges, &new_edges)?;

    let mut old_counts = HashMap::<_, usize>::default();
    for finding in original.map(rules::check_validity).unwrap_or_default() {
        *old_counts.entry((finding.code, finding.message)).or_default() += 1;
    }
    for finding in rules::check_validity(issue) {
        match old_counts.get_mut(&(finding.code, finding.message.clone())) {
            Some(count @ 1..) => *count -= 1,
            _ => return Err(SkeinError::Invalid(finding.into())),
        }
    }
    Ok(())
}

/// Refuses the first of `new_edges` that is on a cycle once the issue `holder` has `edges`.
fn check_cycles(
    skein: &Skein,
    holder: &StrandId,
    edges: &[Dependency],
    new_edges: &[&Dependency],
) -> Result<(), SkeinError> {
    let resolve_edge = |edge: &Dependency| {
        let target = &skein.get(&edge.depends_on_id)?.id;
        Some(Edge { holder, target, relation: edge.get_relation()? })
    };
    let new_edges: Vec<_> = new_edges.iter().filter_map(|edge| resolve_edge(edge)).collect();
    if new_edges.is_empty() || skein.dependents(holder).next().is_none() {
        return Ok(());
    }
    let mut subgraph: Vec<_> = edges.iter().filter_map(resolve_edge).collect();
    let targets: Vec<_> = subgraph.iter().filter_map(|edge| skein.get(edge.target)).collect();
    collect_reachable(targets, |strand| {
        let start = subgraph.len();
        subgraph.extend(iter_edges(skein, strand).filter(|edge| edge.holder != holder));
        subgraph[start..].iter().filter_map(|edge| skein.get(edge.target)).collect::<Vec<_>>()
    });
    let cycles = graph::find_cycles(subgraph).into_iter();
    let members: HashSet<_> =
        cycles.filter(|cycle| cycle.members.contains(&holder)).flat_map(|it| it.members).collect();
    match new_edges.iter().find(|edge| members.contains(edge.target)) {
        Some(edge) => {
            Err(SkeinError::Cycle { holder: holder.clone(), target: edge.target.as_str().into() })
        }
        None => Ok(()),
    }
}
