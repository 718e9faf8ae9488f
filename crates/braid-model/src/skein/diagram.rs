//! Drawing a skein. Nodes are numbered, so ids and titles appear only inside escaped labels.

use std::collections::BTreeMap;
use std::fmt::Write;

use trueform_core::message::printable;

use super::Skein;
use crate::{DependencyType, Strand, StrandId};

/// A longer title is cut, since it would make its box wider than all others.
const TITLE_CHARS: usize = 60;

/// Strands and their edges, ready to be written for a graph renderer.
///
/// An arrow goes from the holder of an edge to its target. It is solid if its type blocks.
/// Closed strands are grey, and a target that does not exist has a dashed box.
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    /// `None` for the target of a dangling edge.
    nodes: Vec<(&'a StrandId, Option<&'a Strand>)>,
    edges: Vec<(usize, usize, &'a DependencyType)>,
}

impl Skein {
    /// A diagram of every strand.
    pub fn diagram(&self) -> Diagram<'_> {
        Diagram::new(self, self.iter().collect())
    }

    /// A diagram of `root`, its descendants, and all that those have blocking edges to, directly or
    /// not. In beads, that includes what they wait for through a blocked parent or a gate.
    pub fn diagram_of<'a>(&'a self, root: &'a Strand) -> Diagram<'a> {
        Diagram::new(self, self.get_dialect().collect_dependencies(self, self.subtree(root)))
    }
}

impl<'a> Diagram<'a> {
    fn new(skein: &'a Skein, strands: Vec<&'a Strand>) -> Self {
        let targets = strands.iter().flat_map(|s| s.dependencies()).map(|e| &e.depends_on_id);
        let missing = targets.filter(|id| skein.get(id).is_none()).map(|id| (id, None));
        let nodes: BTreeMap<_, _> =
            missing.chain(strands.iter().map(|s| (&s.id, Some(*s)))).collect();
        let nodes: Vec<_> = nodes.into_iter().collect();

        let mut edges = Vec::new();
        for (holder, (_, strand)) in nodes.iter().enumerate() {
            for edge in strand.iter().flat_map(|strand| strand.dependencies()) {
                let target = nodes.binary_search_by_key(&&edge.depends_on_id, |(id, _)| id);
                edges.extend(target.map(|target| (holder, target, &edge.type_)));
            }
        }
        Self { nodes, edges }
    }

    /// The number of its arrows.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// A Mermaid flowchart.
    pub fn to_mermaid(&self) -> String {
        let mut text = String::from(
            "flowchart RL\n  classDef closed fill:#eee,stroke:#999,color:#666\n  \
             classDef missing fill:none,stroke-dasharray:4\n",
        );
        for (number, (id, strand)) in self.nodes.iter().enumerate() {
            let label = label(id, *strand).map(|line| mermaid_text(&line)).join("<br>");
            _ = writeln!(text, "  n{number}[\"{label}\"]");
            _ = match strand {
                None => writeln!(text, "  class n{number} missing"),
                Some(strand) if strand.is_closed() => writeln!(text, "  class n{number} closed"),
                Some(_) => Ok(()),
            };
        }
        for (holder, target, type_) in &self.edges {
            let arrow = if type_.is_blocking() { "-->" } else { "-.->" };
            let label = mermaid_text(caption(type_));
            _ = writeln!(text, "  n{holder} {arrow}|\"{label}\"| n{target}");
        }
        text
    }

    /// A Graphviz graph.
    pub fn to_dot(&self) -> String {
        let mut text = String::from("digraph skein {\n  rankdir=RL\n  node [shape=box]\n");
        for (number, (id, strand)) in self.nodes.iter().enumerate() {
            let label = label(id, *strand).map(|line| dot_text(&line)).join("\\n");
            let style = match strand {
                None => ", style=dashed",
                Some(strand) if strand.is_closed() => ", color=gray60, fontcolor=gray40",
                Some(_) => "",
            };
            _ = writeln!(text, "  n{number} [label=\"{label}\"{style}]");
        }
        for (holder, target, type_) in &self.edges {
            let style = if type_.is_blocking() { "" } else { ", style=dashed" };
            let label = dot_text(caption(type_));
            _ = writeln!(text, "  n{holder} -> n{target} [label=\"{label}\"{style}]");
        }
        text + "}\n"
    }
}

fn label(id: &StrandId, strand: Option<&Strand>) -> [String; 2] {
    let Some(Strand { title, status, .. }) = strand else {
        return [id.to_string(), "missing".into()];
    };
    let title = match title.char_indices().nth(TITLE_CHARS) {
        Some((end, _)) => format!("{}…", &title[..end]),
        None => title.to_string(),
    };
    [format!("{id} · {status}"), title]
}

/// Mermaid gives a meaning to quotes, HTML, Markdown, `%%`, `$$` and `fa:`, so nearly all
/// punctuation is written as an entity code. So are Mermaid's internal placeholders for codes.
fn mermaid_text(text: &str) -> String {
    printable(text).chars().fold(String::new(), |mut escaped, c| {
        let is_markup = c.is_ascii_punctuation() && !matches!(c, '-' | ',' | '.' | '/' | '?');
        _ = match is_markup || matches!(c, 'ﬂ' | '¶') {
            true => write!(escaped, "#{};", u32::from(c)),
            false => escaped.write_char(c),
        };
        escaped
    })
}

/// Graphviz reads backslash escapes and HTML entities in a label.
fn dot_text(text: &str) -> String {
    printable(text).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// The label of an arrow from holder to target. Some type names would read backwards there.
fn caption(type_: &DependencyType) -> &str {
    match type_ {
        DependencyType::Blocks => "blocked by",
        DependencyType::ConditionalBlocks => "conditionally blocked by",
        DependencyType::ParentChild => "child of",
        other => other.as_str(),
    }
}
