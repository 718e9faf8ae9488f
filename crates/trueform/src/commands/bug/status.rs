//! `trueform bug status`

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use bug_model::Evidence;
use bug_model::output::Status;
use serde::Serialize;
use trueform_core::Limits;
use trueform_core::message::printable;
use unicode_width::UnicodeWidthStr;

use crate::Outcome;
use crate::commands::verifying::{Judged, judge_all};
use crate::commands::{Output, stream, write_json};
use crate::input::Source;
use crate::report::Reporter;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Bug records, or the output of `speccoder --json`; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<Source>,

    /// How to print each bug
    #[arg(long, value_name = "FORM", default_value = "text")]
    output: Output,
}

pub(super) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    let mut reporter = Reporter::to_stderr();
    let mut gap = "";
    for file in &args.files {
        judge_all(std::slice::from_ref(file), limits, &mut reporter, "bug", |json| {
            let mut judged = Judged::default();
            for printed in super::read(json, limits) {
                judged.records += 1;
                match printed {
                    Ok(printed) => {
                        let status = InFile { file: &file.name, status: printed.status() };
                        stream(|out| match args.output {
                            Output::Text => {
                                write_text(out, &status, std::mem::replace(&mut gap, "\n"))
                            }
                            Output::Json => write_json(out, &status),
                        })?;
                    }
                    Err(fault) => judged.faults.push(*fault),
                }
            }
            judged.faults.sort_by_key(|fault| fault.span.start);
            Ok(judged)
        })?;
    }
    Ok(reporter.finish()?)
}

#[derive(Serialize)]
struct InFile<'a> {
    file: &'a str,
    #[serde(flatten)]
    status: Status<'a>,
}

fn texts(items: &[impl Display]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

fn write_text(
    out: &mut impl Write,
    InFile { file, status }: &InFile<'_>,
    gap: &str,
) -> io::Result<()> {
    let Status { output, confirmation, support, evidence, .. } = status;
    let bug = &output.bug;
    writeln!(out, "{gap}{}", printable(&format!("{}: {} ({file})", bug.key(), bug.title)))?;
    let verdict = bug
        .verdict
        .as_ref()
        .map_or("none".into(), |it| format!("{}, {}", it.tag(), support.as_str()));
    let steps: Vec<_> =
        output.next.iter().map(|step| format!("{}  # {}", step.command, step.why)).collect();
    let mut section = |name: &str, value: &str, details: &[String]| {
        writeln!(out, "{}", format!("  {name:13}{value}").trim_end())?;
        details.iter().try_for_each(|detail| writeln!(out, "    {}", printable(detail)))
    };
    section("stage", &format!("{}, {}", bug.stage, bug.outcome), &[])?;
    section("confirmation", confirmation.as_str(), &texts(confirmation.lapses()))?;
    section("verdict", &verdict, &texts(support.gaps()))?;
    section("evidence", "", &table(evidence))?;
    section("next", output.advice(), &steps)?;
    if output.repairs.is_empty() { Ok(()) } else { section("repairs", "", &texts(&output.repairs)) }
}

fn table(evidence: &[Evidence<'_>]) -> Vec<String> {
    /// A longer cell makes its own row wider, and not all rows.
    const WIDEST: usize = 40;

    let cell = |values: Vec<&str>| {
        if values.is_empty() { "-".into() } else { printable(&values.join(",")).into_owned() }
    };
    let heads = ["statement", "test", "baseline", "final", "revert", "held-out", "special case"];
    let mut rows = vec![heads.map(String::from)];
    rows.extend(evidence.iter().map(|row| {
        let [tests, baseline, final_, revert, held_out, special_case] = row.columns();
        [vec![&*row.statement.id], tests, baseline, final_, revert, held_out, special_case]
            .map(cell)
    }));
    let widths: [usize; 7] = std::array::from_fn(|at| {
        rows.iter().map(|row| row[at].width().min(WIDEST)).max().unwrap_or(0)
    });
    let padded = |(cell, width): (&String, usize)| {
        format!("{cell}{:1$}  ", "", width.saturating_sub(cell.width()))
    };
    rows.iter()
        .map(|row| row.iter().zip(widths).map(padded).collect::<String>().trim_end().into())
        .collect()
}
