//! Findings as JSON Lines.

use std::io::{self, Write};

use trueform_core::Diagnostic;

use super::writer::Printer;

pub(super) struct Json;

impl Printer for Json {
    fn finding(&mut self, out: &mut dyn Write, report: &Diagnostic) -> io::Result<()> {
        let mut line = serde_json::to_vec(report)?;
        line.push(b'\n');
        out.write_all(&line)
    }
}
