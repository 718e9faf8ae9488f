//! Runs the command in a folder of its own, and records what a user would see.

use std::fmt::{self, Write as _};
use std::fs;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A valid strand.
pub(crate) const STRAND: &str = r#"{"id":"a-1","title":"t","status":"open","priority":2,"issue_type":"task","created_at":"2026-01-01T00:00:00Z","created_by":"u","updated_at":"2026-01-01T00:00:00Z"}"#;

/// A bundled sample, by its path under `crates/`.
pub(crate) fn sample(path: &str) -> String {
    fs::read_to_string(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A working directory, and a cache for downloads.
pub(crate) struct Sandbox(tempfile::TempDir, tempfile::TempDir);

/// What one run printed. Its `Display` is a transcript for a snapshot.
pub(crate) struct Run {
    arguments: String,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) status: i32,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(
            tempfile::Builder::new().prefix("trueform").tempdir().unwrap(),
            tempfile::tempdir().unwrap(),
        )
    }

    pub(crate) fn get_cache_directory(&self) -> &Path {
        self.1.path()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command, with `arguments` split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trueform"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("TRUEFORM_CACHE_DIR", self.get_cache_directory());
        for name in ["all_proxy", "https_proxy", "http_proxy", "no_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    /// Runs with `input` on standard input.
    pub(crate) fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // The command may rightly stop reading early.
            scope.spawn(move || _ = stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Run {
            arguments: arguments.into(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            status: output.status.code().expect("the command ends by itself"),
        }
    }

    /// The transcripts of several runs, one after another.
    pub(crate) fn transcript(&self, runs: &[&str]) -> String {
        runs.iter().fold(String::new(), |mut all, arguments| {
            writeln!(all, "{}", self.run(arguments)).unwrap();
            all
        })
    }
}

#[track_caller]
pub(crate) fn assert_run(
    sandbox: &Sandbox,
    arguments: &str,
    expected_status: i32,
    expected_text: &str,
) {
    let run = sandbox.run(arguments);
    let output = format!("{}{}", run.stdout, run.stderr);
    assert!(run.status == expected_status && output.contains(expected_text), "{run}");
}

impl Run {
    /// Standard output, read as JSON Lines.
    pub(crate) fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "$ trueform {}\n{}", self.arguments, self.stdout)?;
        self.stderr.lines().try_for_each(|line| writeln!(f, "stderr: {line}"))?;
        writeln!(f, "exit {}", self.status)
    }
}
