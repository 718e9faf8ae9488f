//! `trueform context`

mod diff;
mod filter;
mod resolve;

use std::io::Write;

use anyhow::{Context, Result};
use opencontext::{Bundle, Decision, Seal, Verified, project};
use trueform_core::source::{self, Position};
use trueform_core::{Diagnostic, Limits, Record, validate};

use super::{print, stream_records, verifying};
use crate::Outcome;
use crate::input::{self, RawRecord, Source};
use crate::replace::{Replacement, ensure_rewritable};
use crate::report::{self, Reporter, note};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Write the bundle of a project that an agent or a role may read
    Resolve(resolve::Args),
    /// Check that each bundle's digest is right, and covers all of it
    Verify {
        /// Bundles; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<Source>,

        /// Also require this digest, as a decision record cites it
        #[arg(long, value_name = "CITED")]
        digest: Option<Seal>,

        /// Also require the bundle that this decision cites; JSON, YAML or Markdown
        #[arg(long, value_name = "FILE")]
        decision: Option<Source>,

        #[command(flatten)]
        report: report::Options,
    },
    /// Set a bundle's digest and id, also for a draft that has none
    Seal {
        /// A bundle; - is standard input
        file: Source,

        /// Replace the file, unless it is sealed already
        #[arg(long)]
        write: bool,
    },
    /// Write a bundle without some objects, or any trace that the resolver left of them
    Filter(filter::Args),
    /// Compare two bundles; exit with 1 if more than timestamps differ
    Diff(diff::Args),
    /// Write a bundle that verifies as Markdown for a prompt
    Render {
        /// A bundle; - is standard input
        file: Source,
    },
}

impl Command {
    pub(crate) fn run(&self, limits: Limits) -> Result<Outcome> {
        match self {
            Self::Resolve(args) => resolve::run(args, limits),
            Self::Verify { files, digest, decision, report } => {
                let limits = report.limit(limits);
                let decision = match decision {
                    Some(file) => match read_decision(file, limits)? {
                        Ok(decision) => Some(decision),
                        Err(faults) => {
                            let mut reporter = Reporter::to_stdout(report);
                            reporter.report(faults)?;
                            return Ok(reporter.finish()?);
                        }
                    },
                    None => None,
                };
                verifying::run(files, limits, report, "bundle", |json| {
                    let cite = |bundle: Verified| {
                        let by_digest = digest.and_then(|cited| bundle.check_citation(cited).err());
                        let by_decision =
                            decision.as_ref().and_then(|it| bundle.check_decision(it).err());
                        source::locate(
                            json,
                            by_digest.into_iter().chain(by_decision).map(Into::into).collect(),
                        )
                    };
                    Ok(Some(verify(json, limits).map_or_else(|faults| faults, cite)))
                })
            }
            Self::Seal { file, write } => seal(file, *write, limits),
            Self::Filter(args) => filter::run(args, limits),
            Self::Diff(args) => diff::run(args, limits),
            Self::Render { file } => {
                let read = |json: &[u8]| {
                    let bundle = verify(json, limits)?;
                    bundle
                        .check_access()
                        .map_err(|error| source::locate(json, vec![error.into()]))?;
                    Ok(bundle)
                };
                match input::read_one(file, limits, read)? {
                    Some(bundle) => print(bundle.to_markdown()),
                    None => Ok(Outcome::Faulty),
                }
            }
        }
    }
}

fn verify(json: &[u8], limits: Limits) -> Result<Verified, Vec<Diagnostic>> {
    Verified::from_slice_with(json, limits)
        .map_err(|error| validate::explain::<Bundle>(json, limits, error))
}

/// The decision, or its faults.
fn read_decision(file: &Source, limits: Limits) -> Result<Result<Decision, Vec<Diagnostic>>> {
    let text = file.read_text(limits)?;
    let text = text.trim_start_matches('\u{feff}');
    let record = RawRecord::new(text.as_bytes(), Position::START);
    let decision = project::citing_decision(file.name.as_ref().as_ref(), text, limits);
    Ok(decision.map_err(|faults| record.locate_diagnostics(&file.name, faults)))
}

/// `bundle` in the layout of the file that it came from.
fn text(bundle: &Bundle, file: &Source) -> Vec<u8> {
    let mut json = if file.is_lines() { bundle.to_vec() } else { bundle.to_vec_pretty() };
    json.push(b'\n');
    json
}

fn seal(file: &Source, write: bool, limits: Limits) -> Result<Outcome> {
    let name = || file.name.to_string();
    if write {
        ensure_rewritable(file)?;
    }
    let next = write.then(|| Replacement::of(file)).transpose().with_context(name)?;
    let sealed = input::read_one(file, limits, |json| {
        if let Ok(verified) = Verified::from_slice_with(json, limits) {
            // An earlier version may have sealed what is now refused.
            let mut bundle = verified.into_bundle();
            bundle.seal().map_err(|error| source::locate(json, vec![error.into()]))?;
            return Ok((bundle, true));
        }
        Ok((Bundle::from_draft(json, limits).map_err(|error| vec![error.into()])?, false))
    })?;
    let Some((bundle, was_sealed)) = sealed else { return Ok(Outcome::Faulty) };
    let json = text(&bundle, file);
    let Some(mut next) = next else {
        return stream_records(|out| out.write_all(&json)).map(|()| Outcome::Fine);
    };
    if !was_sealed {
        next.write_all(&json)?;
        next.commit().with_context(name)?;
    }
    let state = if was_sealed { "was sealed already" } else { "is now sealed" };
    note(format_args!("{} {state}: {}", file.name, bundle.digest));
    Ok(Outcome::Fine)
}
