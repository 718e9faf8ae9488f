//! Represents a beads issue as a strand and its attributes.

use std::collections::{BTreeMap, BTreeSet};

use crate::beads::{CommentId, DependencyType, Issue, Maybe};
use crate::dialect::get_default_timestamp;
use crate::import::repairer::{self, DELETION_MARKERS};
use crate::versions::Version;
use crate::{Finding, StrandId, Text};

/// The members of a beads issue that affect readiness and that a strand lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attributes {
    pub(super) is_pinned: bool,
    pub(super) is_ephemeral: bool,
    /// The options of each `waits-for` edge, by target.
    gates: BTreeMap<Text, GateOptions>,
    /// The `external:PROJECT:NAME` targets of `blocks` edges.
    pub(super) external_blockers: BTreeSet<Text>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct GateOptions {
    pub(super) accepts_any_child: bool,
    pub(super) also_blocks: bool,
}

impl Attributes {
    pub(crate) const EMPTY: &Self = &Self {
        is_pinned: false,
        is_ephemeral: false,
        gates: BTreeMap::new(),
        external_blockers: BTreeSet::new(),
    };

    fn new(issue: &Issue) -> Self {
        let (is_pinned, is_ephemeral) = (issue.is_pinned(), issue.is_ephemeral());
        let mut attributes = Self { is_pinned, is_ephemeral, ..Self::default() };
        for edge in issue.dependencies() {
            if edge.type_ == DependencyType::WaitsFor {
                let (accepts_any_child, also_blocks) =
                    (edge.waits_for_any_child(), edge.is_blocking());
                let options = GateOptions { accepts_any_child, also_blocks };
                attributes.gates.insert(edge.depends_on_id.clone(), options);
            } else if edge.type_ == DependencyType::Blocks && edge.is_external() {
                attributes.external_blockers.insert(edge.depends_on_id.clone());
            }
        }
        attributes
    }

    pub(super) fn get_gate_options(&self, target: &str) -> GateOptions {
        self.gates.get(target).copied().unwrap_or_default()
    }

    /// Adds the attributes of the edges that only `earlier` has.
    pub(crate) fn merge_edges(&mut self, earlier: &Self) {
        for (target, options) in &earlier.gates {
            self.gates.entry(target.clone()).or_insert(*options);
        }
        self.external_blockers.extend(earlier.external_blockers.iter().cloned());
    }
}

/// Converts `issue` as an import does, after applying beads' defaults and removing what only braid
/// rejects or interprets.
pub(super) fn convert_issue(mut issue: Issue) -> Result<Option<Version>, Finding> {
    let (attributes, status) = (Attributes::new(&issue), issue.status().as_str().parse()?);
    issue.priority = Maybe::Present(issue.priority());
    if !issue.is_deleted() {
        issue.status = Maybe::Absent;
    }
    DELETION_MARKERS.iter().for_each(|marker| _ = issue.extra.remove(marker));
    if let Maybe::Present(edges) = &mut issue.dependencies {
        edges.retain(|edge| repairer::convert_target(edge).is_ok());
    }
    if let Maybe::Present(comments) = &mut issue.comments {
        for comment in comments {
            let id = comment.id.get().and_then(CommentId::as_string);
            if id.is_some_and(|id| StrandId::importable(id).is_err()) {
                comment.id = Maybe::Absent;
            }
            if comment.text.get().is_none() {
                comment.text = Maybe::Present(Text::default());
            }
        }
    }
    let mut version = repairer::convert_issue(issue, &get_default_timestamp())?;
    if let Some(Version { strand: Some(strand), attributes: slot, .. }) = &mut version {
        (strand.status, *slot) = (status, attributes);
    }
    Ok(version)
}
