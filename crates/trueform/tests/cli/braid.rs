use insta::assert_snapshot;

use crate::support::{Sandbox, sample};

#[test]
fn questions_about_a_tracker() {
    let sandbox = Sandbox::new().with("t.jsonl", sample("braid-model/samples/tracker.jsonl"));
    assert_snapshot!(sandbox.transcript(&[
        "braid ready t.jsonl --at 2026-03-10",
        "braid ready t.jsonl --at 2026-03-10 --type bug --output json",
        "braid ready t.jsonl --at 2030-01-01 --output ids",
        "braid blocked t.jsonl --at 2026-03-10",
        "braid why t.jsonl shop-4 --at 2026-03-10",
        "braid why t.jsonl shop-3",
        "braid why t.jsonl shop",
        "braid tree t.jsonl shop-1",
        "braid cycles t.jsonl",
        "braid graph t.jsonl --root shop-4",
        "braid graph t.jsonl --root shop-4 --output dot",
    ]));
}

#[test]
fn an_import_reports_what_it_changed_and_what_is_broken() {
    let issue = |id: &str, to: &str| {
        let edge = format!(r#"{{"issue_id":"{id}","depends_on_id":"{to}","type":"blocks"}}"#);
        format!(
            r#"{{"id":"{id}","title":"\u001b[2J","status":"open","owner":"o","dependencies":[{edge}]}}"#
        )
    };
    let good = format!("{}\n{}\n", issue("a", "b"), issue("b", "a"));
    let sandbox = Sandbox::new()
        .with("good.jsonl", &good)
        .with("bad.jsonl", format!("<<<<<<< HEAD\n{good}[1]\n"));
    assert_snapshot!(sandbox.transcript(&[
        "braid import good.jsonl --at 2026-01-01",
        "braid cycles good.jsonl",
        "braid import bad.jsonl",
        "braid blocked bad.jsonl --keep-going",
    ]));
}

#[test]
fn a_pipe_may_be_indented_or_empty() {
    let (sandbox, export) = (Sandbox::new(), sample("braid-model/samples/tracker.jsonl"));
    assert_eq!(
        sandbox.pipe(sandbox.pipe(&export, "fmt -").stdout, "braid import -").stdout,
        export
    );
    assert_eq!(sandbox.pipe("", "braid ready -").status, 0);
}

#[test]
fn questions_about_the_beads_tracker_of_a_repository() {
    let tracker = sample("braid-model/samples/beads.jsonl");
    let sandbox = Sandbox::new()
        .with(".git", "")
        .with(".beads/issues.jsonl", &tracker)
        .with(".beads/backup/issues.jsonl", &tracker)
        .with("odd.jsonl", tracker.replace("12-01T00:00:00Z", "01-01T00:00:00+0200"));
    assert_snapshot!(sandbox.transcript(&[
        "braid ready --at 2026-03-10",
        "braid ready --at 2026-03-10 --as braid --output ids",
        "braid ready --at 2027-01-01 --unassigned --limit 1",
        "braid blocked",
        "braid why gd-2.1",
        "braid why . gd-3",
        "braid why gd-4 --at 2026-03-10",
        "braid why .beads/issues.jsonl",
        "braid tree",
        "braid tree gd-2",
        "braid graph --root gd-3 --output dot",
        "braid cycles odd.jsonl",
        "braid ready .beads/backup/issues.jsonl",
    ]));
}

#[test]
fn a_query_beside_a_database_says_that_it_reads_an_export() {
    let line = r#"{"id":"a","title":"t","dependencies":[{"depends_on_id":"external:p:q","type":"blocks"}]}"#;
    let sandbox = Sandbox::new().with(".beads/issues.jsonl", line);
    assert!(!sandbox.run("braid ready").stderr.contains("warning"));
    let sandbox = sandbox.with(".beads/beads.db", "");
    for query in ["blocked", "why a", "import"] {
        let run = sandbox.run(&format!("braid {query}"));
        assert!(run.stderr.contains("is an export of a beads database"), "{}", run.stderr);
        assert_eq!((run.status, run.stdout.contains("external:p:q")), (0, query != "import"));
    }
}

#[test]
fn fmt_leaves_beads_lines_as_they_are_spelt() {
    let line = r#"{"title":"a \"\\ \u003c","id":"a","rig":1.50,"labels":[]}"#;
    let spaced = line.replace(",", " , ") + "\r\n";
    let sandbox = Sandbox::new().with(".beads/issues.jsonl", spaced);
    assert_eq!(sandbox.run("fmt --write .").status, 0);
    assert_eq!(sandbox.read(".beads/issues.jsonl"), format!("{line}\n"));
    assert_eq!(sandbox.run("digest .").stdout, sandbox.run("digest --as json .").stdout);
}

#[test]
fn a_diagram_that_mermaid_would_refuse_gets_a_warning() {
    let sandbox = Sandbox::new();
    let warning = |count: usize| {
        let tracker = sandbox.run(&format!("sample strand -n {count}")).stdout;
        sandbox.pipe(tracker, "braid graph -").stderr.contains("--root")
    };
    assert_eq!([warning(60), warning(600)], [false, true]);
}
