//! `trueform generate`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use trueform_codegen::{Config, Entry, Error, GraphqlApi, Module, SchemaError};

use super::selection::Refs;
use crate::Outcome;
use crate::report::{count, note, print_schema_diagnostics};

/// The trait through which a generated query is sent.
const OPERATION_TRAIT: &str = "spec_model::Operation";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// A JSON Schema, OpenAPI document or Kubernetes CRD as FILE, FILE#/pointer or FILE#anchor, or a
    /// .graphql file of spec.sr.ht queries [default: each generate entry of the nearest trueform.toml]
    #[arg(requires = "out")]
    schema: Option<PathBuf>,

    /// The directory of the module, or one file; files that were not generated are left alone
    #[arg(long, value_name = "DIR|FILE.rs", requires = "schema")]
    out: Option<PathBuf>,

    /// The name of the root type [default: the schema's title, or the name of its file]
    #[arg(long, value_name = "TYPE", requires = "schema")]
    name: Option<String>,

    /// Generate only this definition or #/pointer, and what it needs; may be repeated
    #[arg(long, value_name = "DEFINITION", requires = "schema")]
    only: Vec<String>,

    #[command(flatten)]
    refs: Refs,

    /// Write nothing; name each file that is out of date, and exit with 1 if any is
    #[arg(long)]
    check: bool,

    /// Whether `format` is checked [default: up to draft 7, and not from 2019-09 on]
    #[arg(long, value_name = "POLICY", requires = "schema")]
    formats: Option<FormatPolicy>,

    /// Implement `schemars::JsonSchema`, behind your crate's feature `schemars`
    #[arg(long, requires = "schema")]
    schemars: bool,

    /// Implement proptest's `Arbitrary`, behind your crate's feature `proptest`
    #[arg(long, requires = "schema")]
    proptest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum FormatPolicy {
    /// Check each standard format, in every draft
    Assert,
    /// Take every format as an annotation
    Ignore,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let api = GraphqlApi::new(spec_model::SDL).operation_trait(OPERATION_TRAIT);
    let config = build_config(args)?.with_graphql_api(api);
    let modules = match config.generate() {
        Ok(modules) => modules,
        Err(error) => return report_problems(&error).ok_or_else(|| error.into()),
    };
    let mut outcome = Outcome::Fine;
    for (Entry { out, .. }, module) in modules {
        if args.check {
            for path in module.stale_files(out) {
                note(format_args!("{} is out of date", path.display()));
                outcome = Outcome::Faulty;
            }
        } else {
            print_summary(&module, out, module.write(out)?.len());
        }
    }
    Ok(outcome)
}

fn build_config(args: &Args) -> Result<Config> {
    let mut config = if let (Some(schema), Some(out)) = (&args.schema, &args.out) {
        let mut entry = Entry::new(schema, out);
        entry.name.clone_from(&args.name);
        entry.only.clone_from(&args.only);
        entry.assert_formats = args.formats.map(|policy| policy == FormatPolicy::Assert);
        (entry.schemars, entry.proptest) = (args.schemars, args.proptest);
        Config::new([entry])
    } else {
        let config = Config::find(".")?.context(
            "there is no trueform.toml in or above the current directory; name a SCHEMA and --out",
        )?;
        let path = config.path().display();
        ensure!(
            !config.entries().is_empty(),
            "{path} has no [[generate]] entry; add one, or name a SCHEMA and --out"
        );
        config
    };
    for entry in config.entries_mut() {
        for (prefix, directory) in args.refs.all.iter().cloned() {
            match prefix.is_empty() {
                true => entry.schema_directories.push(directory),
                false => _ = entry.refs.insert(prefix, directory),
            }
        }
    }
    Ok(config)
}

/// Prints the problems of an invalid schema or query. Returns `None` for any other error.
fn report_problems(error: &Error) -> Option<Outcome> {
    let (input, problems) = match error {
        Error::InEntry(.., cause) => return report_problems(cause),
        Error::Schema(SchemaError::Broken(problems)) => ("schema", problems),
        Error::InvalidGraphql(problems) => ("query", problems),
        _ => return None,
    };
    print_schema_diagnostics(problems);
    let problems = count(problems.len(), "problem");
    note(format_args!("the {input} has {problems}, so nothing was written"));
    Some(Outcome::Faulty)
}

fn print_summary(module: &Module, out: &Path, changed_count: usize) {
    print_schema_diagnostics(module.checks());
    print_schema_diagnostics(module.warnings());
    let (types, changed) = (count(module.coverage().types, "type"), count(changed_count, "file"));
    let root = module.root().map(|root| format!(", with the root {root}")).unwrap_or_default();
    note(format_args!("{}: {types}{root}; {changed} changed", out.display()));
    let features = match module.features() {
        [] => String::new(),
        features => format!(" with features = {features:?}"),
    };
    let implementation = format!("\nimpl {OPERATION_TRAIT} for ");
    let has_queries = module.files().values().any(|text| text.contains(&implementation));
    let client = if has_queries { "spec-model and " } else { "" };
    note(format_args!("the code needs {client}trueform-core{features}"));
}
