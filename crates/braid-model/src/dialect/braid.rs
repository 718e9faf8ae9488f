//! The rules of braid 0.5.0.

use jiff::Timestamp as Instant;

use super::{CommentIds, Dialect, Edit, get_default_timestamp};
use crate::import::repairer;
use crate::skein::collect_reachable;
use crate::versions::Version;
use crate::{
    Blocked, Cycle, DependencyType, Error, Filter, Limits, Reason, Record, Skein, SkeinError,
    Status, Strand, TrackerFile, jiff,
};

pub(super) struct Braid;

impl Dialect for Braid {
    fn read_version(
        &self,
        json: &[u8],
        limits: Limits,
        _: &mut CommentIds,
    ) -> Result<Option<Version>, Error> {
        match Strand::from_slice_with(json, limits) {
            // An import treats `completed` as closed and `tombstone` as deleted.
            Ok(strand) if strand.status != "completed" && strand.status != "tombstone" => {
                Ok(Some(Version::new(strand.id.clone(), strand.updated_at.instant(), Some(strand))))
            }
            _ => Ok(repairer::line(json, &get_default_timestamp(), limits)?.0),
        }
    }

    fn tombstone_wins_tie(&self) -> bool {
        false
    }

    fn uses_defer_until(&self, strand: &Strand) -> bool {
        strand.status == Status::Deferred
    }

    fn sort_listing(&self, strands: &mut [&Strand]) {
        strands.sort_by(|left, right| left.listing_order(right));
    }

    fn list_ready<'a>(&self, skein: &'a Skein, filter: &Filter, now: Instant) -> Vec<&'a Strand> {
        skein.list_where(|strand| {
            strand.is_awake(now)
                && filter.matches(strand)
                && self.list_blockers(skein, strand).is_empty()
        })
    }

    fn list_blocked<'a>(&self, skein: &'a Skein, now: Instant) -> Vec<Blocked<'a>> {
        let awake = skein.list_where(|strand| strand.is_awake(now)).into_iter();
        awake
            .map(|strand| Blocked::new(strand, self.list_blockers(skein, strand)))
            .filter(|blocked| !blocked.blockers.is_empty())
            .collect()
    }

    fn list_blockers<'a>(&self, skein: &'a Skein, strand: &Strand) -> Vec<&'a Strand> {
        let targets = skein.iter_targets(strand, |edge| edge.type_.is_blocking());
        targets.filter(|target| !target.is_closed()).collect()
    }

    fn list_transitive_blockers<'a>(&self, skein: &'a Skein, strand: &Strand) -> Vec<&'a Strand> {
        collect_reachable(self.list_blockers(skein, strand), |next| self.list_blockers(skein, next))
    }

    fn list_reasons<'a>(
        &self,
        skein: &'a Skein,
        strand: &'a Strand,
        now: Instant,
    ) -> Vec<Reason<'a>> {
        let status_reason = (!strand.is_awake(now)).then(|| match &strand.status {
            Status::Deferred => Reason::Deferred(strand.wake_time()),
            status => Reason::Status(status),
        });
        let blockers = collect_reachable(self.list_blockers(skein, strand), |_| []);
        status_reason.into_iter().chain(blockers.into_iter().map(Reason::Blocker)).collect()
    }

    fn collect_dependencies<'a>(
        &self,
        skein: &'a Skein,
        strands: Vec<&'a Strand>,
    ) -> Vec<&'a Strand> {
        collect_reachable(strands, |next| skein.iter_targets(next, |edge| edge.type_.is_blocking()))
    }

    fn find_cycles<'a>(&self, skein: &'a Skein) -> Vec<Cycle<'a>> {
        skein.cycles_over(DependencyType::is_ordering)
    }

    fn check_close(
        &self,
        _: &Skein,
        _: &Strand,
        _: &dyn Fn(&str) -> bool,
    ) -> Result<(), SkeinError> {
        Ok(())
    }

    fn apply_edit(
        &self,
        file: &mut TrackerFile,
        id: &str,
        edit: Edit<'_>,
        now: Instant,
    ) -> Result<(), SkeinError> {
        if let Edit::Link { target, .. } = edit {
            file.skein().require(target)?;
        }
        file.edit_strand(id, now, |strand| {
            match edit {
                Edit::Claim { assignee } => {
                    strand.assignee = Some(assignee.into());
                    strand.set_status(Status::InProgress, now);
                }
                Edit::Comment { text, author, seed } => {
                    strand.add_comment(text, author, now, || seed as u64);
                }
                Edit::Link { target, type_, author } => {
                    if !strand.dependencies().any(|e| e.depends_on_id == target && e.type_ == type_)
                    {
                        strand.add_dependency(target, type_, author, now)?;
                    }
                }
                Edit::Close { reason } => strand.close(reason, now),
            }
            Ok(())
        })
    }

    fn encode_new_issue(&self, _: &TrackerFile, strand: &Strand) -> Result<Vec<u8>, SkeinError> {
        Ok(strand.to_vec())
    }
}
