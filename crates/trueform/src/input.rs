//! Reading the records of one input in order, for commands that work on their meaning.

use anyhow::{Context, Result, bail};
use trueform_check::input::{Batch, Split};
pub(crate) use trueform_check::input::{RawRecord, Source};
use trueform_core::{Diagnostic, Limits};

use crate::report::Reporter;

/// Gives the text of each record to `visit`, and reports the faults that it returns. Returns the
/// number of records.
///
/// # Errors
///
/// If the input cannot be read, or `visit` fails.
pub(crate) fn for_each_record(
    source: &Source,
    limits: Limits,
    reporter: &mut Reporter,
    visit: impl FnMut(RawRecord<'_>) -> Result<Vec<Diagnostic>>,
) -> Result<usize> {
    visit_all(source, source.batches(Split::Records, limits)?, reporter, visit)
}

/// What `decode` makes of an input that holds one record, or `None` after reporting its faults.
pub(crate) fn read_one<T>(
    source: &Source,
    limits: Limits,
    decode: impl Fn(&[u8]) -> Result<T, Vec<Diagnostic>>,
) -> Result<Option<T>> {
    let batches = source.batches(Split::Values, limits)?;
    let (mut reporter, mut found) = (Reporter::to_stderr(), None);
    visit_all(source, batches, &mut reporter, |record| match decode(record.json) {
        Ok(_) if found.is_some() => bail!("{}: found several records, expected one", source.name),
        Ok(value) => {
            found = Some(value);
            Ok(Vec::new())
        }
        Err(faults) => Ok(faults),
    })?;
    reporter.finish()?;
    match reporter.errors() {
        0 => found.with_context(|| format!("{}: found no record", source.name)).map(Some),
        _ => Ok(None),
    }
}

/// As [`for_each_record`], for batches of `source` that the caller has opened.
pub(crate) fn visit_all(
    source: &Source,
    batches: impl Iterator<Item = Result<Batch, trueform_check::Error>>,
    reporter: &mut Reporter,
    mut visit: impl FnMut(RawRecord<'_>) -> Result<Vec<Diagnostic>>,
) -> Result<usize> {
    let mut records = 0;
    for batch in batches {
        let batch = batch?;
        for record in batch.records() {
            let faults = visit(record)?;
            if !faults.is_empty() {
                reporter.report(record.locate_diagnostics(&source.name, faults))?;
            }
        }
        records += batch.records().len();
        reporter.report(batch.faults(&source.name))?;
    }
    Ok(records)
}
