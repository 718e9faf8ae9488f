//! The input of a resolution, and its errors.

use trueform_core::message::quote;

use crate::manifest::IdPattern;
use crate::{Error, Text, Timestamp, Violation, jiff};

/// The consumer for whom a project is resolved. There is no default.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    /// An agent of the manifest, or else the role of that name.
    Agent(Text),
    /// An agent with roles in addition to those that the manifest binds to it.
    AgentWithRoles(Text, Vec<Text>),
    /// One or more roles of the manifest. The first is the consumer's id.
    Roles(Vec<Text>),
    /// The human `local`, to whom no scope, permission or classification applies. Life cycles,
    /// approval, and the redaction rules of the manifest and of each object still do.
    Unrestricted,
}

/// The parameters of [`Project::resolve`](crate::Project::resolve).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Request {
    /// The consumer.
    pub identity: Identity,
    /// The bundle's `generated_at`.
    pub now: jiff::Timestamp,
    /// The instant at which life cycles are evaluated, if that is not `now`.
    pub as_of: Option<jiff::Timestamp>,
    /// The task. It is recorded in the bundle, and ranks the objects for `limit`.
    pub task: Option<Text>,
    /// If not empty, only ids that match one of these. They never widen the consumer's scope.
    pub include: Vec<IdPattern>,
    /// The maximum number of objects. The most relevant are kept.
    pub limit: Option<usize>,
    /// Keeps every version, and the superseded, expired and future objects.
    pub historical: bool,
    /// Lists each exclusion in `excluded`. That reveals the ids of denied objects to the consumer.
    pub explain: bool,
}

impl Request {
    /// A request for all that is current at `now` and that `identity` may read.
    pub fn new(identity: Identity, now: jiff::Timestamp) -> Self {
        Self {
            identity,
            now,
            as_of: None,
            task: None,
            include: Vec::new(),
            limit: None,
            historical: false,
            explain: false,
        }
    }

    /// Parses a value for `as_of`: an RFC 3339 date-time, or a date, which means the last
    /// millisecond of that day in UTC.
    ///
    /// # Errors
    ///
    /// If `text` is neither.
    pub fn parse_time(text: &str) -> Result<jiff::Timestamp, Violation> {
        let end_of_day = Timestamp::from(format!("{text}T23:59:59.999Z")).instant();
        end_of_day.map_or_else(|| (&Timestamp::from(text)).try_into(), Ok)
    }
}

/// Why a request has no bundle. It names only what the request has or its consumer may read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResolveError {
    /// The manifest has no agent and no role of this name.
    #[error("the manifest has no agent {}", quote(.0))]
    UnknownAgent(Text),
    /// The manifest has no role of this name.
    #[error("the manifest has no role {}", quote(.0))]
    UnknownRole(Text),
    /// [`Identity::Roles`] is empty.
    #[error("the request has no role")]
    NoRole,
    /// The content of an object that the consumer would get needs a remote adapter.
    #[error(
        "the content of {} is at {}, and remote sources are not supported",
        quote(id),
        quote(uri)
    )]
    RemoteSource {
        /// The object's id.
        id: Text,
        /// Its `content_uri`.
        uri: Text,
    },
    /// An object's content starts with front matter that would withhold it, or a value in it, from the
    /// consumer. That front matter is misplaced, unclosed, or in the file of a `content_uri`.
    #[error(
        "the front matter of {} would restrict it, but is read as content; it must start on the first line of the object's own file, between two lines of exactly `---`",
        quote(id)
    )]
    IgnoredFrontMatter {
        /// The object's id.
        id: Text,
    },
    /// A redaction rule selects a value in data that is loaded as text, to which no rule can be
    /// applied: YAML, CSV, JSON Lines or malformed JSON.
    #[error(
        "cannot redact {} in {}, because its content is text; use structured `content` or a valid JSON file",
        quote(path),
        quote(id)
    )]
    UnredactableContent {
        /// The object's id.
        id: Text,
        /// The rule's path.
        path: Text,
    },
    /// A seal cannot cover an object, which has a member named `__proto__` or an integer that no
    /// double holds.
    #[error("cannot seal {}", id.as_deref().map_or_else(|| "the bundle".into(), quote))]
    Unsealable {
        /// The object's id, if the cause is in an object.
        id: Option<Text>,
        /// The cause.
        source: Error,
    },
}
