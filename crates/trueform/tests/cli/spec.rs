use std::io::Write;
use std::process::{Command, Output};

use conformance::server::Server;
use insta::assert_snapshot;

use crate::support::{Sandbox, sample};

fn sandbox() -> Sandbox {
    let response = sample("spec-model/samples/search.json");
    Sandbox::new()
        .with("q.graphql", sample("spec-model/samples/search.graphql"))
        .with("v.json", r#"{"words": "refund", "spaces": []}"#)
        .with(
            "wrong.json",
            response.replace(r#""total": 1"#, r#""total": 0"#).replace("1.25", "null"),
        )
        .with("r.json", response)
}

/// The exit status, and all that was printed.
fn outcome(command: &mut Command) -> (i32, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

/// The command that asks `server` for the names of its spaces.
fn ask(sandbox: &Sandbox, server: &Server, options: &str) -> Command {
    std::fs::write(sandbox.path("names.graphql"), "{ spaces { name } }").unwrap();
    sandbox.command(&format!("{options} spec query --endpoint {} names.graphql", server.url))
}

#[test]
fn checking_a_query_its_variables_and_its_response() {
    let sandbox = sandbox()
        .with("typo.graphql", "\u{feff}{\r\n  spaces { nmae name }\r\n}")
        .with("trap.graphql", r#"{ document(space: "é", rev: "main") { id } }"#)
        .with("typo.json", r#"{"words": 1, "space": []}"#);
    assert_snapshot!(sandbox.transcript(&[
        "spec check q.graphql r.json --variables v.json",
        "spec check q.graphql wrong.json",
        "spec check q.graphql v.json",
        "spec check q.graphql --variables typo.json",
        "spec check typo.graphql",
        "spec check trap.graphql --output json",
    ]));
}

#[test]
fn a_query_is_sent_with_its_token_and_its_response_is_checked() {
    let sandbox = sandbox();
    let query = |server: &Server, more: &str| {
        let mut command =
            sandbox.command(&format!("spec query --endpoint {} q.graphql {more}", server.url));
        outcome(command.env("TRUEFORM_SPEC_TOKEN", "very-secret"))
    };
    let server = Server::replying(200, "", &sandbox.read("r.json"));
    assert_eq!(query(&server, "").0, 1);
    assert!(server.received.try_recv().is_err(), "a required variable is missing");
    assert_eq!(query(&server, "--variables v.json"), (0, sandbox.read("r.json")));
    let received = server.received.recv().unwrap();
    assert!(
        received.head.contains("Bearer very-secret")
            && received.body["variables"]["spaces"] == serde_json::json!([])
    );

    assert_eq!(
        query(&Server::replying(200, "", &sandbox.read("wrong.json")), "--variables v.json").0,
        1
    );
    for (status, exit) in [(200, 1), (401, 2)] {
        let refusing =
            Server::replying(status, "", r#"{"errors":[{"message":"very-secret has expired"}]}"#);
        let (found, printed) = query(&refusing, "--variables v.json");
        assert!(
            found == exit && printed.contains("has expired") && !printed.contains("very-secret"),
            "{printed}"
        );
    }
}

#[test]
fn the_token_is_hidden_in_the_response_and_its_findings() {
    let sandbox = Sandbox::new();
    for (reply, exit) in [
        (r#"{"data":{"spaces":[{"name":"very-secret"}]}}"#, 0),
        (
            r#"{"data":{"spaces":[{"name":"~very\u002dsecret","very-secret":1}]},"very-secret":1}"#,
            1,
        ),
        (r#"{"errors":[{"message":"bad token very-secret"}],"a":1,"a":2}"#, 1),
    ] {
        let mut command = ask(&sandbox, &Server::replying(200, "", reply), "");
        let (status, printed) = outcome(command.env("TRUEFORM_SPEC_TOKEN", "very-secret"));
        assert!(
            status == exit && printed.contains("[token]") && !printed.contains("secret"),
            "{printed}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_private_authority_is_trusted_where_the_environment_names_it() {
    let reply = r#"{"data":{"spaces":[]}}"#;
    let (server, authority) = Server::with_private_ca(reply);
    let sandbox = Sandbox::new()
        .with("trusted/ca.pem", authority)
        .with("other.pem", Server::with_private_ca("").1);
    let trusting = |variable, path| {
        let mut command = ask(&sandbox, &server, "");
        outcome(command.env_remove("SSL_CERT_FILE").env_remove("SSL_CERT_DIR").env(variable, path))
    };
    let (status, printed) = trusting("SSL_CERT_FILE", "other.pem");
    assert!(status == 2 && printed.contains("invalid peer certificate"), "{printed}");
    assert!(server.received.try_recv().is_err());
    assert_eq!(trusting("SSL_CERT_FILE", "trusted/ca.pem"), (0, format!("{reply}\n")));
    assert_eq!(trusting("SSL_CERT_DIR", "trusted"), (0, format!("{reply}\n")));
}

#[test]
fn a_reply_has_the_clients_limit_unless_another_is_given() {
    let sandbox = Sandbox::new();
    let endless = Server::start(|_, stream| {
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        while stream.write_all(&[b' '; 1 << 16]).is_ok() {}
    });
    let refusal =
        |bytes: usize| (2, format!("error: the reply is larger than the limit of {bytes} bytes\n"));
    assert_eq!(outcome(&mut ask(&sandbox, &endless, "")), refusal(64 << 20));
    assert_eq!(outcome(&mut ask(&sandbox, &endless, "--max-bytes 70000000")), refusal(70_000_000));
    assert_eq!(outcome(ask(&sandbox, &endless, "").arg("--max-bytes=500")), refusal(500));
}

#[cfg(target_os = "linux")]
mod growth {
    use super::*;

    /// `count` copies of `part`, each with its number for `#`. GraphQL ignores the commas.
    fn many(count: usize, part: &str) -> String {
        (0..count)
            .map(|number| part.replace('#', &number.to_string()))
            .collect::<Vec<_>>()
            .join(",")
    }

    /// Checks a response with `spaces` in 1 GB of memory.
    #[track_caller]
    fn assert_check(query: &str, spaces: &str, exit: i32, expected: &str) {
        let sandbox = Sandbox::new()
            .with("q", query)
            .with("r", format!(r#"{{"data":{{"spaces":[{spaces}]}}}}"#));
        let script = r#"ulimit -v 1000000 && exec "$0" spec check q r"#;
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_trueform")]).current_dir(sandbox.path(""));
        let (status, printed) = outcome(&mut command);
        assert!(status == exit && printed.contains(expected), "{printed}");
    }

    fn aliases(count: usize) -> String {
        format!("{{ spaces {{ {} }} }}", many(count, "a#: name"))
    }

    #[test]
    fn many_aliases() {
        assert_check(
            &aliases(40_000),
            &format!("{{{}}}", many(40_000, r#""a#":"n""#)),
            0,
            "0 errors",
        );
    }

    #[test]
    fn many_aliases_and_as_many_other_names() {
        assert_check(
            &aliases(4000),
            &format!("{{{}}}", many(4000, r#""b#":"n""#)),
            1,
            "8000 errors",
        );
    }

    #[test]
    fn many_aliases_and_as_many_empty_objects() {
        assert_check(&aliases(20_000), &many(20_000, "{}"), 1, "400000000 errors");
    }

    #[test]
    fn many_operations_that_spread_one_large_fragment() {
        let operations = many(10_000, "query Q# { spaces { ...F } }");
        let query = format!("{operations} fragment F on Space {{ {} }}", many(10_000, "a#: name"));
        assert_check(&query, "", 1, "[spec/query-limit]");
    }

    #[test]
    fn many_variables() {
        let (declared, used) = (many(20_000, "$v#:String!"), many(20_000, "$v#"));
        let query =
            format!(r#"query({declared}) {{ search(query: "q", spaces: [{used}]) {{ total }} }}"#);
        assert_check(&query, "", 1, "[spec/query-limit]");
    }
}
