//! Loading reports all that upstream's validator calls an error, and the warnings that are rare in
//! a healthy project.

use opencontext::Project;
use opencontext::format::Manifests;
use trueform_core::format::{Format, Options};

use crate::projects::{faults, folder};

/// The codes for a project with `manifest` whose objects `n.a`, `n.b` and so on have the YAML `objects`.
fn list_codes(manifest: &str, objects: &[&str]) -> Vec<&'static str> {
    let names = ["n/a.yaml", "n/b.yaml", "n/c.yaml"].into_iter();
    let files: Vec<_> = names.zip(objects.iter().copied()).collect();
    let root = folder(&format!("collections: {{n: n/*}}\n{manifest}"), &files);
    let result = Project::load(root.path().join("project"));
    let faults = result.map_or_else(|error| error.faults, |project| project.warnings);
    faults.iter().map(|fault| fault.finding.code.trim_start_matches("opencontext/")).collect()
}

#[test]
fn manifest_rules_are_checked() {
    for (manifest, expected) in [
        ("authority: {precedence: [canonical, approved]}", &["manifest-invalid"][..]),
        ("agents: {bot: {roles: [staff]}}", &["unknown-role"]),
        ("roles: {a: {inherits: [b]}}", &["unknown-role"]),
        ("roles: {a: {inherits: [a]}}", &["role-cycle"]),
        ("roles: {a: {inherits: [b]}, b: {inherits: [c]}, c: {inherits: [b]}}", &["role-cycle"]),
        ("roles: {a: {inherits: [b, c]}, b: {inherits: [c]}, c: {include: ['*']}}", &[]),
        ("roles: {a: {}}", &["empty-scope"]),
        ("context: {crm: 'crm://prices'}\nadapters: {crm: {}}", &["unknown-scheme"]),
        ("context: {web: 'HTTPS://example.com/a', repo: 'git://HEAD/a.md'}", &[]),
        (
            "context: {web: 'https://example.com'}\nadapters: {https: {enabled: false}}",
            &["disabled-adapter"],
        ),
        (
            "context: {web: 'https://example.com'}\ndefaults: {authority: canonical}",
            &["untrusted-canonical"],
        ),
    ] {
        assert_eq!(list_codes(manifest, &["{}"]), expected, "{manifest}");
    }
    let root = folder("", &[("opencontext.yaml", "opencontext: '10.0'\nid: shop")]);
    assert!(faults(&root).contains("expected major version 1"));
}

#[test]
fn supersession_and_conflicts_are_checked() {
    let canonical = "authority: canonical";
    let rewrite = "{id: n.a, version: 2, authority: canonical}";
    for (objects, expected) in [
        (&["supersedes: [gone]"][..], &["broken-supersession"][..]),
        (&["superseded_by: gone@2"], &["broken-supersession"]),
        (&["supersedes: [n.a]"], &["supersession-cycle"]),
        (&["supersedes: [n.a@1, n.a@99999999999999999999]"], &[]),
        (&["{}", rewrite], &["multiple-active-versions"]),
        (&[canonical, rewrite], &["multiple-active-versions", "duplicate-canonical"]),
        (&[canonical, rewrite, "supersedes: [n.a@1]"], &[]),
        (&["conflicts_with: [n.b]", "conflicts_with: [n.a@1]"], &["conflict-ambiguous"]),
        (&[canonical, "conflicts_with: [n.a]"], &["conflict-declared"]),
        (&["conflicts_with: [n.a, n.b]", "superseded_by: n.a"], &[]),
    ] {
        assert_eq!(list_codes("", objects), expected, "{objects:?}");
    }
}

#[test]
fn governance_rules_are_checked() {
    let (owned, http_source) =
        ("owner: team", "sources: [{uri: 'http://example.com'}, {uri: a.pdf}]");
    let roles = "roles: {staff: {include: [n.a]}}\nagents: {bot: {roles: [staff]}}";
    for (manifest, objects, expected) in [
        ("provenance: {required: true}", &["sources: []"][..], &["missing-provenance"][..]),
        ("provenance: {required: true}", &["canonical_source: true", http_source], &[]),
        ("provenance: {require_digest: true}", &[http_source], &["missing-digest"]),
        ("health: {require_owner: true}", &["{}"], &["required-owner"]),
        ("", &[owned, "{}"], &["missing-owner"]),
        ("", &[owned, "{}", "{}"], &[]),
        (roles, &["references: [n.b]", "{}", "{}"], &["orphaned"]),
        (
            roles,
            &["permissions: {read: [staff, bot, '*', x.*], deny: [staf]}"],
            &["invalid-permission"],
        ),
        ("", &["{content: 'card: 1', redact: [{path: card}]}"], &["ineffective-redaction"]),
        ("redact: [{path: 'a.*.pin'}]", &["{}"], &["ineffective-redaction"]),
        ("", &["content: {n: 12345678901234567890}"], &["unsealable-value"]),
        ("", &["content: {__proto__: 1}"], &["unsealable-value"]),
        ("", &["content_uri: 's3://bucket/key'"], &["unknown-scheme"]),
    ] {
        assert_eq!(list_codes(manifest, objects), expected, "{manifest} {objects:?}");
    }
}

#[test]
fn a_secret_is_an_error_and_is_never_quoted() {
    let token = "Z9".repeat(8);
    for (content, is_secret) in [
        (format!("AKIA{token}"), true),
        (format!("ghp_{token}"), true),
        (format!("xoxb-{token}"), true),
        (format!("eyJ{token}.{token}.{token}"), true),
        (format!("-----BEGIN {0}PRIVATE KEY-----\\n{token}", "RSA "), true),
        (format!("é\\nAPI-Key\u{a0}= '{token}'"), true),
        (format!("PASSWORD: {token}"), true),
        (format!("AKIA{token}0 and ghx_{token}"), false),
        (format!("password: short, csrftoken: {token}"), false),
    ] {
        let text = format!(r#"{{"layer": "L9", "content": "{content}"}}"#);
        let root = folder("context: {a: a.json}", &[("a.json", &text)]);
        assert_eq!(faults(&root).contains("secret-detected"), is_secret, "{content}");
        let manifest = root.path().join("project/opencontext.yaml");
        let files = format!("{:?}", Manifests.check_project(&manifest, Options::default()));
        assert_eq!(files.contains(&token), !is_secret, "{files}");
    }
    assert_eq!(
        list_codes("", &[&format!("content: {{keys: [ghs_{token}]}}")]),
        ["secret-detected"]
    );
}
