//! Pairs the definitions of two versions by name.

use std::collections::VecDeque;

use foldhash::HashSet;

use crate::{Graph, Id, Instance, NameMap};

/// Returns the id of each definition in the old graph and in the new one. Where both versions of a
/// definition assert nothing, the definitions inside it follow, with names such as `v1/Pet`.
pub(super) fn pair_definitions<V: Instance>(graphs: [&Graph<V>; 2]) -> NameMap<[Option<Id>; 2]> {
    let asserts_nothing = |ids: [Id; 2]| (0..2).all(|side| graphs[side].asserts_nothing(ids[side]));
    let mut definitions = NameMap::<[Option<Id>; 2]>::default();
    let mut queue = VecDeque::from([(String::new(), graphs.map(Graph::entry))]);
    let mut visited = HashSet::default();
    while let Some((prefix, parents)) = queue.pop_front() {
        let is_collection = asserts_nothing(parents);
        let first_index = definitions.len();
        for (side, graph) in graphs.into_iter().enumerate() {
            let owners = if is_collection {
                graph.collect_conjuncts([parents[side]])
            } else {
                vec![parents[side]]
            };
            // References can lead to one owner several times, or in a cycle.
            let owners = owners.into_iter().filter(|id| visited.insert((side, *id)));
            for (name, id) in owners.flat_map(|id| &graph[id].definitions) {
                // `$defs` and `definitions` may have the same name.
                let mut name = format!("{prefix}{name}");
                if definitions
                    .get_full(&name)
                    .is_some_and(|(index, _, ids)| index < first_index || ids[side].is_some())
                {
                    name.clone_from(&graph[*id].pointer);
                }
                definitions.entry(name).or_default()[side] = Some(*id);
            }
        }
        for (name, ids) in &definitions[first_index..] {
            if let [Some(old), Some(new)] = *ids
                && is_collection
                && asserts_nothing([old, new])
            {
                queue.push_back((format!("{name}/"), [old, new]));
            }
        }
    }
    definitions
}
