//! What the `verify` commands share.

use anyhow::{Result, anyhow};
use trueform_core::{Diagnostic, Limits};

use crate::input::{self, Source};
use crate::report::{self, Reporter, count, note};
use crate::{Outcome, output};

/// The result of verifying one JSON text, which can hold any number of records.
#[derive(Default)]
pub(super) struct Judged {
    pub(super) records: usize,
    pub(super) passed: usize,
    pub(super) faults: Vec<Diagnostic>,
}

/// The faults of one record, or `None` for a record that is skipped.
impl From<Option<Vec<Diagnostic>>> for Judged {
    fn from(faults: Option<Vec<Diagnostic>>) -> Self {
        let Some(faults) = faults else { return Self::default() };
        Self { records: 1, passed: faults.is_empty().into(), faults }
    }
}

/// Reports the faults that `judge` finds, and each source in which it finds no `noun`. Returns how
/// many records passed, and how many were judged.
///
/// # Errors
///
/// If the reporter cannot write.
pub(super) fn judge_all<J: Into<Judged>>(
    sources: &[Source],
    limits: Limits,
    reporter: &mut Reporter,
    noun: &str,
    mut judge: impl FnMut(&[u8]) -> Result<J>,
) -> Result<(usize, usize)> {
    let (mut passed, mut judged) = (0, 0);
    for source in sources {
        let before = (judged, reporter.errors());
        let read = input::for_each_record(source, limits, reporter, |record| {
            let found: Judged = judge(record.json)?.into();
            judged += found.records;
            passed += found.passed;
            Ok(found.faults)
        });
        match read {
            Err(error) if output::is_write_error(&error) => return Err(error),
            Err(error) => reporter.fail(error),
            Ok(_) if (judged, reporter.errors()) == before => {
                reporter.fail(anyhow!("{}: found no {noun}", source.name));
            }
            Ok(_) => {}
        }
    }
    Ok((passed, judged))
}

/// Prints what [`judge_all`] reports, and a summary.
pub(super) fn run<J: Into<Judged>>(
    sources: &[Source],
    limits: Limits,
    options: &report::Options,
    noun: &str,
    judge: impl FnMut(&[u8]) -> Result<J>,
) -> Result<Outcome> {
    run_with_remark(sources, limits, options, noun, judge, String::new)
}

/// As [`run`], with `remark` at the end of the summary.
pub(super) fn run_with_remark<J: Into<Judged>>(
    sources: &[Source],
    limits: Limits,
    options: &report::Options,
    noun: &str,
    judge: impl FnMut(&[u8]) -> Result<J>,
    remark: impl FnOnce() -> String,
) -> Result<Outcome> {
    let mut reporter = Reporter::to_stdout(options);
    let (passed, judged) = match judge_all(sources, limits, &mut reporter, noun, judge) {
        Ok(counts) => counts,
        Err(error) => return reporter.cut_short(error),
    };
    let outcome = reporter.finish().or_else(|error| reporter.cut_short(error.into()))?;
    let (errors, remark) = (count(reporter.errors(), "error"), remark());
    if judged > 0 || !remark.is_empty() {
        note(format_args!("{passed} of {judged} verified: {errors}{remark}"));
    }
    Ok(outcome)
}
