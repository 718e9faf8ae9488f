//! `trueform check --schema` beside other commands. It needs on PATH: taskset, a release build of `trueform`,
//! sourcemeta's `jsonschema`, and `check-jsonschema`.

#[allow(dead_code)]
#[path = "../selection.rs"]
mod selection;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use benches::format_summary;
use selection::{Case, list_sorted_entries};

const LINES_BYTES: usize = 20_000_000;
const YAML_FILES: usize = 1000;
const YAML_SCHEMAS: usize = 5;
const RUNS: usize = 3;

const OURS: &str = "trueform check --schema";
const SOURCEMETA: &str = "jsonschema validate --fast";
const CHECK_JSONSCHEMA: &str = "check-jsonschema --schemafile";

/// The milliseconds of the fastest of some runs. `None` if the command refuses the input.
fn time(command: &str, schema: &Path, inputs: &[impl AsRef<Path>]) -> Option<f64> {
    let mut words = command.split(' ');
    let mut command = Command::new(words.next()?);
    command.args(words).arg(schema).args(inputs.iter().map(AsRef::as_ref));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut run = || {
        let start = Instant::now();
        command
            .status()
            .expect("a command is not on PATH")
            .success()
            .then(|| 1e3 * start.elapsed().as_secs_f64())
    };
    (0..RUNS).try_fold(f64::MAX, |best, _| Some(run()?.min(best)))
}

/// Prints a row of the table, and gives the ratios on all cores and on one. `None` if one side refuses the input.
fn compare(name: &str, schema: &Path, inputs: &[PathBuf], peers: &[&str]) -> Option<[f64; 2]> {
    let accepted = peers.iter().filter_map(|peer| Some((time(peer, schema, inputs)?, *peer)));
    let Some((theirs, peer)) = accepted.min_by(|left, right| left.0.total_cmp(&right.0)) else {
        println!("| {name} | refused by the peers |");
        return None;
    };
    let ours = [OURS, &format!("taskset -c 0 {OURS}")].map(|command| time(command, schema, inputs));
    let Some((all, one)) = ours[0].zip(ours[1]) else {
        println!("| {name} | refused by us |");
        return None;
    };
    println!("| {name} | {peer} | {theirs:.0} | {:.1} | {:.1} |", theirs / all, theirs / one);
    Some([theirs / all, theirs / one])
}

fn print_table(title: &str, rows: impl Iterator<Item = [f64; 2]>) {
    println!(
        "\n| {title} | best peer | its ms | ratio | with us on one core |\n|---|---|--:|--:|--:|"
    );
    let rows: Vec<_> = rows.collect();
    let [all, one] = [0, 1].map(|at| format_summary(rows.iter().map(|row| row[at])));
    println!("| geometric mean (least) | | | {all} | {one} |");
}

fn main() {
    let store = selection::find_corpus().expect("set TRUEFORM_CORPUS").join("store");
    let scratch = tempfile::tempdir().unwrap();

    let of_lines = |Case { name, schema: text, documents, .. }| {
        let schema = scratch.path().join("schema.json");
        fs::write(&schema, text).unwrap();
        let (once, file) = (documents.join("\n") + "\n", scratch.path().join("all.jsonl"));
        fs::write(&file, once.repeat(LINES_BYTES / once.len())).unwrap();
        compare(&name, &schema, &[file], &[SOURCEMETA])
    };
    print_table("20 MB of JSON Lines", selection::list_cases().into_iter().filter_map(of_lines));

    let of_yaml = |folder: PathBuf| {
        let name = folder.file_name()?.to_str()?.to_owned();
        let schema = store.join(format!("schemas/{name}.json"));
        let mut documents = list_sorted_entries(&folder);
        documents.retain(|path| path.extension().is_some_and(|it| it == "yaml" || it == "yml"));
        // The peers would fetch another schema.
        if documents.len() < 5 || fs::read_to_string(&schema).ok()?.contains("\"$ref\": \"http") {
            return None;
        }
        let copy = |(number, from)| {
            let to = scratch.path().join(format!("{number}.yaml"));
            fs::copy(from, &to).map(|_| to).unwrap()
        };
        let files: Vec<_> = (0..YAML_FILES).zip(documents.iter().cycle()).map(copy).collect();
        compare(&name, &schema, &files, &[SOURCEMETA, CHECK_JSONSCHEMA])
    };
    let folders = list_sorted_entries(store.join("valid")).into_iter();
    print_table("1,000 YAML files", folders.filter_map(of_yaml).take(YAML_SCHEMAS));
}
