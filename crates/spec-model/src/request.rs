//! Requests, and constructors that rule out invalid combinations of variables.

use trueform_core::codec;

use crate::reply::Reply;
use crate::{
    ClientError, DocumentQuery, DocumentsQuery, Error, Limits, Map, Maybe, Operation, ProjectQuery,
    ProjectRef, ProjectsQuery, ProposalState, ProposalsQuery, Response, Revision, SearchQuery,
    SearchResults, SpaceQuery, SpaceRef, SpacesQuery, Text, Value,
};

/// One query with its variables. Any HTTP stack can carry it: POST its [`body`](Self::body) as
/// `application/json`, and [`read`](Self::read) what comes back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request<O>(O);

/// The one way in which a document is addressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Address<'a> {
    /// Its [`id`](crate::Document::id).
    Id(&'a str),
    /// Its path, with the `.md`.
    Path(&'a str),
}

/// What a search covers. [`ProjectEntry::scope`](crate::ProjectEntry::scope) gives a project's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// Every space.
    Everything,
    /// These spaces. If there are none, nothing is searched.
    Spaces(Vec<SpaceRef>),
}

impl<O: Operation> Request<O> {
    /// A request for a query of your own, whose `variables` have a type from `trueform generate`.
    pub fn new(variables: O) -> Self {
        Self(variables)
    }

    /// Its variables.
    pub fn variables(&self) -> &O {
        &self.0
    }

    /// The JSON to post. No value is ever part of the query's text.
    pub fn body(&self) -> Vec<u8> {
        body(O::DOCUMENT, Some(O::NAME), codec::convert(&self.0).unwrap_or_default())
    }

    /// Reads the body of the reply, whatever its HTTP status.
    ///
    /// # Errors
    ///
    /// As [`Response::from_slice`].
    pub fn read(&self, json: &[u8]) -> Result<Response<O::Data>, Error> {
        Response::from_slice_with(json, Limits::DEFAULT)
    }

    /// Reads the body of a reply that came with this HTTP status, as the client does.
    ///
    /// # Errors
    ///
    /// If it is no GraphQL response, such as a proxy's page, if the status is not one of success, or
    /// if the data is not that of the query.
    pub fn read_with_status(
        &self,
        status: u16,
        body: &[u8],
    ) -> Result<Response<O::Data>, ClientError> {
        Reply { status, content_type: None, body: body.into() }.read(Limits::DEFAULT)
    }
}

pub(crate) fn body(query: &str, operation: Option<&str>, variables: Map) -> Vec<u8> {
    let mut body = Map::<Text, Value>::from_iter([("query".into(), query.into())]);
    body.extend(operation.map(|name| ("operationName".into(), name.into())));
    body.insert("variables".into(), variables.into());
    codec::to_vec(&body)
}

impl Request<SpacesQuery> {
    /// All spaces.
    pub fn spaces() -> Self {
        Self(SpacesQuery::new(false))
    }
}

impl Request<SpaceQuery> {
    /// One space, with its approved revision.
    pub fn space(space: &SpaceRef) -> Self {
        Self(SpaceQuery::new(space.owner(), space.name()))
    }
}

impl Request<DocumentQuery> {
    /// The approved text of one document.
    pub fn document(space: &SpaceRef, address: Address<'_>) -> Self {
        let mut query = DocumentQuery::new(space.to_string());
        match address {
            Address::Id(id) => query.id = Maybe::Present(id.into()),
            Address::Path(path) => query.path = Maybe::Present(path.into()),
        }
        Self(query)
    }

    /// Reads it at `revision`, and not at the approved head.
    #[must_use]
    pub fn at(self, revision: Revision) -> Self {
        Self(DocumentQuery { rev: Maybe::Present(revision.into()), ..self.0 })
    }
}

impl Request<DocumentsQuery> {
    /// The approved documents of a space, without their texts.
    pub fn documents(space: &SpaceRef) -> Self {
        Self(DocumentsQuery::new(space.to_string(), false))
    }

    /// Lists them at `revision`, and not at the approved head.
    #[must_use]
    pub fn at(self, revision: Revision) -> Self {
        Self(DocumentsQuery { rev: Maybe::Present(revision.into()), ..self.0 })
    }

    /// Also fetches each document's `markdown`.
    #[must_use]
    pub fn with_markdown(self) -> Self {
        Self(DocumentsQuery { markdown: true, ..self.0 })
    }
}

impl Request<SearchQuery> {
    /// The first page of the documents in `scope` that match `words`.
    pub fn search(words: &str, scope: &Scope) -> Self {
        let spaces = match scope {
            Scope::Everything => Maybe::Absent,
            Scope::Spaces(spaces) => {
                Maybe::Present(spaces.iter().map(|space| space.to_string().into()).collect())
            }
        };
        Self(SearchQuery { spaces, ..SearchQuery::new(words) })
    }

    /// Asks for at most this many hits on a page. The server may have a lower limit.
    #[must_use]
    pub fn limit(self, hits: u32) -> Self {
        Self(SearchQuery { limit: int(hits), ..self.0 })
    }

    /// Passes over this many hits.
    #[must_use]
    pub fn offset(self, hits: u32) -> Self {
        Self(SearchQuery { offset: int(hits), ..self.0 })
    }

    /// The request for the page after `page`, which answered this one. `None` after the last.
    pub fn next_page(&self, page: &SearchResults) -> Option<Self> {
        let offset = self
            .0
            .offset
            .into_option()
            .unwrap_or(0)
            .checked_add(page.hits.len().try_into().ok()?)?;
        let has_more = !page.hits.is_empty() && offset < page.total;
        has_more.then(|| Self(SearchQuery { offset: Maybe::Present(offset), ..self.0.clone() }))
    }
}

/// No count on the server is larger than an `Int`, so clamping changes nothing.
fn int(count: u32) -> Maybe<i32> {
    Maybe::Present(count.try_into().unwrap_or(i32::MAX))
}

impl Request<ProjectsQuery> {
    /// The stored projects. The meta-project is not among them.
    pub fn projects() -> Self {
        Self(ProjectsQuery::new(false))
    }
}

impl Request<ProjectQuery> {
    /// One project. The one named `everything` is the meta-project.
    pub fn project(project: &ProjectRef) -> Self {
        Self(ProjectQuery::new(project.owner(), project.name(), false))
    }
}

impl Request<ProposalsQuery> {
    /// The proposals to a space that are in `state`, starting with the newest.
    pub fn proposals(space: &SpaceRef, state: ProposalState) -> Self {
        Self(ProposalsQuery::new(space.to_string(), state))
    }
}

macro_rules! with_approved_rev {
    ($($query:ty),+) => {$(
        impl Request<$query> {
            /// Also fetches each space's `approved_rev`, for which the server opens its repository.
            #[must_use]
            pub fn with_approved_rev(mut self) -> Self {
                self.0.approved_rev = true;
                self
            }
        }
    )+};
}

with_approved_rev!(SpacesQuery, ProjectsQuery, ProjectQuery);
