//! The rules of beads 1.5.1.

mod blocking;
mod edit;
mod view;

use std::cmp::Reverse;

use foldhash::HashSet;
use jiff::Timestamp as Instant;

use super::{Dialect, Edit};
use crate::beads::{self, Issue, Line, Maybe, graph};
use crate::skein::{collect_reachable, ids};
use crate::versions::Version;
use crate::{
    Blocked, Cycle, DependencyType, Error, Filter, Limits, Reason, Record, Skein, SkeinError,
    Status, Strand, TrackerFile, jiff,
};
use blocking::{BlockingState, list_blockers};
pub(crate) use edit::{CommentIds, validate_issue};
pub(crate) use view::Attributes;

/// Issues of these types are ready only if the filter names the type.
const UNLISTED_TYPES: [&str; 7] =
    ["merge-request", "gate", "molecule", "message", "agent", "role", "rig"];

pub(super) struct Beads;

impl Dialect for Beads {
    fn read_version(
        &self,
        json: &[u8],
        limits: Limits,
        comment_ids: &mut CommentIds,
    ) -> Result<Option<Version>, Error> {
        let Some(issue) = Issue::read(json, limits)? else { return Ok(None) };
        comment_ids.record_issue(&issue);
        view::convert_issue(issue).map_err(|finding| Error::at_pointer(finding, json))
    }

    fn tombstone_wins_tie(&self) -> bool {
        true
    }

    fn uses_defer_until(&self, strand: &Strand) -> bool {
        !strand.is_closed()
    }

    fn sort_listing(&self, strands: &mut [&Strand]) {
        strands.sort_by_cached_key(|it| (it.priority, it.created_at.instant(), &it.id));
    }

    fn list_ready<'a>(&self, skein: &'a Skein, filter: &Filter, now: Instant) -> Vec<&'a Strand> {
        let state = BlockingState::new(skein);
        let is_waived =
            |reason: &Reason<'_>| filter.issue_type.is_some() && matches!(reason, Reason::Type(_));
        skein.list_where(|strand| {
            // A ready issue whose status is `deferred` counts as open.
            (filter.matches(strand) || filter.matches_with_status(strand, &Status::Open))
                && !state.is_blocked(strand)
                && list_exclusions(skein, strand, now).iter().all(is_waived)
        })
    }

    fn list_blocked<'a>(&self, skein: &'a Skein, _: Instant) -> Vec<Blocked<'a>> {
        let state = BlockingState::new(skein);
        let mut strands: Vec<_> = skein.iter().filter(|strand| state.is_blocked(strand)).collect();
        strands.sort_by_cached_key(|it| (it.priority, Reverse(it.created_at.instant()), &it.id));
        strands.into_iter().map(|strand| state.get_causes(strand)).collect()
    }

    fn list_blockers<'a>(&self, skein: &'a Skein, strand: &Strand) -> Vec<&'a Strand> {
        list_blockers(skein, strand)
    }

    fn list_transitive_blockers<'a>(&self, skein: &'a Skein, strand: &Strand) -> Vec<&'a Strand> {
        let strand = skein.get(&strand.id);
        strand.map_or_else(Vec::new, |it| BlockingState::new(skein).list_transitive_blockers(it))
    }

    fn list_reasons<'a>(
        &self,
        skein: &'a Skein,
        strand: &'a Strand,
        now: Instant,
    ) -> Vec<Reason<'a>> {
        let blocks = BlockingState::new(skein).list_reasons(strand);
        [list_exclusions(skein, strand, now), blocks].concat()
    }

    fn collect_dependencies<'a>(
        &self,
        skein: &'a Skein,
        strands: Vec<&'a Strand>,
    ) -> Vec<&'a Strand> {
        let (state, mut visited_gates) = (BlockingState::new(skein), HashSet::default());
        collect_reachable(strands, |strand| {
            let mut next = state.get_causes(strand).blocked_parents;
            for edge in strand.dependencies().filter(|edge| edge.type_.is_blocking()) {
                let target = &edge.depends_on_id;
                next.extend(skein.get(target));
                if edge.type_ == DependencyType::WaitsFor && visited_gates.insert(target) {
                    next.extend(skein.children(target));
                }
            }
            next
        })
    }

    fn find_cycles<'a>(&self, skein: &'a Skein) -> Vec<Cycle<'a>> {
        graph::find_cycles(skein.iter().flat_map(|it| blocking::iter_edges(skein, it)).collect())
    }

    fn check_close(
        &self,
        skein: &Skein,
        strand: &Strand,
        is_closing: &dyn Fn(&str) -> bool,
    ) -> Result<(), SkeinError> {
        let id = strand.id.clone();
        if strand.status == "pinned" || skein.get_attributes(&id).is_pinned {
            return Err(SkeinError::Pinned(id));
        }
        let blockers = list_blockers(skein, strand).into_iter();
        let blockers = ids(blockers.filter(|blocker| !is_closing(&blocker.id)));
        if blockers.is_empty() { Ok(()) } else { Err(SkeinError::Blocked { id, blockers }) }
    }

    fn apply_edit(
        &self,
        file: &mut TrackerFile,
        id: &str,
        edit: Edit<'_>,
        now: Instant,
    ) -> Result<(), SkeinError> {
        let mut comment_ids = file.comment_ids;
        file.edit_issue(id, now, |issue| {
            match edit {
                Edit::Claim { assignee } => {
                    issue.assignee = Maybe::Present(assignee.into());
                    issue.set_status(beads::Status::InProgress, now);
                }
                Edit::Comment { text, author, seed } => {
                    issue.add_comment(comment_ids.allocate_id(seed), text, author, now);
                }
                Edit::Link { target, type_, author } => {
                    issue.add_dependency(target, type_.as_str().parse()?, author, now);
                }
                Edit::Close { reason } => {
                    issue.set_status(beads::Status::Closed, now);
                    issue.close_reason =
                        reason.map_or(Maybe::Absent, |it| Maybe::Present(it.into()));
                }
            }
            Ok(())
        })
    }

    fn encode_new_issue(&self, file: &TrackerFile, strand: &Strand) -> Result<Vec<u8>, SkeinError> {
        let (mut issue, mut comment_ids) = (Issue::from(strand), file.comment_ids);
        comment_ids.assign_ids(&mut issue);
        validate_issue(file.skein(), &issue, None)?;
        Ok(Line::Issue(issue).to_vec())
    }
}

/// Lists the reasons why `strand` is not ready, other than being blocked.
fn list_exclusions<'a>(skein: &'a Skein, strand: &'a Strand, now: Instant) -> Vec<Reason<'a>> {
    // `Some` while an issue is deferred, with the wake time if it has a valid one.
    let get_deferral = |strand: &Strand| match &strand.defer_until {
        Some(until) if !until.is_empty() => {
            Some(until.instant()).filter(|until| until.is_none_or(|until| until > now))
        }
        _ => (strand.status == Status::Deferred).then_some(None),
    };
    let attributes = skein.get_attributes(&strand.id);
    let is_unlisted = UNLISTED_TYPES.contains(&strand.issue_type.as_str());
    let is_candidate = matches!(strand.status, Status::Open | Status::Deferred);
    let own = [
        (!is_candidate).then_some(Reason::Status(&strand.status)),
        attributes.is_pinned.then_some(Reason::Pinned),
        attributes.is_ephemeral.then_some(Reason::Ephemeral),
        is_unlisted.then_some(Reason::Type(&strand.issue_type)),
        get_deferral(strand).map(Reason::Deferred),
    ];
    let inherited = (skein.parents(strand))
        .filter_map(|parent| Some(Reason::DeferredParent(parent, get_deferral(parent)?)));
    own.into_iter().flatten().chain(inherited).collect()
}
