//! Finds schemas under members that are not keywords, as in an AsyncAPI document. A comparison does
//! not reach those.

use std::collections::{BTreeMap, HashSet};

use trueform_core::{Value, pointer};
use trueform_schema::document::BUNDLE_MEMBER;
use trueform_schema::{DocumentKind, Json, keywords};

use super::Schema;
use crate::Error;

impl Schema {
    /// Fails if neither it nor `other` asserts anything, and they differ in unknown members that hold objects.
    pub(crate) fn ensure_equal_unknown_members(&self, other: &Self) -> Result<(), Error> {
        let schemas = [self, other];
        if !schemas.iter().all(|it| it.graph().asserts_nothing(it.graph().entry())) {
            return Ok(());
        }
        let members = schemas.map(Self::collect_unknown_members);
        for (side, schema) in schemas.into_iter().enumerate() {
            let changed = members[side].iter().filter(|(key, (_, value))| {
                members[1 - side].get(*key).is_none_or(|(_, other)| other != value)
            });
            let pointers =
                changed.flat_map(|(_, (pointer, value))| list_schema_pointers(pointer, value));
            let fragments = Vec::from_iter(pointers.map(|it| it.replace('%', "%25")));
            if !fragments.is_empty() {
                return Err(Error::NoAssertions { location: schema.location.clone(), fragments });
            }
        }
        Ok(())
    }

    /// Returns the unknown members that hold objects, in the entry and in the definitions that assert
    /// nothing. Each has its pointer and its value, under its pointer relative to the entry.
    fn collect_unknown_members(&self) -> BTreeMap<String, (String, &Value)> {
        let graph = self.graph();
        let entry = &graph[graph.entry()];
        let (mut members, mut visited) = (BTreeMap::new(), HashSet::new());
        let mut pending = vec![graph.entry()];
        while let Some(id) = pending.pop() {
            let subschema = &graph[id];
            let is_schema = graph.kind() == DocumentKind::Schema || !subschema.pointer.is_empty();
            if !is_schema
                || !subschema.is_in_document()
                || !visited.insert(id)
                || !graph.asserts_nothing(id)
            {
                continue;
            }
            pending.extend(
                subschema
                    .definitions
                    .iter()
                    .map(|(_, id)| *id)
                    .chain(subschema.in_place_children()),
            );
            let value = pointer::steps(&subschema.pointer).try_fold(
                &self.bundle.document,
                |parent, step| {
                    parent
                        .get(&step)
                        .or_else(|| parent.as_array()?.get(step.parse::<usize>().ok()?))
                },
            );
            for (name, value) in value.into_iter().flat_map(Json::members) {
                // Beside definitions or inside one, `x-` marks a vendor's annotation.
                let is_annotation = name.starts_with("x-")
                    && (id != graph.entry() || !entry.definitions.is_empty());
                let is_known = is_annotation
                    || name == BUNDLE_MEMBER
                    || keywords::find_in_any_draft(name).is_some();
                if !is_known
                    && Json::items(value).iter().chain([value]).any(|it| it.as_object().is_some())
                {
                    let pointer = pointer::member(&subschema.pointer, name);
                    let key = pointer.strip_prefix(&entry.pointer).unwrap_or(&pointer).to_owned();
                    members.insert(key, (pointer, value));
                }
            }
        }
        members
    }
}

/// Returns the pointers of the outermost objects in `value` that have an assertion, or else `root_pointer`.
fn list_schema_pointers(root_pointer: &str, value: &Value) -> Vec<String> {
    let is_assertion =
        |name| keywords::find_in_any_draft(name).is_some_and(|it| it.affects_validity());
    let (mut pointers, mut pending) = (Vec::new(), vec![(root_pointer.to_owned(), value)]);
    while let Some((parent, value)) = pending.pop() {
        if Json::members(value).any(|(name, _)| is_assertion(name)) {
            pointers.push(parent);
            continue;
        }
        pending.extend(Json::members(value).map(|(name, it)| (pointer::member(&parent, name), it)));
        pending.extend(
            Json::items(value)
                .iter()
                .enumerate()
                .map(|(index, it)| (format!("{parent}/{index}"), it)),
        );
    }
    pointers.reverse();
    if pointers.is_empty() { vec![root_pointer.into()] } else { pointers }
}
