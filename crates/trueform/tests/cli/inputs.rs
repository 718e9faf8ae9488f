//! Files as people have them.

use std::io::Write;

use insta::assert_snapshot;

use crate::support::{STRAND, Sandbox, sample};

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn each_way_of_saving_gives_the_same_digests() {
    let second = STRAND.replace("a-1", "a-é");
    let pretty = |json: &str| format!("{:#}", json.parse::<trueform_core::Value>().unwrap());
    let lines = format!("{STRAND}\n{second}\n");
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{lines}").encode_utf16().flat_map(to_bytes).collect()
    };
    let files: [(&str, Vec<u8>); 8] = [
        ("bom.jsonl", format!("\u{feff}{lines}").into()),
        ("le.jsonl", utf16(u16::to_le_bytes)),
        ("be.json", utf16(u16::to_be_bytes)),
        ("crlf.ndjson", format!("\r\n{STRAND}\r\n \r\n{second}").into()),
        ("lines.txt", lines.clone().into()),
        ("packed.jsonl.gz", gzip(lines.as_bytes())),
        ("array.json", pretty(&format!("[{STRAND},{second}]")).into()),
        ("jq.json", (pretty(STRAND) + "\n" + &pretty(&second)).into()),
    ];
    let digests =
        |output: String| output.lines().map(|line| line[..71].to_owned()).collect::<Vec<_>>();
    let expected = digests(Sandbox::new().pipe(&lines, "digest -").stdout);
    assert_eq!(expected.len(), 2);
    for (name, content) in files {
        let sandbox = Sandbox::new().with(name, content);
        assert_eq!(digests(sandbox.run(&format!("digest {name}")).stdout), expected, "{name}");
        assert_eq!(
            sandbox.run(&format!("check {name}")).stderr,
            "checked 2 records in 1 file: 0 errors, 0 warnings\n"
        );
    }
}

#[test]
fn lines_that_are_not_records() {
    let sandbox = Sandbox::new()
        .with("blank.jsonl", format!("{STRAND}\r\n\r\n{}", STRAND.replace(":2,", ":2.5,")))
        .with("status.jsonl", STRAND.replace("open", "verify"))
        .with(
            "merge.jsonl",
            format!("<<<<<<< HEAD\n{{\"_schema\":\"x/1\"}}\n{}\n", STRAND.replace(":2,", ":7,")),
        )
        .with("indented.jsonl", "[\n]\n")
        .with("cr.jsonl", [STRAND, STRAND].join("\r"))
        .with("cut.json", &STRAND[..100])
        .with(
            "latin1.jsonl",
            STRAND
                .replace(r#""t""#, r#""%""#)
                .bytes()
                .map(|b| if b == b'%' { 0xE9 } else { b })
                .collect::<Vec<_>>(),
        );
    assert_snapshot!(sandbox.transcript(&[
        "check blank.jsonl",
        "check status.jsonl",
        "check merge.jsonl --output json",
        "check cut.json latin1.jsonl indented.jsonl cr.jsonl",
    ]));
}

#[test]
fn directories_and_files_of_no_format() {
    let sandbox = Sandbox::new()
        .with("repo/.gitignore", "ignored.json\n")
        .with("repo/ignored.json", "{")
        .with("repo/.braid/export.jsonl", STRAND)
        .with("repo/package.json", r#"{"name":"x","version":"1"}"#)
        .with("repo/links.jsonl", sample("xyntherium/samples/links.jsonl"))
        .with("broken/a.json", "{\"a\": 1,}")
        .with("other/a.json", "{}")
        .with("empty.jsonl", "")
        .with("empty.json", "");
    assert_snapshot!(sandbox.transcript(&[
        "check repo",
        "check repo/package.json",
        "check broken",
        "check other",
        "check empty.jsonl",
        "check empty.json",
    ]));
    let run = sandbox.run("check missing.json repo");
    assert!(run.status == 2 && run.stderr.starts_with("error: missing.json: "), "{run}");
}

#[test]
fn half_of_a_utf16_character_is_an_encoding_error() {
    let text = format!(
        "\u{feff}{}\n{}\n",
        STRAND.replace(r#""t""#, r#""%""#),
        STRAND.replace(":2,", ":[],")
    );
    let utf16 = |half: u16, to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        let units =
            text.encode_utf16().map(|unit| if unit == u16::from(b'%') { half } else { unit });
        units.flat_map(to_bytes).collect()
    };
    for (name, content) in
        [("a.jsonl", utf16(0xD83D, u16::to_le_bytes)), ("a.json", utf16(0xDE00, u16::to_be_bytes))]
    {
        let sandbox = Sandbox::new().with(name, &content);
        for command in ["check", "fmt --write"] {
            let run = sandbox.run(&format!("{command} {name}")).to_string();
            let first = ":1:22: error[json/encoding]: found half of a UTF-16 character";
            assert!(run.contains(first) && run.contains("error[schema/type]"), "{run}");
        }
        assert_eq!(std::fs::read(sandbox.path(name)).unwrap(), content);
        let run = sandbox.run(&format!("links verify - --source s {name}"));
        assert_eq!(run.stderr, format!("error: {name}: it is not valid UTF-8 or UTF-16\n"));
    }
    let cut = Sandbox::new().pipe(b"\xFF\xFE{\0}\0\n\0{", "check - --as strand");
    assert!(cut.stdout.contains(":2:1: error[json/encoding]"), "{cut}");
}
