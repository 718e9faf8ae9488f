use insta::assert_snapshot;

use crate::support::{STRAND, Sandbox};

#[test]
fn only_a_file_with_no_fault_is_replaced() {
    let loose = STRAND.replace(',', ", ");
    let faulty = format!("{loose}\n{}\n", STRAND.replace(":2,", ":null,"));
    let sandbox = Sandbox::new()
        .with("loose.jsonl", &loose)
        .with("faulty.jsonl", &faulty)
        .with("a.json", STRAND);
    assert_snapshot!(sandbox.transcript(&[
        "fmt a.json",
        "fmt a.json --canonical",
        "fmt --check loose.jsonl",
        "fmt --write loose.jsonl faulty.jsonl",
        "fmt --check loose.jsonl",
        "digest a.json loose.jsonl",
    ]));
    assert_eq!(
        (sandbox.read("loose.jsonl"), sandbox.read("faulty.jsonl")),
        (format!("{STRAND}\n"), faulty)
    );
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn writing_keeps_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new().with("a.json", STRAND);
    std::fs::set_permissions(sandbox.path("a.json"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("a.json", sandbox.path("link.json")).unwrap();
    assert_eq!(sandbox.run("fmt --write link.json").status, 0);
    assert!(
        sandbox.path("link.json").is_symlink() && sandbox.read("a.json").starts_with("{\n  \"id\"")
    );
    assert_eq!(sandbox.path("a.json").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn no_digit_is_lost_by_writing() {
    let long = r#""x.y":0.10000000000000000001,"x.z":18446744073709552001"#;
    let bundle = crate::support::sample("opencontext/samples/support.json");
    let bundle = bundle.replacen('{', &format!(r#"{{"extensions":{{{long}}},"#), 1);
    let strand = STRAND.replace(":2,", ":2.0000000000000000001,");
    let sandbox = Sandbox::new().with("a.json", &bundle).with("b.json", &strand);
    for (arguments, file, before, code) in [
        ("--canonical a.json", "a.json", bundle, "[digest/inexact-number]"),
        ("b.json", "b.json", strand, "[schema/type]"),
    ] {
        let run = sandbox.run(&format!("fmt --write {arguments}"));
        assert!(run.status == 1 && run.stderr.contains(code), "{run}");
        assert_eq!(sandbox.read(file), before);
    }
    assert_eq!(sandbox.run("fmt --write a.json").status, 0);
    assert!(sandbox.read("a.json").replace([' ', '\n'], "").contains(long));
}
