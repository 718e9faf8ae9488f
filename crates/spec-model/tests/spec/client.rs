use std::io::Write;
use std::time::Duration;

use conformance::server::Server;
use spec_model::client::{Client, ClientError};
use spec_model::{Address, Limits, Proposal, ProposalState, Record, Request, Scope, SpaceRef};

use crate::executor::{self, REV};

const TOKEN: &str = "c2VjcmV0+dG9r/ZW4=";

fn client(server: &Server) -> Client {
    Client::new(&server.url).unwrap().with_token(TOKEN).unwrap()
}

/// The error and each of its causes.
fn format_chain(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

fn failure(client: &Client) -> ClientError {
    let error = client.fetch(&Request::spaces()).unwrap_err();
    assert!(!format!("{} {error:?} {client:?}", format_chain(&error)).contains(TOKEN));
    error
}

fn failure_on(status: u16, headers: &str, body: &str) -> ClientError {
    failure(&client(&Server::replying(status, headers, body)))
}

#[test]
fn every_operation_runs_against_an_executor() -> Result<(), Box<dyn std::error::Error>> {
    let server = executor::start();
    let (client, space) = (client(&server), "~shop/specs".parse::<SpaceRef>()?);

    assert_eq!(client.fetch(&Request::spaces())?.spaces[0].approved_rev, None);
    assert!(server.received.recv()?.head.contains(&format!("authorization: Bearer {TOKEN}\r\n")));
    assert_eq!(
        client.fetch(&Request::spaces().with_approved_rev())?.spaces[0].approved_rev.as_deref(),
        Some(REV)
    );
    assert_eq!(client.fetch(&Request::space(&space))?.space.unwrap().reference()?, space);
    assert_eq!(client.fetch(&Request::space(&"~nobody/specs".parse()?))?.space, None);

    let by_id = client.fetch(&Request::document(&space, Address::Id("S-1")))?.document.unwrap();
    let by_path = Request::document(&space, Address::Path("specs/a.md")).at(by_id.revision()?);
    assert!(
        !by_id.pinned && by_id.has_own_id() && client.fetch(&by_path)?.document.unwrap().pinned
    );
    assert_eq!(client.fetch(&Request::documents(&space))?.documents[0].markdown, None);
    assert_eq!(
        by_id,
        client
            .fetch(&Request::documents(&space).with_markdown())?
            .documents
            .remove(0)
            .try_into()?
    );

    assert_eq!(
        client.fetch(&Request::projects())?.projects[0].scope()?,
        Scope::Spaces(vec![space.clone()])
    );
    for (name, hits) in [("~shop/+everything", 25), ("~shop/+empty", 0)] {
        let scope = client.fetch(&Request::project(&name.parse()?))?.project.unwrap().scope()?;
        assert_eq!(scope == Scope::Everything, hits > 0);
        let ids = client
            .search(Request::search("q", &scope).limit(7))
            .map(|hit| hit.unwrap().id.parse::<u32>().unwrap());
        assert!(ids.eq(0..hits));
    }

    let merged =
        client.fetch(&Request::proposals(&space, ProposalState::Merged))?.proposals.remove(0);
    assert!(merged.is_human_approved() && Proposal::try_from(merged)?.check().is_empty());
    Ok(())
}

#[test]
fn partial_data_is_kept_beside_errors() {
    let server = executor::start();
    let request = Request::document(&"~shop/specs".parse().unwrap(), Address::Id("broken"));
    let response = client(&server).send(&request).unwrap();
    assert_eq!(response.data.unwrap().document, None);
    assert_eq!(response.errors[0].path(), ["document".into()]);
    let error = client(&server).fetch(&request).unwrap_err();
    assert!(matches!(error, ClientError::Server { status: 200, .. }), "{error}");
    assert!(format_chain(&error).contains("the repository is damaged"));
}

#[test]
fn the_servers_messages_are_kept_on_any_status_without_the_token() {
    for status in [200, 401, 422] {
        let body = format!(
            r#"{{"errors":[{{"message":"bad token {TOKEN}\u001b","extensions":{{"code":"X"}}}}]}}"#
        );
        let expected = format!(
            r"the server failed the request with status {status}: bad token [token]\u{{1b}} [X]"
        );
        let error = failure_on(status, "", &body);
        assert!(matches!(error, ClientError::Server { .. }));
        assert_eq!(format_chain(&error), expected);
    }
}

#[test]
fn the_token_is_hidden_in_any_place_and_spelling() {
    let response = |token: &str| {
        r#"{"data": {"T": "\nT"}, "errors": [{"message": "T, T", "T": 1.0}], "T": 0}"#
            .replace('T', token)
    };
    for spelling in [
        TOKEN.into(),
        TOKEN.replace('/', r"\/"),
        TOKEN.bytes().map(|byte| format!(r"\u{byte:04X}")).collect(),
        TOKEN.replace('=', r"\\u003d").replace('/', r"\\\/"),
        TOKEN.replace('+', "%2B").replace('/', "%2f"),
        TOKEN.replace('+', "&#43;").replace('/', "&#x2F;"),
    ] {
        let read = client(&Server::replying(200, "", &response(&spelling))).post(b"{}").unwrap();
        assert_eq!(String::from_utf8(read).unwrap(), response("[token]"), "{spelling}");
    }
}

#[test]
fn the_token_is_hidden_in_every_failure() {
    let escaped = TOKEN.replace('c', r"\u0063");
    for (status, headers, body) in [
        (200, "", r#"{"errors":[{"message":"bad token %"}],"a":1,"a":2}"#),
        (200, "", r#"{"data":{"%":1,"%":2}}"#),
        (200, "", r#"{"data":{"spaces":[{"created":"%"}]}}"#),
        (200, "", r#"{"data":{"%":"#),
        (401, "", "% expired"),
        (502, "Content-Type: %\r\n", "<html>"),
        (302, "Location: /in/%\r\n", ""),
    ] {
        let error = failure_on(status, &headers.replace('%', TOKEN), &body.replace('%', &escaped));
        assert!(format_chain(&error).contains("[token]"), "{error}");
    }
    let redirect = failure_on(302, "Location: /in?t=c2VjcmV0%2B\r\n", "");
    assert!(matches!(redirect, ClientError::Redirect { location: Some(url), .. } if url == "/in"));
}

#[test]
fn a_reply_that_is_no_response_is_named() {
    let html = failure_on(502, "Content-Type: text/html\r\n", "<html>");
    assert!(matches!(html, ClientError::NotGraphQl { text: None, .. }));
    assert!(html.to_string().contains(r#"status 502 and content type "text/html""#), "{html}");
    assert!(matches!(
        failure_on(200, "", r#"{"ok":true}"#),
        ClientError::NotGraphQl { cause, .. } if cause.code() == "spec/not-a-response"
    ));
    assert!(matches!(
        failure_on(200, "", r#"{"data":{"spaces":7}}"#),
        ClientError::Data(cause) if cause.code() == "schema/type"
    ));
}

#[test]
fn a_reply_that_is_cut_short_is_named() {
    let ending_after = |rest: &'static str| {
        let server =
            Server::start(move |_, stream| write!(stream, "HTTP/1.1 200 OK\r\n{rest}").unwrap());
        failure(&client(&server))
    };
    for rest in [
        "Content-Le",
        "Content-Length: 99\r\n\r\n{\"data\":",
        "Transfer-Encoding: chunked\r\n\r\n63\r\n{\"data\":",
        "Transfer-Encoding: chunked\r\n\r\n16\r\n{\"data\":{\"spaces\":[]}}\r\n",
    ] {
        let error = ending_after(rest);
        assert!(matches!(error, ClientError::CutShort), "{rest}: {error}");
    }
    // With no length stated, only the JSON shows it.
    let error = ending_after("\r\n{\"data\":");
    assert!(
        matches!(&error, ClientError::NotGraphQl { cause, .. } if cause.code() == "json/syntax")
    );
    assert!(format_chain(&error).contains("cut short"), "{error}");
}

#[test]
fn a_server_that_stalls_or_never_ends_is_given_up() {
    const HEAD: &[u8] = b"HTTP/1.1 200 OK\r\n\r\n";
    let stalling = Server::start(|_, stream| {
        stream.write_all(HEAD).unwrap();
        std::thread::sleep(Duration::from_secs(60));
    });
    let impatient = client(&stalling).with_timeout(Duration::from_millis(200));
    assert!(matches!(failure(&impatient), ClientError::Timeout(_)));
    let endless = Server::start(|_, stream| while stream.write_all(HEAD).is_ok() {});
    let capped = client(&endless).with_limits(Limits::DEFAULT.with_bytes(5000));
    assert!(matches!(failure(&capped), ClientError::TooLarge(5000)));
}

#[test]
fn the_token_goes_nowhere_else() {
    let other = executor::start();
    let redirecting = Server::replying(307, &format!("Location: {}\r\n", other.url), "");
    assert!(matches!(failure(&client(&redirecting)), ClientError::Redirect { status: 307, .. }));
    assert!(other.received.try_recv().is_err());

    let refusal = |url: &str, token: &str| {
        Client::new(url).and_then(|client| client.with_token(token)).unwrap_err()
    };
    assert!(matches!(refusal("http://example.invalid/query", TOKEN), ClientError::Unencrypted));
    assert!(matches!(refusal("https://me:pw@example.invalid/", TOKEN), ClientError::Endpoint));
    assert!(matches!(refusal(&other.url, "a\r\nX-Other: b"), ClientError::Token));
}
