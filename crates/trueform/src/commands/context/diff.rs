//! `trueform context diff`

use std::io::{self, Write};

use anyhow::Result;
use opencontext::{Bundle, Change, Diff};
use trueform_core::message::{excerpts, printable};
use trueform_core::{Limits, Value, validate};

use crate::Outcome;
use crate::commands::{Output, stream, write_json};
use crate::input::{self, Source};
use crate::report::{count, note};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The earlier bundle
    old: Source,

    /// The later bundle
    new: Source,

    /// How to print the changes
    #[arg(long, value_name = "FORM", default_value = "text")]
    output: Output,
}

pub(super) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    // The diff copies each changed value, which may be the whole bundle.
    let limits = limits.with_expansion(limits.expansion().div_ceil(2));
    let read =
        |file| input::read_one(file, limits, |json| validate::located::<Bundle>(json, limits));
    let (Some(old), Some(new)) = (read(&args.old)?, read(&args.new)?) else {
        return Ok(Outcome::Faulty);
    };
    let diff = old.diff(&new);
    stream(|out| {
        diff.changes.iter().try_for_each(|change| match args.output {
            Output::Text => write_text(out, change),
            Output::Json => write_json(out, change),
        })
    })?;
    note(summary(&diff));
    let mut is_faulty = diff.is_material();
    for (file, bundle) in [(&args.old, old), (&args.new, new)] {
        if let Err(error) = bundle.verify() {
            note(format_args!(
                "{} does not verify, so its digest says nothing: {error}",
                file.name
            ));
            is_faulty = true;
        }
    }
    Ok(Outcome::faulty_if(is_faulty))
}

/// Says why the digests differ, or do not.
fn summary(diff: &Diff) -> String {
    match diff.changes.iter().filter(|change| change.is_sealed()).count() {
        0 if diff.changes.is_empty() => "the bundles are the same".into(),
        0 => "only timestamps differ, and none that the digest covers".into(),
        sealed if diff.is_material() => format!("the digest covers {}", count(sealed, "change")),
        sealed => {
            format!("only timestamps differ, but the digest covers {}", count(sealed, "change"))
        }
    }
}

fn write_text(out: &mut impl Write, change: &Change) -> io::Result<()> {
    let Change { kind, id, version, member, before, after, .. } = change;
    let mut line = format!("{:11} {}", kind.as_str(), id.as_deref().unwrap_or("(bundle)"));
    line.extend(version.map(|version| format!(" v{version}")));
    if let Some(member) = member {
        let [before, after] =
            [before, after].map(|side| side.as_ref().map_or("absent".into(), Value::to_string));
        let [before, after] = excerpts(&before, &after, 60);
        line += &format!(" {member}: {before} -> {after}");
    }
    writeln!(out, "{}", printable(&line))
}
