//! Finds the policy for each path, and loads each `trueform.toml` when a path first needs it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::file::{FILE_NAME, has_config};
use super::{Assignment, Config, Policy, RemoteScope, Requirement, Settings};
use crate::git::find_repository;
use crate::{Error, Skip};

/// The configuration of one run.
pub(crate) struct PolicyResolver {
    pub(crate) settings: Arc<Settings>,
    /// What the caller requires of every file.
    pub(crate) required: Option<Assignment>,
    /// The policy for a file that has no `trueform.toml` above it.
    pub(crate) base_policy: Arc<Policy>,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    /// For each directory, those at or above it that have a config, outermost first.
    config_directories: HashMap<PathBuf, Arc<[PathBuf]>>,
    /// By the config's directory. `None` if it is invalid.
    policies: BTreeMap<PathBuf, Option<Arc<Policy>>>,
    errors: Vec<Error>,
}

/// The policies on the way from the start of a search to a path.
pub(crate) struct PolicyChain {
    /// The one that the path follows.
    pub(crate) nearest: Arc<Policy>,
    /// Outermost first.
    pub(crate) outer: Vec<Arc<Policy>>,
    /// Whether one of the configs excludes the path. Those below it are then not loaded.
    pub(crate) is_excluded: bool,
}

impl PolicyChain {
    pub(crate) fn new(nearest: Arc<Policy>) -> Self {
        Self { nearest, outer: Vec::new(), is_excluded: false }
    }
}

impl PolicyResolver {
    pub(crate) fn new(settings: &Settings) -> Result<Arc<Self>, Error> {
        settings.schemas.evict_errors();
        settings.scopes.evict_errors();
        let settings = Arc::new(settings.clone());
        let base_policy = Arc::new(Policy::new(settings.clone(), settings.config.clone())?);
        let required = match &settings.requirement {
            Some(Requirement::Format(name)) => {
                Some(Assignment::Format(settings.find_format(name)?))
            }
            Some(Requirement::Schema(location)) => Some(Assignment::from_location(
                location.clone(),
                &base_policy.load_options,
                &settings,
            )),
            None => None,
        };
        if let Some(Assignment::Schema(schema)) = &required {
            let scope = settings.scopes.find_scope(&settings, None);
            schema
                .load(&scope)
                .map_err(|cause| scope.find_error().unwrap_or(Error::Schema(None, cause)))?;
        }
        let mut cache = Cache::default();
        if let Some(directory) = &base_policy.directory {
            cache.policies.insert(directory.clone(), Some(base_policy.clone()));
        }
        Ok(Arc::new(Self { settings, required, base_policy, cache: Mutex::new(cache) }))
    }

    /// The policies for `real_path`, which was found by searching `start_directory`. `None` if one
    /// of them is invalid: [`take_errors`](Self::take_errors) then has the cause.
    pub(crate) fn resolve_chain(
        &self,
        real_path: &Path,
        is_directory: bool,
        start_directory: &Path,
    ) -> Option<PolicyChain> {
        let mut chain = PolicyChain::new(self.base_policy.clone());
        chain.is_excluded = chain.nearest.is_excluded(real_path, is_directory);
        let Some(parent) = real_path.parent().filter(|_| self.settings.discovers_configs) else {
            return Some(chain);
        };
        let directories = self.lock_cache().find_config_directories(parent);
        let first =
            directories.iter().rposition(|directory| start_directory.starts_with(directory));
        for directory in &directories[first.unwrap_or(0)..] {
            if chain.is_excluded {
                break;
            }
            let policy = self.load_policy(directory, start_directory)?;
            if !Arc::ptr_eq(&policy, &chain.nearest) {
                chain.is_excluded = policy.is_excluded(real_path, is_directory);
                chain.outer.push(std::mem::replace(&mut chain.nearest, policy));
            }
        }
        Some(chain)
    }

    /// The policy of a source that was named. Nothing excludes it.
    pub(crate) fn resolve_nearest(&self, real_path: Option<&Path>) -> Option<Arc<Policy>> {
        let parent = real_path.and_then(Path::parent).filter(|_| self.settings.discovers_configs);
        let directories = parent.map(|parent| self.lock_cache().find_config_directories(parent));
        match directories.as_deref().and_then(<[_]>::last) {
            Some(directory) => self.load_policy(directory, directory),
            None => Some(self.base_policy.clone()),
        }
    }

    /// The policies of the configs above the nearest one of `real_path`, innermost first. They are
    /// loaded on demand, up to the root of the repository of `start_directory`.
    pub(crate) fn iter_outer_policies(
        &self,
        real_path: &Path,
        start_directory: &Path,
    ) -> impl Iterator<Item = Arc<Policy>> {
        let parent = real_path.parent().filter(|_| self.settings.discovers_configs);
        let directories = parent.map(|parent| self.lock_cache().find_config_directories(parent));
        let directories = directories.unwrap_or_default();
        let discovered = (0..directories.len()).rev().skip(1).filter_map(move |index| {
            let root = find_repository(start_directory).filter(|root| real_path.starts_with(root));
            let is_in_scope = root.is_none_or(|root| directories[index].starts_with(root));
            is_in_scope.then(|| self.load_policy(&directories[index], start_directory))?
        });
        let base_directory = self.base_policy.directory.as_ref();
        let is_below_base = base_directory.is_some_and(|it| real_path.starts_with(it));
        discovered.chain(is_below_base.then(|| self.base_policy.clone()))
    }

    fn load_policy(&self, directory: &Path, start_directory: &Path) -> Option<Arc<Policy>> {
        let mut cache = self.lock_cache();
        if let Some(policy) = cache.policies.get(directory) {
            return policy.clone();
        }
        let load = || {
            // A parse error quotes the file, so one that a search finds is held to the root too.
            let path = directory.join(FILE_NAME);
            let is_found = directory != start_directory && directory.starts_with(start_directory);
            let root = find_repository(start_directory).unwrap_or(start_directory);
            if is_found && path.canonicalize().is_ok_and(|target| !target.starts_with(root)) {
                return Err(Error::Unchecked(path.to_string_lossy().into(), Skip::ExternalLink));
            }
            let config = Config::from_directory(directory)?;
            config.validate()?;
            Policy::new(self.settings.clone(), Some(config))
        };
        let policy = load().map(Arc::new).map_err(|error| cache.errors.push(error)).ok();
        cache.policies.insert(directory.into(), policy.clone());
        policy
    }

    /// The scope of the file at `real_path`, or of standard input.
    pub(crate) fn find_scope(&self, real_path: Option<&Path>) -> Arc<RemoteScope> {
        self.settings.scopes.find_scope(&self.settings, real_path.and_then(Path::parent))
    }

    /// The policies of the configs that have been loaded.
    pub(crate) fn list_policies(&self) -> Vec<Arc<Policy>> {
        self.lock_cache().policies.values().flatten().cloned().collect()
    }

    /// The errors of the configs that could not be loaded, and of lock files and catalogs.
    pub(crate) fn take_errors(&self) -> Vec<Error> {
        let mut errors = std::mem::take(&mut self.lock_cache().errors);
        let scopes = self.settings.scopes.list_scopes().into_iter();
        errors.extend(
            scopes.filter(|_| !self.settings.ignores_schemas).filter_map(|it| it.find_error()),
        );
        errors
    }

    fn lock_cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Cache {
    fn find_config_directories(&mut self, directory: &Path) -> Arc<[PathBuf]> {
        if let Some(directories) = self.config_directories.get(directory) {
            return directories.clone();
        }
        let parent = directory.parent().filter(|parent| parent.is_absolute());
        let mut directories =
            parent.map(|parent| self.find_config_directories(parent)).unwrap_or_default();
        if directory.is_absolute() && has_config(directory) {
            directories = directories.iter().cloned().chain([directory.into()]).collect();
        }
        self.config_directories.insert(directory.into(), directories.clone());
        directories
    }
}
