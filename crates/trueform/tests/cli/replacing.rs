//! What `--write` does to a file, to its other names and to its folder.

#![cfg(unix)]

use std::fs;
use std::io::Write;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use insta::assert_snapshot;

use crate::support::{STRAND, Sandbox, sample};

fn entries(sandbox: &Sandbox) -> usize {
    fs::read_dir(sandbox.path("")).unwrap().count()
}

#[test]
fn a_link_out_of_the_folder_is_left_alone() {
    let sandbox = Sandbox::new().with("outside.json", STRAND).with("dir/target.txt", STRAND);
    symlink("../outside.json", sandbox.path("dir/out.json")).unwrap();
    symlink("target.txt", sandbox.path("dir/within.json")).unwrap();
    symlink("dir", sandbox.path("alias")).unwrap();
    assert_snapshot!(sandbox.run("fmt --write alias"), @"
    $ trueform fmt --write alias
    stderr: error: alias/out.json: it is a symbolic link that leaves the root directory, and is not followed
    stderr: formatted alias/within.json
    exit 2
    ");
    assert_eq!(sandbox.read("outside.json"), STRAND);
}

#[test]
fn a_hard_link_is_not_split() {
    let bundle = sample("opencontext/samples/support.json").replace("30 days", "90 days");
    let sandbox = Sandbox::new()
        .with("loose.json", STRAND)
        .with("formatted.jsonl", format!("{STRAND}\n"))
        .with("bundle.json", &bundle);
    for name in ["loose.json", "formatted.jsonl", "bundle.json"] {
        fs::hard_link(sandbox.path(name), sandbox.path(&format!("{name}.twin"))).unwrap();
    }
    for command in ["fmt --write loose.json", "context seal --write bundle.json"] {
        let run = sandbox.run(command);
        assert!(run.status == 2 && run.stderr.contains(".json: it has a hard link"), "{run}");
    }
    assert_eq!(sandbox.run("fmt --write formatted.jsonl").status, 0);
    assert_eq!([sandbox.read("loose.json"), sandbox.read("bundle.json")], [STRAND, &bundle]);
    assert_eq!(entries(&sandbox), 6);
}

#[test]
fn only_a_change_needs_a_writable_folder() {
    let sandbox = Sandbox::new()
        .with("loose.json", STRAND)
        .with("formatted.jsonl", format!("{STRAND}\n"))
        .with("sealed.json", sample("opencontext/samples/support.json"));
    // Root may write anywhere, so another user runs a copy that they can reach.
    let is_root = sandbox.path("").metadata().unwrap().uid() == 0;
    let copy = sandbox.path("trueform");
    Command::new("cp").arg(env!("CARGO_BIN_EXE_trueform")).arg(&copy).status().unwrap();
    let set_mode = |mode| fs::set_permissions(sandbox.path(""), PermissionsExt::from_mode(mode));
    set_mode(0o555).unwrap();
    let commands = [
        "fmt --write formatted.jsonl",
        "context seal --write sealed.json",
        "fmt --write loose.json",
    ];
    let runs = commands.map(|arguments| {
        let mut command = Command::new(&copy);
        if is_root {
            command.uid(65534);
        }
        command.args(arguments.split(' ')).current_dir(sandbox.path("")).output().unwrap()
    });
    set_mode(0o755).unwrap();
    assert_eq!(runs.each_ref().map(|run| run.status.code().unwrap()), [0, 0, 2]);
    assert!(
        runs[2].stderr.starts_with(b"error: loose.json: cannot write in its folder: Permission")
    );
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let sandbox = Sandbox::new().with("a.json", STRAND);
    fs::set_permissions(sandbox.path("a.json"), PermissionsExt::from_mode(0o444)).unwrap();
    let run = sandbox.run("fmt --write a.json");
    assert_eq!((run.status, &*run.stderr), (2, "error: a.json: the file is read-only\n"));
    assert_eq!((sandbox.read("a.json"), entries(&sandbox)), (STRAND.into(), 1));
}

#[test]
fn another_user_preserves_the_group_or_is_refused() {
    const OWNER: u32 = 60_001;
    const USER: u32 = 60_002;
    const USER_GROUP: u32 = 60_003;
    const OTHER_GROUP: u32 = 60_004;
    let sandbox = Sandbox::new();
    // Only root can create files for other users.
    if chown(sandbox.path(""), None, Some(OTHER_GROUP + 1)).is_err() {
        return;
    }
    // With the setgid bit, a new file gets the directory's group instead of the user's.
    fs::set_permissions(sandbox.path(""), PermissionsExt::from_mode(0o2777)).unwrap();
    let (binary, path) = (sandbox.path("trueform"), sandbox.path("a.json"));
    Command::new("cp").arg(env!("CARGO_BIN_EXE_trueform")).arg(&binary).status().unwrap();
    for (owner, group, mode, expected_status) in [
        (OWNER, USER_GROUP, 0o660, 0),
        (OWNER, USER_GROUP, 0o640, 2),
        (USER, OTHER_GROUP, 0o660, 2),
    ] {
        fs::write(&path, STRAND).unwrap();
        chown(&path, Some(owner), Some(group)).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        let mut command = Command::new(&binary);
        command.uid(USER).gid(USER_GROUP).current_dir(sandbox.path(""));
        let run = command.args(["fmt", "--write", "a.json"]).output().unwrap();
        assert_eq!(run.status.code(), Some(expected_status), "{run:?}");
        let metadata = path.metadata().unwrap();
        assert_eq!((metadata.gid(), metadata.mode() & 0o777), (group, mode));
        assert_eq!(sandbox.read("a.json") == STRAND, expected_status == 2);
    }
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    for signal in [2, 15] {
        let sandbox = Sandbox::new().with("a.jsonl", format!("{STRAND}\n{{\n"));
        // With standard error full, the command waits at the fault, in the middle of the file.
        let (mut stderr, _unread) = UnixStream::pair().unwrap();
        stderr.set_nonblocking(true).unwrap();
        while stderr.write(&[0; 1024]).is_ok() {}
        stderr.set_nonblocking(false).unwrap();
        let mut command = sandbox.command("fmt --write a.jsonl");
        let mut child = command.stderr(OwnedFd::from(stderr)).spawn().unwrap();
        while entries(&sandbox) == 1 {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        assert_eq!((child.wait().unwrap().signal(), entries(&sandbox)), (Some(signal), 1));
    }
}
