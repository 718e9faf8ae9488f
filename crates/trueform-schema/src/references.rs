//! Finds the references of one file before their targets are loaded, so that a loader knows which
//! files to read and where to report one that is missing.

use referencing::uri;
use serde_json::Value;

use crate::json::join_pointer;
use crate::keywords::{self, Keyword, Role};
use crate::{Draft, Json};

/// A `$ref`, a dynamic reference, a `$schema`, or a URI in the `mapping` of a `discriminator`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reference {
    /// The JSON Pointer to the keyword.
    pub pointer: String,
    /// Its value.
    pub text: String,
    /// The URI that it is relative to.
    pub base_uri: String,
    /// Whether the keyword is `$schema`.
    pub is_dialect: bool,
}

/// The last step of the fragment of `reference`, or else the name of its file with no extension.
pub(crate) fn get_target_name(reference: &str) -> String {
    let (path, fragment) = reference.split_once('#').unwrap_or((reference, ""));
    let file_name = path.rsplit('/').next().unwrap_or(path);
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let step = fragment.rsplit('/').next().filter(|step| !step.is_empty());
    referencing::unescape_segment(step.unwrap_or(stem.trim_end_matches(".schema")))
        .replace("%20", " ")
}

/// The base URI of `schema`, which is written inside a resource or file with the URI `outer_uri`.
pub fn get_base_uri(schema: &Value, outer_uri: &str, draft: Draft) -> String {
    draft.id_of(schema).map_or_else(|| outer_uri.into(), |id| resolve_document_uri(outer_uri, id))
}

/// The absolute URI of the document that `reference` leads to, with no fragment.
pub fn resolve_document_uri(base_uri: &str, reference: &str) -> String {
    let path = strip_fragment(reference);
    let resolved =
        uri::from_str(base_uri).and_then(|base| uri::resolve_against(&base.borrow(), path));
    resolved.map_or_else(|_| path.into(), |uri| uri.as_str().into())
}

/// What comes before the `#` of `uri`.
pub fn strip_fragment(uri: &str) -> &str {
    uri.split('#').next().unwrap_or(uri)
}

/// The references in `document`, a file with the URI `uri`. That includes those under unknown
/// keywords, since another reference may lead there.
pub fn find_references(document: &Value, uri: &str, draft: Draft) -> Vec<Reference> {
    let mut references = Vec::new();
    visit_schema(document, "", uri, draft, &mut references);
    references
}

/// The URIs that lead into `document`, a file with the URI `uri`: that one, and each `$id` in it.
pub fn find_resource_uris(document: &Value, uri: &str, draft: Draft) -> Vec<String> {
    let (mut uris, mut pending) = (vec![uri.to_owned()], vec![(document, 0, draft)]);
    while let Some((schema, mut base_index, draft)) = pending.pop() {
        let draft = draft.detect(schema);
        if draft.id_of(schema).is_some() {
            uris.push(get_base_uri(schema, &uris[base_index], draft));
            base_index = uris.len() - 1;
        }
        pending.extend(draft.subresources_of(schema).map(|child| (child, base_index, draft)));
    }
    uris
}

fn visit_schema(
    schema: &Value,
    pointer: &str,
    outer_uri: &str,
    draft: Draft,
    references: &mut Vec<Reference>,
) {
    for (index, item) in schema.items().iter().enumerate() {
        visit_schema(item, &format!("{pointer}/{index}"), outer_uri, draft, references);
    }
    let draft = draft.detect(schema);
    let base_uri = &get_base_uri(schema, outer_uri, draft);
    for (name, value) in schema.members() {
        let pointer = join_pointer(pointer, name);
        let is_dialect = name == "$schema";
        match (keywords::find_in_any_draft(name), value) {
            (Some(keyword), Value::String(text))
                if is_dialect || keyword.role == Role::Reference =>
            {
                references.push(Reference {
                    pointer,
                    text: text.clone(),
                    base_uri: base_uri.clone(),
                    is_dialect,
                });
            }
            (Some(keyword), _) if keyword.operand.is_schema_map() => {
                for (name, schema) in value.members() {
                    visit_schema(
                        schema,
                        &join_pointer(&pointer, name),
                        base_uri,
                        draft,
                        references,
                    );
                }
            }
            (None, _) if name == "discriminator" && value["propertyName"].is_string() => {
                let parent = join_pointer(&pointer, "mapping");
                references.extend(value["mapping"].members().filter_map(|(key, target)| {
                    Some(Reference {
                        pointer: join_pointer(&parent, key),
                        text: target.as_str().filter(|it| it.contains(['/', '#', '.']))?.into(),
                        base_uri: base_uri.clone(),
                        is_dialect: false,
                    })
                }));
            }
            (Some(keyword), _) if holds_data(keyword, value, &pointer) => {}
            _ => visit_schema(value, &pointer, base_uri, draft, references),
        }
    }
}

/// Whether `value`, at `pointer`, is the operand of `keyword` and has no schemas. A member of an
/// OpenAPI document may only share the keyword's name: a component, or the `default` response.
fn holds_data(keyword: &Keyword, value: &Value, pointer: &str) -> bool {
    let mut ancestors = pointer.rsplit('/').skip(1);
    let is_openapi_entry = matches!(ancestors.next(), Some("schemas" | "responses"))
        && !matches!(ancestors.next(), Some("properties" | "$defs" | "definitions"));
    let is_operand = keyword.operand.accepts(value) || keyword.role == Role::Documentation;
    !keyword.operand.has_schemas() && is_operand && !is_openapi_entry
}
