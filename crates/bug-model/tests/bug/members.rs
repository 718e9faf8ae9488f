//! Every edit to a member of a fixed record fails its audit, except those that are listed here.

use std::cell::RefCell;
use std::collections::BTreeSet;

use bug_model::{Bug, Digest, Record, output, strategy};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

/// Any edit, to the member or to anything inside it.
const ANY: &str = "any";

/// Places, with `*` for any index, and the edits that they may have. A word stands for changing to
/// that word. Each must be needed, so the list can only be as long as the truth.
const FREE: &[(&str, &str)] = &[
    // Names and origins, on which no verdict rests.
    ("/home /unit /requirement /task /title /recorded_commit /commit /run_id", ANY),
    ("/confirmation/by /confirmation/via /confirmation/at /held_out_sealed/key", ANY),
    ("/rejections/*/by /rejections/*/via /rejections/*/at /issue/number /issue/repo", ANY),
    ("/tries/*/run_id /tries/*/usage /tries/*/rejection", ANY),
    ("/rejections/*/reason", "text digest"),
    // A bug needs no issue. A candidate may be an old one, even one that was refused.
    ("/issue /candidate /issue/context_digest", "null drop"),
    ("/candidate/origin /candidate/applied", ANY),
    // Digests of data that the record does not hold.
    ("/special_case/*/digest /rejections/*/digest /candidate/digest", "digest"),
    ("/held_out_sealed/manifest_sha256 /issue/context_digest", "digest"),
    // The ordinary verdict is not recorded, and either passing one can stand.
    ("/verdict/verdict", "regression_only"),
    // The person's own tests can be among those that are shown.
    ("/reproductions/*/source", "person"),
    // Two failures or more show the bug. The first two statements are expected ones.
    ("/reproductions/0/baseline/* /reproductions/1/baseline/*", "repeat"),
    // Nothing says which existing tests have to be selected, or how many.
    ("/pass_to_pass/members/*/test /pass_to_pass/members/*/file", ANY),
    ("/pass_to_pass/members/*/rule", ANY),
    ("/pass_to_pass/members/*", "repeat"),
    // A rejected fake fix stands with or without a ruling, and a statement can have several.
    ("/special_case/*/regenerated /special_case/*/ruled", "flip drop"),
    ("/special_case/*", "repeat"),
    // A variant that was left out is no evidence. A statement can have several sealed files, and
    // beside them a reason only says that a regeneration failed.
    ("/held_out/1", "drop"),
    ("/held_out/1/baseline /held_out_reason", ANY),
    ("/held_out_sealed/count", "more many"),
    // Only the last try is confirmed. A lapse keeps the rejections of tries that it removes.
    ("/tries/0/per_statement /tries/0/discarded", ANY),
    ("/tries/1/per_statement/* /rejections/*", "repeat"),
    // The limit need not be used up.
    ("/max_tries", "more"),
];

/// A fixed bug with each optional part.
fn full(bug: &Bug) -> Value {
    let mut bug = serde_json::to_value(bug).unwrap();
    let (digest, bare) = (Digest::of("a").to_string(), Digest::of("a").hex().to_string());
    let results = bug["tries"][0]["per_statement"].take();
    let parts = json!({
        "held_out": [
            {"statement": "E1", "baseline": "assertion", "final": "passed"},
            {"statement": "E2", "baseline": "timeout", "final": "not_run"},
        ],
        "held_out_sealed": {"key": bug["requirement"], "manifest_sha256": bare, "count": 1},
        "held_out_reason": "a regeneration failed",
        "rejections": [{"digest": digest, "reason": "no", "by": "Kim", "via": "web", "at": 1}],
        "tries": [
            {"n": 1, "per_statement": results, "discarded": "rejected by the person: no"},
            {"n": 2, "per_statement": results, "rejection": "no", "run_id": "r", "usage": {"input_tokens": 1}},
        ],
        "issue": {"number": 1, "repo": "shop/site", "context_digest": bare},
        "candidate": {"origin": "patch", "digest": digest, "applied": true},
        "commit": "abc",
    });
    bug.as_object_mut().unwrap().extend(parts.as_object().unwrap().clone());
    bug
}

/// The words of each enum and each union's tags in the schema.
fn vocabularies() -> Vec<Vec<String>> {
    let schema: Value = serde_json::from_str(Bug::SCHEMA).unwrap();
    let word = |branch: &Value| {
        let tag = branch.get("const").or(branch.pointer("/properties/verdict/const"));
        Some(tag?.as_str()?.to_owned())
    };
    let definitions = schema["$defs"].as_object().unwrap().values();
    let unions = definitions.filter_map(|definition| definition["oneOf"].as_array());
    unions.map(|branches| branches.iter().filter_map(word).collect()).collect()
}

/// Other values for a place that has `value`, each with the name of the edit.
fn changes(value: &Value, vocabularies: &[Vec<String>]) -> Vec<(String, Value)> {
    let mut all = vec![("null", Value::Null)];
    match value {
        Value::Null => all.extend([
            ("text", "other".into()),
            (
                "handoff",
                json!({
                    "outcome": "cannot_reproduce", "tries": [], "elapsed_ms": 1, "next": [],
                    "statements": {"reproduced": [], "not_reproduced": [], "satisfied": []},
                }),
            ),
        ]),
        Value::Bool(is) => all.push(("flip", (!is).into())),
        Value::Number(number) => {
            let more = number.as_u64().unwrap() + 1;
            all.extend([("zero", 0.into()), ("more", more.into()), ("many", 99.into())]);
        }
        Value::String(text) => {
            let digest = Digest::of("b");
            let digest =
                if text.len() == 64 { digest.hex().to_string() } else { digest.to_string() };
            all.extend([("text", "E9".into()), ("digest", digest.into()), ("blank", " ".into())]);
            let words = vocabularies.iter().filter(|words| words.contains(text)).flatten();
            all.extend(words.map(|word| (word.as_str(), word.as_str().into())));
        }
        Value::Array(_) => all.push(("empty", json!([]))),
        Value::Object(_) => all.push(("empty", json!({}))),
    }
    all.into_iter().filter(|(_, new)| new != value).map(|(edit, new)| (edit.into(), new)).collect()
}

/// Calls `visit` with the place, the name and the result of each edit inside `bug` at `parent`.
fn each_edit(
    bug: &Value,
    parent: &str,
    vocabularies: &[Vec<String>],
    visit: &mut dyn FnMut(&str, &str, Value),
) {
    let names: Vec<_> = match bug.pointer(parent).unwrap() {
        Value::Object(members) => members.keys().cloned().collect(),
        Value::Array(items) => (0..items.len()).map(|index| index.to_string()).collect(),
        _ => return,
    };
    for name in names {
        let place = format!("{parent}/{name}");
        let mut edit = |kind: &str, at: &str, apply: &dyn Fn(&mut Value)| {
            let mut edited = bug.clone();
            apply(edited.pointer_mut(at).unwrap());
            visit(&place, kind, edited);
        };
        let value = bug.pointer(&place).unwrap();
        for (kind, new) in changes(value, vocabularies) {
            edit(&kind, &place, &|old| *old = new.clone());
        }
        if let Ok(index) = name.parse() {
            edit("drop", parent, &|items| _ = items.as_array_mut().unwrap().remove(index));
            edit("repeat", parent, &|items| items.as_array_mut().unwrap().push(value.clone()));
        } else {
            // A misspelt member is a missing one, to every reader.
            edit("drop", parent, &|members| {
                members.as_object_mut().unwrap().remove(&name);
                members[format!("{name}_")] = value.clone();
            });
        }
        each_edit(bug, &place, vocabularies, visit);
    }
}

/// The entry of [`FREE`] that allows this edit.
fn allowance(place: &str, edit: &str) -> Option<&'static str> {
    FREE.iter().find_map(|(patterns, edits)| {
        patterns.split(' ').find(|pattern| {
            let mut steps = place.split('/');
            let is_at_or_under = pattern
                .split('/')
                .all(|wanted| steps.next().is_some_and(|step| wanted == "*" || wanted == step));
            is_at_or_under
                && (*edits == ANY
                    || steps.next().is_none() && edits.split(' ').any(|listed| listed == edit))
        })
    })
}

#[test]
fn only_the_listed_edits_leave_a_fixed_bug_verified() {
    let (vocabularies, used) = (vocabularies(), RefCell::new(BTreeSet::new()));
    let bugs = strategy::fixed_bug().prop_filter("too few statements", |bug| {
        bug.triad.expected.len() == 2 && !bug.triad.unchanged.is_empty()
    });
    let config = ProptestConfig {
        cases: 3,
        max_shrink_iters: 0,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    };
    let property = |bug: Bug| {
        let bug = full(&bug);
        assert_eq!(output::read(bug.to_string().as_bytes()).unwrap().verify(), []);
        let mut false_passes = Vec::new();
        each_edit(&bug, "", &vocabularies, &mut |place, edit, edited| {
            let json = edited.to_string();
            let passes = match output::read(json.as_bytes()) {
                Ok(read) => read.verify().is_empty(),
                Err(error) => {
                    return assert!(
                        error.code().starts_with("schema/"),
                        "{place}, {edit}: {error}"
                    );
                }
            };
            if let Ok(strict) = json.parse::<Bug>() {
                assert_eq!(strict.verify().is_empty(), passes, "{place}, {edit}");
            }
            match allowance(place, edit) {
                _ if !passes => {}
                Some(pattern) => _ = used.borrow_mut().insert(pattern),
                None => false_passes.push(format!("{place}: {edit}")),
            }
        });
        assert_eq!(false_passes, [""; 0]);
        Ok(())
    };
    TestRunner::new(config).run(&bugs, property).unwrap();
    let listed = FREE.iter().flat_map(|(patterns, _)| patterns.split(' '));
    assert_eq!(Vec::from_iter(listed.filter(|pattern| !used.borrow().contains(pattern))), [""; 0]);
}
