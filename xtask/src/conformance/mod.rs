//! `cargo xtask trial`: generates types for published and random schemas, compiles them, and runs
//! documents through them. The expected verdict is the suite's label, that of `jsonschema` for a random
//! schema, or else that of `Validator`.

mod arbitrary;
mod cases;
mod edge_cases;
mod examples;
mod generators;
mod project;
mod random;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use trueform_core::Value;

use cases::{Case, Document};
use generators::{Generated, Generator};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A directory with `suite/`, `suite-optional/`, `store/`, `catalog/`, `protocols/` and `apis/`; without it, only our own schemas are tried
    directory: Option<PathBuf>,

    /// How many random schemas to try
    #[arg(long, value_name = "N", default_value_t = 300)]
    random: u64,

    /// The number of the first random schema
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Try only a sample of each large set
    #[arg(long)]
    quick: bool,

    /// Try stock typify instead; what goes wrong is only counted
    #[arg(long)]
    typify: bool,

    /// Only the schemas whose names have this in them, such as `store/` or `draft4/ref`
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,

    /// Instead, draw values of each generated type from its `Arbitrary`
    #[arg(long)]
    arbitrary: bool,

    /// Also run clippy on all that is generated
    #[arg(long)]
    clippy: bool,

    /// Only print typify's code for this schema, as a child process of `--typify`
    #[arg(long, value_name = "FILE", hide = true)]
    typify_child: Option<PathBuf>,
}

/// One in this many schemas is tried by `--quick`.
const QUICK_STEP: usize = 12;

/// `--quick` leaves out a schema whose file is larger.
const QUICK_MAX_BYTES: u64 = 1 << 20;

/// `--quick` tries the examples of this many records in a schema. Each one takes time to compile.
const QUICK_RECORD_COUNT: usize = 1;

/// A set with fewer schemas is tried in full, even by `--quick`.
const LARGE_SET: usize = 100;

/// The least share of SchemaStore's properties that must be typed fields.
const MIN_TYPED_PERCENT: f64 = 90.0;

#[derive(Default)]
struct Statistics {
    schemas: usize,
    generated: usize,
    /// For each schema with properties, the share of them that are typed fields.
    typed_shares: Vec<f64>,
    attempted: usize,
    compiled: usize,
    documents: usize,
    correct_verdicts: usize,
    valid: usize,
    unchanged: usize,
    failures: Vec<String>,
}

pub(crate) fn run(root: &Path, args: &Args) -> Result<()> {
    if let Some(schema) = &args.typify_child {
        return generators::generate_with_typify(schema).map(|code| print!("{code}"));
    }
    let generator = if args.typify { Generator::Typify } else { Generator::Trueform };
    let mut table = String::from(
        "| set | schemas | generate | typed fields | compile | right verdicts | written back unchanged | seconds to build |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|\n",
    );
    let mut failures = Vec::new();
    let mut sets = args.directory.as_deref().map_or(Ok(Vec::new()), cases::load_published)?;
    sets.push(("edge cases", cases::build_edge_cases(root)?));
    sets.push(("random schemas", cases::build_random_cases(args.seed..args.seed + args.random)?));
    for (set, mut cases) in sets {
        cases.retain(|case| case.name.contains(&args.only));
        if cases.is_empty() {
            continue;
        }
        if args.quick {
            let step =
                if cases.len() >= LARGE_SET || set == cases::CATALOG { QUICK_STEP } else { 1 };
            let get_size = |case: &Case| Some(case.path.as_ref()?.metadata().ok()?.len());
            let sample = cases.into_iter().step_by(step);
            cases = sample.filter(|case| get_size(case) <= Some(QUICK_MAX_BYTES)).collect();
        }
        if args.arbitrary {
            println!("{set}");
            failures.extend(
                arbitrary::run(root, &cases).err().map(|error| format!("{set}: {error:#}")),
            );
            continue;
        }
        let mut statistics = Statistics { schemas: cases.len(), ..Statistics::default() };
        let mut modules = Vec::new();
        for case in &cases {
            let generated = generator.generate(case);
            statistics.attempted += usize::from(case.has_documents());
            match generated {
                Ok(generated) => {
                    statistics.generated += 1;
                    statistics.typed_shares.extend(generated.typed_share);
                    modules.push((case, generated));
                }
                Err(error) => {
                    statistics.failures.push(format!("{}: does not generate: {error:#}", case.name))
                }
            }
        }
        // A few schemas that `--only` picks say nothing about the mean.
        if set == cases::STORE
            && args.only.is_empty()
            && let Some(typed) =
                statistics.get_typed_percent().filter(|typed| *typed < MIN_TYPED_PERCENT)
        {
            statistics.failures.push(format!(
                "{set}: {typed:.1}% typed fields, which is under {MIN_TYPED_PERCENT}%"
            ));
        }
        let project = project::Project::new(root, generator);
        if args.clippy {
            statistics.failures.extend(project.lint(&modules)?);
        }
        modules.retain(|(case, _)| case.has_documents());
        let record_count = if args.quick { QUICK_RECORD_COUNT } else { usize::MAX };
        let seconds = statistics.run(&project, &modules, record_count)?;
        table += &format!("| {set} | {} | {seconds:.0} |\n", statistics.format_cells());
        failures.extend(statistics.failures);
    }
    if !args.arbitrary {
        print!("{table}");
    }
    if !args.typify {
        failures
            .iter()
            .for_each(|fault| eprintln!("{}", fault.chars().take(600).collect::<String>()));
        ensure!(failures.is_empty(), "{} failures", failures.len());
    }
    Ok(())
}

impl Statistics {
    /// Returns how long the build took.
    fn run(
        &mut self,
        project: &project::Project,
        modules: &[(&Case, Generated)],
        record_count: usize,
    ) -> Result<f64> {
        let documents = modules
            .iter()
            .map(|(case, it)| case.collect_documents(&it.records, record_count))
            .collect::<Result<Vec<_>>>()?;
        let (outcomes, seconds) = project.run(modules, &documents)?;
        for (((case, _), documents), outcome) in modules.iter().zip(&documents).zip(outcomes) {
            match outcome {
                Err(error) => self.failures.push(format!("{}: {error}", case.name)),
                Ok(responses) => {
                    self.compiled += 1;
                    documents.iter().zip(responses).for_each(|(document, results)| {
                        self.record_results(case, document, &results)
                    });
                }
            }
        }
        Ok(seconds)
    }

    /// `results` has the result of each round trip: the JSON that was written back, or the error.
    fn record_results(
        &mut self,
        case: &Case,
        document: &Document,
        results: &[Result<String, String>],
    ) {
        let is_correct = results.iter().all(|result| result.is_ok() == document.is_valid);
        let is_same =
            |json: &String| json.parse::<Value>().is_ok_and(|written| written == document.value);
        let is_unchanged = results.iter().all(|result| result.as_ref().is_ok_and(is_same));
        self.documents += 1;
        self.correct_verdicts += usize::from(is_correct);
        self.valid += usize::from(document.is_valid);
        self.unchanged += usize::from(document.is_valid && is_unchanged);
        // An integer past 64 bits is a documented refusal. It counts as a wrong verdict, but does not fail the run.
        let is_past_64_bits = document
            .value
            .as_number()
            .is_some_and(|it| it.is_integer() && it.as_i64().is_none() && it.as_u64().is_none());
        let is_documented_refusal = is_past_64_bits
            && results.iter().all(Result::is_err)
            && case.name.starts_with("optional/")
            && case.schema["type"].as_str() == Some("integer");
        if (!is_correct || document.is_valid && !is_unchanged) && !is_documented_refusal {
            let verdict = if document.is_valid { "valid" } else { "invalid" };
            let got: Vec<_> =
                results.iter().map(|result| result.as_ref().map(|_| "accepted")).collect();
            self.failures.push(format!(
                "{}: {}: {got:?}, but it is {verdict}: {}",
                case.name, document.type_name, document.value
            ));
        }
    }

    fn get_typed_percent(&self) -> Option<f64> {
        let count = self.typed_shares.len();
        (count > 0).then(|| 100.0 * self.typed_shares.iter().sum::<f64>() / count as f64)
    }

    fn format_cells(&self) -> String {
        let typed =
            self.get_typed_percent().map_or_else(String::new, |typed| format!("{typed:.1}%"));
        let of = |part, whole| format!("{part} of {whole}");
        let results = [
            of(self.compiled, self.attempted),
            of(self.correct_verdicts, self.documents),
            of(self.unchanged, self.valid),
        ];
        format!("{} | {} | {typed} | {}", self.schemas, self.generated, results.join(" | "))
    }
}
