// Written by `cargo xtask codegen`. Do not edit.
// Source: spec.graphqls

mod any_approval;
mod any_proposal_state;
mod approval;
mod document;
mod document_data;
mod document_entry;
mod document_query;
mod documents_data;
mod documents_query;
mod project;
mod project_data;
mod project_entry;
mod project_query;
mod projects_data;
mod projects_query;
mod proposal;
mod proposal_entry;
mod proposal_state;
mod proposals_data;
mod proposals_query;
mod search_data;
mod search_hit;
mod search_query;
mod search_results;
mod space;
mod space_data;
mod space_entry;
mod space_query;
mod spaces_data;
mod spaces_query;

pub use any_approval::AnyApproval;
pub use any_proposal_state::AnyProposalState;
pub use approval::Approval;
pub use document::Document;
pub use document_data::DocumentData;
pub use document_entry::DocumentEntry;
pub use document_query::DocumentQuery;
pub use documents_data::DocumentsData;
pub use documents_query::DocumentsQuery;
pub use project::Project;
pub use project_data::ProjectData;
pub use project_entry::ProjectEntry;
pub use project_query::ProjectQuery;
pub use projects_data::ProjectsData;
pub use projects_query::ProjectsQuery;
pub use proposal::Proposal;
pub use proposal_entry::ProposalEntry;
pub use proposal_state::ProposalState;
pub use proposals_data::ProposalsData;
pub use proposals_query::ProposalsQuery;
pub use search_data::SearchData;
pub use search_hit::SearchHit;
pub use search_query::SearchQuery;
pub use search_results::SearchResults;
pub use space::Space;
pub use space_data::SpaceData;
pub use space_entry::SpaceEntry;
pub use space_query::SpaceQuery;
pub use spaces_data::SpacesData;
pub use spaces_query::SpacesQuery;
pub use trueform_core::{
    DateTime, Digest, Error, Finding, Limits, Map, Maybe, Number, Record, Rule, Severity, Text,
    Unlisted, Value, Violation, jiff,
};

/// The GraphQL schema.
pub const SDL: &str = include_str!("schema.graphqls");

#[cfg(feature = "schemars")]
const SCHEMA: &str = include_str!("schema.json");
