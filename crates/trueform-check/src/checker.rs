//! The entry point: a builder of settings, and the methods that run the stages.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use trueform_core::format::Format;
use trueform_core::{Diagnostic, Limits, Rule};
use trueform_load::remote::{Download, Refresh};
use trueform_load::{FormatPolicy, SchemaLocation};

use crate::config::{Glob, PolicyResolver, Requirement, Settings, ensure_allowable};
use crate::input::Source;
use crate::{Config, Error, Event, PinnedLock, Skip, Summary, Target, discover, pin, runner};

/// Checks files. See the [crate's page](crate) for examples.
///
/// The setters may be called in any order. Each validates only its own argument. What depends on
/// several settings, such as a schema's references or a format's name, is resolved when a check
/// starts, and an error there is a failure of that check.
#[derive(Default)]
#[must_use]
pub struct Checker {
    settings: Settings,
}

/// All that a check has found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Results {
    /// The findings, in the order of the files.
    pub reports: Vec<Diagnostic>,
    /// What could not be done.
    pub failures: Vec<Error>,
    /// The files that were skipped, and why.
    pub skipped: Vec<(Arc<str>, Skip)>,
    /// The counts.
    pub summary: Summary,
}

impl Results {
    /// Whether no report is an error and nothing failed. Checking nothing is a failure, except with
    /// [`Checker::skip_unknown`].
    pub fn is_fine(&self) -> bool {
        self.failures.is_empty() && !self.reports.iter().any(|report| report.finding.is_error())
    }
}

impl fmt::Debug for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let formats = self.settings.list_format_names();
        f.debug_struct("Checker").field("formats", &formats).finish_non_exhaustive()
    }
}

impl Checker {
    /// A checker that knows no format.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a format that files can be detected as. Of two that fit equally, the earlier wins.
    pub fn format(mut self, format: impl Format + 'static) -> Self {
        self.settings.formats.push(Arc::new(format));
        self
    }

    /// Checks every file as the format with this name. It replaces a [`schema`](Self::schema).
    pub fn require(mut self, name: &str) -> Self {
        self.settings.requirement = Some(Requirement::Format(name.into()));
        self
    }

    /// Checks every file against the JSON Schema at `location`: `FILE`, `FILE#/pointer` or
    /// `FILE#anchor`, in any syntax, where `FILE` may be a URL. It replaces a [required](Self::require) format.
    ///
    /// # Errors
    ///
    /// If the file does not exist.
    pub fn schema(mut self, location: impl AsRef<Path>) -> Result<Self, Error> {
        let location = SchemaLocation::parse(location.as_ref());
        if let (None, Err(cause)) = (location.get_url(), location.path.metadata()) {
            let cause = trueform_load::Error::Read(location.path, cause);
            return Err(Error::Schema(None, cause.into()));
        }
        self.settings.requirement = Some(Requirement::Schema(location));
        Ok(self)
    }

    /// Reads each schema whose URI starts with `prefix` from `directory`, in place of the network.
    /// It overrides the same prefix in a config.
    pub fn refs(mut self, prefix: impl Into<String>, directory: impl Into<PathBuf>) -> Self {
        // The last entry for a prefix is used, so this keeps the one that was given first.
        self.settings.reference_directories.insert(0, (prefix.into(), directory.into()));
        self
    }

    /// Gives each file that declares no schema the one that this catalog has for its path. `location`
    /// is a path, a URL, or `none` for no catalog. It overrides that of a config or a lock file.
    pub fn catalog(mut self, location: impl Into<String>) -> Self {
        self.settings.clear_caches().catalog_location = Some(location.into());
        self
    }

    /// Keeps downloads in `directory`, unless a config has `vendor`. By default none is kept.
    pub fn cache_directory(mut self, directory: impl Into<PathBuf>) -> Self {
        self.settings.clear_caches().cache_directory = Some(directory.into());
        self
    }

    /// Downloads the schemas that are missing, and uses SchemaStore's catalog unless another is named.
    /// Without this, nothing opens a socket. The feature `fetch` has `HttpClient` for `downloader`.
    pub fn fetch(mut self, downloader: impl Download + 'static) -> Self {
        self.settings.clear_caches().downloader = Some(Arc::new(downloader));
        self
    }

    /// Sets what a string that lacks its `format` gives. It has no effect on a [`Format`].
    pub fn format_policy(mut self, policy: FormatPolicy) -> Self {
        self.settings.clear_caches().format_policy = policy;
        self
    }

    /// Excludes what `glob` matches, as a line of a `.gitignore` in the current directory would.
    ///
    /// # Errors
    ///
    /// If `glob` is invalid.
    pub fn exclude(mut self, glob: &str) -> Result<Self, Error> {
        self.settings.excludes.push(Glob::new(Path::new(""), glob)?);
        Ok(self)
    }

    /// Drops the findings that have this code, except where one has kept other checks from running.
    ///
    /// # Errors
    ///
    /// If `code` means that a record could not be read.
    pub fn allow(mut self, code: &str) -> Result<Self, Error> {
        Settings::default()
            .list_rules()
            .filter(|rule| rule.code == code)
            .try_for_each(ensure_allowable)?;
        self.settings.allowed_codes.push(code.into());
        Ok(self)
    }

    /// Applies a `trueform.toml`. With [`discover_configs`](Self::discover_configs), it yields to a
    /// nearer one, except for the files that only it maps.
    ///
    /// # Errors
    ///
    /// If it has an invalid glob or mapping, or a directory in `refs` does not exist.
    pub fn config(mut self, config: Config) -> Result<Self, Error> {
        config.validate()?;
        self.settings.clear_caches().config = Some(config);
        Ok(self)
    }

    /// Applies to each file the nearest `trueform.toml` in its directory or above it that maps it,
    /// or else the nearest one.
    pub fn discover_configs(mut self) -> Self {
        self.settings.clear_caches().discovers_configs = true;
        self
    }

    /// Sets the limits on one record.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.settings.options.limits = limits;
        self
    }

    /// Checks schemas, but not the formats' own rules.
    pub fn schema_only(mut self) -> Self {
        self.settings.options.with_rules = false;
        self
    }

    /// Ignores the schemas that files and configs name, so that only formats are detected.
    pub fn formats_only(mut self) -> Self {
        self.settings.ignores_schemas = true;
        self
    }

    /// Treats a named file as one found in a directory, so that it may be excluded or of no format,
    /// and passes if nothing is left. This is for a hook that is given every changed file.
    pub fn skip_unknown(mut self) -> Self {
        self.settings.skips_unknown = true;
        self
    }

    /// Saves the work of describing errors after the first `error_count`. They come as counts.
    pub fn describe_at_most(mut self, error_count: usize) -> Self {
        self.settings.described_error_limit = Some(error_count);
        self
    }

    /// Every rule that it can report.
    pub fn rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.settings.list_rules()
    }

    /// Resolves the settings and loads the [`schema`](Self::schema), as a check does when it starts.
    ///
    /// # Errors
    ///
    /// If a format name or a code is unknown, or a schema cannot be used.
    pub fn validate_settings(&self) -> Result<(), Error> {
        PolicyResolver::new(&self.settings).map(drop)
    }

    /// The files among `sources` and in their directories that could be checked, sorted by name.
    pub fn files(&self, sources: &[Source]) -> Vec<Result<Target, Error>> {
        match PolicyResolver::new(&self.settings) {
            Ok(resolver) => discover::list_targets(&resolver, sources),
            Err(error) => vec![Err(error)],
        }
    }

    /// [Fetches](Self::fetch) all that the project around `directory` needs, and pins it in
    /// `trueform.lock`. With `updates_pins`, what is already pinned is downloaded and pinned anew.
    ///
    /// The project starts at the nearest lock file, or else at the [`config`](Self::config), the
    /// repository's root or `directory`. Each lock file below that is written too.
    ///
    /// # Errors
    ///
    /// All that could not be done. No lock file has then changed, unless writing another one failed.
    pub fn pin_schemas(
        &self,
        directory: impl Into<PathBuf>,
        updates_pins: bool,
    ) -> Result<Vec<PinnedLock>, Vec<Error>> {
        let mut settings = Settings {
            working_directory: directory.into(),
            refresh: if updates_pins { Refresh::All } else { Refresh::Unpinned },
            described_error_limit: Some(0),
            ..self.settings.clone()
        };
        let result = pin::pin_schemas(settings.clear_caches());
        self.settings.scopes.clear();
        self.settings.schemas.clear();
        result
    }

    /// Checks files and directories, and keeps all that it finds.
    pub fn check(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Results {
        let sources: Vec<_> = paths.into_iter().map(|path| Source::new(path.as_ref())).collect();
        let mut results = Results::default();
        let Ok(summary) = self.run_with::<std::convert::Infallible>(&sources, |event| {
            match event {
                Event::Reports(reports) => results.reports.extend(reports),
                Event::Skipped(file, reason) => results.skipped.push((file, reason)),
                Event::Failed(error) => results.failures.push(error),
                Event::Started(_) | Event::Read(_) | Event::Checked(_) | Event::Unpinned(_) => {}
            }
            Ok(())
        });
        Results { summary, ..results }
    }

    /// Checks files, directories and standard input, and passes each result to `handle_event` on
    /// this thread.
    ///
    /// # Errors
    ///
    /// If `handle_event` fails, which stops the run.
    pub fn run(
        &self,
        sources: &[Source],
        handle_event: impl FnMut(Event) -> io::Result<()>,
    ) -> io::Result<Summary> {
        self.run_with(sources, handle_event)
    }

    fn run_with<E>(
        &self,
        sources: &[Source],
        mut handle_event: impl FnMut(Event) -> Result<(), E>,
    ) -> Result<Summary, E> {
        match PolicyResolver::new(&self.settings) {
            Ok(resolver) => {
                let entries = discover::list_entries(&resolver, sources);
                runner::check_entries(&self.settings, entries, handle_event)
            }
            Err(error) => handle_event(Event::Failed(error)).map(|()| Summary::default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_that_cannot_start_is_a_failure() {
        let directory = tempfile::tempdir().unwrap();
        let (schema, data) = (directory.path().join("s.json"), directory.path().join("a.jsonl"));
        std::fs::write(&schema, "{}").unwrap();
        std::fs::write(&data, "[]\n".repeat(100_000)).unwrap();
        let mut checker = Checker::new().schema(schema).unwrap().skip_unknown();
        assert!(checker.check([&data]).is_fine());
        checker.settings.worker_stack_bytes = usize::MAX / 4;
        assert!(matches!(checker.check([&data]).failures[..], [Error::Thread(_)]));
    }
}
