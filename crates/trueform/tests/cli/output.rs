//! Output that cannot be written, and output that a CI runner reads.

use std::process::Stdio;

use crate::support::{STRAND, Sandbox, sample};

/// Each command, and its exit status when nobody reads its output.
const COMMANDS: [(&str, i32); 25] = [
    ("check faulty.jsonl --output json", 1),
    ("check warned.jsonl", 2),
    ("check good.jsonl --output sarif", 2),
    ("fmt --check loose", 1),
    ("fmt good.jsonl faulty.jsonl", 2),
    ("digest good.jsonl faulty.jsonl", 2),
    ("braid ready faulty.jsonl --keep-going", 1),
    ("braid import faulty.jsonl --keep-going", 1),
    ("braid graph good.jsonl", 0),
    ("context verify edited.json", 1),
    ("context verify bundle.json --output sarif", 2),
    ("context diff bundle.json edited.json", 1),
    ("context seal bundle.json", 0),
    ("context render bundle.json", 0),
    ("bug status bug.json faulty.jsonl", 1),
    ("bug verify bug.json --output sarif", 2),
    ("bug verify good.jsonl --output github", 1),
    ("links verify links.jsonl --source returns v2.md", 1),
    ("links recheck links.jsonl --source returns --old v1.md --new v2.md", 1),
    ("spec check bad.graphql", 2),
    ("sample link", 0),
    ("schema link", 0),
    ("explain", 0),
    ("completions bash", 0),
    ("--help", 0),
];

fn files() -> Sandbox {
    let bundle = sample("opencontext/samples/support.json");
    Sandbox::new()
        .with("good.jsonl", STRAND)
        .with("warned.jsonl", STRAND.replace(":2,", ":9,"))
        .with("faulty.jsonl", format!("{STRAND}\n{{\n"))
        .with("loose/a.json", STRAND)
        .with("edited.json", bundle.replace("30 days", "90 days"))
        .with("bundle.json", bundle)
        .with("bug.json", sample("bug-model/samples/fixed.json"))
        .with("links.jsonl", sample("xyntherium/samples/links.jsonl"))
        .with("v1.md", sample("xyntherium/samples/policy-v1.md"))
        .with("v2.md", sample("xyntherium/samples/policy-v2.md"))
        .with("bad.graphql", "{ nothing }")
}

/// A process that another test is starting may hold a pipe's end, so this shuts a socket down.
#[cfg(unix)]
fn closed() -> Stdio {
    let (socket, _) = std::os::unix::net::UnixStream::pair().unwrap();
    socket.shutdown(std::net::Shutdown::Write).unwrap();
    std::os::fd::OwnedFd::from(socket).into()
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_quiet_and_passes_only_a_finished_check() {
    let sandbox = files();
    for (command, status) in COMMANDS {
        let output = sandbox.command(command).stdout(closed()).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{command}: {said}");
        assert!(!said.contains("error: "), "{command}: {said}");
    }
    for command in ["fmt faulty.jsonl", "braid ready faulty.jsonl", "context render edited.json"] {
        let output = sandbox.command(command).stderr(closed()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named() {
    let sandbox = files();
    for (command, _) in COMMANDS {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = sandbox.command(command).stdout(full).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        let causes = said.matches("error: cannot write the output: No space left").count();
        assert_eq!((output.status.code(), causes), (Some(2), 1), "{command}: {said}");
    }
}

#[cfg(unix)]
#[test]
fn no_line_is_a_command_to_a_ci_runner() {
    const NAME: &str = "\u{a0}::error::##[error]";
    let forge = |path, text| sample(path).replace(text, NAME);
    let bundle = sample("opencontext/samples/support.json")
        .replace("30 days", &format!(r"\n{NAME}\n  ::error::x"));
    let sandbox = files()
        .with(&format!("forged/{NAME}.json"), STRAND.replace(":2,", ":9,"))
        .with("t.jsonl", STRAND.replace(r#""t""#, r###""##[error]""###))
        .with("b.json", forge("bug-model/samples/fixed.json", r"E1"))
        .with("l.jsonl", forge("xyntherium/samples/links.jsonl", "refund-window"))
        .with("c.json", Sandbox::new().pipe(bundle, "context seal -").stdout);
    let on_the_name =
        ["check", "fmt --check", "digest", "fmt --write", "bug status", "context seal"].map(
            |arguments| {
                let mut command = sandbox.command(arguments);
                command.current_dir(sandbox.path("forged")).arg(format!("{NAME}.json"));
                command
            },
        );
    let on_the_content = [
        "braid ready t.jsonl",
        "braid graph t.jsonl --output dot",
        "bug status b.json",
        "links recheck l.jsonl --source returns --old v1.md --new v2.md",
        "context render c.json",
    ]
    .map(|arguments| sandbox.command(arguments));
    let mut mistaken = sandbox.command("check");
    mistaken.arg(format!("--x\n{NAME}"));

    for mut command in on_the_name.into_iter().chain(on_the_content).chain([mistaken]) {
        let output = command.output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains(r"##\u005berror]"), "{command:?}: {printed}");
        for line in printed.lines() {
            assert!(!line.trim_start().starts_with("::") && !line.contains("##["), "{line}");
        }
    }
}

#[test]
fn escaping_changes_no_record_and_no_json_value() {
    let strand = STRAND.replace(r#""t""#, r###""##[error]""###) + "\n";
    let sandbox = Sandbox::new().with("a.jsonl", &strand);
    for command in ["fmt a.jsonl", "braid import a.jsonl"] {
        assert_eq!(sandbox.run(command).stdout, strand);
    }
    let ready = sandbox.run("braid ready a.jsonl --output json");
    assert!(!ready.stdout.contains("##[") && ready.json_lines()[0]["title"] == "##[error]");
}
