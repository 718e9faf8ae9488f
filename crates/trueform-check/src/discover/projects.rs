//! Files that a manifest lists. Whether named or found, they are checked with the manifest, which
//! may supply what they lack.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use trueform_core::Diagnostic;
use trueform_core::format::{CheckedFile, Format};
use trueform_core::source::Position;

use super::walk::Search;
use super::{Entry, ProjectFile, Target};
use crate::config::{Assignment, PolicyResolver};
use crate::input::{RawRecord, Source, real_path};
use crate::{Error, Skip};

/// Checks each project whose manifest is among `entries` or above one of `sources`. Its files then
/// replace their entries.
pub(super) fn add_project_files(
    resolver: &Arc<PolicyResolver>,
    sources: &[Source],
    entries: &mut Vec<Entry>,
) {
    let manifests = find_manifests(resolver, sources, entries);
    if manifests.is_empty() {
        return;
    }
    let selection = Selection::new(resolver, sources);
    let (mut project_entries, mut replaced, mut omitted) =
        (Vec::new(), HashSet::new(), BTreeMap::new());
    for (manifest, format) in &manifests {
        let directory = manifest.parent().unwrap_or(manifest);
        let files = format.check_project(manifest, resolver.base_policy.create_options());
        // An unreadable manifest may list any file below it, so its errors are reported for those.
        if files.is_empty() && selection.find_name(manifest).is_none() {
            let dependents = sources.iter().filter(|source| {
                source.size().is_some()
                    && !source.has_data_extension()
                    && source.real_path().is_some_and(|path| path.starts_with(directory))
            });
            replaced.extend(dependents.filter_map(Source::real_path).map(PathBuf::from));
            let target = selection.current.create_named_target(Source::new(manifest));
            project_entries.extend(target.map(Entry::File));
        }
        let select = |path: &Path| selection.select_file(manifest, path);
        for CheckedFile { path, text, faults, related_findings, skip_reason } in files {
            let Some(target) = select(&path) else { continue };
            let real_path = real_path(&directory.join(&path));
            if let Some(reason) = skip_reason {
                omitted.insert(real_path, (target.source, reason));
                continue;
            }
            let record = RawRecord::new(text.as_bytes(), Position::START);
            let name = &target.source.name;
            let unreported =
                related_findings.into_iter().filter(|(other, _)| select(other).is_none());
            let unreported =
                unreported.map(|(_, finding)| Diagnostic::at(name, Position::START, finding));
            let reports = unreported.chain(record.locate_diagnostics(name, faults)).collect();
            // A manifest, or a file that a config maps, is also checked by itself.
            let is_primary = !manifests.contains_key(&real_path)
                && target.mapping_indices.is_empty()
                && replaced.insert(real_path);
            let file = ProjectFile { target, format: format.clone(), reports, is_primary };
            project_entries.push(Entry::ProjectFile(file));
        }
    }
    entries.retain_mut(|entry| {
        let target = match entry {
            Entry::File(target) => target,
            Entry::Skipped(source, _) => {
                return source.real_path().is_none_or(|real_path| {
                    omitted.remove(real_path);
                    !replaced.contains(real_path)
                });
            }
            _ => return true,
        };
        let Some(real_path) = target.source.real_path() else { return true };
        // An omitted file is still checked if it has a schema or a format by itself.
        if target.source.has_data_extension() || target.assignment.is_some() {
            target.omission_reason = omitted.remove(real_path).map(|(_, reason)| reason);
        }
        !replaced.contains(real_path) && !omitted.contains_key(real_path)
    });
    entries.extend(project_entries);
    for (real_path, (source, reason)) in omitted {
        let reason = Skip::OmittedByProject(reason);
        match selection.is_named(&real_path) && !real_path.is_dir() {
            _ if replaced.contains(&real_path) => {}
            true => entries.push(Entry::Failure(Error::Unchecked(source.name, reason))),
            false => entries.push(Entry::Skipped(source, reason)),
        }
    }
}

/// The real path of each manifest, with its format.
fn find_manifests(
    resolver: &Arc<PolicyResolver>,
    sources: &[Source],
    entries: &[Entry],
) -> BTreeMap<PathBuf, Arc<dyn Format>> {
    let formats = match &resolver.required {
        Some(Assignment::Format(format)) => std::slice::from_ref(format),
        Some(_) => &[],
        None => &resolver.settings.formats[..],
    };
    let names: Vec<_> = formats
        .iter()
        .flat_map(|format| format.signs().manifests.iter().map(move |name| (*name, format)))
        .collect();
    let mut manifests = BTreeMap::new();
    for entry in entries {
        let Entry::File(Target { source, .. }) = entry else { continue };
        let file_name = source.path().and_then(Path::file_name);
        if let Some((_, format)) = names.iter().find(|(name, _)| file_name == Some(name.as_ref())) {
            manifests.extend(source.real_path().map(|path| (path.into(), Arc::clone(format))));
        }
    }
    if names.is_empty() || resolver.required.is_some() {
        return manifests;
    }
    let (current, mut visited) = (Search::new(resolver, Path::new(".")), HashSet::new());
    for path in sources.iter().filter_map(Source::real_path) {
        // The search stops at the root of the repository.
        for (child, directory) in path.ancestors().zip(path.ancestors().skip(1)) {
            if child.join(".git").exists() || !visited.insert(directory) {
                break;
            }
            let candidates =
                names.iter().map(|(name, format)| (directory.join(name), Arc::clone(format)));
            manifests.extend(
                candidates.filter(|(path, _)| path.is_file() && !current.is_excluded(path, false)),
            );
        }
    }
    manifests
}

/// The files and directories that the caller gave.
struct Selection<'a> {
    resolver: &'a Arc<PolicyResolver>,
    /// Each as it was spelt, by its real path.
    paths: HashMap<&'a Path, &'a Path>,
    /// The search of each directory among them, by its real path.
    searches: HashMap<&'a Path, Search>,
    current: Search,
}

impl<'a> Selection<'a> {
    fn new(resolver: &'a Arc<PolicyResolver>, sources: &'a [Source]) -> Self {
        let paths: HashMap<_, _> =
            sources.iter().filter_map(|source| source.real_path().zip(source.path())).collect();
        let directories = paths.iter().filter(|(_, path)| path.is_dir());
        let searches =
            directories.map(|(real, path)| (*real, Search::new(resolver, path))).collect();
        Self { resolver, paths, searches, current: Search::new(resolver, Path::new(".")) }
    }

    fn is_named(&self, real_path: &Path) -> bool {
        self.paths.contains_key(real_path) && !self.resolver.settings.skips_unknown
    }

    /// How the caller would spell `real_path`, if they gave it or a directory above it.
    fn find_name(&self, real_path: &Path) -> Option<PathBuf> {
        real_path.ancestors().find_map(|ancestor| {
            let mut name = self.paths.get(ancestor)?.to_path_buf();
            name.extend(real_path.strip_prefix(ancestor).ok()?);
            Some(name)
        })
    }

    /// The file at `relative_path` beside `manifest`, unless it is not selected or is excluded.
    fn select_file(&self, manifest: &Path, relative_path: &Path) -> Option<Target> {
        let real_path = real_path(&manifest.with_file_name(relative_path));
        let beside_manifest = || Some(self.find_name(manifest)?.with_file_name(relative_path));
        let name = self.find_name(&real_path).or_else(beside_manifest)?;
        let search = real_path.ancestors().find_map(|ancestor| self.searches.get(ancestor));
        let search = search.unwrap_or(&self.current);
        if !self.is_named(&real_path) && search.is_excluded(&real_path, false) {
            return None;
        }
        let mut target =
            search.create_named_target(Source::new(name.strip_prefix(".").unwrap_or(&name)))?;
        // The project's directory is in scope, even if only a part of it is checked.
        if let Some(directory) =
            manifest.parent().filter(|it| !it.starts_with(&target.scope_directory))
        {
            target.scope_directory = directory.into();
        }
        Some(target)
    }
}
