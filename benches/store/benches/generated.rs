//! Generated types and `Validator`, beside the fastest validators.

#[allow(dead_code)]
#[path = "../selection.rs"]
mod selection;

use std::hint::black_box;

use benches::{Stopwatch, TextValidators, format_summary};
use selection::{Case, GROUPS};
use trueform_core::validate::Validator;
use trueform_core::{Limits, Record};

const PASSES: usize = 3;

const HEADER: &str = "| schemas | `from_slice`: validator and `Value` | `from_slice`: validator alone | `Validator` |\n|---|--:|--:|--:|";

// `DECODERS` has `decode` for the root type of each case.
include!(concat!(env!("OUT_DIR"), "/types.rs"));

#[allow(dead_code, reason = "there are no types without a corpus")]
fn decode<T: Record>(json: &[u8]) {
    black_box(T::from_slice(json).unwrap());
}

/// The peer's time over ours, for each column of [`HEADER`].
fn measure(watch: &mut Stopwatch, case: &Case, decode: fn(&[u8])) -> Option<[f64; 3]> {
    let peers = TextValidators::new(&case.schema);
    let validator = Validator::compile(&case.schema.parse().unwrap(), "").unwrap();
    let mut texts = Vec::from_iter(case.documents.iter().map(String::as_bytes));
    texts.retain(|json| peers.run_corvus(json) && peers.run_jsonschema(json));
    texts.first()?;
    let mut time = |name: &str, job: &dyn Fn(&[u8])| {
        watch.time(&format!("{}/{name}", case.name), || texts.iter().for_each(|json| job(json)))
    };
    let typed = time("types", &decode)?;
    let untyped =
        time("Validator", &|json| assert!(validator.located(json, Limits::DEFAULT).is_empty()))?;
    let corvus = time("corvus", &|json| assert!(peers.run_corvus(json)))?;
    let peer = corvus.min(time("jsonschema", &|json| assert!(peers.run_jsonschema(json)))?);
    let value = time("Value", &|json| {
        black_box(serde_json::from_slice::<serde_json::Value>(json).unwrap());
    })?;
    Some([(peer + value) / typed, peer / typed, peer / untyped])
}

fn main() {
    let (mut watch, cases, mut rows) = (Stopwatch::default(), selection::list_cases(), Vec::new());
    assert!(!DECODERS.is_empty(), "set TRUEFORM_CORPUS");
    for _ in 0..PASSES {
        let measure_case =
            |(case, decode): (_, &_)| Some((case, measure(&mut watch, case, *decode)?));
        rows = cases.iter().zip(DECODERS).filter_map(measure_case).collect();
    }
    println!("{HEADER}");
    for (Case { name, .. }, ratios) in &rows {
        println!("| {name} | {} |", ratios.map(|ratio| format!("{ratio:.2}")).join(" | "));
    }
    for group in GROUPS.map(Some).into_iter().chain([None]) {
        let members = rows.iter().filter(|(case, _)| group.is_none_or(|it| it == case.group));
        let cells =
            [0, 1, 2].map(|column| format_summary(members.clone().map(|row| row.1[column])));
        println!("| {} ({}) | {} |", group.unwrap_or("all"), members.count(), cells.join(" | "));
    }
}
