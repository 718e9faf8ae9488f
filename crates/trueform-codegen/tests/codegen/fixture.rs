//! The types that stand for constraints, as the user of `xtask/fixture` sees them.

use trueform_core::{IntegerLiteral, Map, Record, Text, codec};
use xtask_fixture::{Parcel, Sender, SenderDoorOrLocker, SenderEmailOrPhone, SenderIdOrName};

fn write_json(sender: &Sender) -> String {
    String::from_utf8(codec::to_vec(sender)).unwrap()
}

#[test]
fn a_choice_keeps_its_count_of_members() {
    let mut sender = Sender::new(SenderEmailOrPhone::from_email("a@b"), SenderIdOrName::Id(7));
    assert_eq!(sender.email_or_phone.take_email().unwrap_err().code(), "schema/anyOf");
    assert_eq!(write_json(&sender), r#"{"id":7,"email":"a@b"}"#);

    sender.email_or_phone.set_phone(None);
    assert_eq!(sender.email_or_phone.take_email().unwrap(), Some("a@b".into()));
    sender.id_or_name = SenderIdOrName::Name("Ida".into());
    sender.door_or_locker = Some(SenderDoorOrLocker::Locker(3));
    assert_eq!(write_json(&sender), r#"{"name":"Ida","phone":null,"locker":3}"#);
}

#[test]
fn a_member_goes_only_in_the_map_of_its_pattern() {
    let mut sender = Sender::new(SenderEmailOrPhone::from_email("a@b"), SenderIdOrName::Id(7));
    assert!(sender.x_members.insert("z", "text").is_err());
    assert!(sender.extra.insert("x-a", 1).is_err());
    sender.x_members.insert("x-a", "text").unwrap();
    sender.matching.insert("b", true).unwrap();
    sender.extra.insert("f", 1).unwrap();

    let mut parcel = Parcel::new("NL-42".parse().unwrap(), "Ida".parse().unwrap());
    parcel.sender = Some(sender);
    let expected = r#"{"code":"NL-42","reader":"Ida","sender":{"b":true,"email":"a@b","f":1,"id":7,"x-a":"text"}}"#;
    assert_eq!(String::from_utf8(parcel.canonical_json().unwrap()).unwrap(), expected);
    assert_eq!(Parcel::from_slice(expected.as_bytes()).unwrap(), parcel);
}

#[test]
fn errors_have_the_code_and_the_pointer_of_the_validator() {
    for (members, expected_code) in [
        (r#""email": "a""#, "schema/oneOf"),
        (r#""email": "a", "id": 1, "name": "b""#, "schema/oneOf"),
        (r#""id": 1"#, "schema/anyOf"),
        (r#""email": "a", "id": 1, "door": true, "locker": 1"#, "schema/not"),
        (r#""email": "a", "id": 65536"#, "schema/maximum"),
        (r#""email": "a", "id": 1, "x-a": 1"#, "schema/type"),
    ] {
        let json = format!(r#"{{"code": "NL-42", "reader": "Ida", "sender": {{{members}}}}}"#);
        let error = Parcel::from_slice(json.as_bytes()).unwrap_err();
        let [finding] = &Parcel::validate(json.as_bytes())[..] else { panic!("{json}") };
        assert_eq!((error.code(), error.pointer()), (expected_code, &*finding.pointer), "{json}");
        assert_eq!(finding.code, expected_code);
    }
}

#[test]
fn a_draft_4_integer_with_a_point_is_located_in_a_collection() {
    let json = br#"{"a": [1, null, 2.0]}"#;
    let decode = codec::from_slice::<IntegerLiteral<Map<Text, Vec<Option<u8>>>>>;
    let error = decode(json, trueform_core::Limits::DEFAULT).unwrap_err();
    assert_eq!((error.code(), error.pointer()), ("schema/type", "/a/2"));
}
