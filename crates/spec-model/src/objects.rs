//! What the contract's descriptions define, on the object types and on the entries of listings.

use trueform_core::codec;

use crate::{
    AnyApproval, AnyProposalState, Approval, Document, DocumentEntry, Project, ProjectEntry,
    ProjectRef, Proposal, ProposalEntry, ProposalState, Revision, Scope, SearchHit, SearchResults,
    Snippet, Space, SpaceEntry, SpaceRef, Violation, jiff, parse_duration,
};

/// Gives an object type and its entry the same methods, and converts the entry to the object.
macro_rules! for_object_and_entry {
    ($object:ty, $entry:ty, $methods:tt) => {
        impl $object $methods
        impl $entry $methods

        /// Fails if a member was not fetched, or has a value from a newer server.
        impl TryFrom<$entry> for $object {
            type Error = Violation;

            fn try_from(entry: $entry) -> Result<Self, Violation> {
                codec::convert(&entry)
            }
        }
    };
}

for_object_and_entry!(Space, SpaceEntry, {
    /// Its reference, for a request.
    pub fn reference(&self) -> Result<SpaceRef, Violation> {
        SpaceRef::new(&self.owner, &self.name)
    }
});

for_object_and_entry!(Project, ProjectEntry, {
    /// Its reference, for a request.
    pub fn reference(&self) -> Result<ProjectRef, Violation> {
        ProjectRef::new(&self.owner, &self.name)
    }

    /// What searching it covers: its members, or for the meta-project everything.
    pub fn scope(&self) -> Result<Scope, Violation> {
        if self.meta {
            return Ok(Scope::Everything);
        }
        self.spaces
            .iter()
            .map(|space| space.reference())
            .collect::<Result<_, _>>()
            .map(Scope::Spaces)
    }
});

for_object_and_entry!(Document, DocumentEntry, {
    /// The commit that it was read at, for a request.
    pub fn revision(&self) -> Result<Revision, Violation> {
        self.rev.parse()
    }

    /// Whether the id in its frontmatter leads to it. If not, it has none, or another has it too.
    pub fn has_own_id(&self) -> bool {
        self.doc_id.as_ref() == Some(&self.id)
    }
});

for_object_and_entry!(Proposal, ProposalEntry, {});

impl Proposal {
    /// Whether it is merged, and a person approved that.
    pub fn is_human_approved(&self) -> bool {
        self.state == ProposalState::Merged && self.approval == Some(Approval::Human)
    }
}

impl ProposalEntry {
    /// Whether it is merged, and a person approved that. A value from a newer server is not taken
    /// for either.
    pub fn is_human_approved(&self) -> bool {
        self.state == AnyProposalState::Merged && self.approval == Some(AnyApproval::Human)
    }
}

impl SearchResults {
    /// `took`, as a duration.
    pub fn duration(&self) -> Result<jiff::SignedDuration, Violation> {
        parse_duration(&self.took)
    }
}

impl SearchHit {
    /// `snippet`, as plain text and the ranges that matched.
    pub fn plain_snippet(&self) -> Snippet {
        Snippet::from_html(&self.snippet)
    }
}
