//! An HTTP or HTTPS server on loopback, for tests of clients.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};

/// One request that the server received.
#[derive(Clone, Debug)]
pub struct Received {
    /// The request line and the headers, as they were sent.
    pub head: String,
    /// The body, or null if there is none.
    pub body: serde_json::Value,
}

/// A server that lives until the test ends.
#[derive(Debug)]
pub struct Server {
    /// The URL of its endpoint.
    pub url: String,
    /// Each request, once it has been read.
    pub received: Receiver<Received>,
}

impl Server {
    /// Starts a server that lets `answer` write to each connection.
    pub fn start(answer: impl Fn(&Received, &mut TcpStream) + Send + 'static) -> Self {
        Self::serve("http", |stream| stream, answer)
    }

    /// Starts an HTTPS server that always gives `body`. The text is the certificate, in PEM, of
    /// the new authority that vouches for it.
    #[cfg(feature = "tls")]
    pub fn with_private_ca(body: &str) -> (Self, String) {
        use std::sync::Arc;

        use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
        use rustls::crypto::aws_lc_rs::default_provider;
        use rustls::{ServerConfig, ServerConnection, StreamOwned};

        let mut authority = CertificateParams::default();
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        authority.distinguished_name.push(DnType::CommonName, "a test's authority");
        let authority =
            CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let own = CertificateParams::new(["127.0.0.1".into()]).unwrap();
        let chain = vec![own.signed_by(&key, &authority).unwrap().into()];
        let config = ServerConfig::builder_with_provider(default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = Arc::new(config.with_single_cert(chain, key.into()).unwrap());
        let encrypt =
            move |stream| StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream);
        let body = body.to_owned();
        (
            Self::serve("https", encrypt, move |_, stream| reply(stream, 200, "", &body)),
            authority.pem(),
        )
    }

    fn serve<S: Read>(
        scheme: &str,
        wrap: impl Fn(TcpStream) -> S + Send + 'static,
        answer: impl Fn(&Received, &mut S) + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("{scheme}://{}/query", listener.local_addr().unwrap());
        let (log, received) = channel();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten().map(wrap) {
                let Some(request) = read(&mut stream) else { continue };
                _ = log.send(request.clone());
                answer(&request, &mut stream);
            }
        });
        Self { url, received }
    }

    /// Starts a server that always gives this reply.
    pub fn replying(status: u16, headers: &str, body: &str) -> Self {
        let (headers, body) = (headers.to_owned(), body.to_owned());
        Self::start(move |_, stream| reply(stream, status, &headers, &body))
    }
}

/// Writes a whole reply. Each of `headers` ends in CRLF.
pub fn reply(stream: &mut impl Write, status: u16, headers: &str, body: &str) {
    let head = format!(
        "HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\nConnection: close",
        body.len()
    );
    // A client may rightly hang up early.
    _ = write!(stream, "{head}\r\n\r\n{body}");
}

/// `None` if the client gives up, as on a certificate that it does not trust.
fn read(stream: impl Read) -> Option<Received> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head).ok()? > "\r\n".len() {}
    let length = head
        .lines()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let body = length.map(|length| serde_json::from_reader(reader.take(length)).unwrap());
    (!head.is_empty()).then(|| Received { body: body.unwrap_or_default(), head })
}
