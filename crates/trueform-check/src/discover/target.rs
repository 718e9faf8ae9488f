//! A file, with all that the settings say about it.

use std::fmt;
use std::path::{MAIN_SEPARATOR, Path};
use std::sync::Arc;

use trueform_core::format::{Format, Signs};
use trueform_load::remote::CatalogMatch;

use crate::Error;
use crate::config::{Assignment, Policy, RemoteScope};
use crate::git::find_repository;
use crate::input::Source;

/// A file that [`Checker::files`](crate::Checker::files) has found.
#[derive(Clone)]
pub struct Target {
    /// The file.
    pub source: Source,
    pub(crate) policy: Arc<Policy>,
    pub(crate) assignment: Option<Assignment>,
    /// The mappings of `policy` that apply to the file.
    pub(crate) mapping_indices: Vec<usize>,
    /// Whether one of them has `invalid = true`.
    pub(crate) expects_errors: bool,
    pub(crate) remote_scope: Arc<RemoteScope>,
    /// The URL or the path that the catalog has for the file.
    pub(crate) catalog_schema: Option<String>,
    /// A pattern of the catalog that matches the file, and decides nothing.
    pub(crate) undecided_pattern: Option<String>,
    /// Why the file's project omits it.
    pub(crate) omission_reason: Option<String>,
    /// The outermost of the searched directory and those of the configs that contain the file.
    pub(crate) scope_directory: Arc<Path>,
}

impl Target {
    /// The directory that the file's link target and declared schemas must be in.
    pub(crate) fn find_root_directory(&self) -> &Path {
        let repository = find_repository(&self.scope_directory);
        repository
            .or_else(|| find_repository(self.source.real_path()?))
            .unwrap_or(&self.scope_directory)
    }

    /// Looks the file up by its path within `repository`, since the directories above that are not
    /// the project's.
    pub(super) fn apply_catalog(&mut self, repository: Option<&Path>) {
        let Some(real_path) = self.source.real_path() else { return };
        let scope = &self.remote_scope;
        if self.assignment.is_some()
            || self.policy.settings.ignores_schemas
            || scope.is_catalog_file(real_path)
        {
            return;
        }
        let Some(catalog) = scope.get_catalog(&self.policy) else { return };
        let path =
            repository.and_then(|root| real_path.strip_prefix(root).ok()).unwrap_or(real_path);
        match catalog.find_schema(&path.to_string_lossy().replace(MAIN_SEPARATOR, "/")) {
            CatalogMatch::Schema(_) if self.source.has_unsupported_syntax() => {}
            CatalogMatch::Schema(schema) => {
                self.catalog_schema = Some(schema.into());
                self.source.detect_dotfile_syntax();
            }
            CatalogMatch::Undecided(pattern) => self.undecided_pattern = Some(pattern.into()),
            CatalogMatch::Unlisted => {}
        }
    }

    pub(crate) fn create_unrecognised_error(&self) -> Error {
        Error::Unrecognised(self.source.name.clone(), self.policy.settings.list_format_names())
    }

    /// The format that owns the file's path.
    pub(crate) fn find_owner(&self) -> Option<&Arc<dyn Format>> {
        // The two differ below a link to a directory.
        let (path, real_path) = self.source.path().zip(self.source.real_path())?;
        self.policy.settings.formats.iter().find(|format| {
            let Signs { paths, manifests, .. } = format.signs();
            let mut suffixes = paths.iter().chain(manifests);
            suffixes.any(|suffix| path.ends_with(suffix) || real_path.ends_with(suffix))
        })
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target").field("source", &self.source).finish_non_exhaustive()
    }
}
