//! Validation and resolution agree with the reference implementation.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use conformance::corpus;
use opencontext::project::{Identity, Request};
use opencontext::{Project, Record};
use serde_json::{Value, json};

/// 2026-01-01T00:00:00Z
const MODIFIED_SECONDS: u64 = 1_767_225_600;

fn list_items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn list_strings(list: &Value) -> Vec<&str> {
    list_items(list).iter().filter_map(Value::as_str).chain(list.as_str()).collect()
}

/// The bundle for `options` in upstream's form, without the members whose values are our own.
fn resolve_options(project: &Project, options: &Value) -> Value {
    let identity = match options["agent"].as_str() {
        Some(id) => Identity::Agent(id.into()),
        None => {
            Identity::Roles(list_strings(&options["role"]).into_iter().map(Into::into).collect())
        }
    };
    let mut request = Request::new(identity, Default::default());
    request.as_of = Some(Request::parse_time(options["at"].as_str().unwrap()).unwrap());
    request.task = options["task"].as_str().map(Into::into);
    request.include =
        list_strings(&options["include"]).iter().map(|it| it.parse().unwrap()).collect();
    request.limit = options["limit"].as_u64().map(|limit| limit as usize);
    request.historical = options["includeHistorical"] == true;
    request.explain = options["explain"] == true;
    let bundle = project.resolve(&request).unwrap();
    assert_eq!(bundle.check(), []);

    let mut bundle: Value = serde_json::from_slice(&bundle.to_vec()).unwrap();
    let (members, mut has_sentence) = (bundle.as_object_mut().unwrap(), false);
    for (list, sentence) in [("warnings", "message"), ("excluded", "detail")] {
        for entry in members.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
            has_sentence |= entry.as_object_mut().unwrap().remove(sentence).is_some();
        }
    }
    members.remove("generated_at");
    members.retain(|name, _| !has_sentence || name != "digest" && name != "bundle_id");
    bundle
}

/// The codes, without their prefix, of the findings in the project at `path`.
fn list_codes(path: &Path, errors_only: bool) -> BTreeSet<&'static str> {
    let faults = Project::load(path).map_or_else(|error| error.faults, |project| project.warnings);
    let findings = faults.iter().map(|it| &it.finding).filter(|it| it.is_error() || !errors_only);
    findings.map(|finding| finding.code.trim_start_matches("opencontext/")).collect()
}

/// Returns the number of bundles that were compared.
fn compare_projects(path: &Path) -> usize {
    let mut bundle_count = 0;
    for line in fs::read_to_string(path).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let directory = tempfile::tempdir().unwrap();
        for (name, text) in case["files"].as_object().unwrap() {
            let path = directory.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, text.as_str().unwrap()).unwrap();
            let modified = SystemTime::UNIX_EPOCH + Duration::from_secs(MODIFIED_SECONDS);
            fs::File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
        }
        let expected_codes = BTreeSet::from_iter(list_strings(&case["errors"]));
        assert_eq!(list_codes(directory.path(), true), expected_codes, "{}", case["name"]);
        let project = Project::load(directory.path());
        for entry in list_items(&case["requests"]) {
            let actual = resolve_options(project.as_ref().unwrap(), &entry["request"]);
            assert_eq!(actual, entry["bundle"], "{} {}", case["name"], entry["request"]);
            bundle_count += 1;
        }
    }
    bundle_count
}

#[test]
fn sample_projects_get_the_verdicts_and_bundles_of_the_reference() {
    assert_eq!(compare_projects(&crate::cases("resolution.jsonl")), 20);
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn generated_projects_get_the_verdicts_and_bundles_of_the_reference() {
    assert_eq!(compare_projects(&corpus().join("opencontext/resolution/random.jsonl")), 350);
}

fn assert_expectation(bundle: &Value, key: &str, expected: &Value) {
    let objects = list_items(&bundle["objects"]);
    let get_object = |id: &str| objects.iter().find(|object| object["id"] == id).unwrap();
    let list_values = |list: &str, member: &str| {
        BTreeSet::from_iter(list_items(&bundle[list]).iter().filter_map(|it| it[member].as_str()))
    };
    let assert_member = |member: &str| {
        for (id, value) in expected.as_object().unwrap() {
            assert_eq!(get_object(id)[member], *value);
        }
    };
    match key {
        "included" => {
            assert_eq!(list_values("objects", "id"), BTreeSet::from_iter(list_strings(expected)))
        }
        "warnings" => {
            assert_eq!(list_values("warnings", "code"), BTreeSet::from_iter(list_strings(expected)))
        }
        "excluded" => assert_eq!(bundle["excluded"], *expected),
        "objectCount" => assert_eq!(json!(objects.len()), *expected),
        "includedVersions" => assert_member("version"),
        "lifecycle" | "redacted" => assert_member(key),
        "contentAbsent" | "contentEquals" => {
            for (id, paths) in expected.as_object().unwrap() {
                let absent = list_strings(paths).into_iter().map(|path| (path, None));
                let equal = paths.as_object().into_iter().flatten();
                for (path, value) in absent.chain(equal.map(|(path, it)| (path.as_str(), Some(it))))
                {
                    let pointer = format!("/content/{}", path.replace('.', "/"));
                    assert_eq!(get_object(id).pointer(&pointer), value);
                }
            }
        }
        _ => panic!("unknown expectation {key}"),
    }
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn upstreams_scenarios_pass() {
    let entries = fs::read_dir(corpus().join("opencontext/resolution/scenarios")).unwrap();
    let paths: Vec<_> = entries.map(|it| it.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert_eq!(paths.len(), 8);
    for path in paths {
        let scenario: Value =
            serde_json::from_slice(&fs::read(path.join("expected.json")).unwrap()).unwrap();
        let (project, validation) = (Project::load(&path), &scenario["validate"]);
        assert_eq!(project.is_err(), validation["expectFailure"] == true, "{path:?}");
        let expected_codes = BTreeSet::from_iter(list_strings(&validation["expectDiagnostics"]));
        assert!(list_codes(&path, false).is_superset(&expected_codes), "{path:?}");
        for step in list_items(&scenario["also"]).iter().chain([&scenario]) {
            let Some(mut options) = step.get("resolve").cloned() else { continue };
            options["explain"] = true.into();
            let bundle = resolve_options(project.as_ref().unwrap(), &options);
            for (key, expected) in step["expect"].as_object().unwrap() {
                assert_expectation(&bundle, key, expected);
            }
        }
    }
}
