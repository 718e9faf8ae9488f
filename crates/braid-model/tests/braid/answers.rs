//! What braid 0.5.0 itself printed for each input.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use braid_model::import::{Import, Repair};
use braid_model::{Ledger, Record, Skein, Strand, Value, jiff};
use conformance::corpus;

use crate::{case, ids, import, now};

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

fn assert_same_queries(skein: &Skein, folder: &Path, now: jiff::Timestamp) {
    let ready: String = skein.ready(now).iter().map(|s| format!("{}\n", s.id)).collect();
    assert_eq!(ready, read(folder, "ready.txt"), "{folder:?}");
    let blocked = skein.blocked(now).into_iter();
    let blocked: String =
        blocked.map(|b| format!("{}\t{}\n", b.strand.id, ids(b.blockers))).collect();
    assert_eq!(blocked, read(folder, "blocked.txt"), "{folder:?}");
}

/// Takes out what braid makes up: comment ids, and the time of the import.
fn comparable(mut strand: Strand) -> (Strand, Vec<String>) {
    let comments = strand.comments.take();
    let mut texts: Vec<_> =
        comments.iter().flatten().map(|(_, c)| format!("{} {}", c.author, c.text)).collect();
    texts.sort();
    (strand, texts)
}

#[test]
fn the_edge_cases() {
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/edge")).unwrap();
    let mut folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    // The export of the last breaks the schema, and has a test of its own.
    assert_eq!(folders.len(), 15);
    for folder in &folders[..14] {
        let export = read(folder, "export.jsonl");
        let skein = Skein::from_reader(export.as_bytes()).unwrap();
        assert_eq!(skein.to_vec(), export.as_bytes());
        assert_same_queries(&skein, folder, read(folder, "now.txt").trim().parse().unwrap());

        let cycles = skein.cycles();
        let listed = read(folder, "cycles.txt");
        assert_eq!(cycles.is_empty(), listed == "no cycles\n");
        for path in listed.lines().filter(|line| *line != "no cycles") {
            let holds = |cycle: &braid_model::Cycle<'_>| {
                path.split(" -> ").all(|id| cycle.members.iter().any(|m| *m == id))
            };
            assert!(cycles.iter().any(holds), "{path}");
        }

        let imported = import(read(folder, "input.jsonl")).into_skein().unwrap();
        let differing: Vec<_> = imported.iter().filter(|s| skein.get(&s.id) != Some(s)).collect();
        let newer = if folder.ends_with("14-beads-duplicates") { "dup" } else { "" };
        assert_eq!((ids(differing).as_str(), imported.len()), (newer, skein.len()), "{folder:?}");
    }
}

#[test]
fn what_braid_exports_against_its_schema_is_repaired_or_broken() {
    let import = import(case("edge/15-export-breaks-schema/input.jsonl"));
    let broken: Vec<_> = import.broken().iter().map(|e| (e.line().unwrap(), e.pointer())).collect();
    assert_eq!(broken, [(1, "/status"), (6, "/id")]);
    let skein = import.into_partial_skein();
    assert_eq!(ids(skein.ready(now())), "empty-dep-type empty-label empty-type spaced-dep-type");
    let export = String::from_utf8(skein.to_vec()).unwrap();
    assert!(export.contains(r#""x:unknown""#) && export.contains(r#""x:see_also""#));
    assert!(export.lines().all(|line| line.parse::<Strand>().unwrap().check().is_empty()));
}

#[test]
fn the_import_probes() {
    const ONLY_WE_ACCEPT: [&str; 10] = [
        "BOM",
        "memory line",
        "no status",
        r#""priority":1.0"#,
        r#""priority":1e0"#,
        r#""priority":-0"#,
        r#""priority":null"#,
        r#""issue_type":null"#,
        r#""labels":null"#,
        r#""dependencies":[{"depends_on_id":"external:x:y","type":"blocks"}]"#,
    ];
    const ONLY_BRAID_ACCEPTS: [&str; 4] = [
        "positional array",
        "id U+FEFF",
        "unknown field nested 200 deep",
        r#""dependencies":[["b","blocks"]]"#,
    ];
    let probes = case("import-probes.jsonl");
    assert_eq!(probes.lines().count(), 70);
    let mut refusals = String::new();
    for probe in probes.lines().map(|line| line.parse::<Value>().unwrap()) {
        let name = probe["name"].as_str().unwrap();
        let input = match (probe["input"].as_str(), probe["input_hex"].as_str()) {
            (Some(text), _) => text.as_bytes().to_vec(),
            (_, hex) => {
                let hex = hex.unwrap();
                (0..hex.len())
                    .step_by(2)
                    .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
                    .collect()
            }
        };
        let imported = import(input).into_skein();
        let differs = ONLY_WE_ACCEPT.contains(&name) || ONLY_BRAID_ACCEPTS.contains(&name);
        assert_eq!(imported.is_ok(), probe["accepted"].as_bool().unwrap() != differs, "{name}");

        refusals.extend(imported.as_ref().err().map(|error| format!("{name}: {}\n", error.code())));
        let (Ok(skein), false) = (imported, differs) else { continue };
        let mut expected =
            probe["export"].as_str().unwrap().replace("<now>", "2026-12-01T00:00:00.000000Z");
        for (id, _) in skein.iter().flat_map(|strand| strand.comments.iter().flatten()) {
            expected = expected.replacen("<random>", id, 2);
        }
        assert_eq!(String::from_utf8(skein.to_vec()).unwrap(), expected, "{name}");
    }
    insta::assert_snapshot!(refusals);
}

fn real(name: &str) -> Import {
    import(read(&corpus().join("braid/real").join(name), "input.jsonl"))
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn real_trackers() {
    for name in ["fabric-format", "gastown-duplicates", "q2", "q2-braid-export", "wrenflow"] {
        let folder = corpus().join("braid/real").join(name);
        let export = Skein::from_reader(read(&folder, "export.jsonl").as_bytes()).unwrap();
        assert_same_queries(&export, &folder, now());
        let mut ledger = Ledger::new();
        export.iter().for_each(|strand| ledger.add(strand.clone(), ()));
        let across = ledger.findings().into_iter().map(|((), finding)| finding);
        assert!(!export.iter().flat_map(Strand::check).chain(across).any(|f| f.is_error()));

        let import = real(name);
        let has_ties = import.repairs().contains_key(&Repair::Tie);
        let imported = import.into_skein().unwrap();
        assert_eq!(imported.len(), export.len());
        let mut newer = HashSet::new();
        for (ours, braids) in imported.iter().zip(export.iter()) {
            if comparable(ours.clone()) != comparable(braids.clone()) {
                let has_more_edges = ours.dependencies().count() > braids.dependencies().count();
                let is_newer = ours.updated_at.instant() > braids.updated_at.instant();
                assert!(has_ties && (is_newer || has_more_edges), "{}", ours.id);
                newer.insert(&ours.id);
            }
        }
        if newer.is_empty() {
            assert_same_queries(&imported, &folder, now());
        }
    }
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn real_trackers_that_braid_refuses() {
    let external = real("gastown-external");
    let skipped = external.repairs()[&Repair::Tombstone].len();
    assert_eq!(external.into_skein().unwrap().len() + skipped, 414);

    let broken = |name| {
        real(name).broken().iter().map(|e| (e.line().unwrap(), e.code())).collect::<Vec<_>>()
    };
    assert_eq!(broken("beads-broken-line"), [(430, "json/syntax")]);
    assert_eq!(
        broken("beads-conflict"),
        [224, 235, 246].map(|line| (line, "json/conflict-marker"))
    );
}
