//! Findings as workflow commands of GitHub Actions, which become annotations.

use std::io::{self, Write};

use trueform_core::Diagnostic;
use trueform_core::message::printable;

use super::repository_path::RepositoryPath;
use super::writer::Printer;

#[derive(Default)]
pub(super) struct Github(RepositoryPath);

impl Printer for Github {
    fn finding(&mut self, out: &mut dyn Write, report: &Diagnostic) -> io::Result<()> {
        let Diagnostic { file, start, finding, .. } = report;
        self.0.set_file(file);
        let file = &self.0.path;
        // The log shows only the message, and only the first ten become annotations.
        let mut location = format!("{file}:{}:{}: ", start.line, start.column);
        if !finding.pointer.is_empty() {
            location += &format!("{}: ", finding.pointer);
        }
        writeln!(
            out,
            "::{} file={},line={},col={},title={}::{}",
            finding.severity,
            escape_property(file),
            start.line,
            start.column,
            escape_property(finding.code),
            escape_data(&(location + &super::format_message(report))),
        )
    }
}

fn escape_data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
