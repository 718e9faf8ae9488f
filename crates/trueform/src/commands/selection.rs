//! The arguments that several commands have for finding files and schemas.

use std::path::{Path, PathBuf};

use anyhow::Result;
use trueform_check::{Checker, Config};

use crate::input::Source;

#[derive(Debug, clap::Args)]
pub(super) struct Selection {
    /// Leave out what this matches in a folder, as a line of .gitignore would
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,

    /// Treat named files as if they were found in a folder, and pass if none is left; for hooks
    #[arg(long)]
    pub(super) skip_unknown: bool,
}

impl Selection {
    /// `checker`, with these options. Each file follows its nearest `trueform.toml`, or else that of
    /// the current directory, or else that of the directory that is the only path.
    pub(super) fn apply(&self, mut checker: Checker, paths: &[Source]) -> Result<Checker> {
        let config = match (Config::find(".")?, paths) {
            (None, [only]) => {
                only.path().filter(|path| path.is_dir()).map(Config::find).transpose()?.flatten()
            }
            (config, _) => config,
        };
        checker = apply_config(checker, config)?;
        if self.skip_unknown {
            checker = checker.skip_unknown();
        }
        Ok(self.exclude.iter().try_fold(checker, |checker, glob| checker.exclude(glob))?)
    }
}

/// `checker`, with `config` for the files that have no `trueform.toml` above them.
pub(super) fn apply_config(checker: Checker, config: Option<Config>) -> Result<Checker> {
    Ok(config.into_iter().try_fold(checker.discover_configs(), Checker::config)?)
}

#[derive(Debug, clap::Args)]
pub(super) struct Refs {
    /// Read each referenced schema whose URI starts with PREFIX from DIR; with no PREFIX, find
    /// the schemas in DIR by their $id
    #[arg(long = "ref", value_name = "[PREFIX=]DIR", value_parser = parse_reference_directory)]
    pub(super) all: Vec<(String, PathBuf)>,
}

impl Refs {
    pub(super) fn apply(&self, checker: Checker) -> Checker {
        self.all
            .iter()
            .fold(checker, |checker, (prefix, directory)| checker.refs(prefix, directory))
    }
}

/// Returns the prefix, which is empty for a directory alone, and the directory.
fn parse_reference_directory(argument: &str) -> Result<(String, PathBuf), &'static str> {
    if Path::new(argument).is_dir() {
        return Ok((String::new(), argument.into()));
    }
    match argument.split_once('=') {
        Some((prefix, directory)) if !prefix.is_empty() && !directory.is_empty() => {
            Ok((prefix.into(), directory.into()))
        }
        _ => Err("expected a directory, or PREFIX=DIR as in https://example.com/schemas/=schemas"),
    }
}
