//! From the reference in a declaration to its schema.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use trueform_load::{LoadOptions, RetrieveError, SchemaLocation, is_http_url};

use crate::config::{LoadResult, OnceMap};
use crate::input::Syntax;
use crate::{Target, git};

#[derive(Clone)]
pub(crate) enum Resolution {
    Local(LoadResult),
    /// A remote schema that nothing asks to download, a bare name, or a file that has not been
    /// installed or built.
    Unavailable,
    /// The declaring file is itself a schema.
    Metaschema,
    /// `none`, which turns validation off in editors.
    Disabled,
}

/// The file's directory, its scope directory, the reference, and whether that is the catalog's.
type Key = (PathBuf, Arc<Path>, String, bool);

/// The resolutions of one run.
#[derive(Default)]
pub(crate) struct ReferenceCache(OnceMap<Key, Resolution>);

impl ReferenceCache {
    pub(crate) fn resolve_reference(&self, target: &Target, reference: &str) -> Resolution {
        let directory = target.source.content_directory();
        let is_from_catalog = target.catalog_schema.as_deref() == Some(reference);
        let key =
            (directory.into(), target.scope_directory.clone(), reference.into(), is_from_catalog);
        self.0.get_or_init(key, || resolve_reference(target, directory, reference, is_from_catalog))
    }
}

impl Target {
    /// The options for a schema that the file declares, which is confined to the root directory.
    pub(crate) fn create_load_options(&self) -> LoadOptions {
        let root_directory = Some(self.find_root_directory().into());
        LoadOptions { root_directory, ..self.policy.load_options.clone() }
    }
}

fn resolve_reference(
    target: &Target,
    directory: &Path,
    reference: &str,
    is_from_catalog: bool,
) -> Resolution {
    let (uri, fragment) = reference.split_once('#').unwrap_or((reference, ""));
    let (policy, scope) = (&target.policy, &target.remote_scope);
    let load = |path: PathBuf, options| {
        policy.settings.load_schema(
            &SchemaLocation { path, fragment: fragment.into() },
            options,
            scope,
        )
    };
    let find_by_id = || policy.load_options.find_path(uri).ok().flatten();
    let path = match trueform_load::path_for(uri, &policy.load_options.reference_directories) {
        Some(path) => find_by_id().unwrap_or(path),
        None if matches!(reference, "" | "none") => return Resolution::Disabled,
        None if is_metaschema(uri) => return Resolution::Metaschema,
        None if is_http_url(uri) => {
            let trusts_root_url =
                scope.get_catalog(policy).is_some_and(|it| it.is_trusted_url(uri));
            let result =
                load(uri.into(), LoadOptions { trusts_root_url, ..target.create_load_options() });
            return match result.as_ref().map_err(|error| &**error) {
                Err(trueform_load::Error::Retrieve(_, cause))
                    if matches!(**cause, RetrieveError::NotStored) && !scope.is_enabled =>
                {
                    Resolution::Unavailable
                }
                _ => Resolution::Local(result),
            };
        }
        // The user chose the catalog, so its files may be in any directory.
        None if is_from_catalog => {
            return Resolution::Local(load(uri.into(), policy.load_options.clone()));
        }
        None => match resolve_path(directory, uri) {
            Some(path) if path.exists() => path,
            missing => match find_by_id().or(missing) {
                Some(path) => path,
                None => return Resolution::Unavailable,
            },
        },
    };
    let root_directory = target.find_root_directory();
    let is_required = is_from_catalog || scope.is_enabled && is_http_url(uri);
    let cause = match path.metadata() {
        Ok(metadata) if metadata.is_file() => {
            return Resolution::Local(load(path, target.create_load_options()));
        }
        Ok(_) => io::Error::other("it is not a regular file"),
        Err(cause)
            if cause.kind() == io::ErrorKind::NotFound
                && !is_required
                && is_generated(&path, root_directory) =>
        {
            return Resolution::Unavailable;
        }
        Err(cause) => cause,
    };
    Resolution::Local(Err(trueform_load::Error::Read(path, cause).into()))
}

fn is_metaschema(uri: &str) -> bool {
    uri.split_once("://").is_some_and(|(_, rest)| {
        rest.starts_with("json-schema.org/") && rest.trim_end_matches('/').ends_with("/schema")
    })
}

/// The local path that `uri` names. `None` for a URL, and for a version or another bare name.
fn resolve_path(directory: &Path, uri: &str) -> Option<PathBuf> {
    let text = uri.strip_prefix("file://").unwrap_or(uri);
    let text = percent_decode_str(text).decode_utf8_lossy();
    let relative_path = Path::new(text.trim_start_matches("./"));
    let path = directory.join(relative_path);
    let has_schema_extension = Syntax::from_path(relative_path).is_some()
        || relative_path.extension().is_some_and(|it| it.eq_ignore_ascii_case("schema"));
    let is_explicit =
        text.starts_with("./") || text.starts_with("../") || relative_path.is_absolute();
    let is_url = !is_explicit && text.contains(':') || text.starts_with("//");
    (!is_url && (is_explicit || has_schema_extension || path.is_file())).then_some(path)
}

/// Whether the missing file `path` is one that an installation or a build would create.
fn is_generated(path: &Path, root_directory: &Path) -> bool {
    let mut real_path = Path::new(".").canonicalize().unwrap_or_default();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = real_path.pop(),
            component => real_path.push(component),
        }
        real_path = real_path.canonicalize().unwrap_or(real_path);
    }
    let relative_path = real_path.strip_prefix(root_directory).unwrap_or(&real_path);
    relative_path.iter().any(|name| name == "node_modules")
        || git::is_ignored(&real_path, root_directory)
}
