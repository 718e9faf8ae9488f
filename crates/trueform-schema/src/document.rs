//! The kinds of document that hold schemas: a JSON Schema, an OpenAPI document, and Kubernetes CRDs.

use serde_json::Value;

use crate::{Draft, Json};

/// The member in which a loader embeds the other files of an OpenAPI document. Its value is
/// `{"uri": URI, "files": {URI: FILE}}`, where the first URI is that of the document itself.
pub const BUNDLE_MEMBER: &str = "x-trueform-bundle";

/// What a document is. That decides where its schemas are, and which extensions count in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DocumentKind {
    /// A JSON Schema.
    Schema,
    /// OpenAPI 3.0, whose schemas extend draft 4.
    OpenApi30,
    /// OpenAPI 3.1 or a later 3.x, whose schemas extend draft 2020-12.
    OpenApi31,
    /// A Kubernetes `CustomResourceDefinition`, or a `List` with some.
    Kubernetes,
}

impl DocumentKind {
    /// Returns the kind of `document`.
    pub fn detect(document: &Value) -> Self {
        match get_version(document, "openapi") {
            Some(version) if version.split('.').take(2).eq(["3", "0"]) => Self::OpenApi30,
            Some(_) => Self::OpenApi31,
            None if list_crds(document).next().is_some() => Self::Kubernetes,
            None => Self::Schema,
        }
    }

    /// Whether it is OpenAPI, in any version.
    pub fn is_openapi(self) -> bool {
        matches!(self, Self::OpenApi30 | Self::OpenApi31)
    }

    /// Whether `pointer` is the root, or can lead to a schema. Any other object would pass for a schema
    /// that accepts every value.
    pub(crate) fn may_have_schema_at(self, pointer: &str) -> bool {
        let steps: Vec<_> = pointer.split('/').skip(1).collect();
        match (self, &steps[..]) {
            (Self::Schema, _) | (_, []) => true,
            (Self::Kubernetes, _) => steps.contains(&"openAPIV3Schema"),
            (_, ["components", "schemas", ..]) => true,
            (_, ["components" | "paths" | "webhooks" | "info", ..]) => steps.contains(&"schema"),
            _ => true,
        }
    }

    /// Whether its schemas have `nullable` and the boolean `exclusiveMinimum`.
    pub(crate) fn extends_draft_4(self) -> bool {
        matches!(self, Self::OpenApi30 | Self::Kubernetes)
    }
}

/// Returns the draft of the schemas in `document`, which is `default` unless it says otherwise.
pub fn detect_draft(document: &Value, default: Draft) -> Draft {
    match DocumentKind::detect(document) {
        DocumentKind::Schema => default.detect(document),
        DocumentKind::OpenApi31 => document["jsonSchemaDialect"]
            .as_str()
            .map_or(Draft::Draft202012, Draft::from_schema_uri),
        DocumentKind::OpenApi30 | DocumentKind::Kubernetes => Draft::Draft4,
    }
}

/// Whether `document` is a Kubernetes `CustomResourceDefinition`.
pub fn is_crd(document: &Value) -> bool {
    document["kind"] == "CustomResourceDefinition"
        && document["apiVersion"].as_str().is_some_and(|it| it.starts_with("apiextensions.k8s.io/"))
}

/// Returns `document` if it is a CRD, or the CRDs among its items if it is a list of resources.
pub(crate) fn list_crds(document: &Value) -> impl Iterator<Item = &Value> {
    let is_list = document["kind"].as_str().is_some_and(|kind| kind.ends_with("List"));
    let items = if is_list { document["items"].items() } else { &[] };
    std::iter::once(document).chain(items).filter(|item| is_crd(item))
}

/// Returns the version in `member`. YAML reads an unquoted `3.0` as a number.
pub(crate) fn get_version(document: &Value, member: &str) -> Option<String> {
    let version = &document[member];
    version.as_str().map(String::from).or_else(|| Some(format!("{:?}", version.as_f64()?)))
}
