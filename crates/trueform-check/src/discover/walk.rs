//! Searches a directory for files.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::{io, iter};

use ignore::WalkBuilder;
use trueform_load::remote::LOCK_FILE_NAME;

use super::{Entry, Target};
use crate::config::{Assignment, CONFIG_FILE_NAME, Policy, PolicyChain, PolicyResolver};
use crate::input::{Source, real_path};
use crate::runner::for_each_concurrently;
use crate::{Error, Skip, git};

#[derive(Clone)]
pub(super) struct Search {
    resolver: Arc<PolicyResolver>,
    /// As the caller spelt it.
    directory: Arc<Path>,
    real_directory: Arc<Path>,
    repository: Option<Arc<Path>>,
    applies_caller_excludes: bool,
}

impl Search {
    pub(super) fn new(resolver: &Arc<PolicyResolver>, directory: &Path) -> Self {
        let real_directory = real_path(directory);
        Self {
            repository: git::find_repository(&real_directory).map(Arc::from),
            resolver: resolver.clone(),
            directory: directory.into(),
            real_directory: real_directory.into(),
            applies_caller_excludes: true,
        }
    }

    pub(super) fn without_caller_excludes(self) -> Self {
        Self { applies_caller_excludes: false, ..self }
    }

    /// The entries of the directory that git does not ignore, sorted by path.
    pub(super) fn walk(&self) -> Vec<Entry> {
        let is_in_repository = self.repository.is_some();
        let (search, (prune, pruned)) = (self.clone(), mpsc::channel());
        let walk = WalkBuilder::new(&self.directory)
            .hidden(false)
            .ignore(false)
            .parents(is_in_repository)
            .require_git(is_in_repository)
            .git_global(is_in_repository)
            .filter_entry(move |entry| {
                if entry.file_name() == ".git" {
                    return false;
                }
                let is_pruned = entry.file_type().is_some_and(|file_type| file_type.is_dir())
                    && search.is_excluded(&search.to_real_path(entry.path()), true);
                if is_pruned {
                    _ = prune.send(entry.path().to_owned());
                }
                !is_pruned
            })
            .build();

        let (mut entries, mut paths) = (Vec::new(), Vec::new());
        for entry in walk {
            match entry {
                Ok(entry) if entry.depth() == 0 => {}
                Ok(entry) if entry.file_type().is_some_and(|file_type| file_type.is_dir()) => {}
                Ok(entry) => paths.push(entry.into_path()),
                Err(error) => {
                    let name = self.directory.to_string_lossy().into();
                    entries.push(Entry::Failure(Error::Read(name, io::Error::other(error))));
                }
            }
        }
        paths.extend(pruned.try_iter());
        if is_in_repository {
            paths.extend(git::list_tracked_ignored_files(&self.directory));
        }
        paths.sort_unstable_by(|left, right| left.as_os_str().cmp(right.as_os_str()));
        paths.dedup();
        self.preload_mapped_schemas(&paths);
        entries.extend(
            paths.iter().filter_map(|path| self.classify_file(path, self.to_real_path(path))),
        );
        entries
    }

    /// Classifying a file loads the local schema that it is mapped to. This does so on all cores.
    fn preload_mapped_schemas(&self, paths: &[PathBuf]) {
        let policies = self.resolver.list_policies();
        let mappings = Vec::from_iter(policies.iter().flat_map(|policy| &policy.mappings));
        let stack_bytes = self.resolver.settings.worker_stack_bytes;
        for_each_concurrently(&mappings, None, stack_bytes, |mapping| {
            let Some(assignment @ Assignment::Schema(_)) = &mapping.assignment else { return };
            let mut real_paths = paths.iter().map(|path| self.to_real_path(path));
            if let Some(path) =
                real_paths.find(|it| mapping.matches(it) && !self.is_excluded(it, false))
            {
                assignment.has_schema_file(&path, &self.resolver.find_scope(Some(&path)));
            }
        });
    }

    /// `None` for a file that is not data, and for one under an invalid config, which is a failure
    /// of its own.
    pub(super) fn classify_file(&self, path: &Path, real_path: PathBuf) -> Option<Entry> {
        let source = Source::found(path, self.directory.clone(), real_path);
        let (file_type, is_link) = source.read_file_type();
        let is_directory = file_type.as_ref().is_ok_and(|file_type| file_type.is_dir());
        let chain = self.resolve_chain(source.real_path()?, is_directory)?;
        let is_excluded = chain.is_excluded;
        let target = self.create_target(source, chain);
        let (source, real_path) = (&target.source, target.source.real_path()?);

        let is_required = |assignment| matches!(assignment, &Assignment::Schema(_));
        let has_required_schema = self.resolver.required.iter().any(is_required);
        // Markdown and our own files are not the records of a required format.
        let is_config =
            real_path.ends_with(CONFIG_FILE_NAME) || real_path.ends_with(LOCK_FILE_NAME);
        let is_data = !target.mapping_indices.is_empty()
            || target.catalog_schema.is_some()
            || source.has_data_extension() && !is_config
            || (has_required_schema || self.resolver.required.is_none())
                && source.has_front_matter();
        // A required schema covers the whole directory.
        let is_counted = is_data || has_required_schema && !is_config;
        let is_schema = self
            .resolver
            .required
            .iter()
            .any(|it| it.has_schema_file(real_path, &target.remote_scope));
        let is_external = || {
            path.canonicalize().is_ok_and(|path| !path.starts_with(target.find_root_directory()))
        };
        let reason = match file_type {
            _ if !is_counted && !is_directory && (file_type.is_ok() || !is_link) => return None,
            _ if is_excluded => Skip::Excluded,
            _ if is_schema => Skip::Schema,
            Ok(_) if !is_data && !is_directory => Skip::UnsupportedExtension,
            Ok(file_type) if file_type.is_file() && is_link && is_external() => Skip::ExternalLink,
            Ok(file_type) if file_type.is_file() => return Some(Entry::File(target)),
            _ if is_link => Skip::Link,
            // Git also lists a file that has been deleted.
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return None,
            Err(cause) => return Some(Entry::Failure(Error::Read(source.name.clone(), cause))),
            Ok(_) => Skip::NotAFile,
        };
        let is_claimed = match &target.assignment {
            Some(Assignment::IgnoredSchema) => return None,
            Some(_) => is_data,
            None => target.expects_errors || target.find_owner().is_some(),
        };
        Some(match is_claimed && !is_directory && !is_excluded && !is_schema {
            true => Entry::Failure(Error::Unchecked(target.source.name, reason)),
            false => Entry::Skipped(target.source, reason),
        })
    }

    /// `None` under an invalid config.
    pub(super) fn create_named_target(&self, source: Source) -> Option<Target> {
        let policy = self.resolver.resolve_nearest(source.real_path())?;
        Some(self.create_target(source, PolicyChain::new(policy)))
    }

    /// The file follows the nearest config that maps it, or else the nearest one.
    fn create_target(&self, mut source: Source, chain: PolicyChain) -> Target {
        let PolicyChain { nearest, outer, is_excluded } = chain;
        let real_path = source.real_path().unwrap_or(&self.real_directory);
        // Configs in an excluded directory are not loaded.
        let outer_policies = (self.resolver.iter_outer_policies(real_path, &self.real_directory))
            .take(if is_excluded { 0 } else { usize::MAX })
            .take_while(|policy| source.is_named() || !policy.is_excluded(real_path, false));
        let remote_scope = self.resolver.find_scope(source.real_path().filter(|_| !is_excluded));
        // An excluded file only needs a mapping to be counted, which must load no schema.
        let find_mappings = |policy: &Policy| match source.real_path() {
            Some(path) if is_excluded => {
                Vec::from_iter(policy.mappings.iter().position(|it| it.matches(path)))
            }
            Some(path) => policy.find_mappings(path, &remote_scope),
            None => Vec::new(),
        };
        let (policy, mapping_indices) = (iter::once(nearest.clone()).chain(outer_policies))
            .map(|policy| (find_mappings(&policy), policy))
            .find(|(indices, _)| !indices.is_empty())
            .map_or((nearest, Vec::new()), |(indices, policy)| (policy, indices));
        let mappings = || mapping_indices.iter().map(|index| &policy.mappings[*index]);
        let required = self.resolver.required.clone();
        let contains_file = |directory: &&Path| real_path.starts_with(directory);
        let directories = outer.iter().chain([&policy]).filter_map(|it| it.directory.as_deref());
        let directories = directories.chain([&*self.real_directory]).filter(contains_file);
        let scope_directory = match directories.min_by_key(|path| path.as_os_str().len()) {
            Some(directory) if *directory == *self.real_directory => self.real_directory.clone(),
            directory => directory.or(real_path.parent()).unwrap_or(real_path).into(),
        };
        let repository = match &self.repository {
            Some(root) if real_path.starts_with(root) => Some(root.clone()),
            _ if source.is_named() => git::find_repository(real_path).map(Arc::from),
            _ => None,
        };
        source.syntax = mappings().find_map(|mapping| mapping.syntax).or(source.syntax);
        let mut target = Target {
            expects_errors: required.is_none() && mappings().any(|mapping| mapping.expects_errors),
            assignment: required.or_else(|| mappings().find_map(|it| it.assignment.clone())),
            omission_reason: None,
            catalog_schema: None,
            undecided_pattern: None,
            remote_scope,
            source,
            policy,
            mapping_indices,
            scope_directory,
        };
        if !is_excluded {
            target.apply_catalog(repository.as_deref());
        }
        target
    }

    pub(super) fn is_excluded(&self, real_path: &Path, is_directory: bool) -> bool {
        self.resolve_chain(real_path, is_directory).is_some_and(|chain| chain.is_excluded)
    }

    fn resolve_chain(&self, real_path: &Path, is_directory: bool) -> Option<PolicyChain> {
        let mut globs = self.resolver.settings.excludes.iter();
        if self.applies_caller_excludes && globs.any(|glob| glob.matches(real_path, is_directory)) {
            let nearest = self.resolver.base_policy.clone();
            return Some(PolicyChain { nearest, outer: Vec::new(), is_excluded: true });
        }
        self.resolver.resolve_chain(real_path, is_directory, &self.real_directory)
    }

    fn to_real_path(&self, path: &Path) -> PathBuf {
        self.real_directory.join(path.strip_prefix(&self.directory).unwrap_or(path))
    }
}
