//! `trueform links recheck`

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use trueform_core::message::printable;
use trueform_core::{DateTime, Limits, jiff};
use xyntherium::{AlertOn, Index, Part, Recheck, Rechecked};

use super::answers::for_each_answer;
use super::{Links, remark};
use crate::Outcome;
use crate::commands::{Output, stream, write_json};
use crate::input::{self, Source};
use crate::report::{Reporter, count, note};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    links: Links,

    /// The version of the source that the links were made for
    #[arg(long, value_name = "FILE")]
    old: Source,

    /// The edited version
    #[arg(long, value_name = "FILE")]
    new: Source,

    /// The answers, as given to make. A fact without a link then alerts if a sentence with its
    /// value changes
    #[arg(long, value_name = "FILE")]
    answers: Option<Source>,

    /// The version_id of the links to the new version [default: null]
    #[arg(long, value_name = "ID")]
    new_version: Option<String>,

    /// The checked_at of the links to the new version [default: now]
    #[arg(long, value_name = "TIME")]
    at: Option<DateTime>,

    /// How near to a span an edit must be to alert
    #[arg(long, value_name = "REACH", default_value = "block")]
    alert_on: Reach,

    /// Text shows the alerts; JSON has every link of the source
    #[arg(long, value_name = "FORM", default_value = "text")]
    output: Output,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Reach {
    /// In its paragraph, list item or row, or in anything that governs that
    Block,
    /// In its sentence, so that nearby-changed is no alert
    Sentence,
    /// As block, or anywhere under its nearest heading
    Section,
}

pub(super) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    let Args { links, old, new, .. } = args;
    let texts = (old.read_text(limits)?, new.read_text(limits)?);
    let (old, new) = (links.reading.document(old, &texts.0), links.reading.document(new, &texts.1));
    let reach = match args.alert_on {
        Reach::Block => AlertOn::Block,
        Reach::Sentence => AlertOn::Sentence,
        Reach::Section => AlertOn::Section,
    };
    let now = args.at.clone().map_or_else(|| jiff::Timestamp::now().try_into(), Ok)?;
    let mut recheck = Recheck::new(old, new).checked_at(now).alert_on(reach);
    if let Some(id) = &args.new_version {
        recheck = recheck.new_version(id);
    }

    let (mut reporter, mut checked, mut stored_links) =
        (Reporter::to_stderr(), Vec::new(), Vec::new());
    let mut has_records = false;
    input::for_each_record(&links.links, limits, &mut reporter, |record| {
        // `make` writes an empty file if no fact gets a link.
        if args.answers.is_some() && record.json.trim_ascii().is_empty() {
            return Ok(Vec::new());
        }
        has_records = true;
        let link = match links.decode(record.json, limits) {
            Ok(link) => link,
            Err(diagnostics) => return Ok(diagnostics),
        };
        checked.extend(link.iter().map(|link| recheck.check(link)));
        stored_links.extend(link.filter(|_| args.answers.is_some()));
        Ok(Vec::new())
    })?;
    let link_count = checked.len();
    if let Some(answers) = &args.answers {
        let index = Index::new(&stored_links);
        for_each_answer(answers, limits, &mut reporter, |answer, _| {
            checked.extend(recheck.check_unlinked(answer, index.of_answer(answer.id))?);
            Ok(())
        })?;
    }
    let outcome = reporter.finish()?;
    ensure!(
        link_count > 0 || args.answers.is_some() && !has_records || outcome != Outcome::Fine,
        "{}: found no {}",
        links.links.name,
        links.noun()
    );

    let mut alerts = BTreeMap::<_, Vec<_>>::new();
    for result in checked.iter().filter(|result| result.is_alert) {
        alerts.entry(result.answer_id.as_str()).or_default().push(result);
    }
    stream(|out| match args.output {
        Output::Json => checked.iter().try_for_each(|result| write_json(out, result)),
        Output::Text => alerts.iter().try_for_each(|(answer, results)| {
            writeln!(out, "answer {}", printable(answer))?;
            results.iter().try_for_each(|result| write_text(out, result))
        }),
    })?;
    let skipped = checked.iter().filter(|it| it.outcome == xyntherium::Outcome::Skipped).count();
    note(format_args!(
        "rechecked {}: {} in {}{}",
        count(link_count - skipped, "link"),
        count(alerts.values().map(Vec::len).sum(), "alert"),
        count(alerts.len(), "answer"),
        remark(skipped),
    ));
    Ok(outcome.max(Outcome::faulty_if(!alerts.is_empty())))
}

fn write_text(out: &mut impl Write, result: &Rechecked<'_>) -> io::Result<()> {
    let (location, placeholder) = match result.part {
        Part::Sentence => (String::new(), "(gone)"),
        part => (format!(", in its {}", part.as_str().replace("-header", " header")), "(none)"),
    };
    let suffix = if result.is_linked { "" } else { " (no link)" };
    writeln!(out, "  {}: {}{suffix}{location}", result.outcome, printable(&result.fact_key))?;
    if let xyntherium::Outcome::Unverifiable(reason) = result.outcome {
        return writeln!(out, "    {reason}");
    }
    ["before:", "after: "].into_iter().zip(result.mark_changes()).try_for_each(|(side, excerpt)| {
        match excerpt {
            Some(excerpt) => {
                writeln!(out, "    {side} line {}: {}", excerpt.line, printable(&excerpt.text))
            }
            None => writeln!(out, "    {side} {placeholder}"),
        }
    })
}
