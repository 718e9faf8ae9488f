//! The caller's settings combined with one `trueform.toml`, with every name resolved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use trueform_core::format::Options;
use trueform_core::{Limits, Rule};
use trueform_load::LoadOptions;

use super::allow::find_allowable_rule;
use super::{Assignment, Config, Glob, RemoteScope, Settings};
use crate::Error;
use crate::input::{Syntax, real_path};

pub(crate) struct Policy {
    pub(crate) settings: Arc<Settings>,
    config: Option<Config>,
    /// The real path of the config's directory.
    pub(crate) directory: Option<PathBuf>,
    /// With the reference directories, and no retriever.
    pub(crate) load_options: LoadOptions,
    pub(crate) allowed_rules: Vec<&'static Rule>,
    /// The config's own. The caller's are in `settings`.
    excludes: Vec<Glob>,
    pub(crate) mappings: Vec<Mapping>,
}

/// One entry of the config's `files`.
pub(crate) struct Mapping {
    globs: Vec<Glob>,
    /// The byte offset of its first glob in the config.
    offset: usize,
    /// `None` if it only sets `syntax` or `invalid`.
    pub(crate) assignment: Option<Assignment>,
    pub(crate) syntax: Option<Syntax>,
    pub(crate) expects_errors: bool,
}

impl Mapping {
    pub(crate) fn matches(&self, real_path: &Path) -> bool {
        self.globs.iter().any(|glob| glob.matches(real_path, false))
    }
}

impl Policy {
    pub(super) fn new(settings: Arc<Settings>, config: Option<Config>) -> Result<Self, Error> {
        let allowed_rules =
            settings.allowed_codes.iter().map(|code| find_allowable_rule(&settings, code));
        let mut policy = Self {
            allowed_rules: allowed_rules.collect::<Result<_, _>>()?,
            load_options: LoadOptions {
                reference_directories: settings.reference_directories.clone(),
                ..LoadOptions::default()
            },
            directory: config.as_ref().map(|config| real_path(&config.directory().join("."))),
            config: None,
            excludes: Vec::new(),
            mappings: Vec::new(),
            settings,
        };
        config.iter().try_for_each(|config| policy.apply_config(config))?;
        Ok(Self { config, ..policy })
    }

    fn apply_config(&mut self, config: &Config) -> Result<(), Error> {
        let table = &config.table;
        // The last entry for a prefix is used, so the caller's override these.
        for (prefix, path) in &table.refs {
            let directory = config.directory().join(path.get_ref());
            self.load_options.reference_directories.insert(0, (prefix.clone(), directory));
        }
        for pattern in &table.exclude {
            self.excludes.push(config.compile_glob(pattern)?);
        }
        for code in &table.allow {
            let rule = find_allowable_rule(&self.settings, code.get_ref());
            self.allowed_rules
                .push(rule.map_err(|error| config.error_at(code.span().start, error))?);
        }
        for files in table.files.iter().map(toml::Spanned::get_ref) {
            let assignment = match (&files.format, &files.schema) {
                (Some(name), _) => Some(Assignment::Format(
                    (self.settings.find_format(name.get_ref()))
                        .map_err(|error| config.error_at(name.span().start, error))?,
                )),
                (_, Some(_)) if self.settings.ignores_schemas => Some(Assignment::IgnoredSchema),
                (_, Some(schema)) => {
                    let location = config.locate_schema(schema)?;
                    Some(Assignment::from_location(location, &self.load_options, &self.settings))
                }
                (None, None) => None,
            };
            let globs = files.paths.iter().map(|pattern| config.compile_glob(pattern));
            self.mappings.push(Mapping {
                globs: globs.collect::<Result<_, _>>()?,
                offset: files.paths.first().map_or(0, |pattern| pattern.span().start),
                assignment,
                syntax: files.syntax,
                expects_errors: files.invalid,
            });
        }
        Ok(())
    }

    /// The indices of the mappings that apply to `real_path`: the first that assigns a schema or a
    /// format, and all that assign neither. A mapping skips its own schema's files.
    pub(crate) fn find_mappings(&self, real_path: &Path, scope: &RemoteScope) -> Vec<usize> {
        let mut is_assigned = false;
        let applies = |index: &usize| {
            let mapping = &self.mappings[*index];
            let Some(assignment) = &mapping.assignment else { return mapping.matches(real_path) };
            let applies = !is_assigned
                && mapping.matches(real_path)
                && !assignment.has_schema_file(real_path, scope);
            is_assigned |= applies;
            applies
        };
        (0..self.mappings.len()).filter(applies).collect()
    }

    /// How a record is checked. With allowed codes, each finding is listed with its own code: one
    /// that is only counted could not be dropped, and one that is implied by another would be hidden.
    pub(crate) fn create_options(&self) -> Options {
        let mut options = self.settings.options;
        if !self.allowed_rules.is_empty() {
            let finding_limit = options.limits.findings().max(Limits::DEFAULT.findings());
            options.limits = options.limits.with_findings(finding_limit);
        }
        if self.allowed_rules.iter().any(|rule| rule.kind.is_schema_violation()) {
            options.limits = options.limits.with_secondary_findings();
        }
        options
    }

    pub(crate) fn is_excluded(&self, real_path: &Path, is_directory: bool) -> bool {
        self.excludes.iter().any(|glob| glob.matches(real_path, is_directory))
    }

    /// An error at the first glob of `mappings[index]`.
    pub(crate) fn create_mapping_error(&self, index: usize, message: &str) -> Option<Error> {
        Some(self.config.as_ref()?.error_at(self.mappings.get(index)?.offset, message))
    }
}
