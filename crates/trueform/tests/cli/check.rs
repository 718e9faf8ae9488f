//! What `check` reports, and in which forms.

use insta::assert_snapshot;

use crate::support::{STRAND, Sandbox, sample};

fn with(members: &str) -> String {
    STRAND.replace(r#""priority":2"#, members)
}

fn faulty() -> Sandbox {
    let lines = [
        with(r#""priority":2.5,"labels":["ui","ui"],"asignee":"a""#),
        with(r#""priority":9"#).replace("a-1", "a-2"),
        with(r#""priority":2,"\u001b[2J,%\n::error::{0}":1"#).replace("a-1", "a-3"),
    ];
    Sandbox::new().with("a,b.jsonl", lines.join("\n"))
}

#[test]
fn every_violation_in_each_form() {
    assert_snapshot!(faulty().transcript(&[
        "check a,b.jsonl",
        "check a,b.jsonl --output json",
        "check a,b.jsonl --output github",
        "check a,b.jsonl --max-findings 1 --schema-only",
    ]));
}

#[test]
fn sarif_lists_the_rules_that_its_results_cite() {
    let log: serde_json::Value =
        serde_json::from_str(&faulty().run("check a,b.jsonl --output sarif").stdout).unwrap();
    let run = &log["runs"][0];
    let results = run["results"].as_array().unwrap();
    for result in results {
        assert_eq!(
            run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
            result["ruleId"]
        );
    }
    assert_eq!((log["version"].as_str(), results.len()), (Some("2.1.0"), 5));
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "a%2Cb.jsonl"
    );
    assert!(results[4]["message"]["text"].as_str().unwrap().contains("{{0}}"));
}

#[test]
fn a_union_reports_the_branch_that_its_tag_selects() {
    let bug = sample("bug-model/samples/fixed.json");
    let sandbox = Sandbox::new()
        .with("a.json", bug.replace(r#""verdict": "verified""#, r#""verdict": "failed""#))
        .with("b.json", bug.replace(r#""verdict": "verified""#, r#""verdict": "verifed""#));
    assert_snapshot!(sandbox.run("check a.json b.json"));
}

#[test]
fn rules_across_strands_come_after_the_last() {
    let edge = |from: &str, to: &str| {
        let edge = format!(
            r#"{{"depends_on_id":"{to}","type":"blocks","created_at":"2026-01-01T00:00:00Z","created_by":"u"}}"#
        );
        with(&format!(r#""priority":2,"dependencies":{{"{to}:blocks":{edge}}}"#))
            .replace("a-1", from)
    };
    let sandbox = Sandbox::new()
        .with("all.jsonl", [edge("a", "b"), edge("b", "a"), edge("c", "gone")].join("\n"))
        .with("twice.jsonl", [STRAND, STRAND].join("\n"))
        .with("one.json", edge("a", "b"));
    assert_snapshot!(sandbox.transcript(&[
        "check all.jsonl",
        "check all.jsonl --deny-warnings --max-findings 0",
        "check twice.jsonl",
        "check twice.jsonl --schema-only",
        "check one.json",
    ]));
}

#[test]
fn a_beads_file_is_not_taken_for_a_braid_export() {
    let line = r#"{"id":"bd-1","content_hash":"0","title":"t","status":"open","priority":1,"issue_type":"task"}"#;
    let sandbox = Sandbox::new().with("issues.jsonl", format!("{line}\n").repeat(2000));
    assert_snapshot!(sandbox.transcript(&[
        "check issues.jsonl --max-findings 1",
        "check issues.jsonl --as strand --max-findings 0"
    ]));
}

#[test]
fn findings_of_a_large_file_are_in_its_order() {
    let lines = (0..5000)
        .map(|n| if n % 7 == 0 { with(r#""priority":"x""#) } else { STRAND.into() } + "\n");
    let run = Sandbox::new().pipe(lines.collect::<String>(), "check - --schema-only --output json");
    let found: Vec<_> =
        run.json_lines().iter().map(|finding| finding["line"].as_u64().unwrap()).collect();
    assert_eq!(found, (1..=5000).step_by(7).collect::<Vec<_>>());
}
