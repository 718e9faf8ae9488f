//! Loads OpenAPI documents and CRDs. They are not schemas themselves, so `jsonschema` can neither
//! bundle them nor check them against a metaschema.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::json;
use trueform_core::validate::{Graph, Validator};
use trueform_core::{Diagnostic, Value, pointer};
use trueform_schema::document::BUNDLE_MEMBER;
use trueform_schema::{Problem, ProblemKind};

use super::files::{Files, Source};
use super::{Bundle, LoadOptions, Schema, SchemaLocation, problems, restore_order};
use crate::Error;

impl Schema {
    /// If it is a whole OpenAPI document, loads it again with [`Graph::with_messages`]. That graph
    /// has schemas which no other use needs, and which may be in further files.
    pub(crate) fn load_messages(&self) -> Result<Option<Self>, Error> {
        if !self.graph().kind().is_openapi() || self.graph().entry() != Graph::ROOT {
            return Ok(None);
        }
        let root = self.bundle.sources[0].clone();
        let schema = load_document(self.location.clone(), root, &self.options, |it, _| {
            Graph::with_messages(it)
        })?;
        match self.format_assertion {
            Some(is_asserted) => schema.with_format_assertion(is_asserted).map(Some),
            None => Ok(Some(schema)),
        }
    }
}

/// `build_graph` takes the bundled document and the fragment of `location`.
pub(super) fn load_document(
    location: SchemaLocation,
    root: Source,
    options: &LoadOptions,
    build_graph: impl Fn(&Value, &str) -> Result<(Graph, Vec<Problem>), trueform_schema::Error>,
) -> Result<Schema, Error> {
    let mut files = Files::new(root, options);
    // Each pass reads the files that the graph lacks. So a `$ref` in an example or in a vendor's
    // extension is never followed.
    let mut requested = HashSet::new();
    let (document, result) = loop {
        let document = embed_files(&files);
        let result = build_graph(&document, &location.fragment);
        let problems = match &result {
            Ok((_, problems)) => problems,
            Err(error) => &error.0,
        };
        let missing = problems.iter().filter_map(|problem| match &problem.kind {
            ProblemKind::MissingDocument(uri) => requested.insert(uri.clone()).then_some(uri),
            _ => None,
        });
        let missing: BTreeSet<_> = missing.collect();
        if missing.is_empty() {
            break (document, result);
        }
        missing.into_iter().for_each(|uri| drop(files.retrieve(uri)));
    };
    let Files { sources, problems: mut diagnostics, missing, .. } = files;
    let embedded = sources.iter().enumerate().skip(1).map(|(index, source)| {
        (pointer::member(&format!("/{BUNDLE_MEMBER}/files"), &source.uri), index)
    });
    let bundle = Bundle { document, embedded: embedded.collect(), sources };
    let mut problems = match result {
        Ok((graph, mut problems)) => match Validator::from_graph(graph) {
            Ok(validator) if problems.is_empty() => {
                return Ok(Schema::from_parts(location, bundle, validator, options));
            }
            result => {
                problems.extend(result.err().into_iter().flat_map(|error| error.0));
                problems
            }
        },
        Err(error) => error.0,
    };
    // Retrieval has reported why a document is missing.
    problems.retain(|problem| !matches!(problem.kind, ProblemKind::MissingDocument(_)));
    let mut messages = Vec::new();
    problems.retain(|problem| {
        let improved = describe_invalid_operand(&bundle, problem);
        let is_kept = improved.is_empty();
        messages.extend(improved);
        is_kept
    });
    diagnostics.extend(bundle.locate_messages(messages));
    // The search for references has hints, but it also finds some that the graph does not use.
    let hinted = problems::find_broken_references(&bundle.sources, &missing).into_iter();
    let get_key = |it: &Diagnostic| (it.file.clone(), it.finding.pointer.clone());
    let mut hinted: HashMap<_, _> = hinted
        .filter(|it| it.finding.pointer.ends_with("/$ref"))
        .map(|it| (get_key(&it), it))
        .collect();
    let located = bundle.locate_problems(problems).into_iter();
    diagnostics.extend(located.map(|it| hinted.remove(&get_key(&it)).unwrap_or(it)));
    Err(problems::into_error(diagnostics))
}

/// Returns the root file with the others under [`BUNDLE_MEMBER`].
fn embed_files(files: &Files) -> Value {
    let mut documents = files.sources.iter().map(|it| (it, restore_order(&it.json, &it.value)));
    let Some((root, mut document)) = documents.next() else { return Value::Null };
    let is_split = root.references.iter().any(|it| !it.is_dialect && !it.text.starts_with('#'));
    // The text of an earlier bundle has its files already.
    if let Value::Object(members) = &mut document
        && is_split
        && !members.contains_key(BUNDLE_MEMBER)
    {
        let embedded = documents.map(|(source, file)| (source.uri.as_str().into(), file));
        let embedded = Value::Object(embedded.collect());
        let bundle = [("uri".into(), root.uri.as_str().into()), ("files".into(), embedded)];
        members.insert(BUNDLE_MEMBER.into(), Value::Object(bundle.into_iter().collect()));
    }
    document
}

/// Returns the messages of the metaschema for an invalid operand, which have hints, with their pointers.
fn describe_invalid_operand(bundle: &Bundle, problem: &Problem) -> Vec<(String, String)> {
    let (ProblemKind::InvalidOperand(_), Some((parent, keyword))) =
        (&problem.kind, problem.pointer.rsplit_once('/'))
    else {
        return Vec::new();
    };
    let (index, pointer) = bundle.split(&problem.pointer);
    let source = &bundle.sources[index];
    let schema =
        Value::try_from(json!({keyword: source.json.pointer(pointer)})).unwrap_or_default();
    let findings = problems::list_metaschema_findings(&schema, source.draft).into_iter();
    let findings = findings.filter(|finding| !finding.pointer.is_empty());
    findings.map(|finding| (format!("{parent}{}", finding.pointer), finding.message)).collect()
}
