//! Takes the workers' results in order, runs the rules across records, and emits events.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use trueform_core::format::Ledger;
use trueform_core::message::quote;
use trueform_core::source::Position;
use trueform_core::{Diagnostic, ErrorKind};

use super::tasks::OpenFile;
use super::worker::BatchResult;
use super::{Event, Summary};
use crate::rules::UNEXPECTEDLY_VALID;
use crate::{Error, Skip};

/// A result of the workers.
pub(super) enum Step {
    /// The batches of this file follow, and then `End` or `Failure`.
    Start(Arc<OpenFile>),
    Batch(BatchResult),
    End,
    /// All findings of a project's file, and whether to count it.
    ProjectFile(Arc<str>, BatchResult, bool),
    /// With the warnings about it.
    Skipped(Arc<str>, Skip, Vec<Diagnostic>),
    Failure(Error),
}

pub(super) struct Collector<'a, Handler> {
    handle_event: Handler,
    error_count: &'a AtomicUsize,
    file: Option<Arc<OpenFile>>,
    state: FileState,
    pub(super) has_failed: bool,
    pub(super) summary: Summary,
}

/// What has been seen of the current file.
#[derive(Default)]
struct FileState {
    ledger: Option<Box<dyn Ledger>>,
    /// The note for its first finding, if its format was guessed.
    format_note: Option<String>,
    unavailable_references: HashSet<String>,
    record_count: usize,
    has_findings: bool,
    has_errors: bool,
    has_unchecked_records: bool,
    has_failed: bool,
}

impl<'a, E, Handler: FnMut(Event) -> Result<(), E>> Collector<'a, Handler> {
    pub(super) fn new(handle_event: Handler, error_count: &'a AtomicUsize) -> Self {
        let (state, summary) = Default::default();
        Self { handle_event, error_count, file: None, state, has_failed: false, summary }
    }

    pub(super) fn add_step(&mut self, step: Step) -> Result<(), E> {
        // Only `Batch` and `End` continue the current file.
        if !matches!(step, Step::Batch(_) | Step::End) {
            (self.file, self.state) = Default::default();
        }
        match (step, self.file.clone()) {
            (Step::Start(file), _) => {
                self.start_file(file);
                Ok(())
            }
            (Step::Batch(result), Some(file)) => self.add_batch(&file.target.source.name, result),
            (Step::End, Some(file)) => self.end_file(&file),
            (Step::Batch(_) | Step::End, None) => Ok(()),
            (Step::ProjectFile(name, result, is_counted), _) => {
                if is_counted && result.failure.is_none() {
                    self.count_file(&name)?;
                }
                self.add_batch(&name, BatchResult { record_count: is_counted.into(), ..result })
            }
            (Step::Skipped(name, reason, warnings), _) => {
                self.summary.skipped += 1;
                self.emit_reports(warnings)?;
                (self.handle_event)(Event::Skipped(name, reason))
            }
            (Step::Failure(error), _) => self.add_failure(error),
        }
    }

    pub(super) fn add_failure(&mut self, error: Error) -> Result<(), E> {
        self.has_failed = true;
        (self.handle_event)(Event::Failed(error))
    }

    fn start_file(&mut self, file: Arc<OpenFile>) {
        if let Ok(format) = &file.detection.format {
            let with_rules = file.target.policy.settings.options.with_rules;
            self.state.ledger = format.ledger().filter(|_| with_rules);
            self.state.format_note = file.detection.is_format_guessed.then(|| {
                let name = quote(format.name());
                format!("the format {name} was guessed; if that is wrong, map or exclude the file in trueform.toml")
            });
        }
        self.file = Some(file);
    }

    fn add_batch(&mut self, name: &Arc<str>, mut result: BatchResult) -> Result<(), E> {
        let state = &mut self.state;
        let unavailable = result.unavailable.iter();
        let unreported =
            unavailable.filter(|it| state.unavailable_references.insert(it.reference.clone()));
        result.reports.splice(..0, unreported.map(|it| it.report_unavailable(name)));
        state.record_count += result.record_count;
        state.has_unchecked_records |= result.has_unchecked_records;
        state.has_findings |= !result.reports.is_empty();
        self.summary.records += result.record_count;
        if let Some(ledger) = &mut state.ledger {
            if result.has_unreadable_records {
                ledger.add_unreadable();
            }
            result.outlines.into_iter().for_each(|(outline, start)| ledger.add(outline, start));
        }
        (self.handle_event)(Event::Read(result.byte_count))?;
        self.emit_reports(result.reports)?;
        match result.failure {
            Some(error) if !std::mem::replace(&mut self.state.has_failed, true) => {
                self.add_failure(error)
            }
            _ => Ok(()),
        }
    }

    fn end_file(&mut self, OpenFile { target, detection }: &OpenFile) -> Result<(), E> {
        let (source, state) = (&target.source, &mut self.state);
        let has_schema = detection.declared.as_ref().is_some_and(|it| it.has_local_schema);
        if state.has_unchecked_records && !state.has_findings && !has_schema {
            return self.add_failure(target.create_unrecognised_error());
        }
        // JSON Lines with no lines are an empty export.
        let is_checked = state.record_count > 0 || state.has_findings || source.is_lines();
        let is_counted = is_checked && !state.has_failed;
        // One record by itself is not a collection, so what it refers to may be elsewhere.
        let ledger = state.ledger.take().filter(|_| state.record_count > 1 || source.is_lines());
        let findings = ledger.map(|ledger| ledger.findings()).unwrap_or_default().into_iter();
        let mut reports =
            findings.map(|(start, it)| Diagnostic::at(&source.name, start, it)).collect();
        target.policy.drop_allowed(&mut reports, None);
        self.emit_reports(reports)?;
        let state = &self.state;
        if target.expects_errors && !state.has_errors && !state.has_failed {
            let finding =
                UNEXPECTEDLY_VALID.at("", "found no error, but its mapping has `invalid = true`");
            self.file = None;
            self.emit_reports(vec![Diagnostic::at(&source.name, Position::START, finding)])?;
        }
        if is_counted { self.count_file(&source.name) } else { Ok(()) }
    }

    fn count_file(&mut self, name: &Arc<str>) -> Result<(), E> {
        self.summary.files += 1;
        (self.handle_event)(Event::Checked(name.clone()))
    }

    fn emit_reports(&mut self, mut reports: Vec<Diagnostic>) -> Result<(), E> {
        self.state.has_errors |= reports.iter().any(|report| report.finding.is_error());
        // A fixture that was not read, or not to its end, has tested nothing.
        if self.file.as_ref().is_some_and(|file| file.target.expects_errors) {
            use ErrorKind::{Io, Limit, Syntax, Unchecked};
            reports.retain(|it| matches!(it.finding.kind, Io | Limit | Syntax | Unchecked));
        }
        if let Some(first) = reports.iter_mut().find(|it| it.finding.kind != ErrorKind::Unchecked)
            && let Some(note) = self.state.format_note.take()
        {
            first.add_note(&note);
        }
        let errors = reports.iter().filter(|report| report.finding.is_error());
        self.error_count.fetch_add(errors.map(|report| report.finding.count).sum(), Relaxed);
        if reports.is_empty() { Ok(()) } else { (self.handle_event)(Event::Reports(reports)) }
    }
}
