//! The `[[generate]]` entries of a `trueform.toml`, and generating their modules.

mod entry;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use trueform_core::message::{hint, quote};
use trueform_core::source::Position;

use crate::error::Error;
use crate::input::read_text;
use crate::module::Module;
pub use entry::Entry;

const FILE_NAME: &str = "trueform.toml";

/// Modules to generate, each with its options.
///
/// ```no_run
/// for (entry, module) in trueform_codegen::Config::from_file("trueform.toml")?.generate()? {
///     module.write(&entry.out)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Empty if it has no file.
    path: PathBuf,
    entries: Vec<Entry>,
    /// The position of each entry in the file.
    positions: Vec<Position>,
    #[cfg(feature = "graphql")]
    graphql_api: Option<crate::graphql::GraphqlApi>,
}

/// The other keys of the file are the checker's.
#[derive(Deserialize)]
struct ConfigTable {
    #[serde(default)]
    generate: Vec<Spanned<Entry>>,
    #[serde(default)]
    refs: BTreeMap<String, PathBuf>,
}

impl Config {
    /// Returns a config with `entries`, whose paths are relative to the current directory.
    pub fn new(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self { entries: entries.into_iter().collect(), ..Self::default() }
    }

    /// Reads the nearest `trueform.toml` in `start` or a directory above it.
    ///
    /// # Errors
    ///
    /// As for [`from_file`](Self::from_file).
    pub fn find(start: impl AsRef<Path>) -> Result<Option<Self>, Error> {
        let Ok(start) = start.as_ref().canonicalize() else { return Ok(None) };
        let mut paths = start.ancestors().map(|directory| directory.join(FILE_NAME));
        let path = paths.find(|path| path.symlink_metadata().is_ok_and(|it| !it.is_dir()));
        let current_directory = Path::new(".").canonicalize().unwrap_or_default();
        path.map(|path| Self::from_file(path.strip_prefix(current_directory).unwrap_or(&path)))
            .transpose()
    }

    /// Reads the TOML file at `path`. The paths in it are relative to its directory, and its `[refs]`
    /// apply to each entry.
    ///
    /// # Errors
    ///
    /// If it cannot be read or is not TOML, an entry has an unknown key or a value of the wrong type,
    /// or two entries have the same `out`.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = read_text(path)?;
        let locate = |offset| Position::START.after(text.as_bytes().get(..offset).unwrap_or(&[]));
        let table: ConfigTable = toml::from_str(&text).map_err(|error| {
            let position = locate(error.span().unwrap_or_default().start);
            Error::InvalidConfig(path.into(), position, add_key_hint(error.message()))
        })?;
        let mut config = Self { path: path.into(), ..Self::default() };
        let mut outputs = HashSet::new();
        for entry in table.generate {
            let (position, mut entry) = (locate(entry.span().start), entry.into_inner());
            entry.refs = table.refs.clone().into_iter().chain(entry.refs).collect();
            entry.resolve_paths(path.parent().unwrap_or(Path::new("")));
            if !outputs.insert(Path::new(".").join(&entry.out)) {
                let message = "an earlier entry has the same `out`".into();
                return Err(Error::InvalidConfig(path.into(), position, message));
            }
            config.entries.push(entry);
            config.positions.push(position);
        }
        Ok(config)
    }

    /// The file that it was read from. A build script should run again when that changes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its entries, in the order of the file.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Its entries, for changing their options.
    pub fn entries_mut(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    /// Sets the API of the entries whose `schema` is a file of GraphQL queries.
    #[cfg(feature = "graphql")]
    #[must_use]
    pub fn with_graphql_api(self, api: crate::graphql::GraphqlApi) -> Self {
        Self { graphql_api: Some(api), ..self }
    }

    /// Generates the module of each entry, and writes nothing.
    ///
    /// # Errors
    ///
    /// That of the first entry that fails. For a file it is an [`Error::InEntry`].
    pub fn generate(&self) -> Result<Vec<(&Entry, Module)>, Error> {
        let mut modules = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let add_position = |error: Error| match self.positions.get(index) {
                Some(position) => Error::InEntry(self.path.clone(), *position, error.into()),
                None => error,
            };
            modules.push((entry, self.generate_entry(entry, &modules).map_err(add_position)?));
        }
        Ok(modules)
    }

    fn generate_entry(&self, entry: &Entry, earlier: &[(&Entry, Module)]) -> Result<Module, Error> {
        let mut generator = entry.to_generator();
        for path in &entry.reuse {
            let reused = earlier.iter().rfind(|(other, _)| other.module.as_ref() == Some(path));
            let (_, module) = reused.ok_or_else(|| Error::UnknownModule(path.clone()))?;
            generator = generator.reuse(path, module);
        }
        if entry.operations.is_none() && !crate::input::has_graphql_extension(&entry.schema) {
            return generator.generate_file(&entry.schema);
        }
        #[cfg(feature = "graphql")]
        match (&entry.operations, self.graphql_api.clone()) {
            (Some(operations), _) => {
                let mut api = crate::graphql::GraphqlApi::from_file(&entry.schema)?;
                api.operation_trait.clone_from(&entry.operation_trait);
                return generator.generate_graphql_api(operations, &api);
            }
            (None, Some(mut api)) => {
                api.operation_trait = entry.operation_trait.clone().or(api.operation_trait);
                return generator.generate_graphql_queries(&entry.schema, &api);
            }
            (None, None) => {}
        }
        Err(Error::NoGraphqlApi)
    }
}

/// Replaces serde's list of all keys with the nearest one, if one is near.
fn add_key_hint(message: &str) -> String {
    let Some((key, known)) =
        message.strip_prefix("unknown field `").and_then(|it| it.rsplit_once("`, expected"))
    else {
        return message.into();
    };
    match hint(key, known.split('`').skip(1).step_by(2)) {
        hint if hint.is_empty() => format!("unknown key {}, expected{known}", quote(key)),
        hint => format!("unknown key {}{hint}", quote(key)),
    }
}
