//! Repairs the deviations from the schema that speccoder's own reader accepts.

use std::sync::LazyLock;

use trueform_core::{codec, pointer, rules};

use super::{Repair, RepairKind};
use crate::{Bug, NextStep, Record, Value};

static SCHEMA: LazyLock<Value> = LazyLock::new(|| Bug::SCHEMA.parse().unwrap_or_default());

pub(super) fn bug(bug: &mut Value, at: &str, repairs: &mut Vec<Repair>) {
    visit(bug, &SCHEMA, at, repairs);
}

pub(super) fn step(step: &mut Value, at: &str, repairs: &mut Vec<Repair>) {
    definition(step, "NextStep", at, repairs);
}

fn definition(value: &mut Value, name: &str, at: &str, repairs: &mut Vec<Repair>) {
    visit(value, &SCHEMA["$defs"][name], at, repairs);
    let kind = match (name, value.as_str()) {
        ("Via", Some("cli" | "tui" | "dashboard")) => {
            *value = "terminal".into();
            Some(RepairKind::OldVia)
        }
        ("NextStep", _) => as_words(value),
        _ => None,
    };
    repairs.extend(kind.map(|kind| Repair::new(at, kind)));
}

/// Turns a step that is older or newer than the schema into one that is only shown.
fn as_words(step: &mut Value) -> Option<RepairKind> {
    let is_unlisted = codec::convert::<NextStep>(step).err()?.is(&rules::ENUM);
    let Value::Object(members) = step else { return None };
    let kind = match members.get("how").cloned() {
        None => RepairKind::OldStep,
        Some(how) if is_unlisted => {
            members.insert("original_how".into(), how);
            RepairKind::NewerStep
        }
        Some(_) => return None,
    };
    members.insert("how".into(), "words".into());
    Some(kind)
}

/// Follows `schema` through `value`. The schema is not recursive, so the depth is bounded.
fn visit(value: &mut Value, schema: &Value, at: &str, repairs: &mut Vec<Repair>) {
    if let Some(name) = schema["$ref"].as_str().and_then(|target| target.strip_prefix("#/$defs/")) {
        return definition(value, name, at, repairs);
    }
    match value {
        Value::Array(items) if !schema["items"].is_null() => {
            for (index, item) in items.iter_mut().enumerate() {
                visit(item, &schema["items"], &format!("{at}/{index}"), repairs);
            }
        }
        Value::Object(members) => {
            for (name, property) in schema["properties"].as_object().into_iter().flatten() {
                if let Some(member) = members.get_mut(name) {
                    visit(member, property, &pointer::member(at, name), repairs);
                } else if let Some(default) = default(schema, name) {
                    members.insert(name.clone(), default);
                    repairs.push(Repair::new(pointer::member(at, name), RepairKind::MissingMember));
                }
            }
        }
        _ => {}
    }
    if let Some(branch) = branches(schema).find(|branch| is_selected(branch, value)) {
        visit(value, branch, at, repairs);
    }
}

/// What speccoder reads where the required member `name` is missing.
fn default(object: &Value, name: &str) -> Option<Value> {
    object["required"].as_array()?.iter().find(|required| required.as_str() == Some(name))?;
    let property = &object["properties"][name];
    let types = property["type"].as_array().into_iter().flatten();
    let mut types = types.chain(branches(property).map(|branch| &branch["type"]));
    if types.any(|type_| type_.as_str() == Some("null")) {
        return Some(Value::Null);
    }
    let is_list_of_record = std::ptr::eq(object, &*SCHEMA) && !property["items"].is_null();
    property.get("default").cloned().or(is_list_of_record.then(|| Vec::new().into()))
}

fn branches(schema: &Value) -> impl Iterator<Item = &Value> {
    ["oneOf", "anyOf"].into_iter().filter_map(|keyword| schema[keyword].as_array()).flatten()
}

/// Whether `branch` is the object in an optional one, or the variant that `value` has the tag of.
fn is_selected(branch: &Value, value: &Value) -> bool {
    let mut properties = branch["properties"].as_object().into_iter().flatten();
    branch.get("$ref").is_some()
        || properties
            .any(|(name, p)| p.get("const").is_some_and(|tag| value.get(name) == Some(tag)))
}
