//! The dependency graph of a beads tracker, in which a parent may wait for its own descendants.

use foldhash::{HashMap, HashSet};

use crate::{Cycle, StrandId, cycles};

/// beads searches this many levels for the descendants of a parent.
const SUBTREE_DEPTH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// The target is the parent of the holder.
    Parent,
    /// The holder waits for the target.
    Blocker,
}

impl Relation {
    pub(crate) fn classify_edge(is_parent: bool, is_blocking: bool) -> Option<Self> {
        if is_parent { Some(Self::Parent) } else { is_blocking.then_some(Self::Blocker) }
    }
}

pub(crate) struct Edge<'a> {
    pub(crate) holder: &'a StrandId,
    pub(crate) target: &'a StrandId,
    pub(crate) relation: Relation,
}

/// Returns the holder and target of each [`Relation::Blocker`] edge whose target is its holder, or
/// a descendant within [`SUBTREE_DEPTH`] levels. Children do not inherit such a block.
pub(crate) fn find_subtree_edges<'a>(edges: &[Edge<'a>]) -> HashSet<(&'a StrandId, &'a StrandId)> {
    let [mut parents, mut holders] = [(); 2].map(|()| HashMap::<_, Vec<_>>::default());
    for edge in edges {
        match edge.relation {
            Relation::Parent => parents.entry(edge.holder).or_default().push(edge.target),
            Relation::Blocker => holders.entry(edge.target).or_default().push(edge.holder),
        }
    }
    let all_parents: HashSet<_> = parents.values().flatten().collect();
    let mut subtree_edges = HashSet::default();
    for (target, holders) in holders {
        if !holders.iter().any(|holder| all_parents.contains(holder)) {
            continue;
        }
        let (mut ancestors, mut level) = (HashSet::from_iter([target]), vec![target]);
        for _ in 0..SUBTREE_DEPTH {
            let next = level.iter().filter_map(|id| parents.get(id)).flatten().copied();
            level = next.filter(|parent| ancestors.insert(*parent)).collect();
        }
        let holders = holders.into_iter().filter(|holder| ancestors.contains(holder));
        subtree_edges.extend(holders.map(|holder| (holder, target)));
    }
    subtree_edges
}

/// Finds the cycles of blocking and `parent-child` edges, whatever the statuses.
pub(crate) fn find_cycles<'a>(edges: Vec<Edge<'a>>) -> Vec<Cycle<'a>> {
    let subtree_edges = find_subtree_edges(&edges);
    // Each issue has two nodes: `2 * index` for everything that it waits for, and the next one for
    // the part of that which its children inherit.
    let (mut ids, mut nodes, mut arcs) = (Vec::new(), HashMap::default(), Vec::new());
    for Edge { holder, target, relation } in edges {
        let [from, to] = [holder, target].map(|id| {
            *nodes.entry(id).or_insert_with(|| {
                ids.push(id);
                2 * (ids.len() - 1)
            })
        });
        match relation {
            Relation::Parent => arcs.extend([(from, to + 1), (from + 1, to + 1)]),
            Relation::Blocker if subtree_edges.contains(&(holder, target)) => arcs.push((from, to)),
            Relation::Blocker => arcs.extend([(from, to), (from + 1, to)]),
        }
    }
    let mut cycles = cycles::find(&arcs, |node| ids[node / 2]);
    cycles.iter_mut().for_each(|cycle| cycle.members.dedup());
    cycles.dedup_by(|next, previous| next.members == previous.members);
    cycles
}
