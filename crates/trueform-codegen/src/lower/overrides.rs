//! Resolves the options that name parts of the schema: `only`, `rename`, `replace` and `formats`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use trueform_core::Value;
use trueform_core::message::hint;
use trueform_load::Schema;

use super::locations::Locations;
use crate::error::Error;
use crate::identifier::{is_type_name, to_snake_case};
use crate::ir::{Graph, Id, Subschema, TypeSet};
use crate::options::{Options, is_rust_type};

#[derive(Default)]
pub(super) struct Overrides<'a> {
    /// The subschemas that the option `only` selects, if it is set.
    pub(super) only: Option<BTreeSet<Id>>,
    pub(super) type_names: HashMap<Id, &'a str>,
    /// Subschemas that were given the name of an identical one, each with that one.
    pub(super) duplicates: HashMap<Id, Id>,
    pub(super) replacements: HashMap<Id, Replacement>,
    /// The entries of `rename` whose keys are no location.
    pub(super) type_renames: BTreeMap<String, String>,
    /// The entry of `rename` for each field and variant.
    member_names: HashMap<Target, (&'a String, &'a String)>,
    /// The keys of those entries that have not been looked up.
    unused_keys: RefCell<BTreeSet<&'a String>>,
}

/// A field or a variant.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Target {
    /// The entry of `properties`, or the branch of a union.
    Subschema(Id),
    /// A value in the `enum` of this subschema.
    Value(Id, Value),
}

/// A user's type for the values of a subschema.
#[derive(Clone)]
pub(super) struct Replacement {
    pub(super) path: String,
    /// The JSON types that it applies to, if it is for a `format`.
    pub(super) format_types: Option<TypeSet>,
}

impl<'a> Overrides<'a> {
    /// `names` has the name of the root, and of each definition and file.
    pub(super) fn resolve(
        schema: &Schema,
        options: &'a Options,
        names: &BTreeMap<Id, String>,
    ) -> Result<Self, Error> {
        let (graph, mut overrides) = (schema.graph(), Self::default());
        overrides.add_annotated_replacements(graph, options)?;
        if options.only.len() + options.renames.len() + options.replacements.len() == 0 {
            return Ok(overrides);
        }
        let locations = Locations::new(schema, names);
        for key in &options.only {
            // The definitions of an operation start with its id, and that of a CRD ends with its version.
            let is_selected = |name: &String| {
                name.starts_with(&format!("{key} ")) || name.ends_with(&format!(" {key}"))
            };
            let mut ids =
                Vec::from_iter(names.iter().filter(|it| is_selected(it.1)).map(|it| *it.0));
            if ids.is_empty() || locations.find(key).is_some() {
                ids = vec![locations.require("only", key)?[0]];
            }
            overrides.only.get_or_insert_default().extend(ids);
        }
        for (key, path) in &options.replacements {
            let replacement = Replacement { path: path.clone(), format_types: None };
            let ids = locations.require("replace", key)?;
            overrides.replacements.extend(ids.iter().map(|id| (*id, replacement.clone())));
        }
        let mut ids_by_name = BTreeMap::<&String, Vec<Id>>::new();
        for (key, name) in &options.renames {
            let is_field = name.starts_with(|c: char| c.is_ascii_lowercase());
            if !(is_type_name(name) || is_field && to_snake_case(name) == *name) {
                let reason = "it is not a valid name for a type, a field or a variant";
                return Err(Error::InvalidOption { option: "rename", value: name.clone(), reason });
            }
            let target = match locations.find_enum_value(graph, key) {
                Some((id, value)) if !is_field => Target::Value(id, value),
                _ if !is_field && !key.contains('#') && locations.find(key).is_none() => {
                    overrides.type_renames.insert(key.clone(), name.clone());
                    continue;
                }
                _ => match locations.require("rename", key)?[0] {
                    id if is_field && is_branch(graph, id) => {
                        let (value, reason) =
                            (name.clone(), "a variant needs an uppercase initial");
                        return Err(Error::InvalidOption { option: "rename", value, reason });
                    }
                    id if is_field || is_branch(graph, id) => Target::Subschema(id),
                    id => {
                        ids_by_name.entry(name).or_default().push(id);
                        continue;
                    }
                },
            };
            overrides.member_names.insert(target, (key, name));
            overrides.unused_keys.get_mut().insert(key);
        }
        for (name, mut ids) in ids_by_name {
            // A definition is preferred, because it stays a record.
            ids.sort_by_key(|id| !names.contains_key(id));
            ids.dedup();
            if let Some(id) = ids[1..].iter().find(|id| !are_identical(graph, ids[0], **id)) {
                let value = format!("#{}", graph[*id].pointer);
                let reason =
                    "its assertions differ from those of another schema with the same new name";
                return Err(Error::InvalidOption { option: "rename", value, reason });
            }
            overrides.type_names.insert(ids[0], name);
            overrides.duplicates.extend(ids[1..].iter().map(|id| (*id, ids[0])));
        }
        for (duplicate, original) in &overrides.duplicates {
            let replacement = overrides.replacements.get(duplicate).cloned();
            overrides.replacements.extend(replacement.map(|it| (*original, it)));
            if let Some(ids) = overrides.only.as_mut().filter(|ids| ids.contains(duplicate)) {
                ids.insert(*original);
            }
        }
        Ok(overrides)
    }

    /// Adds the replacements for `format` and `x-rust-type`.
    fn add_annotated_replacements(
        &mut self,
        graph: &Graph,
        options: &Options,
    ) -> Result<(), Error> {
        let subschemas =
            || graph.subschemas().iter().enumerate().filter(|it| it.1.is_in_document());
        let formats = || subschemas().filter_map(|it| it.1.annotations.format.as_deref());
        if let Some(key) = options.format_types.keys().find(|key| formats().all(|it| it != *key)) {
            let hint = hint(key, formats());
            return Err(Error::UnmatchedOption { option: "formats", key: key.clone(), hint });
        }
        let mut unused_crates = BTreeSet::from_iter(&options.rust_type_crates);
        for (id, subschema) in subschemas() {
            let format = subschema.annotations.format.as_ref();
            if let Some(path) = format.and_then(|it| options.format_types.get(it)) {
                let is_string = subschema.types.contains(TypeSet::STRING);
                let types = if is_string { TypeSet::STRING } else { TypeSet::NUMBER };
                let replacement = Replacement { path: path.clone(), format_types: Some(types) };
                self.replacements.insert(id, replacement);
            }
            if let Some((name, path)) = find_rust_type(subschema, options)? {
                unused_crates.remove(name);
                self.replacements.insert(id, Replacement { path, format_types: None });
            }
        }
        unused_crates.first().map_or(Ok(()), |key| {
            let (key, hint) = (key.to_string(), String::new());
            Err(Error::UnmatchedOption { option: "rust_type_crates", key, hint })
        })
    }

    /// Returns the new name of the first of `targets` that has one, or else an empty string.
    pub(super) fn get_identifier(&self, targets: impl IntoIterator<Item = Target>) -> String {
        let entry = targets.into_iter().find_map(|target| self.member_names.get(&target));
        entry.map_or_else(String::new, |(key, name)| {
            self.unused_keys.borrow_mut().remove(key);
            name.to_string()
        })
    }

    /// Fails if an entry of `rename` did not reach a field or a variant.
    pub(super) fn ensure_used(&self) -> Result<(), Error> {
        self.unused_keys.borrow().first().map_or(Ok(()), |key| {
            let reason = "that location becomes no field and no variant";
            Err(Error::InvalidOption { option: "rename", value: key.to_string(), reason })
        })
    }
}

/// Returns the crate and the type of the `x-rust-type` of `subschema`, if `options` list that crate.
fn find_rust_type<'o>(
    subschema: &Subschema,
    options: &'o Options,
) -> Result<Option<(&'o String, String)>, Error> {
    let Some(value) = &subschema.annotations.rust_type else { return Ok(None) };
    let is_named = |name: &&String| value["crate"].as_str() == Some(name);
    let Some(name) = options.rust_type_crates.iter().find(is_named) else { return Ok(None) };
    let path = value["path"].as_str().unwrap_or_default();
    // The schema must not be able to write anything but a path into that crate.
    let is_in_crate = path.starts_with(&format!("{}::", name.replace('-', "_")))
        && path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_:".contains(&byte));
    let reason = match value["parameters"].as_array() {
        _ if !is_in_crate || !is_rust_type(path) => "this `x-rust-type` is no path into its crate",
        Some([_, ..]) => "this `x-rust-type` has parameters; name its type with `replace`",
        _ => return Ok(Some((name, path.into()))),
    };
    let value = format!("#{}", subschema.pointer);
    match options.replacements.contains_key(&value) {
        true => Ok(None),
        false => Err(Error::InvalidOption { option: "rust_type_crates", value, reason }),
    }
}

fn is_branch(graph: &Graph, id: Id) -> bool {
    let parent = graph[id].pointer.rsplitn(3, '/').nth(2).and_then(|pointer| graph.find(pointer));
    parent.is_some_and(|it| graph[it].any_of.contains(&id) || graph[it].one_of.contains(&id))
}

fn are_identical(graph: &Graph, left: Id, right: Id) -> bool {
    let describe = |id| graph.inline_subschema(id, &|target| Some(target.into()));
    graph[left].draft == graph[right].draft
        && describe(left).is_some_and(|left| Some(left) == describe(right))
}
