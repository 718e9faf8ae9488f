//! Finding and reading a braid or beads file.

use std::path::Path;

use anyhow::Result;
use braid_model::beads::find_database;
use braid_model::import::Import;
use braid_model::{Error, Kind, Skein, SkeinError, Tracker, TrackerFile, Warning};
use trueform_check::input::{Batch, Split};
use trueform_core::{Limits, jiff};

use crate::Outcome;
use crate::input::{self, RawRecord, Source};
use crate::report::{Reporter, count, note};

/// How many line numbers the report of an import gives for each kind of change.
const LISTED_LINES: usize = 5;

/// The options for reading a file.
#[derive(Debug, clap::Args)]
pub(crate) struct ReadOptions {
    /// The time to take for now: RFC 3339, a date, or from now as in 12h, 3d or 2w
    #[arg(long, value_name = "TIME", default_value = "0h", hide_default_value = true)]
    #[arg(value_parser = time)]
    pub(super) at: jiff::Timestamp,

    /// Go on without the lines that are broken; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
}

/// The file and options of a query.
#[derive(Debug, clap::Args)]
pub(crate) struct Input {
    /// A braid export, a beads file or a repository; - is standard input [default: the tracker of
    /// this repository]
    pub(super) file: Option<Source>,

    /// Answer by this tool's rules, instead of recognising the file
    #[arg(long = "as", value_name = "KIND")]
    kind: Option<KindName>,

    #[command(flatten)]
    pub(super) reading: ReadOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum KindName {
    Beads,
    #[value(alias = "strand")]
    Braid,
}

fn time(text: &str) -> Result<jiff::Timestamp, SkeinError> {
    braid_model::parse_time(text, jiff::Timestamp::now())
}

impl Input {
    /// With a broken line, there is a tracker only if the user wants to keep going.
    pub(super) fn load(
        &self,
        file: Option<&Source>,
        limits: Limits,
    ) -> Result<(Option<Tracker>, Outcome)> {
        let source = source(file)?;
        let kind = match self.kind {
            Some(KindName::Beads) => Some(Kind::Beads),
            Some(KindName::Braid) => Some(Kind::Braid),
            None => source.path().map(Kind::of_path).transpose()?.flatten(),
        };
        let mut batches = source.batches(Split::Records, limits)?;
        // Any record may show the kind, so all are read first unless that is known.
        let read = batches.by_ref().take(if kind.is_some() { 0 } else { usize::MAX });
        let read = read.collect::<Result<Vec<_>, _>>()?;
        let records = || read.iter().flat_map(Batch::records).map(|record| record.json);
        let mut tracker = Tracker::new(kind.unwrap_or_else(|| Kind::of_records(records())));
        let batches = read.into_iter().map(Ok).chain(batches);
        let (can_go_on, outcome) = self.reading.add_all(&source, batches, |record| {
            tracker.add(record.json, record.start.line, limits).err()
        })?;
        if can_go_on {
            tracker.warnings().iter().for_each(|warning| note(format_args!("warning: {warning}")));
        }
        Ok((can_go_on.then_some(tracker), outcome))
    }
}

impl ReadOptions {
    /// Imports a file, and reports the changes.
    pub(super) fn import(
        &self,
        file: Option<&Source>,
        limits: Limits,
    ) -> Result<(Option<Skein>, Outcome)> {
        let source = source(file)?;
        if let Some(Err(backup)) = source.path().map(Kind::of_path) {
            note(format_args!("warning: {backup}"));
        }
        let mut import = Import::new(self.at, limits);
        let (can_go_on, outcome) =
            self.add_all(&source, source.batches(Split::Records, limits)?, |record| {
                import.add(record.json, record.start.line).cloned()
            })?;
        if !can_go_on {
            return Ok((None, outcome));
        }
        for (change, lines) in import.repairs() {
            let listed: Vec<_> = lines.iter().take(LISTED_LINES).map(usize::to_string).collect();
            let more = if lines.len() > LISTED_LINES { ", …" } else { "" };
            note(format_args!(
                "{change}: {} ({}{more})",
                count(lines.len(), "line"),
                listed.join(", ")
            ));
        }
        let skein = import.into_partial_skein();
        note(format_args!("imported {}", count(skein.len(), "strand")));
        Ok((Some(skein), outcome))
    }

    /// Lists every broken line, and says whether to go on.
    fn add_all(
        &self,
        source: &Source,
        batches: impl Iterator<Item = Result<Batch, trueform_check::Error>>,
        mut add: impl FnMut(RawRecord<'_>) -> Option<Error>,
    ) -> Result<(bool, Outcome)> {
        if let Some(database) = source.path().and_then(find_database) {
            let working_directory = std::env::current_dir()?;
            let database = database.strip_prefix(working_directory).unwrap_or(&database);
            note(format_args!("warning: {}", Warning::Export(database)));
        }
        let mut reporter = Reporter::to_stderr().showing_all();
        input::visit_all(source, batches, &mut reporter, |record| {
            Ok(Vec::from_iter(add(record).map(Into::into)))
        })?;
        let (outcome, broken) = (reporter.finish()?, count(reporter.errors(), "broken line"));
        match outcome {
            Outcome::Fine => {}
            _ if self.keep_going => note(format_args!("left out {broken}")),
            _ => note(format_args!("stopped at {broken}; --keep-going leaves out what is broken")),
        }
        Ok((outcome == Outcome::Fine || self.keep_going, outcome))
    }
}

/// The file that the user means.
fn source(file: Option<&Source>) -> Result<Source> {
    if let Some(source) = file.filter(|source| !source.path().is_some_and(Path::is_dir)) {
        return Ok(source.clone());
    }
    let path = TrackerFile::locate(file.and_then(Source::path).unwrap_or(".".as_ref()))?;
    Ok(Source::new(path.strip_prefix(std::env::current_dir()?).unwrap_or(&path)))
}
