//! Computes which issues are blocked, and by what.

use std::collections::VecDeque;

use foldhash::HashSet;

use crate::beads::graph::{self, Edge, Relation};
use crate::skein::collect_reachable;
use crate::{Blocked, Dependency, DependencyType, Reason, Skein, Strand, StrandId};

/// Whether `strand` can block, or be blocked.
fn is_live(strand: &Strand) -> bool {
    !strand.is_closed() && strand.status != "pinned"
}

/// Whether `edge` blocks `holder` while its target is live.
fn is_blocking(skein: &Skein, holder: &Strand, edge: &Dependency) -> bool {
    let get_options = || skein.get_attributes(&holder.id).get_gate_options(&edge.depends_on_id);
    edge.type_.is_blocking()
        && (edge.type_ != DependencyType::WaitsFor || get_options().also_blocks)
}

/// Lists the live targets of the blocking edges of `strand`, each once.
pub(super) fn list_blockers<'a>(skein: &'a Skein, strand: &Strand) -> Vec<&'a Strand> {
    let targets = skein.iter_targets(strand, |edge| is_blocking(skein, strand, edge));
    collect_reachable(targets.filter(|target| is_live(target)), |_| [])
}

/// Iterates over the edges of `strand` that can form a cycle.
pub(super) fn iter_edges<'a>(
    skein: &'a Skein,
    strand: &'a Strand,
) -> impl Iterator<Item = Edge<'a>> {
    strand.dependencies().filter_map(move |edge| {
        let is_parent = edge.type_ == DependencyType::ParentChild;
        let relation = Relation::classify_edge(is_parent, is_blocking(skein, strand, edge))?;
        Some(Edge { holder: &strand.id, target: &edge.depends_on_id, relation })
    })
}

/// The blocked issues of a whole tracker, which is needed because children inherit blocks.
pub(super) struct BlockingState<'a> {
    skein: &'a Skein,
    has_live_child: HashSet<&'a StrandId>,
    has_closed_child: HashSet<&'a StrandId>,
    /// The holder and target of each blocking or `waits-for` edge into the holder's own subtree.
    subtree_edges: HashSet<(&'a StrandId, &'a StrandId)>,
    /// The issues that are blocked from outside their subtree, and so block their children.
    propagating: HashSet<&'a StrandId>,
}

impl<'a> BlockingState<'a> {
    pub(super) fn new(skein: &'a Skein) -> Self {
        let [mut has_live_child, mut has_closed_child] = [(); 2].map(|()| HashSet::default());
        let mut edges = Vec::new();
        for strand in skein.iter() {
            for Dependency { depends_on_id: target, type_, .. } in strand.dependencies() {
                let is_parent = *type_ == DependencyType::ParentChild;
                has_live_child.extend((is_parent && is_live(strand)).then_some(target));
                has_closed_child.extend((is_parent && strand.is_closed()).then_some(target));
                let relation = Relation::classify_edge(is_parent, type_.is_blocking());
                edges.extend(relation.map(|relation| Edge {
                    holder: &strand.id,
                    target,
                    relation,
                }));
            }
        }
        let (subtree_edges, propagating) = (graph::find_subtree_edges(&edges), HashSet::default());
        let mut state =
            Self { skein, has_live_child, has_closed_child, subtree_edges, propagating };
        let roots = skein.iter().filter(|it| state.get_propagated_causes(it).has_cause());
        let propagating = collect_reachable(roots, |parent| state.iter_live_children(parent));
        state.propagating = propagating.into_iter().map(|strand| &strand.id).collect();
        state
    }

    pub(super) fn is_blocked(&self, strand: &'a Strand) -> bool {
        self.get_causes(strand).has_cause()
    }

    /// Returns everything that blocks `strand` directly.
    pub(super) fn get_causes(&self, strand: &'a Strand) -> Blocked<'a> {
        if !is_live(strand) {
            return Blocked::new(strand, Vec::new());
        }
        let (skein, attributes) = (self.skein, self.skein.get_attributes(&strand.id));
        let gates = skein.iter_targets(strand, |edge| {
            let target = &edge.depends_on_id;
            edge.type_ == DependencyType::WaitsFor
                && self.has_live_child.contains(target)
                && !(attributes.get_gate_options(target).accepts_any_child
                    && self.has_closed_child.contains(target))
        });
        let parents = skein.parents(strand);
        Blocked {
            strand,
            blockers: list_blockers(skein, strand),
            gates: gates.collect(),
            external_blockers: attributes.external_blockers.iter().map(|it| it.as_str()).collect(),
            blocked_parents: parents.filter(|it| self.propagating.contains(&it.id)).collect(),
        }
    }

    pub(super) fn list_reasons(&self, strand: &'a Strand) -> Vec<Reason<'a>> {
        let (causes, attributes) = (self.get_causes(strand), self.skein.get_attributes(&strand.id));
        let gates = causes.gates.into_iter().map(|parent| Reason::Gate {
            parent,
            children: self.iter_live_children(parent).collect(),
            needs_all: !attributes.get_gate_options(&parent.id).accepts_any_child,
        });
        (causes.blockers.into_iter().map(Reason::Blocker))
            .chain(gates)
            .chain(causes.external_blockers.into_iter().map(Reason::ExternalBlocker))
            .chain(causes.blocked_parents.into_iter().map(Reason::BlockedParent))
            .collect()
    }

    pub(super) fn list_transitive_blockers(&self, strand: &'a Strand) -> Vec<&'a Strand> {
        let (mut blockers, mut visited_gates) = (Vec::new(), HashSet::default());
        // An issue is visited at most twice: as a blocker, and as a parent (`true`).
        let (mut queue, mut visited) = (VecDeque::from([(strand, false)]), HashSet::default());
        while let Some((strand, is_parent)) = queue.pop_front() {
            if !visited.insert((&strand.id, is_parent)) {
                continue;
            }
            let mut causes = if is_parent {
                self.get_propagated_causes(strand)
            } else {
                self.get_causes(strand)
            };
            for gate in causes.gates.into_iter().filter(|gate| visited_gates.insert(&gate.id)) {
                causes.blockers.extend(self.iter_live_children(gate));
            }
            queue.extend(causes.blockers.iter().map(|blocker| (*blocker, false)));
            queue.extend(causes.blocked_parents.iter().map(|parent| (*parent, true)));
            blockers.extend(causes.blockers);
        }
        collect_reachable(blockers, |_| [])
    }

    /// Returns the causes that the children of `parent` inherit: those outside its subtree.
    fn get_propagated_causes(&self, parent: &'a Strand) -> Blocked<'a> {
        let mut causes = self.get_causes(parent);
        for targets in [&mut causes.blockers, &mut causes.gates] {
            targets.retain(|target| !self.subtree_edges.contains(&(&parent.id, &target.id)));
        }
        causes
    }

    fn iter_live_children(&self, parent: &'a Strand) -> impl Iterator<Item = &'a Strand> + use<'a> {
        self.skein.children(&parent.id).filter(|child| is_live(child))
    }
}
