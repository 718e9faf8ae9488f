//! `trueform context filter`

use std::io::Write;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use opencontext::{Classification, Filter, Trust, Verified};
use trueform_core::Limits;

use crate::Outcome;
use crate::commands::stream_records;
use crate::input::{self, Source};
use crate::report::{count, note};

/// How many of the places that name a removed object are listed.
const LISTED: usize = 10;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A bundle that verifies; - is standard input
    file: Source,

    /// Remove objects that are classified higher; one with no classification is internal
    #[arg(long, value_name = "LEVEL")]
    #[arg(value_parser = PossibleValuesParser::new(Classification::ALL.iter().map(|it| it.as_str())).try_map(Classification::try_from))]
    max_classification: Option<Classification>,

    /// Remove objects that are trusted less; one with no trust is untrusted
    #[arg(long, value_name = "LEVEL")]
    #[arg(value_parser = PossibleValuesParser::new(Trust::ALL.iter().map(|it| it.as_str())).try_map(Trust::try_from))]
    min_trust: Option<Trust>,

    /// Remove the least authoritative objects until the rendered prompt has at most this many characters
    #[arg(long, value_name = "N")]
    max_chars: Option<usize>,
}

pub(super) fn run(args: &Args, limits: Limits) -> Result<Outcome> {
    let &Args { ref file, max_classification, min_trust, max_chars } = args;
    let read = |json: &[u8]| Ok((super::verify(json, limits)?, json.to_vec()));
    let Some((whole, json)) = input::read_one(file, limits, read)? else {
        return Ok(Outcome::Faulty);
    };
    let (bundle, removed) = whole.filter(&Filter { max_classification, min_trust, max_chars })?;
    let text = if bundle == whole {
        [json.trim_ascii_end(), b"\n"].concat()
    } else {
        super::text(&bundle, file)
    };
    stream_records(|out| out.write_all(&text))?;

    if whole.check_access().is_err() {
        note(format_args!(
            "warning: removed what is denied to the consumer, unapproved or unredacted"
        ));
    }
    let places = bundle.find_references(&removed);
    if !places.is_empty() {
        let more = if places.len() > LISTED { ", …" } else { "" };
        let listed = places[..places.len().min(LISTED)].join(", ");
        note(format_args!(
            "warning: text that its authors wrote still names a removed object, in {listed}{more}"
        ));
    }
    let warning_count = |bundle: &Verified| bundle.warnings.as_ref().map_or(0, Vec::len);
    let dropped_warnings = warning_count(&whole).saturating_sub(warning_count(&bundle));
    let dropped_exclusions = whole.excluded.as_ref().map_or(0, Vec::len);
    if dropped_warnings + dropped_exclusions > 0 && removed.is_empty() {
        let exclusions = count(dropped_exclusions, "exclusion");
        note(format_args!("dropped {exclusions} and {}", count(dropped_warnings, "warning")));
    }
    let total = count(whole.objects.len(), "object");
    note(format_args!("removed {} of {total}: {}", removed.len(), bundle.digest));
    Ok(Outcome::Fine)
}
