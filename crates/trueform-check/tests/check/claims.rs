//! In a random directory, a run passes only if every file that something claims was checked.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use trueform_check::{Checked, Checker, Format, Options};
use trueform_core::{Rule, rules};

trueform_core::catalogue! {
    TAMPERED = Error "ticket/tampered": "A ticket was changed.", "Issue it again.";
}

const SCHEMA: &str =
    r#"{"required": ["name"], "properties": {"port": {"type": "integer", "enum": [80, 443]}}}"#;
const CODES: [&str; 4] = ["schema/required", "schema/type", "schema/enum", "ticket/tampered"];

/// Like a built-in format, it runs its rule only on a record that follows its schema.
struct Tickets;

impl Format for Tickets {
    fn name(&self) -> &str {
        "ticket"
    }

    fn claims(&self, records: &[&[u8]], _: trueform_core::Limits) -> bool {
        records.iter().any(|json| String::from_utf8_lossy(json).contains("\"ticket\""))
    }

    fn rules(&self) -> &'static [Rule] {
        ALL
    }

    fn check(&self, json: &[u8], options: Options) -> Checked {
        Checked::from_findings(json, options, |value| match value["ticket"].as_str() {
            _ if value.get("name").is_none() => vec![rules::REQUIRED.at("", "no name")],
            Some("tampered") => vec![TAMPERED.at("/ticket", "tampered")],
            _ => vec![],
        })
    }
}

#[derive(Clone, Debug)]
struct File {
    is_nested: bool,
    extension: &'static str,
    reference: Option<&'static str>,
    uses_modeline: bool,
    /// Whether the outer config, and the nested one, map it to the schema.
    mapped_by: [bool; 2],
    ticket: Option<&'static str>,
    has_name: bool,
    port: &'static str,
    has_duplicate: bool,
}

/// What a file is expected to contribute to the result.
#[derive(Debug, PartialEq)]
enum Verdict {
    Unclaimed,
    Valid,
    Warning,
    Rejected,
}

fn generate_file() -> impl Strategy<Value = File> {
    let references = [
        "s.json",
        "s.json",
        "defs.json#/$defs/a",
        "defs.json",
        "gone/s.json",
        "https://example.com/s",
    ];
    let claims = (
        any::<bool>(),
        select(&["json", "jsonl", "yaml"][..]),
        prop::option::of(select(references.to_vec())),
        any::<bool>(),
        [prop::bool::weighted(0.25), prop::bool::weighted(0.25)],
    );
    let content = (
        prop::option::of(select(&["intact", "intact", "tampered"][..])),
        prop::bool::weighted(0.8),
        select(&["80", "80", "80", "81", "\"x\""][..]),
        prop::bool::weighted(0.05),
    );
    (claims, content).prop_map(|(claims, (ticket, has_name, port, has_duplicate))| {
        let (is_nested, extension, reference, uses_modeline, mapped_by) = claims;
        File {
            is_nested,
            extension,
            reference,
            uses_modeline,
            mapped_by,
            ticket,
            has_name,
            port,
            has_duplicate,
        }
    })
}

impl File {
    fn to_text(&self) -> String {
        let (mut header, mut members) = (String::new(), vec![format!("\"port\": {}", self.port)]);
        match self.reference {
            Some(reference) if self.uses_modeline && self.extension == "yaml" => {
                header = format!("  # yaml-language-server: $schema={reference}\n");
            }
            reference => members.extend(reference.map(|it| format!("\"$schema\": \"{it}\""))),
        }
        members.extend(self.ticket.map(|ticket| format!("\"ticket\": \"{ticket}\"")));
        members.extend(self.has_name.then(|| "\"name\": 1".into()));
        members.extend(self.has_duplicate.then(|| "\"x\": 1, \"x\": 2".into()));
        format!("{header}{{{}}}\n", members.join(", "))
    }

    fn predict_verdict(&self, follows_nested: bool, allowed: &[&str]) -> Verdict {
        let is_mapped = self.mapped_by[usize::from(follows_nested)];
        let reference = if is_mapped { Some("s.json") } else { self.reference };
        let has_schema = matches!(reference, Some("s.json" | "defs.json#/$defs/a"));
        let has_format = !is_mapped && self.ticket.is_some();
        let violations = [
            ("schema/required", has_schema && !self.has_name),
            ("schema/type", has_schema && self.port == "\"x\""),
            ("schema/enum", has_schema && self.port != "80"),
            ("ticket/tampered", has_format && self.ticket == Some("tampered")),
            ("the rule did not run", has_format && !self.has_name),
            ("the record was not read", (has_schema || has_format) && self.has_duplicate),
            ("the schema is unusable", matches!(reference, Some("defs.json" | "gone/s.json"))),
        ];
        match has_schema || has_format {
            _ if violations.iter().any(|(code, holds)| *holds && !allowed.contains(code)) => {
                Verdict::Rejected
            }
            _ if reference.is_some() && !has_schema => Verdict::Warning,
            true => Verdict::Valid,
            false => Verdict::Unclaimed,
        }
    }
}

fn write_config(directory: &Path, allowed: &[&str], glob: &str) {
    let text = format!("allow = {allowed:?}\n[[files]]\npaths = ['{glob}']\nschema = 's.json'\n");
    fs::write(directory.join("trueform.toml"), text).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_run_passes_exactly_when_every_claimed_file_is_valid(
        files in prop::collection::vec(generate_file(), 1..4),
        caller_allowed in subsequence(CODES.to_vec(), 0..3),
        outer_allowed in subsequence(CODES.to_vec(), 0..3),
        nested_allowed in prop::option::of(subsequence(CODES.to_vec(), 0..3)),
        is_hook in any::<bool>(),
    ) {
        let directory = tempfile::tempdir().unwrap();
        let directories = [directory.path().to_owned(), directory.path().join("sub")];
        for directory in &directories {
            fs::create_dir_all(directory).unwrap();
            fs::write(directory.join("s.json"), SCHEMA).unwrap();
            fs::write(directory.join("defs.json"), format!(r#"{{"$defs": {{"a": {SCHEMA}}}}}"#)).unwrap();
        }
        let mut paths = Vec::new();
        // These keep each glob in use, and the run from being empty.
        for (directory, name) in directories.iter().zip(["fixed-outer.json", "fixed-nested.json"]) {
            fs::write(directory.join(name), r#"{"name": 1}"#).unwrap();
        }
        for (index, file) in files.iter().enumerate() {
            let [outer, nested] = [(0, "-outer"), (1, "-nested")].map(|(level, suffix)| if file.mapped_by[level] { suffix } else { "" });
            paths.push(directories[usize::from(file.is_nested)].join(format!("{index}{nested}{outer}.{}", file.extension)));
            fs::write(&paths[index], file.to_text()).unwrap();
        }
        write_config(&directories[0], &outer_allowed, "*-outer.*");
        nested_allowed.iter().for_each(|allowed| write_config(&directories[1], allowed, "*-nested*"));

        let checker = Checker::new().format(Tickets).discover_configs();
        let checker = caller_allowed.iter().fold(checker, |checker, code| checker.allow(code).unwrap());
        let results = if is_hook { checker.skip_unknown().check(&paths) } else { checker.check([directory.path()]) };

        let reported: BTreeSet<_> = results.reports.iter().map(|report| &*report.file).collect();
        let mut is_expected_to_pass = true;
        for (file, path) in files.iter().zip(&paths) {
            let nested_allowed = nested_allowed.as_ref().filter(|_| file.is_nested && file.mapped_by != [true, false]);
            let config_allowed = nested_allowed.unwrap_or(&outer_allowed);
            let verdict = file.predict_verdict(nested_allowed.is_some(), &[&caller_allowed[..], config_allowed].concat());
            let name = path.to_str().unwrap();
            let is_skipped = results.skipped.iter().any(|(skipped, _)| &**skipped == name);
            let has_failed = results.failures.iter().any(|failure| failure.to_string().contains(name));
            let is_reported = reported.contains(name) || has_failed;
            match verdict {
                Verdict::Unclaimed => prop_assert!(is_skipped && !is_reported, "{name}: {results:?}"),
                Verdict::Valid => prop_assert!(!is_skipped && !is_reported, "{name}: {results:?}"),
                Verdict::Warning | Verdict::Rejected => prop_assert!(is_reported, "{name}: {results:?}"),
            }
            is_expected_to_pass &= verdict != Verdict::Rejected;
        }
        prop_assert_eq!(results.is_fine(), is_expected_to_pass, "{:?}", results);
    }
}
