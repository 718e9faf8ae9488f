//! `trueform links approve`

use std::io::Write;

use anyhow::{Context, Result, bail};
use trueform_core::{Limits, Record};
use xyntherium::ApprovalError;

use super::LinkerOptions;
use crate::Outcome;
use crate::commands::stream_records;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    linker: LinkerOptions,

    /// The id of the answer
    #[arg(long, value_name = "ID")]
    answer: String,

    /// The passage that the answer relies on, as a reader sees it or with its markup
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    quote: String,

    /// The line on which the passage starts, if the source has it several times
    #[arg(long, value_name = "N")]
    line: Option<usize>,
}

pub(super) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    let (file, answer_id) = (&args.linker.file, args.answer.parse().context("--answer")?);
    let text = file.read_text(limits)?;
    let link = match args.linker.create_linker(&text)?.approve(&answer_id, &args.quote, args.line) {
        Ok(link) => link,
        Err(error @ ApprovalError::Ambiguous(_)) => {
            let advice = if args.line.is_some() { "" } else { ", or select one with --line" };
            bail!("{}: {error}; extend --quote{advice}", file.name)
        }
        Err(error) => bail!("{}: {error}", file.name),
    };
    stream_records(|out| {
        out.write_all(&link.to_vec())?;
        out.write_all(b"\n")
    })?;
    Ok(Outcome::Fine)
}
