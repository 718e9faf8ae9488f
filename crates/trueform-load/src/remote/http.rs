//! Downloads over HTTPS, with limits, and a guard against private addresses.

use std::io::Read;
use std::net::ToSocketAddrs;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use trueform_schema::references::resolve_document_uri;
use ureq::config::Config;
use ureq::http::{Response, Uri, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Body, Proxy};

use super::Download;
use super::address::{is_loopback_host, is_private_host, is_public_address, parse_address};
use crate::retriever::is_same_origin;
use crate::{Request, Resource, RetrieveError};

const MAX_BODY_BYTES: u64 = 32 << 20;
const MAX_REDIRECTS: usize = 10;
const MAX_DOWNLOAD_COUNT: usize = 2000;
const MAX_TOTAL_BYTES: u64 = 512 << 20;

/// Downloads with the system's certificates, and through the proxy that the environment names.
///
/// A body may have 32 MiB and follow 10 redirects. One client makes at most 2,000 downloads, of
/// 512 MiB in all.
#[derive(Debug)]
pub struct HttpClient {
    timeout: Duration,
    proxy: Option<Proxy>,
    /// By [`Route`].
    agents: [OnceLock<Agent>; 3],
    download_count: AtomicUsize,
    total_bytes: AtomicU64,
}

/// How a request reaches its host.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Route {
    Direct,
    /// Directly, if each address of the host is public.
    PublicOnly,
    Proxy,
}

impl Default for HttpClient {
    fn default() -> Self {
        Self::new(Self::DEFAULT_TIMEOUT)
    }
}

impl HttpClient {
    /// The timeout of [`default`](Self::default).
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

    /// `timeout` is the time for one download, with its redirects.
    pub fn new(timeout: Duration) -> Self {
        let (agents, download_count, total_bytes) = Default::default();
        Self { timeout, proxy: Proxy::try_from_env(), agents, download_count, total_bytes }
    }

    /// Refuses a URL or chooses its route, by its spelling alone.
    fn select_route(&self, uri: &Uri, is_trusted: bool) -> Result<Route, RetrieveError> {
        let authority = uri.authority().filter(|authority| !authority.as_str().contains('@'));
        let host = authority.ok_or(RetrieveError::InvalidUrl)?.host();
        match uri.scheme_str() {
            _ if !is_trusted && is_private_host(host) => {
                Err(RetrieveError::PrivateAddress(host.into()))
            }
            // A proxy would connect to its own loopback address.
            Some("http" | "https") if is_loopback_host(host) => Ok(Route::Direct),
            Some("http") => Err(RetrieveError::Unencrypted(host.into())),
            Some("https") if self.proxy.as_ref().is_some_and(|it| !it.is_no_proxy(uri)) => {
                Ok(Route::Proxy)
            }
            Some("https") => Ok(if is_trusted { Route::Direct } else { Route::PublicOnly }),
            _ => Err(RetrieveError::InvalidUrl),
        }
    }

    fn get_agent(&self, route: Route) -> &Agent {
        self.agents[route as usize].get_or_init(|| {
            let config = Config::builder()
                .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
                .proxy(self.proxy.clone().filter(|_| route == Route::Proxy))
                .user_agent(concat!("trueform/", env!("CARGO_PKG_VERSION")))
                .http_status_as_error(false)
                .max_redirects(0)
                .build();
            match route {
                Route::PublicOnly => Agent::with_parts(
                    config,
                    DefaultConnector::default(),
                    PublicResolver(DefaultResolver::default()),
                ),
                Route::Direct | Route::Proxy => config.into(),
            }
        })
    }

    fn send_request(
        &self,
        url: &str,
        is_trusted: bool,
        timeout: Duration,
    ) -> Result<Response<Body>, RetrieveError> {
        let uri: Uri = url.parse().map_err(|_| RetrieveError::InvalidUrl)?;
        let route = self.select_route(&uri, is_trusted)?;
        if route == Route::Proxy && !is_trusted {
            // The proxy resolves the name. A network that needs one may not resolve it here at all.
            let host = uri.host().unwrap_or_default();
            let mut addresses = (host, 0).to_socket_addrs().into_iter().flatten();
            if addresses.any(|address| !is_public_address(address.ip())) {
                return Err(RetrieveError::PrivateAddress(host.into()));
            }
        }
        let request = self.get_agent(route).get(uri).config().timeout_global(Some(timeout));
        request.build().call().map_err(|error| self.convert_error(error))
    }

    fn read_body(&self, body: Body) -> Result<Vec<u8>, RetrieveError> {
        if body.content_length().is_some_and(|length| length > MAX_BODY_BYTES) {
            return Err(RetrieveError::TooLarge(MAX_BODY_BYTES));
        }
        let mut bytes = Vec::new();
        let result = body.into_reader().take(MAX_BODY_BYTES + 1).read_to_end(&mut bytes);
        self.total_bytes.fetch_add(bytes.len() as u64, Relaxed);
        match result.map_err(|error| self.convert_error(error.into()))? as u64 {
            ..=MAX_BODY_BYTES => Ok(bytes),
            _ => Err(RetrieveError::TooLarge(MAX_BODY_BYTES)),
        }
    }

    fn convert_error(&self, error: ureq::Error) -> RetrieveError {
        match error {
            ureq::Error::Timeout(_) => RetrieveError::Timeout(self.timeout),
            ureq::Error::Other(cause) => {
                cause.downcast().map_or_else(RetrieveError::Transport, |it| *it)
            }
            ureq::Error::Io(cause) => RetrieveError::Transport(cause.into()),
            other => RetrieveError::Transport(other.into()),
        }
    }
}

impl Download for HttpClient {
    fn download(&self, request: &Request) -> Result<Resource, RetrieveError> {
        if self.download_count.fetch_add(1, Relaxed) >= MAX_DOWNLOAD_COUNT
            || self.total_bytes.load(Relaxed) >= MAX_TOTAL_BYTES
        {
            return Err(RetrieveError::Quota(MAX_DOWNLOAD_COUNT, MAX_TOTAL_BYTES));
        }
        let (mut url, mut is_trusted) = (upgrade_to_https(&request.url), request.is_trusted);
        let start = Instant::now();
        for redirect_count in 0..=MAX_REDIRECTS {
            let timeout = self.timeout.checked_sub(start.elapsed());
            let timeout = timeout.ok_or(RetrieveError::Timeout(self.timeout))?;
            let response = self.send_request(&url, is_trusted, timeout)?;
            let location = response.headers().get(header::LOCATION).and_then(|it| it.to_str().ok());
            match (response.status().as_u16(), location) {
                (200, _) => {
                    // A query may be a signature, which differs each time and is no one's to keep.
                    let base = url.split('?').next().filter(|_| redirect_count > 0);
                    let bytes = self.read_body(response.into_body())?;
                    return Ok(Resource { bytes, redirect_url: base.map(String::from) });
                }
                (301..=303 | 307 | 308, Some(location)) => {
                    let target = resolve_document_uri(&url, location);
                    is_trusted &= is_same_origin(&url, &target);
                    url = target;
                }
                (status, _) => return Err(RetrieveError::Status(status)),
            }
        }
        Err(RetrieveError::TooManyRedirects(MAX_REDIRECTS))
    }
}

/// Many files name their schema with `http://`, on a host that also serves HTTPS.
fn upgrade_to_https(url: &str) -> String {
    let is_upgradable = url.parse().is_ok_and(|uri: Uri| {
        let is_name = |host| !is_loopback_host(host) && parse_address(host).is_none();
        uri.port().is_none() && uri.host().is_some_and(is_name)
    });
    match url.strip_prefix("http://").filter(|_| is_upgradable) {
        Some(rest) => format!("https://{rest}"),
        None => url.into(),
    }
}

/// Checks the very addresses that are then connected to, so a name cannot change in between.
#[derive(Debug)]
struct PublicResolver<R>(R);

impl<R: Resolver> Resolver for PublicResolver<R> {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let addresses = self.0.resolve(uri, config, timeout)?;
        if addresses.iter().all(|address| is_public_address(address.ip())) {
            return Ok(addresses);
        }
        let host = uri.host().unwrap_or_default();
        Err(ureq::Error::Other(RetrieveError::PrivateAddress(host.into()).into()))
    }
}

/// None of these opens a connection or looks up a name.
#[cfg(test)]
mod tests {
    use super::*;

    fn select_route(url: &str, is_trusted: bool, proxy: Option<&str>) -> String {
        let proxy = proxy.map(|url| Proxy::new(url).unwrap());
        let client = HttpClient { proxy, ..HttpClient::default() };
        format!("{:?}", client.select_route(&url.parse().unwrap(), is_trusted))
    }

    #[test]
    fn only_a_trusted_url_is_routed_to_a_private_host() {
        for proxy in [None, Some("http://proxy.test")] {
            for url in
                ["https://10.0.0.1/a", "http://127.0.0.1:1/a", "https://[::1]", "https://wiki/"]
            {
                assert!(select_route(url, false, proxy).starts_with("Err(PrivateAddress"), "{url}");
                assert!(select_route(url, true, proxy).starts_with("Ok"), "{url}");
            }
            assert_eq!(select_route("http://localhost:1/a", true, proxy), "Ok(Direct)");
        }
        assert_eq!(select_route("https://example.com/a", false, None), "Ok(PublicOnly)");
        assert_eq!(select_route("https://example.com/a", false, Some("proxy.test")), "Ok(Proxy)");
    }

    #[test]
    fn plain_http_and_credentials_are_refused() {
        assert!(select_route("http://10.0.0.1/a", true, None).starts_with("Err(Unencrypted"));
        assert!(select_route("http://example.com/", false, None).starts_with("Err(Unencrypted"));
        for url in ["https://user:secret@example.com/", "ftp://example.com/", "/etc/a.json"] {
            assert_eq!(select_route(url, true, None), "Err(InvalidUrl)", "{url}");
        }
        assert_eq!(upgrade_to_https("http://example.com/a"), "https://example.com/a");
        assert_eq!(upgrade_to_https("http://localhost/a"), "http://localhost/a");
    }

    #[test]
    fn a_name_with_any_private_address_is_refused() {
        #[derive(Debug)]
        struct FixedResolver(&'static [&'static str]);

        impl Resolver for FixedResolver {
            fn resolve(
                &self,
                _: &Uri,
                _: &Config,
                _: NextTimeout,
            ) -> Result<ResolvedSocketAddrs, ureq::Error> {
                let mut addresses = self.empty();
                self.0.iter().for_each(|address| addresses.push(address.parse().unwrap()));
                Ok(addresses)
            }
        }

        let resolve = |addresses| {
            let uri = Uri::from_static("https://example.com/");
            PublicResolver(FixedResolver(addresses))
                .resolve(&uri, &Config::default(), NextTimeout::default())
                .map_err(|error| HttpClient::default().convert_error(error))
        };
        assert!(resolve(&["93.184.216.34:443"]).is_ok());
        let refused = resolve(&["93.184.216.34:443", "10.0.0.1:443"]);
        assert!(matches!(refused, Err(RetrieveError::PrivateAddress(_))));
    }

    #[test]
    fn the_number_of_downloads_is_limited() {
        let client = HttpClient::default();
        let request = Request { url: "not a URL".into(), is_trusted: false };
        let errors = Vec::from_iter((0..=MAX_DOWNLOAD_COUNT).map(|_| client.download(&request)));
        assert!(matches!(
            errors[..],
            [.., Err(RetrieveError::InvalidUrl), Err(RetrieveError::Quota(..))]
        ));
    }
}
