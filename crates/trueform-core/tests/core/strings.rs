//! The types for `format`.

use trueform_core::strings::*;

fn assert_verdicts<T: Formatted>(valid: &[&str], invalid: &[&str]) {
    valid.iter().for_each(|text| assert!(T::is_valid(text), "{} refuses {text:?}", T::FORMAT));
    invalid.iter().for_each(|text| assert!(!T::is_valid(text), "{} accepts {text:?}", T::FORMAT));
}

#[test]
fn each_format_accepts_only_its_grammar() {
    assert_verdicts::<Date>(&["2024-02-29"], &["2026-02-29", "2026-1-31", "2026-01-31T"]);
    assert_verdicts::<Time>(&["15:59:60-08:00", "09:30:00.5z"], &["09:30:00", "22:59:60Z"]);
    assert_verdicts::<Duration>(&["P3W", "P1Y2M3DT4H", "PT9S"], &["P", "P3WT1H", "P1DT", "P1H"]);
    assert_verdicts::<Email>(&["a+b@c.d", "\"a b\"@[IPv6:::1]"], &["a..b@c", "é@c", "a@-c", "a"]);
    assert_verdicts::<Hostname>(&["a-1.b", "xn--caf-dma.fr"], &["a.", "a_b", "xn--ls8h", "xn--a-"]);
    assert_verdicts::<HostnameRfc1034>(&["xn--ls8h"], &["", "-a"]);
    assert_verdicts::<Uri>(&["urn:a", "a://[::1]/?b#c"], &["/a", "a:é", "a:%g0"]);
    assert_verdicts::<IriReference>(&["/é", ""], &["a b", "\\"]);
    assert_verdicts::<UriTemplate>(&["/a{?b,c:3}{/d*}"], &["{a,}", "{a", "{a:0}", "%"]);
    let uuid = "0123abcd-ABCD-0000-0000-000000000000";
    assert_verdicts::<Uuid>(
        &[uuid],
        &[&uuid[1..], &uuid.replace('a', "g"), &uuid.replace('-', "")],
    );
    assert_verdicts::<JsonPointer>(&["", "/a~0~1/"], &["a", "/~", "/~2"]);
    assert_verdicts::<RelativeJsonPointer>(&["0#", "10/a"], &["", "01", "1a"]);
    assert_verdicts::<Regex>(&[r"^[\!-\/]\<\p{L}$"], &["(", "a]", r"\e", "\\"]);
}

#[test]
fn international_names_are_checked() {
    assert_verdicts::<IdnHostname>(&["café.fr", "l·l"], &["a·l", "☃.net", "é-"]);
    assert_verdicts::<IdnEmail>(&["zoë@café.fr"], &["zoë@☃", "zoë"]);
}
