//! `check` in a repository that has files of all sorts.

use std::process::Command;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{STRAND, Sandbox};

const SCHEMA: &str = r#"{"type": "object", "required": ["image"], "additionalProperties": false, "properties": {
  "$schema": {}, "image": {"$ref": "https://example.com/schemas/image.json"},
  "replicas": {"type": "integer"}, "restart": {"enum": ["no", "always"]}}}"#;

const CONFIG: &str = r#"exclude = ["tests/fixtures/**"]
allow = ["braid/priority-range"]

[[files]]
paths = ["deploy/*.yaml", "Deployfile"]
schema = "schemas/deploy.json"

[refs]
"https://example.com/schemas/" = "schemas"
"#;

fn repository() -> Sandbox {
    let beads = r#"{"id":"b-1","title":"t","status":"open","issue_type":"task","created_at":"2026-01-01T00:00:00Z","updated_at":"2026-01-01T00:00:00Z"}"#;
    Sandbox::new()
        .with("trueform.toml", CONFIG)
        .with("schemas/deploy.json", SCHEMA)
        .with("schemas/image.json", r#"{"type": "string", "pattern": ":"}"#)
        .with(".beads/issues.jsonl", format!("{beads}\n"))
        .with(".beads/interactions.jsonl", r#"{"id":"i-1","kind":"llm_call"}"#)
        .with(".braid/export.jsonl", STRAND.replace(":2,", ":9,"))
        .with("tsconfig.json", "{\n  // strict\n  \"strict\": true,\n}")
        .with("chart/pod.yaml", "{{- if .Values.on }}\nkind: Pod\n{{- end }}\n")
        .with("tests/fixtures/cut.json", &STRAND[..100])
        .with("Deployfile", "image: a:1\n")
        .with("deploy/web.yaml", "&base\nimage: web:1\nrestart: no\n")
}

fn git(sandbox: &Sandbox, arguments: &str) {
    assert!(
        Command::new("git")
            .args(arguments.split(' '))
            .current_dir(sandbox.path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[test]
fn a_healthy_repository_passes() {
    assert_snapshot!(repository().transcript(&[
        "check --verbose",
        "check --skip-unknown tsconfig.json .beads/interactions.jsonl tests/fixtures/cut.json",
        "fmt --write --skip-unknown .beads/issues.jsonl .beads/interactions.jsonl deploy/web.yaml",
        "fmt --write deploy/web.yaml",
    ]));
}

#[test]
fn each_way_of_naming_a_schema_finds_faults() {
    let sandbox = repository()
        .with("deploy/jobs.yaml", "image: &i job\nreplica: 2\n---\n<<: {image: a:1, restart: allways}\n---\nimage: a:1\nimage: b:1\n")
        .with("own.json", r#"{"$schema": "./schemas/deploy.json", "image": 1}"#)
        .with("own.yml", "# yaml-language-server: $schema=https://example.com/schemas/deploy.json\nreplicas: 1.5\n")
        .with("remote.json", r#"{"$schema": "https://example.org/other.json"}"#)
        .with("merged.json", format!("<<<<<<< HEAD\n{}", &STRAND[9..]))
        .with("strand.yaml", STRAND.replace("\"open\"", "1"));
    assert_snapshot!(sandbox.transcript(&[
        "check",
        "check . --exclude deploy --exclude *.json --allow schema/type --allow schema/required",
        "check --schema schemas/image.json deploy/web.yaml",
        "check remote.json",
    ]));
}

#[test]
fn with_a_schema_only_lines_and_yaml_hold_several_documents() {
    let sandbox = Sandbox::new()
        .with("s.yaml", "type: array")
        .with("a.json", "[1, 2]")
        .with("b.jsonl", "[1]\n[2]\n");
    assert_eq!(
        sandbox.run("check --schema s.yaml").stderr,
        "checked 3 records in 2 files: 0 errors, 0 warnings; skipped 1 file (--verbose says why)\n"
    );
    assert!(
        sandbox
            .with("a.json", "[1]\n[2]")
            .run("check --schema s.yaml a.json")
            .stdout
            .contains("found more text")
    );
}

#[test]
fn mistakes_in_the_settings_are_named() {
    let mistakes = [
        ("exclude =", "exlude ="),
        ("priority-range", "priority-rang"),
        ("*.yaml\", \"Deployfile", "*.yml\", \"Deplyofile"),
        ("deploy/*.yaml", "deploy/{a"),
        ("schema = \"schemas/deploy.json", "format = \"strnd"),
        ("schemas/deploy.json", "schemas/none.json"),
        ("[refs]\n\"https://example.com", "[refs]\n\"https://example.org"),
    ];
    let runs = mistakes.map(|(right, wrong)| {
        repository().with("trueform.toml", CONFIG.replace(right, wrong)).transcript(&["check"])
    });
    assert_snapshot!(runs.concat());
}

#[test]
fn just_what_git_ignores_is_left_out() {
    let outer = Sandbox::new()
        .with(".gitignore", "*.jsonl\n")
        .with("repo/.ignore", "*.jsonl\n")
        .with("repo/.gitignore", "out/\n");
    let outer = ["a", "out/ignored", "out/tracked"]
        .iter()
        .fold(outer, |all, name| all.with(&format!("repo/{name}.jsonl"), STRAND));
    git(&outer, "init repo");
    git(&outer, "-C repo add -f out/tracked.jsonl");
    let digests = outer.run("digest repo").stdout;
    assert_eq!(
        digests.lines().map(|line| &line[73..]).collect::<Vec<_>>(),
        ["repo/a.jsonl:1", "repo/out/tracked.jsonl:1"]
    );
}

#[cfg(unix)]
#[test]
fn what_cannot_be_checked_is_counted_and_is_no_pass() {
    let sandbox = Sandbox::new().with("empty.jsonl", "");
    for (target, link) in [(".", "loop"), ("gone", "dangling.json")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    assert_snapshot!(sandbox.run("check -v"));
}

#[test]
fn a_record_of_ours_that_is_too_large_is_reported_with_the_loss() {
    let large = STRAND.replace("\"u\"", &format!("\"{}\"", "u".repeat(100_000)));
    let run =
        Sandbox::new().with("a.json", format!("{large}\n{STRAND}")).run("check --max-bytes 1000");
    assert!(run.status == 1 && run.stdout.contains("nothing after it is read"), "{run}");
}

#[test]
fn sarif_suits_code_scanning() {
    let bad = STRAND.replace(":2,", ":2.5,") + "\n";
    let sandbox = Sandbox::new().with("sub/a.jsonl", bad.repeat(26_000));
    git(&sandbox, "init");
    let output =
        sandbox.command("check --output sarif").current_dir(sandbox.path("sub")).output().unwrap();
    let log: Value = serde_json::from_slice(&output.stdout).unwrap();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert!(log["$schema"].is_string() && results.len() == 20_000);
    assert!(String::from_utf8(output.stderr).unwrap().contains("6000 findings not shown"));
    let fingerprints = results[0]["partialFingerprints"].as_object().unwrap();
    assert_eq!(Vec::from_iter(fingerprints.keys()), ["trueformFindingHash/v1"]);
    assert_ne!(results[0]["partialFingerprints"], results[1]["partialFingerprints"]);
    let region = json!({"startLine": 1, "startColumn": 52, "endLine": 1, "endColumn": 55});
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "sub/a.jsonl"}, "region": region})
    );
}

#[test]
fn nothing_turns_a_check_off_unnoticed() {
    let status = |sandbox: Sandbox, arguments| sandbox.run(arguments).status;
    let config =
        |right: &str, wrong: &str| repository().with("trueform.toml", CONFIG.replace(right, wrong));
    let with_mapping = |pattern| {
        config(
            "[[files]]",
            &format!("[[files]]\npaths = ['{pattern}']\nformat = 'strand'\n[[files]]"),
        )
    };
    assert_eq!(status(with_mapping("deplyo/*"), "check --exclude chart"), 2);
    let shadowed = format!("{CONFIG}\n[[files]]\npaths = ['deploy/web.yaml']\nformat = 'strand'");
    assert_eq!(status(repository().with("trueform.toml", shadowed), "check"), 2);
    assert_eq!(status(repository(), "check --allow yaml/syntax"), 2);
    let odd = STRAND.replace(r#""id""#, r#""dependencies":[{"issue_id":"a"}],"id""#);
    assert_eq!(
        status(Sandbox::new().with("a.jsonl", [STRAND, &odd, STRAND].join("\n")), "check"),
        1
    );
}

#[test]
fn other_files_raise_no_alarm() {
    let sandbox = repository()
        .with("post.yaml", "id: 1\ntitle: t\ndescription: d\nstatus: draft\n")
        .with(".gitignore", "gen/\n")
        .with("app.json", r#"{"$schema": "gen/schemas/app.json"}"#)
        .with("note.yaml", "text: |\n  # yaml-language-server: $schema=none.json\n");
    assert_eq!(sandbox.run("check").status, 0);
}

#[test]
fn a_yaml_list_has_records_but_is_one_document_for_a_schema() {
    let sandbox = Sandbox::new()
        .with("a.yaml", format!("- &a {}\n- <<: *a\n  id: a-2\n", STRAND.replace(":2,", ":[],")))
        .with("b.yaml", "# yaml-language-server: $schema=s.json\n- 1\n")
        .with("s.json", r#"{"type": "array"}"#);
    let places = sandbox.run("check --output json").json_lines();
    let places: Vec<_> =
        places.iter().map(|found| json!([found["file"], found["line"], found["column"]])).collect();
    assert_eq!(places, [json!(["a.yaml", 1, 57]), json!(["a.yaml", 1, 57])]);
}

#[test]
fn yaml_has_a_size_limit_of_its_own() {
    let sandbox = Sandbox::new().with("s.json", "{}").with("a.yaml", "#".repeat(33 << 20));
    assert!(sandbox.run("check --schema s.json a.yaml").stdout.contains("limit of 33554432 bytes"));
}
