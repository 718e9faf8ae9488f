//! What is kept of a record, and of its faults, stays in proportion to it.

use braid_model::Strand;
use opencontext::Bundle;
use trueform_core::validate;
use trueform_core::{Limits, Record};

use crate::common_faults::{bundle, strand};

fn faults(json: &str, most: usize) -> Vec<trueform_core::Diagnostic> {
    validate::located::<Strand>(json.as_bytes(), Limits::DEFAULT.with_findings(most)).unwrap_err()
}

#[test]
fn findings_past_the_limit_are_counted() {
    let zeros = strand(&format!(r#""labels":[{}0]"#, "0,".repeat(999)));
    let empties: Vec<_> = (0..250).map(|n| format!(r#""c{n}":{{}}"#)).collect();
    let empties = strand(&format!(r#""comments":{{{}}}"#, empties.join(",")));
    let repeats = strand(&vec![r#""x":0"#; 1001].join(","));
    for json in [zeros, empties, repeats] {
        let all = faults(&json, 1000);
        assert_eq!(all.len(), 1000);
        for most in [0, 1, 7, 999] {
            let mut some = faults(&json, most);
            let last = some.pop().unwrap().finding;
            assert_eq!((last.code, last.count), ("limit/findings", 1000 - most));
            assert_eq!(some, all[..most]);
        }
    }
}

#[test]
fn a_long_name_is_not_copied_into_each_finding() {
    let comment = |last: char| {
        format!(
            r#""{}{last}":{{"id":"c","author":"u","created_at":"t","text":"t","x":0}}"#,
            "k".repeat(100_000)
        )
    };
    let json = strand(&format!(r#""comments":{{{},{}}}"#, comment('1'), comment('2')));
    let found = faults(&json, 10);
    let places: Vec<_> = json.match_indices(r#""x""#).map(|(at, _)| at).collect();
    assert_eq!(found.iter().map(|fault| fault.span.start).collect::<Vec<_>>(), places);
    assert!(found.iter().all(|fault| fault.finding.to_string().len() < 200), "{found:?}");
}

#[test]
fn many_levels_of_names_are_not_copied_into_each_finding() {
    let levels = format!(r#""{}":{{"#, "k".repeat(500)).repeat(100);
    let json = strand(&format!("{levels}{}{}", vec![r#""x":0"#; 1001].join(","), "}".repeat(100)));
    let found: Vec<_> = faults(&json, 1000).into_iter().map(|fault| fault.finding).collect();
    assert_eq!(found.iter().map(|finding| finding.count).sum::<usize>(), 1000);
    assert!(found.iter().map(|finding| finding.pointer.len()).sum::<usize>() < 2_000_000);
}

#[test]
fn rules_keep_a_bounded_number_of_findings() {
    let comment = r#"{"id":"c","author":"","created_at":"","text":""}"#;
    let comments: Vec<_> = (0..100_005).map(|n| format!(r#""c{n}":{comment}"#)).collect();
    let json = strand(&format!(r#""comments":{{{}}}"#, comments.join(",")));
    let findings = Strand::from_slice(json.as_bytes()).unwrap().check();
    let counted: Vec<_> =
        findings[200_000..].iter().map(|finding| (finding.is_error(), finding.count)).collect();
    assert!(matches!(counted[..], [(true, 5), (false, 5..)]), "{counted:?}");
}

#[test]
fn long_numbers_and_the_index_of_an_object_count_as_memory() {
    let members: String = (0..1_000_000).map(|n| format!(r#""{n}":0,"#)).collect();
    for value in [format!("[{}0]", "1e999,".repeat(1_500_000)), format!(r#"{{{members}"":0}}"#)] {
        let json = bundle(&format!(r#""extensions":{{"x.y":{value}}}"#));
        let read = Bundle::from_slice_with(json.as_bytes(), Limits::DEFAULT.with_expansion(8));
        assert_eq!(read.err().map(|error| error.code()), Some("limit/memory"));
    }
}

#[test]
fn dense_text_is_refused_only_by_a_reader_who_limits_memory() {
    let holding =
        |item: &str| bundle(&format!(r#""extensions":{{"x.y":[{}0]}}"#, item.repeat(2_000_000)));
    let read = |json: &str, times| {
        Bundle::from_slice_with(json.as_bytes(), Limits::DEFAULT.with_expansion(times))
    };
    let dense = holding("[0],");
    assert_eq!(read(&dense, 8).unwrap_err().code(), "limit/memory");
    Bundle::from_slice(dense.as_bytes()).unwrap();
    read(&holding("[1234.5678],"), 8).unwrap();
}

/// `context diff` allows 4 times. These objects take more than the 64 MiB that are free.
#[test]
fn a_large_bundle_of_short_objects_is_within_the_limit_of_a_diff() {
    let object = r#"{"id":"o-1","type":"fact","content":"Refund it.","authority":"canonical","trust":"trusted","classification":"internal","lifecycle":"current"}"#;
    let json = bundle(&format!(r#""objects":[{}]"#, vec![object; 200_000].join(",")));
    let read =
        |times| Bundle::from_slice_with(json.as_bytes(), Limits::DEFAULT.with_expansion(times));
    assert_eq!(read(4).unwrap().objects.len(), 200_000);
    assert_eq!(read(1).err().map(|error| error.code()), Some("limit/memory"));
}

#[test]
fn findings_of_rules_past_the_limit_are_counted_by_severity() {
    let [error, warning] =
        [braid_model::rules::KEY_MISMATCH, braid_model::rules::CYCLE].map(|rule| rule.at("", "m"));
    let findings = [vec![warning; 1500], vec![error; 1001]].concat();
    let located =
        trueform_core::source::locate_within(b"{}", findings, Limits::DEFAULT.with_findings(1000));
    let counted: Vec<_> = located[2000..]
        .iter()
        .map(|fault| (fault.finding.is_error(), fault.finding.count))
        .collect();
    assert_eq!(counted, [(true, 1), (false, 500)]);
}
