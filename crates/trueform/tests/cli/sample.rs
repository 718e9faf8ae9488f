use crate::support::Sandbox;

const FORMATS: [&str; 12] = [
    "strand",
    "beads",
    "bug",
    "bundle",
    "context-manifest",
    "context-object",
    "context-role",
    "context-decision",
    "context-provenance",
    "context-diagnostic",
    "context-audit-event",
    "link",
];

#[test]
fn samples_repeat_and_pass_the_check() {
    let sandbox = Sandbox::new();
    for format in FORMATS {
        let [first, again, other] = [1, 1, 2]
            .map(|seed| sandbox.run(&format!("sample {format} -n 60 --seed {seed}")).stdout);
        assert!(first == again && first != other);
        assert_eq!(
            sandbox.pipe(first, "check -").stderr,
            "checked 60 records in 1 file: 0 errors, 0 warnings\n"
        );
    }
}

#[test]
fn each_invalid_sample_has_the_finding_that_it_names() {
    let sandbox = Sandbox::new();
    for format in FORMATS {
        let cases = sandbox.run(&format!("sample {format} -n 60 --invalid")).json_lines();
        let records: String = cases.iter().map(|case| format!("{}\n", case["record"])).collect();
        let findings = Sandbox::new()
            .with("a.jsonl", records)
            .run(&format!("check a.jsonl --as {format} --output json"))
            .json_lines();
        let places = |all: &[serde_json::Value]| {
            all.iter().map(|one| format!("{} {}", one["pointer"], one["code"])).collect::<Vec<_>>()
        };
        assert_eq!((cases.len(), places(&findings)), (60, places(&cases)));
    }
}

#[test]
fn samples_of_a_schema_pass_its_check_or_fail_as_they_say() {
    let sandbox = Sandbox::new()
        .with("order.json", include_str!("../../../../examples/schemas/order-v1.json"));
    let valid = sandbox.run("sample --schema order.json -n 40").stdout;
    assert_eq!(
        sandbox.pipe(valid, "check - --schema order.json").stderr,
        "checked 40 records in 1 file: 0 errors, 0 warnings\n"
    );

    let cases = sandbox.run("sample --schema order.json -n 40 --invalid").json_lines();
    let records: String = cases.iter().map(|case| format!("{}\n", case["record"])).collect();
    let findings = sandbox
        .with("a.jsonl", records)
        .run("check a.jsonl --schema order.json --output json")
        .json_lines();
    let list_faults = |all: &[serde_json::Value]| {
        Vec::from_iter(all.iter().map(|it| format!("{} {}", it["pointer"], it["code"])))
    };
    assert_eq!((cases.len(), list_faults(&findings)), (40, list_faults(&cases)));
}

#[test]
fn a_schema_with_no_sample_says_why() {
    let sandbox = Sandbox::new()
        .with("empty.yaml", "type: object\nrequired: [size]\nproperties:\n  size: {type: integer, minimum: 5, maximum: 4}\n")
        .with("definitions.json", r#"{"$defs": {"id": {"const": 7}}}"#)
        .with("any.json", "{}");
    insta::assert_snapshot!(sandbox.transcript(&[
        "sample --schema empty.yaml",
        "sample --schema empty.yaml --invalid",
        "sample --schema definitions.json",
        "sample --schema definitions.json#/$defs/id",
        "sample --schema any.json --invalid",
    ]));
}
