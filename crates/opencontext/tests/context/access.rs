//! A bundle has no object that the bundle itself shows its consumer must not get.

use opencontext::{
    Builder, Bundle, ContextObject, Exclusion, ExclusionReason, Filter, Record, Verified,
};
use serde_json::{Value, json};

/// The code that `Builder` refuses an object with `members` with. `check` must report the same one.
fn get_error_code(consumer: &Value, members: &Value) -> Option<&'static str> {
    let parse_object = |mut members: Value| -> ContextObject {
        (members["id"], members["type"]) = (json!("a"), json!("note"));
        serde_json::from_value(members).unwrap()
    };
    let build = |members: Value| {
        let builder = Builder::new(serde_json::from_value(consumer.clone()).unwrap());
        builder.object(parse_object(members)).build(Default::default())
    };
    let mut bundle = build(json!({})).unwrap();
    bundle.objects[0].extra = parse_object(members.clone()).extra;
    let seal = bundle.compute_seal().unwrap();
    (bundle.digest, bundle.bundle_id) = (seal.into(), seal.bundle_id());
    let code = build(members.clone()).err().map(|error| error.code());
    assert_eq!(Vec::from_iter(bundle.check().iter().map(|it| it.code)), Vec::from_iter(code));
    assert_eq!(bundle.seal().err().map(|error| error.code()), code);

    // A stored bundle still verifies, but the object reaches no prompt and no filtered bundle.
    let stored = Verified::from_slice(&bundle.to_vec()).unwrap();
    assert_eq!(stored.to_markdown().contains("id: a;"), code.is_none());
    assert_eq!(stored.filter(&Filter::default()).unwrap().0.objects.is_empty(), code.is_some());
    code
}

#[test]
fn permissions_apply_to_the_id_and_roles_of_the_consumer() {
    let agent = json!({"type": "agent", "id": "bot", "roles": ["base", "support.eu"]});
    let local = json!({"type": "human", "id": "local"});
    for (permissions, is_denied) in [
        (json!({"deny": ["bot"]}), true),
        (json!({"deny": ["base"], "read": ["bot"]}), true),
        (json!({"deny": ["*"]}), true),
        (json!({"deny": ["support.*"]}), true),
        (json!({"deny": "bot"}), true),
        (json!({"deny": ["base.*"]}), true),
        (json!({"read": ["bot.*"]}), false),
        (json!({"read": ["hr", "support"]}), true),
        (json!({"deny": ["hr", "sup.*", "b*"], "read": []}), false),
        (json!({"read": ["hr", "support.*"]}), false),
        (json!({"read": ["*"], "write": ["hr"]}), false),
    ] {
        let members = json!({"permissions": permissions});
        let expected = is_denied.then_some("opencontext/denied-object");
        assert_eq!(get_error_code(&agent, &members), expected, "{members}");
        assert_eq!(get_error_code(&local, &members), None, "{members}");
    }
    let local_with_role = json!({"type": "human", "id": "local", "roles": ["base"]});
    assert!(get_error_code(&local_with_role, &json!({"permissions": {"read": ["hr"]}})).is_some());
}

#[test]
fn an_unapproved_or_unredacted_object_is_refused() {
    let consumer = json!({"type": "human", "id": "local"});
    let require = |minimum: u64| {
        let approvers = json!([{"role": "legal"}, {"role": "sales"}, {"id": "u1"}]);
        json!({"required": true, "roles": ["legal"], "minimum": minimum, "approved_by": approvers})
    };
    let unapproved = Some("opencontext/unapproved-object");
    for (members, expected) in [
        (json!({"status": "draft"}), unapproved),
        (json!({"status": "pending", "approval": {"required": false}}), unapproved),
        (json!({"status": "retired"}), unapproved),
        (json!({"status": "rejected", "approval": require(1)}), unapproved),
        (json!({"status": "approved", "approval": {"required": true}}), unapproved),
        (json!({"approval": require(3)}), unapproved),
        (json!({"status": "draft", "approval": require(2)}), None),
        (json!({"status": "accepted", "redact": []}), None),
        (json!({"redact": [{"path": "card"}]}), Some("opencontext/unredacted-object")),
    ] {
        assert_eq!(get_error_code(&consumer, &members), expected, "{members}");
    }
}

#[test]
fn an_object_that_is_listed_as_out_of_scope_is_refused() {
    let reference = crate::sealed("ferry-deck");
    let build = |reason| {
        let object = reference.objects[0].clone();
        let builder = Builder::new(reference.consumer.clone());
        builder
            .exclusion(Exclusion::new(object.id.clone(), reason))
            .object(object)
            .build(Default::default())
    };
    assert_eq!(build(ExclusionReason::NotInScope).unwrap_err().code(), "opencontext/denied-object");

    // Dropping the exclusions must not make the object look permitted.
    let mut bundle = build(ExclusionReason::Outranked).unwrap();
    bundle.excluded.as_mut().unwrap()[0].reason = ExclusionReason::NotInScope;
    assert_eq!(bundle.retain(|_| true).unwrap().len(), 1);
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn the_reference_resolves_no_object_that_is_refused() {
    let path = conformance::corpus().join("opencontext/resolution/random.jsonl");
    let mut object_count = 0;
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let project: Value = serde_json::from_str(line).unwrap();
        for request in project["requests"].as_array().into_iter().flatten() {
            // The corpus leaves out the time and the messages, which the schema requires.
            let mut draft = request["bundle"].clone();
            (draft["generated_at"], draft["warnings"]) = (json!(""), json!([]));
            let bundle =
                Bundle::from_draft(draft.to_string().as_bytes(), Default::default()).unwrap();
            object_count += bundle.objects.len();
            let exclusions = bundle.excluded.into_iter().flatten();
            let builder = exclusions.fold(Builder::new(bundle.consumer), Builder::exclusion);
            builder.objects(bundle.objects).build(Default::default()).unwrap();
        }
    }
    assert!(object_count > 1000, "{object_count}");
}
