//! The run time of generated predicates.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use trueform_core::__private::{Instance, Kinds, Pattern, Predicate, Verdict, run_predicate};
use trueform_core::{Finding, Value};

/// The pointer and code of the violation.
fn find_violation(predicate: Predicate, json: &str) -> Option<String> {
    let violation = run_predicate(predicate, &json.parse::<Value>().unwrap(), None).err()?;
    let finding = Finding::from(violation);
    Some(format!("{} {}", finding.pointer, finding.code))
}

#[test]
fn a_failed_union_reports_the_branch_that_the_type_and_tag_select() {
    let predicate: Predicate = |value| {
        value.check_items(0, |value| {
            value.check_one_of(&[
                |value| value.expect_type(Kinds::STRING),
                |value| value.check_member("kind", |value| value.expect_text_in(&["a"])),
                |value| {
                    value.check_member("kind", |value| value.expect_text_in(&["b"]))?;
                    value.require(&["size"])
                },
            ])
        })
    };
    assert_eq!(find_violation(predicate, r#"[{"kind": "a"}]"#), None);
    assert_eq!(find_violation(predicate, r#"[{"kind": "b"}]"#).unwrap(), "/0 schema/required");
    assert_eq!(find_violation(predicate, r#"[{"kind": "c"}]"#).unwrap(), "/0 schema/oneOf");
}

#[test]
fn a_recursive_predicate_is_not_evaluated_once_for_each_path() {
    static CALL_COUNT: AtomicUsize = AtomicUsize::new(0);
    fn check(value: Instance<'_>) -> Verdict {
        assert!(CALL_COUNT.fetch_add(1, Relaxed) < 10_000);
        value.expect_type(Kinds::ARRAY)?;
        value.check_any_of(&[
            |value| value.check_items(0, |value| value.check(check)),
            |value| value.check_contains(1, None, |value| value.check(check)),
        ])
    }
    assert!(find_violation(check, &("[".repeat(100) + "0" + &"]".repeat(100))).is_some());
}

#[test]
fn an_exhausted_pattern_does_not_satisfy_not() {
    static PATTERN: Pattern = Pattern::new("^(a+)+$");
    let predicate: Predicate =
        |value| value.check_not(|value| value.check_text(|text| PATTERN.check(text)));
    assert_eq!(find_violation(predicate, r#""ab""#), None);
    assert_eq!(
        find_violation(predicate, &format!(r#""{}b""#, "a".repeat(60))).unwrap(),
        " limit/pattern"
    );
}
