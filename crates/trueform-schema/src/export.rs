//! Writes subschemas as standard JSON Schema in draft 2020-12, without their annotations.

use serde_json::{Value, json};

use crate::normalize::write_assertions;
use crate::{Graph, Id, Json, Subschema};

impl<V: Json> Subschema<V> {
    /// Returns its assertions as a schema. `write_child` gets each child, and whether that applies
    /// to the same value. Returns `None` if it does, or if `serde_json` would round a number.
    ///
    /// In the result, `format` is an annotation and `1.0` is an integer.
    pub fn export(&self, mut write_child: impl FnMut(Id, bool) -> Option<Value>) -> Option<Value> {
        if self.is_false() {
            return Some(json!({"not": {}}));
        }
        let write_exact =
            |value: &V| Some(value.to_serde()).filter(|json| V::from_serde(json) == *value);
        let mut schema = Value::from(write_assertions(self));
        if let Some(value) = &self.const_ {
            schema["const"] = write_exact(value)?;
        }
        if let Some(values) = &self.enum_ {
            schema["enum"] = values.iter().map(write_exact).collect::<Option<_>>()?;
        }
        for (keyword, number) in [
            ("minimum", &self.minimum),
            ("maximum", &self.maximum),
            ("exclusiveMinimum", &self.exclusive_minimum),
            ("exclusiveMaximum", &self.exclusive_maximum),
            ("multipleOf", &self.multiple_of),
        ] {
            if let Some(number) = number {
                schema[keyword] = write_exact(&V::from_number(number.clone()))?;
            }
        }
        let format = self.asserted_format.map(|format| ("format", format.as_str()));
        for (keyword, text) in
            self.pattern.as_deref().map(|it| ("pattern", it)).into_iter().chain(format)
        {
            schema[keyword] = text.into();
        }

        for (keyword, child, is_in_place) in [
            ("not", self.not, true),
            ("if", self.if_, true),
            ("then", self.then, true),
            ("else", self.else_, true),
            ("items", self.items, false),
            ("contains", self.contains.map(|contains| contains.schema), false),
            ("unevaluatedItems", self.unevaluated_items, false),
            ("additionalProperties", self.additional_properties, false),
            ("propertyNames", self.property_names, false),
            ("unevaluatedProperties", self.unevaluated_properties, false),
        ] {
            if let Some(child) = child {
                schema[keyword] = write_child(child, is_in_place)?;
            }
        }
        for (keyword, children) in
            [("properties", &self.properties), ("patternProperties", &self.pattern_properties)]
        {
            for (name, child) in children {
                schema[keyword][name] = write_child(*child, false)?;
            }
        }
        // A dependent schema is written as a condition, which earlier drafts understand too.
        let mut conditions = Vec::new();
        for (name, child) in &self.dependent_schemas {
            let condition = json!({"type": "object", "required": [name]});
            conditions.push(json!({"if": condition, "then": write_child(*child, true)?}));
        }
        let conjuncts = self.reference.iter().chain(&self.all_of).copied().collect();
        for (keyword, children, is_in_place, extra) in [
            ("allOf", &conjuncts, true, conditions),
            ("anyOf", &self.any_of, true, Vec::new()),
            ("oneOf", &self.one_of, true, Vec::new()),
            ("prefixItems", &self.prefix_items, false, Vec::new()),
        ] {
            if children.len() + extra.len() > 0 {
                let children = children.iter().map(|child| write_child(*child, is_in_place));
                schema[keyword] =
                    children.chain(extra.into_iter().map(Some)).collect::<Option<_>>()?;
            }
        }
        Some(schema)
    }
}

impl<V: Json> Graph<V> {
    /// [Exports](Subschema::export) `id` with the subschemas that are written inside it.
    /// `write_target` supplies the targets of references.
    pub fn inline_subschema(
        &self,
        id: Id,
        write_target: &dyn Fn(Id) -> Option<Value>,
    ) -> Option<Value> {
        let parent = &self[id];
        parent.export(|child, _| {
            let is_nested = self[child]
                .pointer
                .strip_prefix(&parent.pointer)
                .is_some_and(|it| it.starts_with('/'));
            match is_nested && parent.reference != Some(child) {
                true => self.inline_subschema(child, write_target),
                false => write_target(child),
            }
        })
    }
}
