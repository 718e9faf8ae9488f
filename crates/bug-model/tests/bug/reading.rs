use bug_model::output::{self, RepairKind};
use bug_model::{Bug, Limits, Record, Support};
use conformance::corpus;
use serde_json::json;

use crate::fixed;

#[test]
fn each_repair_is_reported_at_its_place() {
    let mut bug = serde_json::to_value(fixed()).unwrap();
    bug.as_object_mut().unwrap().remove("commit");
    bug["confirmation"]["via"] = "tui".into();
    let envelope = json!({"schema_version": 2, "exit_code": 0, "payload": "bug", "data": bug, "next": ["STEP"]});
    let step = r#"{"command":"c","why":"first","how":"words","why":"second"}"#;
    let read = output::read(envelope.to_string().replace(r#""STEP""#, step).as_bytes()).unwrap();

    let repairs: Vec<_> =
        read.repairs.iter().map(|repair| (repair.kind, &*repair.pointer)).collect();
    let expected = [
        (RepairKind::Envelope, "/data"),
        (RepairKind::RepeatedWhy, "/next/0/why"),
        (RepairKind::OldVia, "/data/confirmation/via"),
        (RepairKind::MissingMember, "/data/commit"),
    ];
    assert_eq!(repairs, expected);
    assert_eq!((&*read.next[0].why, read.next[0].how_why()), ("first", Some("second")));
    assert_eq!(read.verify(), []);
}

#[test]
fn what_is_filled_in_is_no_evidence() {
    let json = String::from_utf8(fixed().to_vec()).unwrap().replace(
        r#""held_out":[]"#,
        r#""held_ou":[{"statement":"E1","baseline":"assertion","final":"failed"}]"#,
    );
    let read = output::read(json.as_bytes()).unwrap();
    let faults: Vec<_> = read.verify().into_iter().map(|f| (f.code, f.pointer)).collect();
    assert_eq!(faults, [("bug/missing-evidence", "/held_out".into())]);
    assert!(matches!(read.support(), Support::Unsupported(gaps) if gaps.len() == 1));
    assert!(read.advice().starts_with("have the fix judged again"));
}

#[test]
fn a_feature_run_has_a_record_for_each_attempt_at_a_bug() {
    let run = |attempts| {
        let step = json!({"command": "c", "why": "w", "how": "words"});
        json!({"schema_version": 2, "exit_code": 0, "next": [step], "data": {"attempts": attempts}})
            .to_string()
    };
    let json = run(json!([{"bug": fixed()}, {}, {"bug": null}, {"bug": 1}, {"bug": fixed()}]));
    let all: Vec<_> = output::read_all(json.as_bytes(), Limits::DEFAULT)
        .map(|read| match read {
            Ok(read) => format!("{} {}", read.pointer, read.next.len()),
            Err(fault) => {
                format!("{} {} {}", fault.finding.pointer, fault.finding.code, &json[fault.span])
            }
        })
        .collect();
    assert_eq!(
        all,
        ["/data/attempts/0/bug 0", "/data/attempts/3/bug schema/type 1", "/data/attempts/4/bug 1"]
    );

    let code = |json: &str| output::read(json.as_bytes()).unwrap_err().code();
    assert_eq!(code(&json), "bug/several-records");
    assert_eq!(code(&run(json!([{}]))), "bug/no-record");
    let one = run(json!([{"bug": fixed()}]));
    assert_eq!(output::read(one.as_bytes()).unwrap().bug, fixed());
    assert_eq!(code(&one.replace(r#"{"bug":"#, r#"{"bug":null,"bug":"#)), "json/duplicate-member");
}

#[test]
fn a_fault_that_speccoder_does_not_make_is_refused() {
    let valid = String::from_utf8(fixed().to_vec()).unwrap();
    let code = |json: &str| output::read(json.as_bytes()).unwrap_err().code();
    assert_eq!(
        code(&valid.replace(r#""stage":"#, r#""stage":"fix","stage":"#)),
        "json/duplicate-member"
    );
    assert_eq!(code(&valid.replace(r#""stage":"done","#, "")), "schema/required");
    assert_eq!(code(r#"{"schema_version":2,"exit_code":2,"message":"no"}"#), "bug/no-record");
    let other_step =
        br#"{"command":"c","why":"a","how":"view","view":"report","subject":null,"why":"b"}"#;
    let third_why = br#"{"command":"c","why":"a","how":"words","why":"b","why":"c"}"#;
    let inner_how = br#"{"command":"c","why":"a","x":{"how":"words"},"why":"b"}"#;
    for step in [&other_step[..], third_why, inner_how] {
        assert_eq!(output::read_step(step).unwrap_err().code(), "json/duplicate-member");
    }
}

#[test]
#[ignore = "reads the corpus"]
fn all_real_output_is_read_and_breaks_no_rule() {
    let files = ["bug/records", "bug/envelopes"]
        .map(|folder| std::fs::read_dir(corpus().join(folder)).unwrap());
    let mut verified = Vec::new();
    for path in files.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let read = output::read(&std::fs::read(&path).unwrap()).unwrap();
        let bug = &read.bug;
        assert!(
            !bug.check().iter().any(|finding| finding.is_error()),
            "{path:?}: {:?}",
            bug.check()
        );
        assert_eq!(Bug::from_slice(&bug.to_vec()).unwrap(), *bug);
        verified.extend(read.verify().is_empty().then(|| path.file_name().unwrap().to_owned()));
    }
    assert_eq!(verified, ["06-fixed.json", "fixed.json"]);
    for line in std::fs::read_to_string(corpus().join("bug/next-steps.jsonl")).unwrap().lines() {
        let step = output::read_step(line.as_bytes()).unwrap().value;
        assert_eq!(step.how_why().is_some(), line.matches(r#""why":""#).count() == 2, "{line}");
    }
}
