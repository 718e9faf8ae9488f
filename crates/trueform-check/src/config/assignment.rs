//! What the caller or a config has chosen for a file.

use std::path::Path;
use std::sync::Arc;

use trueform_core::format::Format;
use trueform_load::{LoadOptions, SchemaLocation};

use super::{LoadResult, OnceMap, RemoteScope, Settings};

/// It turns detection off.
#[derive(Clone)]
pub(crate) enum Assignment {
    Format(Arc<dyn Format>),
    Schema(Arc<AssignedSchema>),
    /// A schema that is not loaded, because of `Settings::ignores_schemas`.
    IgnoredSchema,
}

/// A schema that is loaded when a file first needs it. It may be in any directory or on any host.
pub(crate) struct AssignedSchema {
    pub(crate) location: SchemaLocation,
    options: LoadOptions,
    settings: Arc<Settings>,
    /// By the directory of the scope, which supplies the remote parts.
    results: OnceMap<Arc<Path>, LoadResult>,
}

impl AssignedSchema {
    pub(crate) fn load(&self, scope: &RemoteScope) -> LoadResult {
        self.results.get_or_init(scope.directory.clone(), || {
            let options = LoadOptions { trusts_root_url: true, ..self.options.clone() };
            self.settings.load_schema(&self.location, options, scope)
        })
    }
}

impl Assignment {
    pub(super) fn from_location(
        location: SchemaLocation,
        options: &LoadOptions,
        settings: &Arc<Settings>,
    ) -> Self {
        let (options, settings, results) = (options.clone(), settings.clone(), OnceMap::default());
        Self::Schema(Arc::new(AssignedSchema { location, options, settings, results }))
    }

    /// Whether `real_path` is a file of the assigned schema, which is then loaded.
    pub(crate) fn has_schema_file(&self, real_path: &Path, scope: &RemoteScope) -> bool {
        match self {
            Self::Schema(schema) if schema.location.get_url().is_none() => match schema.load(scope)
            {
                Ok(loaded) => loaded.files.iter().any(|file| file == real_path),
                Err(_) => schema.location.path.canonicalize().is_ok_and(|path| path == real_path),
            },
            _ => false,
        }
    }
}
