use insta::assert_snapshot;

use crate::support::{Sandbox, sample};

#[test]
fn verifying_and_rechecking() {
    let file = |name: &str| sample(&format!("xyntherium/samples/{name}"));
    let sandbox = Sandbox::new()
        .with("l.jsonl", file("links.jsonl"))
        .with("v1.md", file("policy-v1.md"))
        .with("v2.md", file("policy-v2.md"))
        .with("crlf.md", file("policy-v1.md").replace('\n', "\r\n"));
    let recheck = "links recheck l.jsonl --source returns --old v1.md --at 2026-04-01T00:00:00Z";
    assert_snapshot!(sandbox.transcript(&[
        "links verify l.jsonl --source returns v1.md",
        "links verify l.jsonl --source returns crlf.md --max-findings 1",
        "links verify l.jsonl --source other v1.md",
        &format!("{recheck} --new v2.md"),
        &format!("{recheck} --new v2.md --new-version v2 --output json"),
        &format!("{recheck} --new crlf.md"),
        "links recheck l.jsonl --source other --old v1.md --new v2.md",
    ]));
}

#[test]
fn unconfirmed_links_alone_are_no_pass() {
    let links = sample("xyntherium/samples/links.jsonl");
    let unconfirmed = links.lines().find(|line| line.contains("unconfirmed")).unwrap();
    let run = Sandbox::new().with("s", "").pipe(unconfirmed, "links verify - --source returns s");
    assert_snapshot!(run, @r#"
    $ trueform links verify - --source returns s
    stderr: error: <stdin>: found no confirmed link to the source "returns"
    stderr: 0 of 0 verified: 0 errors; skipped 1 unconfirmed link
    exit 2
    "#);
}

#[test]
fn making_links_and_following_them() {
    let policy = sample("xyntherium/samples/policy-v1.md");
    let sandbox = Sandbox::new()
        .with("a.jsonl", sample("xyntherium/samples/answers.jsonl"))
        .with("bad.jsonl", "{\"id\":\"a\"}\n{\"id\":\"\",\"text\":\"\"}\n")
        .with("l.jsonl", sample("xyntherium/samples/links.jsonl").replace(":2592000", ":60"))
        .with("v1.md", &policy)
        .with("v2.md", policy.replace("# Returns", "# Returns for members"));
    let recheck = "links recheck l.jsonl --source returns --old v1.md --new v2.md";
    assert_snapshot!(sandbox.transcript(&[
        "links make a.jsonl --source returns v1.md --version v1 --at 2026-03-10T09:00:00Z",
        "links make bad.jsonl --source returns v1.md",
        "links verify l.jsonl --source returns v1.md",
        recheck,
        &format!("{recheck} --alert-on sentence"),
    ]));
}

#[test]
fn watching_unlinked_facts_and_approving() {
    let policy = "# Returns\n\nReturn it within 30 days of delivery.\n\nWe wrap it.\n";
    let answers = r#"{"id":"a","question":"Can I return it?","text":"Within 30 days of purchase."}
{"id":"b","text":"Happy to help!"}"#;
    let sandbox = Sandbox::new()
        .with("a.jsonl", answers)
        .with("none.jsonl", "")
        .with("v1.md", policy)
        .with("v2.md", policy.replace("30", "**14**"))
        .with("v3.md", policy.replace("wrap", "pack"));
    let approve = "links approve --source s v1.md --answer a --at 2026-03-10T09:00:00Z --quote";
    let recheck = "links recheck none.jsonl --source s --answers a.jsonl --old v1.md --new";
    assert_snapshot!(sandbox.transcript(&[
        "links make a.jsonl --source s v1.md",
        "links make a.jsonl --source s v1.md --output json",
        &format!("{approve} delivery"),
        &format!("{approve} it"),
        &format!("{recheck} v2.md"),
        &format!("{recheck} v3.md"),
        &format!("{recheck} v3.md --alert-on section"),
    ]));
}
