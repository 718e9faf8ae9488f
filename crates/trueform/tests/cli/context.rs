use insta::assert_snapshot;

use crate::support::{Sandbox, sample};

#[test]
fn verifying_sealing_comparing_and_rendering() {
    let sealed = sample("opencontext/samples/support.json");
    let is_seal = |line: &&str| line.contains(r#""bundle_id""#) || line.contains(r#""digest""#);
    let draft = sealed.lines().filter(|line| !is_seal(line)).collect::<String>().replace(",}", "}");
    let sandbox = Sandbox::new()
        .with("a.json", &sealed)
        .with(
            "edited.json",
            sealed.replace("30 days", "90 days").replace(r#""canonical""#, r#""inferred""#),
        )
        .with("later.json", sealed.replace("2026-03-10", "2026-03-11").replace("  ", "\t"))
        .with("draft.json", draft);
    let later = sandbox.read("later.json");
    assert_snapshot!(sandbox.transcript(&[
        "context verify a.json later.json",
        &format!("context verify a.json --digest sha256:{}", "0".repeat(64)),
        "context verify edited.json",
        "context render edited.json",
        "context seal --write edited.json",
        "context seal --write later.json",
        "context seal --write draft.json",
        "context diff a.json edited.json",
        "context diff a.json edited.json --output json",
        "context diff a.json later.json",
        "context render a.json",
    ]));
    assert_eq!((sandbox.read("later.json"), sandbox.read("draft.json")), (later, sealed));
}

#[test]
fn digits_that_the_digest_leaves_out_are_found() {
    let bundle = sample("opencontext/samples/support.json").replacen(
        '{',
        r#"{"extensions":{"x.y":0.1},"#,
        1,
    );
    let sealed = Sandbox::new().pipe(bundle, "context seal -").stdout;
    let sandbox = Sandbox::new().with("a.json", sealed.replace("0.1", "0.100000000000000000001"));
    for command in ["check a.json", "context verify a.json"] {
        assert!(sandbox.run(command).stdout.contains("error[digest/inexact-number]"), "{command}");
    }
    assert_eq!(sandbox.run("check a.json --schema-only").status, 0);
}

#[test]
fn filtering_and_citing() {
    let sealed = sample("opencontext/samples/support.json");
    let decision = sample("opencontext/samples/project/context/decisions/late-refund.yaml");
    let sandbox = Sandbox::new()
        .with("a.json", &sealed)
        .with("edited.json", sealed.replace("30 days", "90 days"))
        .with("d.md", format!("---\n{decision}---\nSome reasons.\n"))
        .with("other.yaml", decision.replace("a7f", "000"))
        .with("none.json", r#"{"title": "t", "decision": "d"}"#);
    assert_eq!(sandbox.run("context filter a.json --max-classification restricted").stdout, sealed);
    let cut = sandbox.run("context filter a.json --min-trust verified").stdout;
    assert_snapshot!(sandbox.with("cut.json", cut).transcript(&[
        "check cut.json",
        "context filter cut.json --max-classification public",
        "context filter a.json --max-chars 10",
        "context filter edited.json --min-trust trusted",
        "context verify a.json --decision d.md",
        "context verify a.json --decision other.yaml",
        "context verify a.json --decision none.json",
    ]));
}

#[test]
fn a_projects_files_get_one_verdict_named_or_found() {
    let manifest = "opencontext: '1.0'\nid: shop\ncontext: {gone: gone.md}\ncollections: {notes: n/**}\nnme: x\n";
    let sandbox = Sandbox::new()
        .with("p/opencontext.yaml", manifest)
        .with("p/n/a.md", "---\ntitle: A\nreferences: [notes.bb]\n---\nText.\n")
        .with("p/n/b.yaml", "layer: L3\nauthority: approved\n")
        .with(
            "p/n/c.json",
            r#"{"id": "c", "type": "note", "layer": "L3", "trust": "trusted", "tag": 1}"#,
        )
        .with("p/other.json", r#"{"id": "a", "type": "b"}"#);
    assert_snapshot!(sandbox.transcript(&[
        "check --verbose",
        "check p/opencontext.yaml --exclude c.json --schema-only",
        "check p/n/b.yaml",
        "check --skip-unknown p/n/a.md",
        "check p/other.json",
    ]));
}

#[test]
fn an_object_under_a_broken_manifest_gets_that_manifests_fault() {
    let run =
        Sandbox::new().with("opencontext.yaml", "id: {").with("a.md", "Text.").run("check a.md");
    assert!(run.stdout.contains("opencontext.yaml:1") && !run.stdout.contains("a.md"), "{run}");
}

#[test]
fn json_with_the_same_common_names_is_not_taken_for_a_document() {
    let sandbox = Sandbox::new()
        .with("a.json", r#"{"include": ["src/**"], "exclude": ["dist"]}"#)
        .with("b.json", r#"{"id": "A", "type": "Post", "title": "", "summary": "", "content": "", "tags": [], "status": "x", "created": 1}"#)
        .with("c.yaml", "id: ADR-1\ntitle: t\nstatus: done\ndecision: d\nconsequences: c\n")
        .with("e.json", r#"{"id": "D-1", "type": "decision", "title": "t", "decision": "d"}"#)
        .with("f.yaml", "id: ds\ntype: data\nclassification: internal\ntrust: verified\nrows: 5\n")
        .with("d.json", r#"{"id": "Roads", "type": "line", "layer": "L2", "title": "t"}"#);
    assert!(sandbox.run("check").stderr.contains("checked 0 records in 0 files: 0 errors"));
}

#[test]
fn an_object_under_build_or_dist_is_counted_as_skipped_and_named() {
    let sandbox = Sandbox::new()
        .with("opencontext.yaml", "opencontext: '1.0'\nid: shop\ncollections: {notes: n/**}\n")
        .with("n/a.md", "Text.")
        .with("n/build/b.md", "Text.")
        .with("n/dist/c.yaml", "title: C");
    let run = sandbox.run("check --verbose");
    let output = format!("{}{}", run.stdout, run.stderr);
    assert_eq!(run.status, 0, "{run}");
    for expected in ["b.md", "`build`", "c.yaml", "`dist`", "skipped 2"] {
        assert_eq!(output.matches(expected).count(), 1, "{expected}: {run}");
    }
}

fn create_project_sandbox() -> Sandbox {
    let manifest = "opencontext: '1.0'\nid: shop\ncollections: {notes: n/**}\n\
        roles:\n  support: {include: [notes.*], redact: [{path: card, mode: mask}]}\n  \
        legal: {include: [notes.*], max_classification: restricted}\n\
        agents: {bot: {roles: [support]}}\n";
    Sandbox::new()
        .with("p/opencontext.yaml", manifest)
        .with("p/n/account.yaml", "content: {plan: trade, card: '4111'}")
        .with("p/n/merger.md", "---\nclassification: restricted\n---\nWe buy the rival.\n")
        .with("p/n/sale.md", "---\nexpires: 2026-07-01T18:00:00Z\n---\nHalf price.\n")
}

#[test]
fn resolving_writes_a_bundle_that_passes_check() {
    let sandbox = create_project_sandbox();
    for (arguments, expected_ids) in [
        ("p --agent bot", "notes.account"),
        ("p --agent bot --at 2026-06-30", "notes.account notes.sale"),
        ("p --agent bot --at 2026-07-01", "notes.account"),
        (
            "p/opencontext.yaml --role legal --historical --include notes.sale --include *.merger",
            "notes.merger notes.sale",
        ),
        ("p --role legal support --role legal", "notes.account notes.merger"),
        ("--role support p", "notes.account"),
        ("--role support p --role legal", "notes.account notes.merger"),
        ("--role support legal p", "notes.account notes.merger"),
        ("p --unrestricted --task rival --limit 1", "notes.merger"),
    ] {
        let run = sandbox.run(&format!("context resolve {arguments}"));
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{run}");
        let bundle: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        let ids = bundle["objects"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap());
        assert_eq!(Vec::from_iter(ids).join(" "), expected_ids, "{run}");
        assert_eq!(sandbox.pipe(run.stdout, "check --deny-warnings -").status, 0);
    }
}

#[test]
fn resolving_reports_exposures_and_ambiguous_roles_on_stderr() {
    let sandbox = create_project_sandbox().with("p/n/memo.md", "card: 4111");
    let run = sandbox.run("context resolve p --agent bot");
    assert!(run.status == 0 && run.stderr.contains("redacts nothing in \"notes.memo\""), "{run}");
    let run = sandbox.run("context resolve --role support legal");
    assert!(run.status == 2 && run.stderr.contains("no value of --role is a project"), "{run}");
    let sandbox = sandbox.with("opencontext.yaml", "opencontext: '1.0'\nid: outer\n");
    let run = sandbox.run("context resolve --role support p");
    assert!(run.status == 2 && run.stderr.contains("may be a role or a project"), "{run}");
}

#[test]
fn resolving_explains_and_refuses() {
    let sandbox = create_project_sandbox();
    let mut transcript = sandbox.transcript(&[
        "context resolve p --agent bot --at 2026-08-01 --explain --output markdown",
        "context resolve p",
        "context resolve p --role support --unrestricted",
        "context resolve p --agent nobody",
        "context resolve p --agent bot --at tomorrow",
        "context resolve p --agent bot --include notes/*",
        "context resolve --agent bot",
    ]);
    let sandbox = sandbox.with("p/n/web.yaml", "content_uri: https://example.com/prices");
    transcript += &sandbox.transcript(&["context resolve p --agent bot"]);
    let text =
        format!("---\nclassification: restricted\nWe buy: it\n---\npassword: {}\n", "x".repeat(20));
    transcript += &sandbox
        .with("p/n/merger.md", text)
        .transcript(&["context resolve p --agent bot", "check p"]);
    // The seal covers modification times.
    let lines = transcript.lines().filter(|line| !line.starts_with("- Bundle: "));
    assert_snapshot!(Vec::from_iter(lines).join("\n"));
}
