//! Checks against material that the project may not hold: the upstream schemas, and real records.

use std::fs;
use std::path::{Path, PathBuf};

use braid_model::Strand;
use bug_model::Bug;
use conformance::{assert_round_trip, corpus};
use opencontext::Bundle;
use trueform_core::{Map, Record, Value};
use xyntherium::Link;

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(corpus().join(folder)).unwrap();
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(corpus().join(path)).unwrap()
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn our_schemas_differ_from_upstreams_only_in_prose() {
    fn without_prose(value: &Value) -> Value {
        let is_prose = |name: &str, value: &Value| {
            matches!((name, value), ("title" | "description" | "$comment", Value::String(_)))
        };
        match value {
            Value::Array(items) => items.iter().map(without_prose).collect(),
            Value::Object(members) => {
                let kept = members.iter().filter(|(name, value)| !is_prose(name, value));
                kept.map(|(name, value)| (name.clone(), without_prose(value)))
                    .collect::<Map>()
                    .into()
            }
            other => other.clone(),
        }
    }
    fn compare<T: Record>() {
        let name = T::FORMAT.replace("context-", "opencontext/");
        let [ours, theirs] = [T::SCHEMA.into(), read(format!("contracts/{name}.schema.json"))]
            .map(|text: String| without_prose(&text.parse().unwrap()).to_string());
        assert!(ours == theirs, "{}", T::FORMAT);
    }
    compare::<Strand>();
    compare::<Bug>();
    compare::<Bundle>();
    compare::<Link>();
    compare::<opencontext::Manifest>();
    compare::<opencontext::Object>();
    compare::<opencontext::Role>();
    compare::<opencontext::Decision>();
    compare::<opencontext::ProvenanceRecord>();
    compare::<opencontext::Diagnostic>();
    compare::<opencontext::AuditEvent>();
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn real_records_round_trip() {
    let exports = files("braid/real").into_iter().map(|folder| folder.join("export.jsonl"));
    for export in exports.filter(|export| export.exists()) {
        for line in read(export).lines() {
            assert_eq!(assert_round_trip::<Strand>(line).to_vec(), line.as_bytes());
        }
    }
    for file in files("opencontext/sealed") {
        assert_round_trip::<Bundle>(&read(file));
    }
    for file in files("bug/records") {
        let json = read(&file);
        if file.to_string_lossy().ends_with("duplicate-why.json") {
            assert_eq!(json.parse::<Bug>().unwrap_err().code(), "json/duplicate-member");
        } else {
            assert_eq!(assert_round_trip::<Bug>(&json).to_vec_pretty(), json.trim_end().as_bytes());
        }
    }
}
