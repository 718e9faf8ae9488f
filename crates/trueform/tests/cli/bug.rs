use insta::assert_snapshot;

use crate::support::{Sandbox, sample};

#[test]
fn status_and_verify_read_records_and_envelopes() {
    let fixed = sample("bug-model/samples/fixed.json");
    let step = r#"{"command":"export A=1","why":"it is unset","how":"shell","why":"only your shell can","setting":null}"#;
    let envelope = |next: &str, data: &str| {
        format!(
            "{{\"schema_version\":2,\"exit_code\":0,\"next\":[{next}],\n\"payload\":\"bug\",\"data\":{data}}}"
        )
    };
    let sandbox = Sandbox::new()
        .with("fixed.json", &fixed)
        .with("printed.json", envelope(step, &fixed))
        .with(
            "failing.json",
            envelope("", &fixed.replacen(r#""final": "passed""#, r#""final": "failed""#, 1)),
        )
        .with("refusal.json", r#"{"schema_version":2,"exit_code":2,"message":"no such bug"}"#);
    assert_snapshot!(sandbox.transcript(&[
        "bug status printed.json failing.json",
        "bug status fixed.json --output json",
        "bug verify fixed.json printed.json",
        "bug verify failing.json refusal.json",
        "bug verify fixed.json --root . --max-findings 1",
        "check printed.json failing.json refusal.json",
    ]));
}

#[test]
fn verify_names_each_repair_and_passes_none_that_makes_up_evidence() {
    let fixed = sample("bug-model/samples/fixed.json");
    let hidden = fixed.replace("pass_to_pass", "pass_to_pas").replace(
        "\"same_module\",\n        \"final\": \"passed\"",
        r#""same_module","final":"failed""#,
    );
    let sandbox = Sandbox::new()
        .with("old.json", fixed.replace(r#""mcp""#, r#""tui""#).replace(r#""commit": null,"#, ""))
        .with("hidden.json", hidden);
    assert_snapshot!(sandbox.transcript(&["bug verify old.json", "bug verify hidden.json"]));
}

#[test]
fn each_attempt_of_a_feature_run_is_read() {
    let fixed = sample("bug-model/samples/fixed.json");
    let run = |second: &str| {
        let attempts = format!(r#"[{{"bug":{fixed}}},{{"task":"T1"}},{{"bug":{second}}}]"#);
        format!(
            r#"{{"schema_version":2,"exit_code":0,"payload":"feature","data":{{"attempts":{attempts}}}}}"#
        )
    };
    let sandbox = Sandbox::new()
        .with("good.json", run(&fixed))
        .with("runs/bad.json", run(&fixed.replace(r#""rejected": true"#, r#""rejected": false"#)));
    assert_snapshot!(sandbox.transcript(&[
        "bug verify good.json",
        "bug verify runs/bad.json --max-findings 1",
        "check good.json runs --max-findings 1",
    ]));
    let statuses = sandbox.run("bug status runs/bad.json --output json").json_lines();
    assert_eq!(Vec::from_iter(statuses.iter().map(|status| &status["verified"])), [true, false]);
}

#[test]
fn status_names_an_empty_file_that_follows_a_faulty_one() {
    let sandbox = Sandbox::new().with("faulty.json", "{}").with("empty.jsonl", "");
    let run = sandbox.run("bug status faulty.json empty.jsonl");
    assert!(run.stderr.contains("[schema/required]"), "{run}");
    assert!(run.stderr.contains("empty.jsonl: found no bug"), "{run}");
    assert_eq!(run.status, 2);
}
