//! The `trueform` command: arguments, files and printing. The logic is in the libraries.

mod commands;
mod formats;
mod input;
mod output;
mod progress;
mod replace;
mod report;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use trueform_core::Limits;

use commands::Command;

/// The default of `--max-expansion`. With the text, its copy and its canonical form, a record then
/// takes at most 12 times its size.
const EXPANSION: usize = 8;

/// Checks, formats and digests the JSON that AI-agent tools exchange.
///
/// Exit status: 0 fine, 1 the data is at fault, 2 the job could not be done.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to print findings in colour; auto honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,

    /// Refuse a record nested deeper than this
    #[arg(long, global = true, help_heading = "Limits", value_name = "LEVELS")]
    #[arg(default_value_t = Limits::DEFAULT.depth() as u64)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Limits::MAX_DEPTH as u64))]
    max_depth: u64,

    /// Refuse a record larger than this
    #[arg(long, global = true, help_heading = "Limits", value_name = "BYTES")]
    #[arg(default_value_t = Limits::DEFAULT.bytes())]
    max_bytes: usize,

    /// Refuse a record whose values take over 64 MiB and this many times its size in memory
    /// [default: 8, and no limit for fmt and digest]
    #[arg(long, global = true, help_heading = "Limits", value_name = "TIMES")]
    max_expansion: Option<usize>,
}

/// How a run ended, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    #[default]
    Fine = 0,
    /// The data is at fault, or differs, or needs attention.
    Faulty = 1,
    /// The job could not be done.
    Failed = 2,
}

impl Outcome {
    fn faulty_if(is_faulty: bool) -> Self {
        if is_faulty { Self::Faulty } else { Self::Fine }
    }
}

fn main() -> ExitCode {
    let outcome = run().unwrap_or_else(|error| {
        // A closed pipe gets no message, but the unfinished job still fails.
        if !output::is_closed_pipe(&error) {
            report::failure(&error);
        }
        Outcome::Failed
    });
    ExitCode::from(outcome as u8)
}

fn run() -> Result<Outcome> {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(answer) => return print_usage(&answer),
    };
    report::set_color_choice(cli.color);
    // Any record that was stored must remain readable by `fmt` and `digest`.
    let is_rewriting = matches!(cli.command, Command::Fmt(_) | Command::Digest(_));
    let expansion = cli.max_expansion.unwrap_or(if is_rewriting { usize::MAX } else { EXPANSION });
    let limits = Limits::DEFAULT
        .with_depth(cli.max_depth as usize)
        .with_bytes(cli.max_bytes)
        .with_expansion(expansion)
        .with_findings(report::SHOWN_BY_DEFAULT);
    cli.command.run(limits)
}

/// Prints the help, the version or a mistake in the arguments.
fn print_usage(answer: &clap::Error) -> Result<Outcome> {
    if !answer.use_stderr() {
        output::ignore_broken_pipe(answer.print().map_err(output::write_error))?;
        return Ok(Outcome::Fine);
    }
    // The message may quote an argument, such as an untrusted file name.
    match io::stderr().is_terminal() {
        true => answer.print()?,
        false => write!(output::stderr(), "{answer}")?,
    }
    Ok(Outcome::Failed)
}
