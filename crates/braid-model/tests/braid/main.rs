//! braid-model gives braid's answers, and answers where braid gives up.

mod answers;
mod beads;
mod beads_edits;
mod editing;
mod importing;
mod properties;
mod queries;
mod rules;
mod saving;

use braid_model::import::Import;
use braid_model::{DependencyType, Skein, Strand, jiff};

fn now() -> jiff::Timestamp {
    "2026-12-01T00:00:00Z".parse().unwrap()
}

fn import(text: impl AsRef<[u8]>) -> Import {
    Import::from_reader(text.as_ref(), now()).unwrap()
}

fn case(path: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/cases/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// braid's export of one of the edge cases.
fn skein(name: &str) -> Skein {
    Skein::from_reader(case(&format!("edge/{name}/export.jsonl")).as_bytes()).unwrap()
}

/// An open strand with an edge of one type to each of `targets`.
fn strand(id: &str, type_: DependencyType, targets: &[&str]) -> Strand {
    let mut strand = Strand::create(id.parse().unwrap(), "t", "u", now());
    for target in targets {
        strand.add_dependency(target, type_.clone(), "u", now()).unwrap();
    }
    strand
}

fn ids<'a>(strands: impl IntoIterator<Item = &'a Strand>) -> String {
    strands.into_iter().map(|strand| strand.id.as_str()).collect::<Vec<_>>().join(" ")
}
