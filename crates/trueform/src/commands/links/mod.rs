//! `trueform links`

mod answers;
mod approve;
mod make;
mod recheck;

use std::cell::Cell;
use std::slice;

use anyhow::{Context, Result};
use trueform_core::message::quote;
use trueform_core::source;
use trueform_core::{DateTime, Diagnostic, Finding, Limits, jiff, validate};
use xyntherium::rules::{OTHER_VALUE, UNVERIFIED_SPAN};
use xyntherium::{Document, Link, Linker, SpanError};

use super::verifying;
use crate::Outcome;
use crate::input::Source;
use crate::report::{self, count};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Link answers to the facts of a source, in English; exit with 1 if a fact gets no link
    Make(make::Args),
    /// Link an answer to a passage of a source that a reviewer quotes
    Approve(approve::Args),
    /// Check that each confirmed link to a source matches its text
    Verify {
        #[command(flatten)]
        links: Links,

        /// The text of that source
        file: Source,

        #[command(flatten)]
        report: report::Options,
    },
    /// Find the answers that an edit of a source puts in doubt; exit with 1 if there are any
    Recheck(Box<recheck::Args>),
}

/// The links to one source.
#[derive(Debug, clap::Args)]
pub(crate) struct Links {
    /// Links, to any sources; - is standard input
    links: Source,

    #[command(flatten)]
    reading: SourceOptions,
}

/// The version of a source to which new links are made.
#[derive(Debug, clap::Args)]
struct LinkerOptions {
    #[command(flatten)]
    reading: SourceOptions,

    /// The text of that source
    file: Source,

    /// The version_id of the links [default: null]
    #[arg(long, value_name = "ID")]
    version: Option<String>,

    /// The checked_at of the links [default: now]
    #[arg(long, value_name = "TIME")]
    at: Option<DateTime>,
}

impl LinkerOptions {
    /// `text` is that of `self.file`.
    fn create_linker<'a>(&self, text: &'a str) -> Result<Linker<'a>> {
        let now = self.at.clone().map_or_else(|| jiff::Timestamp::now().try_into(), Ok)?;
        let source_id = self.reading.source.parse().context("--source")?;
        let linker = Linker::new(source_id, self.reading.document(&self.file, text), now);
        Ok(match &self.version {
            Some(id) => linker.version(id),
            None => linker,
        })
    }
}

/// Which source it is, and how its text is read.
#[derive(Debug, clap::Args)]
pub(crate) struct SourceOptions {
    /// The id of the source
    #[arg(long, value_name = "ID")]
    source: String,

    /// What the offsets of the spans count
    #[arg(long, default_value = "utf16")]
    unit: Unit,

    /// How the source is marked up [default: by its extension, and else markdown]
    #[arg(long)]
    syntax: Option<Syntax>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Syntax {
    #[value(alias = "md")]
    Markdown,
    Html,
    #[value(alias = "txt")]
    Text,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Unit {
    /// UTF-16 code units, as in JavaScript
    Utf16,
    /// Unicode code points, as in Python
    CodePoints,
    /// UTF-8 bytes, as in Rust and Go
    Bytes,
}

impl SourceOptions {
    /// `text` is that of `file`.
    fn document<'a>(&self, file: &Source, text: &'a str) -> Document<'a> {
        let unit = match self.unit {
            Unit::Utf16 => xyntherium::Unit::Utf16,
            Unit::CodePoints => xyntherium::Unit::CodePoints,
            Unit::Bytes => xyntherium::Unit::Bytes,
        };
        Document::with_unit(text, unit).with_syntax(match self.syntax {
            Some(Syntax::Markdown) => xyntherium::Syntax::Markdown,
            Some(Syntax::Html) => xyntherium::Syntax::Html,
            Some(Syntax::Text) => xyntherium::Syntax::Text,
            None => xyntherium::Syntax::of_path(&*file.name),
        })
    }
}

impl Links {
    /// The link, unless it is to another source.
    fn decode(&self, json: &[u8], limits: Limits) -> Result<Option<Link>, Vec<Diagnostic>> {
        Ok(Some(validate::located::<Link>(json, limits)?)
            .filter(|link| link.source_id == *self.reading.source))
    }

    fn noun(&self) -> String {
        format!("link to the source {}", quote(&self.reading.source))
    }
}

impl Command {
    pub(crate) fn run(&self, limits: Limits) -> Result<Outcome> {
        let (links, file, report) = match self {
            Self::Make(args) => return make::run(args, limits),
            Self::Approve(args) => return approve::run(args, limits),
            Self::Recheck(args) => return recheck::run(args, limits),
            Self::Verify { links, file, report } => (links, file, report),
        };
        let limits = report.limit(limits);
        let text = file.read_text(limits)?;
        let document = links.reading.document(file, &text);
        let skipped = Cell::new(0);
        let judge = |json: &[u8]| {
            Ok(match links.decode(json, limits) {
                Err(faults) => Some(faults),
                Ok(Some(link)) if link.is_confirmed() => {
                    Some(source::locate(json, Vec::from_iter(fault(&link, &document))))
                }
                Ok(unconfirmed) => {
                    skipped.set(skipped.get() + usize::from(unconfirmed.is_some()));
                    None
                }
            })
        };
        let (sources, noun) =
            (slice::from_ref(&links.links), format!("confirmed {}", links.noun()));
        verifying::run_with_remark(sources, limits, report, &noun, judge, || remark(skipped.get()))
    }
}

fn fault(link: &Link, source: &Document<'_>) -> Option<Finding> {
    Some(match link.verify(source).err()? {
        SpanError::OtherValue => {
            let values = link.span.iter().flat_map(|span| source.values(span)).flatten();
            let stated = values.take(3).collect::<Vec<_>>().join(", ");
            let message = format!("found {}, but the span states {stated}", quote(&link.fact_key));
            OTHER_VALUE.at("/fact_key", message)
        }
        error => UNVERIFIED_SPAN.at("/span", error.to_string()),
    })
}

/// The end of a summary.
fn remark(skipped: usize) -> String {
    match skipped {
        0 => String::new(),
        links => format!("; skipped {}", count(links, "unconfirmed link")),
    }
}
