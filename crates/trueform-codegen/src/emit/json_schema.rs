//! The schema of each type, for schemars. All are in draft 2020-12, whatever the source is, and a
//! `$ref` in them is the name of a type, which core resolves.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use trueform_core::Value;

use super::choices::{ChoiceView, list_choices};
use super::code::format_list;
use super::types::list_kinds;
use crate::ir::{Graph, Id, TypeSet};
use crate::model::{
    Bounds, Builtin, Definition, Generic, Member, Model, Object, Role, Shape, Tagged, Type,
};

/// Limits on the checks of one type. They also end those that contain themselves.
const MAX_CHECK_BYTES: usize = 64 << 10;
const MAX_CHECK_DEPTH: usize = 32;

pub(super) struct Exporter<'a> {
    model: &'a Model,
    graph: &'a Graph,
    /// The schema of each type so far, by its name.
    schemas: Json,
    /// The Rust paths of the types that the current one refers to.
    references: BTreeSet<String>,
    /// How many more bytes the checks of all types may take.
    check_budget: usize,
}

impl<'a> Exporter<'a> {
    pub(super) fn new(model: &'a Model, graph: &'a Graph, check_budget: usize) -> Self {
        Self { model, graph, schemas: json!({}), references: BTreeSet::new(), check_budget }
    }

    /// Adds the schema of `definition`, and returns the item that gives it to schemars.
    pub(super) fn export(&mut self, Definition { name, shape, hint, .. }: &Definition) -> String {
        let mut schema = self.export_shape(shape);
        // MCP requires the root of an object's schema to state its type.
        if self.is_object(shape) {
            schema["type"] = "object".into();
        }
        self.schemas[name] = add_description(schema, hint.docs.as_deref());
        format!(
            "#[cfg(feature = \"schemars\")]
            trueform_core::__private::impl_json_schema!({name}, super::DEFINITIONS, [{}]);",
            format_list(std::mem::take(&mut self.references), 61),
        )
    }

    pub(super) fn into_json(mut self) -> String {
        // The order must not depend on the features of serde_json.
        self.schemas.sort_all_objects();
        format!("{:#}\n", self.schemas)
    }

    fn export_shape(&mut self, shape: &Shape) -> Json {
        match shape {
            Shape::Alias(ty) | Shape::Newtype(ty) => self.export_type(ty),
            Shape::Checked(ty, check) => {
                let (mut schema, budget) = (self.export_type(ty), self.check_budget);
                let floor = budget.saturating_sub(MAX_CHECK_BYTES);
                let checks = check.subschemas.iter().map(|id| self.export_check(*id, 0, floor));
                // Where the checks cannot be exported, the schema has only the shape.
                if let Some(checks) = checks.collect::<Option<Json>>()
                    && let Some(rest) = budget.checked_sub(format!("{checks:#}").len())
                {
                    (schema["x-checks"], self.check_budget) = (checks, rest);
                }
                schema
            }
            Shape::Text(text) => {
                let patterns = text.patterns.iter().map(|it| &it.source).chain(&text.regexes);
                let formats = text.formats.iter().map(|format| json!({"format": format.as_str()}));
                let schema = add_length(json!({"type": "string"}), "Length", text.length);
                patterns
                    .map(|pattern| json!({"pattern": pattern}))
                    .chain(formats)
                    .fold(schema, conjoin)
            }
            Shape::Number(ty, limits) => {
                let limits = limits
                    .iter()
                    .map(|it| json!({it.0.keyword(): serde_json::Number::from(&it.1)}));
                limits.fold(self.export_type(ty), conjoin)
            }
            Shape::Enumeration(enumeration) => {
                let values: Json = enumeration.values().cloned().collect();
                let is_exact = Value::try_from(values.clone()).ok()
                    == Some(enumeration.values().cloned().collect());
                match enumeration.unlisted_min_length {
                    Some(min) => add_length(
                        json!({"type": "string", "examples": values}),
                        "Length",
                        Bounds { min, max: None },
                    ),
                    None if enumeration.has_only_strings() => {
                        json!({"type": "string", "enum": values})
                    }
                    None if is_exact => json!({"enum": values}),
                    None => json!({}),
                }
            }
            Shape::Struct(object) => {
                let schema = self.export_object(object, None);
                match &Vec::from_iter(list_choices(object).iter().map(export_choice))[..] {
                    [] => schema,
                    [only] => conjoin(schema, only.clone()),
                    several => conjoin(schema, json!({"allOf": several})),
                }
            }
            Shape::Tagged(tagged) => self.export_tagged(tagged),
            Shape::Union(union) => {
                let branches = union.variants.iter().map(|it| self.export_type(&it.content.ty));
                let null = union.has_null.then(|| json!({"type": "null"}));
                json!({"anyOf": branches.chain(null).collect::<Json>()})
            }
        }
    }

    fn is_object(&self, shape: &Shape) -> bool {
        match shape {
            Shape::Struct(_) | Shape::Tagged(_) => true,
            Shape::Union(union) => {
                !union.has_null
                    && union.variants.iter().all(|it| it.content.types == TypeSet::OBJECT)
            }
            Shape::Enumeration(enumeration) => {
                enumeration.values().all(|it| it.as_object().is_some())
            }
            Shape::Alias(ty) | Shape::Newtype(ty) | Shape::Checked(ty, _) => {
                match ty.strip(Generic::Box) {
                    Type::Named(id) => self.is_object(&self.model.definitions[*id].shape),
                    Type::Bounded(inner, _) => inner.is(Generic::Map),
                    other => other.is(Generic::Map),
                }
            }
            Shape::Text(_) | Shape::Number(..) => false,
        }
    }

    fn export_type(&mut self, ty: &Type) -> Json {
        match ty {
            Type::Builtin(Builtin::Value) => json!({}),
            Type::Builtin(Builtin::Text) => json!({"type": "string"}),
            Type::Builtin(Builtin::Bool) => json!({"type": "boolean"}),
            Type::Builtin(Builtin::AnyInteger | Builtin::I64) => json!({"type": "integer"}),
            Type::Builtin(Builtin::U64) => json!({"type": "integer", "minimum": 0}),
            Type::Builtin(Builtin::NonZeroU64) => json!({"type": "integer", "minimum": 1}),
            Type::Builtin(Builtin::Narrow(integer)) => {
                json!({"type": "integer", "minimum": integer.min, "maximum": integer.max})
            }
            Type::Builtin(Builtin::Formatted(format)) => {
                json!({"type": "string", "format": format.as_str()})
            }
            Type::Builtin(builtin) => self.add_reference(format!("trueform_core::{builtin:?}")),
            Type::Named(id) => {
                self.add_reference(format!("super::{}", self.model.definitions[*id].name))
            }
            Type::Replaced(_, checker) => self.export_type(checker),
            Type::Except(types) => {
                let paths = list_kinds(*types)
                    .map(|it| format!("trueform_core::Except<trueform_core::kind::{it}>"));
                json!({"allOf": paths.map(|path| self.add_reference(path)).collect::<Json>()})
            }
            Type::Bounded(inner, bounds) => match (&**inner, self.export_type(inner)) {
                (Type::Generic(Generic::Map, _), schema) => {
                    add_length(schema, "Properties", *bounds)
                }
                (Type::Generic(..), schema) => add_length(schema, "Items", *bounds),
                (&Type::TEXT, schema) => add_length(schema, "Length", *bounds),
                (_, schema) => add_bounds(schema, "imum", *bounds, i64::MIN),
            },
            Type::Generic(generic, parameters) => {
                let mut all: Vec<_> = parameters.iter().map(|it| self.export_type(it)).collect();
                match generic {
                    Generic::Box | Generic::IntegerLiteral => all.remove(0),
                    Generic::Loose => json!({"anyOf": [all[0], {}]}),
                    Generic::Option if all[0]["type"].is_string() => {
                        all[0]["type"] = json!([all[0]["type"], "null"]);
                        all.remove(0)
                    }
                    Generic::Option => json!({"anyOf": [all[0], {"type": "null"}]}),
                    Generic::Vec => json!({"type": "array", "items": all[0]}),
                    Generic::Set => json!({"type": "array", "items": all[0], "uniqueItems": true}),
                    Generic::Tuple => {
                        json!({"type": "array", "prefixItems": all, "minItems": all.len(), "maxItems": all.len()})
                    }
                    Generic::Map if parameters[0] == Type::TEXT => {
                        json!({"type": "object", "additionalProperties": all[1]})
                    }
                    Generic::Map => {
                        json!({"type": "object", "propertyNames": all[0], "additionalProperties": all[1]})
                    }
                }
            }
        }
    }

    fn add_reference(&mut self, path: String) -> Json {
        self.references.insert(path.clone());
        json!({"$ref": path})
    }

    /// `tag_value` is given if `object` is a variant, whose shared members are described outside it.
    fn export_object(&mut self, object: &Object, tag_value: Option<&str>) -> Json {
        let is_outer = |member: &&Member| matches!(member.role, Role::Shared | Role::Tag);
        let mut schema = self.export_members(object.members.iter().filter(|it| !is_outer(it)));
        for member in object.members.iter().filter(is_outer) {
            let value =
                if member.role == Role::Tag { json!({"const": tag_value}) } else { json!({}) };
            schema["properties"][&member.name] = value;
        }
        for field in &object.pattern_fields {
            for pattern in &field.patterns {
                schema["patternProperties"][pattern] = self.export_type(&field.types[1]);
            }
        }
        match &object.extra {
            None => schema["additionalProperties"] = false.into(),
            Some([_, value]) if *value == Type::ANY => {}
            Some([_, value]) => schema["additionalProperties"] = self.export_type(value),
        }
        let map = object.extra.as_ref().or(object.pattern_fields.first().map(|it| &it.types));
        if let Some([key, _]) = map.filter(|[key, _]| *key != Type::TEXT) {
            let declared: Vec<_> = object.members.iter().map(|member| &member.name).collect();
            schema["propertyNames"] = json!({"anyOf": [self.export_type(key), {"enum": declared}]});
        }
        schema
    }

    fn export_members<'m>(&mut self, members: impl Iterator<Item = &'m Member> + Clone) -> Json {
        let mut schema = json!({"type": "object", "properties": {}});
        for member in members.clone() {
            let has_same_docs = |ty: &Type| matches!(ty, Type::Named(id) if self.model.definitions[*id].hint.docs == member.docs);
            let docs = member
                .docs
                .as_deref()
                .filter(|_| !member.ty.flatten(false).into_iter().any(has_same_docs));
            let property = &mut schema["properties"][&member.name];
            *property = add_description(self.export_type(&member.ty), docs);
            for (keyword, value) in
                [("const", &member.constant), ("default", &member.annotations.default)]
            {
                value.iter().for_each(|value| property[keyword] = value.clone().into());
            }
        }
        let required: Vec<_> = members.filter(|it| it.is_required).map(|it| &it.name).collect();
        if required.is_empty() { schema } else { conjoin(schema, json!({"required": required})) }
    }

    fn export_tagged(&mut self, tagged: &Tagged) -> Json {
        let mut schema = self.export_members(tagged.members_with(Role::Shared));
        schema["properties"][&tagged.tag] = json!({"type": "string"});
        let outer = tagged.variants[0].content.1.members.iter().filter(|it| it.role != Role::Own);
        schema["required"] = outer.filter(|it| it.is_required).map(|it| &*it.name).collect();
        let variants = tagged.variants.iter().map(|it| {
            add_description(
                self.export_object(&it.content.1, Some(&it.content.0)),
                it.docs.as_deref(),
            )
        });
        schema["oneOf"] = variants.collect();
        schema
    }

    /// Returns the assertions of `id`, unless they differ in 2020-12 or `check_budget` reaches
    /// `floor`. A failed attempt is charged too, which bounds the time.
    fn export_check(&mut self, id: Id, depth: usize, floor: usize) -> Option<Json> {
        let subschema = &self.graph[id];
        let is_portable = subschema.asserted_format.is_none() && subschema.is_in_document();
        (is_portable && depth < MAX_CHECK_DEPTH && self.check_budget > floor).then_some(())?;
        let own_bytes = subschema.export(|_, _| Some(0.into()))?.to_string().len();
        self.check_budget = self.check_budget.saturating_sub(16 + own_bytes);
        // A child for the same value is inlined, so that `unevaluated*` sees into it.
        subschema.export(|child, is_in_place| match self.model.subschema_types.get(&child) {
            Some(ty) if !is_in_place => Some(self.export_type(ty)),
            _ => self.export_check(child, depth + 1, floor),
        })
    }
}

fn export_choice(ChoiceView { choice, members, .. }: &ChoiceView<'_>) -> Json {
    let mut branches: Vec<_> = members.iter().map(|it| json!({"required": [it.name]})).collect();
    if !choice.is_required() {
        branches.push(json!({"not": {"anyOf": branches}}));
    }
    let keyword = if choice.is_exclusive() { "oneOf" } else { "anyOf" };
    json!({keyword: branches})
}

fn add_length(schema: Json, noun: &str, length: Bounds) -> Json {
    add_bounds(schema, noun, length, 0)
}

/// Adds the keywords `min{suffix}` and `max{suffix}`. The first is omitted if it is `default_min`.
fn add_bounds(mut schema: Json, suffix: &str, bounds: Bounds, default_min: i64) -> Json {
    for (prefix, bound) in
        [("min", Some(bounds.min).filter(|min| *min != default_min)), ("max", bounds.max)]
    {
        bound.into_iter().for_each(|bound| schema[format!("{prefix}{suffix}")] = bound.into());
    }
    schema
}

/// Returns a schema that asserts what both do.
fn conjoin(mut schema: Json, other: Json) -> Json {
    let Json::Object(keywords) = other else { return schema };
    if keywords.keys().any(|keyword| schema.get(keyword).is_some()) {
        return json!({"allOf": [schema, keywords]});
    }
    keywords.into_iter().for_each(|(keyword, value)| schema[keyword] = value);
    schema
}

fn add_description(mut schema: Json, docs: Option<&str>) -> Json {
    docs.into_iter().for_each(|docs| schema["description"] = docs.into());
    schema
}
