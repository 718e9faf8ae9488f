//! SchemaStore's catalog and schemas, from a server on loopback.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use conformance::corpus;
use serde_json::Value;

use crate::file_server::FileServer;
use crate::support::{Sandbox, assert_run};

fn list_paths(directory: &str) -> Vec<PathBuf> {
    let entries = corpus().join("schemas").join(directory).read_dir().into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// A server on which every URL of the catalog leads to itself, and a config that names it.
fn start_server() -> (FileServer, String) {
    let server = FileServer::start();
    let read = |path: PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        text.replace("https://www.schemastore.org", "SERVER")
            .replace("https://json.schemastore.org", "SERVER")
    };
    let catalog = read(corpus().join("schemas/catalog/catalog.json"));
    server.set_body(
        "/catalog.json",
        &catalog.replace("https://", "SERVER/").replace("http://", "SERVER/"),
    );
    for path in list_paths("catalog/schemas") {
        server.set_body(&format!("/{}", path.file_name().unwrap().display()), &read(path));
    }
    let config = format!("catalog = '{}/catalog.json'", server.url);
    (server, config)
}

#[test]
#[ignore = "reads the corpus"]
fn each_document_gets_its_verdict_under_its_usual_name() {
    let (_server, config) = start_server();
    let mut sandbox = Sandbox::new().with("trueform.toml", config);
    let (mut invalid_names, mut file_count) = (Vec::new(), 0);
    for (schema, usual_name) in [
        ("cargo", "Cargo.toml"),
        ("dependabot-2.0", ".github/dependabot.yml"),
        ("github-action", "action.yml"),
        ("github-workflow", ".github/workflows/codecov.yml"),
        ("pre-commit-config", ".pre-commit-config.yaml"),
        ("ruff", "ruff.toml"),
        ("rustfmt", "rustfmt.toml"),
        ("tsconfig", "tsconfig.json"),
        ("tsoa", "tsoa.json"),
    ] {
        for verdict in ["valid", "invalid"] {
            for path in list_paths(&format!("catalog/{verdict}/{schema}")) {
                let name = format!("{verdict}/{file_count}/{usual_name}");
                // The modelines lead into SchemaStore's repository.
                let text = fs::read_to_string(&path).unwrap().replace("$schema", "schema-");
                let text = match path.extension().unwrap() == "json" {
                    true => {
                        let mut value: Value =
                            serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
                        value.as_object_mut().map(|members| members.remove("$schema"));
                        let members = value.as_object().filter(|_| usual_name.ends_with("toml"));
                        members.map_or(format!("{value:#}"), |members| {
                            members
                                .iter()
                                .map(|(key, value)| format!("{key} = {value}\n"))
                                .collect()
                        })
                    }
                    false => text.replace("#:schema", "#"),
                };
                sandbox = sandbox.with(&name, text);
                // Only a `required` beside a `$ref` refuses this one, and draft 7 ignores that.
                let is_invalid =
                    verdict == "invalid" && !path.ends_with("local-missing-entry.json");
                invalid_names.extend(is_invalid.then_some(name));
                file_count += 1;
            }
        }
    }
    assert_eq!(file_count, 84);
    let run = sandbox.run("check --fetch --output json");
    assert!(run.stderr.starts_with("checked 84 records in 84 files"), "{run}");
    let errors = run.json_lines().into_iter().filter(|finding| finding["severity"] == "error");
    let mut failed_names = Vec::from_iter(errors.map(|it| it["file"].as_str().unwrap().to_owned()));
    failed_names.dedup();
    invalid_names.sort();
    assert_eq!(failed_names, invalid_names, "{run}");
}

#[test]
#[ignore = "reads the corpus"]
fn the_readme_has_a_true_transcript() {
    let (server, config) = start_server();
    let workflow = "on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    timeout-minutes: 5m\n    \
        steps:\n      - run: cargo test\n";
    let sandbox = Sandbox::new()
        .with("trueform.toml", config)
        .with(".github/workflows/ci.yml", workflow)
        .with("Cargo.toml", "[package]\nname = \"shop\"\nedition = 2024\n")
        .with("tsconfig.json", "{\n  // For the web client.\n  \"compilerOptions\": {\n    \"strict\": \"yes\",\n  },\n}\n");
    let run = sandbox.run("check --fetch");
    let transcript = format!("$ trueform check --fetch\n{}{}```", run.stdout, run.stderr);
    let readme =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../README.md")).unwrap();
    assert!(readme.contains(&transcript), "{transcript}");

    assert_run(&sandbox, "fetch", 0, "pinned 9 URLs");
    server.take_requests();
    let repeated = sandbox.run("check");
    assert_eq!((repeated.stdout, repeated.stderr, repeated.status), (run.stdout, run.stderr, 1));
    assert!(server.take_requests().is_empty());
}

#[test]
#[ignore = "reads the corpus"]
fn asserted_formats_pass_the_optional_suite() {
    let (mut sandbox, mut config, mut file_count) = (Sandbox::new(), String::new(), 0);
    for path in list_paths("suite-optional/format") {
        let groups: Vec<Value> = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        for (group_index, group) in groups.iter().enumerate() {
            let directory = format!("{}-{group_index}", path.file_stem().unwrap().display());
            sandbox =
                sandbox.with(&format!("schemas/{directory}.json"), group["schema"].to_string());
            let mut verdicts = BTreeSet::new();
            for (index, test) in group["tests"].as_array().unwrap().iter().enumerate() {
                let is_invalid = test["valid"] == false;
                let name = format!("data/{directory}/{is_invalid}/{index}.json");
                sandbox = sandbox.with(&name, test["data"].to_string());
                verdicts.insert(is_invalid);
                file_count += 1;
            }
            for is_invalid in verdicts {
                config += &format!("[[files]]\npaths = ['data/{directory}/{is_invalid}']\n");
                config += &format!("schema = 'schemas/{directory}.json'\ninvalid = {is_invalid}\n");
            }
        }
    }
    let sandbox = sandbox.with("trueform.toml", config);
    assert!(file_count > 600);
    assert_run(
        &sandbox,
        "check data --formats assert",
        0,
        &format!("{file_count} files: 0 errors, 0 warnings"),
    );
}
