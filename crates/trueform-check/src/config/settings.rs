//! What the caller has set, before any name in it is resolved.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use trueform_core::Rule;
use trueform_core::format::{Format, Options};
use trueform_core::message::quote;
use trueform_load::remote::{Download, Refresh};
use trueform_load::{FormatPolicy, SchemaLocation};

use super::remote::RemoteScopes;
use super::schemas::SchemaCache;
use super::{Config, Glob};
use crate::Error;

/// Enough for a record nested to `Limits::MAX_DEPTH`, also in the validator and in debug builds.
const WORKER_STACK_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) formats: Vec<Arc<dyn Format>>,
    pub(crate) requirement: Option<Requirement>,
    pub(crate) reference_directories: Vec<(String, PathBuf)>,
    pub(crate) excludes: Vec<Glob>,
    pub(crate) allowed_codes: Vec<String>,
    pub(crate) config: Option<Config>,
    pub(crate) discovers_configs: bool,
    pub(crate) options: Options,
    pub(crate) skips_unknown: bool,
    pub(crate) ignores_schemas: bool,
    pub(crate) described_error_limit: Option<usize>,
    pub(crate) worker_stack_bytes: usize,
    pub(crate) format_policy: FormatPolicy,
    pub(crate) catalog_location: Option<String>,
    pub(crate) cache_directory: Option<PathBuf>,
    pub(crate) downloader: Option<Arc<dyn Download>>,
    pub(crate) refresh: Refresh,
    /// The directory whose lock file applies to the files that have none above them.
    pub(crate) working_directory: PathBuf,
    /// Shared by all runs of one checker, as is `scopes`.
    pub(crate) schemas: Arc<SchemaCache>,
    pub(crate) scopes: Arc<RemoteScopes>,
}

/// What every file is checked against.
#[derive(Clone)]
pub(crate) enum Requirement {
    Format(String),
    Schema(SchemaLocation),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            formats: Vec::new(),
            requirement: None,
            reference_directories: Vec::new(),
            excludes: Vec::new(),
            allowed_codes: Vec::new(),
            config: None,
            discovers_configs: false,
            options: Options::default(),
            skips_unknown: false,
            ignores_schemas: false,
            described_error_limit: None,
            worker_stack_bytes: WORKER_STACK_BYTES,
            format_policy: FormatPolicy::default(),
            catalog_location: None,
            cache_directory: None,
            downloader: None,
            refresh: Refresh::Never,
            working_directory: ".".into(),
            schemas: Arc::default(),
            scopes: Arc::default(),
        }
    }
}

impl Settings {
    /// Forgets what earlier runs have loaded, for a change of a setting that it depends on.
    pub(crate) fn clear_caches(&mut self) -> &mut Self {
        (self.schemas, self.scopes) = Default::default();
        self
    }

    pub(crate) fn list_format_names(&self) -> Vec<String> {
        self.formats.iter().map(|format| format.name().into()).collect()
    }

    pub(crate) fn list_rules(&self) -> impl Iterator<Item = &'static Rule> {
        let common = [
            trueform_core::rules::ALL,
            trueform_load::yaml::ALL,
            trueform_load::syntax::ALL,
            trueform_load::lint_rules::ALL,
            crate::rules::ALL,
        ];
        let catalogues = common.into_iter().chain(self.formats.iter().map(|format| format.rules()));
        // Several formats may share a catalogue.
        let mut codes = HashSet::new();
        catalogues.flatten().filter(move |rule| codes.insert(rule.code))
    }

    pub(super) fn find_format(&self, name: &str) -> Result<Arc<dyn Format>, Error> {
        self.formats.iter().find(|format| format.name() == name).cloned().ok_or_else(|| {
            let names = self.list_format_names().join(", ");
            Error::Option(format!("found the format {}, expected one of {names}", quote(name)))
        })
    }
}
