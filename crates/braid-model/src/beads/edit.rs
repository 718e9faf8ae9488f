//! Changing one issue, as beads' commands do.

use std::collections::HashSet;
use std::hash::Hash;

use jiff::Timestamp as Instant;
use trueform_core::Extra;

use super::{Comment, CommentId, Dependency, DependencyType, Issue, Maybe, Status};
use crate::{Text, jiff};

impl Issue {
    /// Sets the status, and the times that go with it: `closed_at` while it is closed, and
    /// `started_at` from when it is first in progress.
    pub fn set_status(&mut self, status: Status, now: Instant) {
        let (time, was_closed) = (Maybe::Present(now.into()), *self.status() == Status::Closed);
        if status == Status::Closed {
            if !was_closed || self.closed_at.get().is_none() {
                self.closed_at = time.clone();
            }
        } else if was_closed || self.closed_at.get().is_some() {
            (self.closed_at, self.close_reason) = (Maybe::Absent, Maybe::Absent);
        }
        if status == Status::InProgress && self.started_at.get().is_none() {
            self.started_at = time;
        }
        self.status = Maybe::Present(status);
    }

    /// Sets or clears `closed_at`, if an edit of `original` closed or reopened it through `status`.
    pub(crate) fn update_closed_at(&mut self, original: &Self, now: Instant) {
        let [is_closed, was_closed] = [&*self, original].map(|it| *it.status() == Status::Closed);
        if is_closed != was_closed && self.closed_at == original.closed_at {
            self.closed_at = if is_closed { Maybe::Present(now.into()) } else { Maybe::Absent };
        }
    }

    pub(crate) fn add_comment(&mut self, id: CommentId, text: &str, author: &str, now: Instant) {
        let comment = Comment {
            id: Maybe::Present(id),
            issue_id: Maybe::Present(self.id.clone()),
            author: Maybe::Present(author.into()),
            created_at: Maybe::Present(now.into()),
            text: Maybe::Present(text.into()),
            extra: Extra::new(),
        };
        add_new(&mut self.comments, vec![comment], Comment::clone);
    }

    pub(crate) fn add_dependency(
        &mut self,
        target: &str,
        type_: DependencyType,
        author: &str,
        now: Instant,
    ) {
        let edge = Dependency {
            issue_id: Maybe::Present(self.id.clone()),
            created_at: Maybe::Present(now.into()),
            created_by: Maybe::Present(author.into()),
            ..Dependency::new(target, type_)
        };
        add_new(&mut self.dependencies, vec![edge], Dependency::get_key);
    }

    /// Adds the edges, labels and comments of `other` that this issue lacks.
    pub(crate) fn merge(&mut self, other: Self) {
        let edges = other.dependencies.into_option().unwrap_or_default();
        add_new(&mut self.dependencies, edges, Dependency::get_key);
        add_new(&mut self.labels, other.labels.into_option().unwrap_or_default(), Text::clone);
        add_new(
            &mut self.comments,
            other.comments.into_option().unwrap_or_default(),
            Comment::clone,
        );
    }
}

/// Adds the `items` whose key is not in `list`.
fn add_new<T, K: Eq + Hash>(list: &mut Maybe<Vec<T>>, mut items: Vec<T>, key: fn(&T) -> K) {
    let mut seen: HashSet<_> = list.get().into_iter().flatten().map(key).collect();
    items.retain(|item| seen.insert(key(item)));
    match list {
        Maybe::Present(list) => list.extend(items),
        _ if items.is_empty() => {}
        _ => *list = Maybe::Present(items),
    }
}
