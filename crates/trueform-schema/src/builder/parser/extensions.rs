//! Parses the keywords that OpenAPI and Kubernetes add to JSON Schema.

use serde_json::json;

use super::Parser;
use crate::builder::discriminator::Discriminator;
use crate::json::join_pointer;
use crate::keywords::Operand;
use crate::re2::translate_pattern;
use crate::{DocumentKind, Draft, Format, Json, Problem, ProblemKind, Subschema, TypeSet};

/// The formats that the Kubernetes API server checks as JSON Schema does. It is more lenient with
/// the others, such as `uri` and `email`.
const KUBERNETES_FORMATS: [Format; 4] =
    [Format::Date, Format::DateTime, Format::Ipv4, Format::Ipv6];

impl<V: Json> Parser<'_, '_, V> {
    pub(super) fn parse_extensions(&mut self, subschema: &mut Subschema<V>) {
        let (json, kind) = (self.node.json, self.builder.get_document_kind(&self.pointer));
        let extends_draft_4 = kind.extends_draft_4() && self.node.draft == Draft::Draft4;
        let ignores_siblings = self.node.draft <= Draft::Draft7 && json["$ref"].is_string();
        let is_set = |keyword: &str| json[keyword] == true && !ignores_siblings;
        let extensions = &mut self.builder.extensions;
        if extends_draft_4 {
            // Unlike draft 4, these dialects take `1.0` for an integer.
            subschema.draft = Draft::Draft6;
        }
        if extends_draft_4 && is_set("nullable") {
            extensions.nullable.push(self.id);
        } else {
            subschema.annotations.has_ignored_nullable = json["nullable"] == true;
        }
        if kind == DocumentKind::OpenApi30 && (is_set("readOnly") || is_set("writeOnly")) {
            extensions.one_directional.insert(self.id);
        }
        if kind != DocumentKind::Schema && is_set("x-kubernetes-int-or-string") {
            subschema.types = TypeSet::INTEGER | TypeSet::STRING;
            if json["anyOf"] == json!([{"type": "integer"}, {"type": "string"}]) {
                subschema.any_of.clear();
            }
        }
        if kind == DocumentKind::Kubernetes {
            subschema.pattern = subschema.pattern.as_deref().map(translate_pattern);
            subschema.unique_items |= json["x-kubernetes-list-type"] == "set";
            subschema.asserted_format.take_if(|format| !KUBERNETES_FORMATS.contains(format));
            if is_set("x-kubernetes-embedded-resource") {
                extensions.embedded_resources.push(self.id);
            }
        }
        if kind.is_openapi() && subschema.one_of.len() + subschema.any_of.len() > 0 {
            self.parse_discriminator();
        }
    }

    fn parse_discriminator(&mut self) {
        let json = &self.node.json["discriminator"];
        // With OpenAPI 3.2's `defaultMapping` the tag is optional, and the union keeps its own meaning.
        if json.is_null() || !json["defaultMapping"].is_null() {
            return;
        }
        let Some(property_name) = json["propertyName"].as_str() else {
            return self.report(Some("discriminator"), ProblemKind::MissingMember("propertyName"));
        };
        let mut mapping = Vec::new();
        for (key, value) in self.builder.get_members(&json["mapping"]) {
            let target = value.as_str().ok_or(ProblemKind::InvalidOperand(Operand::String));
            let target = target.and_then(|text| match self.builder.find_component(text) {
                Some(id) => Ok(id),
                None => {
                    let target = self.node.resolve(text).map_err(|kind| match kind {
                        _ if !text.contains(['/', '#', '.']) => ProblemKind::UnresolvedReference(
                            format!("no component is named {text:?}"),
                        ),
                        kind => kind,
                    })?;
                    Ok(self.builder.add_target(target, self.scope))
                }
            });
            match target {
                Ok(id) => mapping.push((key.into(), id)),
                Err(kind) => {
                    let parent = format!("{}/discriminator/mapping", self.pointer);
                    self.builder
                        .problems
                        .push(Problem { pointer: join_pointer(&parent, key), kind });
                }
            }
        }
        let discriminator =
            Discriminator { union: self.id, property_name: property_name.into(), mapping };
        self.builder.extensions.discriminators.push(discriminator);
    }
}
