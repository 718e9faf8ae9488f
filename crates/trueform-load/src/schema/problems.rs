//! Everything that is wrong with a schema. `jsonschema` itself stops at the first fault.

use std::path::PathBuf;
use std::sync::OnceLock;

use jsonschema::{Draft, ReferencingError, Registry, Retrieve, Uri};
use referencing::meta;
use serde_json::{Value as Json, json};
use trueform_core::message::{hint, quote};
use trueform_core::validate::Validator;
use trueform_core::{Finding, Limits, Value};

use super::files::{Source, get_document_uri};
use crate::Error;
use trueform_core::Diagnostic;

/// Returns `problems` in the order of their files, each once.
pub(super) fn into_error(mut problems: Vec<Diagnostic>) -> Error {
    problems.sort_by_cached_key(|it| (PathBuf::from(&*it.file), it.start, it.format_brief()));
    problems.dedup();
    Error::Broken(problems)
}

pub(super) fn check_against_metaschema(source: &Source) -> Vec<Diagnostic> {
    let findings = list_metaschema_findings(&source.value, source.draft);
    source.diagnostics(findings.into_iter().map(|finding| (finding.pointer, finding.message)))
}

pub(super) fn list_metaschema_findings(schema: &Value, draft: Draft) -> Vec<Finding> {
    const DRAFTS: [Draft; 5] =
        [Draft::Draft4, Draft::Draft6, Draft::Draft7, Draft::Draft201909, Draft::Draft202012];
    static COMPILED: [OnceLock<Option<Validator>>; 5] = [const { OnceLock::new() }; 5];

    let compile = || Validator::new(flatten_metaschema(draft)?).ok();
    let slot = DRAFTS.iter().position(|known| *known == draft);
    let Some(validator) = slot.and_then(|at| COMPILED[at].get_or_init(compile).as_ref()) else {
        return Vec::new();
    };
    validator.findings(schema, Limits::DEFAULT)
}

/// The draft's metaschema as one document with plain references, which gives the best messages.
fn flatten_metaschema(draft: Draft) -> Option<Json> {
    let (root, vocabularies): (&Json, &[&Json]) = match draft {
        Draft::Draft4 => (&meta::DRAFT4, &[]),
        Draft::Draft6 => (&meta::DRAFT6, &[]),
        Draft::Draft7 => (&meta::DRAFT7, &[]),
        Draft::Draft201909 => (
            &meta::DRAFT201909,
            &[
                &meta::DRAFT201909_APPLICATOR,
                &meta::DRAFT201909_CONTENT,
                &meta::DRAFT201909_CORE,
                &meta::DRAFT201909_FORMAT,
                &meta::DRAFT201909_META_DATA,
                &meta::DRAFT201909_VALIDATION,
            ],
        ),
        Draft::Draft202012 => (
            &meta::DRAFT202012,
            &[
                &meta::DRAFT202012_APPLICATOR,
                &meta::DRAFT202012_CONTENT,
                &meta::DRAFT202012_CORE,
                &meta::DRAFT202012_FORMAT_ANNOTATION,
                &meta::DRAFT202012_META_DATA,
                &meta::DRAFT202012_UNEVALUATED,
                &meta::DRAFT202012_VALIDATION,
            ],
        ),
        _ => return None,
    };
    let mut whole = root.clone();
    for (index, vocabulary) in vocabularies.iter().enumerate() {
        whole["$defs"][index.to_string()] = (*vocabulary).clone();
    }
    let root_id = root[draft.id_keyword()].as_str()?.replace("json-schema.org", "meta.invalid");
    replace_dynamic_references(&mut whole, &root_id);
    Some(whole)
}

fn replace_dynamic_references(schema: &mut Json, root_id: &str) {
    schema
        .as_array_mut()
        .into_iter()
        .flatten()
        .for_each(|item| replace_dynamic_references(item, root_id));
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.values_mut().for_each(|value| replace_dynamic_references(value, root_id));
    // Where a keyword is described and not used, its value is an object.
    let mut take = |keyword: &str| {
        keywords
            .get(keyword)
            .is_some_and(Json::is_string)
            .then(|| keywords.remove(keyword))
            .flatten()
    };
    take("format");
    let is_dynamic = take("$dynamicRef").or(take("$recursiveRef")).is_some();
    // The copy needs ids of its own, or its references would lead to the original.
    for keyword in ["$id", "id"] {
        if let Some(Json::String(id)) = keywords.get_mut(keyword) {
            *id = id.replace("json-schema.org", "meta.invalid");
        }
    }
    keywords.extend(is_dynamic.then(|| ("$ref".into(), root_id.into())));
}

/// The references that lead nowhere, apart from those into the files that are `missing`.
pub(super) fn find_broken_references(sources: &[Source], missing: &[String]) -> Vec<Diagnostic> {
    struct Empty;

    impl Retrieve for Empty {
        fn retrieve(
            &self,
            _: &Uri<String>,
        ) -> Result<Json, Box<dyn std::error::Error + Send + Sync>> {
            Ok(json!({}))
        }
    }

    let documents =
        sources.iter().map(|source| (&source.uri, source.draft.create_resource_ref(&source.json)));
    let Ok(registry) =
        Registry::new().retriever(Empty).extend(documents).and_then(|all| all.prepare())
    else {
        return Vec::new();
    };
    let of_source = |source: &Source| {
        let references = source.references.iter().filter(|found| !found.is_dialect);
        let broken = references
            .filter(|found| !missing.contains(&get_document_uri(found)))
            .filter_map(|found| {
                let resolver = registry.resolver(jsonschema::uri::from_str(&found.base_uri).ok()?);
                let text = quote(&found.text);
                let message = match resolver.lookup(&found.text) {
                    Ok(target)
                        if target.contents().is_object() || target.contents().is_boolean() =>
                    {
                        return None;
                    }
                    Ok(_) => format!("{text} leads to a value that is not a schema"),
                    Err(ReferencingError::InvalidUri(_)) => {
                        format!("{text} is not a URI reference")
                    }
                    Err(_) => {
                        let (parent, name) = found.text.rsplit_once('/').unwrap_or_default();
                        let siblings = resolver
                            .lookup(parent)
                            .ok()
                            .and_then(|parent| parent.contents().as_object());
                        let names = siblings.into_iter().flatten().map(|(name, _)| name.as_str());
                        format!("{text} leads nowhere{}", hint(name, names))
                    }
                };
                Some((found.pointer.clone(), message))
            });
        source.diagnostics(broken)
    };
    sources.iter().flat_map(of_source).collect()
}

pub(super) fn find_unknown_dialects(source: &Source) -> Vec<Diagnostic> {
    let unknown = source.references.iter().filter(|found| {
        found.is_dialect
            && found.text.contains("//json-schema.org/")
            && Draft::from_schema_uri(&found.text) == Draft::Unknown
    });
    let message =
        |text| format!("{} is none of the drafts 4, 6, 7, 2019-09 and 2020-12", quote(text));
    source.diagnostics(unknown.map(|found| (found.pointer.clone(), message(&found.text))))
}
