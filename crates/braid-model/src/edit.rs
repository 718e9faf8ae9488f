//! Making and changing one strand, as braid's commands do. Each edit sets `updated_at` to `now`.

use jiff::Timestamp as Instant;

use crate::time::stamp;
use crate::{
    Comment, Dependency, DependencyType, IssueType, NonEmpty, NonEmptyText, SkeinError, Status,
    Strand, StrandId, Text, jiff,
};

impl Strand {
    /// The priority of a strand that is given none.
    pub const DEFAULT_PRIORITY: i64 = 2;

    /// An open task, made `now`.
    ///
    /// ```
    /// use braid_model::{DependencyType, Strand};
    ///
    /// let now = "2026-03-01T12:00:00Z".parse()?;
    /// let mut strand = Strand::create("app-2".parse()?, "Ship it", "ana", now);
    /// strand.add_label("release", now)?;
    /// strand.add_dependency("app-1", DependencyType::Blocks, "ana", now)?;
    /// assert_eq!(strand.created_at, "2026-03-01T12:00:00.000000Z");
    /// assert!(strand.dependencies.unwrap().contains_key("app-1:blocks"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn create(id: StrandId, title: impl Into<Text>, author: &str, now: Instant) -> Self {
        let (priority, now) = (Self::DEFAULT_PRIORITY, stamp(now));
        Self::new(id, title, Status::Open, priority, IssueType::Task, now.clone(), author, now)
    }

    /// Records an edit that was made through the fields.
    pub fn touch(&mut self, now: Instant) {
        self.updated_at = stamp(now);
    }

    /// Adds a label, unless it is there already.
    ///
    /// # Errors
    ///
    /// If the label is empty.
    pub fn add_label(&mut self, label: &str, now: Instant) -> Result<(), SkeinError> {
        let label = NonEmptyText::new(label)?;
        NonEmpty::edit(&mut self.labels, |labels| {
            labels.insert(label);
            labels.sort();
        });
        self.touch(now);
        Ok(())
    }

    /// Removes a label, if it is there.
    pub fn remove_label(&mut self, label: &str, now: Instant) {
        NonEmpty::edit(&mut self.labels, |labels| labels.retain(|other| other != label));
        self.touch(now);
    }

    /// Adds an edge to `target`, in place of any with the same target and type.
    /// [`Skein::add_dependency`](crate::Skein::add_dependency) also checks that the target exists.
    ///
    /// # Errors
    ///
    /// If `target` is this strand or is no id, or the type has white space.
    pub fn add_dependency(
        &mut self,
        target: &str,
        type_: DependencyType,
        author: &str,
        now: Instant,
    ) -> Result<(), SkeinError> {
        if self.id == target {
            return Err(SkeinError::SelfEdge(self.id.clone()));
        }
        let edge = Dependency::new(target.parse()?, type_, stamp(now), author);
        let key = edge.key()?;
        NonEmpty::edit(&mut self.dependencies, |edges| {
            edges.insert(key, edge);
            edges.sort_keys();
        });
        self.touch(now);
        Ok(())
    }

    /// Removes the edge with this target and type, if it is there. The target need not exist.
    pub fn remove_dependency(&mut self, target: &str, type_: &DependencyType, now: Instant) {
        NonEmpty::edit(&mut self.dependencies, |edges| {
            edges.retain(|_, edge| edge.depends_on_id != target || edge.type_ != *type_);
        });
        self.touch(now);
    }

    /// Adds a comment, and returns its id, which is drawn from `random`.
    pub fn add_comment(
        &mut self,
        text: impl Into<Text>,
        author: &str,
        now: Instant,
        random: impl FnMut() -> u64,
    ) -> StrandId {
        self.touch(now);
        NonEmpty::edit(&mut self.comments, |comments| {
            let id = StrandId::fresh("c", "", random, |id| comments.contains_key(id))
                .expect("`c` is a valid prefix");
            comments.insert(id.clone(), Comment::new(id.clone(), author, stamp(now), text));
            comments.sort_keys();
            id
        })
    }

    /// Sets the status. Any but `deferred` clears the wake time, and any but `closed` clears
    /// `closed_at` and `close_reason`.
    pub fn set_status(&mut self, status: Status, now: Instant) {
        if status != Status::Deferred {
            self.defer_until = None;
        }
        if status != Status::Closed {
            (self.closed_at, self.close_reason) = (None, None);
        }
        self.status = status;
        self.touch(now);
    }

    /// Closes the strand. Unlike [`Skein::close`](crate::Skein::close), it ignores open children.
    pub fn close(&mut self, reason: Option<&str>, now: Instant) {
        self.set_status(Status::Closed, now);
        (self.closed_at, self.close_reason) = (Some(stamp(now)), reason.map(Text::new));
    }

    /// Reopens the strand, and clears `closed_at` and `close_reason`.
    pub fn reopen(&mut self, now: Instant) {
        self.set_status(Status::Open, now);
    }

    /// Defers the strand until an instant, or with `None` until [`undefer`](Self::undefer).
    ///
    /// # Errors
    ///
    /// If it is closed.
    pub fn defer(&mut self, until: Option<Instant>, now: Instant) -> Result<(), SkeinError> {
        if self.is_closed() {
            return Err(SkeinError::Closed(self.id.clone()));
        }
        self.set_status(Status::Deferred, now);
        self.defer_until = until.map(stamp);
        Ok(())
    }

    /// Reopens a deferred strand.
    ///
    /// # Errors
    ///
    /// If it is not deferred.
    pub fn undefer(&mut self, now: Instant) -> Result<(), SkeinError> {
        if self.status != Status::Deferred {
            return Err(SkeinError::NotDeferred(self.id.clone()));
        }
        self.set_status(Status::Open, now);
        Ok(())
    }
}
