//! Finds cycles among numbered strands, for a skein and for a ledger.

use std::collections::{HashMap, HashSet, VecDeque};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::StrandId;
use crate::error::list;

/// Strands that all depend on each other, through blocking and `parent-child` edges.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Cycle<'a> {
    /// Every one of them, sorted.
    pub members: Vec<&'a StrandId>,
    /// A shortest way round from the first member, which is not repeated at the end.
    pub path: Vec<&'a StrandId>,
}

impl<'a> Cycle<'a> {
    /// The members that are not on [`path`](Self::path), sorted.
    pub fn others(&self) -> Vec<&'a StrandId> {
        let on_path: HashSet<_> = self.path.iter().collect();
        self.members.iter().filter(|id| !on_path.contains(id)).copied().collect()
    }

    pub(crate) fn describe(&self) -> String {
        let path = list(&[&self.path, &self.path[..1]].concat(), " -> ");
        match &self.others()[..] {
            [] => format!("found the cycle {path}"),
            others => format!("found the cycle {path}, and more through {}", list(others, ", ")),
        }
    }
}

/// Every cycle, sorted by first member. `edges` go from holder to target, in key order.
pub(crate) fn find<'a>(
    edges: &[(usize, usize)],
    id: impl Fn(usize) -> &'a StrandId,
) -> Vec<Cycle<'a>> {
    // Added in reverse, because petgraph gives a node's newest edge first.
    let graph = DiGraph::<(), (), usize>::from_edges(edges.iter().rev());
    let name = |node: &NodeIndex<usize>| id(node.index());
    // petgraph's other algorithm for this, Tarjan's, is recursive.
    let components = kosaraju_scc(&graph).into_iter();
    let mut cycles: Vec<_> = components
        .filter(|nodes| nodes.len() > 1 || graph.contains_edge(nodes[0], nodes[0]))
        .map(|mut nodes| {
            nodes.sort_unstable_by_key(name);
            let path = shortest_cycle(&graph, &nodes).iter().map(name).collect();
            Cycle { members: nodes.iter().map(name).collect(), path }
        })
        .collect();
    cycles.sort_unstable_by_key(|cycle| cycle.members[0]);
    cycles
}

/// A breadth-first search within `component`, from its first node back to it.
fn shortest_cycle(
    graph: &DiGraph<(), (), usize>,
    component: &[NodeIndex<usize>],
) -> Vec<NodeIndex<usize>> {
    let start = component[0];
    let mut came_from: HashMap<_, _> = component[1..].iter().map(|node| (*node, None)).collect();
    let mut queue = VecDeque::from([start]);
    while let Some(node) = queue.pop_front() {
        for next in graph.neighbors(node) {
            if next == start {
                let back = |node: &_| came_from.get(node).copied().flatten();
                let mut path: Vec<_> = std::iter::successors(Some(node), back).collect();
                path.reverse();
                return path;
            }
            if let Some(slot @ None) = came_from.get_mut(&next) {
                *slot = Some(node);
                queue.push_back(next);
            }
        }
    }
    vec![start]
}
