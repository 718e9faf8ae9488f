//! The second stage: from the paths that the caller gave to the files, each with its policy.

mod projects;
mod target;
mod walk;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use trueform_core::Diagnostic;
use trueform_core::format::Format;

use crate::config::{Assignment, Policy, PolicyResolver};
use crate::input::{Source, real_path};
use crate::{Error, Skip};
pub use target::Target;
use walk::Search;

/// One result of discovery.
pub(crate) enum Entry {
    File(Target),
    ProjectFile(ProjectFile),
    Skipped(Source, Skip),
    Failure(Error),
}

/// A file that has been checked with its project.
pub(crate) struct ProjectFile {
    pub(crate) target: Target,
    /// The format of the project's manifest.
    pub(crate) format: Arc<dyn Format>,
    pub(crate) reports: Vec<Diagnostic>,
    /// False if another entry counts the file, and checks it by itself.
    pub(crate) is_primary: bool,
}

/// Everything that a check of `sources` covers.
pub(crate) fn list_entries(resolver: &Arc<PolicyResolver>, sources: &[Source]) -> Vec<Entry> {
    let mut entries = expand_sources(resolver, sources);
    for policy in resolver.list_policies().iter().filter(|_| resolver.required.is_none()) {
        let errors = find_unused_mappings(resolver, policy, sources, &entries);
        entries.extend(errors.into_iter().map(Entry::Failure));
    }
    projects::add_project_files(resolver, sources, &mut entries);
    entries.splice(..0, resolver.take_errors().into_iter().map(Entry::Failure));
    entries
}

/// The files of `sources`, for a caller that reads each by itself.
pub(crate) fn list_targets(
    resolver: &Arc<PolicyResolver>,
    sources: &[Source],
) -> Vec<Result<Target, Error>> {
    let targets = expand_sources(resolver, sources).into_iter().filter_map(|entry| match entry {
        Entry::File(Target { source, assignment: Some(Assignment::IgnoredSchema), .. })
            if !source.is_named() =>
        {
            None
        }
        Entry::File(target) if target.expects_errors && !target.source.is_named() => None,
        Entry::File(target) => Some(Ok(target)),
        Entry::Skipped(source, reason @ Skip::ExternalLink) => {
            Some(Err(Error::Unchecked(source.name, reason)))
        }
        Entry::Failure(error) => Some(Err(error)),
        Entry::ProjectFile(_) | Entry::Skipped(..) => None,
    });
    resolver.take_errors().into_iter().map(Err).chain(targets).collect()
}

fn expand_sources(resolver: &Arc<PolicyResolver>, sources: &[Source]) -> Vec<Entry> {
    let current = Search::new(resolver, Path::new("."));
    let mut entries = Vec::new();
    for source in sources {
        match source.path() {
            Some(path) if path.is_dir() => entries.extend(Search::new(resolver, path).walk()),
            Some(path) if resolver.settings.skips_unknown && path.symlink_metadata().is_ok() => {
                entries.extend(current.classify_file(path, real_path(path)));
            }
            _ => entries.extend(current.create_named_target(source.clone()).map(Entry::File)),
        }
    }
    entries
}

/// A failure for each mapping of `policy` that applies to no file, if all of its directory is checked.
fn find_unused_mappings(
    resolver: &Arc<PolicyResolver>,
    policy: &Arc<Policy>,
    sources: &[Source],
    entries: &[Entry],
) -> Vec<Error> {
    let mut unused: BTreeSet<_> = (0..policy.mappings.len()).collect();
    let is_checked = |directory: &&Path| {
        sources.iter().filter_map(Source::real_path).any(|path| directory.starts_with(path))
    };
    let directory = policy.directory.as_deref().filter(|_| !unused.is_empty()).filter(is_checked);
    let Some(directory) = directory else { return Vec::new() };
    let find_mappings = |entry: &Entry| match entry {
        Entry::File(target) if Arc::ptr_eq(&target.policy, policy) => {
            target.mapping_indices.clone()
        }
        _ => Vec::new(),
    };
    entries.iter().flat_map(find_mappings).for_each(|index| _ = unused.remove(&index));
    // A file that only the caller or an outer config excludes still counts as a match.
    if !unused.is_empty() {
        let entries = Search::new(resolver, directory).without_caller_excludes().walk();
        entries.iter().flat_map(find_mappings).for_each(|index| _ = unused.remove(&index));
    }
    let message = "this matches no file, other than ignored, excluded or already mapped ones";
    unused.into_iter().filter_map(|index| policy.create_mapping_error(index, message)).collect()
}
