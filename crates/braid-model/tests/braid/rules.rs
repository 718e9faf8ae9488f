use braid_model::DependencyType::Blocks;
use braid_model::{Ledger, Record, Skein, Strand};

use crate::strand;

#[test]
fn each_rule_for_one_strand() {
    let mut clean = strand("a", Blocks, &["b"]);
    clean.add_comment("hi", "u", crate::now(), || 0);
    let clean = String::from_utf8(clean.to_vec()).unwrap();
    for (from, to, expected) in [
        (
            r#""b:blocks""#,
            r#""b/c:related""#,
            "error braid/key-mismatch /dependencies/b~1c:related",
        ),
        (r#"{"c-00000000""#, r#"{"c""#, "error braid/key-mismatch /comments/c"),
        (r#""id":"a""#, r#""id":"b""#, "warning braid/self-edge /dependencies/b:blocks"),
        (r#""open""#, r#""Open""#, "warning braid/misspelled-value /status"),
        (r#""priority":2"#, r#""priority":5"#, "warning braid/priority-range /priority"),
        (r#""title""#, r#""labels":["a","Z"],"title""#, "warning braid/unsorted-labels /labels/1"),
        (
            r#""title""#,
            r#""defer_until":"2026-01-01","title""#,
            "warning braid/unreadable-timestamp /defer_until",
        ),
    ] {
        let findings = clean.replace(from, to).parse::<Strand>().unwrap().check();
        let found: Vec<_> =
            findings.iter().map(|f| format!("{} {} {}", f.severity, f.code, f.pointer)).collect();
        assert_eq!(found, [expected]);
    }
}

#[test]
fn each_rule_across_strands() {
    let records: [(_, &[_]); 4] = [("b", &["c"]), ("c", &["b", "gone"]), ("a", &[]), ("a", &[])];
    let mut ledger = Ledger::new();
    for (line, (id, targets)) in (1..).zip(records) {
        ledger.add(strand(id, Blocks, targets), line);
    }
    let codes = |ledger: &Ledger<_>| {
        ledger.findings().iter().map(|(line, f)| format!("{line} {}", f.code)).collect::<Vec<_>>()
    };
    assert_eq!(
        codes(&ledger),
        ["1 braid/cycle", "2 braid/dangling-edge", "3 braid/unsorted-lines", "4 braid/repeated-id"]
    );
    ledger.add_unreadable();
    assert_eq!(codes(&ledger), ["1 braid/cycle", "3 braid/unsorted-lines", "4 braid/repeated-id"]);
}

#[test]
fn a_strict_read_refuses_a_repeated_id() {
    let twice = Skein::from_iter([strand("a", Blocks, &[])]).to_vec().repeat(2);
    let error = Skein::from_reader(&twice[..]).unwrap_err();
    assert_eq!((error.code(), error.line()), ("braid/repeated-id", Some(2)));
}
