//! The rules of resolution that the reference's generated projects do not reach.

use opencontext::project::{Identity, Request, ResolveError};
use opencontext::{Digest, Lifecycle, Record, Verified};
use serde_json::{Value, json};

use crate::projects::{folder, load};

const STAFF: &str = "roles: {staff: {include: [n.*]}}";

fn create_request(roles: &[&str]) -> Request {
    let identity = Identity::Roles(roles.iter().map(|role| (*role).into()).collect());
    Request::new(identity, "2026-07-01T12:00:00.0009Z".parse().unwrap())
}

fn resolve_files(
    manifest: &str,
    files: &[(&str, &str)],
    request: &Request,
) -> Result<Verified, ResolveError> {
    let bundle =
        load(&folder(&format!("collections: {{n: n/**}}\n{manifest}"), files)).resolve(request)?;
    assert_eq!(Verified::from_slice(&bundle.to_vec()).unwrap().check(), []);
    Ok(bundle)
}

fn list_ids(bundle: &Verified) -> Vec<&str> {
    bundle.objects.iter().map(|object| object.id.as_str()).collect()
}

/// The YAML `content` after the YAML `rules`.
fn redact_content(content: &str, rules: &str) -> Value {
    let text = format!("type: ship\ncontent: {content}\nredact: {rules}");
    let bundle = resolve_files(STAFF, &[("n/a.yaml", &text)], &create_request(&["staff"])).unwrap();
    serde_json::to_value(&bundle.objects[0].content).unwrap()
}

#[test]
fn identities_get_their_roles_and_unknown_ones_are_errors() {
    let manifest = "roles: {staff: {include: [n.a, n.b]}, legal: {include: [n.c], exclude: [n.a]}}\n\
        agents: {bot: {roles: [staff]}}";
    let files = [
        ("n/a.yaml", "{}"),
        ("n/b.yaml", "permissions: {deny: [bot.*]}"),
        ("n/c.yaml", "permissions: {read: [legal]}"),
        ("n/d.yaml", "classification: restricted"),
        ("n/e.yaml", "status: draft"),
    ];
    for (identity, expected) in [
        (Identity::Agent("bot".into()), "n.a"),
        (Identity::Agent("staff".into()), "n.a n.b"),
        (Identity::AgentWithRoles("bot".into(), vec!["legal".into()]), "n.c"),
        (Identity::Unrestricted, "n.a n.b n.c n.d"),
        (Identity::Agent("local".into()), "the manifest has no agent \"local\""),
        (Identity::Roles(vec!["".into()]), "the manifest has no role \"\""),
        (Identity::Roles(vec!["staff".into(), "bot".into()]), "the manifest has no role \"bot\""),
        (Identity::Roles(Vec::new()), "the request has no role"),
    ] {
        let result = resolve_files(manifest, &files, &Request::new(identity, Default::default()));
        assert_eq!(result.map_or_else(|it| it.to_string(), |it| list_ids(&it).join(" ")), expected);
    }
}

#[test]
fn patterns_match_whole_segments_and_a_request_only_narrows() {
    let files = ["n/index.md", "n/a.md", "n/a-b.md", "n/a/x.md", "n/b/x.md", "n/b/x/y.md"]
        .map(|it| (it, "Text."));
    for (scope, requested, expected) in [
        ("n.a.*", "*", &["n.a", "n.a.x"][..]),
        ("n.*.x", "*", &["n.a.x", "n.b.x"]),
        ("*.*.x.*", "*.b.*", &["n.b.x", "n.b.x.y"]),
        ("n", "n.*", &["n"]),
    ] {
        let mut request = create_request(&["staff"]);
        request.include.push(requested.parse().unwrap());
        let bundle =
            resolve_files(&format!("roles: {{staff: {{include: ['{scope}']}}}}"), &files, &request);
        assert_eq!(list_ids(&bundle.unwrap()), expected, "{scope} {requested}");
    }
}

#[test]
fn times_compare_by_milliseconds_in_every_valid_spelling() {
    let files = [
        ("n/a.yaml", "expires: 2026-07-01T14:00:00+0200"),
        ("n/b.yaml", "expires: 2026-07-01 14:00:00+02"),
        ("n/c.yaml", "valid_from: 2026-07-01T12:00:00.001Z"),
        ("n/d.yaml", "valid_from: 2026-07-01T12:00:00.00099Z\nexpires: null"),
        ("n/e.yaml", "created: 2026-06-30T12:00:00Z"),
        ("n/f.yaml", "created: 2026-06-30T12:00:00Z\nttl: 99999999999999999999y"),
    ];
    let manifest = format!("{STAFF}\nfreshness: {{default_ttl: 1d, stale_is_error: true}}");
    let bundle = resolve_files(&manifest, &files, &create_request(&["staff"])).unwrap();
    assert_eq!(list_ids(&bundle), ["n.d", "n.e", "n.f"]);
    assert_eq!(bundle.as_of.as_deref(), Some("2026-07-01T12:00:00.000Z"));
    assert_eq!(bundle.objects[1].lifecycle, Some(Lifecycle::Stale));
    let [warning] = &bundle.warnings.as_ref().unwrap()[..] else { panic!("{bundle:?}") };
    assert_eq!(warning.severity.unwrap().as_str(), "error");
    assert_eq!(Request::parse_time("2026-07-01").ok(), "2026-07-01T23:59:59.999Z".parse().ok());
    assert!(Request::parse_time("2026-07-01T12:00").is_err());
}

#[test]
fn tie_breakers_choose_the_version() {
    let files = [
        ("n/a.yaml", "{id: n.x, version: 2, confidence: 0.5}"),
        ("n/b.yaml", "{id: n.x, version: 3, confidence: 0.5}"),
        ("n/c.yaml", "{id: n.x, version: 1, created: '2026-01-01T00:00:00Z'}"),
    ];
    for (tie_breakers, expected) in
        [("[]", 2), ("[id, version]", 3), ("[created]", 1), ("[confidence]", 1)]
    {
        let manifest = format!("{STAFF}\nauthority: {{tie_breakers: {tie_breakers}}}");
        let bundle = resolve_files(&manifest, &files, &create_request(&["staff"])).unwrap();
        assert_eq!(bundle.objects[0].version.unwrap().get(), expected, "{tie_breakers}");
    }
}

#[test]
fn relevance_counts_repeated_words_and_only_the_start_of_the_content() {
    let (early, late) =
        (format!("{}quay", "😀".repeat(1998)), format!("{}quay", "😀".repeat(1999)));
    let files = [("n/a.md", &*late), ("n/b.md", &early), ("n/c.yaml", "summary: the tide")];
    for (task, expected) in
        [("the QUAY", "n.b"), ("quay tide", "n.c"), ("quay, quay, quay tide", "n.b")]
    {
        let mut request = create_request(&["staff"]);
        (request.task, request.limit) = (Some(task.into()), Some(1));
        assert_eq!(
            list_ids(&resolve_files(STAFF, &files, &request).unwrap()),
            [expected],
            "{task}"
        );
    }
}

#[test]
fn warnings_are_in_the_collation_of_the_reference() {
    let files =
        ["n/a0.yaml", "n/a/b.yaml", "n/a-b.yaml", "n/a_b.yaml"].map(|it| (it, "trust: untrusted"));
    let bundle = resolve_files(STAFF, &files, &create_request(&["staff"])).unwrap();
    let ids = bundle.warnings.iter().flatten().map(|warning| warning.id.as_deref().unwrap());
    assert_eq!(Vec::from_iter(ids), ["n.a_b", "n.a-b", "n.a.b", "n.a0"]);
}

#[test]
fn redaction_paths_select_every_named_value() {
    for (content, rules, expected) in [
        ("{l: [a, b, c, d]}", "[{path: 'l[*]'}]", json!({"l": []})),
        (
            "[[a, b], [c, d]]",
            "[{path: '[][1]', mode: mask, replacement: ''}]",
            json!([["a", ""], ["c", ""]]),
        ),
        ("[a, b, c]", "[{path: '[0]'}, {path: '[0]'}]", json!(["c"])),
        ("[a, b, c, d]", "[{path: '[0]'}, {path: '[1]'}]", json!(["d"])),
        ("[{x: 1}, {x: 2}]", "[{path: '[0]'}, {path: '[1].x'}]", json!([{}])),
        ("[[{x: 1, y: 2}], 3]", "[{path: x}]", json!([[{"y": 2}], 3])),
        ("{x: 1, y: 2, z: 3}", "[{path: ship.x}, {path: a.y}, {path: n.z}]", json!({"z": 3})),
        (
            "{x: 1}",
            "[{path: '.'}, {path: ship}, {path: 'x[99999999999999999999]'}]",
            json!({"x": 1}),
        ),
    ] {
        assert_eq!(redact_content(content, rules), expected, "{content} {rules}");
    }
}

#[test]
fn a_hash_is_of_the_json_that_javascript_writes() {
    let content = "{x: {b: [1.0, 1e21], a: é, '10': null, '9': 9007199254740993}}";
    let json = r#"{"9":9007199254740992,"10":null,"b":[1,1e+21],"a":"é"}"#;
    let expected = json!({"x": Digest::of(json.as_bytes()).to_string()});
    assert_eq!(redact_content(content, "[{path: x, mode: hash}]"), expected);
    assert_eq!(redact_content("[0.1000000000000000000001]", "[]"), json!([0.1]));
}

#[test]
fn an_unusable_object_is_an_error_only_for_a_consumer_that_would_get_it() {
    let manifest =
        "redact: [{path: card}]\nroles: {staff: {include: [n.*]}, guest: {include: [n.b]}}";
    for (object, expected) in [
        (
            "content_uri: https://example.com/a",
            "the content of \"n.a\" is at \"https://example.com/a\"",
        ),
        ("{content_uri: 'git://HEAD/a.md', content: Fallback.}", "is at \"git://HEAD/a.md\""),
        ("content_uri: data.yaml", "cannot redact \"card\" in \"n.a\""),
        ("{content: 'pin: 1', redact: [{path: pin}]}", "cannot redact \"pin\" in \"n.a\""),
        ("content_uri: malformed.json", "cannot redact \"card\" in \"n.a\""),
        ("content: {account: 9007199254740993}", "cannot seal \"n.a\""),
        ("content: {__proto__: 1}", "cannot seal \"n.a\""),
    ] {
        let files = [
            ("n/a.yaml", object),
            ("n/b.yaml", "content_uri: other.yaml"),
            ("data.yaml", "card\t: 4111"),
            ("other.yaml", "postcard: a card"),
            ("malformed.json", r#"{"card": 4111,}"#),
        ];
        let error = resolve_files(manifest, &files, &create_request(&["staff"])).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!(
            list_ids(&resolve_files(manifest, &files, &create_request(&["guest"])).unwrap()),
            ["n.b"]
        );
    }
}

#[test]
fn front_matter_that_would_restrict_an_object_is_never_ignored() {
    for (text, is_refused) in [
        ("\n---\nclassification: restricted\n---\nText.", true),
        ("--- \ntitle: T\npermissions: {read: [legal]}\n---\nText.", true),
        ("---\rclassification: restricted\r---\rText.", true),
        ("<!-- license -->\n---\nclassification: restricted\n---\nText.", true),
        ("\n---\nnotes: |\n  ---\npermissions:\n  deny:\n  - staff\n---\nText.", true),
        ("\n---\nclassification: public\npermissions: {read: [staff]}\n---\nText.", false),
        ("---\ntitle: T\n---\n---\nclassification: restricted\n---\nAn example.", false),
        ("---\n\nWrite this line\n\nclassification: restricted", false),
        ("---\nclassification: restricted\nText.", true),
        ("\n---\ntitle: T\n---\nstatus: in the body", false),
        ("\n\u{feff}---\nclassification : restricted\n---\nText.", true),
        ("---yaml\n{title: T, redact: [{path: card}]}\n---\ncard: 4111", true),
        ("status: not front matter", false),
    ] {
        let result = resolve_files(STAFF, &[("n/a.md", text)], &create_request(&["staff"]));
        assert_eq!(
            matches!(result, Err(ResolveError::IgnoredFrontMatter { .. })),
            is_refused,
            "{text:?}"
        );
    }
}

#[test]
fn json_content_with_a_repeated_member_is_not_loaded_as_text() {
    let files = [("a.yaml", "content_uri: a.json"), ("a.json", r#"{"card": 1, "card": 2}"#)];
    assert!(
        crate::projects::faults(&folder("context: {a: a.yaml}", &files))
            .contains("json/duplicate-member")
    );
}

#[test]
fn only_a_rule_that_selects_a_value_in_data_text_is_an_error() {
    let manifest = "roles: {staff: {include: [n.*], redact: [{path: card}, {path: user.name}]}}";
    for (name, text, is_refused) in [
        ("a.csv", "name,\"card\"\nann,4111", true),
        ("a.jsonl", "{\"x\":1}\n{\"card\":4111}", true),
        ("a.yaml", "x: 1\n---\nuser: {name: ann}", true),
        ("a.md", "---\nclassification: restricted\n---\nText.", true),
        ("a.md", "---\nclassification: public\n---\nText.", false),
        ("a.csv", "name,note\nann,card", false),
        ("a.jsonl", "{\"x\":{\"card\":1}}\n{\"y\":\"card: 1\"}", false),
        ("a.yaml", "# name: see wiki\nuser: {id: 1}\nshop: {name: x, card: y}", false),
    ] {
        let files = [("n/a.yaml", &*format!("content_uri: {name}")), (name, text)];
        let result = resolve_files(manifest, &files, &create_request(&["staff"]));
        assert_eq!(result.is_err(), is_refused, "{text}");
        let warnings =
            load(&folder(&format!("collections: {{n: n/**}}\n{manifest}"), &files)).warnings;
        assert_eq!(warnings.len(), usize::from(is_refused || name == "a.md"), "{text}");
    }
}

#[test]
fn exposures_are_warnings_that_name_only_included_objects() {
    let manifest = format!(
        "collections: {{n: n/**, hidden: {{source: n/hr/**, classification: restricted}}}}\n\
         redact: [{{path: card}}]\n{STAFF}"
    );
    let files = [
        ("n/a.md", "Pay with\n\n**card**: 4111"),
        ("n/b.md", "<!-- x -->\n---\nstatus: draft\n---\nText."),
        ("n/c.yaml", "{content: {a: {pin: 1}}, redact: [{path: '*.pin'}, {path: a.pin}]}"),
        ("n/d.md", "---\nclassification: restricted\n---\ncard: 4111"),
        ("n/hr/pay.md", "Salaries."),
    ];
    let (project, request) = (load(&folder(&manifest, &files)), create_request(&["staff"]));
    let exposures = project.list_exposures(&request.identity, &project.resolve(&request).unwrap());
    let codes = exposures.iter().map(|it| it.code.trim_start_matches("opencontext/"));
    assert_eq!(
        Vec::from_iter(codes),
        ["ineffective-redaction", "front-matter", "ineffective-redaction", "shared-file"]
    );
    for exposure in &exposures {
        assert!(!exposure.message.contains("hidden") && !exposure.message.contains("n.d"));
        assert!(project.warnings.iter().any(|it| it.finding.code == exposure.code), "{exposure}");
    }
}

#[test]
fn a_limit_drops_a_remote_object_only_if_its_content_cannot_matter() {
    let files = [("n/a.yaml", "content_uri: https://example.com/a"), ("n/b.yaml", "summary: tide")];
    for (task, limit, expected) in [("", 0, Some(0)), ("tide", 1, Some(1)), ("tide quay", 1, None)]
    {
        let mut request = create_request(&["staff"]);
        (request.task, request.limit) = (Some(task.into()), Some(limit));
        let result = resolve_files(STAFF, &files, &request);
        assert_eq!(result.ok().map(|bundle| bundle.objects.len()), expected, "{task}");
    }
}

#[test]
fn a_prompt_has_the_text_of_a_decision_and_marks_superseded_objects() {
    let files = [
        (
            "n/a.yaml",
            "{type: decision, title: T, decision: Use X, rationale: [Cheap, \"x\\n# y\"]}",
        ),
        ("n/b.yaml", "{type: decision, title: T, decision: Use Y, supersedes: [n.a]}"),
    ];
    let mut request = create_request(&["staff"]);
    request.historical = true;
    let prompt = resolve_files(STAFF, &files, &request).unwrap().to_markdown();
    for expected in [
        "state: superseded\n\n> ```\n> Decision: Use X\n",
        "> Rationale: Cheap\n",
        "trust: trusted\n\nDecision: Use Y\n",
    ] {
        assert!(prompt.contains(expected), "{prompt}");
    }
}

#[test]
fn thousands_of_rules_apply_to_one_object() {
    let members = (0..3000).map(|index| (format!("k{index}"), json!(index)));
    let content = json!({"map": Value::Object(members.collect()), "list": Vec::from_iter(0..3000)});
    let paths = (1..3000).rev().flat_map(|it| [format!("map.k{it}"), format!("list[{it}]")]);
    let rules: Value = paths.map(|path| json!({"path": path})).collect();
    let redacted = redact_content(&content.to_string(), &rules.to_string());
    assert_eq!(redacted, json!({"map": {"k0": 0}, "list": [0]}));
}
