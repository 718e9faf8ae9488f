//! An HTTP server on loopback that serves catalogs and schemas, and misbehaves on request.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Barrier, Mutex};
use std::thread;

use conformance::server::reply;

/// What one path gives.
#[derive(Clone)]
pub(crate) enum Response {
    Body(String),
    Status(u16),
    Redirect(String),
    /// These bytes, and then the end of the connection.
    Raw(String),
    /// The start of a body, and then nothing until the client hangs up.
    Stalled,
    /// A body with no length and no end.
    Endless,
    /// A body, once as many requests wait as the barrier counts.
    Synchronized(Arc<Barrier>, String),
}

#[derive(Default)]
struct State {
    responses: HashMap<String, Response>,
    /// The target of each request.
    requests: Vec<String>,
}

pub(crate) struct FileServer {
    /// With no final `/`.
    pub(crate) url: String,
    state: Arc<Mutex<State>>,
}

impl FileServer {
    pub(crate) fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            state: Arc::default(),
        };
        let state = server.state.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = state.clone();
                thread::spawn(move || handle_request(stream, &state));
            }
        });
        server
    }

    pub(crate) fn set_response(&self, path: &str, response: Response) {
        self.state.lock().unwrap().responses.insert(path.into(), response);
    }

    /// In `body`, `SERVER` stands for this server's URL.
    pub(crate) fn set_body(&self, path: &str, body: &str) {
        self.set_response(path, Response::Body(body.replace("SERVER", &self.url)));
    }

    /// The targets of the requests since the last call, sorted.
    pub(crate) fn take_requests(&self) -> Vec<String> {
        let mut requests = std::mem::take(&mut self.state.lock().unwrap().requests);
        requests.sort();
        requests
    }
}

fn handle_request(mut stream: TcpStream, state: &Mutex<State>) {
    let (mut reader, mut head) = (BufReader::new(&stream), String::new());
    while reader.read_line(&mut head).is_ok_and(|length| length > "\r\n".len()) {}
    let target = head.split(' ').nth(1).unwrap_or_default();
    let response = {
        let mut state = state.lock().unwrap();
        state.requests.push(target.into());
        state.responses.get(target).cloned().unwrap_or(Response::Status(404))
    };
    match response {
        Response::Body(body) => reply(&mut stream, 200, "", &body),
        Response::Status(status) => reply(&mut stream, status, "", ""),
        Response::Redirect(url) => reply(&mut stream, 302, &format!("Location: {url}\r\n"), ""),
        Response::Raw(bytes) => _ = stream.write_all(bytes.as_bytes()),
        Response::Stalled => {
            _ = stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{");
            _ = stream.read(&mut [0]);
        }
        Response::Endless => {
            _ = stream.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n");
            while stream.write_all(&[b' '; 1 << 16]).is_ok() {}
        }
        Response::Synchronized(barrier, body) => {
            barrier.wait();
            reply(&mut stream, 200, "", &body);
        }
    }
}
