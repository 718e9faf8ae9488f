//! The part of checking that can run on any thread.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use trueform_core::format::{Checked, Format, Options, Outline};
use trueform_core::source::{self, Position};
use trueform_core::{Diagnostic, ErrorKind};
use trueform_load::SchemaLocation;

use super::collector::Step;
use super::tasks::{Job, OpenFile};
use crate::detect::{Declaration, Declarations, DeclaredSchemas, ReferenceCache, Resolution};
use crate::discover::ProjectFile;
use crate::formats::MetaschemaFormat;
use crate::input::{Batch, RawRecord};
use crate::{Error, Target};

pub(super) struct Worker<'a> {
    pub(super) references: &'a ReferenceCache,
    /// Whether so many errors have been described that further ones are only counted.
    pub(super) counts_only: bool,
}

/// What was found in one batch.
#[derive(Default)]
pub(super) struct BatchResult {
    pub(super) reports: Vec<Diagnostic>,
    /// The declarations whose schemas are not available.
    pub(super) unavailable: Vec<Declaration>,
    /// The first declared schema that cannot be used.
    pub(super) failure: Option<Error>,
    /// What the rules across records need of each valid record, and where it starts.
    pub(super) outlines: Vec<(Outline, Position)>,
    /// How many records were checked against a format or a schema.
    pub(super) record_count: usize,
    pub(super) byte_count: usize,
    /// Whether some records were only parsed.
    pub(super) has_unchecked_records: bool,
    /// Whether a record has no outline, or could not be read.
    pub(super) has_unreadable_records: bool,
}

impl Worker<'_> {
    pub(super) fn run_job(&self, job: Job) -> Step {
        match job {
            Job::CheckBatch(file, batch) => Step::Batch(self.check_batch(&file, &batch)),
            Job::CheckProjectFile(file) => {
                let (name, is_primary) = (file.target.source.name.clone(), file.is_primary);
                Step::ProjectFile(name, self.check_project_file(*file), is_primary)
            }
            Job::Forward(step) => step,
        }
    }

    fn check_batch(&self, OpenFile { target, detection }: &OpenFile, batch: &Batch) -> BatchResult {
        let limits = target.policy.settings.options.limits;
        let unmerged = (detection.format.iter().find(|format| !format.merges_yaml_keys()))
            .and_then(|format| batch.disable_merge_keys(format.splits_documents(), limits));
        let batch = unmerged.as_ref().unwrap_or(batch);
        let mut result = BatchResult { byte_count: batch.text().len(), ..BatchResult::default() };
        if let Ok(format) = &detection.format {
            let options = self.create_options(target);
            for record in batch.records() {
                let outline = result.check_record(target, Some(&**format), record, options);
                result.has_unreadable_records |= outline.is_none();
                result.outlines.extend(outline.map(|outline| (outline, record.start)));
            }
            result.record_count = batch.records().len();
        }
        let format_report_count = result.reports.len();
        if detection.declared.is_some() || detection.format.is_err() {
            let has_format = detection.format.is_ok();
            self.check_declared(
                target,
                detection.declared.as_ref(),
                has_format,
                batch,
                &mut result,
            );
        }
        result.has_unreadable_records |= batch.faults(&target.source.name).len() > 0;
        result.reports.extend(batch.faults(&target.source.name));
        if result.reports.len() > format_report_count {
            merge_reports(&mut result.reports);
        }
        result
    }

    /// Checks each document against the schema that it declares, or else the file's first. Without
    /// a schema or a format it is only parsed.
    fn check_declared(
        &self,
        target: &Target,
        declared: Option<&DeclaredSchemas>,
        has_format: bool,
        batch: &Batch,
        result: &mut BatchResult,
    ) {
        let options = self.create_options(target);
        let file_declaration = declared.and_then(|declared| declared.first.as_ref());
        // A schema applies to a whole YAML list, where a format applies to its items.
        let unsplit = file_declaration.and_then(|_| batch.join_list_items(options.limits));
        let batch = unsplit.as_ref().unwrap_or(batch);
        result.reports.extend(unsplit.iter().flat_map(|batch| batch.faults(&target.source.name)));

        let declarations = declared.map(|_| Declarations::new(batch));
        let mut resolutions = HashMap::new();
        for record in batch.records() {
            let own = declarations.as_ref().and_then(|all| all.find_for_record(record));
            let schema = own.as_ref().or(file_declaration).and_then(|declaration| {
                if !resolutions.contains_key(&declaration.reference) {
                    let schema = self.resolve_schema(target, declaration, result);
                    resolutions.insert(declaration.reference.clone(), schema);
                }
                resolutions[&declaration.reference].as_deref()
            });
            if schema.is_some() || !has_format {
                result.check_record(target, schema, record, options);
            }
            result.record_count += usize::from(schema.is_some() && !has_format);
            result.has_unchecked_records |= schema.is_none() && !has_format;
        }
    }

    /// The schema of `declaration`. If there is none, `result` gets the reason.
    fn resolve_schema(
        &self,
        target: &Target,
        declaration: &Declaration,
        result: &mut BatchResult,
    ) -> Option<Arc<dyn Format>> {
        match self.references.resolve_reference(target, &declaration.reference) {
            Resolution::Local(Ok(schema)) => return Some(schema),
            Resolution::Local(Err(cause)) => {
                result
                    .failure
                    .get_or_insert(Error::Schema(Some(target.source.name.clone()), cause));
            }
            Resolution::Unavailable => result.unavailable.push(declaration.clone()),
            Resolution::Metaschema => {
                let path = target.source.get_content_path().into();
                let location = SchemaLocation { path, fragment: String::new() };
                return Some(Arc::new(MetaschemaFormat {
                    location,
                    options: target.create_load_options(),
                    metaschema_uri: declaration.reference.clone(),
                }));
            }
            Resolution::Disabled => {}
        }
        None
    }

    /// Adds the findings of the schema that a project's file declares to those of the project.
    fn check_project_file(&self, file: ProjectFile) -> BatchResult {
        let ProjectFile { target, format, mut reports, is_primary } = file;
        target.policy.drop_allowed(&mut reports, Some(&*format));
        let mut result = BatchResult { reports, ..BatchResult::default() };
        if !is_primary || target.assignment.is_some() || target.policy.settings.ignores_schemas {
            return result;
        }
        let limits = target.policy.settings.options.limits;
        let checked = target.source.read_project_batches(limits).and_then(|mut batches| {
            batches.try_for_each(|batch| {
                let (batch, mut declared) = (batch?, DeclaredSchemas::default());
                declared.add_batch(&batch, &target, self.references);
                if declared.first.is_some() {
                    self.check_declared(&target, Some(&declared), true, &batch, &mut result);
                    merge_reports(&mut result.reports);
                }
                Ok(())
            })
        });
        // The project has reported a file that it could not read either.
        if !result.reports.iter().any(|report| report.finding.is_error()) {
            result.failure = result.failure.or(checked.err());
        }
        result
    }

    fn create_options(&self, target: &Target) -> Options {
        let mut options = target.policy.create_options();
        if self.counts_only && !target.expects_errors && target.policy.allowed_rules.is_empty() {
            options.limits = options.limits.with_findings(0);
        }
        options
    }
}

impl BatchResult {
    /// Checks `record` against `format`, or only its syntax.
    fn check_record(
        &mut self,
        target: &Target,
        format: Option<&dyn Format>,
        record: RawRecord<'_>,
        options: Options,
    ) -> Option<Outline> {
        let Checked { faults, outline, .. } = match format {
            Some(format) => format.check(record.json, options),
            None => {
                let error = source::walk(record.json, options.limits, |_| ()).err();
                Vec::from_iter(error.map(Diagnostic::from)).into()
            }
        };
        if !faults.is_empty() {
            let mut reports = record.locate_diagnostics(&target.source.name, faults);
            target.policy.drop_allowed(&mut reports, format);
            self.reports.append(&mut reports);
        }
        outline
    }
}

/// Sorts the reports of several passes by position, and keeps one of those that two passes made.
fn merge_reports(reports: &mut Vec<Diagnostic>) {
    let is_count = |report: &Diagnostic| report.finding.kind == ErrorKind::Omitted;
    let mut seen = HashSet::new();
    reports
        .retain(|report| is_count(report) || seen.insert((report.start, report.finding.clone())));
    // A count of omitted findings must follow those that are listed.
    if !reports.iter().any(is_count) {
        reports.sort_by_key(|report| report.start);
    }
}
