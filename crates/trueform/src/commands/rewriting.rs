//! What `fmt` and `digest` share: reading a file's records and writing each again.

use std::io::Read;

use anyhow::Result;
use trueform_check::input::{Batches, RawRecord, Split};
use trueform_check::{Checker, Opened, Skip, Target};
use trueform_core::Limits;

use super::selection::Selection;
use crate::formats::{self, Rewrite, Style};
use crate::input::Source;
use crate::report::Reporter;
use crate::{Outcome, output};

pub(super) struct Rewriter<'a> {
    checker: Checker,
    selection: &'a Selection,
    paths: &'a [Source],
    takes_any_json: bool,
    limits: Limits,
}

/// A record that has been written again.
pub(super) struct Written<'a> {
    pub(super) json: &'a [u8],
    pub(super) original: RawRecord<'a>,
    pub(super) is_in_array: bool,
    pub(super) follows_a_fault: bool,
}

/// The records of one file, and how each is written. Those of no format are only parsed.
pub(super) struct Records<'a> {
    pub(super) batches: Batches<'a>,
    rewrite: Option<Rewrite>,
}

impl<'a> Rewriter<'a> {
    /// `format` is the one that the user named, which may be `json`.
    pub(super) fn new(
        paths: &'a [Source],
        format: Option<&str>,
        selection: &'a Selection,
        limits: Limits,
    ) -> Result<Self> {
        let mut checker =
            selection.apply(formats::checker().limits(limits).formats_only(), paths)?;
        if let Some(name) = format.filter(|name| *name != "json") {
            checker = checker.require(name);
        }
        Ok(Self { checker, selection, paths, takes_any_json: format == Some("json"), limits })
    }

    /// Runs `job` on each file. One that cannot be done does not stop the others. A job gives
    /// `None` for a file that it skips.
    pub(super) fn for_each_source(
        &self,
        mut job: impl FnMut(&Target, &mut Reporter) -> Result<Option<Outcome>>,
    ) -> Result<Outcome> {
        let (mut reporter, mut worst) = (Reporter::to_stderr(), None);
        for target in self.checker.files(self.paths) {
            match target.map_err(Into::into).and_then(|target| job(&target, &mut reporter)) {
                Ok(outcome) => worst = worst.max(outcome),
                Err(error) if output::is_write_error(&error) => return reporter.cut_short(error),
                Err(error) => reporter.fail(error),
            }
        }
        match (worst, reporter.finish()?) {
            (None, Outcome::Fine) if !self.selection.skip_unknown => {
                anyhow::bail!("found no records of any format")
            }
            (worst, outcome) => Ok(outcome.max(worst.unwrap_or_default())),
        }
    }

    /// `None` for a file in a folder that is of no format.
    pub(super) fn open<'r>(
        &self,
        target: &Target,
        bytes: impl Read + Send + 'r,
    ) -> Result<Option<Records<'r>>> {
        let source = &target.source;
        if self.takes_any_json {
            let batches = source.batches_of(bytes, Split::Values, self.limits)?;
            return Ok(Some(Records { batches, rewrite: Some(formats::rewrite_any) }));
        }
        let Opened { format, batches } = target.open(bytes)?;
        let rewrite = match format.as_ref().map(|format| formats::named(format.name())) {
            Ok(Some(format)) => Some(format.rewrite),
            _ if !source.is_named() => return Ok(None),
            Err(Skip::Unparsable | Skip::Empty) => None,
            Err(reason @ Skip::Ambiguous(_)) => {
                anyhow::bail!("{}: {reason}; say which with --as", source.name)
            }
            _ => return Err(unrecognised(source)),
        };
        Ok(Some(Records { batches, rewrite }))
    }

    /// Gives each good record to `write`, and reports the others. Returns whether all were good.
    pub(super) fn run(
        &self,
        source: &Source,
        Records { batches, rewrite }: &mut Records<'_>,
        style: Style,
        reporter: &mut Reporter,
        mut write: impl FnMut(Written<'_>) -> Result<()>,
    ) -> Result<bool> {
        let (file, errors_before) = (&source.name, reporter.errors());
        let mut has_left_out = false;
        while let Some(batch) = batches.next().transpose()? {
            let first_fault = batch.faults(file).next().map(|report| report.start);
            for original in batch.records() {
                match rewrite.unwrap_or(formats::rewrite_any)(original.json, self.limits, style) {
                    Ok(_) if rewrite.is_none() => has_left_out = true,
                    Ok(json) => {
                        let follows_a_fault = reporter.errors() > errors_before
                            || first_fault.is_some_and(|at| at < original.start);
                        write(Written {
                            json: &json,
                            original,
                            is_in_array: batches.is_array(),
                            follows_a_fault,
                        })?;
                    }
                    Err(faults) => reporter.report(original.locate_diagnostics(file, faults))?,
                }
            }
            reporter.report(batch.faults(file))?;
        }
        match reporter.errors() == errors_before {
            true if has_left_out => Err(unrecognised(source)),
            is_whole => Ok(is_whole),
        }
    }
}

fn unrecognised(source: &Source) -> anyhow::Error {
    anyhow::anyhow!("{}: its records match none of the formats; name one with --as", source.name)
}
