//! The input of the generator: the typed graph of `trueform-schema`, with exact numbers.

use petgraph::graph::{DiGraph, NodeIndex};
use trueform_core::Value;
pub(crate) use trueform_schema::{Id, Json, NameMap, NameSet, TypeSet};

pub(crate) type Graph = trueform_schema::Graph<Value>;
pub(crate) type Subschema = trueform_schema::Subschema<Value>;

/// Returns the strongly connected components of an adjacency list, each after those that it
/// reaches, and with whether it is a cycle.
pub(crate) fn find_components(edges: &[Vec<usize>]) -> Vec<(Vec<usize>, bool)> {
    let mut graph = DiGraph::<(), (), usize>::default();
    edges.iter().for_each(|_| _ = graph.add_node(()));
    for (source, targets) in edges.iter().enumerate() {
        graph.extend_with_edges(targets.iter().map(|target| (source, *target)));
    }
    let convert = |nodes: Vec<NodeIndex<usize>>| {
        let ids: Vec<_> = nodes.into_iter().map(NodeIndex::index).collect();
        let is_cycle = ids.len() > 1 || edges[ids[0]].contains(&ids[0]);
        (ids, is_cycle)
    };
    petgraph::algo::kosaraju_scc(&graph).into_iter().map(convert).collect()
}
