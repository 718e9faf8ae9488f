//! The records that are timed. Each input has many, so that no branch predictor learns them.

use std::fs;
use std::path::PathBuf;

use trueform_core::strategy::proptest::collection::vec;
use trueform_core::strategy::proptest::prelude::*;
use trueform_core::strategy::{Sampler, sample_text};
use trueform_core::{Record, Value, codec};

/// An input has records until it is this large.
const BYTES: usize = 300_000;

pub struct Input {
    pub name: String,
    pub records: Vec<String>,
}

impl Input {
    fn new(name: &str, records: impl Iterator<Item = String>) -> Self {
        let mut bytes = 0;
        let records = records.take_while(|record| {
            bytes += record.len();
            bytes - record.len() < BYTES
        });
        Self { name: name.into(), records: records.collect() }
    }

    pub fn bytes(&self) -> usize {
        self.records.iter().map(String::len).sum()
    }
}

/// Endless values of a strategy.
pub fn draw<S: Strategy>(strategy: S) -> impl Iterator<Item = S::Value> {
    let mut sampler = Sampler::new(1);
    std::iter::from_fn(move || sampler.draw(&strategy))
}

fn compact(record: impl Record) -> String {
    String::from_utf8(record.to_vec()).unwrap()
}

fn pretty(record: impl Record) -> String {
    String::from_utf8(record.to_vec_pretty()).unwrap()
}

/// The record with each letter of its prose made Cyrillic, or every fourth Chinese.
fn foreign<T: Record>(record: T) -> T {
    fn respell(value: &mut Value) {
        let letter = |c: char| {
            char::from_u32(c as u32 + if (c as u32).is_multiple_of(4) { 0x4E00 } else { 0x3CF })
                .unwrap()
        };
        match value {
            Value::String(text) if text.contains(' ') => {
                *text = text
                    .chars()
                    .map(|c| if c.is_ascii_lowercase() { letter(c) } else { c })
                    .collect();
            }
            Value::Array(items) => items.iter_mut().for_each(respell),
            Value::Object(members) => members.values_mut().for_each(respell),
            _ => {}
        }
    }
    let mut value = codec::convert(&record).unwrap();
    respell(&mut value);
    codec::convert(&value).unwrap()
}

/// Real files, if `TRUEFORM_CORPUS` names a folder with them.
fn corpus(folder: &str) -> Vec<PathBuf> {
    let entries = std::env::var_os("TRUEFORM_CORPUS")
        .and_then(|corpus| fs::read_dir(PathBuf::from(corpus).join(folder)).ok());
    let mut paths: Vec<_> =
        entries.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn corpus_files(folder: &str) -> Input {
    Input::new(
        "corpus",
        corpus(folder).into_iter().filter_map(|path| fs::read_to_string(path).ok()),
    )
}

pub fn strands() -> Vec<Input> {
    let strands = || draw(braid_model::strategy::strand(5000));
    let long =
        strands().zip(draw(vec(sample_text::prose(6), 10..40))).map(|(strand, paragraphs)| {
            braid_model::Strand { description: Some(paragraphs.join("\n\n").into()), ..strand }
        });
    let exports = corpus("braid/real")
        .into_iter()
        .filter_map(|folder| fs::read_to_string(folder.join("export.jsonl")).ok());
    let real: Vec<_> = exports
        .flat_map(|export| export.lines().take(60).map(String::from).collect::<Vec<_>>())
        .collect();
    vec![
        Input::new("compact", strands().map(compact)),
        Input::new("pretty, not ASCII", strands().map(foreign).map(pretty)),
        Input::new("long", long.map(compact)),
        Input::new("corpus", real.into_iter()),
    ]
}

pub fn beads_lines() -> Vec<Input> {
    let files = corpus("braid/real")
        .into_iter()
        .filter_map(|folder| fs::read_to_string(folder.join("input.jsonl")).ok());
    let real: Vec<_> = files
        .flat_map(|file| file.lines().take(30).map(String::from).collect::<Vec<_>>())
        .collect();
    vec![
        Input::new("compact", draw(braid_model::strategy::beads_line(5000)).map(compact)),
        Input::new("corpus", real.into_iter()),
    ]
}

pub fn bugs() -> Vec<Input> {
    let bugs = || draw(bug_model::strategy::bug());
    vec![
        Input::new("compact", bugs().map(compact)),
        Input::new("pretty, not ASCII", bugs().map(foreign).map(pretty)),
        corpus_files("bug/records"),
    ]
}

pub fn bundles() -> Vec<Input> {
    use opencontext::strategy::{bundle, bundle_of, object};
    let sealed = |mut bundle: opencontext::Bundle| bundle.seal().map(|_| bundle).unwrap();
    vec![
        Input::new("compact", draw(bundle()).map(compact)),
        Input::new("pretty, not ASCII", draw(bundle()).map(foreign).map(sealed).map(pretty)),
        Input::new("large, pretty", draw(bundle_of(vec(object(), 200))).map(pretty)),
        corpus_files("opencontext/sealed"),
    ]
}

pub fn links() -> Vec<Input> {
    let links = || draw(xyntherium::strategy::link());
    vec![Input::new("compact", links().map(compact)), Input::new("pretty", links().map(pretty))]
}

pub fn documents() -> Vec<Input> {
    vec![Input::new("compact", draw(spec_model::strategy::document()).map(compact))]
}
