//! The validator's tape and deferred objects read any text as a `Value` does.

use conformance::check;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use trueform_core::codec::{self, to_vec};
use trueform_core::validate::Validator;
use trueform_core::{Limits, Map, Value};

/// Objects with few different names, so that some repeat, and of sizes around those that get an index.
fn generate_json() -> impl Strategy<Value = String> {
    let name = r#""([ab]{0,3}|[a-z]{2,3}|\\u006[12]|a[a-z]{2}b[a-z]{2}a)""#;
    let number = r"-?(0|[1-9][0-9]{0,20})(\.[0-9]{1,20})?(e[+-]?[0-9]{1,3})?";
    let string = r#""([a-z]{0,9}|\\n|\\ud83e(\\udd7e)?)""#;
    prop_oneof![string, number, "true|false|null"].prop_recursive(3, 20, 5, move |value| {
        let format_object = |members: Vec<(String, String)>| {
            let members = members.iter().map(|(name, value)| format!("{name}: {value}"));
            format!("{{{}}}", Vec::from_iter(members).join(","))
        };
        let large =
            (60..70_usize, any::<Index>(), 0..140_usize).prop_map(|(count, index, last)| {
                let mut members =
                    Vec::from_iter((0..count).map(|n| (format!("\"{n}\""), n.to_string())));
                index.get_mut(&mut members).0 = format!("\"{last}\"");
                members
            });
        prop_oneof![
            3 => vec(value.clone(), 0..4).prop_map(|items| format!("[{}]", items.join(","))),
            6 => vec((name, value), 0..5).prop_map(format_object),
            1 => large.prop_map(format_object),
        ]
    })
}

fn assert_readers_agree(json: &[u8], limits: Limits, any_value: &Validator) {
    let json = [b"[", json, b"]"].concat();
    let expected = Value::from_slice_with(&json, limits);
    // Only inside another value are objects deferred.
    let deferred = codec::from_slice::<Vec<Value>>(&json, limits).map(Value::Array);
    let diagnostics = any_value.located(&json, limits);
    match expected {
        Ok(value) => {
            assert_eq!(to_vec(&deferred.unwrap()), to_vec(&value));
            assert_eq!(diagnostics, []);
            let schema = Value::Object(Map::from_iter([("const".into(), value)]));
            assert_eq!(Validator::compile(&schema, "").unwrap().located(&json, limits), []);
        }
        Err(error) => {
            assert_eq!(deferred.unwrap_err().to_string(), error.to_string());
            let finding = error.into();
            assert!(diagnostics.iter().any(|it| it.finding == finding), "{diagnostics:?}");
        }
    }
}

#[test]
fn all_readers_accept_the_same_texts() {
    let any_value = Validator::new(true.into()).unwrap();
    let strict = Limits::DEFAULT.with_depth(3).with_exact_numbers();
    let edit = (any::<Index>(), proptest::sample::select(&br#"",:[]{}\ 0-.e"#[..]));
    check((generate_json(), edit), |(json, (index, byte))| {
        let mut json = json.into_bytes();
        assert_readers_agree(&json, Limits::DEFAULT, &any_value);
        assert_readers_agree(&json, strict, &any_value);
        *index.get_mut(&mut json) = byte;
        assert_readers_agree(&json, Limits::DEFAULT, &any_value);
    });
}

#[test]
fn a_deferred_map_can_be_read_cloned_and_changed() {
    let decode = || {
        let maps = codec::from_slice::<Vec<Map>>(br#"[{"b": {"c": 1}, "a": 2}]"#, Limits::DEFAULT);
        maps.unwrap().remove(0)
    };
    let (original, mut changed) = (decode(), decode());
    assert_eq!((original.len(), original.is_empty()), (2, false));
    assert_eq!(changed.insert("a".into(), 3.into()), Some(2.into()));
    assert_eq!(to_vec(&changed), br#"{"b":{"c":1},"a":3}"#);
    assert_eq!(original.clone()["b"]["c"], 1.into());
    assert_eq!(Vec::from_iter(original.into_iter().map(|(name, _)| name)), ["b", "a"]);
}

#[test]
fn unique_items_of_different_types_are_compared_by_hash() {
    // All pairs of these would take minutes.
    let format_item = |bits: u32| {
        Vec::from_iter((0..15).map(|bit| ["null", "{}"][(bits >> bit & 1) as usize])).join(",")
    };
    let json = format!("[[{}]]", Vec::from_iter((0..1 << 15).map(format_item)).join("],["));
    let validator = Validator::new(serde_json::json!({"uniqueItems": true})).unwrap();
    assert_eq!(validator.located(json.as_bytes(), Limits::DEFAULT), []);
}

#[test]
fn the_members_of_a_large_object_are_found() {
    let names = Vec::from_iter((0..200).map(|number| format!("é{number}")));
    let validator = Validator::new(serde_json::json!({"required": names})).unwrap();
    let members = names[1..].iter().map(|name| format!("\"{}\":0", name.replace('é', "\\u00e9")));
    let json = format!("{{{}}}", Vec::from_iter(members).join(","));
    let [diagnostic] = &validator.located(json.as_bytes(), Limits::DEFAULT)[..] else { panic!() };
    assert!(diagnostic.finding.message.starts_with("the required member \"é0\" is missing"));
}
