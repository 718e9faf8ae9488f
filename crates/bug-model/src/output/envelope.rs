//! Finds the records in what `speccoder --json` prints.

use std::ops::Range;

use trueform_core::Diagnostic;
use trueform_core::message::quote;
use trueform_core::source::{self, Node};

use crate::rules::NO_RECORD;
use crate::{Limits, Value};

/// What `speccoder --json` prints around a result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Envelope {
    pub(super) records: Vec<Part>,
    pub(super) steps: Vec<Part>,
    /// Why it cannot be read: it has no record, or a repeated name could hide one.
    pub(super) fault: Option<Diagnostic>,
}

/// A value in a larger text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Part {
    pub(super) pointer: String,
    pub(super) span: Range<usize>,
}

impl Part {
    pub(super) fn whole(json: &[u8]) -> Self {
        Self { pointer: String::new(), span: 0..json.len() }
    }

    fn of(node: &Node<'_>) -> Self {
        Self { pointer: node.pointer.into(), span: node.value.clone() }
    }

    pub(super) fn text<'a>(&self, json: &'a [u8]) -> &'a [u8] {
        &json[self.span.clone()]
    }

    /// Makes a fault in this part relative to the larger text.
    pub(super) fn place(&self, Diagnostic { finding, span, .. }: Diagnostic) -> Diagnostic {
        let span = self.span.start + span.start..self.span.start + span.end;
        Diagnostic::new(finding.under(&self.pointer), span)
    }
}

impl Envelope {
    /// The envelope, if `json` is one.
    pub fn find(json: &[u8], limits: Limits) -> Option<Self> {
        const WANTED: [&str; 6] =
            ["/schema_version", "/exit_code", "/triad", "/payload", "/message", "/data"];

        // A stored record has no `exit_code`, so this skips the walk for it.
        if !source::as_text(json, limits).ok()?.contains(r#""exit_code""#) {
            return None;
        }
        let mut found = [const { None }; WANTED.len()];
        let (mut in_run, mut steps, mut repetition) = (Vec::new(), Vec::new(), None);
        let walked = source::walk(json, limits, |node| {
            if repetition.is_none() && node.repeats != Some("why") {
                repetition = node.repetition();
            }
            if let Some(index) = WANTED.iter().position(|pointer| *pointer == node.pointer) {
                found[index] = Some(Part::of(&node));
            } else if node.pointer == "/data/bug"
                || is_item(node.pointer, "/data/attempts/", "/bug")
            {
                in_run.push(Part::of(&node));
            } else if is_item(node.pointer, "/next/", "") {
                steps.push(Part::of(&node));
            }
        });
        let (Ok(()), [Some(_), Some(_), None, payload, message, data]) = (walked, found) else {
            return None;
        };
        let value = |part: Option<Part>| {
            part.and_then(|part| Value::from_slice(part.text(json)).ok()).unwrap_or_default()
        };
        let mut records = match value(payload).as_str() {
            Some("bug") => Vec::from_iter(data),
            _ => in_run,
        };
        records.retain(|record| record.text(json) != b"null");
        let fault = match records.is_empty() {
            true => no_record(json, &value(message)),
            false => repetition,
        };
        Some(Self { records, steps, fault })
    }

    /// The JSON Pointer and the bytes of each bug record in it. A refusal has none, and a feature's
    /// run has one for each attempt at a bug.
    pub fn records(&self) -> impl ExactSizeIterator<Item = (&str, Range<usize>)> {
        self.records.iter().map(|record| (record.pointer.as_str(), record.span.clone()))
    }
}

/// Whether `pointer` is `before`, an index, and `after`.
fn is_item(pointer: &str, before: &str, after: &str) -> bool {
    let index = pointer.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
    index.is_some_and(|index| index.len() <= 20 && index.parse::<usize>().is_ok())
}

fn no_record(json: &[u8], message: &Value) -> Option<Diagnostic> {
    let said = message.as_str().map(|text| format!("; speccoder says {}", quote(text)));
    let message = format!("found no bug record in the envelope{}", said.unwrap_or_default());
    source::locate(json, vec![NO_RECORD.at("", message)]).pop()
}
