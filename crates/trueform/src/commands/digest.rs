//! `trueform digest`

use std::io::{BufWriter, Write};

use anyhow::Result;
use trueform_core::message::printable;
use trueform_core::{Digest, Limits};

use super::rewriting::Rewriter;
use super::selection::Selection;
use crate::formats::{self, Style};
use crate::input::Source;
use crate::{Outcome, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files or directories; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<Source>,

    /// Read records as this format, instead of recognising it; json takes any JSON
    #[arg(long = "as", value_name = "FORMAT", value_parser = formats::names(&["json"]))]
    format: Option<String>,

    #[command(flatten)]
    selection: Selection,
}

pub(crate) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    let mut out = BufWriter::new(output::stdout());
    let rewriter = Rewriter::new(&args.paths, args.format.as_deref(), &args.selection, limits)?;
    rewriter.for_each_source(|target, reporter| {
        let source = &target.source;
        let Some(mut records) = rewriter.open(target, source.open()?)? else { return Ok(None) };
        let file = printable(&source.name);
        rewriter.run(source, &mut records, Style::Canonical, reporter, |record| {
            let line = record.original.start.line;
            Ok(writeln!(out, "{}  {file}:{line}", Digest::of(record.json))?)
        })?;
        out.flush()?;
        Ok(Some(Outcome::Fine))
    })
}
