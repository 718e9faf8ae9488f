use std::time::Duration;

use serde::{Serialize, Serializer};
use trueform_core::message::quote;

use crate::{Error, ServerErrors};

/// Why a request gave no data. None of these holds the token.
///
/// The cause, such as the server's own messages, is the error's `source`.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(with = "ClientErrorReport")
)]
#[non_exhaustive]
pub enum ClientError {
    /// The endpoint is not an `http` or `https` URL, or has a user's name or password in it.
    #[error("the endpoint must be an http or https URL, with no user or password")]
    Endpoint,
    /// The token is empty, or has characters that a header cannot carry.
    #[error("the token must be printable ASCII with no spaces or quotes, and not empty")]
    Token,
    /// A token was to be sent over plain HTTP to another machine.
    #[error("a token goes to another machine only over https")]
    Unencrypted,
    /// The connection failed.
    #[error("could not reach the server")]
    Transport(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The connection ended before the reply did.
    #[error("the reply was cut short: the connection ended early")]
    CutShort,
    /// The reply was not whole after this time.
    #[error("timed out: the server gave no whole reply in {0:?}")]
    Timeout(Duration),
    /// The reply has more than this many bytes.
    #[error("the reply is larger than the limit of {0} bytes")]
    TooLarge(usize),
    /// The server pointed elsewhere, which is not followed.
    #[error(
        "the server redirects with status {status} to {}, which is not followed",
        location.as_deref().map_or("none".into(), quote)
    )]
    Redirect {
        /// The HTTP status.
        status: u16,
        /// Where it pointed.
        location: Option<String>,
    },
    /// The reply is no GraphQL response. It may be a proxy's page.
    #[error(
        "the reply, with status {status}{}{}, is not a GraphQL response",
        format_detail("content type", content_type),
        format_detail("text", text)
    )]
    NotGraphQl {
        /// The HTTP status.
        status: u16,
        /// What the reply said it is.
        content_type: Option<String>,
        /// Its text, unless that is markup.
        text: Option<String>,
        /// Why it is not a GraphQL response.
        #[source]
        cause: Error,
    },
    /// The server refused the request, or failed at it.
    #[error("the server failed the request with status {status}")]
    Server {
        /// The HTTP status. GraphQL reports many failures with 200.
        status: u16,
        /// The server's own messages.
        #[source]
        errors: ServerErrors,
    },
    /// The data is not what the query selects.
    #[error("the data does not fit the query")]
    Data(#[source] Error),
}

fn format_detail(label: &str, value: &Option<String>) -> String {
    value.as_deref().map_or_else(String::new, |value| format!(" and {label} {}", quote(value)))
}

/// The serialized form of [`ClientError`].
#[derive(Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct ClientErrorReport {
    message: String,
}

impl Serialize for ClientError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cause = std::error::Error::source(self);
        let message = cause.map_or_else(|| self.to_string(), |cause| format!("{self}: {cause}"));
        ClientErrorReport { message }.serialize(serializer)
    }
}
