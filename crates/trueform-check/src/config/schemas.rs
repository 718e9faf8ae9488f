//! Loads each schema once.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use trueform_load::{LoadOptions, SchemaLocation};

use super::{RemoteScope, Settings};
use crate::formats::SchemaFormat;

pub(crate) type LoadResult = Result<Arc<SchemaFormat>, Arc<trueform_load::Error>>;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// With a canonical path.
    location: SchemaLocation,
    reference_directories: Vec<(String, PathBuf)>,
    /// `None` for a URL that no directory stands for, where it cannot matter.
    root_directory: Option<PathBuf>,
    scope_directory: Arc<Path>,
    trusts_root_url: bool,
}

#[derive(Default)]
pub(crate) struct SchemaCache(OnceMap<Key, LoadResult>);

impl Settings {
    /// `scope` supplies the parts of the schema that have URLs.
    pub(crate) fn load_schema(
        &self,
        location: &SchemaLocation,
        options: LoadOptions,
        scope: &RemoteScope,
    ) -> LoadResult {
        let is_url = location.get_url().is_some();
        let path = (!is_url).then(|| location.path.canonicalize().ok()).flatten();
        let key = Key {
            location: SchemaLocation {
                path: path.unwrap_or(location.path.clone()),
                ..location.clone()
            },
            reference_directories: options.reference_directories.clone(),
            root_directory: (options.root_directory.clone())
                .filter(|_| !is_url || !options.reference_directories.is_empty()),
            scope_directory: scope.directory.clone(),
            trusts_root_url: is_url && options.trusts_root_url,
        };
        self.schemas.0.get_or_init(key, || {
            let options = LoadOptions { retriever: Some(scope.store.clone()), ..options };
            Ok(Arc::new(SchemaFormat::load(location, &options, self.format_policy)?))
        })
    }
}

impl SchemaCache {
    pub(crate) fn clear(&self) {
        self.0.lock().clear();
    }

    /// Lets the next run retry the schemas that could not be loaded.
    pub(super) fn evict_errors(&self) {
        self.0.lock().retain(|_, result| result.get().is_none_or(Result::is_ok));
    }
}

/// A map in which computing one value blocks only the threads that need that value.
pub(crate) struct OnceMap<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for OnceMap<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> OnceMap<K, V> {
    pub(crate) fn get_or_init(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let cell = self.lock().entry(key).or_default().clone();
        cell.get_or_init(compute).clone()
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<K, Arc<OnceLock<V>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
