//! Each verb beside its peers, and one table of ratios: the best peer's time over ours.

use std::hint::black_box;

use benches::inputs::{self, Input};
use benches::{Stopwatch, TextValidators, format_summary, stock};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sha2::{Digest, Sha256};
use trueform_core::Record;

const COLUMNS: [&str; 6] = ["from_slice", "validate only", "serde", "digest", "verify", "to_vec"];

/// A shared machine is slow for seconds at a time, so each contender is timed at several times.
const PASSES: usize = 6;

struct Row {
    name: String,
    record_bytes: usize,
    /// For each column, our MB/s and the ratio.
    cells: [Option<(f64, f64)>; 6],
}

/// What differs between formats, besides their types.
struct Peers<T> {
    compiled: fn(&Value) -> bool,
    verify: Option<fn(&T) -> bool>,
}

fn measure<T: Record, Stock: Serialize + DeserializeOwned>(
    watch: &mut Stopwatch,
    peers: &Peers<T>,
    mut input: Input,
) -> Option<Row> {
    // The corpus has broken records and repeated names, and stock typify refuses some valid ones.
    input.records.retain(|json| {
        T::from_slice(json.as_bytes()).is_ok() && serde_json::from_str::<Stock>(json).is_ok()
    });
    let (name, bytes, texts) =
        (format!("{}, {}", T::FORMAT, input.name), input.bytes(), &input.records);
    let record_bytes = bytes.checked_div(texts.len())?;
    let schema = serde_json::from_str(T::SCHEMA).unwrap();
    let runtime = jsonschema::validator_for(&schema).unwrap();
    let on_text = TextValidators::new(T::SCHEMA);
    let ours: Vec<T> = texts.iter().map(|json| T::from_slice(json.as_bytes()).unwrap()).collect();
    let theirs: Vec<Stock> = texts.iter().map(|json| serde_json::from_str(json).unwrap()).collect();

    macro_rules! time {
        ($column:literal $contender:literal, $item:ident in $items:expr => $job:expr) => {
            watch.time(&format!("{}/{name}/{}", $column, $contender), || {
                for $item in $items.iter() {
                    black_box($job);
                }
            })
        };
    }
    let run_corvus = |json: &str| assert!(on_text.run_corvus(json.as_bytes()));
    let validate_text = |json: &str| assert!(on_text.run_jsonschema(json.as_bytes()));
    let through_value = |value: Value, is_valid: &dyn Fn(&Value) -> bool| {
        assert!(is_valid(&value));
        serde_json::from_value::<Stock>(value).unwrap()
    };
    let parse = |json: &str| serde_json::from_slice::<Value>(json.as_bytes()).unwrap();

    let from_slice =
        time!("decode" "trueform", json in texts => T::from_slice(json.as_bytes()).unwrap());
    let decoders = [
        time!("decode" "runtime", json in texts => through_value(parse(json), &|value| runtime.is_valid(value))),
        time!("decode" "runtime, sonic-rs", json in texts => through_value(sonic_rs::from_slice(json.as_bytes()).unwrap(), &|value| runtime.is_valid(value))),
        time!("decode" "macro", json in texts => through_value(parse(json), &peers.compiled)),
        time!("decode" "macro, sonic-rs", json in texts => through_value(sonic_rs::from_slice(json.as_bytes()).unwrap(), &peers.compiled)),
        time!("decode" "JsonText, serde_json", json in texts => (validate_text(json), serde_json::from_slice::<Stock>(json.as_bytes()).unwrap())),
        time!("decode" "JsonText, sonic-rs", json in texts => (validate_text(json), sonic_rs::from_slice::<Stock>(json.as_bytes()).unwrap())),
        time!("decode" "corvus, serde_json", json in texts => (run_corvus(json), serde_json::from_slice::<Stock>(json.as_bytes()).unwrap())),
        time!("decode" "corvus, sonic-rs", json in texts => (run_corvus(json), sonic_rs::from_slice::<Stock>(json.as_bytes()).unwrap())),
    ];
    let validators = [
        time!("decode" "JsonText alone", json in texts => validate_text(json)),
        time!("decode" "corvus alone", json in texts => run_corvus(json)),
    ];
    let serde =
        time!("serde" "trueform", json in texts => serde_json::from_str::<T>(json).unwrap());
    let stock_serde =
        time!("serde" "stock", json in texts => serde_json::from_str::<Stock>(json).unwrap());
    let digest = time!("digest" "trueform", record in ours => record.content_digest().unwrap());
    let digesters = [
        time!("digest" "json-canon", record in theirs => json_canon::to_vec(record).map(Sha256::digest).ok()),
        time!("digest" "serde_jcs", record in theirs => Sha256::digest(serde_jcs::to_vec(record).unwrap())),
        time!("digest" "serde_json_canonicalizer", record in theirs => Sha256::digest(serde_json_canonicalizer::to_vec(record).unwrap())),
    ];
    let verify = peers.verify.and_then(
        |verify| time!("digest" "trueform verify", record in ours => assert!(verify(record))),
    );
    let to_vec = time!("write" "trueform", record in ours => record.to_vec());
    let stock_to_vec =
        time!("write" "stock", record in theirs => serde_json::to_vec(record).unwrap());

    let cell = |ours: Option<f64>, peers: &[Option<f64>]| {
        let best = peers.iter().flatten().copied().reduce(f64::min)?;
        Some((bytes as f64 / ours? / 1e6, best / ours?))
    };
    let cells = [
        cell(from_slice, &decoders),
        cell(from_slice, &validators),
        cell(serde, &[stock_serde]),
        cell(digest, &digesters),
        cell(verify, &digesters),
        cell(to_vec, &[stock_to_vec]),
    ];
    Some(Row { name, record_bytes, cells })
}

fn main() {
    let (mut watch, mut rows) = (Stopwatch::default(), Vec::new());
    macro_rules! add_rows {
        ($record:ty, $stock:ident, $compiled:ident, $inputs:ident, $verify:expr) => {
            let peers = Peers::<$record> {
                compiled: compiled_validators::$compiled::is_valid,
                verify: $verify,
            };
            let measured = inputs::$inputs()
                .into_iter()
                .filter_map(|input| measure::<_, stock::$stock::Root>(&mut watch, &peers, input));
            rows.extend(measured);
        };
    }
    for _ in 0..PASSES {
        rows.clear();
        add_rows!(braid_model::Strand, strand, Strand, strands, None);
        add_rows!(braid_model::beads::Line, beads, Beads, beads_lines, None);
        add_rows!(bug_model::Bug, bug, Bug, bugs, None);
        add_rows!(
            opencontext::Bundle,
            bundle,
            Bundle,
            bundles,
            Some(|bundle| bundle.verify().is_ok())
        );
        add_rows!(xyntherium::Link, link, Link, links, None);
        add_rows!(spec_model::Document, document, Document, documents, None);
    }
    print_table(&rows);
}

fn print_table(rows: &[Row]) {
    println!(
        "| input | KB each | {} |\n|---|--:|{}",
        COLUMNS.join(" | "),
        "--:|".repeat(COLUMNS.len())
    );
    for Row { name, record_bytes, cells } in rows {
        let cells = cells.map(|cell| {
            cell.map_or(String::new(), |(speed, ratio)| format!("{ratio:.1} ({speed:.0})"))
        });
        println!("| {name} | {:.1} | {} |", *record_bytes as f64 / 1e3, cells.join(" | "));
    }
    let summarize =
        |column: usize| format_summary(rows.iter().filter_map(|row| Some(row.cells[column]?.1)));
    let summaries = Vec::from_iter((0..COLUMNS.len()).map(summarize));
    println!("| geometric mean (least) | | {} |", summaries.join(" | "));
}
