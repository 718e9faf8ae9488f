//! The chores of this workspace. Run as `cargo xtask`.

mod codegen;
mod conformance;
mod files;
#[cfg(test)]
mod layout;
mod manifest;
mod packages;

mod upstream;

use clap::Parser;
use std::path::PathBuf;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the types of every format in schemas/manifest.toml
    Codegen {
        /// Write nothing; fail and name each file that is out of date
        #[arg(long)]
        check: bool,
    },
    /// Compare a newly published JSON Schema with ours, and say whether valid records stay valid
    Upstream {
        /// The new schema; ours is found by its `$id`
        file: PathBuf,

        /// Adopt it, with our titles and descriptions
        #[arg(long)]
        write: bool,
    },
    /// Check that a new project can use the crates, from their packages and from a git URL
    Packages,
    /// Generate, compile and run types for other people's schemas, and print the figures
    Trial(conformance::Args),
}

fn main() -> std::process::ExitCode {
    match run(Task::parse()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            std::process::ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> anyhow::Result<()> {
    let root = &files::workspace();
    match task {
        Task::Codegen { check: true } => codegen::check(root),
        Task::Codegen { check: false } => codegen::write(root),
        Task::Upstream { file, write } => {
            upstream::run(root, &file, write).map(|report| print!("{report}"))
        }
        Task::Packages => packages::check(root),
        Task::Trial(args) => conformance::run(root, &args),
    }
}
