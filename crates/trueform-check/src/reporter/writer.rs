//! Writing reports, and counting them.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use trueform_core::message::format_error_chain;
use trueform_core::{Diagnostic, Rule, Severity};

use super::{WorkflowCommandEscaper, github, json, junit, sarif, text};

/// The forms in which findings are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// As a compiler prints them.
    Text,
    /// The same, with a terminal's colours.
    ColouredText,
    /// JSON Lines, a finding on each line.
    Json,
    /// SARIF 2.1.0.
    Sarif,
    /// Annotations for GitHub Actions.
    Github,
    /// JUnit XML, with a test case for each file.
    Junit,
}

impl Form {
    /// How many errors, and how many warnings, are written by default.
    pub const fn shown(self) -> [usize; 2] {
        match self {
            Self::Text | Self::ColouredText => [50, 50],
            // GitHub refuses a log with more than 25,000 results.
            Self::Sarif | Self::Junit => [20_000, 5_000],
            Self::Json | Self::Github => [usize::MAX; 2],
        }
    }
}

/// One of the forms.
pub(super) trait Printer {
    fn finding(&mut self, out: &mut dyn Write, report: &Diagnostic) -> io::Result<()>;

    /// Ends the output. `failures` say what could not be done.
    fn end(&mut self, _out: &mut dyn Write, _failures: &[String]) -> io::Result<()> {
        Ok(())
    }

    /// Sets the rules that the findings may cite.
    fn describe(&mut self, _rules: Vec<&'static Rule>) {}

    /// Notes a file that has been checked.
    fn add_file(&mut self, _file: &Arc<str>) {}

    /// Notes a finding, whether or not it is then shown.
    fn count_finding(&mut self, _report: &Diagnostic) {}

    /// Makes a warning fail its file.
    fn fail_on_warnings(&mut self) {}
}

/// Writes reports as they come. No file or file name can control a terminal or a CI runner.
pub struct Reporter<'a> {
    out: BufWriter<Box<dyn Write + 'a>>,
    printer: Box<dyn Printer>,
    /// `shown` and `counts` are both `[errors, warnings]`.
    shown: [usize; 2],
    counts: [usize; 2],
}

impl<'a> Reporter<'a> {
    /// A reporter that writes to `out`.
    pub fn new(form: Form, out: impl Write + 'a) -> Self {
        let printer: Box<dyn Printer> = match form {
            Form::Text | Form::ColouredText => {
                Box::new(text::Text { has_colour: form == Form::ColouredText })
            }
            Form::Json => Box::new(json::Json),
            Form::Sarif => Box::new(sarif::Sarif::default()),
            Form::Junit => Box::new(junit::Junit::default()),
            Form::Github => Box::new(github::Github::default()),
        };
        // Annotations are themselves commands to the runner, and have their own escapes.
        let out: Box<dyn Write> = if form == Form::Github {
            Box::new(out)
        } else {
            Box::new(WorkflowCommandEscaper::new(out))
        };
        Self {
            out: BufWriter::with_capacity(64 << 10, out),
            printer,
            shown: form.shown(),
            counts: [0; 2],
        }
    }

    /// Writes at most this many errors, and this many warnings. All are counted.
    #[must_use]
    pub fn showing(self, limit: usize) -> Self {
        Self { shown: [limit; 2], ..self }
    }

    /// Has a SARIF log describe these rules, as from [`Checker::rules`](crate::Checker::rules).
    #[must_use]
    pub fn describing(mut self, rules: impl IntoIterator<Item = &'static Rule>) -> Self {
        self.printer.describe(rules.into_iter().collect());
        self
    }

    /// Makes a warning fail its test case in JUnit XML.
    #[must_use]
    pub fn failing_on_warnings(mut self) -> Self {
        self.printer.fail_on_warnings();
        self
    }

    /// Notes a file from [`Event::Checked`](crate::Event::Checked), for JUnit XML to list even if it
    /// has no findings.
    pub fn add_file(&mut self, file: &Arc<str>) {
        self.printer.add_file(file);
    }

    /// Counts and writes `reports`.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn report(&mut self, reports: impl IntoIterator<Item = Diagnostic>) -> io::Result<()> {
        for report in reports {
            let index = usize::from(report.finding.severity == Severity::Warning);
            let is_shown = self.counts[index] < self.shown[index];
            self.counts[index] += report.finding.count;
            self.printer.count_finding(&report);
            if is_shown {
                self.printer.finding(&mut self.out, &report)?;
            }
        }
        self.out.flush()
    }

    /// Ends the output. Only SARIF and JUnit XML include `failures`.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn finish(
        &mut self,
        failures: &[impl AsRef<dyn std::error::Error + Send + Sync>],
    ) -> io::Result<()> {
        let failures: Vec<_> =
            failures.iter().map(|error| format_error_chain(error.as_ref())).collect();
        self.printer.end(&mut self.out, &failures)?;
        self.out.flush()
    }

    /// The errors so far.
    pub fn errors(&self) -> usize {
        self.counts[0]
    }

    /// The warnings so far.
    pub fn warnings(&self) -> usize {
        self.counts[1]
    }

    /// How many findings were counted and not written.
    pub fn hidden(&self) -> usize {
        self.counts.iter().zip(self.shown).map(|(count, shown)| count.saturating_sub(shown)).sum()
    }
}
