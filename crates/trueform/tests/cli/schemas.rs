//! Schemas as documents, formats, fixtures, and the messages for a schema's violations.

use insta::assert_snapshot;

use crate::support::{STRAND, Sandbox, assert_run};

const DRAFT_7: &str = r#""$schema": "http://json-schema.org/draft-07/schema#""#;
const DRAFT_2020: &str = r#""$schema": "https://json-schema.org/draft/2020-12/schema""#;
const PORT: &str = r#"{"required": ["port"], "properties": {"port": {"type": "integer"}}}"#;

/// A line for each of `cases`, which are the keywords of a schema, with its findings below it.
fn lint_cases(draft: &str, cases: &[&str]) -> String {
    let lines = cases.iter().map(|keywords| format!("{{{draft}, {keywords}}}\n"));
    let run = Sandbox::new().with("a.jsonl", String::from_iter(lines)).run("check --output json");
    let findings = run.json_lines();
    let describe_case = |(line, keywords): (usize, &&str)| {
        let own = findings.iter().filter(|finding| finding["line"] == line);
        let lines =
            own.map(|it| ["code", "pointer", "message"].map(|key| it[key].as_str().unwrap()));
        format!(
            "{keywords}\n{}",
            String::from_iter(lines.map(|it| format!("    {}\n", it.join(" "))))
        )
    };
    (1..).zip(cases).map(describe_case).collect::<String>() + &run.stderr
}

#[test]
fn a_schema_is_checked_and_linted() {
    let draft_7 = [
        r##""type": "text", "pattern": "(", "items": {"$ref": "#/definitions/a"}"##,
        r#""items": {"$ref": "gone.json"}"#,
        r##""ref": "#", "minlength": 1, "additionalProperty": false, "items": [{"requird": []}]"##,
        r##""items": {"$ref": "#", "required": ["a"], "description": "b"}"##,
        r#""prefixItems": [{}], "then": {}, "items": {}, "additionalItems": {}"#,
        r#""type": "array", "maxLength": 3"#,
        r#""items": {"type": "integer"}, "default": ["1"], "examples": [[1], [1.5]]"#,
        r#""allOf": [{"type": "string"}, {"type": "null"}]"#,
        r#""items": {"allOf": [{"type": "integer", "minimum": 1.2, "maximum": 1.8}]}"#,
        r#""exclusiveMinimum": 1, "maximum": 1"#,
        r#""minItems": 2, "maxItems": 1"#,
        r#""type": "string", "enum": [1, 2]"#,
        r#""required": ["a"], "additionalProperties": false"#,
        r#""type": "object", "anyOf": [{"type": "string"}]"#,
    ];
    assert_snapshot!(lint_cases(DRAFT_7, &draft_7));
}

#[test]
fn a_sound_schema_gets_no_lint() {
    let cases = [
        r#""x-requird": [], "note": "a", "example": 1, "nullable": true, "tsType": "A""#,
        r#""properties": {"requird": {}, "a": false, "b": {"not": {}}}, "const": {"minlength": 1}"#,
        r##""items": {"$ref": "#", "required": ["a"]}"##,
        r#""type": "integer", "format": "int32", "minimum": 1, "maximum": 1, "default": 1.0"#,
        r#""exclusiveMinimum": 9007199254740992, "maximum": 9007199254740993"#,
        r#""required": ["a"], "patternProperties": {"a": {}}, "additionalProperties": false"#,
        r#""not": {"$ref": "https://example.com/a.json#/b"}, "default": 1"#,
        r#""$id": "https://example.com/a", "$defs": {"b": {"$id": "b"}}, "$ref": "b""#,
    ];
    let report = lint_cases(DRAFT_2020, &cases);
    assert!(report.ends_with("8 records in 1 file: 0 errors, 0 warnings\n"), "{report}");
}

#[test]
fn a_schema_inside_a_template_does_not_claim_it() {
    let template = format!("{{{{ if a }}}}\ndata: |\n  {{{DRAFT_7}}}\n");
    let sandbox = Sandbox::new().with("a.yaml", template);
    assert_run(&sandbox, "check --skip-unknown", 0, "skipped 1 file");
    assert_run(&sandbox.with("b.json", format!("{{{DRAFT_7},")), "check", 1, "json/syntax");
}

#[test]
fn a_default_is_checked_through_other_files() {
    let schema = "$schema: https://json-schema.org/draft/2020-12/schema\n$ref: port\ndefault: {}";
    let sandbox = Sandbox::new().with("port.json", PORT).with("a.yaml", schema);
    assert_run(&sandbox, "check", 0, "a.yaml:3:10: warning[lint/invalid-default]");
    let sandbox = sandbox.with("a.yaml", "$schema: http://json-schema.org/draft-03/schema#");
    assert_run(&sandbox, "check", 0, "lint/unknown-draft");
}

#[test]
fn formats_follow_the_dialect_unless_a_policy_is_given() {
    let keywords = r#""items": {"anyOf": [{"format": "date"}, {"format": "ipv4"}]}, "format": "email",
        "oneOf": [{"not": {"format": "uuid", "type": "string"}}, {"type": "string"}]"#;
    let sandbox = Sandbox::new()
        .with("old.json", format!(r#"{{{DRAFT_7}, "format": "email"}}"#))
        .with("new.json", format!("{{{DRAFT_2020}, {keywords}}}"))
        .with("a.jsonl", "\"x\"\n[\"1.1.1.1\", \"2026-01-01\"]\n[\"x\"]");
    for (arguments, status, counts) in [
        ("old.json", 1, "1 error, 0 warnings"),
        ("old.json --formats warn", 0, "0 errors, 1 warning"),
        ("old.json --formats ignore", 0, "0 errors, 0 warnings"),
        ("new.json --formats ignore", 0, "0 errors, 0 warnings"),
        ("new.json --formats assert", 1, "3 errors, 0 warnings"),
        ("new.json --allow schema/format", 0, "0 errors, 0 warnings"),
        ("new.json --deny-warnings", 1, "0 errors,"),
    ] {
        assert_run(&sandbox, &format!("check a.jsonl --schema {arguments}"), status, counts);
    }
    assert_run(
        &sandbox,
        "check a.jsonl --schema new.json",
        0,
        "a.jsonl:3:2: warning[schema/format]",
    );
}

#[test]
fn a_fixture_must_fail_its_schema() {
    let config = "[[files]]\npaths = ['bad/*', '*.yml']\nschema = 'port.json'\ninvalid = true";
    let sandbox = Sandbox::new().with("trueform.toml", config).with("port.json", PORT);
    let sandbox = sandbox.with("bad/a.toml", "port = 'x'").with("bad/b.md", "No front matter.");
    assert_run(&sandbox, "check --max-findings 0", 0, "2 files: 0 errors");
    assert_run(&sandbox, "check --schema port.json bad/a.toml", 1, "schema/type");
    assert_run(&sandbox.with("bad/c.json", "{"), "check", 1, "json/syntax");

    let sandbox =
        Sandbox::new().with("trueform.toml", "[[files]]\npaths = ['a.json']\ninvalid = true");
    let sandbox = sandbox.with("a.json", STRAND);
    assert_run(&sandbox, "check", 1, "a.json:1:1: error[check/unexpectedly-valid]");
    assert_run(&sandbox.with("a.json", "{}"), "check", 2, "it has no schema");
}

#[test]
fn each_syntax_declares_and_is_a_schema() {
    let config = "[[files]]\npaths = ['*.conf']\nschema = 'port.toml'\n\n\
        [[files]]\npaths = ['e.conf']\nsyntax = 'json5'";
    let sandbox = Sandbox::new()
        .with("trueform.toml", config)
        .with("port.toml", "[properties.port]\ntype = 'integer'")
        .with("port.json5", "{properties: {port: {$ref: 'port.toml#/properties/port'}}}")
        .with("a.toml", "#:schema port.json5\nport = 2026-01-01")
        .with("b.jsonc", "{\n  // c\n  \"$schema\": \"port.toml\",\n  \"port\": true,\n}")
        .with("c.md", "---\n# $schema: port.toml\nport: '80'\n---\n# $schema: none\n")
        .with("d.json5", "{$schema: 'port.toml', port: 1,,}")
        .with("e.conf", "{port: .5}")
        .with("README.md", "# Title");
    assert_snapshot!(sandbox.run("check"));
}

#[test]
fn a_file_that_may_have_comments_is_digested_and_never_rewritten() {
    let members: serde_json::Map<_, _> = serde_json::from_str(STRAND).unwrap();
    let toml = String::from_iter(members.iter().map(|(key, value)| format!("{key} = {value}\n")));
    let files = [
        ("a.toml", toml),
        ("a.jsonc", format!("// c\n{STRAND}")),
        ("a.json5", format!("[{STRAND},]")),
        ("deno.json", STRAND.into()),
        ("a.md", format!("---\n{STRAND}\n---\nText")),
    ];
    let expected = Sandbox::new().pipe(STRAND, "digest -").stdout;
    for (name, text) in files {
        let sandbox = Sandbox::new().with(name, &text);
        assert_run(&sandbox, &format!("digest --as strand {name}"), 0, &expected[..71]);
        assert_run(
            &sandbox,
            &format!("fmt --write --as strand {name}"),
            2,
            "comments would be lost",
        );
        assert_run(&sandbox, "fmt --write --skip-unknown .", 0, "");
        assert_eq!(sandbox.read(name), text);
    }
}

#[test]
fn messages_name_the_cause() {
    let schema = r#"
        additionalProperties:
          required: [name]
          additionalProperties: false
          patternProperties: {"^x-": {}}
          properties:
            name: {}
            timeout: {oneOf: [{type: number}, {type: string, pattern: "^\\$"}]}
            step: {oneOf: [{required: [uses]}, {required: [run]}]}
            pet: {oneOf: [{title: Cat}, {type: object}]}"#;
    let data = "missing:\n  x-a: 1\nmisspelt:\n  nmae: a\nothers:\n  name: a\n  y-a: 1\n  timeout: 5m\n  \
        step: {uses: a, run: b}\n  pet: {}\n";
    let sandbox = Sandbox::new().with("s.yaml", schema).with("a.yaml", data);
    let sandbox =
        sandbox.with("b.yaml", "a:\n  b: 1\n\n\tc: 2\n").with("c.yaml", "a: |\n  b\n\tc\n");
    assert_snapshot!(sandbox.run("check --schema s.yaml"));
    assert_run(&sandbox, "check --schema s.yaml --max-findings 0 a.yaml", 1, "6 errors");
    assert_run(
        &sandbox,
        "check --schema s.yaml --allow schema/additionalProperties a.yaml",
        1,
        "a.yaml:3:1",
    );
}

#[test]
fn junit_has_a_case_for_each_file_and_colour_can_be_forced() {
    let sandbox = Sandbox::new()
        .with("s.json", r#"{"type": "string", "format": "date"}"#)
        .with("a.json", "\"2026-01-01\"")
        .with("b&<.json", "1")
        .with("c.json", r#""]]>\u0001\uffff""#);
    let arguments = "check --schema s.json --output junit . gone.json";
    let transcript = sandbox.run(arguments).to_string();
    assert_snapshot!(transcript);
    assert_run(
        &sandbox,
        &format!("{arguments} --deny-warnings --max-findings 0"),
        2,
        r#"failures="2""#,
    );
    assert_run(&sandbox, "check --schema s.json --color always", 1, "\u{1b}[");
    assert!(!sandbox.run("check --schema s.json --color never").stdout.contains('\u{1b}'));
}

#[test]
fn a_record_is_read_from_any_syntax_in_one_call() {
    use braid_model::{Record, Strand};

    let members: serde_json::Map<_, _> = serde_json::from_str(STRAND).unwrap();
    let toml = String::from_iter(members.iter().map(|(key, value)| format!("{key} = {value}\n")));
    let utf16 = format!("\u{feff}// c\n{STRAND}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    let sandbox = Sandbox::new().with("a.toml", &toml).with("a.jsonc", utf16);
    for name in ["a.toml", "a.jsonc"] {
        let strand: Strand = trueform_load::read_record(sandbox.path(name)).unwrap();
        assert_eq!(strand, Strand::from_slice(STRAND.as_bytes()).unwrap());
    }
    let sandbox = sandbox.with("a.toml", format!("\nassignee = 1\n{toml}"));
    let error = trueform_load::read_record::<Strand>(sandbox.path("a.toml")).unwrap_err();
    assert_eq!((error.code(), error.line(), error.column()), ("schema/type", Some(2), Some(12)));
    assert_eq!(error.file(), Some(&*sandbox.path("a.toml")));
}

#[test]
fn a_modeline_selects_the_draft_of_a_schema() {
    let text =
        "# $schema: http://json-schema.org/draft-07/schema#\nitems: [{}]\nprefixItems: [{}]\n";
    let sandbox = Sandbox::new().with("a.yaml", text);
    assert_run(&sandbox, "check", 0, r#""prefixItems" has no effect in draft 7"#);
}

#[test]
fn a_declaration_is_found_in_front_matter_and_in_broken_json5() {
    for (name, text, expected) in [
        ("a.md", "+++\n#:schema port.json\nport = 'a'\n+++\n", "schema/type"),
        ("a.md", "---\n# $schema: port.json\n---\nText\n", "schema/required"),
        ("a.md", "\n---\n$schema: port.json\n---\n", "markdown/front-matter"),
        ("a.json5", "{port: NaN, // a\n  $schema: 'port.json'}", "json5/not-json"),
    ] {
        assert_run(&Sandbox::new().with("port.json", PORT).with(name, text), "check", 1, expected);
    }
}

#[test]
fn a_markdown_body_declares_no_schema() {
    let text = "---\na: [\n---\n```yaml\n$schema: port.json\n```\n";
    let sandbox = Sandbox::new().with("port.json", PORT).with("a.md", text);
    assert_run(&sandbox, "check --verbose --skip-unknown", 0, "skipped a.md");
}
