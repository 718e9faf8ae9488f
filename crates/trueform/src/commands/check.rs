//! `trueform check`

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use trueform_check::{Checker, Error, Event, FormatPolicy, Summary};
use trueform_core::Limits;

use super::remote::RemoteOptions;
use super::selection::{Refs, Selection};
use crate::input::Source;
use crate::progress::Progress;
use crate::report::{self, Reporter, count, note};
use crate::{Outcome, formats};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files or directories; - is standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<Source>,

    /// Read records as this format, instead of recognising it
    #[arg(long = "as", value_name = "FORMAT", value_parser = formats::names(&[]))]
    format: Option<String>,

    /// Check every file against this JSON Schema: FILE, FILE#/pointer or FILE#anchor; FILE may be a URL
    #[arg(long, value_name = "SCHEMA", conflicts_with = "format")]
    schema: Option<PathBuf>,

    /// Download the catalog and the schemas that are missing
    #[arg(long)]
    fetch: bool,

    #[command(flatten)]
    remote: RemoteOptions,

    /// What a string that lacks its "format" gives
    /// [default: an error where the schema's draft asserts formats, else a warning]
    #[arg(long, value_name = "POLICY")]
    formats: Option<FormatChoice>,

    #[command(flatten)]
    refs: Refs,

    #[command(flatten)]
    selection: Selection,

    /// Do not report findings with this code
    #[arg(long, value_name = "CODE")]
    allow: Vec<String>,

    /// Check the schema, but not the format's own rules
    #[arg(long)]
    schema_only: bool,

    /// Name each file that is skipped, and say why
    #[arg(short, long)]
    verbose: bool,

    #[command(flatten)]
    report: report::Options,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum FormatChoice {
    /// An error
    Assert,
    /// A warning
    Warn,
    /// Nothing
    Ignore,
}

pub(crate) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    let mut reporter = Reporter::to_stdout(&args.report);
    let (checker, downloads) = args.remote.apply(formats::checker(), args.fetch);
    let checker = match configure_checker(checker, args, limits) {
        Ok(checker) => checker,
        // The reporter takes the error, so that a SARIF log includes it.
        Err(error) => {
            downloads.finish();
            reporter.fail(error);
            return Ok(reporter.finish()?);
        }
    };
    let mut progress = Progress::new(None);
    let summary = checker.run(&args.paths, |event| {
        if !matches!(event, Event::Read(_) | Event::Checked(_)) {
            downloads.finish();
        }
        match event {
            Event::Checked(file) => reporter.add_file(&file),
            Event::Unpinned(url) => progress.suspend(|| {
                note(format_args!(
                    "note: trueform.lock does not pin {url}; `trueform fetch` adds it"
                ));
            }),
            Event::Failed(Error::NothingFound) => {
                let advice = match args.fetch {
                    true => "",
                    false => "--fetch to find schemas in SchemaStore's catalog, ",
                };
                let error = anyhow!(
                    "{}; try {advice}--schema SCHEMA, or a mapping in trueform.toml",
                    Error::NothingFound
                );
                progress.suspend(|| reporter.fail(error));
            }
            Event::Started(total_bytes) => progress = Progress::new(total_bytes),
            Event::Read(bytes) => progress.advance(bytes),
            Event::Reports(reports) => progress.suspend(|| reporter.report(reports))?,
            Event::Failed(error) => progress.suspend(|| reporter.fail(error.into())),
            Event::Skipped(file, reason) if args.verbose => {
                progress.suspend(|| note(format_args!("skipped {file}: {reason}")))
            }
            _ => {}
        }
        Ok(())
    });
    drop(progress);
    downloads.finish();
    match summary.and_then(|summary| Ok((summary, reporter.finish()?))) {
        Ok((summary, outcome)) => {
            print_summary(summary, &reporter, args.verbose);
            Ok(outcome)
        }
        Err(error) => reporter.cut_short(error.into()),
    }
}

fn configure_checker(checker: Checker, args: &Args, limits: Limits) -> Result<Checker> {
    let mut checker = (args.refs.apply(checker))
        .limits(args.report.limit(limits))
        .describe_at_most(args.report.shown_errors())
        .format_policy(match args.formats {
            Some(FormatChoice::Assert) => FormatPolicy::Assert,
            Some(FormatChoice::Warn) => FormatPolicy::Warn,
            Some(FormatChoice::Ignore) => FormatPolicy::Ignore,
            None => FormatPolicy::Dialect,
        });
    checker = args.selection.apply(checker, &args.paths)?;
    checker = args.allow.iter().try_fold(checker, |checker, code| checker.allow(code))?;
    if args.schema_only {
        checker = checker.schema_only();
    }
    checker = match (&args.format, &args.schema) {
        (Some(name), _) => checker.require(name),
        (_, Some(location)) => checker.schema(location)?,
        _ => checker,
    };
    checker.validate_settings()?;
    Ok(checker)
}

fn print_summary(summary: Summary, reporter: &Reporter, is_verbose: bool) {
    let skipped = match summary.skipped {
        0 => String::new(),
        files => format!(
            "; skipped {}{}",
            count(files, "file"),
            if is_verbose { "" } else { " (--verbose says why)" }
        ),
    };
    let (records, files) = (count(summary.records, "record"), count(summary.files, "file"));
    note(format_args!("checked {records} in {files}: {}{skipped}", reporter.tally()));
}
