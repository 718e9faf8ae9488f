//! Changing a tracker, a line at a time. An edit that changes an issue sets its `updated_at`, and a
//! refused one changes nothing.

use jiff::{SignedDuration, Timestamp as Instant};

use super::{Kind, TrackerFile};
use crate::beads::{Issue, Line, Maybe};
use crate::dialect::{Edit, validate_issue};
use crate::ids::derive_seed;
use crate::versions::Origin;
use crate::{
    DependencyType, Digest, Error, Finding, Record, SkeinError, Status, Strand, jiff, members,
};

impl TrackerFile {
    /// Assigns an issue to `who`, and sets it in progress. Claiming it again changes nothing.
    ///
    /// # Errors
    ///
    /// [`SkeinError::Claimed`] if it is assigned to somebody else, and
    /// [`SkeinError::NotClaimable`] if it is neither open, nor deferred with a past `defer_until`.
    pub fn claim(&mut self, id: &str, who: &str, now: Instant) -> Result<(), SkeinError> {
        let strand = self.skein().require(id)?;
        if who.trim().is_empty() {
            return Err(SkeinError::NoName);
        }
        let is_own = strand.assignee.as_deref() == Some(who);
        match (&strand.status, strand.assignee.clone()) {
            (_, Some(by)) if strand.is_assigned() && !is_own && !strand.is_closed() => {
                return Err(SkeinError::Claimed { id: strand.id.clone(), by });
            }
            (Status::InProgress, _) if is_own => return Ok(()),
            (Status::Open, _) => {}
            (Status::Deferred, _) if strand.is_awake(now) => {}
            (status, _) => {
                return Err(SkeinError::NotClaimable {
                    id: strand.id.clone(),
                    status: status.clone(),
                });
            }
        }
        self.apply_edit(id, Edit::Claim { assignee: who }, now)
    }

    /// Adds a comment. In beads its id is a UUID, or the next integer if the file has comments and
    /// all their ids are integers.
    ///
    /// # Errors
    ///
    /// If there is no such issue.
    pub fn comment(
        &mut self,
        id: &str,
        text: &str,
        author: &str,
        now: Instant,
    ) -> Result<(), SkeinError> {
        // The seed includes the issue's line, so it differs for each comment without randomness.
        let seed = format!("{now} {author:?} {text:?}");
        let seed = derive_seed(Digest::of([self.line_of(id)?, seed.as_bytes()].concat()));
        self.apply_edit(id, Edit::Comment { text, author, seed }, now)
    }

    /// Makes `holder` depend on `target`. An edge that is there already stays as it is.
    ///
    /// # Errors
    ///
    /// If either does not exist, or they are the same. As in beads, its trackers take a target like
    /// `external:PROJECT:NAME`, and refuse a second edge to one target, or one that closes a
    /// [cycle](crate::Skein::cycles).
    pub fn link(
        &mut self,
        holder: &str,
        target: &str,
        type_: DependencyType,
        author: &str,
        now: Instant,
    ) -> Result<(), SkeinError> {
        self.apply_edit(holder, Edit::Link { target, type_, author }, now)
    }

    /// Closes an issue. Closing it again changes nothing. To force it, set the status in an edit.
    ///
    /// # Errors
    ///
    /// If it has a child that is not closed. In beads, also if it is pinned, or has a
    /// [blocker](crate::Skein::blockers).
    pub fn close(
        &mut self,
        id: &str,
        reason: Option<&str>,
        now: Instant,
    ) -> Result<(), SkeinError> {
        let strand = self.skein().require(id)?;
        if strand.is_closed() {
            return Ok(());
        }
        self.skein().check_close(strand, &|other| other == id)?;
        self.apply_edit(id, Edit::Close { reason }, now)
    }

    /// Adds a new issue, in the form of this tracker. [`Strand::create`] makes one, and
    /// [`Skein::fresh_id`](crate::Skein::fresh_id) its id. In beads its comments get new ids, as
    /// from [`comment`](Self::comment).
    ///
    /// # Errors
    ///
    /// If a line has its id, even that of a deleted issue. In beads, also if it breaks a
    /// [rule](crate::beads::rules) that beads enforces, such as the range of `priority`, or has an
    /// edge that [`link`](Self::link) refuses.
    pub fn insert(&mut self, mut strand: Strand) -> Result<(), SkeinError> {
        if self.tracker.latest.origins.contains_key(&strand.id) {
            return Err(SkeinError::IdTaken(strand.id));
        }
        strand.sort_members();
        let json = self.skein().get_dialect().encode_new_issue(self, &strand)?;
        self.tracker.add(&json, self.lines.len() + 1, self.limits).map_err(invalid)?;
        self.lines.push(json);
        Ok(())
    }

    /// An issue of a beads tracker, with all its members. It has the edges, labels and comments of
    /// any lines that it ties with, so that an edit keeps those.
    ///
    /// # Errors
    ///
    /// If there is no such issue, or this is a braid export.
    pub fn issue(&self, id: &str) -> Result<Issue, SkeinError> {
        let origin = self.origin(id, Kind::Beads)?;
        let read_issue = |line: &usize| Issue::read(&self.lines[line - 1], self.limits);
        let issue = read_issue(&origin.line).map_err(invalid)?;
        let mut issue = issue.ok_or_else(|| SkeinError::NoSuchStrand(id.into()))?;
        origin
            .tied_lines
            .iter()
            .rev()
            .flat_map(read_issue)
            .flatten()
            .for_each(|it| issue.merge(it));
        Ok(issue)
    }

    /// Changes an issue of a beads tracker. The members that stay the same keep their text and order.
    /// If `change` closes or reopens the issue and leaves `closed_at` as it is, that is updated too.
    ///
    /// # Errors
    ///
    /// As [`issue`](Self::issue), or if `change` fails, gives it another id, or introduces a fault
    /// that [`insert`](Self::insert) refuses.
    pub fn edit_issue<T>(
        &mut self,
        id: &str,
        now: Instant,
        change: impl FnOnce(&mut Issue) -> Result<T, SkeinError>,
    ) -> Result<T, SkeinError> {
        self.try_edit_issue(id, now, change)
    }

    /// As [`edit_issue`](Self::edit_issue), for a change that can fail with an error of yours.
    pub fn try_edit_issue<T, E: From<SkeinError>>(
        &mut self,
        id: &str,
        now: Instant,
        change: impl FnOnce(&mut Issue) -> Result<T, E>,
    ) -> Result<T, E> {
        let original = self.issue(id)?;
        let mut issue = original.clone();
        let result = change(&mut issue)?;
        if issue != original {
            if issue.id != id {
                return Err(SkeinError::IdChanged(self.skein().require(id)?.id.clone()).into());
            }
            issue.update_closed_at(&original, now);
            issue.updated_at = Maybe::Present(self.time_of_edit(id, now)?.into());
            validate_issue(self.skein(), &issue, Some(&original))?;
            let json = members::format_like(self.line_of(id)?, Line::Issue(issue).to_vec());
            self.replace_line(id, json)?;
        }
        Ok(result)
    }

    /// Changes a strand of a braid export.
    ///
    /// # Errors
    ///
    /// If there is no such strand, this is a beads tracker, or `change` fails or gives it another
    /// id. Also if its line is no valid strand, since writing it as one could lose members.
    pub fn edit_strand<T>(
        &mut self,
        id: &str,
        now: Instant,
        change: impl FnOnce(&mut Strand) -> Result<T, SkeinError>,
    ) -> Result<T, SkeinError> {
        self.try_edit_strand(id, now, change)
    }

    /// As [`edit_strand`](Self::edit_strand), for a change that can fail with an error of yours.
    pub fn try_edit_strand<T, E: From<SkeinError>>(
        &mut self,
        id: &str,
        now: Instant,
        change: impl FnOnce(&mut Strand) -> Result<T, E>,
    ) -> Result<T, E> {
        self.origin(id, Kind::Braid)?;
        Strand::from_slice_with(self.line_of(id)?, self.limits).map_err(invalid)?;
        let original = self.skein().require(id)?;
        let mut strand = original.clone();
        let result = change(&mut strand)?;
        if strand != *original {
            strand.touch(self.time_of_edit(id, now)?);
            strand.sort_members();
            self.replace_line(id, strand.to_vec())?;
        }
        Ok(result)
    }

    fn apply_edit(&mut self, id: &str, edit: Edit<'_>, now: Instant) -> Result<(), SkeinError> {
        self.skein().get_dialect().apply_edit(self, id, edit, now)
    }

    fn origin(&self, id: &str, kind: Kind) -> Result<&Origin, SkeinError> {
        if self.kind() != kind {
            return Err(SkeinError::OtherKind(self.kind()));
        }
        Ok(&self.tracker.latest.origins[&self.skein().require(id)?.id])
    }

    fn line_of(&self, id: &str) -> Result<&[u8], SkeinError> {
        Ok(self.lines[self.origin(id, self.kind())?.line - 1].trim_ascii())
    }

    /// `now`, or later where another line with this id would then count in place of the edited one.
    /// That includes its own old line, which a merge can bring back.
    fn time_of_edit(&self, id: &str, now: Instant) -> Result<Instant, SkeinError> {
        let origin = self.origin(id, self.kind())?;
        let latest = origin.others_updated.max(origin.updated.filter(|updated| *updated > now));
        let after = latest.and_then(|time| time.checked_add(SignedDuration::from_micros(1)).ok());
        Ok(now.max(after.unwrap_or(now)))
    }

    fn replace_line(&mut self, id: &str, mut json: Vec<u8>) -> Result<(), SkeinError> {
        let index = self.origin(id, self.kind())?.line - 1;
        let read = self.tracker.read_version(&json, self.limits).map_err(invalid)?;
        let Some(version) = read.filter(|version| version.id == id) else {
            return Err(SkeinError::IdChanged(id.parse()?));
        };
        self.tracker.latest.replace(version);
        let line = &mut self.lines[index];
        json.extend(&line[line.trim_ascii_end().len()..]);
        *line = json;
        Ok(())
    }
}

fn invalid(error: Error) -> SkeinError {
    SkeinError::Invalid(Finding::from(error).into())
}
