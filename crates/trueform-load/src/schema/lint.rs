//! Checks a schema as a document: against its metaschema, and with the lints of `trueform-schema`.

use std::collections::HashSet;

use jsonschema::Draft;
use trueform_core::message::quote;
use trueform_core::validate::Validator;
use trueform_core::{Finding, Limits, Value, pointer};
use trueform_schema::Id;
use trueform_schema::lint::{Lint, LintKind, Oracle, lint_keywords, lint_subschemas};
use trueform_schema::references::{find_references, find_resource_uris, strip_fragment};

use super::files::{find_file, get_document_uri, uri_segment};
use super::{BASE, LoadOptions, Schema, SchemaLocation, join_uri_path};
use crate::{Error, lint_rules as rules};

/// The errors and the lints of `schema`, which names its draft and is written in the file at
/// `location`. Nothing is retrieved: a reference to a URL that `options` map to no file is not followed.
///
/// ```
/// use trueform_core::Value;
/// use trueform_load::{LoadOptions, SchemaLocation, lint_schema};
///
/// let schema = Value::from_slice(br#"{"type": "array", "minLength": 1}"#)?;
/// let findings = lint_schema(&schema, &SchemaLocation::default(), &LoadOptions::default());
/// assert_eq!((findings[0].code, &*findings[0].pointer), ("lint/ignored-keyword", "/minLength"));
/// # Ok::<(), trueform_core::Error>(())
/// ```
pub fn lint_schema(
    schema: &Value,
    location: &SchemaLocation,
    options: &LoadOptions,
) -> Vec<Finding> {
    let json = serde_json::Value::from(schema.clone());
    let draft = Draft::default().detect(&json);
    if draft == Draft::Unknown {
        let name = quote(json["$schema"].as_str().unwrap_or_default());
        let message = format!("{name} is none of the drafts 4, 6, 7, 2019-09 and 2020-12");
        return vec![rules::UNKNOWN_DRAFT.at("/$schema", message)];
    }
    let mut findings = Vec::from_iter(lint_keywords(&json, draft).into_iter().map(convert_lint));

    // The other files are checked by themselves, so this one is compiled without them.
    let name = uri_segment(&location.path.file_name().unwrap_or_default().to_string_lossy());
    let uri = format!("{BASE}{name}");
    let own_uris: HashSet<_> = find_resource_uris(&json, &uri, draft).into_iter().collect();
    let (mut isolated, mut open_pointers) = (schema.clone(), HashSet::new());
    for reference in find_references(&json, &uri, draft) {
        let target = get_document_uri(&reference);
        let is_internal = reference.text.starts_with('#') || own_uris.contains(&target);
        if is_internal || reference.is_dialect && target.contains("://json-schema.org/") {
            continue;
        }
        let Some((parent, keyword)) = reference.pointer.rsplit_once('/') else { continue };
        if let Some(Value::Object(members)) = find_value(&mut isolated, parent) {
            members.remove(keyword);
        }
        open_pointers.insert(parent.to_owned());
        // Under an `$id` that is a URL, the target may be published there.
        let relative_path = strip_fragment(&reference.text);
        if let Some(directory) = location.path.parent().filter(|_| target.starts_with("file:///_/"))
            && matches!(options.find_path(&target), Ok(None))
            && !find_file(join_uri_path(directory, relative_path)).is_file()
        {
            let message = format!("there is no file {}", quote(relative_path));
            findings.push(rules::MISSING_FILE.at(reference.pointer, message));
        }
    }
    let isolated = match Schema::from_text("schema.json", &isolated.to_string(), &[]) {
        Ok(isolated) => isolated,
        Err(Error::Broken(problems)) => {
            let problems = problems.into_iter().map(|it| it.finding);
            findings.extend(problems.map(|it| rules::INVALID_SCHEMA.at(it.pointer, it.message)));
            return findings;
        }
        Err(error) => return vec![rules::INVALID_SCHEMA.at("", error.to_string())],
    };
    let (graph, is_open) = (isolated.graph(), mark_open_subschemas(&isolated, &open_pointers));
    let mut lints = lint_subschemas(graph, &ValueOracle(&isolated.validator), |id| !is_open[id]);

    let mut open = graph.subschemas().iter().zip(&is_open).filter(|(_, is_open)| **is_open);
    if open.any(|(it, _)| it.annotations.default.is_some() || !it.annotations.examples.is_empty())
        && let Ok(whole) =
            Schema::load(location, &LoadOptions { retriever: None, ..options.clone() })
    {
        let is_selected =
            |id: Id| graph.find(&whole.graph()[id].pointer).is_some_and(|id| is_open[id]);
        lints.extend(lint_subschemas(whole.graph(), &ValueOracle(&whole.validator), is_selected));
    }
    findings.extend(lints.into_iter().map(convert_lint));
    findings
}

fn find_value<'a>(root: &'a mut Value, pointer: &str) -> Option<&'a mut Value> {
    pointer::steps(pointer).try_fold(root, |value, step| match value {
        Value::Object(members) => members.get_mut(step.as_str()),
        Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
        _ => None,
    })
}

/// By id, whether a subschema leads to one of `open_pointers`, whose references were removed.
fn mark_open_subschemas(schema: &Schema, open_pointers: &HashSet<String>) -> Vec<bool> {
    let subschemas = schema.graph().subschemas();
    let (mut parents, mut pending) = (vec![Vec::new(); subschemas.len()], Vec::new());
    for (id, subschema) in subschemas.iter().enumerate() {
        subschema.children().for_each(|child| parents[child].push(id));
        pending.extend(open_pointers.contains(&subschema.pointer).then_some(id));
    }
    let mut is_open = vec![false; subschemas.len()];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_open[id], true) {
            pending.extend(&parents[id]);
        }
    }
    is_open
}

struct ValueOracle<'a>(&'a Validator);

impl Oracle<Value> for ValueOracle<'_> {
    fn refuses(&self, id: Id, value: &Value) -> bool {
        self.0.accepts(id, value) == Ok(false)
    }

    fn explain_refusal(&self, id: Id, value: &Value) -> String {
        let findings = self.0.list_findings(id, value, Limits::DEFAULT.with_findings(1));
        findings.into_iter().next().map_or_else(String::new, |first| match &*first.pointer {
            "" => first.message,
            pointer => format!("at {pointer}, {}", first.message),
        })
    }
}

fn convert_lint(Lint { pointer, kind, message, .. }: Lint) -> Finding {
    let rule = match kind {
        LintKind::MisspeltKeyword => rules::MISSPELT_KEYWORD,
        LintKind::IgnoredKeyword => rules::IGNORED_KEYWORD,
        LintKind::InvalidDefault => rules::INVALID_DEFAULT,
        LintKind::InvalidExample => rules::INVALID_EXAMPLE,
        LintKind::Unsatisfiable => rules::UNSATISFIABLE,
    };
    rule.at(pointer, message)
}
