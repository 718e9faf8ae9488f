//! The order of the setters, and the errors of the library.

use std::fs;

use trueform_check::{Checked, Checker, Config, Format, Options};
use trueform_core::Rule;
use trueform_core::message::format_error_chain;

trueform_core::catalogue! {
    LATE = Error "order/late": "An order is late.", "Ship it.";
}

struct Orders;

impl Format for Orders {
    fn name(&self) -> &str {
        "order"
    }

    fn rules(&self) -> &'static [Rule] {
        ALL
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        Checked::from_findings(json, options, |_| vec![LATE.at("", "late")])
    }
}

#[test]
fn setters_may_come_in_any_order() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path();
    let config = "[[files]]\npaths = ['order.json']\nformat = 'order'\n\
                  [[files]]\npaths = ['data.json']\nschema = 's.json'\n";
    for (name, text) in [
        ("trueform.toml", config),
        ("s.json", r#"{"$ref": "https://example.com/port.json"}"#),
        ("port.json", r#"{"type": "integer"}"#),
        ("data.json", "{}"),
        ("order.json", "{}"),
    ] {
        fs::write(root.join(name), text).unwrap();
    }
    let setters: [&dyn Fn(Checker) -> Checker; 4] = [
        &|checker| checker.format(Orders),
        &|checker| checker.refs("https://example.com/", root),
        &|checker| checker.allow("order/late").unwrap(),
        &|checker| checker.config(Config::find(root).unwrap().unwrap()).unwrap(),
    ];
    for permutation_index in 0..24 {
        let (mut remaining, mut checker, mut digits) =
            (setters.to_vec(), Checker::new(), permutation_index);
        for count in (1..=4).rev() {
            checker = remaining.remove(digits % count)(checker);
            digits /= count;
        }
        let results = checker.check([root]);
        let codes: Vec<_> = results.reports.iter().map(|report| report.finding.code).collect();
        assert_eq!(
            (codes, results.summary.files, results.failures.len()),
            (vec!["schema/type"], 2, 0)
        );
    }
    let checker =
        Checker::new().schema(root.join("s.json")).unwrap().refs("https://example.com/", root);
    assert_eq!(checker.check([root.join("data.json")]).reports.len(), 1);
    assert!(Checker::new().require("order").format(Orders).validate_settings().is_ok());
    assert!(!Checker::new().require("order").skip_unknown().check([root]).is_fine());
}

#[test]
fn an_error_shows_each_cause_once_and_names_no_flag() {
    let directory = tempfile::tempdir().unwrap();
    let (missing, unknown) = (directory.path().join("a.json"), directory.path().join("b.json"));
    fs::write(&unknown, "{}").unwrap();
    let cause = fs::read(&missing).unwrap_err();
    let failures = Checker::new().format(Orders).check([missing, unknown]).failures;
    let messages: Vec<_> =
        failures.iter().map(|error| serde_json::to_string(error).unwrap()).collect();
    assert_eq!(messages[0].matches(&cause.to_string()).count(), 1, "{messages:?}");
    assert!(!messages[1].contains(" --"), "{messages:?}");

    let text = cause.to_string();
    assert_eq!(format_error_chain(&trueform_core::Error::from(cause)).matches(&text).count(), 1);
}
