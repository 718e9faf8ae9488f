//! Which catalog, lock file and cache apply to a directory.

use std::collections::{BTreeMap, HashMap};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use trueform_load::is_http_url;
use trueform_load::remote::{
    Catalog, CatalogError, LOCK_FILE_NAME, Lock, LockError, SCHEMASTORE_URL, Store, StoreOptions,
};

use super::file::has_config;
use super::{Config, Policy, Settings};
use crate::Error;
use crate::git::find_repository;
use crate::input::real_path;

/// The value of `catalog` that turns it off.
const NO_CATALOG: &str = "none";

/// A directory tree that shares a catalog and a lock file. It starts where there is a lock file, or
/// a config with `catalog` or `vendor`.
pub(crate) struct RemoteScope {
    /// Its real path.
    pub(crate) directory: Arc<Path>,
    pub(crate) store: Arc<Store>,
    pub(crate) has_lock: bool,
    /// Whether the user has asked for remote schemas, so that a missing one is a failure.
    pub(crate) is_enabled: bool,
    lock_error: Option<Arc<LockError>>,
    /// A URL, a path or [`NO_CATALOG`].
    catalog_location: Option<String>,
    catalog: OnceLock<Result<Catalog, Arc<CatalogError>>>,
}

impl RemoteScope {
    fn new(settings: &Settings, directory: &Path, config: Option<&Config>) -> Self {
        let lock = has_lock(directory).then(|| Lock::from_file(&directory.join(LOCK_FILE_NAME)));
        // Nothing may be used or downloaded that an unreadable lock file might have ruled out.
        let (lock, lock_error) = match lock.transpose() {
            Ok(lock) => (lock, None),
            Err(error) => (Some(Lock::default()), Some(Arc::new(error))),
        };
        let downloader = settings.downloader.clone().filter(|_| lock_error.is_none());
        let written = config.and_then(|config| config.table.catalog.as_ref());
        let written = written.or(lock.as_ref().and_then(|lock| lock.catalog.as_ref()));
        let catalog_location = (settings.catalog_location.as_ref())
            .map(|location| resolve_location(Path::new("."), location))
            .or(written.map(|location| resolve_location(directory, location)))
            .or(downloader.as_ref().map(|_| SCHEMASTORE_URL.into()));
        let vendor = config.and_then(|config| config.table.vendor.as_ref());
        Self {
            directory: directory.into(),
            has_lock: lock.is_some(),
            is_enabled: lock.is_some()
                || downloader.is_some()
                || catalog_location.as_ref().is_some_and(|location| location != NO_CATALOG),
            store: Arc::new(Store::new(StoreOptions {
                directory: vendor.map(|it| directory.join(it)).or(settings.cache_directory.clone()),
                lock,
                downloader,
                refresh: settings.refresh,
            })),
            lock_error,
            catalog_location,
            catalog: OnceLock::new(),
        }
    }

    /// The catalog, which is loaded on first use. `None` if it is off, or cannot be loaded.
    pub(crate) fn get_catalog(&self, policy: &Policy) -> Option<&Catalog> {
        let location = self.catalog_location.as_ref().filter(|it| *it != NO_CATALOG)?;
        let directories = &policy.load_options.reference_directories;
        let load = || Catalog::load(location, directories, &*self.store).map_err(Arc::new);
        self.catalog.get_or_init(load).as_ref().ok()
    }

    /// Whether `real_path` is the file of the catalog.
    pub(crate) fn is_catalog_file(&self, real_path: &Path) -> bool {
        self.catalog_location.as_ref().is_some_and(|location| real_path == Path::new(location))
    }

    /// The lock that pins what has been retrieved.
    pub(crate) fn create_lock(&self) -> Lock {
        let catalog = self.catalog_location.as_ref().map(|location| {
            match Path::new(location).strip_prefix(&self.directory) {
                Ok(path) => format!("./{}", path.to_string_lossy().replace(MAIN_SEPARATOR, "/")),
                Err(_) => location.clone(),
            }
        });
        Lock { catalog, pins: self.store.list_used_pins() }
    }

    /// The path of its lock file, from the current directory if it is below that.
    pub(crate) fn get_lock_path(&self) -> PathBuf {
        shorten_path(&self.directory.join(LOCK_FILE_NAME))
    }

    /// Why its lock file or its catalog cannot be used.
    pub(crate) fn find_error(&self) -> Option<Error> {
        if let Some(cause) = &self.lock_error {
            return Some(Error::Lock(self.get_lock_path(), cause.clone()));
        }
        let cause = self.catalog.get()?.as_ref().err()?;
        let location = shorten_path(self.catalog_location.as_ref()?.as_ref());
        Some(Error::Catalog(location.to_string_lossy().into(), cause.clone()))
    }
}

fn has_lock(directory: &Path) -> bool {
    directory.join(LOCK_FILE_NAME).symlink_metadata().is_ok()
}

fn resolve_location(directory: &Path, location: &str) -> String {
    match location == NO_CATALOG || is_http_url(location) {
        true => location.into(),
        false => real_path(&directory.join(location)).to_string_lossy().into(),
    }
}

/// `path` from the current directory, if it is below that.
pub(crate) fn shorten_path(path: &Path) -> PathBuf {
    match path.strip_prefix(real_path(Path::new("."))) {
        Ok(relative) if relative.as_os_str().is_empty() => ".".into(),
        relative => relative.unwrap_or(path).into(),
    }
}

/// The scopes of one checker.
#[derive(Default)]
pub(crate) struct RemoteScopes(Mutex<State>);

#[derive(Default)]
struct State {
    /// For each directory, the nearest scope that starts at or above it within its repository.
    nearest: HashMap<PathBuf, Option<Arc<RemoteScope>>>,
    /// By the directory at which each starts.
    all: BTreeMap<PathBuf, Arc<RemoteScope>>,
    default: Option<Arc<RemoteScope>>,
}

impl RemoteScopes {
    /// The scope of the files in `real_directory`. Where none starts above it, that is the scope of
    /// the caller's config or of the working directory.
    pub(crate) fn find_scope(
        &self,
        settings: &Settings,
        real_directory: Option<&Path>,
    ) -> Arc<RemoteScope> {
        let mut state = self.lock_state();
        let directory = real_directory.filter(|_| settings.discovers_configs);
        match directory.and_then(|directory| state.find_nearest(settings, directory)) {
            Some(scope) => scope,
            None => state.get_default(settings),
        }
    }

    pub(crate) fn list_scopes(&self) -> Vec<Arc<RemoteScope>> {
        self.lock_state().all.values().cloned().collect()
    }

    pub(crate) fn clear(&self) {
        *self.lock_state() = State::default();
    }

    /// Lets the next run retry what has failed.
    pub(super) fn evict_errors(&self) {
        let mut state = self.lock_state();
        state.all.values().for_each(|scope| scope.store.forget_errors());
        if state.all.values().any(|scope| scope.find_error().is_some()) {
            *state = State::default();
        }
    }

    fn lock_state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn find_nearest(&mut self, settings: &Settings, directory: &Path) -> Option<Arc<RemoteScope>> {
        if let Some(scope) = self.nearest.get(directory) {
            return scope.clone();
        }
        // The policy of an invalid config reports it.
        let config =
            has_config(directory).then(|| Config::from_directory(directory).ok()).flatten();
        let scope = if has_lock(directory) || config.as_ref().is_some_and(Config::starts_scope) {
            Some(self.add_scope(settings, directory, config.as_ref()))
        } else {
            let parent = directory.parent().filter(|_| !directory.join(".git").exists());
            parent.filter(|it| it.is_absolute()).and_then(|it| self.find_nearest(settings, it))
        };
        self.nearest.insert(directory.into(), scope.clone());
        scope
    }

    fn get_default(&mut self, settings: &Settings) -> Arc<RemoteScope> {
        if let Some(scope) = &self.default {
            return scope.clone();
        }
        let working_directory = real_path(&settings.working_directory);
        let nearest = Some(&working_directory).filter(|_| settings.discovers_configs);
        let scope = nearest.and_then(|it| self.find_nearest(settings, it)).unwrap_or_else(|| {
            let config = settings.config.as_ref();
            let directory = config.map(|config| real_path(&config.directory().join(".")));
            let directory = directory.as_deref().or(find_repository(&working_directory));
            self.add_scope(settings, directory.unwrap_or(&working_directory), config)
        });
        self.default.insert(scope).clone()
    }

    fn add_scope(
        &mut self,
        settings: &Settings,
        directory: &Path,
        config: Option<&Config>,
    ) -> Arc<RemoteScope> {
        let create = || Arc::new(RemoteScope::new(settings, directory, config));
        self.all.entry(directory.into()).or_insert_with(create).clone()
    }
}
