//! `trueform.toml`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use trueform_core::Limits;
use trueform_core::message::quote;
use trueform_core::source::Position;
use trueform_load::SchemaLocation;

use super::Glob;
use crate::Error;
use crate::input::{Source, Syntax};

pub(crate) const FILE_NAME: &str = "trueform.toml";

/// A dangling link counts, so that reading it fails and its mappings are not ignored.
pub(super) fn has_config(directory: &Path) -> bool {
    directory.join(FILE_NAME).symlink_metadata().is_ok_and(|metadata| !metadata.is_dir())
}

/// The settings in a `trueform.toml`. Give them to [`Checker::config`](crate::Checker::config).
#[derive(Clone, Debug)]
pub struct Config {
    pub(super) path: PathBuf,
    text: String,
    pub(super) table: ConfigTable,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ConfigTable {
    pub(super) catalog: Option<String>,
    pub(super) vendor: Option<PathBuf>,
    pub(super) exclude: Vec<Spanned<String>>,
    pub(super) allow: Vec<Spanned<String>>,
    pub(super) files: Vec<Spanned<FilesTable>>,
    pub(super) refs: BTreeMap<String, Spanned<PathBuf>>,
    /// The generator reads these entries.
    #[serde(rename = "generate")]
    _generate: serde::de::IgnoredAny,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FilesTable {
    pub(super) paths: Vec<Spanned<String>>,
    pub(super) schema: Option<Spanned<PathBuf>>,
    pub(super) format: Option<Spanned<String>>,
    pub(super) syntax: Option<Syntax>,
    #[serde(default)]
    pub(super) invalid: bool,
}

impl Config {
    /// The nearest `trueform.toml` in `start` or a directory above it.
    ///
    /// # Errors
    ///
    /// As for [`from_file`](Self::from_file).
    pub fn find(start: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        let Ok(start) = start.as_ref().canonicalize() else { return Ok(None) };
        let directory = start.ancestors().find(|directory| has_config(directory));
        directory.map(Self::from_directory).transpose()
    }

    pub(super) fn from_directory(real_directory: &Path) -> Result<Self, Error> {
        let path = real_directory.join(FILE_NAME);
        // Messages are easier to read with short paths.
        let current_directory = Path::new(".").canonicalize().unwrap_or_default();
        Self::from_file(path.strip_prefix(current_directory).unwrap_or(&path))
    }

    /// Reads this file. The paths in it are relative to its directory.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is not TOML, or has an unknown key or a value of the wrong type.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let text = Source::new(path.as_ref()).read_text(Limits::DEFAULT)?;
        let mut config = Self { path: path.as_ref().into(), text, table: ConfigTable::default() };
        config.table = toml::from_str(&config.text).map_err(|error| {
            config.error_at(error.span().unwrap_or_default().start, error.message())
        })?;
        Ok(config)
    }

    /// Checks all that does not depend on the checker's other settings.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        for path in self.table.refs.values() {
            if !self.directory().join(".").join(path.get_ref()).is_dir() {
                return Err(self.error_at(path.span().start, "there is no such directory"));
            }
        }
        self.table.exclude.iter().try_for_each(|pattern| self.compile_glob(pattern).map(drop))?;
        for files in &self.table.files {
            let FilesTable { paths, schema, format, syntax, invalid } = files.get_ref();
            if paths.is_empty() {
                return Err(self.error_at(files.span().start, "`paths` is empty"));
            }
            let is_empty = schema.is_none() && format.is_none() && syntax.is_none() && !invalid;
            if is_empty || schema.is_some() && format.is_some() {
                return Err(
                    self.error_at(files.span().start, "expected either `schema` or `format`")
                );
            }
            paths.iter().try_for_each(|pattern| self.compile_glob(pattern).map(drop))?;
        }
        Ok(())
    }

    pub(super) fn compile_glob(&self, pattern: &Spanned<String>) -> Result<Glob, Error> {
        Glob::new(self.directory(), pattern.get_ref())
            .map_err(|error| self.error_at(pattern.span().start, error))
    }

    pub(super) fn locate_schema(&self, schema: &Spanned<PathBuf>) -> Result<SchemaLocation, Error> {
        let location = SchemaLocation::parse(schema.get_ref());
        if location.get_url().is_some() {
            return Ok(location);
        }
        let location = SchemaLocation::parse(&self.directory().join(schema.get_ref()));
        if location.path.is_file() {
            return Ok(location);
        }
        let name = quote(&schema.get_ref().to_string_lossy());
        Err(self.error_at(schema.span().start, format!("there is no file {name}")))
    }

    /// Whether its directory has a lock file of its own.
    pub(super) fn starts_scope(&self) -> bool {
        self.table.catalog.is_some() || self.table.vendor.is_some()
    }

    pub(super) fn directory(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    pub(super) fn error_at(&self, offset: usize, message: impl ToString) -> Error {
        let position =
            Position::START.after(self.text.as_bytes().get(..offset).unwrap_or_default());
        Error::Config(self.path.clone(), position, message.to_string())
    }
}
