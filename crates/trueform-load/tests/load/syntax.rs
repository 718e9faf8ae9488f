//! TOML, JSONC, JSON5 and front matter as JSON.

use std::path::Path;

use trueform_core::{Limits, rules};
use trueform_load::syntax::{Document, ParseOptions, Syntax};

/// The JSON of `text`, or the code and the text of its error.
fn convert(syntax: Syntax, text: &str) -> String {
    match Document::parse(text.as_bytes(), syntax, Limits::DEFAULT, ParseOptions::default()) {
        Ok(document) => String::from_utf8(document.json().into()).unwrap(),
        Err(error) => format!("{}@{}", error.finding.code, &text[error.span]),
    }
}

fn assert_conversions(syntax: Syntax, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(convert(syntax, text), *expected, "{text}");
        let windows_text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(convert(syntax, &windows_text), *expected, "{windows_text:?}");
    }
}

#[test]
fn toml_keeps_its_order_and_its_digits() {
    assert_conversions(
        Syntax::Toml,
        &[
            ("", "{}"),
            ("z = 1\n[[b]]\nc.d = 'é'\n[[b]]\n[a]", r#"{"z":1,"b":[{"c":{"d":"é"}},{}],"a":{}}"#),
            ("a = [+1_000, 0xff, 0o17, 0b11, -0]", r#"{"a":[1000,255,15,3,-0]}"#),
            (
                "a = [+1.10, 1e0_6, 0.10000000000000000001]",
                r#"{"a":[1.10,1e06,0.10000000000000000001]}"#,
            ),
            (
                "a = [2026-01-02 03:04:05+01:00, 2026-01-02, 03:04:05.5]",
                r#"{"a":["2026-01-02T03:04:05+01:00","2026-01-02","03:04:05.5"]}"#,
            ),
            ("a = [2026-01-02T03:04Z, 03:04]", r#"{"a":["2026-01-02T03:04:00Z","03:04:00"]}"#),
            ("a = -inf", "toml/not-json@-inf"),
            ("a = 1\na = 2", "toml/syntax@a"),
        ],
    );
}

#[test]
fn a_toml_error_names_a_cause_that_is_hard_to_see() {
    for (text, cause) in [
        ("```toml\na = 1", "code fence"),
        ("a\u{a0}= 1", "no-break"),
        ("<<<<<<< HEAD", "merge-conflict"),
    ] {
        let result = Document::parse(
            text.as_bytes(),
            Syntax::Toml,
            Limits::DEFAULT,
            ParseOptions::default(),
        );
        assert!(result.unwrap_err().finding.message.contains(cause), "{text}");
    }
}

#[test]
fn jsonc_adds_only_comments_and_trailing_commas() {
    assert_conversions(
        Syntax::Jsonc,
        &[
            ("// a\n{\"b\": [1.50, /* c */ \"//\",],}", r#"{"b":[1.50,"//"]}"#),
            (r#"{"a": 1, "a": 2}"#, r#"{"a":1,"a":2}"#),
            ("// a", "jsonc/syntax@"),
            ("{a: 1}", "jsonc/syntax@a"),
        ],
    );
    for text in
        ["['a']", "[0x1]", "[+1]", "[.5]", "[01]", "[1 2]", "[NaN]", r#"["\x41"]"#, "1 2", "[,]"]
    {
        assert!(convert(Syntax::Jsonc, text).starts_with("jsonc/syntax@"), "{text}");
    }
    assert!(convert(Syntax::Jsonc, "{\n<<<<<<< HEAD\n}").starts_with("json/conflict-marker"));
}

#[test]
fn json5_follows_its_grammar() {
    assert_conversions(
        Syntax::Json5,
        &[
            ("{$a: 'b\"', é_1: [+.5, 5., -0xFF],}", r#"{"$a":"b\"","é_1":[0.5,5.0,-255]}"#),
            ("'a\\\nb\\x41\\0'", r#""abA\u0000""#),
            (
                "{null: 1, true: 2, NaN: 3, Infinity: 4}",
                r#"{"null":1,"true":2,"NaN":3,"Infinity":4}"#,
            ),
            ("'a\tb'", r#""a\tb""#),
            ("{\t'\t':\t'\\\\\t \\\t'}", r#"{"\t":"\\\t \t"}"#),
            ("[-Infinity]", "json5/not-json@-Infinity"),
            ("{a-b: 1}", "json5/syntax@a-b"),
            ("{1: 1}", "json5/syntax@1"),
            (r"{\u0061b: 1, c\u00e9: '\u0041\\u\\\u0042'}", r#"{"ab":1,"cé":"A\\u\\B"}"#),
            ("{e\u{301}: '😀\u{1}\\\u{1}\u{b}'}", "{\"e\u{301}\":\"😀\\u0001\\u0001\\u000b\"}"),
            (r"{\u0031: 1}", r"json5/syntax@\u0031"),
            (r"{a\u00: 1}", r"json5/syntax@a\u00"),
            (r"['\ud800']", r"json5/syntax@'\ud800'"),
            ("{²: 1}", "json5/syntax@²"),
            ("{a\u{1}: 1}", "json5/syntax@a\u{1}"),
            ("[1, // é\u{2028}2\n]", "json5/syntax@\u{2028}"),
            ("['//\u{2028}a', // b\u{2028}\n]", "[\"//\u{2028}a\"]"),
        ],
    );
}

#[test]
fn front_matter_is_yaml_or_toml() {
    assert_conversions(
        Syntax::Markdown,
        &[
            ("---\na: 1\n---\nb: [\n---\n", r#"{"a":1}"#),
            ("--- \na: |\n  ---\n...", r#"{"a":"---\n"}"#),
            ("+++\na = 1\n+++\n", r#"{"a":1}"#),
            ("---\n---", "{}"),
            ("---\ra: 1\r---\r", r#"{"a":1}"#),
            ("# Title\n---\na: 1\n---", "{}"),
            ("---\na: 1\n", "markdown/front-matter@---"),
            ("\n---\na: 1\n---", "markdown/front-matter@---"),
        ],
    );
}

#[test]
fn findings_have_spans_in_the_source() {
    for (syntax, text) in [
        (Syntax::Toml, "\u{feff}'é' = 1\n[a]\nb = [0, 0x1]"),
        (Syntax::Json5, "\u{feff}/* é */ {a: {b: [0, 0x1]}}"),
        (Syntax::Markdown, "\u{feff}---\r\na:\r\n  b: [0, 0x1]\r\n---"),
        (Syntax::Markdown, "+++\na.b = [0, 0x1]\n+++"),
    ] {
        let document =
            Document::parse(text.as_bytes(), syntax, Limits::DEFAULT, ParseOptions::default());
        let findings = vec![rules::MAXIMUM.at("/a/b/1", ""), rules::REQUIRED.at("/a", "")];
        let diagnostics = document.unwrap().locate_findings(findings, Limits::DEFAULT);
        assert_eq!(Vec::from_iter(diagnostics.into_iter().map(|it| &text[it.span])), ["a", "0x1"]);
    }
}

#[test]
fn deep_nesting_is_refused() {
    for depth in [200, 100_000] {
        let array = "[".repeat(depth) + &"]".repeat(depth);
        assert!(convert(Syntax::Json5, &array).starts_with("limit/depth"));
        assert!(convert(Syntax::Toml, &format!("a = {array}")).starts_with("toml/syntax"));
    }
    let key = ["a"; 70].join(".");
    assert!(convert(Syntax::Toml, &format!("[{key}]\n{key} = 1")).starts_with("limit/depth"));
}

#[test]
fn a_name_shows_the_syntax() {
    for (path, expected) in [
        ("a/tsconfig.build.json", Some(Syntax::Jsonc)),
        (".vscode/tasks.json", Some(Syntax::Jsonc)),
        ("tasks.json", Some(Syntax::Json)),
        (".babelrc", Some(Syntax::Json5)),
        ("A.TOML", Some(Syntax::Toml)),
        ("tsconfig", None),
    ] {
        assert_eq!(Syntax::from_path(Path::new(path)), expected, "{path}");
    }
}
