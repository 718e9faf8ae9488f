//! Queries on a single strand.

use std::cmp::Ordering;

use crate::{
    Comment, Dependency, DependencyKey, DependencyType, NonEmpty, Status, Strand, Violation, jiff,
};

impl DependencyType {
    /// Whether an edge of this type keeps its holder from being ready.
    pub fn is_blocking(&self) -> bool {
        matches!(self, Self::Blocks | Self::ConditionalBlocks | Self::WaitsFor)
    }

    /// Whether edges of this type can form a cycle: the blocking ones and `parent-child`.
    pub fn is_ordering(&self) -> bool {
        self.is_blocking() || *self == Self::ParentChild
    }
}

impl Dependency {
    /// The key that this edge belongs under.
    ///
    /// # Errors
    ///
    /// If its type has white space, which no key may have.
    pub fn key(&self) -> Result<DependencyKey, Violation> {
        [self.depends_on_id.as_str(), self.type_.as_str()].join(":").parse()
    }
}

impl Strand {
    /// Its labels.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().flatten().map(|label| label.as_str())
    }

    /// Its edges to other strands.
    pub fn dependencies(&self) -> impl Iterator<Item = &Dependency> {
        self.dependencies.iter().flat_map(|edges| edges.values())
    }

    /// Its comments, oldest first. Those with an unreadable time come before all others.
    pub fn comments(&self) -> Vec<&Comment> {
        let mut comments: Vec<_> = self.comments.iter().flat_map(|all| all.values()).collect();
        comments.sort_by_cached_key(|comment| comment.created_at.instant());
        comments
    }

    /// Whether its status is `closed`.
    pub fn is_closed(&self) -> bool {
        self.status == Status::Closed
    }

    /// Whether it has an assignee that is not empty.
    pub fn is_assigned(&self) -> bool {
        self.assignee.as_ref().is_some_and(|name| !name.is_empty())
    }

    /// braid's condition on the status of a ready strand: it is open or in progress, or deferred
    /// with a wake time that has come.
    pub fn is_awake(&self, now: jiff::Timestamp) -> bool {
        match self.status {
            Status::Open | Status::InProgress => true,
            Status::Deferred => self.wake_time().is_some_and(|wake_time| wake_time <= now),
            _ => false,
        }
    }

    /// The instant of `defer_until`, if that is there and readable.
    pub fn wake_time(&self) -> Option<jiff::Timestamp> {
        self.defer_until.as_ref()?.instant()
    }

    /// braid's order for listings: by priority, then by the text of `created_at`, then by id.
    pub fn listing_order(&self, other: &Self) -> Ordering {
        (self.priority, &self.created_at, &self.id).cmp(&(
            other.priority,
            &other.created_at,
            &other.id,
        ))
    }

    /// Whether `lower_case` is in any of the texts that braid searches.
    pub(crate) fn mentions(&self, lower_case: &str) -> bool {
        let optional = [
            &self.description,
            &self.design,
            &self.acceptance_criteria,
            &self.notes,
            &self.assignee,
            &self.external_ref,
        ];
        let comments = self.comments.iter().flatten().map(|(_, comment)| comment.text.as_str());
        [self.id.as_str(), &self.title]
            .into_iter()
            .chain(optional.into_iter().filter_map(Option::as_deref))
            .chain(self.labels())
            .chain(comments)
            .any(|text| text.to_lowercase().contains(lower_case))
    }

    /// Puts labels, edges and comments in the order in which braid writes them.
    pub(crate) fn sort_members(&mut self) {
        NonEmpty::edit(&mut self.labels, |labels| labels.sort());
        NonEmpty::edit(&mut self.dependencies, |edges| edges.sort_keys());
        NonEmpty::edit(&mut self.comments, |comments| comments.sort_keys());
    }
}
