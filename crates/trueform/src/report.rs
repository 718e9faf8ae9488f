//! Printing findings, failures and notes, and the exit status that they come to.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, OnceLock};

use clap::{ColorChoice, ValueEnum};
use trueform_check::{Error, Form, SchemaError, Skip};
use trueform_core::Diagnostic;
use trueform_core::Limits;
use trueform_core::message::printable;
use trueform_load::RetrieveError;
use trueform_load::remote::CatalogError;

use crate::{Outcome, formats, output};

/// How many errors a person is shown by default.
pub(crate) const SHOWN_BY_DEFAULT: usize = Form::Text.shown()[0];

/// The options of a command whose results are findings.
#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,

    /// How to print findings
    #[arg(long, value_name = "FORM", default_value = "text")]
    output: Output,

    /// Print at most this many errors and this many warnings; all are counted
    /// [default: 50 for text, 20,000 and 5,000 for sarif and junit, else 100,000 errors of each record]
    #[arg(long, value_name = "N")]
    max_findings: Option<usize>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Output {
    /// As a compiler prints them
    Text,
    /// JSON Lines, a finding on each line
    Json,
    /// SARIF 2.1.0
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// JUnit XML, with a test case for each file
    Junit,
}

impl Options {
    /// `limits`, with no more errors of a record described than can be shown.
    pub(crate) fn limit(&self, limits: Limits) -> Limits {
        limits.with_findings(
            self.max_findings.unwrap_or(self.shown_errors().min(Limits::DEFAULT.findings())),
        )
    }

    pub(crate) fn shown_errors(&self) -> usize {
        self.max_findings.unwrap_or(self.form().shown()[0])
    }

    fn form(&self) -> Form {
        match self.output {
            Output::Text => text_form(io::stdout().is_terminal()),
            Output::Json => Form::Json,
            Output::Sarif => Form::Sarif,
            Output::Junit => Form::Junit,
            Output::Github => Form::Github,
        }
    }
}

static COLOR_CHOICE: OnceLock<ColorChoice> = OnceLock::new();

/// Applies `--color` to all findings of this process.
pub(crate) fn set_color_choice(choice: ColorChoice) {
    _ = COLOR_CHOICE.set(choice);
}

fn text_form(is_terminal: bool) -> Form {
    let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let is_dumb = std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    let has_color = match COLOR_CHOICE.get().copied().unwrap_or_default() {
        ColorChoice::Auto => is_terminal && !is_declined && !is_dumb,
        choice => choice == ColorChoice::Always,
    };
    if has_color { Form::ColouredText } else { Form::Text }
}

/// Takes the findings and failures of a run, and knows its outcome.
pub(crate) struct Reporter {
    findings: trueform_check::Reporter<'static>,
    show_more_hint: &'static str,
    deny_warnings: bool,
    failures: Vec<anyhow::Error>,
    failure_printer: FailurePrinter,
}

impl Reporter {
    /// For findings that are the command's results.
    pub(crate) fn to_stdout(options: &Options) -> Self {
        let mut findings = trueform_check::Reporter::new(options.form(), output::verbatim_stdout())
            .describing(formats::rules());
        if options.deny_warnings {
            findings = findings.failing_on_warnings();
        }
        if let Some(most) = options.max_findings {
            findings = findings.showing(most);
        }
        Self {
            findings,
            show_more_hint: "--max-findings N",
            deny_warnings: options.deny_warnings,
            failures: Vec::new(),
            failure_printer: FailurePrinter::default(),
        }
    }

    /// For findings that keep a command from its results.
    pub(crate) fn to_stderr() -> Self {
        Self {
            findings: trueform_check::Reporter::new(
                text_form(io::stderr().is_terminal()),
                io::stderr(),
            ),
            show_more_hint: "`trueform check --max-findings N`",
            deny_warnings: false,
            failures: Vec::new(),
            failure_printer: FailurePrinter::default(),
        }
    }

    /// Lifts the cap on what is printed.
    pub(crate) fn showing_all(self) -> Self {
        Self { findings: self.findings.showing(usize::MAX), ..self }
    }

    pub(crate) fn report(
        &mut self,
        reports: impl IntoIterator<Item = Diagnostic>,
    ) -> io::Result<()> {
        self.findings.report(reports)
    }

    pub(crate) fn add_file(&mut self, file: &Arc<str>) {
        self.findings.add_file(file);
    }

    /// Says that part of the job could not be done. The run goes on, but will exit with 2.
    pub(crate) fn fail(&mut self, error: anyhow::Error) {
        self.failure_printer.print_failure(&error);
        self.failures.push(error);
    }

    pub(crate) fn errors(&self) -> usize {
        self.findings.errors()
    }

    /// The counts, as in "2 errors, 1 warning".
    pub(crate) fn tally(&self) -> String {
        format!("{}, {}", count(self.errors(), "error"), count(self.findings.warnings(), "warning"))
    }

    pub(crate) fn outcome(&self) -> Outcome {
        if !self.failures.is_empty() {
            return Outcome::Failed;
        }
        Outcome::faulty_if(self.errors() > 0 || self.deny_warnings && self.findings.warnings() > 0)
    }

    /// The end of a run that `error` has stopped. A closed pipe does not undo a fault that was found.
    pub(crate) fn cut_short(&self, error: anyhow::Error) -> anyhow::Result<Outcome> {
        match self.outcome() {
            Outcome::Faulty if output::is_closed_pipe(&error) => Ok(Outcome::Faulty),
            _ => Err(error),
        }
    }

    /// Ends the output, and says how much of it was left out.
    pub(crate) fn finish(&mut self) -> io::Result<Outcome> {
        self.findings.finish(&self.failures)?;
        if let hidden @ 1.. = self.findings.hidden() {
            note(format_args!(
                "{} not shown; {} shows more",
                count(hidden, "finding"),
                self.show_more_hint
            ));
        }
        Ok(self.outcome())
    }
}

/// Prints a line on stderr, with control characters escaped.
pub(crate) fn note(line: impl fmt::Display) {
    // With stderr closed there is nobody left to tell.
    _ = writeln!(output::stderr(), "{}", printable(&line.to_string()));
}

/// Prints diagnostics about a schema on stderr, with the option that maps a reference.
pub(crate) fn print_schema_diagnostics(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let is_unmapped = diagnostic.finding.is(&trueform_load::rules::UNMAPPED_REFERENCE);
        let prefix = diagnostic.note.as_ref().filter(|_| is_unmapped);
        let hint = prefix.map(|prefix| format!(" with --ref {prefix}=DIR")).unwrap_or_default();
        note(diagnostic.format_brief() + &hint);
    }
}

/// Prints why a schema cannot be used once, however many files need it.
#[derive(Default)]
pub(crate) struct FailurePrinter {
    /// Each with the first file that needed the schema.
    printed_causes: Vec<(Arc<SchemaError>, Arc<str>)>,
}

impl FailurePrinter {
    pub(crate) fn print_failure(&mut self, error: &anyhow::Error) {
        if let Some(Error::Schema(Some(file), cause)) = error.downcast_ref() {
            let mut printed = self.printed_causes.iter();
            if let Some((_, first_file)) = printed.find(|(it, _)| Arc::ptr_eq(it, cause)) {
                return note(format_args!("error: {error}, as for {first_file}"));
            }
            self.printed_causes.push((cause.clone(), file.clone()));
        }
        failure(error);
    }
}

fn suggest_command(cause: &RetrieveError) -> &'static str {
    match cause {
        RetrieveError::NotStored => "; add --fetch, or run `trueform fetch`",
        RetrieveError::NotPinned | RetrieveError::DamagedCopy(_) => "; run `trueform fetch`",
        RetrieveError::DigestMismatch { .. } => {
            "; to accept a change, run `trueform fetch --update`"
        }
        RetrieveError::Timeout(_) => "; --timeout allows more",
        _ => "",
    }
}

/// Says why a job could not be done.
pub(crate) fn failure(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(SchemaError::Broken(problems)) => return print_schema_diagnostics(problems),
        Some(error @ SchemaError::NoAssertions { .. }) => {
            return format!("error: {error}").lines().for_each(note);
        }
        _ => {}
    }
    let hint = match error.downcast_ref() {
        Some(error @ Error::Schema(_, cause)) if let SchemaError::Broken(problems) = &**cause => {
            print_schema_diagnostics(problems);
            return note(format_args!("error: {error}"));
        }
        Some(error @ Error::Schema(_, cause))
            if let SchemaError::NoAssertions { .. } = &**cause =>
        {
            return format!("error: {error}: {cause}").lines().for_each(note);
        }
        Some(Error::Schema(_, cause)) if let SchemaError::Retrieve(_, cause) = &**cause => {
            suggest_command(cause)
        }
        Some(Error::Catalog(_, cause)) if let CatalogError::Retrieve(cause) = &**cause => {
            suggest_command(cause)
        }
        Some(Error::Unrecognised(..)) => {
            "; name one with --as or a schema with --schema, or try --fetch"
        }
        Some(Error::Unchecked(_, Skip::Ambiguous(_))) => "; say which with --as",
        _ => "",
    };
    let mut text = error.to_string();
    // Many errors have the text of their cause in their own.
    for cause in error.chain().map(ToString::to_string) {
        if !text.contains(&cause) {
            text += &format!(": {cause}");
        }
    }
    note(format_args!("error: {text}{hint}"));
}

/// As in "1 record" and "2 records".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
