//! YAML as JSON.

use trueform_core::{Limits, rules, source};
use trueform_load::syntax::{Document, ParseOptions, Syntax, parse_documents};

fn parse_yaml(text: &str) -> Vec<Result<Document, Box<trueform_core::Diagnostic>>> {
    parse_documents(text.as_bytes(), Syntax::Yaml, Limits::DEFAULT, ParseOptions::default())
}

/// The JSON of each document, or the code and the text of its fault.
fn read(text: &str) -> String {
    let show = |document: Result<Document, Box<trueform_core::Diagnostic>>| match document {
        Ok(document) => String::from_utf8(document.json().into()).unwrap(),
        Err(fault) => format!("{}@{}", fault.finding.code, &text[fault.span]),
    };
    parse_yaml(text).into_iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn scalars_have_the_types_of_yaml_1_2() {
    for (yaml, json) in [
        (
            "[no, on, 2026-01-01, 1_000, 1:30, 0b1, ., e3, 1e, +]",
            r#"["no","on","2026-01-01","1_000","1:30","0b1",".","e3","1e","+"]"#,
        ),
        (
            "[~, Null, TRUE, 'true', !!str 1, ! 2, !!int '3', !Ref 4]",
            r#"[null,null,true,"true","1","2",3,4]"#,
        ),
        ("[007, +1, -.5, 1., 1.E+3, 0x1F, 0o17]", "[7,1,-0.5,1.0,1.0E+3,31,15]"),
        ("0.12345678901234567890123", "0.12345678901234567890123"),
        ("1: a\nb:\n", r#"{"1":"a","b":null}"#),
        ("a: |\r\n  b\r\n", r#"{"a":"b\n"}"#),
    ] {
        assert_eq!(read(yaml), json);
    }
}

#[test]
fn own_keys_beat_merged_ones_and_earlier_ones_beat_later() {
    let text = "[&a {x: 1, y: 1}, &b {y: 2, z: 2}, {<<: [*a, *b], x: 3}, *a, {'<<': 1}]";
    assert_eq!(
        read(text),
        r#"[{"x":1,"y":1},{"y":2,"z":2},{"x":3,"y":1,"z":2},{"x":1,"y":1},{"<<":1}]"#
    );
}

#[test]
fn a_stream_goes_on_after_what_json_cannot_hold() {
    assert_eq!(
        read("---\n1\n---\n.inf\n---\n[a]: b\n---\n<<: 2\n---\n"),
        "1 yaml/not-json@.inf yaml/not-json@[a] yaml/not-json@2"
    );
    assert_eq!(read("1\n---\n[\n---\n2"), "1 yaml/syntax@");
    assert_eq!(read("# nothing\n"), "null");
}

#[test]
fn aliases_meet_a_limit() {
    let levels = |item: &str| {
        (1..40)
            .map(|at| format!("- &a{at} {}\n", item.replace('N', &(at - 1).to_string())))
            .collect::<String>()
    };
    for item in ["[*aN, *aN]", "{<<: [*aN, *aN]}"] {
        assert!(read(&format!("- &a0 {{}}\n{}", levels(item))).starts_with("yaml/alias-limit"));
    }
    assert!(
        read("&a [*a]").starts_with("limit/depth")
            && read("&a {<<: *a}").starts_with("limit/depth")
    );
}

#[test]
fn a_fault_is_placed_in_the_yaml() {
    let text = "\u{feff}é: 1\n---\né: &x [1, 'two']\nb: *x\n";
    let document = parse_yaml(text).remove(1).unwrap();
    let findings = ["/b", "/b/1"].map(|pointer| rules::TYPE.at(pointer, ""));
    let mut faults = source::locate(document.json(), findings.into());
    document.map_spans(&mut faults);
    assert_eq!(
        faults.into_iter().map(|fault| &text[fault.span]).collect::<Vec<_>>(),
        ["'two'", "*x"]
    );
}

#[test]
fn a_wrong_type_says_how_to_spell_the_scalar() {
    for (text, rule, expected, advice) in [
        ("3.10", &rules::TYPE, "a string or null", "; put it in quotes"),
        ("3.10", &rules::ENUM, r#"one of "3.9", "3.10""#, "; put it in quotes"),
        ("3.8", &rules::ENUM, r#"one of "3.9", "3.10""#, ""),
        ("No", &rules::TYPE, "a boolean", "; YAML 1.2 spells it `false`"),
        ("'true'", &rules::TYPE, "a boolean", "; remove the quotes"),
        ("'80'", &rules::TYPE, "an integer", "; remove the quotes"),
        ("'1.5'", &rules::TYPE, "an integer", ""),
        ("[1]", &rules::TYPE, "a string", ""),
        ("~", &rules::TYPE, "a string", ""),
    ] {
        let document = parse_yaml(text).remove(0).unwrap();
        let message = format!("found it, expected {expected}");
        let mut faults = source::locate(document.json(), vec![rule.at("", &message)]);
        document.map_spans(&mut faults);
        assert_eq!(faults[0].finding.message, message + advice, "{text}");
    }
}

#[test]
fn a_syntax_error_says_what_to_change() {
    for (text, words) in [
        ("a: Note: b", "quote the value"),
        ("a: [1, 2\nb: 2", "close the `[`"),
        ("a:\n    b: 1\n  c: 2", "lines up with the keys"),
        ("a:\n  - x\n  b: 2", "lines up with the items"),
        ("a: - x", "move the `-`"),
        ("a: 1\nb\nc: 2", "expected `:`"),
        ("a:\n\tb: 1", "found a tab"),
        ("a: *.js", "starts with `*`"),
        (r#"a: "C:\dir""#, r"write `\\`"),
        ("a: 'x' y", "after the closing quote"),
        ("a: @x/y", "'@' needs quotes"),
        ("a: {{ b }}", "template"),
        ("```yaml\na: 1\n```", "code fence"),
        ("a: 1\nb:\u{a0}2\nc: 3", "no-break space"),
        ("a:\u{a0}1\nb: 2", "no-break space"),
    ] {
        let fault = parse_yaml(text).remove(0).unwrap_err();
        assert!(fault.finding.message.contains(words), "{text}: {}", fault.finding);
    }
}

#[test]
fn a_core_tag_must_fit_its_node() {
    let valid = "[!!int -1, !!int 0x1F, !!float 1, !!float '.5', !!bool True, !!null '', !!str ~, \
        !!seq [], !!map {}, !Own {}]";
    assert_eq!(read(valid), r#"[-1,31,1,0.5,true,null,"~",[],{},{}]"#);
    for text in [
        "a: !!int abc",
        "a: !!int 1.5",
        "a: !!int true",
        "a: !!int",
        "a: !!float 0x1F",
        "a: !!bool yes",
        "a: !!bool 1",
        "a: !!null 0",
        "a: !!str [1]",
        "a: !!seq {}",
        "a: !!map []",
        "a: !!map x",
        "!!int a: 1",
        "a: !<tag:yaml.org,2002:int> x",
        "!!int",
    ] {
        let result = read(&format!("{text}\n---\n2"));
        assert!(
            result.starts_with("yaml/tag-mismatch") && result.ends_with(" 2"),
            "{text}: {result}"
        );
    }
}

#[test]
fn hexadecimal_and_octal_integers_keep_every_digit() {
    let two_to_the_132 = "5444517870735015415413993718908291383296";
    assert_eq!(read(&format!("0x1{}", "0".repeat(33))), two_to_the_132);
    assert_eq!(read(&format!("0o1{}", "0".repeat(44))), two_to_the_132);
    assert_eq!(read(&format!("[0x00, 0x{}f]", "0".repeat(9000))), "[0,15]");
    assert!(read(&format!("0x{}", "f".repeat(9000))).starts_with("json/number-range"));
}

#[test]
fn quoted_only_characters_are_read_inside_quotes_and_refused_elsewhere() {
    for character in ['\u{7f}', '\u{80}', '\u{9f}', '\u{fffe}', '\u{ffff}'] {
        let expand = |text: &str| text.replace('X', &character.to_string());
        for (text, expected) in [
            (r#"a: "X~\x7e^éè€X""#, r#"{"a":"X~~^éè€X"}"#),
            (
                "a: !t &b 'it''s X\n  X\n\n  '\nc: ['X': *b]",
                r#"{"a":"it's X X\n","c":[{"X":"it's X X\n"}]}"#,
            ),
            ("\u{feff}'X': {\"X\": 1}\n---\n- 'X': 2", r#"{"X":{"X":1}} [{"X":2}]"#),
        ] {
            assert_eq!(read(&expand(text)), expand(expected));
        }
        for text in ["a: X", "a: |\n  X", "# X\n'a': 1", "a: 'b' # X", "&X 'a'", "# X", r#""\X""#] {
            assert!(read(&expand(text)).ends_with("yaml/syntax@"), "{text}");
        }
    }
    assert_eq!(read("'\u{1}'"), "yaml/syntax@");
}

#[test]
fn continuation_lines_must_be_indented() {
    let closed = "k: [\n  1,\n]\n";
    for text in ["a: [x,\nY]", "a: {x: 1,\nY: 2}", "a: \"x\nY\"", "a:\n  b: 'x\n  Y'", "- [x\nY]"] {
        for text in [text.to_owned(), format!("{closed}---\n{closed}---\n{text}")] {
            let error = parse_yaml(&text).pop().unwrap().unwrap_err();
            assert_eq!(error.finding.code, "yaml/syntax");
            assert!(text[error.span.start..].starts_with('Y'), "{text}: {error:?}");
        }
    }
    assert_eq!(read("a:\n  b: [\n    1\n]"), "yaml/syntax@");
}

#[test]
fn a_closing_bracket_may_be_in_the_column_of_its_key() {
    let text =
        "1\n---\na: &x [\n  1, # one\n]\nb:\n  - c: [{\n      d: *x\n    }]\ne: |\n  }\n  f\n";
    assert_eq!(read(text), r#"1 {"a":[1],"b":[{"c":[{"d":[1]}]}],"e":"}\nf\n"}"#);
}

#[test]
fn thousands_of_merges_of_one_mapping_are_read() {
    let members: String = (0..100).map(|index| format!("  setting_{index}: value\n")).collect();
    let text = format!("- &base\n{members}{}", "- <<: *base\n".repeat(3000));
    assert_eq!(read(&text).matches("setting_99").count(), 3001);
}

#[test]
fn merging_can_be_turned_off() {
    let options = ParseOptions { merges_keys: false, splits_lists: false };
    let document =
        parse_documents(b"<<: {a: 1}", Syntax::Yaml, Limits::DEFAULT, options).remove(0).unwrap();
    assert_eq!(document.json(), br#"{"<<":{"a":1}}"#);
}
