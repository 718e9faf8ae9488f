//! Standard output and standard error, as every command writes them.

use std::io::{self, ErrorKind, Write};
use std::{error, fmt};

pub(crate) use trueform_check::WorkflowCommandEscaper;

/// Standard output for text, and for JSON of which only the value matters.
pub(crate) fn stdout() -> WorkflowCommandEscaper<Stdout> {
    WorkflowCommandEscaper::new(verbatim_stdout())
}

/// Standard output for records, whose bytes matter, and for our own commands to a CI runner.
pub(crate) fn verbatim_stdout() -> Stdout {
    Stdout(io::stdout().lock())
}

pub(crate) fn stderr() -> WorkflowCommandEscaper<io::Stderr> {
    WorkflowCommandEscaper::new(io::stderr())
}

/// Standard output whose errors can be told from input errors by [`is_write_error`].
pub(crate) struct Stdout(io::StdoutLock<'static>);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(write_error)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(write_error)
    }
}

#[derive(Debug)]
struct WriteError(io::Error);

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write the output: {}", self.0)
    }
}

impl error::Error for WriteError {}

pub(crate) fn write_error(cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), WriteError(cause))
}

/// Whether standard output has failed, so that it is no use to go on with the next file.
pub(crate) fn is_write_error(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
    cause.is_some_and(|cause| cause.is::<WriteError>())
}

/// Whether the reader of our output has gone, as `head` does once it has enough.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// Treats a closed pipe as success, for output that the job can do without.
pub(crate) fn ignore_broken_pipe(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
