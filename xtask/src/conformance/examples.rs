//! Documents from the examples inside a schema, or beside it in an OpenAPI document.

use std::collections::BTreeMap;

use trueform_core::validate::Graph;
use trueform_core::{Map, Value, pointer};
use trueform_schema::{Id, Json as _, TypeSet};

/// How deep below a record the examples of members are used.
const MAX_DEPTH: usize = 3;

/// Returns the examples of the media types and parameters in `document`, by the pointer of their schema.
pub(super) fn collect_payload_examples(document: &Value) -> BTreeMap<String, Vec<Value>> {
    let (mut examples, mut pending) = (BTreeMap::new(), vec![(String::new(), document)]);
    while let Some((parent, value)) = pending.pop() {
        if value.get("schema").is_some() {
            let named = value["examples"].members().filter_map(|(_, example)| {
                let shared = example["$ref"].as_str().and_then(|it| it.strip_prefix('#'));
                let find = |target| pointer::steps(target).fold(document, |it, step| &it[&*step]);
                shared.map_or(example, find).get("value")
            });
            let values: Vec<_> = value.get("example").into_iter().chain(named).cloned().collect();
            let target = value["schema"]["$ref"].as_str().and_then(|it| it.strip_prefix('#'));
            let key = target.map_or_else(|| pointer::member(&parent, "schema"), String::from);
            examples.entry(key).or_insert_with(Vec::new).extend(values);
        }
        let items = value.items().iter().enumerate();
        pending.extend(items.map(|(index, item)| (format!("{parent}/{index}"), item)));
        pending.extend(value.members().map(|(name, it)| (pointer::member(&parent, name), it)));
    }
    examples
}

/// Returns the examples of the subschema `id`, and one value that is composed of those of its members.
pub(super) fn list_examples(graph: &Graph, id: Id) -> Vec<Value> {
    let conjuncts = graph.collect_conjuncts([id]).into_iter();
    let examples = conjuncts.flat_map(|id| graph[id].annotations.examples.clone());
    examples.chain([compose_value(graph, vec![id], 0).0]).collect()
}

/// Returns a value for the conjunction of `ids`, and whether it contains an example. It has each member
/// that is required or has an example, and need not be valid.
fn compose_value(graph: &Graph, mut ids: Vec<Id>, depth: usize) -> (Value, bool) {
    let conjuncts = graph.collect_conjuncts(ids.clone()).into_iter().map(|id| &graph[id]);
    ids.extend(conjuncts.filter_map(|it| it.one_of.first().or(it.any_of.first())));
    let subschemas: Vec<_> =
        graph.collect_conjuncts(ids).into_iter().map(|id| &graph[id]).collect();
    let example = subschemas.iter().find_map(|it| it.annotations.examples.first());
    if let Some(example) = example.filter(|_| depth > 0) {
        return (example.clone(), true);
    }
    if let Some(listed) = subschemas.iter().find_map(|it| it.get_listed_values()?.first()) {
        return (listed.clone(), false);
    }
    let types = subschemas.iter().fold(TypeSet::ALL, |types, it| types & it.types);
    if types.contains(TypeSet::OBJECT) {
        let (mut members, mut has_example) = (Map::new(), false);
        let names = subschemas.iter().flat_map(|it| it.properties.keys());
        for name in names.filter(|_| depth < MAX_DEPTH) {
            let ids = subschemas.iter().filter_map(|it| it.properties.get(name).copied());
            let (value, is_example) = compose_value(graph, ids.collect(), depth + 1);
            if is_example || subschemas.iter().any(|it| it.required.contains(name)) {
                members.insert(name.as_str().into(), value);
                has_example |= is_example;
            }
        }
        return (members.into(), has_example);
    }
    if types.contains(TypeSet::ARRAY) {
        let ids: Vec<_> = subschemas.iter().filter_map(|it| it.get_item_schema(0)).collect();
        let item = (depth < MAX_DEPTH).then(|| compose_value(graph, ids, depth + 1));
        let has_example = item.as_ref().is_some_and(|(_, is_example)| *is_example);
        return (item.into_iter().map(|(value, _)| value).collect(), has_example);
    }
    let scalars: [Value; 3] = ["1".into(), 1.into(), true.into()];
    (scalars.into_iter().find(|it| types.contains(it.get_type())).unwrap_or_default(), false)
}
