//! Following a schema that upstream has changed.

mod adopt;
mod keywords;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, bail};
use trueform_codegen::Entry;
use trueform_core::Value;
use trueform_core::message::{printable, quote};
use trueform_core::validate::{ChangeKind, Direction, Verdict};
use trueform_load::Schema;

use crate::files::{read_text, replace};
use crate::manifest::{read_manifest, strip_root};

/// Compares `file` with our copy of its schema, adopts it if `write`, and returns the report.
pub(crate) fn run(root: &Path, file: &Path, write: bool) -> Result<String> {
    let theirs = read(file)?;
    let id =
        theirs["$id"].as_str().with_context(|| format!("{}: it has no `$id`", file.display()))?;
    let (entry, ours) = find(root, id)?;
    let path = strip_root(root, &entry.schema);

    let mut report = list_changes(&ours, &theirs).with_context(|| file.display().to_string())?;
    if report.is_empty() {
        report.push(format!("{}: no assertion differs", path.display()));
    }

    let (adopted, undescribed) = adopt::with_our_prose(&ours, &theirs);
    if write && adopted.to_string() != ours.to_string() {
        let text = format!("{adopted:#}\n");
        entry
            .to_generator()
            .generate(&path.to_string_lossy(), &text)
            .context("the generator cannot take the new schema, so nothing was written")?;
        replace(&entry.schema, &text)?;
        report.extend(undescribed.iter().map(|pointer| format!("needs a description: #{pointer}")));
        report.push(format!("wrote {}; now run `cargo xtask codegen`", path.display()));
    }
    Ok(report.iter().map(|line| format!("{}\n", printable(line))).collect())
}

/// Returns a line for each change, and then the verdict.
fn list_changes(old: &Value, new: &Value) -> Result<Vec<String>> {
    let load = |schema: &Value| Schema::from_text("schema.json", &schema.to_string(), &[]);
    let report = load(old)?.compare(&load(new)?, Direction::Backward)?;
    let lines = report.changes.iter().map(|change| {
        let effect = match (change.verdict, change.kind) {
            (Verdict::Incompatible, ChangeKind::MemberAdded) => "breaking if the name is in use",
            (Verdict::Incompatible, _) => "breaking",
            (verdict, _) => verdict.as_str(),
        };
        format!("#{}: {} ({effect})", change.new.pointer, change.description)
    });
    let verdict = match (report.verdict, &report.counterexample) {
        (_, Some(found)) => format!("this record was valid and no longer is: {}", found.document),
        (Verdict::Compatible, _) => "records that were valid stay valid".into(),
        _ => "it is unknown whether valid records stay valid".into(),
    };
    let is_unchanged = report.changes.is_empty() && report.verdict == Verdict::Compatible;
    Ok(lines.chain((!is_unchanged).then_some(verdict)).collect())
}

fn read(path: &Path) -> Result<Value> {
    read_text(path)?.parse().with_context(|| path.display().to_string())
}

fn find(root: &Path, id: &str) -> Result<(Entry, Value)> {
    let mut known = Vec::new();
    for entry in read_manifest(root)?.entries().iter().filter(|entry| entry.operations.is_none()) {
        let schema = read(&entry.schema)?;
        match schema["$id"].as_str() {
            Some(ours) if ours == id => return Ok((entry.clone(), schema)),
            other => known.extend(other.map(String::from)),
        }
    }
    bail!("no schema has the `$id` {}; ours are {}", quote(id), known.join(", "))
}
