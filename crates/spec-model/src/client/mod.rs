//! A blocking HTTP client, with the feature `client`.
//!
//! ```no_run
//! use spec_model::client::Client;
//! use spec_model::{Request, Scope};
//!
//! let client = Client::new(&std::env::var("ENDPOINT")?)?.with_token(&std::env::var("TOKEN")?)?;
//! for hit in client.search(Request::search("refund", &Scope::Everything)).take(25) {
//!     println!("{}", hit?.plain_snippet().text);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod token;

use std::borrow::Cow;
use std::io::ErrorKind::{ConnectionAborted, ConnectionReset, UnexpectedEof};
use std::net::IpAddr;
use std::time::Duration;

use ureq::http::{Uri, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, config::Config};

pub use crate::ClientError;
use crate::reply::Reply;
use crate::{Limits, Operation, Request, Response, SearchHit, SearchQuery, Value};
use token::Token;

/// Sends queries to one endpoint. It follows no redirect, so its token reaches no other origin.
///
/// It trusts the certificates that the system does. On Linux and the BSDs, `SSL_CERT_FILE` and
/// `SSL_CERT_DIR` name others in their place.
#[derive(Clone, Debug)]
pub struct Client {
    agent: Agent,
    endpoint: Uri,
    token: Option<Token>,
    timeout: Duration,
    limits: Limits,
}

impl Client {
    /// The time that a request may take, from connecting to the last byte, unless another is set.
    pub const TIMEOUT: Duration = Duration::from_secs(30);

    /// The largest response, unless another size is set: 64 MiB.
    pub const MAX_BYTES: usize = 64 << 20;

    /// A client for the full URL of an endpoint, which on SourceHut's services ends in `/query`.
    ///
    /// # Errors
    ///
    /// If it is not an `http` or `https` URL, or has a user's name or password in it.
    pub fn new(endpoint: &str) -> Result<Self, ClientError> {
        let is_valid = |url: &Uri| {
            matches!(url.scheme_str(), Some("http" | "https"))
                && url.authority().is_some_and(|all| !all.as_str().contains('@'))
        };
        let endpoint = endpoint.parse().ok().filter(is_valid).ok_or(ClientError::Endpoint)?;
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
        let mut config =
            Config::builder().tls_config(tls).http_status_as_error(false).max_redirects(0);
        if is_loopback(&endpoint) {
            // A proxy would connect to its own loopback address, and see the token.
            config = config.proxy(None);
        }
        let limits = Limits::DEFAULT.with_bytes(Self::MAX_BYTES);
        Ok(Self {
            agent: config.build().into(),
            endpoint,
            token: None,
            timeout: Self::TIMEOUT,
            limits,
        })
    }

    /// Sends `token` as the bearer token. White space around it is dropped.
    ///
    /// Wherever a reply repeats a token of 8 or more characters, in its data too, it is replaced
    /// by `[token]`.
    ///
    /// # Errors
    ///
    /// If it cannot be a header's value, or would cross a network unencrypted.
    pub fn with_token(self, token: &str) -> Result<Self, ClientError> {
        if self.endpoint.scheme_str() == Some("http") && !is_loopback(&self.endpoint) {
            return Err(ClientError::Unencrypted);
        }
        Ok(Self { token: Some(Token::new(token).ok_or(ClientError::Token)?), ..self })
    }

    /// Sets the time that each request may take.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets how large and how deep a response may be.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The data of `request`, if it is whole.
    ///
    /// # Errors
    ///
    /// As [`send`](Self::send), or if the response has any errors.
    pub fn fetch<O: Operation>(&self, request: &Request<O>) -> Result<O::Data, ClientError> {
        self.send(request)?
            .into_result()
            .map_err(|errors| ClientError::Server { status: 200, errors })
    }

    /// The response to `request`, which can have partial data beside errors.
    ///
    /// # Errors
    ///
    /// As [`post`](Self::post), or if the data is not that of the query.
    pub fn send<O: Operation>(
        &self,
        request: &Request<O>,
    ) -> Result<Response<O::Data>, ClientError> {
        self.exchange(&request.body())?.read(self.limits)
    }

    /// All hits of a search. Each page is fetched when it is reached, and an error is the last item.
    pub fn search(
        &self,
        first: Request<SearchQuery>,
    ) -> impl Iterator<Item = Result<SearchHit, ClientError>> {
        let mut next = Some(first);
        let pages = std::iter::from_fn(move || {
            let request = next.take()?;
            Some(match self.fetch(&request) {
                Ok(data) => {
                    next = request.next_page(&data.search);
                    data.search.hits.into_iter().map(Ok).collect()
                }
                Err(error) => vec![Err(error)],
            })
        });
        pages.flatten()
    }

    /// Posts any request, and returns the text of its GraphQL response.
    ///
    /// # Errors
    ///
    /// If there is no whole reply in time, it is too large or no GraphQL response, or its status
    /// is not one of success.
    pub fn post(&self, body: &[u8]) -> Result<Vec<u8>, ClientError> {
        let reply = self.exchange(body)?;
        reply.read::<Value>(self.limits)?;
        Ok(reply.body.into_owned())
    }

    fn exchange(&self, body: &[u8]) -> Result<Reply<'static>, ClientError> {
        let failure = |error| match error {
            ureq::Error::Timeout(_) => ClientError::Timeout(self.timeout),
            ureq::Error::BodyExceedsLimit(_) => ClientError::TooLarge(self.limits.bytes()),
            ureq::Error::Io(cause)
                if matches!(cause.kind(), UnexpectedEof | ConnectionReset | ConnectionAborted) =>
            {
                ClientError::CutShort
            }
            // The cause may quote the reply.
            other => ClientError::Transport(match self.redact(other.to_string().as_bytes()) {
                Cow::Borrowed(_) => other.into(),
                Cow::Owned(hidden) => String::from_utf8_lossy(&hidden).into(),
            }),
        };
        let mut post = self
            .agent
            .post(&self.endpoint)
            .content_type("application/json")
            .header(header::ACCEPT, "application/json");
        if let Some(token) = &self.token {
            post = post.header(header::AUTHORIZATION, token.header());
        }
        let mut reply =
            post.config().timeout_global(Some(self.timeout)).build().send(body).map_err(failure)?;

        let header = |name| {
            Some(
                String::from_utf8_lossy(&self.redact(reply.headers().get(name)?.as_bytes()))
                    .into_owned(),
            )
        };
        // A URL's query could hold the token in a spelling that is not recognised.
        let location =
            header(header::LOCATION).and_then(|url| url.split(['?', '#']).next().map(String::from));
        let content_type = header(header::CONTENT_TYPE);
        let status = reply.status().as_u16();
        if reply.status().is_redirection() {
            return Err(ClientError::Redirect { status, location });
        }
        let body = reply
            .body_mut()
            .with_config()
            .limit(self.limits.bytes() as u64)
            .read_to_vec()
            .map_err(failure)?;
        let body = match self.redact(&body) {
            Cow::Borrowed(_) => body,
            Cow::Owned(hidden) => hidden,
        };
        Ok(Reply { status, content_type, body: body.into() })
    }

    fn redact<'a>(&self, reply: &'a [u8]) -> Cow<'a, [u8]> {
        self.token.as_ref().map_or(reply.into(), |token| token.redact(reply))
    }
}

fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost")
        || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}
