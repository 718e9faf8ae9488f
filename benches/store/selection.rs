//! The schemas that are timed, chosen by a rule and not by their results.

use std::fs;
use std::path::{Path, PathBuf};

use trueform_core::{Limits, Value};
use trueform_load::Schema;
use trueform_load::syntax::{Document, ParseOptions, Syntax};

#[path = "shapes.rs"]
mod shapes;

const MAX_SCHEMA_BYTES: usize = 40_000;

/// The types of larger ones take too long to compile. Cargo's has a struct with 836 fields.
const MAX_BUNDLE_BYTES: usize = 400_000;

/// The groups of cases, in the order in which they are listed.
pub const GROUPS: [&str; 3] = ["small schemas", "large schemas", "shapes"];

pub struct Case {
    pub name: String,
    pub group: &'static str,
    /// The schema with all that it refers to.
    pub schema: String,
    /// Valid documents, as compact JSON.
    pub documents: Vec<String>,
}

pub fn list_sorted_entries(directory: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(directory).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The directory of published schemas, if `TRUEFORM_CORPUS` is set.
pub fn find_corpus() -> Option<PathBuf> {
    Some(PathBuf::from(std::env::var_os("TRUEFORM_CORPUS")?).join("schemas"))
}

/// All cases. There are none without a corpus, which keeps a mere lint of the benchmarks quick.
pub fn list_cases() -> Vec<Case> {
    let Some(corpus) = find_corpus() else { return Vec::new() };
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("schemas");
    let shapes = shapes::generate_shapes().map(|(name, documents)| {
        load_case(GROUPS[2], &own.join(format!("{name}.json")), documents)
    });
    let store = corpus.join("store");
    let published = list_small_cases(&store).chain(list_large_cases(&corpus));
    published.filter(|case| case.schema.len() <= MAX_BUNDLE_BYTES).chain(shapes).collect()
}

/// Every second schema of those that are small, refer to no other, and have two documents in JSON.
fn list_small_cases(store: &Path) -> impl Iterator<Item = Case> {
    let select = |directory: PathBuf| {
        let schema = store.join(format!("schemas/{}.json", directory.file_name()?.display()));
        let text = fs::read_to_string(&schema).ok().filter(|it| it.len() <= MAX_SCHEMA_BYTES)?;
        let mut targets = text.split("\"$ref\":").skip(1);
        let is_alone = targets.all(|rest| rest.trim_start().starts_with("\"#"));
        let documents = read_documents(&directory, |syntax| syntax == Syntax::Json);
        (is_alone && documents.len() >= 2).then_some((schema, documents))
    };
    let selected = list_sorted_entries(store.join("valid")).into_iter().filter_map(select);
    selected.step_by(2).map(|(schema, documents)| load_case(GROUPS[0], &schema, documents))
}

/// CycloneDX, and each of SchemaStore's best-known schemas that has two documents.
fn list_large_cases(corpus: &Path) -> impl Iterator<Item = Case> {
    let mut sources = Vec::new();
    for directory in list_sorted_entries(corpus.join("catalog/valid")) {
        let name = directory.file_name().unwrap().display();
        sources.push((corpus.join(format!("catalog/schemas/{name}.json")), directory));
    }
    let cyclonedx = corpus.join("apis/cyclonedx");
    sources.push((cyclonedx.join("bom-1.6.schema.json"), cyclonedx.join("valid")));
    sources.into_iter().filter_map(|(schema, directory)| {
        let documents = read_documents(&directory, |_| true);
        (documents.len() >= 2).then(|| load_case(GROUPS[1], &schema, documents))
    })
}

fn read_documents(directory: &Path, is_selected: fn(Syntax) -> bool) -> Vec<String> {
    let read = |path: PathBuf| {
        let syntax = Syntax::from_path(&path).filter(|syntax| is_selected(*syntax))?;
        let (text, limits) = (fs::read(path).ok()?, Limits::DEFAULT);
        let document = Document::parse(&text, syntax, limits, ParseOptions::default()).ok()?;
        Some(document.decode::<Value>(limits).ok()?.to_string())
    };
    list_sorted_entries(directory).into_iter().filter_map(read).collect()
}

fn load_case(group: &'static str, path: &Path, mut documents: Vec<String>) -> Case {
    let prefixes = [
        "https://www.schemastore.org/",
        "https://json.schemastore.org/",
        "http://cyclonedx.org/schema/",
    ];
    let directories = prefixes.map(|prefix| (prefix.into(), path.parent().unwrap().into()));
    let schema = Schema::from_file(path, &directories).unwrap();
    documents.retain(|json| schema.validator.located(json.as_bytes(), Limits::DEFAULT).is_empty());
    let name = path.file_stem().unwrap().display().to_string();
    Case { name, group, schema: schema.text(), documents }
}
