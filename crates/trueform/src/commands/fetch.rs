//! `trueform fetch`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use trueform_core::Limits;

use super::remote::RemoteOptions;
use super::selection::{Refs, apply_config};
use crate::report::{FailurePrinter, count, note};
use crate::{Outcome, formats};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A directory of the project; all of the project is searched
    #[arg(value_name = "DIR", default_value = ".")]
    directory: PathBuf,

    /// Download everything again, and pin what the servers have now
    #[arg(long)]
    update: bool,

    #[command(flatten)]
    remote: RemoteOptions,

    #[command(flatten)]
    refs: Refs,

    /// Do not download for the files that this matches, as a line of .gitignore would
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
}

pub(crate) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    ensure!(args.directory.is_dir(), "{}: expected a directory", args.directory.display());
    let config = trueform_check::Config::find(&args.directory)?;
    let mut checker = apply_config(formats::checker().limits(limits), config)?;
    checker = args.exclude.iter().try_fold(checker, |checker, glob| checker.exclude(glob))?;
    let (checker, progress) = args.remote.apply(args.refs.apply(checker), true);
    let result = checker.pin_schemas(&args.directory, args.update);
    progress.finish();
    match result {
        Ok(locks) => {
            for lock in locks {
                let (path, urls) = (lock.path.display(), count(lock.url_count, "URL"));
                match lock.is_changed {
                    true => note(format_args!("pinned {urls} in {path}")),
                    false => note(format_args!("{path} is up to date, with {urls}")),
                }
            }
            Ok(Outcome::Fine)
        }
        Err(failures) => {
            let mut printer = FailurePrinter::default();
            failures.into_iter().for_each(|error| printer.print_failure(&error.into()));
            note(
                "trueform.lock is unchanged; to do without a schema, exclude the files that need it",
            );
            Ok(Outcome::Failed)
        }
    }
}
