//! The answers, as lines.

use std::collections::HashSet;
use std::io::{self, Write};

use braid_model::{Blocked, Cycle, Occurrence, Reason, Strand, StrandId, Tracker, TreeNode};
use trueform_core::jiff;
use trueform_core::message::printable;

use super::ListForm;
use crate::commands::write_json;

/// Below this depth a tree gives the depth as a number, so that a chain's output stays linear.
const INDENTED_LEVELS: usize = 32;

fn line(strand: &Strand) -> String {
    let Strand { id, priority, issue_type, status, title, .. } = strand;
    printable(&format!("{id}  P{priority} {issue_type} {status}  {title}")).into_owned()
}

fn ids<'a>(ids: impl IntoIterator<Item = &'a StrandId>, separator: &str) -> String {
    ids.into_iter().map(|id| printable(id)).collect::<Vec<_>>().join(separator)
}

/// One strand of a listing, with what it waits for.
pub(super) fn entry(
    out: &mut impl Write,
    form: ListForm,
    strand: &Strand,
    blocked: Option<&Blocked<'_>>,
) -> io::Result<()> {
    let causes = blocked.into_iter().flat_map(|blocked| {
        let join_ids = |strands: &[&Strand]| ids(strands.iter().map(|other| &other.id), ", ");
        [
            ("waits for", join_ids(&blocked.blockers)),
            ("waits for the children of", join_ids(&blocked.gates)),
            ("waits for", printable(&blocked.external_blockers.join(", ")).into_owned()),
            ("inherits the block of", join_ids(&blocked.blocked_parents)),
        ]
    });
    match form {
        ListForm::Ids => writeln!(out, "{}", printable(&strand.id)),
        ListForm::Json => match blocked {
            Some(blocked) => write_json(out, blocked),
            None => write_json(out, strand),
        },
        ListForm::Text => {
            writeln!(out, "{}", line(strand))?;
            let mut causes = causes.filter(|(_, ids)| !ids.is_empty());
            causes.try_for_each(|(verb, ids)| writeln!(out, "  {verb} {ids}"))
        }
    }
}

pub(super) fn why(
    out: &mut impl Write,
    tracker: &Tracker,
    strand: &Strand,
    now: jiff::Timestamp,
) -> io::Result<()> {
    let reasons = tracker.reasons(strand, now);
    let verdict = if reasons.is_empty() { "is ready" } else { "is not ready" };
    writeln!(out, "{} {verdict}", printable(&strand.id))?;
    let deferred = |until: Option<jiff::Timestamp>| match until {
        Some(until) => format!("is deferred until {until}"),
        None => "is deferred, with no time to wake".into(),
    };
    let mut named = HashSet::new();
    for reason in reasons {
        match reason {
            Reason::Status(status) => {
                writeln!(out, "  its status is {}", printable(status.as_str()))
            }
            Reason::Deferred(until) => writeln!(out, "  it {}", deferred(until)),
            Reason::Blocker(blocker) => {
                named.insert(&blocker.id);
                writeln!(out, "  it waits for {}", line(blocker))
            }
            Reason::Gate { parent, children, needs_all } => {
                named.extend(children.iter().map(|child| &child.id));
                let (which, parent) =
                    (if needs_all { "all" } else { "any" }, printable(&parent.id));
                writeln!(out, "  it waits at a gate for {which} of the children of {parent}:")?;
                children.iter().try_for_each(|child| writeln!(out, "    {}", line(child)))
            }
            Reason::ExternalBlocker(target) => {
                writeln!(out, "  it waits for {}, in another project", printable(target))
            }
            Reason::BlockedParent(parent) => {
                writeln!(out, "  it inherits the block of its parent {}", line(parent))
            }
            Reason::DeferredParent(parent, until) => {
                writeln!(out, "  its parent {} {}", printable(&parent.id), deferred(until))
            }
            Reason::Pinned => writeln!(out, "  it is pinned"),
            Reason::Ephemeral => writeln!(out, "  it is ephemeral"),
            Reason::Type(name) => writeln!(out, "  its type is listed only with --type {name}"),
            other => writeln!(out, "  {}", printable(&format!("{other:?}"))),
        }?;
    }
    let mut behind =
        tracker.transitive_blockers(strand).into_iter().filter(|b| !named.contains(&b.id));
    let lead = if named.is_empty() { "and so waits for" } else { "and behind that for" };
    behind.try_for_each(|blocker| writeln!(out, "  {lead} {}", line(blocker)))
}

pub(super) fn tree(out: &mut impl Write, nodes: &[TreeNode<'_>]) -> io::Result<()> {
    nodes.iter().try_for_each(|&TreeNode { strand, depth, occurrence, .. }| {
        let indent = 2 * depth.min(INDENTED_LEVELS);
        let level = if depth > INDENTED_LEVELS { format!("[{depth}] ") } else { String::new() };
        let remark = match occurrence {
            Occurrence::First => "",
            Occurrence::Repeat => "  (shown above)",
            Occurrence::Cycle => "  (cycle)",
        };
        writeln!(out, "{:indent$}{level}{}{remark}", "", line(strand))
    })
}

pub(super) fn cycle(out: &mut impl Write, cycle: &Cycle<'_>) -> io::Result<()> {
    write!(out, "{}", ids(cycle.path.iter().chain(cycle.path.first()).copied(), " -> "))?;
    match cycle.others() {
        others if others.is_empty() => writeln!(out),
        others => writeln!(out, "  (and more ways round through {})", ids(others, ", ")),
    }
}
