//! `trueform links make`

use std::io::{BufWriter, Write};

use anyhow::Result;
use trueform_core::message::quote;
use trueform_core::{Limits, Record};
use xyntherium::Linked;

use super::LinkerOptions;
use super::answers::for_each_answer;
use crate::commands::{Output, write_json};
use crate::input::Source;
use crate::report::{Reporter, count, note};
use crate::{Outcome, output};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// JSON Lines, each with an id, a text and optionally a question; - is standard input
    answers: Source,

    #[command(flatten)]
    linker: LinkerOptions,

    /// Text writes a line for each link; JSON a line for each answer, with its unlinked facts
    #[arg(long, value_name = "FORM", default_value = "text")]
    output: Output,
}

pub(super) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    let text = args.linker.file.read_text(limits)?;
    let linker = args.linker.create_linker(&text)?;
    let (mut out, mut reporter) =
        (BufWriter::new(output::verbatim_stdout()), Reporter::to_stderr());
    let (mut answer_count, mut link_count, mut unlinked_count) = (0, 0, 0);
    for_each_answer(&args.answers, limits, &mut reporter, |answer, line| {
        let linked = linker.link_answer(answer)?;
        answer_count += 1;
        link_count += linked.links.len();
        unlinked_count += linked.unsupported.len();
        if args.output == Output::Json {
            return Ok(write_json(&mut out, &linked)?);
        }
        for link in &linked.links {
            link.to_writer(&mut out)?;
            out.write_all(b"\n")?;
        }
        print_unlinked(args, line, &linked);
        Ok(())
    })?;
    out.flush()?;
    let outcome = reporter.finish()?;
    note(format_args!(
        "made {} for {}; {} without a link",
        count(link_count, "link"),
        count(answer_count, "answer"),
        count(unlinked_count, "fact"),
    ));
    Ok(outcome.max(Outcome::faulty_if(unlinked_count > 0)))
}

/// Says on standard error what no link watches in the answer on `line`.
fn print_unlinked(args: &Args, line: u64, linked: &Linked) {
    let (answers, source, id) = (&args.answers.name, &args.linker.file.name, &linked.answer_id);
    if linked.has_nothing_to_watch {
        note(format_args!("{answers}:{line}: nothing to watch in the answer {}", quote(id)));
    }
    for fact in &linked.unsupported {
        let candidate = fact.candidate.as_ref().map_or_else(String::new, |candidate| {
            format!(" ({source}:{}: {})", candidate.line, quote(&candidate.text))
        });
        note(format_args!(
            "{answers}:{line}: no link for {} in the answer {}: {}{candidate}",
            quote(&fact.text),
            quote(id),
            fact.reason,
        ));
    }
}
