//! Registers a document, and the files that are embedded in it, with the reference resolver.

use referencing::{OpenApi, Registry, Retrieve, Uri};
use serde_json::Value;

use crate::document::{BUNDLE_MEMBER, detect_draft};
use crate::{DocumentKind, Draft, Json};

/// The base URI of a document with no `$id`.
const DEFAULT_BASE_URI: &str = "json-schema:///";

/// Retrieves `null` for every URI, so that a missing file fails at each reference to it.
struct NullRetriever;

impl Retrieve for NullRetriever {
    fn retrieve(&self, _: &Uri<String>) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Value::Null)
    }
}

/// Returns the registry of `document`, and its base URI.
pub(super) fn build_registry(
    document: &Value,
    draft: Draft,
) -> Result<(Registry<'_>, &str), referencing::Error> {
    let mut registry = Registry::new().draft(draft).retrieve_known_draft_meta_schemas(true);
    let mut base_uri = draft.create_resource_ref(document).id();
    let mut files = Vec::new();
    if DocumentKind::detect(document).is_openapi() {
        registry = registry.retriever(NullRetriever);
        base_uri = document[BUNDLE_MEMBER]["uri"].as_str();
        files.extend(document[BUNDLE_MEMBER]["files"].members());
    }
    let base_uri = base_uri.filter(|uri| !referencing::uri::is_relative(uri));
    let base_uri = base_uri.unwrap_or(DEFAULT_BASE_URI);
    for (uri, file) in files.into_iter().chain([(base_uri, document)]) {
        registry = match DocumentKind::detect(file) {
            // This finds `$id` and `$anchor` in the schemas of the document.
            DocumentKind::OpenApi31 => registry.add(uri, OpenApi::document(file))?,
            _ => registry.add(uri, detect_draft(file, draft).create_resource_ref(file))?,
        };
    }
    Ok((registry.skip_ignored_conditionals().prepare()?, base_uri))
}
