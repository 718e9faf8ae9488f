//! Input that is not a record gets an error that says what and where.

use std::io::{self, Read};

use braid_model::Strand;
use opencontext::Bundle;
use trueform_core::{Limits, Record};

use crate::common_faults::{bundle, strand};

fn refusal(json: impl AsRef<[u8]>) -> String {
    Strand::from_slice(json.as_ref()).unwrap_err().to_string()
}

fn nested(levels: usize, open: &str, close: &str) -> String {
    bundle(&format!(r#""extensions":{{"x.y":{}0{}}}"#, open.repeat(levels), close.repeat(levels)))
}

#[test]
fn each_kind_of_bad_text_is_named() {
    let cases: [(&[u8], &str); 11] = [
        (b"", "line 1, column 1: found no text, expected JSON [json/syntax]"),
        (b"hello", "line 1, column 1: expected a JSON value [json/syntax]"),
        (
            b"{\n \"id\": \"a\n",
            "line 2, column 10: /id: control character (\\u0000-\\u001F) found while parsing a string [json/syntax]",
        ),
        (
            b"{\"id\": 7, \"title\": \"a",
            "line 1, column 22: /title: the JSON is cut short (EOF while parsing a string) [json/syntax]",
        ),
        (
            b"{\"\xc3\xa9\": \"\xe9\"}",
            "line 1, column 8: found the byte 0xE9, expected UTF-8 [json/encoding]",
        ),
        (
            b"\xff\xfe{\0}\0",
            "line 1, column 1: found UTF-16 or UTF-32, expected UTF-8 [json/encoding]",
        ),
        (b"{\0}\0", "line 1, column 1: found UTF-16 or UTF-32, expected UTF-8 [json/encoding]"),
        (
            b"{\n=======\n}",
            "line 2, column 1: found a merge-conflict marker, expected JSON [json/conflict-marker]",
        ),
        (
            b"{ // note\n}",
            "line 1, column 3: found a comment, which JSON does not allow [json/syntax]",
        ),
        (
            b"```json\n{}\n```",
            "line 1, column 1: found a Markdown code fence, expected JSON [json/syntax]",
        ),
        (b"{} {}", "line 1, column 4: found more text after the JSON value [json/syntax]"),
    ];
    for (json, expected) in cases {
        assert_eq!(refusal(json), expected);
    }
}

#[test]
fn what_the_schema_allows_but_cannot_be_kept_has_its_own_code() {
    for (change, code) in [
        (r#""title":"\ud800""#, "json/lone-surrogate"),
        (r#""title":"\udc00x""#, "json/lone-surrogate"),
        (r#""priority":9223372036854775808"#, "json/integer-range"),
        (r#""priority":-9223372036854775809"#, "json/integer-range"),
        (r#""priority":1e400"#, "json/integer-range"),
    ] {
        let json = strand(change);
        assert!(refusal(&json).ends_with(&format!("[{code}]")), "{change}: {}", refusal(&json));
        let error = serde_json::from_str::<Strand>(&json).unwrap_err().to_string();
        // serde_json meets some of them first, and has its own words.
        let reasons = [code, "hex escape", "number out of range"];
        assert!(reasons.iter().any(|reason| error.contains(reason)), "{change}: {error}");
        assert_eq!(
            Strand::validate(json.as_bytes()).iter().map(|f| f.code).collect::<Vec<_>>(),
            [code]
        );
    }
}

#[test]
fn no_prefix_of_a_record_is_accepted() {
    let json = nested(2, r#"[1.5e3,true,null,{"é\u00e9\ud83d\ude00":"#, "}]");
    Bundle::from_slice(json.as_bytes()).unwrap();
    for length in 0..json.len() {
        let error = Bundle::from_slice(&json.as_bytes()[..length]).unwrap_err();
        assert!(["json/syntax", "json/encoding"].contains(&error.code()), "{length}: {error}");
        assert!(!error.message().is_empty() && error.line() == Some(1));
    }
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    let with_mark = |json: &str| format!("\u{feff}{json}");
    assert_eq!(with_mark(&strand("")).parse::<Strand>().unwrap(), strand("").parse().unwrap());
    assert_eq!(refusal(with_mark(&strand(r#""id":1"#))), refusal(strand(r#""id":1"#)));
}

#[test]
fn nesting_is_allowed_up_to_the_limit() {
    Bundle::from_slice(nested(126, "[", "]").as_bytes()).unwrap();
    for levels in [127, 1_000_000] {
        let error = Bundle::from_slice(nested(levels, "[", "]").as_bytes()).unwrap_err();
        assert_eq!(error.code(), "limit/depth");
    }
}

#[test]
fn the_highest_depth_limit_fits_the_stack_of_a_standard_thread() {
    let limits = Limits::DEFAULT.with_depth(usize::MAX);
    for (open, close) in [("[", "]"), (r#"{"a":"#, "}")] {
        let json = nested(Limits::MAX_DEPTH - 2, open, close);
        let record = Bundle::from_slice_with(json.as_bytes(), limits).unwrap();
        assert_eq!(
            Bundle::from_slice_with(&record.to_vec_pretty(), limits).unwrap(),
            record.clone()
        );
        record.content_digest().unwrap();
        let deeper = nested(Limits::MAX_DEPTH - 1, open, close);
        assert_eq!(
            Bundle::from_slice_with(deeper.as_bytes(), limits).unwrap_err().code(),
            "limit/depth"
        );
    }
}

#[test]
fn input_that_never_ends_is_refused() {
    let limits = Limits::DEFAULT.with_bytes(1000);
    assert_eq!(
        Strand::from_reader_with(io::repeat(b' '), limits).unwrap_err().code(),
        "limit/size"
    );
    let lines: Vec<_> = Strand::read_lines_with(io::repeat(b'x'), limits).collect();
    assert!(matches!(&lines[..], [Err(error)] if error.code() == "limit/size"));
}

#[test]
fn reading_lines_carries_on_after_a_bad_one() {
    let (good, bad, long) = (strand(""), strand(r#""priority":2.5"#), "x".repeat(200_000));
    let input = format!("\u{feff}{good}\r\n\r\n{bad}\n{long}\n<<<<<<< HEAD\n \t\n{good}");
    let mut lines = Strand::read_lines_with(input.as_bytes(), Limits::DEFAULT.with_bytes(1000));
    let mut seen = Vec::new();
    while let Some(record) = lines.next() {
        assert!(record.as_ref().err().is_none_or(|error| error.line() == Some(lines.line())));
        seen.push((lines.line(), record.map_or_else(|error| error.code(), |_| "ok")));
    }
    let expected =
        [(1, "ok"), (3, "schema/type"), (4, "limit/size"), (5, "json/conflict-marker"), (7, "ok")];
    assert_eq!(seen, expected);
}

#[test]
fn a_failing_reader_ends_the_lines_with_its_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let first = strand("") + "\n";
    let lines: Vec<_> = Strand::read_lines(first.as_bytes().chain(Broken)).collect();
    let [Ok(_), Err(error)] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(error.io_error().map(io::Error::kind), Some(io::ErrorKind::TimedOut));
    assert!(std::error::Error::source(error).is_some_and(|cause| cause.is::<io::Error>()));
}
