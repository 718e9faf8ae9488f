//! Input past a limit is refused by name, and much input below one is handled.

use std::io::Write;

use crate::inputs::gzip;
use crate::support::{STRAND, Sandbox, sample};

#[test]
fn nesting_and_size_are_refused_by_every_command() {
    let deep = STRAND.replace(":2,", &format!(":{},", "[".repeat(1_000_000)));
    let large = STRAND.replace(r#""t""#, &format!("{:?}", "t".repeat(3_000_000)));
    let sandbox = Sandbox::new()
        .with("deep.json", &deep)
        .with("deep.jsonl", &deep)
        .with("large.json", &large);
    let sandbox = sandbox.with("large.jsonl.gz", gzip(large.as_bytes()));
    for command in
        ["check", "fmt", "digest", "braid import", "context verify", "context seal", "bug status"]
    {
        for (file, code) in [
            ("deep.json", "depth"),
            ("deep.jsonl", "depth"),
            ("large.json", "size"),
            ("large.jsonl.gz", "size"),
        ] {
            let run = sandbox.run(&format!("{command} {file} --max-bytes 2000000"));
            assert!(
                run.status == 1 && run.to_string().contains(&format!("[limit/{code}]")),
                "{run}"
            );
        }
    }
}

#[test]
fn input_that_never_ends_is_given_up() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("check - --max-bytes 100000").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(br#"{"title":""#).unwrap();
    while stdin.write_all(&[b'x'; 4096]).is_ok() {}
    assert!(
        String::from_utf8(child.wait_with_output().unwrap().stdout)
            .unwrap()
            .contains("[limit/size]")
    );
}

#[test]
fn every_one_of_very_many_findings_is_counted() {
    let members: String = (0..20_000).map(|n| format!(r#""m{n}":0,"#)).collect();
    let run = Sandbox::new()
        .pipe(STRAND.replacen('{', &format!("{{{members}"), 1), "check - --as strand");
    assert!(
        run.stderr.ends_with("checked 1 record in 1 file: 20000 errors, 0 warnings\n"),
        "{}",
        run.stderr
    );
}

/// Parsing each line to the end of the file would take this test many minutes.
#[test]
fn each_of_very_many_open_records_ends_at_the_next() {
    let open = "{\"id\":\"a\",\"labels\":[\n".repeat(20_000);
    let sandbox = Sandbox::new()
        .with("stream.json", format!("{open}{open}{STRAND}\n"))
        .with("array.json", format!("[\n{open}{STRAND},\n{open}{STRAND}]"));
    for (file, records) in [("stream.json", 40_001), ("array.json", 40_002)] {
        let run = sandbox.run(&format!("check {file} --as strand --schema-only"));
        let summary = format!("checked {records} records in 1 file: 40000 errors, 0 warnings\n");
        assert!(run.stdout.contains("[json/syntax]") && run.stderr.ends_with(&summary), "{run}");
    }
}

#[test]
fn errors_that_are_not_shown_are_counted_across_records() {
    let faulty = STRAND.replace(":2,", r#":2,"labels":[0,0,0],"#) + "\n";
    let run = Sandbox::new().with("a.jsonl", faulty.repeat(5000)).run("check a.jsonl");
    assert_eq!(run.stdout.matches("error[schema/type]").count(), 50);
    assert!(!run.stdout.contains("limit/findings"), "{run}");
    assert!(run.stderr.ends_with("in 1 file: 15000 errors, 0 warnings\n"), "{}", run.stderr);
}

#[test]
fn a_dense_record_meets_a_limit_that_can_be_raised() {
    let dense = format!(r#""extensions":{{"x.y":[{}0]}},"objects""#, "[0],".repeat(2_000_000));
    let draft = sample("opencontext/samples/support.json").replacen(r#""objects""#, &dense, 1);
    let sandbox = Sandbox::new().with("a.json", draft);
    for command in ["check a.json", "context verify a.json", "context diff a.json a.json"] {
        let run = sandbox.run(command);
        assert!(run.status == 1 && run.to_string().contains("[limit/memory]"), "{run}");
    }
    let raised = sandbox.run("context verify a.json --max-expansion 30");
    assert!(raised.stdout.contains("[opencontext/digest-mismatch]"), "{raised}");
    assert_eq!(sandbox.run("digest a.json").status, 0);
}
