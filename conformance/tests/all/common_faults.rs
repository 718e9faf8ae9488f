//! Faults that users have reported against similar tools.

use std::fmt::Debug;

use braid_model::Strand;
use bug_model::{FeatureSource, NextStep, Runnable, Verdict};
use conformance::{assert_round_trip, decode_each_way, reference_validator};
use opencontext::Bundle;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use trueform_core::codec::{self, Decode};
use trueform_core::validate::Validator;
use trueform_core::{Limits, Record};
use xyntherium::Link;

const TIME: &str = r#""2026-01-01T00:00:00Z""#;

/// The members of `base` that `changes` does not name, and then `changes` as it is written.
fn with(base: &[(&str, &str)], changes: &str) -> String {
    let kept = base.iter().filter(|(name, _)| !changes.starts_with(&format!("{name:?}:")));
    let kept = kept.map(|(name, value)| format!("{name:?}:{value}"));
    let members: Vec<_> = kept.chain((!changes.is_empty()).then(|| changes.into())).collect();
    format!("{{{}}}", members.join(","))
}

pub(crate) fn strand(changes: &str) -> String {
    let base = [
        ("id", r#""a-1""#),
        ("title", r#""t""#),
        ("status", r#""open""#),
        ("priority", "2"),
        ("issue_type", r#""task""#),
        ("created_at", TIME),
        ("created_by", r#""u""#),
        ("updated_at", TIME),
    ];
    with(&base, changes)
}

pub(crate) fn bundle(changes: &str) -> String {
    let digest = format!("\"sha256:{}\"", "0".repeat(64));
    let base = [
        ("opencontext", r#""1.0""#),
        ("bundle_id", r#""ocb_a""#),
        ("generated_at", TIME),
        ("consumer", r#"{"type":"agent","id":"a"}"#),
        ("objects", "[]"),
        ("digest", &digest),
    ];
    with(&base, changes)
}

pub(crate) fn link(changes: &str) -> String {
    let base = [
        ("schema", r#""dependency-link.v0""#),
        ("answer_id", r#""a""#),
        ("source_id", r#""s""#),
        ("version_id", "null"),
        ("fact_key", r#""suggested""#),
        ("link_type", r#""entity""#),
        ("method", r#""model_suggested""#),
        ("status", r#""unconfirmed""#),
        ("span", "null"),
        ("answer_span", "null"),
        ("checked_at", TIME),
    ];
    with(&base, changes)
}

#[track_caller]
fn assert_valid<T: Record>(json: &str) -> T {
    assert!(reference_validator::<T>().is_valid(&serde_json::from_str(json).unwrap()));
    assert_round_trip(json)
}

#[track_caller]
fn assert_refused<T: Record>(json: &str, code: &str, pointer: &str) {
    assert!(!reference_validator::<T>().is_valid(&serde_json::from_str(json).unwrap()));
    assert!(decode_each_way::<T>(json).iter().all(Result::is_err));
    let error = T::from_slice(json.as_bytes()).unwrap_err();
    assert_eq!((error.code(), error.pointer()), (code, pointer));
    let all = T::validate(json.as_bytes());
    assert_eq!(all.iter().map(|f| (f.code, &*f.pointer)).collect::<Vec<_>>(), [(code, pointer)]);
}

/// Reads a type that is not a record through each way in, and checks that it writes `written`.
#[track_caller]
fn part<T: Decode + DeserializeOwned + Serialize + PartialEq + Debug>(
    json: &str,
    written: &str,
) -> T {
    let part: T = codec::from_slice(json.as_bytes(), Limits::DEFAULT).unwrap();
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), part);
    assert_eq!(serde_json::from_value::<T>(serde_json::from_str(json).unwrap()).unwrap(), part);
    assert_eq!(serde_json::to_string(&part).unwrap(), written);
    part
}

fn canonical(json: &str) -> String {
    String::from_utf8(assert_valid::<Bundle>(json).canonical_json().unwrap()).unwrap()
}

#[test]
fn empty_and_absent_arrays_stay_apart() {
    assert!(canonical(&bundle(r#""excluded":[]"#)).contains(r#""excluded":[]"#));
    assert!(!canonical(&bundle("")).contains("excluded"));
    assert_refused::<Strand>(&strand(r#""labels":[]"#), "schema/minItems", "/labels");
}

#[test]
fn a_map_with_min_properties_is_a_map() {
    let comment = format!(r#"{{"id":"c","author":"u","created_at":{TIME},"text":"t"}}"#);
    assert_valid::<Strand>(&strand(&format!(r#""comments":{{"c":{comment}}}"#)));
    assert_refused::<Strand>(
        &strand(r#""dependencies":{}"#),
        "schema/minProperties",
        "/dependencies",
    );
}

#[test]
fn the_only_field_of_a_union_keeps_its_name() {
    let json = r#"{"verdict":"failed","reasons":["r"]}"#;
    assert!(matches!(part(json, json), Verdict::Failed { reasons, .. } if reasons == ["r"]));
    part::<Verdict>(r#"{"reasons":["r"],"verdict":"failed"}"#, json);
}

#[test]
fn null_and_absent_stay_apart() {
    for json in [r#"{"kind":"run","task":null}"#, r#"{"kind":"run","task":null,"agent":null}"#] {
        part::<Runnable>(json, json);
    }
    assert_refused::<Strand>(&strand(r#""assignee":null"#), "schema/type", "/assignee");
}

#[test]
fn a_nullable_member_is_still_required() {
    assert_refused::<Link>(&link("").replace(r#""version_id":null,"#, ""), "schema/required", "");
}

#[test]
fn an_integer_minimum_holds() {
    let json = bundle(r#""objects":[{"id":"o","type":"t","version":0}]"#);
    assert_refused::<Bundle>(&json, "schema/minimum", "/objects/0/version");
}

#[test]
fn a_timestamp_keeps_its_text() {
    let as_of = r#""as_of":"2026-01-01T02:00:00.000+02:00""#;
    assert!(canonical(&bundle(as_of)).contains(as_of));
}

#[test]
fn a_member_in_both_parent_and_branch_is_written_once() {
    let json = r#"{"command":"c","why":"w","how":"words"}"#;
    part::<NextStep>(json, json);
    let exported = schemars::schema_for!(NextStep);
    assert!(jsonschema::is_valid(exported.as_value(), &serde_json::from_str(json).unwrap()));
    assert!(!jsonschema::is_valid(exported.as_value(), &json!({"command": "c", "how": "words"})));
}

#[test]
fn a_repeated_name_is_refused_at_its_second_place() {
    let json = strand(r#""priority":"x","priority":2"#);
    let error = Strand::from_slice(json.as_bytes()).unwrap_err();
    assert_eq!((error.code(), error.pointer()), ("json/duplicate-member", "/priority"));
    assert_eq!(error.column(), json.rfind(r#""priority""#).map(|at| at + 1));

    let json = bundle(r#""extensions":{"x.y":1,"x.\u0079":2}"#);
    let error = Bundle::from_slice(json.as_bytes()).unwrap_err();
    assert_eq!((error.code(), error.pointer()), ("json/duplicate-member", "/extensions/x.y"));
    assert_eq!(&json[error.span().unwrap()], r#""x.\u0079""#);
}

#[test]
fn an_integer_may_be_spelt_as_a_float() {
    for two in ["2.0", "2e0", "20e-1"] {
        assert_eq!(assert_valid::<Strand>(&strand(&format!(r#""priority":{two}"#))).priority, 2);
    }
    assert_refused::<Strand>(&strand(r#""priority":2.5"#), "schema/type", "/priority");
    part::<FeatureSource>(r#"{"kind":"issue","number":7.0}"#, r#"{"kind":"issue","number":7}"#);
}

#[test]
fn an_array_is_not_an_object() {
    assert_refused::<Link>(&link(r#""answer_span":[0,4]"#), "schema/type", "/answer_span");
    let error = serde_json::from_str::<Verdict>(r#"["verified"]"#).unwrap_err().to_string();
    assert!(error.contains("expected an object"), "{error}");
    let error = codec::from_slice::<Verdict>(br#"["verified"]"#, Limits::DEFAULT).unwrap_err();
    assert_eq!(error.code(), "schema/type");
}

#[test]
fn a_nullable_object_names_its_own_fault() {
    let json = link(r#""answer_span":{"start":-1,"end":4}"#);
    assert_refused::<Link>(&json, "schema/minimum", "/answer_span/start");
}

#[test]
fn the_digest_ignores_member_order_and_writing_keeps_it() {
    let [first, second] = [r#"{"b":1,"a":2}"#, r#"{"a":2,"b":1}"#].map(|inner| {
        let record = assert_valid::<Bundle>(&bundle(&format!(r#""extensions":{{"x.y":{inner}}}"#)));
        assert!(String::from_utf8(record.to_vec()).unwrap().contains(inner));
        record.content_digest().unwrap()
    });
    assert_eq!(first, second);
}

#[test]
fn an_integer_that_would_round_has_no_digest() {
    let record = assert_valid::<Bundle>(&bundle(r#""stats":{"characters":9007199254740993}"#));
    let error = record.content_digest().unwrap_err();
    assert_eq!((error.code(), error.pointer()), ("digest/inexact-integer", "/stats/characters"));
    assert!(canonical(&bundle(r#""stats":{"characters":9007199254740994}"#)).contains("740994}"));
}

#[test]
fn numbers_are_canonicalised() {
    let json = bundle(r#""extensions":{"x.y":[-0.0,1e21,1E-7,1.0,-0]}"#);
    assert!(canonical(&json).contains("[0,1e+21,1e-7,1,0]"));
}

#[test]
fn serde_jsons_private_name_for_numbers_is_an_ordinary_member() {
    let inner = r#"{"$serde_json::private::Number":"1"}"#;
    let json = bundle(&format!(r#""extensions":{{"x.y":{inner}}}"#));
    let record: Bundle = serde_json::from_str(&json).unwrap();
    assert!(String::from_utf8(record.to_vec()).unwrap().contains(inner));
    assert_refused::<Bundle>(&bundle(r#""stats":1.5"#), "schema/type", "/stats");
}

#[test]
fn a_failed_union_reports_only_the_branch_of_its_tag() {
    let findings = |schema: schemars::Schema, value: Value| {
        let findings = Validator::new(schema.to_value()).unwrap().violations(&value);
        findings.iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    assert_eq!(
        findings(schemars::schema_for!(Verdict), json!({"verdict": "failed"})),
        [r#"error: the required member "reasons" is missing [schema/required]"#]
    );
    let misspelt = findings(schemars::schema_for!(Runnable), json!({"kind": "bug_fx"}));
    assert!(
        matches!(&misspelt[..], [only] if only.contains(r#"did you mean "bug_fix"?"#)),
        "{misspelt:?}"
    );
}

fn messages(schema: Value, value: Value) -> Vec<String> {
    let findings = Validator::new(schema).unwrap().violations(&value);
    findings.into_iter().map(|finding| finding.message).collect()
}

#[test]
fn a_union_with_no_likeliest_branch_says_why_each_fails() {
    let version = json!({"oneOf": [{"const": "any"}, {"type": "null"}, {"pattern": "^1"}]});
    assert_eq!(
        messages(version, json!("2")),
        [
            r#"found "2", which matches none of the 3 alternatives: expected "any" | expected a match for ^1"#
        ]
    );
    let source = json!({"anyOf": [{"required": ["sdk"]}, {"required": ["git"]}]});
    let [message] = &messages(source, json!({"gti": 1}))[..] else { panic!() };
    assert!(message.ends_with(r#""git" is missing; is "gti" a misspelling?"#), "{message}");
}

#[test]
fn a_missing_tag_does_not_set_off_every_condition() {
    let case = |tag: &str| json!({"if": {"properties": {"type": {"const": tag}}}, "then": {"required": [tag]}});
    let cases = json!([case("a"), case("b")]);
    assert_eq!(
        messages(json!({"required": ["type"], "allOf": cases}), json!({})),
        [r#"the required member "type" is missing"#]
    );
    assert_eq!(messages(json!({"allOf": cases}), json!({})).len(), 2);
}

#[test]
fn a_word_of_just_one_allowed_value_suggests_it() {
    let message = |found| messages(json!({"enum": ["java:maven", "java:gradle"]}), found).remove(0);
    assert!(message(json!("gradle")).ends_with(r#"did you mean "java:gradle"?"#));
    assert!(!message(json!("java")).contains("did you mean"));
}

#[test]
fn patterns_mean_what_ecma_262_says() {
    assert_refused::<Bundle>(&bundle(r#""bundle_id":"ocb_a\n""#), "schema/pattern", "/bundle_id");
    let arabic = bundle(r#""opencontext":"\u0661.\u0660""#);
    assert_refused::<Bundle>(&arabic, "schema/pattern", "/opencontext");
    assert_refused::<Strand>(&strand(r#""id":"a\ufeff""#), "schema/pattern", "/id");
    assert_valid::<Strand>(&strand(r#""id":"a\u0085""#));
}

#[test]
fn format_asserts_only_under_draft_07() {
    assert_valid::<Strand>(&strand(r#""created_at":"yesterday""#));
    let json = link(r#""checked_at":"yesterday""#);
    assert_refused::<Link>(&json, "schema/format", "/checked_at");
    let exported = schemars::schema_for!(Link);
    assert!(!jsonschema::is_valid(exported.as_value(), &serde_json::from_str(&json).unwrap()));
}
