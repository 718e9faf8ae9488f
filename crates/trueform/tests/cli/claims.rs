//! A file that anything asks to be checked is checked, or reported.

use std::process::Command;

use crate::support::{STRAND, Sandbox, assert_run, sample};

const PORT_SCHEMA: &str = r#"{"type": "object", "properties": {"port": {"type": "integer"}}}"#;
const MANIFEST: &str = "opencontext: '1.0'\nid: p\ncollections: {notes: ./notes/**}\n";
const MODELINE: &str = "# yaml-language-server: $schema=";

/// A directory with the schema `s.json`, and one valid file that declares it.
fn create_sandbox() -> Sandbox {
    Sandbox::new().with("s.json", PORT_SCHEMA).with("ok.json", r#"{"$schema": "./s.json"}"#)
}

fn create_tampered_bundle() -> String {
    sample("opencontext/samples/support.json").replace("30 days", "90 days")
}

#[test]
fn a_declared_schema_adds_to_the_format() {
    let bundle =
        create_sandbox().with("a.yaml", format!("{MODELINE}s.json\n{}", create_tampered_bundle()));
    assert_run(&bundle, "check a.yaml", 1, "opencontext/digest-mismatch");

    let lines =
        "{\"id\":\"a-1\",\"title\":\"x\",\"$schema\":\"../s.json\",\"port\":\"x\"}\n{\"id\":5}\n";
    let tracker = create_sandbox().with(".beads/issues.jsonl", lines);
    assert_run(&tracker, "check", 1, "/port");
    assert_run(&tracker, "check", 1, "issues.jsonl:2:");

    // The schema sees the list, and the format its items.
    let list = format!("{MODELINE}s.json\n- {}\n", STRAND.replace(":2,", ":[],"));
    let list = create_sandbox().with("a.yaml", list);
    assert_run(&list, "check", 1, "found an array, expected an object");
    assert_run(&list, "check", 1, "/priority");
}

#[test]
fn every_form_of_declaration_is_followed() {
    let definitions = format!(r#"{{"$defs": {{"a": {{"$anchor": "b", {}}}}}"#, &PORT_SCHEMA[1..]);
    for (name, text) in [
        ("a.yaml", format!("  {MODELINE}./s.json\nport: x\n")),
        ("a.yaml", format!("\u{feff}{MODELINE}s.json\r\n---\r\nport: x\r\n")),
        ("a.yaml", format!("--- {MODELINE}s.json\n&a\nport: x\n")),
        ("a.yaml", format!("port: x\n{MODELINE}s.json\n")),
        ("a.yaml", format!("{MODELINE}none\nport: 1\n---\n {MODELINE}s.json\nport: x\n")),
        ("a.yaml", format!("{MODELINE}any.json\nport: 1\n{MODELINE}s.json\n---\nport: x\n")),
        ("a.yaml", format!("# title\r{MODELINE}s.json\rport: x\r")),
        ("a.yaml", "# yaml-language-server: $schema = 's.json'\nport: x\n".into()),
        ("a.yaml", "# $schema: s.json\nport: x\n".into()),
        ("a.yaml", "# yaml-language-server: $schema: s.json\nport: x\n".into()),
        ("a.json", r#"{"\u0024schem\u0061": "s.json", "port": "x"}"#.into()),
        ("a.json", r#"{"$schema": "t.json#/$defs/a", "port": "x"}"#.into()),
        ("a.json", r#"{"$schema": "t.json#b", "port": "x"}"#.into()),
    ] {
        let sandbox = create_sandbox().with("t.json", &definitions).with("any.json", "{}");
        assert_run(&sandbox.with(name, text), "check", 1, "/port");
    }
    let sandbox = create_sandbox().with("t.json", &definitions).with("a.json", r#"{"port": "x"}"#);
    assert_run(&sandbox, "check --schema t.json#/$defs/a a.json", 1, "/port");
    for arguments in ["check --schema t.json a.json", "check --schema t.json#/$defs a.json"] {
        assert_run(&sandbox, arguments, 2, "t.json#/$defs/a");
    }
    let config = "[[files]]\npaths = ['a.json']\nschema = 't.json#b'\n";
    assert_run(&sandbox.with("trueform.toml", config), "check", 1, "/port");
}

#[test]
fn a_late_declaration_is_followed() {
    let invalid = r#"{"$schema": "s.json", "port": "x"}"#;
    let declaring = "{\"$schema\": \"any.json\"}\n".repeat(30_000);
    let beyond_the_search = format!("[\"{}\"]\n", "x".repeat(1 << 20)).repeat(33);
    for (start, expected) in [(declaring, ":30001:"), (beyond_the_search, ":34:")] {
        let sandbox = create_sandbox().with("any.json", "{}").with("a.jsonl", start + invalid);
        assert_run(&sandbox, "check", 1, expected);
    }
    let padding = format!("a: {}\n", "x".repeat(2 << 20));
    for text in
        [format!("{MODELINE}s.json\n{padding}"), format!("{padding}---\n{MODELINE}s.json\n")]
    {
        assert_run(
            &create_sandbox().with("a.yaml", text),
            "check --max-bytes 1000",
            1,
            "limit/size",
        );
    }
}

#[test]
fn a_schema_that_is_not_available_is_reported() {
    let declare = |reference: &str| {
        create_sandbox()
            .with(".gitignore", "/built\n")
            .with("a.json", format!(r#"{{"$schema": "{reference}"}}"#))
    };
    assert_run(&declare("./shemas/s.json"), "check", 2, "shemas/s.json");
    for reference in
        ["https://example.com/s.json", "node_modules/a/s.json", "./built/s.json", "v1", "#a"]
    {
        assert_run(&declare(reference), "check", 0, reference);
        assert_run(
            &declare(reference),
            "check --deny-warnings --allow check/schema-unavailable",
            1,
            reference,
        );
        assert_run(&declare(reference), "check ok.json a.json", 2, reference);
    }
    assert_run(&declare("http://json-schema.org/draft-07/schema#"), "check --deny-warnings", 0, "");
}

#[test]
fn allowing_a_code_hides_nothing_else() {
    let bundle = create_tampered_bundle().replacen('{', r#"{"vendor": 1,"#, 1);
    let sandbox = Sandbox::new().with("a.json", bundle);
    assert_run(&sandbox, "check --allow schema/additionalProperties", 1, "cannot run");
    assert_run(&sandbox, "check --allow schema/additionalProperties --schema-only", 0, "");

    let repeated =
        Sandbox::new().with("a.jsonl", format!("{STRAND}\n{}", STRAND.replace(":2,", ":[],")));
    assert_run(&repeated, "check --allow schema/type", 1, "cannot run");
    for code in ["limit/findings", "limit/pattern", "json/duplicate-member"] {
        assert_run(&repeated, &format!("check --allow {code}"), 2, "cannot be allowed");
    }

    let tagged = r#"{"oneOf": [{"properties": {"t": {"const": "a"}}, "required": ["t", "a"]},
                               {"properties": {"t": {"const": "b"}}, "required": ["t", "b"]}]}"#;
    let many = format!("[{}-1]", "\"x\",".repeat(200));
    for (schema, data, code, expected_status) in [
        (r#"{"type": "string"}"#, "5", "schema/type", 0),
        (r#"{"type": "string", "minimum": 6}"#, "5", "schema/type", 1),
        (r#"{"type": "array", "required": ["a"]}"#, "{}", "schema/type", 1),
        (r#"{"anyOf": [{"minimum": 6}, {"maximum": 4}]}"#, "5", "schema/anyOf", 1),
        (r#"{"oneOf": [{"minimum": 1}, {"maximum": 9}]}"#, "5", "schema/oneOf", 0),
        (tagged, r#"{"t": "c"}"#, "schema/enum", 1),
        (r#"{"uniqueItems": true, "items": {"minimum": 2}}"#, "[1, 1]", "schema/minimum", 1),
        (
            r#"{"allOf": [{"additionalProperties": false}, {"properties": {"a": {"minimum": 2}}}]}"#,
            r#"{"a": 1}"#,
            "schema/additionalProperties",
            1,
        ),
        (r#"{"items": {"type": "integer", "minimum": 0}}"#, &many, "schema/type", 1),
    ] {
        let sandbox = Sandbox::new().with("s.json", schema).with("a.json", data);
        let run = sandbox.run(&format!("check --schema s.json a.json --allow {code}"));
        assert_eq!(run.status, expected_status, "{schema}\n{run}");
    }
}

#[test]
fn a_file_follows_its_nearest_config() {
    let sandbox = create_sandbox()
        .with("trueform.toml", "allow = ['schema/type']\nexclude = ['vendor/**']\n")
        .with("vendor/trueform.toml", "not TOML")
        .with("sub/trueform.toml", "[[files]]\npaths = ['a.json']\nschema = '../s.json'\n")
        .with("sub/a.json", r#"{"port": "x"}"#);
    for arguments in ["check", "check sub", "check sub/a.json", "check --skip-unknown sub/a.json"] {
        assert_run(&sandbox, arguments, 1, "/port");
    }
    let sandbox = sandbox.with("sub/trueform.toml", "exlude = []");
    for arguments in ["check", "check --skip-unknown sub/a.json", "digest ."] {
        assert_run(&sandbox, arguments, 2, "sub/trueform.toml:1:1");
    }
    let outer = "exclude = ['vendor']\n[[files]]\npaths = ['*.json']\nschema = 's.json'\n";
    let sandbox = sandbox.with("sub/trueform.toml", "").with("trueform.toml", outer);
    for arguments in ["check", "check sub", "check sub/a.json", "check --skip-unknown sub/a.json"] {
        assert_run(&sandbox, arguments, 1, "/port");
    }
    let output = sandbox.command("check").current_dir(sandbox.path("sub")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let sandbox = sandbox.with("sub/trueform.toml", "exclude = ['a.json']");
    assert_run(&sandbox, "check -v", 0, "sub/a.json: it is excluded");
}

#[cfg(unix)]
#[test]
fn a_link_does_not_hide_a_config_or_a_tracker() {
    let sandbox = create_sandbox().with("store/issues.jsonl", r#"{"id": 5, "title": "x"}"#);
    std::os::unix::fs::symlink("store", sandbox.path(".beads")).unwrap();
    assert_run(&sandbox, "check --skip-unknown .beads/issues.jsonl", 1, "/id");
    std::os::unix::fs::symlink("gone", sandbox.path("store/trueform.toml")).unwrap();
    assert_run(&sandbox, "check", 2, "store/trueform.toml");
}

#[test]
fn an_opencontext_document_has_no_merge_keys() {
    let merge = "<<: {classification: restricted}\n";
    let object = "id: a\ntype: note\nlayer: L1\nauthority: canonical\n";
    for (name, text, arguments) in [
        ("a.yaml", format!("{object}{merge}"), "check"),
        ("a.yaml", format!("{object}{merge}"), "check --as context-object a.yaml"),
        ("opencontext.yaml", format!("{MANIFEST}defaults:\n  {merge}"), "check"),
    ] {
        let sandbox = Sandbox::new().with(name, text);
        assert_run(&sandbox, arguments, 1, "merge keys");
        assert_run(&sandbox, arguments, 1, ": 1 error,");
    }
    let literal = Sandbox::new().with("a.yaml", format!("{object}content: {{<<: 5}}"));
    assert_run(&literal, "check --as context-object a.yaml", 0, "");
}

#[test]
fn a_denied_object_reaches_no_prompt() {
    use opencontext::{Bundle, Record, Value};

    let mut bundle: Bundle = sample("opencontext/samples/support.json").parse().unwrap();
    let permissions = Value::from_slice(br#"{"deny": ["support"]}"#).unwrap();
    bundle.objects[0].extra.insert("permissions", permissions).unwrap();
    let seal = bundle.compute_seal().unwrap();
    (bundle.digest, bundle.bundle_id) = (seal.into(), seal.bundle_id());
    let sandbox = Sandbox::new().with("a.json", bundle.to_vec());
    assert_run(&sandbox, "context verify a.json", 0, "");
    for arguments in ["context render a.json", "context seal a.json"] {
        assert_run(&sandbox, arguments, 1, "opencontext/denied-object");
        assert_eq!(sandbox.run(arguments).stdout, "");
    }
    assert_run(&sandbox, "context filter a.json", 0, "removed what is denied");
    assert!(!sandbox.run("context filter a.json").stdout.contains("30 days"));
}

#[test]
fn no_syntax_is_guessed_wrongly() {
    let sandbox = Sandbox::new().with("s.json", r#"{"properties": {"port": {"type": "integer"}}}"#);
    let sandbox = sandbox.with("a.toml", "port = 'x'\n").with("Pipfile", "port = 'x'\n");
    assert_run(&sandbox, "check --schema s.json a.toml", 1, "expected an integer");
    assert_run(&sandbox, "check --schema s.json Pipfile", 1, "found plain text");
    let sandbox = sandbox.with("a.md", "x").with("b.xml", "<a/>").with("c.jsonc", "{}");
    assert_run(&sandbox, "check --schema s.json b.xml", 2, "XML is not supported");
    assert_run(
        &sandbox,
        "check --schema s.json",
        1,
        "in 2 files: 1 error, 0 warnings; skipped 4 files",
    );
    assert_run(&sandbox, "check --schema s.json -v", 1, "skipped a.md: it is not JSON");
}

#[test]
fn a_guessed_format_is_named() {
    let sandbox = Sandbox::new().with("a.json", STRAND.replace(":2,", ":[],"));
    for output in ["text", "json", "sarif", "github"] {
        assert_run(&sandbox, &format!("check --output {output}"), 1, "was guessed");
    }
    assert!(!sandbox.run("check --as strand").stdout.contains("was guessed"));
}

#[test]
fn a_projects_files_are_checked_or_counted() {
    let create_project =
        || create_sandbox().with("opencontext.yaml", MANIFEST).with("notes/z.md", "x\n");
    let duplicate = create_project().with("notes/a.md", "---\nid: notes.z\n---\nx\n");
    for path in [".", "notes/a.md", "notes/z.md"] {
        assert_run(&duplicate, &format!("check --skip-unknown {path}"), 1, ": 1 error,");
    }
    let modeline = format!("{MODELINE}../owned.json\ntitle: A\n");
    for (name, text) in
        [("notes/a.yaml", modeline.clone()), ("notes/a.md", format!("---\n{modeline}---\nx\n"))]
    {
        let sandbox =
            create_project().with("owned.json", r#"{"required": ["owner"]}"#).with(name, text);
        assert_run(&sandbox, "check", 1, "\"owner\" is missing");
        assert_run(&sandbox, &format!("check {name}"), 1, "checked 1 record in 1 file: 1 error");
    }
    let built =
        create_project().with("notes/build/a.md", "x\n").with("notes/build/b.yaml", "title: B\n");
    assert_run(&built, "check -v", 0, "skipped notes/build/a.md: OpenContext");
    assert_run(&built, "check -v", 0, "skipped notes/build/b.yaml: OpenContext");
    assert_run(&built, "check", 0, "skipped 3 files");
    assert_run(&built, "check notes/build/a.md", 2, "OpenContext");

    let hidden = create_project().with("notes/.a/b.md", "x\n");
    assert_run(&hidden, "check -v", 0, "skipped notes/.a: OpenContext");
    assert_run(&hidden, "check ok.json notes/.a", 0, "skipped 1 file");

    let broken =
        create_project().with("opencontext.yaml", "id: {").with("notes/b.yaml", "title: B\n");
    assert_run(&broken, "check --skip-unknown notes/b.yaml", 1, "opencontext.yaml:1");
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_root_is_read() {
    let create_link = |name: &str, target: &str| {
        let sandbox = Sandbox::new().with("secret.json", "{\"type\": \"SECRET\"}");
        let sandbox = sandbox.with("repo/s.json", "false").with("repo/a.json", STRAND);
        std::os::unix::fs::symlink(target, sandbox.path("repo").join(name)).unwrap();
        sandbox
    };
    let declare = |reference: &str| {
        let sandbox = create_link("link.schema", "../secret.json");
        let sandbox = sandbox.with("repo/outer.schema", r#"{"$ref": "../secret.json"}"#);
        sandbox.with("repo/b.json", format!(r#"{{"$schema": "{reference}"}}"#))
    };
    for (sandbox, arguments, expected_status, expected_text) in [
        (create_link("b.json", "../secret.json"), "check repo", 0, "check/external-link"),
        (create_link("b.json", "../secret.json"), "check repo --schema repo/s.json", 2, "b.json"),
        (create_link("b.json", "gone"), "check repo --as strand", 2, "b.json"),
        (create_link("trueform.toml", "../secret.json"), "check repo", 2, "trueform.toml"),
        (declare("../secret.json"), "check repo", 2, "outside"),
        (declare("link.schema"), "check repo", 2, "outside"),
        (declare("outer.schema"), "check repo", 2, "outside"),
    ] {
        assert_run(&sandbox, arguments, expected_status, expected_text);
        assert!(!sandbox.run(arguments).to_string().contains("SECRET"));
    }
}

#[test]
fn annotations_have_paths_from_the_repository() {
    let sandbox = Sandbox::new().with("sub/a.json", STRAND.replace(":2,", ":[],"));
    assert!(
        Command::new("git")
            .arg("init")
            .current_dir(sandbox.path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
    let output = sandbox.command("check --output github").current_dir(sandbox.path("sub")).output();
    assert!(output.unwrap().stdout.starts_with(b"::error file=sub/a.json,"));
}
