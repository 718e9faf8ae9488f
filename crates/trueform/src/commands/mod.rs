//! The subcommands: a module for each, with its arguments and its `run`.

mod braid;
mod bug;
mod check;
mod compat;
mod context;
mod digest;
mod explain;
mod fetch;
mod fmt;
mod generate;
mod links;
mod printing;
mod remote;
mod rewriting;
mod sample;
mod schema_options;
mod selection;
mod spec;
mod verifying;

use anyhow::Result;
use clap::CommandFactory;
use trueform_core::Limits;

use crate::formats;
use crate::{Cli, Outcome};
use printing::{Output, print, stream, stream_records, write_json};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Check JSON, YAML, TOML and front matter against schemas, or a built-in format and its rules
    Check(check::Args),
    /// Download the schemas that a project needs, and pin them in trueform.lock
    Fetch(fetch::Args),
    /// Write records again, through the typed model
    Fmt(fmt::Args),
    /// Print the SHA-256 of each record's canonical JSON (RFC 8785)
    Digest(digest::Args),
    /// Write exact, lossless Rust types for a JSON Schema
    Generate(generate::Args),
    /// Print a format's JSON Schema, or for spec the GraphQL schema
    Schema {
        #[arg(value_parser = formats::names(&["spec"]))]
        format: String,
    },
    /// Write readable random records for a schema or a format, valid or with one fault each
    Sample(sample::Args),
    /// Say whether documents stay valid when a schema changes, and which changes break them
    ///
    /// Exit status: 0 compatible, 1 incompatible, 2 unknown or the job could not be done.
    Compat(compat::Args),
    /// Say what a finding's code means, or list all codes
    Explain(explain::Args),
    /// Print a script that completes arguments in a shell
    Completions { shell: clap_complete::Shell },
    /// Query or import a braid or beads tracker
    #[command(subcommand)]
    Braid(braid::Command),
    /// Resolve, verify, seal, filter, compare or render OpenContext bundles
    #[command(subcommand)]
    Context(context::Command),
    /// Show or audit speccoder's bug records
    #[command(subcommand)]
    Bug(bug::Command),
    /// Make Xyntherium links, or check them against their source
    #[command(subcommand)]
    Links(links::Command),
    /// Check or send queries for spec.sr.ht
    #[command(subcommand)]
    Spec(spec::Command),
}

impl Command {
    pub(crate) fn run(self, limits: Limits) -> Result<Outcome> {
        match self {
            Self::Check(args) => check::run(&args, limits),
            Self::Fetch(args) => fetch::run(&args, limits),
            Self::Fmt(args) => fmt::run(&args, limits),
            Self::Digest(args) => digest::run(&args, limits),
            Self::Generate(args) => generate::run(&args),
            Self::Schema { format } => {
                print(formats::named(&format).map_or(spec_model::SDL, |known| known.schema))
            }
            Self::Sample(args) => sample::run(&args),
            Self::Compat(args) => compat::run(&args),
            Self::Explain(args) => explain::run(&args),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "trueform", &mut script);
                print(script)
            }
            Self::Braid(command) => command.run(limits),
            Self::Context(command) => command.run(limits),
            Self::Bug(command) => command.run(limits),
            Self::Links(command) => command.run(limits),
            Self::Spec(command) => command.run(limits),
        }
    }
}
