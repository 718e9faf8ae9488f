//! proptest's `Arbitrary`, which samples the subschemas that a type came from and decodes the value.

use super::Emitter;
use super::code::{concat_map, format_list, quote};
use super::tagged::get_tag_field;
use crate::ir::TypeSet;
use crate::model::{Definition, Shape, Tagged};

fn emit_invocation(arguments: &str) -> String {
    format!(
        "#[cfg(feature = \"proptest\")]\ntrueform_core::__private::impl_arbitrary!({arguments});\n\n"
    )
}

impl Emitter<'_> {
    /// Emits the static in the index that all strategies share.
    pub(super) fn emit_embedded_schema(&self) -> String {
        format!(
            "#[cfg(feature = \"proptest\")]
            static SAMPLES: trueform_core::__private::EmbeddedSchema = trueform_core::__private::EmbeddedSchema::new(
                SCHEMA, {}, {:?},
            );",
            quote(&self.graph[self.graph.entry()].pointer),
            self.options.asserts_formats,
        )
    }

    pub(super) fn emit_arbitrary(
        &self,
        Definition { name, shape, domain, .. }: &Definition,
    ) -> String {
        let has_pattern = domain.ids.iter().any(|id| self.graph[*id].pattern.is_some());
        let source = match shape {
            // The pattern of a map's keys is a key of `patternProperties`, and so in no subschema.
            Shape::Text(text) if !has_pattern && let [pattern] = &text.patterns[..] => {
                let pattern = trueform_core::Value::from(pattern.source.as_str());
                format!(
                    "schema = {}",
                    quote(&format!(r#"{{"type": "string", "pattern": {pattern}}}"#))
                )
            }
            _ => {
                let types =
                    domain.types.names().filter(|_| domain.types != TypeSet::ALL).map(quote);
                let addresses = domain.ids.iter().map(|id| quote(&self.graph[*id].get_address()));
                format!(
                    "super::SAMPLES, [{}], [{}]",
                    format_list(types, 0),
                    format_list(addresses, 40)
                )
            }
        };
        // These types have no JSON of their own, so they are taken from the type that contains them.
        let choices = shape.get_choices().iter().map(|it| (&it.name, it.identifier.as_str()));
        let variants = match shape {
            Shape::Tagged(tagged @ Tagged { inner_name: Some(inner), .. }) => {
                Some((inner, get_tag_field(tagged)))
            }
            _ => None,
        };
        emit_invocation(&format!("{name}, {source}"))
            + &concat_map(choices.chain(variants), |(part, field)| {
                emit_invocation(&format!("{part}, {name}.{field}"))
            })
    }
}
