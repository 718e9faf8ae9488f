//! Other formats than JSON give back what they were given, or an error.

use std::fmt::Debug;

use opencontext::{Bundle, Verified};
use proptest::strategy::Strategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use trueform_core::strategy::Sampler;
use trueform_core::{Map, Record, Text, Value};

crate::for_each_format!(every_case_comes_back);

/// What YAML, CBOR, MessagePack and TOML give back.
fn round_trips<T: Serialize + DeserializeOwned>(value: &T) -> [Result<T, String>; 4] {
    fn shown(error: impl Debug) -> String {
        format!("{error:?}")
    }
    let mut cbor = Vec::new();
    [
        serde_saphyr::to_string(value)
            .map_err(shown)
            .and_then(|it| serde_saphyr::from_str(&it).map_err(shown)),
        ciborium::into_writer(value, &mut cbor)
            .map_err(shown)
            .and_then(|()| ciborium::from_reader(&cbor[..]).map_err(shown)),
        rmp_serde::to_vec(value)
            .map_err(shown)
            .and_then(|it| rmp_serde::from_slice(&it).map_err(shown)),
        toml::to_string(value).map_err(shown).and_then(|it| toml::from_str(&it).map_err(shown)),
    ]
}

fn assert_comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let [yaml, cbor, message_pack, toml] = round_trips(value);
    for back in [yaml, cbor, message_pack] {
        assert_eq!(back.as_ref(), Ok(value));
    }
    toml.iter().for_each(|back| assert_eq!(back, value));
}

fn every_case_comes_back<T: Record>() {
    let file = std::fs::File::open(format!("cases/{}/valid.jsonl", T::FORMAT)).unwrap();
    T::read_lines(file).for_each(|record| assert_comes_back(&record.unwrap()));
}

#[test]
fn samples_of_the_other_formats_come_back() {
    use opencontext::strategy::documents;
    fn assert_all(strategy: impl Strategy<Value: Record>) {
        let mut sampler = Sampler::new(1);
        (0..20).for_each(|_| assert_comes_back(&sampler.draw(&strategy).unwrap()));
    }
    assert_all(braid_model::strategy::beads_line(3));
    assert_all(documents::manifest());
    assert_all(documents::object());
    assert_all(documents::role());
    assert_all(documents::decision());
    assert_all(documents::provenance());
    assert_all(documents::diagnostic());
    assert_all(documents::audit_event());
    assert_all(spec_model::strategy::project());
    assert_all(spec_model::strategy::document());
    assert_all(spec_model::strategy::search_results());
    assert_all(spec_model::strategy::proposal());
}

#[test]
fn a_long_string_or_name_comes_back() {
    let long = "é long\n".repeat(2000);
    assert_comes_back(&Map::<Text, Text>::from_iter([("a".into(), long.as_str().into())]));
    let [_, cbor, ..] =
        round_trips(&Map::<Text, Value>::from_iter([(long.as_str().into(), 1.into())]));
    assert!(cbor.unwrap().contains_key(&long));
}

#[test]
fn a_seal_survives_each_format() {
    assert_comes_back(&Verified::from_file("../crates/opencontext/samples/support.json").unwrap());
}

#[test]
fn what_a_format_cannot_hold_is_an_error() {
    let mut bundle = Bundle::from_file("../crates/opencontext/samples/support.json").unwrap();
    bundle.extensions = Some(Map::from_iter([("x.y".parse().unwrap(), Value::Null)]));
    assert!(toml::to_string(&bundle).is_err());
    for number in ["18446744073709551617", "0.10000000000000000001"] {
        let value: Value = format!(r#"{{"a":{number}}}"#).parse().unwrap();
        assert!(rmp_serde::to_vec(&value).is_err());
        round_trips(&value).into_iter().flatten().for_each(|back| assert_eq!(back, value));
    }
}
