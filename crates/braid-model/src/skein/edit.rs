//! The edits that need to see other strands.

use std::collections::HashSet;

use jiff::Timestamp as Instant;

use super::{Skein, ids};
use crate::{DependencyType, SkeinError, Strand, StrandId, jiff};

impl Skein {
    /// An id that no strand here has, as [`StrandId::generate`] makes them.
    ///
    /// # Errors
    ///
    /// If `prefix` has white space or a colon.
    pub fn fresh_id(
        &self,
        prefix: &str,
        words: &str,
        random: impl FnMut() -> u64,
    ) -> Result<StrandId, SkeinError> {
        Ok(StrandId::fresh(prefix, words, random, |id| self.get(id).is_some())?)
    }

    /// Changes the strand `id`, and keeps the indexes true.
    ///
    /// ```
    /// # use braid_model::{Skein, Strand};
    /// # let now = "2026-03-01T12:00:00Z".parse()?;
    /// # let mut skein = Skein::from_iter([Strand::create("app-1".parse()?, "Ship it", "ana", now)]);
    /// skein.edit("app-1", |strand| {
    ///     strand.priority = 0;
    ///     strand.add_label("urgent", now)
    /// })?;
    /// # assert_eq!(skein.find("app-1")?.priority, 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such strand, or `change` fails or gives it another id. It then stays as it
    /// was.
    pub fn edit<T>(
        &mut self,
        id: &str,
        change: impl FnOnce(&mut Strand) -> Result<T, SkeinError>,
    ) -> Result<T, SkeinError> {
        self.try_edit(id, change)
    }

    /// As [`edit`](Self::edit), for a change that can fail with an error of yours.
    pub fn try_edit<T, E: From<SkeinError>>(
        &mut self,
        id: &str,
        change: impl FnOnce(&mut Strand) -> Result<T, E>,
    ) -> Result<T, E> {
        let original = self.require(id)?;
        let mut strand = original.clone();
        let result = change(&mut strand)?;
        if strand.id != id {
            return Err(SkeinError::IdChanged(original.id.clone()).into());
        }
        self.insert(strand);
        Ok(result)
    }

    /// Makes `holder` depend on `target`. As in braid, this may close a cycle.
    ///
    /// # Errors
    ///
    /// If either does not exist, or as [`Strand::add_dependency`].
    pub fn add_dependency(
        &mut self,
        holder: &str,
        target: &str,
        type_: DependencyType,
        author: &str,
        now: Instant,
    ) -> Result<(), SkeinError> {
        self.require(target)?;
        self.edit(holder, |strand| strand.add_dependency(target, type_, author, now))
    }

    /// Closes all of `batch`, or none. To force it, [`edit`](Self::edit) with [`Strand::close`].
    ///
    /// # Errors
    ///
    /// If one does not exist, or has an open child that is not in the batch. In beads, also if it
    /// is pinned, or has a blocker that is not in the batch.
    pub fn close(
        &mut self,
        batch: &[&str],
        reason: Option<&str>,
        now: Instant,
    ) -> Result<(), SkeinError> {
        let closing: HashSet<_> = batch.iter().copied().collect();
        for id in batch {
            self.check_close(self.require(id)?, &|id| closing.contains(id))?;
        }
        for id in batch {
            self.strands.get_mut(*id).into_iter().for_each(|strand| strand.close(reason, now));
        }
        Ok(())
    }

    /// `is_closing` tells which ids are closed together with `strand`.
    pub(crate) fn check_close(
        &self,
        strand: &Strand,
        is_closing: &dyn Fn(&str) -> bool,
    ) -> Result<(), SkeinError> {
        let children = ids(self.open_children(&strand.id).filter(|child| !is_closing(&child.id)));
        if !children.is_empty() {
            return Err(SkeinError::OpenChildren { parent: strand.id.clone(), children });
        }
        self.get_dialect().check_close(self, strand, is_closing)
    }

    pub(crate) fn require(&self, id: &str) -> Result<&Strand, SkeinError> {
        self.get(id).ok_or_else(|| SkeinError::NoSuchStrand(id.into()))
    }
}
