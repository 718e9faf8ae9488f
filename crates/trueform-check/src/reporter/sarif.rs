//! Findings as one SARIF 2.1.0 log, written as they come.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use trueform_core::{Diagnostic, Digest, Rule};

use super::repository_path::RepositoryPath;
use super::writer::Printer;

const OPENING: &str = concat!(
    r#"{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","#,
    r#""runs":[{"columnKind":"unicodeCodePoints","results":["#,
);

/// All but `/` and what RFC 3986 calls unreserved.
const ESCAPED_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Default)]
pub(super) struct Sarif {
    rules: Vec<&'static Rule>,
    has_results: bool,
    /// The file of the last result.
    file: RepositoryPath,
    /// How often each fingerprint has come in that file.
    fingerprints: HashMap<String, usize>,
}

impl Sarif {
    /// The fingerprint has no line or column, so an alert keeps its identity when lines move.
    fn compute_fingerprint(&mut self, Diagnostic { finding, excerpt, .. }: &Diagnostic) -> String {
        let line =
            excerpt.as_ref().map_or(&[][..], |excerpt| &excerpt.bytes[excerpt.marked.clone()]);
        let digest =
            Digest::of([finding.code.as_bytes(), finding.message.as_bytes(), line].join(&0))
                .to_string();
        let hash = digest[digest.len() - 16..].to_owned();
        let count = self.fingerprints.entry(hash.clone()).or_default();
        *count += 1;
        format!("{hash}:{count}")
    }
}

impl Printer for Sarif {
    fn describe(&mut self, rules: Vec<&'static Rule>) {
        self.rules = rules;
    }

    fn finding(&mut self, out: &mut dyn Write, report: &Diagnostic) -> io::Result<()> {
        let Diagnostic { file, start, end, finding, .. } = report;
        if self.file.set_file(file) {
            self.fingerprints.clear();
        }
        let mut location = json!({"physicalLocation": {
            "artifactLocation": {"uri": encode_uri(&self.file.path)},
            "region": {
                "startLine": start.line,
                "startColumn": start.column,
                "endLine": end.line,
                "endColumn": end.column,
            },
        }});
        if !finding.pointer.is_empty() {
            location["logicalLocations"] = json!([{"fullyQualifiedName": finding.pointer}]);
        }
        let result = json!({
            "ruleId": finding.code,
            "ruleIndex": self.rules.iter().position(|rule| finding.is(rule)).map_or(-1, |index| index as i64),
            "level": finding.severity.as_str(),
            "message": create_message(&super::format_message(report)),
            "locations": [location],
            // GitHub's uploader computes `primaryLocationLineHash` itself.
            "partialFingerprints": {"trueformFindingHash/v1": self.compute_fingerprint(report)},
        });
        let before = if std::mem::replace(&mut self.has_results, true) { "," } else { OPENING };
        write!(out, "{before}\n{result}")
    }

    fn end(&mut self, out: &mut dyn Write, failures: &[String]) -> io::Result<()> {
        let rules = self.rules.iter().map(|rule| {
            json!({
                "id": rule.code,
                "shortDescription": create_message(rule.summary),
                "fullDescription": create_message(rule.explanation),
                "help": create_message(rule.explanation),
                "defaultConfiguration": {"level": rule.severity.as_str()},
            })
        });
        let tool = json!({"driver": {
            "name": "trueform",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": Value::from_iter(rules),
        }});
        let notifications =
            failures.iter().map(|text| json!({"level": "error", "message": create_message(text)}));
        let invocations = json!([{
            "executionSuccessful": failures.is_empty(),
            "toolExecutionNotifications": Value::from_iter(notifications),
        }]);
        let before = if self.has_results { "" } else { OPENING };
        writeln!(out, "{before}\n],\"invocations\":{invocations},\"tool\":{tool}}}]}}")
    }
}

/// In a SARIF message `{0}` is a placeholder, and `[text](target)` is a link.
fn create_message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    json!({"text": text})
}

fn encode_uri(path: &str) -> String {
    let scheme = if Path::new(path).is_absolute() { "file:///" } else { "" };
    format!("{scheme}{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED_IN_PATH))
}
