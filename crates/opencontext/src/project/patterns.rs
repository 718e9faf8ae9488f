//! Matching ids against the patterns of `include` and `exclude`.

use std::collections::HashMap;

/// A trie of dotted patterns, so that a look-up does not scan all of them.
///
/// A final `*` matches the prefix and every id below it. Any other `*` matches one segment.
pub(super) struct PatternSet<'a> {
    /// The root is at index 0.
    nodes: Vec<Node<'a>>,
}

#[derive(Default)]
struct Node<'a> {
    /// The index of the node for each next segment, which may be `*`.
    children: HashMap<&'a str, usize>,
    /// Whether a pattern ends here.
    matches_exactly: bool,
    /// Whether a pattern has only its final `*` left.
    matches_subtree: bool,
}

impl<'a> PatternSet<'a> {
    pub(super) fn new(patterns: Vec<&'a str>) -> Self {
        let mut nodes = vec![Node::default()];
        for pattern in patterns {
            let mut segments: Vec<_> = pattern.split('.').collect();
            let has_final_wildcard = segments.pop_if(|last| *last == "*").is_some();
            let mut index = 0;
            for segment in segments {
                let node_count = nodes.len();
                index = *nodes[index].children.entry(segment).or_insert(node_count);
                nodes.extend((index == node_count).then(Node::default));
            }
            nodes[index].matches_subtree |= has_final_wildcard;
            nodes[index].matches_exactly |= !has_final_wildcard;
        }
        Self { nodes }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.nodes.len() == 1 && !self.nodes[0].matches_subtree
    }

    pub(super) fn matches_id(&self, id: &str) -> bool {
        let mut stack = vec![(0, id.split('.'))];
        while let Some((index, mut segments)) = stack.pop() {
            let node = &self.nodes[index];
            match segments.next() {
                _ if node.matches_subtree => return true,
                None if node.matches_exactly => return true,
                None => {}
                Some(segment) => {
                    let exact = node.children.get(segment).filter(|_| segment != "*");
                    let children = exact.into_iter().chain(node.children.get("*"));
                    stack.extend(children.map(|child| (*child, segments.clone())));
                }
            }
        }
        false
    }
}
