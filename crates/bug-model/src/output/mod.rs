//! A tolerant reader for what speccoder really prints and stores.
//!
//! ```
//! use bug_model::output::{self, RepairKind};
//!
//! let printed = br#"{"command":"export A=1","why":"it is unset","how":"shell","why":"only your shell can"}"#;
//! let step = output::read_step(printed)?;
//! assert_eq!((&*step.value.why, step.value.how_why()), ("it is unset", Some("only your shell can")));
//! assert_eq!(step.repairs[0].kind, RepairKind::RepeatedWhy);
//! # Ok::<(), bug_model::Error>(())
//! ```

mod envelope;
mod fixups;
mod repair;
mod status;
mod strict;
mod verify;
mod why;

use serde::Serialize;
use trueform_core::Diagnostic;
use trueform_core::codec::{self, Decode};

use crate::rules::SEVERAL_RECORDS;
use crate::{Bug, Error, Limits, NextStep, Value};
pub use envelope::Envelope;
use envelope::Part;
pub use repair::{Repair, RepairKind};
pub use status::Status;
pub use strict::check_records;
pub use why::repeated_whys;

/// A value, and the repairs that were needed to read it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Repaired<T> {
    /// The value. It is valid, and writes back as valid JSON.
    pub value: T,
    /// Each repair. There is none for text that the strict reader accepts.
    pub repairs: Vec<Repair>,
}

/// A bug record, and what came with it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Output {
    /// The record.
    pub bug: Bug,
    /// Where it stands in the text, as a JSON Pointer. It is empty for a bare record.
    pub pointer: String,
    /// The steps that the envelope suggests, or else [those of the record](Bug::next_steps). Of
    /// several records, the last has the envelope's.
    pub next: Vec<NextStep>,
    /// Each repair. There is none for text that the strict reader accepts.
    pub repairs: Vec<Repair>,
}

/// Reads a stored `bug.json`, or the line that `speccoder --json` prints.
///
/// # Errors
///
/// If it holds no record, or several, or one with a fault that speccoder does not make.
pub fn read(json: &[u8]) -> Result<Output, Error> {
    read_with(json, Limits::DEFAULT)
}

/// [`read`] with other limits.
pub fn read_with(json: &[u8], limits: Limits) -> Result<Output, Error> {
    let located = |fault: Box<Diagnostic>| Error::located(fault.finding, json, fault.span);
    let mut all = read_all(json, limits);
    match (all.next(), all.len()) {
        (Some(only), 0) => only.map_err(located),
        (_, more) => {
            let message = format!("found {} bug records, expected one", more + 1);
            Err(Error::at_pointer(SEVERAL_RECORDS.at("/data", message), json))
        }
    }
}

/// Reads each record of `json` in turn: a feature's run has one for each attempt at a bug.
///
/// There is always at least one item. Text that holds no record gives one fault.
pub fn read_all(
    json: &[u8],
    limits: Limits,
) -> impl ExactSizeIterator<Item = Result<Output, Box<Diagnostic>>> {
    let (records, steps) = match Envelope::find(json, limits) {
        None => (vec![Ok(Part::whole(json))], Vec::new()),
        Some(Envelope { fault: Some(fault), .. }) => (vec![Err(Box::new(fault))], Vec::new()),
        Some(Envelope { records, steps, .. }) => (records.into_iter().map(Ok).collect(), steps),
    };
    let count = records.len();
    records.into_iter().enumerate().map(move |(index, record)| {
        read_record(json, record?, if index + 1 == count { &steps } else { &[] }, limits)
    })
}

fn read_record(
    json: &[u8],
    record: Part,
    steps: &[Part],
    limits: Limits,
) -> Result<Output, Box<Diagnostic>> {
    let mut repairs = Vec::new();
    if !record.pointer.is_empty() {
        repairs.push(Repair::new(&record.pointer, RepairKind::Envelope));
    }
    let next = steps.iter().map(|step| read_part(json, step, fixups::step, limits, &mut repairs));
    let next = next.collect::<Result<Vec<_>, _>>()?;
    let bug: Bug = read_part(json, &record, fixups::bug, limits, &mut repairs)?;
    let next = if next.is_empty() { bug.next_steps().into() } else { next };
    Ok(Output { bug, pointer: record.pointer, next, repairs })
}

/// Reads one next step by itself.
///
/// # Errors
///
/// If it has a fault that speccoder does not make.
pub fn read_step(json: &[u8]) -> Result<Repaired<NextStep>, Error> {
    read_value(json, fixups::step, Limits::DEFAULT)
}

/// Fixes a value, and adds its repairs to the list.
type Fixup = fn(&mut Value, &str, &mut Vec<Repair>);

/// Reads one part of `json`. Its repairs and its fault are placed in the whole.
fn read_part<T: Decode>(
    json: &[u8],
    part: &Part,
    fixup: Fixup,
    limits: Limits,
    repairs: &mut Vec<Repair>,
) -> Result<T, Box<Diagnostic>> {
    let read =
        read_value(part.text(json), fixup, limits).map_err(|error| part.place(error.into()))?;
    let placed = |Repair { pointer, kind }| Repair::new(part.pointer.clone() + &pointer, kind);
    repairs.extend(read.repairs.into_iter().map(placed));
    Ok(read.value)
}

fn read_value<T: Decode>(json: &[u8], fixup: Fixup, limits: Limits) -> Result<Repaired<T>, Error> {
    if let Ok(value) = codec::from_slice(json, limits) {
        return Ok(Repaired { value, repairs: Vec::new() });
    }
    let Repaired { mut value, mut repairs } = why::parse(json, limits)?;
    fixup(&mut value, "", &mut repairs);
    let fixed = codec::to_vec(&value);
    // The two forms are each several times the size of the text, so only one is held at a time.
    drop(value);
    // What was filled in does not count towards the limits.
    let limits = limits.with_bytes(usize::MAX).with_depth(Limits::MAX_DEPTH);
    let value =
        codec::from_slice(&fixed, limits).map_err(|error| Error::at_pointer(error, json))?;
    Ok(Repaired { value, repairs })
}
