//! Parents and children.

use std::collections::HashMap;

use super::{Skein, collect_reachable};
use crate::{DependencyType, Strand, StrandId};

/// One line of a [tree](Skein::tree).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TreeNode<'a> {
    /// The strand.
    pub strand: &'a Strand,
    /// How far it is below the root, which has 0.
    pub depth: usize,
    /// Whether its children follow.
    pub occurrence: Occurrence,
}

/// Whether a tree has shown a strand before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Occurrence {
    /// The strand is shown for the first time, and its children follow.
    First,
    /// The strand was already shown under another parent.
    Repeat,
    /// The strand was already shown as an ancestor of this node.
    Cycle,
}

impl Skein {
    /// The strands with a `parent-child` edge to `id`, in the order of their ids.
    pub fn children(&self, id: &str) -> impl Iterator<Item = &Strand> {
        let is_parent_edge = |type_: &str| DependencyType::ParentChild == type_;
        self.dependents(id)
            .filter_map(move |(holder, type_)| is_parent_edge(type_).then_some(holder))
    }

    /// The strands that `strand` has a `parent-child` edge to. There can be several.
    pub fn parents<'a>(&'a self, strand: &Strand) -> impl Iterator<Item = &'a Strand> {
        self.iter_targets(strand, |edge| edge.type_ == DependencyType::ParentChild)
    }

    /// The children that keep `id` from being [closed](Self::close): all that are not closed.
    pub fn open_children(&self, id: &str) -> impl Iterator<Item = &Strand> {
        self.children(id).filter(|child| !child.is_closed())
    }

    /// `root` and all below it, depth first. A strand with several parents has its children shown
    /// once, so the tree has at most one node for each edge.
    pub fn tree<'a>(&'a self, root: &'a Strand) -> Vec<TreeNode<'a>> {
        let mut nodes = Vec::new();
        self.push_tree(root, &mut nodes, &mut HashMap::new());
        nodes
    }

    /// The [tree](Self::tree) of each strand that has no parent, in the order of their ids. Then
    /// come those below a cycle of parents, so that every strand is there.
    pub fn forest(&self) -> Vec<TreeNode<'_>> {
        let (mut nodes, mut first_depths) = (Vec::new(), HashMap::new());
        let roots = self.iter().filter(|strand| self.parents(strand).next().is_none());
        let cycles = self.cycles_over(|type_| *type_ == DependencyType::ParentChild);
        for root in roots.chain(cycles.iter().filter_map(|cycle| self.get(cycle.members[0]))) {
            if !first_depths.contains_key(&root.id) {
                self.push_tree(root, &mut nodes, &mut first_depths);
            }
        }
        nodes
    }

    /// `root` and all below it, each once.
    pub(crate) fn subtree<'a>(&'a self, root: &'a Strand) -> Vec<&'a Strand> {
        collect_reachable([root], |parent| self.children(&parent.id))
    }

    fn push_tree<'a>(
        &'a self,
        root: &'a Strand,
        nodes: &mut Vec<TreeNode<'a>>,
        first_depths: &mut HashMap<&'a StrandId, usize>,
    ) {
        let mut ancestors = Vec::new();
        let mut pending = vec![(root, 0)];
        while let Some((strand, depth)) = pending.pop() {
            ancestors.truncate(depth);
            let occurrence = match first_depths.get(&strand.id) {
                None => Occurrence::First,
                Some(&first) if ancestors.get(first) == Some(&&strand.id) => Occurrence::Cycle,
                Some(_) => Occurrence::Repeat,
            };
            if occurrence == Occurrence::First {
                first_depths.insert(&strand.id, depth);
                ancestors.push(&strand.id);
                let from = pending.len();
                pending.extend(self.children(&strand.id).map(|child| (child, depth + 1)));
                pending[from..].reverse();
            }
            nodes.push(TreeNode { strand, depth, occurrence });
        }
    }
}
