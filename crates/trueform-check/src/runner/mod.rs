//! The fifth stage: checking files on all cores, with results in the order of the files.

mod collector;
mod parallel;
mod preload;
mod tasks;
mod worker;

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use trueform_core::Diagnostic;
use trueform_load::Retriever;

use crate::config::Settings;
use crate::detect::ReferenceCache;
use crate::discover::Entry;
use crate::{Error, Skip};
use collector::Collector;
pub(crate) use parallel::for_each_concurrently;
use worker::Worker;

/// What [`Checker::run`](crate::Checker::run) passes to its callback.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// The files have been found. They have this many bytes, if that is known.
    Started(Option<u64>),
    /// This many more bytes have been checked.
    Read(usize),
    /// Findings in the data.
    Reports(Vec<Diagnostic>),
    /// A file has been checked to its end.
    Checked(Arc<str>),
    /// This URL has been used although the lock file does not pin it.
    Unpinned(String),
    /// A file is skipped.
    Skipped(Arc<str>, Skip),
    /// A part of the job could not be done. The run continues.
    Failed(Error),
}

/// The counts of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Summary {
    /// The records that were checked.
    pub records: usize,
    /// The files that were checked to their end.
    pub files: usize,
    /// The files that were skipped.
    pub skipped: usize,
}

pub(crate) fn check_entries<E>(
    settings: &Settings,
    entries: Vec<Entry>,
    mut handle_event: impl FnMut(Event) -> Result<(), E>,
) -> Result<Summary, E> {
    let (error_count, references) = (AtomicUsize::new(0), ReferenceCache::default());
    preload::preload_schemas(settings, &entries, &references);
    let sizes = entries.iter().map(|entry| match entry {
        Entry::File(target) => target.source.text_size(),
        _ => Some(0),
    });
    handle_event(Event::Started(sizes.sum()))?;

    let mut collector = Collector::new(&mut handle_event, &error_count);
    let outcome = parallel::map_in_order(
        tasks::partition_tasks(entries, &references),
        settings.worker_stack_bytes,
        |task| {
            // Results are collected in order, so this task follows the errors counted so far.
            let limit = settings.described_error_limit;
            let counts_only = limit.is_some_and(|limit| error_count.load(Relaxed) >= limit);
            let worker = Worker { references: &references, counts_only };
            task.into_iter().flatten().map(|job| worker.run_job(job)).collect()
        },
        |steps: Vec<_>| steps.into_iter().try_for_each(|step| collector.add_step(step)),
    );
    match outcome {
        Ok(collected) => collected?,
        Err(cause) => collector.add_failure(Error::Thread(cause))?,
    }
    if collector.summary.files == 0 && !collector.has_failed && !settings.skips_unknown {
        collector.add_failure(Error::NothingFound)?;
    }
    let summary = collector.summary;
    for scope in settings.scopes.list_scopes().iter().filter(|scope| scope.has_lock) {
        let mut urls =
            scope.store.list_used_pins().into_keys().filter(|it| !scope.store.is_pinned(it));
        urls.try_for_each(|url| handle_event(Event::Unpinned(url)))?;
    }
    Ok(summary)
}
