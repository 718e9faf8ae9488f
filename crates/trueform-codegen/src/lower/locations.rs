//! Finds the subschemas that the key of an option names.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use trueform_core::Value;
use trueform_core::message::hint;
use trueform_load::Schema;

use crate::error::Error;
use crate::identifier::to_type_name;
use crate::ir::{Graph, Id};

/// The subschemas by each key that an option can have for them.
pub(super) struct Locations(BTreeMap<String, Vec<Id>>);

impl Locations {
    pub(super) fn new(schema: &Schema, names: &BTreeMap<Id, String>) -> Self {
        let (graph, mut ids) = (schema.graph(), BTreeMap::<_, Vec<_>>::new());
        for (id, subschema) in graph.subschemas().iter().enumerate() {
            if !subschema.is_in_document() {
                continue;
            }
            let (file_name, pointer) = schema.origin(&subschema.pointer);
            let in_root = schema.is_in_root(&subschema.pointer).then(|| format!("#{pointer}"));
            for key in in_root.into_iter().chain([format!("{file_name}#{pointer}")]) {
                ids.entry(key).or_default().push(id);
            }
        }
        // Of several definitions with one name, that in the first file is meant.
        let mut named = Vec::from_iter(names);
        named
            .sort_by_key(|(id, _)| (!schema.is_in_root(&graph[**id].pointer), **id == Graph::ROOT));
        for (id, name) in named {
            let copies = ids.get(&format!("#{}", graph[*id].pointer)).cloned();
            ids.entry(name.clone()).or_insert(copies.unwrap_or(vec![*id]));
        }
        Self(ids)
    }

    pub(super) fn find(&self, key: &str) -> Option<&[Id]> {
        let decoded = || self.0.get(&*percent_decode_str(key).decode_utf8_lossy());
        let by_type_name = || {
            let is_match = |it: &&String| !it.contains('#') && to_type_name(it) == key;
            self.0.get(self.0.keys().find(is_match)?)
        };
        self.0.get(key).or_else(decoded).or_else(by_type_name).map(Vec::as_slice)
    }

    pub(super) fn require(&self, option: &'static str, key: &str) -> Result<&[Id], Error> {
        self.find(key).ok_or_else(|| {
            let hint = hint(key, self.0.keys().map(String::as_str));
            Error::UnmatchedOption { option, key: key.into(), hint }
        })
    }

    /// Resolves a `key` that ends in `/enum/INDEX`.
    pub(super) fn find_enum_value(&self, graph: &Graph, key: &str) -> Option<(Id, Value)> {
        let (parent, index) = key.rsplit_once("/enum/")?;
        let id = self.find(parent)?[0];
        Some((id, graph[id].enum_.as_ref()?.get(index.parse::<usize>().ok()?)?.clone()))
    }
}
