//! `trueform fmt`

use std::io::{self, BufWriter, Read, Write};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use trueform_core::Limits;
use trueform_core::message::printable;

use super::rewriting::{Rewriter, Written};
use super::selection::Selection;
use super::stream;
use crate::formats::{self, Style};
use crate::input::Source;
use crate::replace::{Replacement, ensure_rewritable};
use crate::report::{Reporter, note};
use crate::{Outcome, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Files or directories; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<Source>,

    /// Read records as this format, instead of recognising it
    #[arg(long = "as", value_name = "FORMAT", value_parser = formats::names(&[]))]
    format: Option<String>,

    #[command(flatten)]
    selection: Selection,

    /// Write canonical JSON (RFC 8785)
    #[arg(long)]
    canonical: bool,

    /// Only list the files that would change, and exit with 1 if there are any
    #[arg(long, conflicts_with = "write")]
    check: bool,

    /// Replace the files; one with a fault in any record is left as it is
    #[arg(long)]
    write: bool,
}

/// What became of a file's records.
#[derive(Clone, Copy, PartialEq)]
enum Rewritten {
    All,
    /// At least one is at fault, and has been reported.
    NotAll,
    /// The file is unrelated JSON in a folder.
    Skipped,
}

pub(crate) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    // Canonical JSON rounds fractions, which must not happen to the only copy.
    let is_in_place = args.canonical && (args.write || args.check);
    let limits = if is_in_place { limits.with_exact_numbers() } else { limits };
    let rewriter = Rewriter::new(&args.paths, args.format.as_deref(), &args.selection, limits)?;
    rewriter.for_each_source(|target, reporter| {
        let source = &target.source;
        if (args.write || args.check)
            && let Err(error) = ensure_rewritable(source)
        {
            return if source.is_named() { Err(error) } else { Ok(None) };
        }
        let name = || source.name.to_string();
        let mut format = |out: &mut dyn Write| format(args, &rewriter, target, reporter, out);
        let (rewritten, differs) = if args.write {
            let mut replacement = Replacement::of(source).with_context(name)?;
            let formatted = format(&mut replacement)?;
            if formatted == (Rewritten::All, true) {
                replacement.commit().with_context(name)?;
                note(format_args!("formatted {}", source.name));
            }
            formatted
        } else if args.check {
            format(&mut io::sink())?
        } else {
            format(&mut BufWriter::new(output::verbatim_stdout()))?
        };
        let fails_check = args.check && rewritten == Rewritten::All && differs;
        if fails_check {
            stream(|out| writeln!(out, "{}", printable(&source.name)))?;
        }
        Ok((rewritten != Rewritten::Skipped).then_some(Outcome::faulty_if(fails_check)))
    })
}

/// Writes the file's records up to the first fault, and says whether that changed its bytes.
fn format(
    args: &Args,
    rewriter: &Rewriter<'_>,
    target: &trueform_check::Target,
    reporter: &mut Reporter,
    out: &mut dyn Write,
) -> Result<(Rewritten, bool)> {
    let source = &target.source;
    let style = match (args.canonical, source.is_lines()) {
        (true, _) => Style::Canonical,
        (false, true) => Style::Compact,
        (false, false) => Style::Pretty,
    };
    let (mut input, mut out) = (Hashed(source.open()?, Sha256::new()), Hashed(out, Sha256::new()));
    let Some(mut records) = rewriter.open(target, &mut input)? else {
        return Ok((Rewritten::Skipped, false));
    };
    let mut is_first = true;
    let is_whole = rewriter.run(source, &mut records, style, reporter, |record| {
        if !record.follows_a_fault {
            write_record(&mut out, &record, style, std::mem::take(&mut is_first))?;
        }
        Ok(())
    })?;
    if is_whole && records.batches.is_array() {
        if is_first && !source.is_named() {
            return Ok((Rewritten::Skipped, false));
        }
        out.write_all(match style {
            _ if is_first => b"[]\n",
            Style::Pretty => b"\n]\n",
            _ => b"]\n",
        })?;
    }
    out.flush()?;
    drop(records);
    Ok((
        if is_whole { Rewritten::All } else { Rewritten::NotAll },
        input.1.finalize() != out.1.finalize(),
    ))
}

fn write_record(
    out: &mut impl Write,
    record: &Written<'_>,
    style: Style,
    is_first: bool,
) -> io::Result<()> {
    if !record.is_in_array {
        out.write_all(record.json)?;
        return out.write_all(b"\n");
    }
    out.write_all(if is_first { b"[" } else { b"," })?;
    // A line break in JSON is never inside a string, so each line can be indented.
    for line in record.json.split(|byte| *byte == b'\n') {
        out.write_all(if style == Style::Pretty { b"\n  " } else { b"" })?;
        out.write_all(line)?;
    }
    Ok(())
}

/// Hashes what passes through, so that input and output can be compared without being kept.
struct Hashed<T>(T, Sha256);

impl<R: Read> Read for Hashed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|length| self.1.update(&buffer[..*length]))
    }
}

impl<W: Write> Write for Hashed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|length| self.1.update(&bytes[..*length]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
