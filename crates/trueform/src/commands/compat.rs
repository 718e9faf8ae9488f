//! `trueform compat`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use trueform_core::Value;
use trueform_core::message::{printable, quote};
use trueform_core::validate::{self, ChangeKind, Verdict, Version};
use trueform_load::compat::{Change, Counterexample, Report};

use super::schema_options::SchemaOptions;
use super::{stream, write_json};
use crate::Outcome;
use crate::report::count;

/// The most bytes that the text shows of a change's own counterexample, and of the verdict's.
const MAX_EXAMPLE_LENGTH: usize = 200;
const MAX_COUNTEREXAMPLE_LENGTH: usize = 4000;

/// The most definitions that the text names.
const MAX_NAMED_DEFINITIONS: usize = 10;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The earlier schema or OpenAPI document: FILE, FILE#/pointer or FILE#anchor
    old: PathBuf,

    /// The later one
    new: PathBuf,

    /// Which documents must stay valid
    #[arg(long, default_value = "backward")]
    direction: Direction,

    /// The form of the result
    #[arg(long, value_name = "FORM", default_value = "text")]
    output: OutputFormat,

    #[command(flatten)]
    schema_options: SchemaOptions,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Direction {
    /// NEW accepts all that OLD does
    Backward,
    /// OLD accepts all that NEW does
    Forward,
    /// Both
    Full,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum OutputFormat {
    /// For people
    Text,
    /// One JSON object
    Json,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let old = args.schema_options.load_schema(&args.old)?;
    let new = args.schema_options.load_schema(&args.new)?;
    let direction = match args.direction {
        Direction::Backward => validate::Direction::Backward,
        Direction::Forward => validate::Direction::Forward,
        Direction::Full => validate::Direction::Full,
    };
    let report = old.compare(&new, direction)?;
    stream(|out| match args.output {
        OutputFormat::Text => write_report(out, &report),
        OutputFormat::Json => write_json(out, &report),
    })?;
    Ok(match report.verdict {
        Verdict::Compatible => Outcome::Fine,
        Verdict::Incompatible => Outcome::Faulty,
        Verdict::Unknown => Outcome::Failed,
    })
}

/// Writes the changes with the breaking ones last, next to the verdict.
fn write_report(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let mut changes = Vec::from_iter(&report.changes);
    changes.sort_by_key(|change| change.verdict);
    let mut lines: Vec<_> = changes.into_iter().flat_map(format_change).collect();
    lines.extend((!lines.is_empty()).then(String::new));
    lines.extend(format_verdict(report));
    lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
}

fn abridge(document: &Value, max_length: usize) -> String {
    let text = document.to_string();
    let (shown, omitted) = text.split_at(text.floor_char_boundary(max_length));
    if omitted.is_empty() { text } else { format!("{shown}... (--output json has all of it)") }
}

fn format_change(change: &Change) -> Vec<String> {
    let label = match change.verdict {
        Verdict::Compatible => "compatible",
        Verdict::Unknown => "unknown",
        Verdict::Incompatible => "breaking",
    };
    let rejected_by = change.counterexample.as_ref().map(|it| it.rejected_by);
    let reason = match (change.kind, rejected_by) {
        (ChangeKind::MemberAdded, Some(Version::New)) => ", a name that documents may already use",
        _ => "",
    };
    let example = change.counterexample.as_ref().filter(|it| !it.findings.is_empty()).map(|it| {
        format!("  {} rejects: {}", it.rejected_by, abridge(&it.document, MAX_EXAMPLE_LENGTH))
    });
    let lines = [
        format!("{label}: {}{reason}", change.description),
        format!("  old: {}", change.old),
        format!("  new: {}", change.new),
    ];
    lines.into_iter().chain(example).collect()
}

fn format_verdict(report: &Report) -> Vec<String> {
    let change_count = count(report.changes.len(), "change");
    let count_changes = |verdict| report.changes.iter().filter(|it| it.verdict == verdict).count();
    let claim = match report.direction {
        validate::Direction::Backward => {
            "the new schema accepts every document that the old one does"
        }
        validate::Direction::Forward => {
            "the old schema accepts every document that the new one does"
        }
        validate::Direction::Full => "both schemas accept the same documents",
    };
    let mut lines = vec![match report.verdict {
        Verdict::Compatible => format!("compatible: {change_count}, and {claim}"),
        Verdict::Unknown => format!(
            "unknown: {change_count}, and neither a counterexample nor a proof that {claim}"
        ),
        Verdict::Incompatible => format!(
            "incompatible: {change_count}, {} breaking",
            count_changes(Verdict::Incompatible)
        ),
    }];
    if !report.definitions.is_empty() {
        let mut line =
            format!("  compared {} by name", count(report.definitions.len(), "definition"));
        for verdict in [Verdict::Incompatible, Verdict::Unknown] {
            let names: Vec<_> = report
                .definitions
                .iter()
                .filter(|it| it.verdict == verdict)
                .map(|it| quote(&it.name))
                .collect();
            let (named, omitted) = names.split_at(names.len().min(MAX_NAMED_DEFINITIONS));
            line.extend((!named.is_empty()).then(|| format!("; {verdict}: {}", named.join(", "))));
            line.extend((!omitted.is_empty()).then(|| format!(" and {} more", omitted.len())));
        }
        lines.push(line);
    }
    lines.extend(report.counterexample.iter().flat_map(format_counterexample));
    lines
}

fn format_counterexample(counterexample: &Counterexample) -> Vec<String> {
    let Counterexample { document, rejected_by, definition, findings, .. } = counterexample;
    let accepted_by = if *rejected_by == Version::New { Version::Old } else { Version::New };
    let subject = definition.as_deref().map_or("schema".into(), quote);
    let reasons = findings.iter().map(|finding| match finding.pointer.as_str() {
        "" => finding.message.clone(),
        pointer => format!("{pointer}: {}", finding.message),
    });
    let reasons = reasons.chain(findings.is_empty().then(|| "it has no such definition".into()));
    let rejections = reasons.map(|reason| format!("  the {rejected_by} one rejects it: {reason}"));
    [format!(
        "  the {accepted_by} {subject} accepts: {}",
        abridge(document, MAX_COUNTEREXAMPLE_LENGTH)
    )]
    .into_iter()
    .chain(rejections)
    .collect()
}
