//! Writes a graph as one document in draft 2020-12, for the `jsonschema` crate to compile.
//!
//! That crate reads patterns as Rust does, and numbers as doubles. So those assertions, and the
//! keywords that depend on them, are written as an [`Extension`] that its caller implements.

use serde_json::{Map, Value, json};

use crate::json::join_pointer;
use crate::{CountRange, Graph, Id, Json, Subschema, TypeSet};

/// The most subschemas, names and listed values that are copied in place of a reference.
const MAX_COPIED_SIZE: usize = 6;

/// A string counts once more for each this many bytes.
const BYTES_PER_SIZE_UNIT: usize = 64;

/// A custom keyword of the normalized document. Its value is the [`Id`] of its subschema.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// The bounds, `multipleOf`, draft 4's `integer`, `pattern` and `format`.
    Scalar,
    /// `const` and `enum`, where they contain a number.
    ListedValues,
    /// `patternProperties`, with the `additionalProperties` beside it.
    PatternProperties,
    /// `propertyNames`.
    PropertyNames,
    /// `unevaluatedProperties` and `unevaluatedItems`.
    Unevaluated,
}

impl Extension {
    /// Each extension with its keyword.
    pub const KEYWORDS: [(Self, &str); 5] = [
        (Self::Scalar, "x-scalar"),
        (Self::ListedValues, "x-listed-values"),
        (Self::PatternProperties, "x-pattern-properties"),
        (Self::PropertyNames, "x-property-names"),
        (Self::Unevaluated, "x-unevaluated"),
    ];

    fn is_required_by<V: Json>(self, subschema: &Subschema<V>) -> bool {
        match self {
            Self::Scalar => {
                subschema.constrains_numbers()
                    || subschema.requires_integer_literal()
                    || subschema.pattern.is_some()
                    || subschema.asserted_format.is_some()
            }
            Self::ListedValues => subschema
                .const_
                .iter()
                .chain(subschema.enum_.iter().flatten())
                .any(V::contains_number),
            Self::PatternProperties => !subschema.pattern_properties.is_empty(),
            Self::PropertyNames => subschema.property_names.is_some(),
            Self::Unevaluated => {
                subschema.unevaluated_properties.or(subschema.unevaluated_items).is_some()
            }
        }
    }
}

/// A graph as a document whose root stands for the graph's entry.
#[derive(Debug)]
pub struct Normalized {
    /// The document. It has only local `$ref`s.
    pub document: Value,
    /// The URI fragment of each subschema in it, by its id, without percent-encoding.
    pub fragments: Vec<String>,
}

impl<V: Json> Graph<V> {
    /// The graph as a document in draft 2020-12 with [`Extension`]s.
    pub fn normalize(&self) -> Normalized {
        let mut writer = Writer {
            graph: self,
            fragments: vec![String::new(); self.subschemas.len()],
            is_shared: vec![false; self.subschemas.len()],
            is_copying: false,
        };
        writer.is_shared[self.entry] = true;
        let mut has_parent = vec![false; self.subschemas.len()];
        for (parent, subschema) in self.subschemas.iter().enumerate() {
            // Subschemas are written in the order of their ids, so only an earlier one can inline.
            let shared = subschema.children().filter(|child| {
                std::mem::replace(&mut has_parent[*child], true) || *child <= parent
            });
            shared.chain(subschema.reference).for_each(|id| writer.is_shared[id] = true);
        }
        let mut definitions = Map::new();
        for id in 0..self.subschemas.len() {
            if writer.fragments[id].is_empty() {
                definitions
                    .insert(id.to_string(), writer.write_subschema(id, format!("#/$defs/{id}")));
            }
        }
        let document = json!({"$ref": writer.fragments[self.entry], "$defs": definitions});
        Normalized { document, fragments: writer.fragments }
    }
}

struct Writer<'a, V: Json> {
    graph: &'a Graph<V>,
    /// Empty for a subschema that is not written yet.
    fragments: Vec<String>,
    /// Whether a subschema is written under `$defs`. The others are inlined, which validates faster.
    is_shared: Vec<bool>,
    /// Whether it writes a copy of a shared subschema, which gets no entry in `fragments`.
    is_copying: bool,
}

impl<V: Json> Writer<'_, V> {
    fn write_child(&mut self, id: Id, fragment: String) -> Value {
        if self.is_shared[id] {
            self.write_reference(id)
        } else {
            self.write_subschema(id, fragment)
        }
    }

    /// A reference costs the engine as much as a keyword does, so a small target is copied.
    fn write_reference(&mut self, id: Id) -> Value {
        let mut remaining_size = MAX_COPIED_SIZE;
        if !fits_size(self.graph, id, &mut remaining_size) {
            return json!({"$ref": format!("#/$defs/{id}")});
        }
        let was_copying = std::mem::replace(&mut self.is_copying, true);
        let copy = self.write_subschema(id, String::new());
        self.is_copying = was_copying;
        copy
    }

    fn write_subschema(&mut self, id: Id, fragment: String) -> Value {
        let subschema = &self.graph[id];
        if !self.is_copying {
            self.fragments[id].clone_from(&fragment);
        }
        if subschema.is_false() {
            return false.into();
        }
        let mut keywords = write_assertions(subschema);
        for (extension, name) in Extension::KEYWORDS {
            keywords.extend(extension.is_required_by(subschema).then(|| (name.into(), id.into())));
        }
        let has_patterns = Extension::PatternProperties.is_required_by(subschema);
        for (name, child) in [
            ("not", subschema.not),
            ("if", subschema.if_),
            ("then", subschema.then),
            ("else", subschema.else_),
            ("items", subschema.items),
            ("contains", subschema.contains.map(|contains| contains.schema)),
            ("additionalProperties", subschema.additional_properties.filter(|_| !has_patterns)),
        ] {
            keywords.extend(
                child.map(|id| (name.into(), self.write_child(id, format!("{fragment}/{name}")))),
            );
        }
        for (name, children) in [
            ("allOf", &subschema.all_of),
            ("anyOf", &subschema.any_of),
            ("oneOf", &subschema.one_of),
            ("prefixItems", &subschema.prefix_items),
        ] {
            if !children.is_empty() {
                let write = |(index, id): (usize, &Id)| {
                    self.write_child(*id, format!("{fragment}/{name}/{index}"))
                };
                keywords.insert(name.into(), children.iter().enumerate().map(write).collect());
            }
        }
        for (name, children) in [
            ("properties", &subschema.properties),
            ("dependentSchemas", &subschema.dependent_schemas),
        ] {
            if !children.is_empty() {
                let parent = format!("{fragment}/{name}");
                let write = |(member, id): (&String, &Id)| {
                    (member.clone(), self.write_child(*id, join_pointer(&parent, member)))
                };
                keywords.insert(name.into(), children.iter().map(write).collect());
            }
        }
        match subschema.reference {
            Some(target) if keywords.is_empty() => return self.write_reference(target),
            target => {
                keywords.extend(target.map(|id| ("$ref".into(), format!("#/$defs/{id}").into())))
            }
        }
        keywords.into()
    }
}

/// Subtracts from `remaining_size` the subschemas, names and listed values that `id` leads to, and
/// returns whether it was enough. It never is for a cycle, or for a listed array or object.
fn fits_size<V: Json>(graph: &Graph<V>, id: Id, remaining_size: &mut usize) -> bool {
    let subschema = &graph[id];
    let measure_text = |text: &str| 1 + text.len() / BYTES_PER_SIZE_UNIT;
    let measure_value = |value: &V| match value.get_type() {
        TypeSet::ARRAY | TypeSet::OBJECT => MAX_COPIED_SIZE,
        _ => value.to_serde().as_str().map_or(1, measure_text),
    };
    let values = subschema.const_.iter().chain(subschema.enum_.iter().flatten()).map(measure_value);
    let dependencies =
        subschema.dependent_required.iter().flat_map(|(name, others)| others.iter().chain([name]));
    let names = subschema.required.iter().chain(dependencies).map(|name| measure_text(name));
    let keys = subschema.properties.keys().chain(subschema.dependent_schemas.keys());
    let key_sizes = keys.map(|name| name.len() / BYTES_PER_SIZE_UNIT).take(MAX_COPIED_SIZE);
    let size = 1 + values.chain(names).take(MAX_COPIED_SIZE).chain(key_sizes).sum::<usize>();
    remaining_size.checked_sub(size).is_some_and(|rest| {
        *remaining_size = rest;
        subschema.children().all(|child| fits_size(graph, child, remaining_size))
    })
}

/// The assertions that need no [`Extension`].
pub(crate) fn write_assertions<V: Json>(subschema: &Subschema<V>) -> Map<String, Value> {
    let mut keywords = Map::new();
    let mut insert =
        |name: &str, value: Option<Value>| keywords.extend(value.map(|value| (name.into(), value)));
    let type_names: Vec<_> = subschema.types.names().collect();
    insert(
        "type",
        match type_names[..] {
            _ if subschema.types == TypeSet::ALL => None,
            [name] => Some(name.into()),
            _ => Some(type_names.into()),
        },
    );
    if !Extension::ListedValues.is_required_by(subschema) {
        insert("const", subschema.const_.as_ref().map(V::to_serde));
        insert(
            "enum",
            subschema.enum_.as_ref().map(|values| values.iter().map(V::to_serde).collect()),
        );
    }
    let contains_count = subschema.contains.map(|contains| contains.count);
    for (noun, range, default_minimum) in [
        ("Length", Some(subschema.length), 0),
        ("Items", Some(subschema.item_count), 0),
        ("Properties", Some(subschema.member_count), 0),
        ("Contains", contains_count, 1),
    ] {
        let Some(CountRange { minimum, maximum }) = range else { continue };
        insert(&format!("min{noun}"), (minimum != default_minimum).then(|| minimum.into()));
        insert(&format!("max{noun}"), maximum.map(Value::from));
    }
    insert("uniqueItems", subschema.unique_items.then(|| true.into()));
    insert(
        "required",
        (!subschema.required.is_empty()).then(|| subschema.required.iter().cloned().collect()),
    );
    let dependencies = subschema.dependent_required.iter();
    let dependencies =
        dependencies.map(|(name, names)| (name.clone(), names.iter().cloned().collect::<Value>()));
    insert(
        "dependentRequired",
        (!subschema.dependent_required.is_empty()).then(|| dependencies.collect()),
    );
    keywords
}
