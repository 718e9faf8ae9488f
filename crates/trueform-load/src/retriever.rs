//! How the loader gets a schema that has a URL and no file.

use std::fmt::Debug;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use trueform_core::HexDigest;
use trueform_core::message::{printable, quote};

/// Supplies the documents at `http` and `https` URLs.
pub trait Retriever: Debug + Send + Sync {
    /// The document at `request.url`.
    ///
    /// # Errors
    ///
    /// If it is not stored and cannot be downloaded.
    fn retrieve(&self, request: &Request) -> Result<Arc<Resource>, Arc<RetrieveError>>;

    /// Announces requests that will probably follow, so that they can be served concurrently.
    fn prefetch(&self, requests: &[Request]);

    /// Whether a lock file has `url`.
    fn is_pinned(&self, url: &str) -> bool;
}

/// A URL to retrieve.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Request {
    /// It has no fragment.
    pub url: String,
    /// Whether the user chose its origin. Only then may it lead to a private address.
    pub is_trusted: bool,
}

/// A retrieved document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Resource {
    /// The body of the response.
    pub bytes: Vec<u8>,
    /// The URL that redirects led to, without its query. Relative references start from it.
    pub redirect_url: Option<String>,
}

/// Why a URL could not be retrieved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RetrieveError {
    /// It is not stored, and downloading is off.
    #[error("it has not been downloaded")]
    NotStored,
    /// There is a lock file, which lacks it.
    #[error("it is not pinned in trueform.lock")]
    NotPinned,
    /// The stored copy at this path is not what the lock file pins.
    #[error("the stored copy {} lacks the SHA-256 that trueform.lock pins", printable(&.0.to_string_lossy()))]
    DamagedCopy(PathBuf),
    /// The download is not what the lock file pins.
    #[error(
        "it has changed on the server: its SHA-256 is {actual}, but trueform.lock pins {expected}"
    )]
    DigestMismatch {
        /// The digest in the lock file.
        expected: HexDigest,
        /// The digest of the downloaded bytes.
        actual: HexDigest,
    },
    /// This file of the cache could not be read or written.
    #[error("cannot access {}", printable(&.0.to_string_lossy()))]
    Cache(PathBuf, #[source] io::Error),
    /// It, or the target of a redirect, is malformed or has a user name.
    #[error("the URL is malformed, or has a user name or a password")]
    InvalidUrl,
    /// It, or the target of a redirect, is plain HTTP to this host.
    #[error("plain HTTP to {} is refused, expected HTTPS", quote(.0))]
    Unencrypted(String),
    /// It, or the target of a redirect, has this host, and the request is not trusted.
    #[error("{} is a private address, which only a URL that you name may reach", quote(.0))]
    PrivateAddress(String),
    /// The response has this status.
    #[error("the server replied with status {0}")]
    Status(u16),
    /// The response was not complete within this time.
    #[error("the download exceeded the timeout of {0:?}")]
    Timeout(Duration),
    /// The body is larger than this many bytes.
    #[error("the response exceeds the limit of {0} bytes")]
    TooLarge(u64),
    /// There were more redirects than this.
    #[error("it exceeds the limit of {0} redirects")]
    TooManyRedirects(usize),
    /// The downloads so far have reached one of these limits, on their number and their total bytes.
    #[error("the downloads exceed the limit of {0} files or {1} bytes in all")]
    Quota(usize, u64),
    /// The connection failed, or ended early.
    #[error("the request failed")]
    Transport(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The body is no JSON object, for this reason.
    #[error("the response is not a schema or a catalog: {}", printable(.0))]
    Unparsable(String),
}

/// Whether `text` is an `http` or `https` URL.
pub fn is_http_url(text: &str) -> bool {
    text.split_once("://").is_some_and(|(scheme, _)| {
        ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known))
    })
}

/// Whether two URLs have the same scheme, host and port, as they are spelt.
pub(crate) fn is_same_origin(left: &str, right: &str) -> bool {
    let get_origin = |url: &str| {
        let (scheme, rest) = url.split_once("://")?;
        Some([scheme, rest.split(['/', '?', '#']).next()?].map(str::to_ascii_lowercase))
    };
    get_origin(left).is_some_and(|origin| Some(origin) == get_origin(right))
}
