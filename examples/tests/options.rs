//! How types behave that were generated with the last entry of trueform.toml.

use std::net::Ipv4Addr;
use std::path::Path;

use trueform_core as runtime;

use options::{Cat, Either, Failure, Maybe, Mode, NotFound, Pet, Ratio, Record, Root, Scalar};

mod options {
    include!(concat!(env!("OUT_DIR"), "/options.rs"));
}

/// It has neither `Eq` nor `Hash`.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Point {
    x: f64,
}

#[test]
fn replaced_types_round_trip_in_every_container() {
    let json = r#"{"address":"10.0.0.1","nullable":null,"unique":["10.0.0.2"],"by_name":{"a":{"x":0.5}},"pair":["10.0.0.3",true],"either":"10.0.0.4","path":"a/b","count":18446744073709551616}"#;
    let root: Root = json.parse().unwrap();
    assert_eq!(root.address, Some(Ipv4Addr::new(10, 0, 0, 1)));
    assert_eq!(root.nullable, Maybe::Null);
    assert!(root.unique.as_ref().unwrap()[0].is_private());
    assert_eq!(root.by_name.as_ref().unwrap()["a"].x, 0.5);
    assert!(root.pair.as_ref().unwrap().0.is_private());
    assert_eq!(root.either, Some(Either::Address(Ipv4Addr::new(10, 0, 0, 4))));
    assert_eq!(String::from_utf8(root.to_vec()).unwrap(), json);
    assert_eq!(serde_json::to_string(&root).unwrap(), json);
    assert_eq!(serde_json::from_str::<Root>(json).unwrap(), root);
    assert!(Root::default() < root);
}

#[test]
fn the_assertions_of_a_replaced_type_are_checked() {
    for (json, expected) in [
        (r#"{"address": "11.0.0.1"}"#, ("schema/pattern", "/address")),
        (r#"{"address": "10.x"}"#, ("schema/type", "/address")),
        (r#"{"unique": ["10.0.0.1", "10.0.0.1"]}"#, ("schema/uniqueItems", "/unique/1")),
        (r#"{"by_name": {"a": {"x": -1}}}"#, ("schema/minimum", "/by_name/a/x")),
    ] {
        let error = json.parse::<Root>().unwrap_err();
        assert_eq!((error.code(), error.pointer()), expected, "{json}");
        assert!(serde_json::from_str::<Root>(json).is_err(), "{json}");
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_type_that_cannot_serialize_itself_is_an_error() {
    let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xff");
    let root = Root { path: Some(path.into()), ..Root::default() };
    assert!(serde_json::to_string(&root).is_err() && root.content_digest().is_err());
}

#[test]
fn defaults_are_returned_and_not_written() {
    let mut root = Root::default();
    assert_eq!(root.path_or_default().unwrap(), Path::new("/tmp"));
    assert_eq!((root.ratio_or_default().get(), root.mode_or_default()), (0.5, Mode::Slow));
    assert_eq!((root.label_or_default(), root.ports_or_default()), (Some("none"), &[80][..]));
    assert_eq!(root.retry_or_default().count, Some(2));
    assert_eq!(root.to_vec(), b"{}");

    (root.label, root.mode) = (Maybe::Null, Some(Mode::Fast));
    assert_eq!((root.label_or_default(), root.mode_or_default()), (None, Mode::Fast));
}

#[test]
fn a_bounded_number_acts_as_a_plain_one() {
    let ratio = Ratio::try_from(0.25).unwrap();
    assert!(ratio == 0.25 && ratio < 1 && ratio.partial_cmp(&f64::NAN).is_none());
    assert_eq!((ratio.to_string(), ratio * 2.0), ("0.25".into(), 0.5));
    assert!(Ratio::try_from(1.5).is_err());
}

#[test]
fn a_value_becomes_the_narrowest_variant() {
    let parse = |json: &str| json.parse::<Failure>().unwrap();
    assert!(matches!(parse(r#"{"code": 404, "text": "gone"}"#), Failure::NotFound(_)));
    assert!(matches!(parse(r#"{"code": 500}"#), Failure::Generic(_)));
    let scalars = ["1", "1.5", r#""ab""#, r#""abc""#].map(|json| json.parse::<Scalar>().unwrap());
    assert!(matches!(
        scalars,
        [Scalar::Integer(_), Scalar::Number(_), Scalar::Short(_), Scalar::Any(_)]
    ));
}

#[test]
fn a_constant_is_required_and_written() {
    assert_eq!((NotFound::CODE, NotFound::default().to_vec()), (404, br#"{"code":404}"#.into()));
    let get_code = |json: &str| json.parse::<NotFound>().unwrap_err().code().to_owned();
    assert_eq!(["{}", r#"{"code": 405}"#].map(get_code), ["schema/required", "schema/const"]);
}

#[test]
fn a_constructor_sets_a_defaulted_tag() {
    assert_eq!(Pet::new(Cat::default().into()).unwrap().to_vec(), br#"{"kind":"cat"}"#);
}
