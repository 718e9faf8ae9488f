//! What a service takes in and sends out.

use std::error::Error;

use opencontext::{Bundle, Verified};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use spec_model::{ClientError, Request};
use trueform_core::Record;

const BUNDLE: &str = include_str!("../../../crates/opencontext/samples/support.json");

/// Its JSON, which must be valid for its schema.
fn served<T: Serialize + JsonSchema>(value: &T) -> Value {
    let json = serde_json::to_value(value).unwrap();
    jsonschema::validate(schemars::schema_for!(T).as_value(), &json).unwrap();
    json
}

#[test]
fn errors_findings_and_diffs_are_json() {
    let error = Bundle::from_slice(b"\n []").unwrap_err();
    let finding = json!({
        "pointer": "", "severity": "error", "code": "schema/type", "message": "found an array, expected an object"
    });
    assert_eq!(served(error.finding()), finding);
    assert_eq!((&served(&error)["line"], &served(&error)["code"]), (&json!(2), &finding["code"]));

    let old: Bundle = BUNDLE.parse().unwrap();
    let diff = served(&old.diff(&Bundle { objects: old.objects[1..].into(), ..old.clone() }));
    assert_eq!((&diff["material"], &diff["changes"][0]["kind"]), (&json!(true), &json!("removed")));
    assert_eq!(diff["changes"][0].get("after"), None);

    let fixed =
        bug_model::output::read(include_bytes!("../../../crates/bug-model/samples/fixed.json"))
            .unwrap();
    assert_eq!(served(&fixed.status())["support"], "supported");
}

#[test]
fn serde_verifies_a_bundle() {
    let verified: Verified = serde_json::from_str(BUNDLE).unwrap();
    assert_eq!(served(&verified), serde_json::from_str::<Value>(BUNDLE).unwrap());
    let mut changed = verified.to_value();
    changed["objects"][0]["content"] = "Refund everything.".into();
    let error = serde_json::from_value::<Verified>(changed.clone()).unwrap_err();
    assert!(error.to_string().contains("digest"), "{error}");
    assert_eq!(Verified::from_value(&changed).unwrap_err().pointer(), "/digest");

    let longer = verified.to_value().to_string().replacen(
        r#""included":2"#,
        r#""included":2.0000000000000000001"#,
        1,
    );
    assert!(serde_json::from_str::<Bundle>(&longer).is_err());
    assert!(serde_json::from_str::<Verified>(&longer).is_err());
}

#[test]
fn a_reply_is_read_with_its_status() {
    let read = |status, body: &str| Request::spaces().read_with_status(status, body.as_bytes());
    assert!(read(200, r#"{"data":{"spaces":[]}}"#).is_ok());
    assert!(matches!(
        read(500, r#"{"data":{"spaces":[]}}"#),
        Err(ClientError::Server { status: 500, .. })
    ));
    assert!(matches!(read(502, "<html>"), Err(ClientError::NotGraphQl { status: 502, .. })));
    assert!(matches!(read(200, r#"{"data":{"spaces":1}}"#), Err(ClientError::Data(_))));
    let refused = read(401, r#"{"errors":[{"message":"no token"}]}"#).unwrap_err();
    assert_eq!(refused.source().unwrap().to_string(), "no token");
    assert_eq!(
        served(&refused),
        json!({"message": "the server failed the request with status 401: no token"})
    );
}
