//! Keeps the types of a definition independent of the definitions that use it.
//!
//! A scope is a root, a definition or a file. Scopes are lowered after those that they refer to, and
//! one takes an inline type only from a scope in whose text that type's schema is. So a type is named
//! after its declaration, whoever else uses it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::facts::Facts;
use crate::ir::{Graph, Id, find_components};

/// Returns the innermost of `names` that contains each subschema.
pub(super) fn assign_scopes(graph: &Graph, names: &BTreeMap<Id, String>) -> Vec<Id> {
    let find_scope = |id: Id| {
        let pointer = &graph[id].pointer;
        let ancestors = pointer.rmatch_indices('/').map(|(end, _)| &pointer[..end]);
        // A copy belongs to its original.
        let enclosing = [&**pointer].into_iter().chain(ancestors).filter_map(|it| graph.find(it));
        let mut ids = [id].into_iter().chain(enclosing);
        ids.find(|id| names.contains_key(id)).unwrap_or(Graph::ROOT)
    };
    (0..graph.subschemas().len()).map(find_scope).collect()
}

/// Returns `roots` and the scopes that they lead to, each after those that it refers to. In a cycle,
/// a base precedes the definitions that extend it. The order of the file has no effect.
pub(super) fn sort_scopes(
    graph: &Graph,
    facts: &[Facts],
    scopes: &[Id],
    roots: impl IntoIterator<Item = Id>,
) -> Vec<Id> {
    let mut pending = Vec::from_iter(roots);
    let (mut visited, mut targets) = (HashSet::new(), HashMap::<Id, Vec<Id>>::new());
    while let Some(id) = pending.pop() {
        if graph[id].is_in_document() && visited.insert(id) {
            let children = Vec::from_iter(graph[id].children().chain(facts[id].target));
            targets.entry(scopes[id]).or_default().extend(children.iter().map(|it| scopes[*it]));
            pending.extend(children.into_iter().chain([scopes[id]]));
        }
    }
    let mut ids = Vec::from_iter(targets.keys().copied());
    ids.sort_by_key(|id| (facts[*id].depth, &graph[*id].pointer, graph[*id].copy_index));
    let indices: HashMap<_, _> = ids.iter().zip(0..).collect();
    let list_edges = |id| {
        let edges = targets[id].iter().filter_map(|it| indices.get(it).copied());
        Vec::from_iter(BTreeSet::from_iter(edges))
    };
    let components = find_components(&Vec::from_iter(ids.iter().map(list_edges)));
    let sort_component = |(mut component, _): (Vec<usize>, bool)| {
        component.sort_unstable();
        component
    };
    components.into_iter().flat_map(sort_component).map(|index| ids[index]).collect()
}
