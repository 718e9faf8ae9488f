//! No record of a file that counts as checked goes unchecked, wherever the batches are cut.

use proptest::prelude::*;
use trueform_check::{Checked, Checker, Format, Options, Signs};
use trueform_core::rules;

/// Finds one fault in each record, so that each shows in the reports.
struct Fussy;

impl Format for Fussy {
    fn name(&self) -> &str {
        "fussy"
    }

    fn signs(&self) -> Signs {
        Signs { members: &["fussy"], markers: &["fussy"], ..Signs::NONE }
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        Checked::from_findings(json, options, |_| vec![rules::NOT.at("", "seen")])
    }
}

/// Runs of lines. They are long enough, and large enough, to fill a batch in either way.
fn lines() -> impl Strategy<Value = Vec<String>> {
    let line = prop_oneof![
        Just(r#"{"fussy": 1}"#.to_owned()),
        Just(r#"{"cut": [1, "#.to_owned()),
        (0..2000_usize).prop_map(|length| format!(r#"{{"other": "{}"}}"#, "x".repeat(length))),
    ];
    let run =
        (line, prop_oneof![1..3_usize, 500..530_usize]).prop_map(|(line, count)| vec![line; count]);
    prop::collection::vec(run, 1..5).prop_map(|runs| runs.concat())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn a_file_is_checked_whole_or_skipped(lines in lines(), name in "a\\.(jsonl|json|yaml)") {
        let is_yaml = name.ends_with("yaml");
        // YAML is not read past a syntax error, and in JSON a cut record may take in the next.
        let lines: Vec<_> = lines.into_iter().filter(|line| name.ends_with("jsonl") || !line.contains("cut")).collect();
        let folder = tempfile::tempdir().unwrap();
        let text: String = lines.iter().map(|line| format!("{}{line}\n", if is_yaml { "--- " } else { "" })).collect();
        std::fs::write(folder.path().join(name), text).unwrap();

        let results = Checker::new().format(Fussy).check([folder.path()]);
        let expected = if lines.iter().any(|line| line.contains("fussy")) { lines.len() } else { 0 };
        let reported: Vec<_> = results.reports.iter().map(|report| report.start.line).collect();
        prop_assert_eq!(reported, Vec::from_iter(1..=expected));
        prop_assert_eq!((results.summary.records, results.summary.skipped), (expected, usize::from(expected == 0)));
    }
}
