//! Findings as JUnit XML, with a test case for each file. The counts come first, so all is written
//! at the end.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use trueform_core::Diagnostic;
use trueform_core::message::printable;

use super::writer::Printer;

#[derive(Default)]
pub(super) struct Junit {
    cases: BTreeMap<Arc<str>, TestCase>,
    fails_on_warnings: bool,
}

#[derive(Default)]
struct TestCase {
    /// The code and the message of the first finding that fails the file.
    failure: Option<(&'static str, String)>,
    /// The findings that are shown, escaped, each on a line.
    text: String,
}

impl Printer for Junit {
    fn add_file(&mut self, file: &Arc<str>) {
        self.cases.entry(file.clone()).or_default();
    }

    fn count_finding(&mut self, Diagnostic { file, finding, .. }: &Diagnostic) {
        let case = self.cases.entry(file.clone()).or_default();
        if finding.is_error() || self.fails_on_warnings {
            case.failure.get_or_insert_with(|| (finding.code, escape_text(&finding.message)));
        }
    }

    fn fail_on_warnings(&mut self) {
        self.fails_on_warnings = true;
    }

    fn finding(&mut self, _: &mut dyn Write, report: &Diagnostic) -> io::Result<()> {
        let note = report.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        let case = self.cases.entry(report.file.clone()).or_default();
        case.text += &(escape_text(&format!("{report}{note}")) + "\n");
        Ok(())
    }

    fn end(&mut self, out: &mut dyn Write, failures: &[String]) -> io::Result<()> {
        let counts = format!(
            r#"name="trueform" tests="{}" failures="{}" errors="{}""#,
            self.cases.len() + failures.len(),
            self.cases.values().filter(|case| case.failure.is_some()).count(),
            failures.len(),
        );
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, "<testsuites {counts}>\n  <testsuite {counts}>")?;
        for (file, TestCase { failure, text }) in &self.cases {
            let file = escape_text(file);
            write!(out, r#"    <testcase classname="trueform" name="{file}" file="{file}""#)?;
            match failure {
                Some((code, message)) => writeln!(
                    out,
                    r#"><failure type="{}" message="{message}">{text}</failure></testcase>"#,
                    escape_text(code)
                )?,
                None if text.is_empty() => writeln!(out, "/>")?,
                None => writeln!(out, "><system-out>{text}</system-out></testcase>")?,
            }
        }
        for (number, message) in (1..).zip(failures.iter().map(|text| escape_text(text))) {
            write!(out, r#"    <testcase classname="trueform" name="failure {number}">"#)?;
            writeln!(out, r#"<error message="{message}">{message}</error></testcase>"#)?;
        }
        writeln!(out, "  </testsuite>\n</testsuites>")
    }
}

/// For content and for an attribute in double quotes. XML cannot hold control characters, U+FFFE or
/// U+FFFF at all.
fn escape_text(text: &str) -> String {
    let entities = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;")];
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    entities.iter().fold(text, |text, (character, entity)| text.replace(character, entity))
}
