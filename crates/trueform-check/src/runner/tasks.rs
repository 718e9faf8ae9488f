//! Partitions the input into tasks for the threads.
//!
//! A large file is read here, in order, and its batches go to several tasks. A small one is opened
//! by the thread that gets its task.

use std::iter;
use std::sync::Arc;

use trueform_core::Diagnostic;
use trueform_core::source::Position;

use super::collector::Step;
use crate::detect::{Detection, ReferenceCache};
use crate::discover::{Entry, ProjectFile};
use crate::input::{BATCH_BYTES, Batch, Split};
use crate::rules::EXTERNAL_LINK;
use crate::{Error, Skip, Target};

const MAX_PARTS_PER_TASK: usize = 64;

/// A file that is being checked.
pub(super) struct OpenFile {
    pub(super) target: Target,
    pub(super) detection: Detection,
}

pub(super) enum Job {
    CheckBatch(Arc<OpenFile>, Batch),
    CheckProjectFile(Box<ProjectFile>),
    /// A step that needs no work.
    Forward(Step),
}

/// Consecutive jobs for one thread. Their input may not have been read yet.
pub(super) type Part<'a> = Box<dyn Iterator<Item = Job> + Send + 'a>;

pub(super) fn partition_tasks(
    entries: Vec<Entry>,
    references: &ReferenceCache,
) -> impl Iterator<Item = Vec<Part<'_>>> + Send {
    let mut parts =
        entries.into_iter().flat_map(move |entry| -> Box<dyn Iterator<Item = _> + Send> {
            let whole_size = match &entry {
                Entry::File(Target { source, .. }) => {
                    let size = source.text_size().and_then(|size| usize::try_from(size).ok());
                    size.filter(|size| *size < BATCH_BYTES || source.is_converted())
                }
                _ => Some(0),
            };
            let jobs = iter::once(entry).flat_map(move |entry| create_jobs(entry, references));
            match whole_size {
                Some(size) => Box::new(iter::once((Box::new(jobs) as Part<'_>, size))),
                None => Box::new(jobs.map(|job| {
                    let weight =
                        if let Job::CheckBatch(_, batch) = &job { batch.weight() } else { 0 };
                    (Box::new(iter::once(job)) as Part<'_>, weight)
                })),
            }
        });
    iter::from_fn(move || {
        let (mut task, mut task_weight) = (Vec::new(), 0);
        while task_weight < BATCH_BYTES && task.len() < MAX_PARTS_PER_TASK {
            let Some((part, weight)) = parts.next() else { break };
            task.push(part);
            task_weight += weight;
        }
        (!task.is_empty()).then_some(task)
    })
}

fn create_jobs(entry: Entry, references: &ReferenceCache) -> Part<'static> {
    let step = match entry {
        Entry::File(target) => match open_file(target, references) {
            Ok(jobs) => return jobs,
            Err(error) => Step::Failure(error),
        },
        Entry::ProjectFile(file) => {
            return Box::new(iter::once(Job::CheckProjectFile(file.into())));
        }
        Entry::Skipped(source, reason) => {
            let warning = (reason == Skip::ExternalLink).then(|| {
                Diagnostic::at(
                    &source.name,
                    Position::START,
                    EXTERNAL_LINK.at("", reason.to_string()),
                )
            });
            Step::Skipped(source.name, reason, Vec::from_iter(warning))
        }
        Entry::Failure(error) => Step::Failure(error),
    };
    Box::new(iter::once(Job::Forward(step)))
}

fn open_file(target: Target, references: &ReferenceCache) -> Result<Part<'static>, Error> {
    let (mut detection, batches) = target.detect(references)?;
    let declared = detection.declared.as_ref();
    if let Err(reason) = &detection.format
        && !declared.is_some_and(|declared| declared.has_local_schema)
    {
        let name = &target.source.name;
        let reason =
            target.omission_reason.clone().map_or_else(|| reason.clone(), Skip::OmittedByProject);
        match reason {
            _ if !target.source.is_named() && !target.expects_errors => {
                let unavailable = declared.iter().flat_map(|declared| &declared.unavailable);
                let warnings = unavailable.map(|it| it.report_unavailable(name)).collect();
                let step = Step::Skipped(name.clone(), reason, warnings);
                return Ok(Box::new(iter::once(Job::Forward(step))));
            }
            // The file's syntax errors are more useful than a failure that it has no format.
            Skip::Unparsable | Skip::Empty => {}
            Skip::Unrecognised if target.source.is_named() => {
                return Err(target.create_unrecognised_error());
            }
            _ => return Err(Error::Unchecked(name.clone(), reason)),
        }
    }
    let array_pass = detection.array_schemas.take().map(|declared| {
        let detection = Detection {
            format: Err(Skip::Unrecognised),
            is_format_guessed: false,
            declared: Some(declared),
            array_schemas: None,
        };
        let batches =
            target.source.batches(Split::Documents, target.policy.settings.options.limits)?;
        Ok((Arc::new(OpenFile { target: target.clone(), detection }), batches))
    });
    let array_pass = array_pass.transpose()?;
    let file = Arc::new(OpenFile { target, detection });
    let start = Job::Forward(Step::Start(file.clone()));
    let passes = iter::once((file, batches)).chain(array_pass);
    let mut batches = Some(passes.flat_map(|(file, batches)| iter::repeat(file).zip(batches)));
    Ok(Box::new(iter::once(start).chain(iter::from_fn(move || {
        let step = match batches.as_mut()?.next() {
            Some((file, Ok(batch))) => return Some(Job::CheckBatch(file, batch)),
            Some((_, Err(error))) => Step::Failure(error),
            None => Step::End,
        };
        batches = None;
        Some(Job::Forward(step))
    }))))
}
