use crate::{IssueType, Status, Strand};

/// braid's filters. A strand must pass all of them, and each is exact and case-sensitive.
///
/// ```
/// use braid_model::{Filter, IssueType};
///
/// let urgent_bugs =
///     Filter { issue_type: Some(IssueType::Bug), priorities: vec![0, 1], ..Filter::default() };
/// # assert!(urgent_bugs.labels.is_empty());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filter {
    /// The statuses that pass.
    pub statuses: Statuses,
    /// A strand must have all of these labels.
    pub labels: Vec<String>,
    /// A strand must be assigned to this name.
    pub assignee: Option<String>,
    /// A strand must be of this type.
    pub issue_type: Option<IssueType>,
    /// A strand must have one of these priorities, if there are any.
    pub priorities: Vec<i64>,
}

/// The statuses that a [`Filter`] lets pass.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Statuses {
    /// All but `closed`.
    #[default]
    NotClosed,
    /// All.
    All,
    /// This one.
    Only(Status),
}

impl Filter {
    /// Whether `strand` passes.
    pub fn matches(&self, strand: &Strand) -> bool {
        self.matches_with_status(strand, &strand.status)
    }

    /// Whether `strand` would pass if it had this `status`.
    pub(crate) fn matches_with_status(&self, strand: &Strand, status: &Status) -> bool {
        let has_status = match &self.statuses {
            Statuses::NotClosed => *status != Status::Closed,
            Statuses::All => true,
            Statuses::Only(expected) => status == expected,
        };
        has_status
            && self.labels.iter().all(|wanted| strand.labels().any(|label| label == wanted))
            && self.assignee.as_deref().is_none_or(|name| strand.assignee.as_deref() == Some(name))
            && self.issue_type.as_ref().is_none_or(|wanted| strand.issue_type == *wanted)
            && (self.priorities.is_empty() || self.priorities.contains(&strand.priority))
    }
}
