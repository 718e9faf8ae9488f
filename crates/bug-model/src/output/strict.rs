//! Checking speccoder's output with no repair.

use std::collections::HashSet;

use trueform_core::Diagnostic;
use trueform_core::rules::DUPLICATE_MEMBER;

use super::Envelope;
use super::why::{self, Repeat};
use crate::Limits;

/// The faults that `check` finds in the text of each record, be it bare or in an envelope, sorted
/// by their place in `json`. Nothing is repaired, but a repeated `why` is reported with its cause.
pub fn check_records(
    json: &[u8],
    limits: Limits,
    mut check: impl FnMut(&[u8]) -> Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let is_repetition = |fault: &Diagnostic| fault.finding.is(&DUPLICATE_MEMBER);
    let (mut faults, mut records) = (Vec::new(), Vec::new());
    match Envelope::find(json, limits) {
        Some(envelope) => {
            faults.extend(envelope.fault);
            for record in envelope.records {
                faults
                    .extend(check(record.text(json)).into_iter().map(|fault| record.place(fault)));
                records.push(record.span);
            }
        }
        None => {
            faults = check(json);
            if !faults.iter().any(is_repetition) {
                return faults;
            }
            records.push(0..json.len());
        }
    }
    // `check` has already counted the repetitions in a record that it did not describe.
    let described: HashSet<_> = faults.iter().map(|fault| fault.span.start).collect();
    let is_counted = |at: usize| {
        let record = records.get(records.partition_point(|record| record.end <= at));
        record.is_some_and(|record| record.contains(&at)) && !described.contains(&at)
    };
    let whys = why::find(json, limits).into_iter().filter(|why| !is_counted(why.span.start));
    // The sort is stable, so at one place the finding that names the cause is first, and stays.
    faults.splice(..0, whys.map(Repeat::describe));
    faults.sort_by_key(|fault| fault.span.start);
    faults.dedup_by(|later, first| later.span == first.span && is_repetition(first));
    faults
}
