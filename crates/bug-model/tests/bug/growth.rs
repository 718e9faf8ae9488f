//! What the reader reports is no larger than a small multiple of what it read.

use bug_model::{Bug, Limits, Record, Statement, output};
use trueform_core::validate;

use crate::fixed;

#[test]
fn a_long_name_is_not_copied_for_each_step_under_it() {
    let steps = [r#"{"why":"a","how":"words","why":"b"}"#; 2000].join(",");
    let under = |name: &str| {
        [format!(r#"{{"{name}":[{steps}],"#).as_bytes(), &fixed().to_vec()[1..]].concat()
    };
    assert_eq!(output::read(&under("n")).unwrap().repairs.len(), 2000);

    // A pointer has the first of these in full, and shortens the second.
    for length in [200, 100_000] {
        let json = under(&"n".repeat(length));
        assert_eq!(output::repeated_whys(&json, Limits::DEFAULT).len(), 0);
        assert_eq!(output::read(&json).unwrap_err().code(), "json/duplicate-member");
    }
}

#[test]
fn a_repeated_why_that_is_not_described_is_counted_once() {
    let steps = [r#"{"why":"a","how":"words","why":"b"}"#; 100].join(",");
    let bare = format!(r#"{{"x":[{steps}],{}"#, str::from_utf8(&fixed().to_vec()[1..]).unwrap());
    let limits = Limits::DEFAULT.with_findings(10);
    let faults = output::check_records(bare.as_bytes(), limits, |json| {
        validate::located::<Bug>(json, limits).unwrap_err()
    });
    let counts: Vec<_> = faults.iter().map(|fault| fault.finding.count).collect();
    assert_eq!(counts, [&[1; 10][..], &[90]].concat());
    assert!(faults[9].finding.message.contains("speccoder writes it so"));
}

#[test]
fn very_many_gaps_are_counted() {
    let with_untested = |count| {
        let mut bug = fixed();
        bug.triad.expected.extend(vec![Statement::new("", "t"); count]);
        bug.verify()
    };
    // Each has a wrong id, no reproduction and no special case.
    let (one, many) = (with_untested(1), with_untested(50_001));
    assert_eq!(many.len(), 100_001);
    assert_eq!(many.iter().map(|finding| finding.count).sum::<usize>(), one.len() + 150_000);
}

#[test]
fn unknown_members_under_a_long_name_leave_a_bug_verified() {
    let members: Vec<_> = (0..20_000).map(|n| format!(r#""m{n}":0"#)).collect();
    let rest = String::from_utf8(fixed().to_vec()).unwrap().replace(r#","run_id":null"#, "");
    let json = format!(r#"{{"{}":{{{}}},{}"#, "k".repeat(100_000), members.join(","), &rest[1..]);
    let read = output::read(json.as_bytes()).unwrap();
    assert_eq!((read.repairs.len(), read.verify()), (1, vec![]));
}
