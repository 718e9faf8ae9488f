//! Catalogs, downloads and `trueform.lock`. Every URL here leads to a server of the test's own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Barrier};

use conformance::server::Server;
use insta::assert_snapshot;

use crate::file_server::{FileServer, Response};
use crate::support::{STRAND, Sandbox, assert_run};

const CATALOG: &str = r#"{"schemas": [
  {"fileMatch": ["*.pet.yaml", ".petrc", "*.pets.json"], "url": "SERVER/pet.json"},
  {"fileMatch": ["shop.toml"], "url": "shop.json"},
  {"fileMatch": ["unused.json", "manifest.json"], "url": "SERVER/unused.json"}
]}"#;
const PET: &str = r#"{"properties": {"age": {"$ref": "parts/age.json"}}, "maxItems": 1}"#;
const SHOP: &str = r#"{"properties": {"open": {"type": "boolean"}}}"#;
const ALL_PATHS: [&str; 4] = ["/catalog.json", "/parts/age.json", "/pet.json", "/shop.json"];

/// A server, the option that names its catalog, and a project that is valid.
fn create_project() -> (FileServer, String, Sandbox) {
    let server = FileServer::start();
    server.set_body("/catalog.json", CATALOG);
    server.set_body("/pet.json", PET);
    server.set_body("/parts/age.json", r#"{"type": "integer"}"#);
    server.set_body("/shop.json", SHOP);
    let option = format!("--catalog {}/catalog.json", server.url);
    let sandbox = Sandbox::new().with("a/cat.pet.yaml", "age: 3").with("dog.pet.yaml", "age: 4");
    (server, option, sandbox.with("shop.toml", "open = true"))
}

fn read_tree(directory: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = directory.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => [(path, bytes)].into(),
        Err(_) => read_tree(&path),
    };
    paths.flat_map(read).collect()
}

#[test]
fn each_needed_url_is_downloaded_once_and_only_on_request() {
    let (server, catalog, sandbox) = create_project();
    assert_run(&sandbox, "check", 2, "try --fetch");
    assert_run(&sandbox, &format!("check {catalog}"), 2, "add --fetch");
    assert!(server.take_requests().is_empty());
    assert_run(&sandbox, &format!("check --fetch {catalog}"), 0, "3 records in 3 files");
    assert_eq!(server.take_requests(), ALL_PATHS);

    let sandbox = sandbox.with(".petrc", "age: x").with("manifest.json", "{}");
    for arguments in [format!("check -v --fetch {catalog}"), format!("check -v {catalog}")] {
        assert_run(&sandbox, &arguments, 1, ".petrc:1:6: error[schema/type]");
        assert_run(&sandbox, &arguments, 1, r#"pattern "manifest.json" is too general"#);
    }
    assert!(server.take_requests().is_empty() && !sandbox.path("trueform.lock").exists());
    let sandbox = sandbox.with(".petrc", "// A comment.\n{\"age\": true,}");
    assert_run(&sandbox, &format!("check {catalog}"), 1, ".petrc:2:9: error[schema/type]");
}

#[test]
fn the_catalog_comes_after_every_other_source() {
    let (server, catalog, sandbox) = create_project();
    let sandbox = sandbox
        .with("own.json", r#"{"required": ["own"]}"#)
        .with("a/cat.pet.yaml", "# $schema: none\nage: x")
        .with("dog.pet.yaml", "$schema: own.json\nage: x\nown: 1")
        .with("shop.toml", "open = 1\nown = 1")
        .with("trueform.toml", "[[files]]\npaths = ['shop.toml']\nschema = 'own.json'");
    assert_run(&sandbox, &format!("check --fetch {catalog}"), 0, "2 records in 2 files");
    assert_eq!(server.take_requests(), ["/catalog.json"]);

    // A built-in format applies as well: to the items, and the schema to the array.
    let sandbox =
        sandbox.with("a.pets.json", format!("[{STRAND},{}]", STRAND.replace(":2,", ":[],")));
    assert_run(&sandbox, &format!("check --fetch {catalog}"), 1, "schema/maxItems");
    assert_run(&sandbox, &format!("check {catalog}"), 1, "/priority");
}

#[test]
fn a_lock_file_pins_the_bytes() {
    let (server, catalog, sandbox) = create_project();
    assert_run(&sandbox, &format!("fetch {catalog}"), 0, "pinned 4 URLs in trueform.lock");
    let lock = sandbox.read("trueform.lock");
    assert_eq!(server.take_requests(), ALL_PATHS);
    assert_run(&sandbox, "fetch a", 0, "up to date");
    assert_run(&sandbox, "check", 0, "3 files");
    let nested = sandbox.command("check").current_dir(sandbox.path("a")).output().unwrap();
    assert!(nested.status.success() && server.take_requests().is_empty());

    // Another project's download of a later version changes nothing here.
    server.set_body("/shop.json", r#"{"required": ["name"]}"#);
    let other = Sandbox::new().with("shop.toml", "");
    let mut command = other.command(&format!("fetch {catalog}"));
    assert!(
        command
            .env("TRUEFORM_CACHE_DIR", sandbox.get_cache_directory())
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_run(&sandbox, "check", 0, "3 files");

    fs::remove_dir_all(sandbox.get_cache_directory()).unwrap();
    assert_run(&sandbox, "check", 2, "add --fetch");
    for arguments in ["check --fetch", "fetch"] {
        assert_run(&sandbox, arguments, 2, "but trueform.lock pins");
    }
    assert_run(&sandbox, "check", 2, "2 records in 2 files");
    assert_eq!(sandbox.read("trueform.lock"), lock);
    assert_run(&sandbox, "fetch --update", 0, "pinned 4 URLs");
    assert_run(&sandbox, "check", 1, r#""name" is missing"#);
}

#[test]
fn a_url_that_the_lock_file_lacks_is_never_used_in_silence() {
    let (server, catalog, sandbox) = create_project();
    server.set_body("/unused.json", "{}");
    assert_run(&sandbox, &format!("fetch {catalog}"), 0, "");
    let sandbox = sandbox.with("unused.json", "{}");
    assert_run(&sandbox, "check --fetch", 0, "trueform.lock does not pin");
    assert_run(&sandbox, "check", 2, "is not pinned");
    fs::remove_file(sandbox.path("shop.toml")).unwrap();
    assert_run(&sandbox, "fetch", 0, "pinned 4 URLs");
    assert!(!sandbox.read("trueform.lock").contains("shop"));

    server.take_requests();
    for (text, expected) in [("<<<<<<< HEAD", "line 1"), ("version = 2", "found version 2")] {
        fs::write(sandbox.path("trueform.lock"), text).unwrap();
        assert_run(&sandbox, &format!("check --fetch {catalog}"), 2, expected);
        assert_run(&sandbox, &format!("fetch {catalog}"), 2, expected);
        assert!(server.take_requests().is_empty() && sandbox.read("trueform.lock") == text);
    }
}

#[test]
fn a_vendored_project_needs_no_cache_and_detects_an_edit() {
    let (server, _, sandbox) = create_project();
    let config = format!("catalog = '{}/catalog.json'\nvendor = 'third-party'", server.url);
    let sandbox = sandbox.with("trueform.toml", config);
    assert_run(&sandbox, "fetch", 0, "pinned 4 URLs");
    assert!(read_tree(sandbox.get_cache_directory()).is_empty());
    assert_run(&sandbox, "check", 0, "3 files: 0 errors, 0 warnings\n");
    let elsewhere = Sandbox::new().command("check").arg(sandbox.path("a")).output().unwrap();
    assert!(elsewhere.status.success());

    let mut files = read_tree(&sandbox.path("third-party")).into_iter();
    fs::write(files.find(|(_, bytes)| bytes == SHOP.as_bytes()).unwrap().0, "{}").unwrap();
    assert_run(&sandbox, "check", 2, "the stored copy");
    assert_run(&sandbox, "check --fetch", 0, "3 files");
}

#[test]
fn a_failed_download_changes_nothing_and_stops_no_other() {
    let (server, catalog, sandbox) = create_project();
    assert_run(&sandbox, &format!("fetch {catalog}"), 0, "");
    let read_state = || (sandbox.read("trueform.lock"), read_tree(sandbox.get_cache_directory()));
    let state = read_state();
    let create_raw =
        |rest: &str| Response::Raw(format!("HTTP/1.1 200 OK\r\nConnection: close\r\n{rest}"));
    for (response, expected) in [
        (Response::Status(404), "status 404"),
        (Response::Status(503), "status 503"),
        (Response::Redirect("/shop.json".into()), "limit of 10 redirects"),
        (Response::Raw(String::new()), "the request failed"),
        (create_raw("Content-Length: 9\r\n\r\n{}"), "the request failed"),
        (create_raw("\r\n{\"type\": "), "not a schema"),
        (Response::Body("<html>Sign in</html>".into()), "not a schema"),
        (create_raw("Content-Length: 99999999999\r\n\r\n{"), "limit of 33554432 bytes"),
        (Response::Endless, "limit of 33554432 bytes"),
        (Response::Stalled, "exceeded the timeout"),
    ] {
        let is_stalled = matches!(response, Response::Stalled);
        server.set_response("/shop.json", response);
        let timeout = if is_stalled { "--timeout 2" } else { "" };
        assert_run(&sandbox, &format!("fetch --update {timeout}"), 2, expected);
        assert!(read_state() == state, "{expected}");
    }

    server.set_response("/shop.json", Response::Status(500));
    let fresh = Sandbox::new().with("shop.toml", "").with("cat.pet.yaml", "age: x");
    assert_run(&fresh, &format!("check --fetch {catalog}"), 2, "cat.pet.yaml:1:6: error");
    assert_run(&fresh, &format!("fetch {catalog}"), 2, "status 500");
    assert!(!fresh.path("trueform.lock").exists());
    server.set_response("/parts/age.json", Response::Status(410));
    assert_run(&fresh, &format!("fetch {catalog}"), 2, "/properties/age/$ref: could not get");
}

#[test]
fn references_start_from_where_the_redirects_end() {
    let (server, catalog, sandbox) = create_project();
    server.set_response("/pet.json", Response::Redirect("/v2/pet.json?signature=secret".into()));
    server.set_body("/v2/pet.json?signature=secret", &PET.replace(".json", ""));
    server.set_body("/v2/parts/age.json", r#"{"minimum": 4}"#);
    assert_run(&sandbox, &format!("fetch {catalog}"), 0, "");
    assert!(!sandbox.read("trueform.lock").contains("secret"));
    server.take_requests();
    assert_run(&sandbox, "check --fetch", 1, "expected at least 4");
    assert!(server.take_requests().is_empty());
}

#[test]
fn schemas_and_references_are_downloaded_concurrently() {
    let (server, catalog, sandbox) = create_project();
    // None is answered until all three have been requested.
    let barrier = Arc::new(Barrier::new(3));
    server.set_body("/pet.json", r#"{"allOf": [{"$ref": "a.json"}, {"$ref": "b.json"}]}"#);
    for path in ["/a.json", "/b.json", "/shop.json"] {
        server.set_response(path, Response::Synchronized(barrier.clone(), "{}".into()));
    }
    assert_run(&sandbox, &format!("check --fetch {catalog}"), 0, "3 files");
}

#[test]
fn only_a_named_origin_may_be_private() {
    let (server, catalog, sandbox) = create_project();
    let private = FileServer::start();
    let target = format!("{}/secret.json", private.url);
    let (reference, arguments) = (format!(r#"{{"$ref": "{target}"}}"#), format!("fetch {catalog}"));
    for response in [Response::Redirect(target.clone()), Response::Body(reference.clone())] {
        server.set_response("/shop.json", response);
        assert_run(&sandbox, &arguments, 2, "is a private address");
    }
    server.set_body("/catalog.json", &CATALOG.replace("shop.json", &target));
    assert_run(&sandbox, &arguments, 2, "is a private address");

    let sandbox =
        Sandbox::new().with("local.json", reference).with("b.yaml", "$schema: local.json");
    assert_run(&sandbox, &format!("check --fetch {catalog} b.yaml"), 2, "is a private address");
    for url in [target, format!("{}/secret.json", server.url)] {
        fs::write(sandbox.path("a.yaml"), format!("$schema: {url}")).unwrap();
        assert_run(&sandbox, &format!("check --fetch {catalog} a.yaml"), 2, "is a private address");
    }
    assert!(private.take_requests().is_empty());
    assert!(!server.take_requests().contains(&"/secret.json".into()));
}

#[test]
fn a_remote_schema_reads_no_local_file() {
    let (server, catalog, sandbox) = create_project();
    let sandbox = sandbox.with("secret.json", r#"{"const": "password"}"#);
    let url = format!("file://{}", sandbox.path("secret.json").display());
    server.set_body("/shop.json", &format!(r#"{{"$ref": {url:?}}}"#));
    server.set_body("/catalog.json", &CATALOG.replace("SERVER/pet.json", &url));
    let run = sandbox.run(&format!("check --fetch {catalog}"));
    assert!(run.status == 2 && !run.to_string().contains("password"), "{run}");
}

#[test]
fn a_schema_may_be_named_by_its_url() {
    let (server, _, sandbox) = create_project();
    let schema = format!("{}/pet.json#/properties/age", server.url);
    assert_run(
        &sandbox,
        &format!("check --fetch --catalog none --schema {schema} shop.toml"),
        1,
        "an integer",
    );
    let config = format!(
        "catalog = 'none'\n[[files]]\npaths = ['*.toml']\nschema = '{}/shop.json'",
        server.url
    );
    let sandbox = sandbox.with("trueform.toml", config.replace("*.toml", "shop.toml"));
    assert_run(&sandbox, "fetch", 0, "pinned 1 URL");
    assert_run(&sandbox, "check", 0, "1 record in 1 file");
}

#[test]
fn a_directory_stands_in_for_the_network() {
    let sandbox = Sandbox::new()
        .with("catalog.json", CATALOG.replace("SERVER", "https://example.com"))
        .with("mirror/pet.json", PET.replacen('{', r#"{"$id": "https://example.com/pet.json","#, 1))
        .with("mirror/parts/age.json", r#"{"type": "integer"}"#)
        .with("shop.json", SHOP)
        .with("shop.toml", "open = 1")
        .with("cat.pet.yaml", "age: x")
        .with("dog.pet.yaml", "age: 1");
    assert_snapshot!(sandbox.transcript(&[
        "check --catalog catalog.json",
        "check --catalog catalog.json --ref https://example.com/=mirror",
        "check --catalog catalog.json --ref mirror cat.pet.yaml",
        "check --catalog shop.json",
    ]));
}

#[test]
fn the_proxy_of_the_environment_is_used() {
    let (proxy, sandbox) = (FileServer::start(), Sandbox::new().with("a.json", "{}"));
    let mut command = sandbox.command("check --fetch --catalog https://catalog.test/catalog.json");
    let output = command.env("HTTPS_PROXY", &proxy.url).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(proxy.take_requests(), ["catalog.test:443"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_certificates_of_the_system_are_used() {
    let (server, authority) = Server::with_private_ca(r#"{"schemas": []}"#);
    let other_authority = Server::with_private_ca("").1;
    let sandbox = Sandbox::new().with("own.pem", authority).with("other.pem", other_authority);
    for (file, expected) in [("other.pem", "invalid peer certificate"), ("own.pem", "pinned 1 URL")]
    {
        let mut command = sandbox.command(&format!("fetch --catalog {}", server.url));
        let output =
            command.env_remove("SSL_CERT_DIR").env("SSL_CERT_FILE", file).output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains(expected), "{file}");
    }
}
