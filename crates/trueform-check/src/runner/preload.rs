//! Loads the schemas that the files will need, concurrently, before any file is checked.
//!
//! The workers would load them on demand, but all workers tend to wait for the same one.

use std::collections::HashSet;

use super::parallel::for_each_concurrently;
use crate::config::{Assignment, Settings};
use crate::detect::{ReferenceCache, scan_source};
use crate::discover::Entry;
use crate::input::BATCH_BYTES;

/// Downloads wait on the network, so there are more of them than cores.
const DOWNLOAD_THREAD_COUNT: usize = 8;

pub(super) fn preload_schemas(settings: &Settings, entries: &[Entry], references: &ReferenceCache) {
    let (is_fetching, mut seen) = (settings.downloader.is_some(), HashSet::new());
    let mut targets = Vec::new();
    for entry in entries {
        let Entry::File(target) = entry else { continue };
        // A pipe cannot be read twice, and a large file should not be.
        let Some(size) = target.source.size().filter(|size| *size < 4 * BATCH_BYTES as u64) else {
            continue;
        };
        let key = match &target.assignment {
            Some(Assignment::Schema(schema)) => schema.location.get_url().map(String::from),
            Some(_) => None,
            None => (is_fetching && size > 0)
                .then(|| scan_source(&target.source).ok()?)
                .flatten()
                .map(|declaration| declaration.reference)
                .filter(|reference| trueform_load::is_http_url(reference))
                .or_else(|| target.catalog_schema.clone()),
        };
        targets.extend(key.is_some_and(|key| seen.insert(key)).then_some(target));
    }
    let thread_count = is_fetching.then_some(DOWNLOAD_THREAD_COUNT);
    // Detection loads a file's schema. Its errors come again when the file is checked.
    for_each_concurrently(&targets, thread_count, settings.worker_stack_bytes, |target| {
        drop(target.detect(references));
    });
}
