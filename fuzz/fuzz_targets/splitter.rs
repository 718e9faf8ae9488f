//! Splitting loses no text without a fault, and where serde_json reads a stream, it has the same values.
#![cfg_attr(fuzzing, no_main)]

use serde_json::value::RawValue;
use trueform_check::input::{Source, Split};
use trueform_core::Limits;

fuzz::fuzz_target!(|text: &str| {
    let split = |name: &str, split| {
        let source = Source::new(name.as_ref());
        let (mut records, mut faults) = (Vec::new(), 0);
        for batch in source.batches_of(text.as_bytes(), split, Limits::DEFAULT).unwrap() {
            let batch = batch.unwrap();
            records.extend(batch.records().map(|record| record.json.to_vec()));
            faults += batch.faults(&source.name).len();
        }
        (records, faults)
    };
    let content = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes)
            .replace(|c: char| c.is_whitespace() || "[],\u{feff}".contains(c), "")
    };
    for name in ["a.json", "a.jsonl"] {
        let (records, faults) = split(name, Split::Records);
        assert!(faults > 0 || content(&records.concat()) == content(text.as_bytes()));
    }

    let values: Result<Vec<&RawValue>, _> =
        serde_json::Deserializer::from_str(text).into_iter().collect();
    if let Ok(values @ [_, ..]) = values.as_deref()
        && values.iter().all(|value| value.get().starts_with(['{', '[']))
    {
        assert_eq!(
            split("a.json", Split::Values).0,
            values.iter().map(|value| value.get().as_bytes()).collect::<Vec<_>>()
        );
    }

    for json in split("a.yaml", Split::Records).0 {
        serde_json::from_slice::<&RawValue>(&json).unwrap();
    }
});
