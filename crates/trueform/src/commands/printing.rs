//! Writing results to standard output.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde::Serialize;

use crate::Outcome;
use crate::output::{self, Stdout, WorkflowCommandEscaper};

/// The `--output` of a command that answers a question.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum Output {
    /// For people
    Text,
    /// JSON Lines
    Json,
}

/// Writes a command's whole result.
pub(super) fn print(result: impl AsRef<[u8]>) -> Result<Outcome> {
    stream(|out| out.write_all(result.as_ref())).map(|()| Outcome::Fine)
}

/// Lets `write` write results. A closed pipe is no error, so the exit status reflects the data.
pub(super) fn stream(
    write: impl FnOnce(&mut BufWriter<WorkflowCommandEscaper<Stdout>>) -> io::Result<()>,
) -> Result<()> {
    write_to(output::stdout(), write)
}

/// As [`stream`], for records that will be stored, and so must keep their bytes.
pub(super) fn stream_records(
    write: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>,
) -> Result<()> {
    write_to(output::verbatim_stdout(), write)
}

fn write_to<W: Write>(
    out: W,
    write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>,
) -> Result<()> {
    let mut out = BufWriter::new(out);
    Ok(output::ignore_broken_pipe(write(&mut out).and_then(|()| out.flush()))?)
}

/// Writes a line of JSON.
pub(super) fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}
