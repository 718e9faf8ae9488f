//! `trueform sample`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use spec_model::strategy as spec;
use trueform_core::strategy::Sampler;
use trueform_core::validate::SampleError;
use trueform_load::Schema;

use super::schema_options::SchemaOptions;
use super::{stream, write_json};
use crate::Outcome;
use crate::formats::{self, Samples};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A built-in format
    #[arg(value_parser = formats::names(&["spec"]))]
    #[arg(required_unless_present = "schema", conflicts_with_all = ["schema", "formats", "all"])]
    format: Option<String>,

    /// Any JSON Schema: FILE, FILE#/pointer or FILE#anchor
    #[arg(long, conflicts_with = "type_")]
    schema: Option<PathBuf>,

    #[command(flatten)]
    schema_options: SchemaOptions,

    /// For spec, the type of object [default: document]
    #[arg(long = "type", value_name = "TYPE")]
    type_: Option<SpecType>,

    /// How many records to write
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u32,

    /// The same seed gives the same records
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Write records that have one fault, each as {"pointer", "code", "message", "record"}
    #[arg(long)]
    invalid: bool,
}

/// The object types of `spec`.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum SpecType {
    Space,
    Project,
    Document,
    SearchHit,
    SearchResults,
    Proposal,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    match &args.schema {
        Some(name) => write_schema_samples(args, name)?,
        None => write_format_samples(args)?,
    }
    Ok(Outcome::Fine)
}

fn write_schema_samples(args: &Args, name: &Path) -> Result<()> {
    let schema = args.schema_options.load_schema(name)?.with_version_selection()?;
    schema.ensure_assertions()?;
    let count = args.count as usize;
    if args.invalid {
        let mut cases = schema
            .validator
            .invalid_samples(args.seed)
            .map_err(|error| locate_error(&schema, error))?
            .peekable();
        ensure!(
            cases.peek().is_some(),
            "{}: found no assertion that a document can violate alone",
            name.display()
        );
        return stream(|out| cases.take(count).try_for_each(|case| write_json(out, &case)));
    }
    let mut outcome = Ok(());
    let samples = schema.validator.samples(args.seed).take(count);
    let mut samples = samples.map_while(|sample| sample.map_err(|error| outcome = Err(error)).ok());
    stream(|out| samples.try_for_each(|sample| writeln!(out, "{sample}")))?;
    drop(samples);
    outcome.map_err(|error| locate_error(&schema, error))
}

/// Adds the file, line and column of the subschema that `error` names.
fn locate_error(schema: &Schema, mut error: SampleError) -> anyhow::Error {
    let location = schema.locate(&error.pointer);
    error.pointer = location.pointer;
    anyhow!("{}:{}:{}: {error}", location.file, location.start.line, location.start.column)
}

fn write_format_samples(args: &Args) -> Result<()> {
    let of_spec = match args.type_.unwrap_or(SpecType::Document) {
        SpecType::Space => Samples::new(|_| spec::space()),
        SpecType::Project => Samples::new(|_| spec::project()),
        SpecType::Document => Samples::new(|_| spec::document()),
        SpecType::SearchHit => Samples::new(|_| spec::search_hit()),
        SpecType::SearchResults => Samples::new(|_| spec::search_results()),
        SpecType::Proposal => Samples::new(|_| spec::proposal()),
    };
    let format = args.format.as_deref().and_then(formats::named);
    ensure!(format.is_none() || args.type_.is_none(), "only spec has several types");
    let samples = format.map_or(&of_spec, |format| &format.samples);
    let mut sampler = Sampler::new(args.seed);
    let exhausted = || io::Error::other("could not draw a record");
    stream(|out| {
        (0..args.count).try_for_each(|number| {
            if args.invalid {
                return write_json(
                    out,
                    &(samples.invalid)(&mut sampler, number).ok_or_else(exhausted)?,
                );
            }
            out.write_all(&(samples.valid)(&mut sampler, number).ok_or_else(exhausted)?)?;
            out.write_all(b"\n")
        })
    })
}
