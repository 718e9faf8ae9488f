//! Our cursor reads any bytes as serde_json does.

use conformance::{assert_reads_as_serde_json, check};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

/// JSON whose names, strings and white space have lengths on both sides of each size of chunk.
fn json() -> impl Strategy<Value = String> {
    let string = r#""([a-z é]{0,40}|[a-z]{0,70}(\\[n"\\/]|\\u00e9|\\ud83e\\udd7e|🥾)[a-z]{0,20})""#;
    let number = r"-?(0|[1-9][0-9]{0,21})(\.[0-9]{1,3})?([eE][+-]?[0-9])?";
    let space = r"( |\n {0,20}|\r\n\t{0,3})?";
    prop_oneof![string, number, "true|false|null"].prop_recursive(3, 20, 5, move |value| {
        let item =
            (space, value, space).prop_map(|(before, value, after)| before + &value + &after);
        let member = (space, string, " ?:", item.clone())
            .prop_map(|parts| <[String; 4]>::from(parts).concat());
        prop_oneof![
            vec(item, 0..4).prop_map(|items| format!("[{}]", items.join(","))),
            vec(member, 0..5).prop_map(|members| format!("{{{}}}", members.join(","))),
        ]
    })
}

#[test]
fn json_with_or_without_a_wrong_byte_is_read_as_by_serde_json() {
    let byte =
        prop_oneof![proptest::sample::select(&br#"",:[]{}\ 0-.e"#[..]), 0..0x20_u8, any::<u8>()];
    check((json(), vec((any::<Index>(), byte, 0..3), 8)), |(json, edits)| {
        assert_reads_as_serde_json(json.as_bytes());
        for (at, byte, kind) in edits {
            let (at, mut edited) = (at.index(json.len()), json.clone().into_bytes());
            match kind {
                0 => edited[at] = byte,
                1 => edited.insert(at, byte),
                _ => _ = edited.remove(at),
            }
            assert_reads_as_serde_json(&edited);
            assert_reads_as_serde_json(&edited[..at]);
        }
    });
}

#[test]
fn any_bytes_are_read_as_by_serde_json() {
    check(vec(any::<u8>(), 0..8), |bytes| assert_reads_as_serde_json(&bytes));
}
