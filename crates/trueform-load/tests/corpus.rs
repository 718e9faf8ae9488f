//! Samples and comparisons for published schemas, judged by the `jsonschema` crate.
//!
//! The tests take every 16th schema. `TRUEFORM_FULL=1` takes all, and `--nocapture` shows the figures.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::Value as Json;
use trueform_core::validate::{Direction, Verdict};
use trueform_load::Schema;

fn get_corpus_directory() -> PathBuf {
    Path::new(&std::env::var_os("TRUEFORM_CORPUS").expect("set TRUEFORM_CORPUS")).join("schemas")
}

fn get_stride() -> usize {
    if std::env::var_os("TRUEFORM_FULL").is_some() { 1 } else { 16 }
}

fn list_json_files(directory: PathBuf) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(directory).sort_by_file_name().into_iter();
    entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "json"))
        .collect()
}

fn read_json(path: &Path) -> Json {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Compiles the bundle of `schema` with `jsonschema`, with its entry at `pointer`.
fn create_oracle(schema: &Schema, pointer: &str) -> Option<jsonschema::Validator> {
    let mut document: Json = serde_json::from_str(&schema.text()).unwrap();
    if !pointer.is_empty() {
        document["$ref"] = format!("#{}", pointer.replace('{', "%7B").replace('}', "%7D")).into();
    }
    jsonschema::options().with_base_uri("file:///_/_/_/_/_/_/root.json").build(&document).ok()
}

#[derive(Debug, Default)]
struct Tally {
    sampled: usize,
    unsatisfiable: usize,
    failed: usize,
    /// Those for which `jsonschema` cannot compile the bundle.
    unjudged: usize,
}

impl Tally {
    /// `is_satisfiable` is whether a valid document is known.
    fn add(&mut self, name: &str, schema: &Schema, count: usize, is_satisfiable: bool) {
        let Some(oracle) = create_oracle(schema, &schema.graph()[schema.graph().entry()].pointer)
        else {
            println!("{name}: no oracle");
            return self.unjudged += 1;
        };
        let start = Instant::now();
        let problem = match schema.validator.samples(1).take(count).collect::<Result<Vec<_>, _>>() {
            Err(error) if error.is_unsatisfiable => {
                assert!(!is_satisfiable, "{name}: {error}");
                return self.unsatisfiable += 1;
            }
            Err(error) => Some(error.to_string()),
            Ok(samples) => {
                let invalid = schema.validator.invalid_samples(1).unwrap().take(count / 4);
                // `jsonschema` is built without its IDNA tables, and accepts any internationalized name.
                let mut invalid = invalid.filter(|it| !it.finding.message.contains("\"idn-"));
                let mut samples = samples.into_iter().map(Json::from);
                let refused = samples
                    .find_map(|it| Some(format!("refused: {}", oracle.validate(&it).err()?)));
                refused.or_else(|| {
                    invalid
                        .find(|it| oracle.is_valid(&it.document.clone().into()))
                        .map(|it| format!("accepted: {}", it.finding))
                })
            }
        };
        if start.elapsed().as_secs() > 0 {
            println!("{name}: {:?}", start.elapsed());
        }
        problem.iter().for_each(|problem| println!("{name}: {problem:.300}"));
        *(if problem.is_some() { &mut self.failed } else { &mut self.sampled }) += 1;
    }

    fn assert_share(&self, label: &str) {
        println!("{label}: {self:?}");
        assert!(self.sampled > 0 && self.failed * 99 <= self.sampled, "{self:?}");
    }
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn the_schemas_of_the_test_suite_have_samples() {
    let (directory, mut tally) = (get_corpus_directory(), Tally::default());
    let remotes = [("http://localhost:1234/".to_owned(), directory.join("suite/remotes"))];
    let files = ["suite/tests", "suite-optional"]
        .into_iter()
        .flat_map(|it| list_json_files(directory.join(it)));
    for path in files.step_by(get_stride()) {
        let drafts = [4, 6, 7].into_iter();
        let draft =
            drafts.into_iter().find(|it| path.parent().unwrap().ends_with(format!("draft{it}")));
        for group in read_json(&path).as_array().unwrap() {
            let mut schema = group["schema"].clone();
            if let Some((keywords, draft)) = schema.as_object_mut().zip(draft) {
                keywords
                    .entry("$schema")
                    .or_insert(format!("http://json-schema.org/draft-0{draft}/schema#").into());
            }
            let name = format!("{}: {}", path.display(), group["description"]);
            let is_satisfiable =
                group["tests"].as_array().unwrap().iter().any(|test| test["valid"] == true);
            match Schema::from_text("root.json", &schema.to_string(), &remotes) {
                Ok(schema) => tally.add(&name, &schema, 20, is_satisfiable),
                Err(_) => println!("{name}: not loaded"),
            }
        }
    }
    tally.assert_share("test suite");
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn published_schemas_have_samples() {
    let (directory, mut tally) = (get_corpus_directory(), Tally::default());
    let apis = [
        "apis/compose/compose-spec.json",
        "apis/cyclonedx/bom-1.6.schema.json",
        "protocols/acp/schema.json",
    ];
    let files = ["store/schemas", "catalog/schemas"]
        .into_iter()
        .flat_map(|it| list_json_files(directory.join(it)));
    for path in files.chain(apis.map(|it| directory.join(it))).step_by(get_stride()) {
        let prefixes = ["https://json.schemastore.org/", "https://www.schemastore.org/", ""];
        let name = path.display().to_string();
        match Schema::from_file(
            &path,
            &prefixes.map(|it| (it.to_owned(), path.parent().unwrap().to_owned())),
        ) {
            Ok(schema) => tally.add(&name, &schema, 100, true),
            Err(_) => println!("{name}: not loaded"),
        }
    }
    tally.assert_share("published schemas");
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn real_revisions_are_decided() {
    let text =
        std::fs::read_to_string(get_corpus_directory().join("revisions/pairs.jsonl")).unwrap();
    for direction in [Direction::Backward, Direction::Forward] {
        let (mut counts, mut longest) = ([0; 3], std::time::Duration::ZERO);
        for line in text.lines().step_by(get_stride().min(4)) {
            let pair: Json = serde_json::from_str(line).unwrap();
            let name = format!("{} {} {direction}", pair["name"], pair["commit"]);
            let [old, new] = ["old", "new"].map(|version| {
                Schema::from_text("root.json", &pair[version].to_string(), &[]).unwrap()
            });
            let start = Instant::now();
            let report = old.compare(&new, direction).unwrap();
            longest = longest.max(start.elapsed());
            counts[report.verdict as usize] += 1;
            let [source, target] =
                if direction == Direction::Backward { [&old, &new] } else { [&new, &old] };
            let [source_oracle, target_oracle] =
                [source, target].map(|it| create_oracle(it, "").unwrap());
            let is_lost =
                |json: &Json| source_oracle.is_valid(json) && !target_oracle.is_valid(json);
            match (report.verdict, report.counterexample) {
                (_, Some(found)) if found.definition.is_some() => {}
                (_, Some(found)) => {
                    assert!(is_lost(&found.document.clone().into()), "{name}: {}", found.document)
                }
                (Verdict::Compatible, _) => {
                    let lost = source
                        .validator
                        .samples(1)
                        .take(200)
                        .map(|it| Json::from(it.unwrap()))
                        .find(is_lost);
                    assert_eq!(lost, None, "{name}");
                }
                _ => println!("{name}: unknown"),
            }
            let unknown = report.changes.iter().filter(|it| it.verdict == Verdict::Unknown);
            unknown.for_each(|change| {
                println!("{name}: unknown: {} {}", change.new.pointer, change.description)
            });
        }
        let [compatible_count, unknown_count, incompatible_count] = counts;
        println!(
            "{direction}: {compatible_count} compatible, {incompatible_count} incompatible, {unknown_count} unknown, at most {longest:?}"
        );
        assert!(unknown_count * 24 <= compatible_count + incompatible_count, "{counts:?}");
    }
}
