//! Queries on a single line, with beads' defaults.

use trueform_core::{Extra, codec, source};

use super::graph::Relation;
use super::{
    Comment, CommentId, Dependency, DependencyType, Flag, Issue, IssueType, Line, Maybe, Status,
};
use crate::{Error, Limits, Record, Strand, Text, Value, jiff};

impl Line {
    /// The issue, unless this is a header or a note. A note may have an id and a title too, and is
    /// then an [`Issue`] to the schema.
    pub fn into_issue(self) -> Option<Issue> {
        if let Self::Issue(issue) = self { Some(issue).filter(|it| !it.is_note()) } else { None }
    }
}

impl Flag {
    /// Whether it is `true` or 1.
    pub fn is_set(&self) -> bool {
        match self {
            Self::Boolean(value) => *value,
            Self::Integer(value) => **value == 1,
        }
    }
}

impl Dependency {
    /// Whether its target is in another project, as in `external:PROJECT:NAME`.
    pub fn is_external(&self) -> bool {
        self.depends_on_id.strip_prefix("external:").is_some_and(|rest| rest.contains(':'))
    }

    /// Whether it is a `waits-for` that one closed child of its target satisfies.
    pub fn waits_for_any_child(&self) -> bool {
        self.parse_gate_metadata().is_some_and(|it| it["gate"].as_str() == Some("any-children"))
    }

    /// Whether it blocks while its target is live: it is a `blocks` or `conditional-blocks` edge, or
    /// a `waits-for` edge with `"also_blocks": true` in its `metadata`.
    pub fn is_blocking(&self) -> bool {
        matches!(self.type_, DependencyType::Blocks | DependencyType::ConditionalBlocks)
            || self.parse_gate_metadata().is_some_and(|it| it["also_blocks"] == Value::Bool(true))
    }

    pub(crate) fn get_key(&self) -> (Text, DependencyType) {
        (self.depends_on_id.clone(), self.type_.clone())
    }

    pub(crate) fn get_relation(&self) -> Option<Relation> {
        Relation::classify_edge(self.type_ == DependencyType::ParentChild, self.is_blocking())
    }

    fn parse_gate_metadata(&self) -> Option<Value> {
        self.metadata.get().filter(|_| self.type_ == DependencyType::WaitsFor)?.parse().ok()
    }
}

impl Issue {
    /// The issue on a line. `None` for a blank line, a header or a note.
    pub(crate) fn read(json: &[u8], limits: Limits) -> Result<Option<Self>, Error> {
        // Nearly every line is an issue, so a line that fits no type gets the error for an issue.
        match codec::from_slice::<Self>(json, limits) {
            Ok(issue) => Ok(Line::Issue(issue).into_issue()),
            Err(_) if source::as_text(json, limits)?.trim_start().is_empty() => Ok(None),
            Err(error) => Line::from_slice_with(json, limits).map(|_| None).map_err(|_| error),
        }
    }

    pub(super) fn is_note(&self) -> bool {
        self.extra.get("_type").and_then(Value::as_str) == Some("memory")
    }

    /// Its status, which is `open` if absent or empty.
    pub fn status(&self) -> &Status {
        static OPEN: Status = Status::Open;
        self.status.get().filter(|status| **status != "").unwrap_or(&OPEN)
    }

    /// Its priority, which is 0 if absent.
    pub fn priority(&self) -> i64 {
        self.priority.get().copied().unwrap_or(0)
    }

    /// Its type, which is `task` if absent or empty.
    pub fn issue_type(&self) -> &IssueType {
        static TASK: IssueType = IssueType::Task;
        self.issue_type.get().filter(|name| **name != "").unwrap_or(&TASK)
    }

    /// Its edges to other issues.
    pub fn dependencies(&self) -> &[Dependency] {
        self.dependencies.as_deref().unwrap_or_default()
    }

    /// Its comments.
    pub fn comments(&self) -> &[Comment] {
        self.comments.as_deref().unwrap_or_default()
    }

    /// Whether `pinned` is set. That is not the same as the status `pinned`.
    pub fn is_pinned(&self) -> bool {
        self.pinned.get().is_some_and(Flag::is_set)
    }

    /// Whether `ephemeral` is set, or its older name `wisp`.
    pub fn is_ephemeral(&self) -> bool {
        [&self.ephemeral, &self.wisp].into_iter().filter_map(Maybe::get).any(Flag::is_set)
    }

    /// Whether its status is `tombstone`.
    pub fn is_deleted(&self) -> bool {
        *self.status() == Status::Tombstone
    }

    pub(crate) fn updated(&self) -> Option<jiff::Timestamp> {
        self.updated_at.get()?.instant()
    }
}

/// The same members, in beads' form.
impl From<&Strand> for Issue {
    fn from(strand: &Strand) -> Self {
        fn member<T>(value: Option<T>) -> Maybe<T> {
            value.map_or(Maybe::Absent, Maybe::Present)
        }
        fn list<T>(items: impl Iterator<Item = T>) -> Maybe<Vec<T>> {
            member(Some(Vec::from_iter(items)).filter(|items| !items.is_empty()))
        }
        let issue_id = || Maybe::Present(Text::new(&strand.id));
        let edges = strand.dependencies().filter_map(|edge| {
            Some(Dependency {
                issue_id: issue_id(),
                created_at: Maybe::Present(edge.created_at.clone()),
                created_by: Maybe::Present(edge.created_by.clone()),
                ..Dependency::new(&*edge.depends_on_id, edge.type_.as_str().parse().ok()?)
            })
        });
        let comments = strand.comments().into_iter().map(|comment| Comment {
            id: Maybe::Present(CommentId::from(comment.id.as_str())),
            issue_id: issue_id(),
            author: Maybe::Present(comment.author.clone()),
            created_at: Maybe::Present(comment.created_at.clone()),
            text: Maybe::Present(comment.text.clone()),
            extra: Extra::new(),
        });
        Self {
            description: member(strand.description.clone()),
            design: member(strand.design.clone()),
            acceptance_criteria: member(strand.acceptance_criteria.clone()),
            notes: member(strand.notes.clone()),
            status: member(strand.status.as_str().parse().ok()),
            priority: Maybe::Present(strand.priority),
            issue_type: member(strand.issue_type.as_str().parse().ok()),
            assignee: member(strand.assignee.clone()),
            created_at: Maybe::Present(strand.created_at.clone()),
            created_by: Maybe::Present(strand.created_by.clone()),
            updated_at: Maybe::Present(strand.updated_at.clone()),
            closed_at: member(strand.closed_at.clone()),
            close_reason: member(strand.close_reason.clone()),
            defer_until: member(strand.defer_until.clone()),
            external_ref: member(strand.external_ref.clone()),
            labels: list(strand.labels().map(Text::new)),
            dependencies: list(edges),
            comments: list(comments),
            ..Self::new(&*strand.id, strand.title.clone())
        }
    }
}
