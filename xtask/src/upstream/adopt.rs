//! Upstream's assertions, with our titles and descriptions.

use trueform_core::{Map, Value, pointer};

use super::keywords::{Holds, counterpart, holds, items, members};

/// The schema to keep, and the pointers in it of what is new and so has no description.
pub(super) fn with_our_prose(ours: &Value, theirs: &Value) -> (Value, Vec<String>) {
    let mut undescribed = Vec::new();
    (merge(ours, theirs, "", &mut undescribed), undescribed)
}

/// `ours` is null where we have no such schema.
fn merge(ours: &Value, theirs: &Value, at: &str, undescribed: &mut Vec<String>) -> Value {
    if theirs.as_object().is_none() {
        return theirs.clone();
    }
    if ours.get("enum").is_some() {
        let new = items(&theirs["enum"])
            .iter()
            .enumerate()
            .filter(|(_, value)| !items(&ours["enum"]).contains(value));
        undescribed.extend(new.map(|(index, _)| format!("{at}/enum/{index}")));
    }
    // Our order of keywords keeps the diff small.
    let mut merged = Map::new();
    for (keyword, _) in
        members(ours).chain(members(theirs).filter(|(keyword, _)| ours.get(keyword).is_none()))
    {
        let (own, at) = (&ours[keyword], pointer::member(at, keyword));
        let mut child = |own: &Value, schema: &Value, at: String| {
            let is_tag = keyword == "properties" && schema.get("const").is_some();
            if own.is_null() && !is_tag && schema["type"].as_str() != Some("null") {
                undescribed.push(at.clone());
            }
            merge(own, schema, &at, undescribed)
        };
        let value = match (holds(keyword), theirs.get(keyword)) {
            (Holds::Prose, _) if !own.is_null() => own.clone(),
            (Holds::Prose, _) | (_, None) => continue,
            (Holds::Named, Some(schemas)) => {
                let named = members(schemas).map(|(name, schema)| {
                    (name.into(), child(&own[name], schema, pointer::member(&at, name)))
                });
                Map::from_iter(named).into()
            }
            (Holds::Branches, Some(Value::Array(branches))) => {
                let earlier = |index| {
                    counterpart(branches, index, items(own)).map_or(&Value::Null, |at| &own[at])
                };
                (0..branches.len())
                    .map(|index| child(earlier(index), &branches[index], format!("{at}/{index}")))
                    .collect()
            }
            (Holds::Schema, Some(Value::Array(schemas))) => (0..schemas.len())
                .map(|index| child(&own[index], &schemas[index], format!("{at}/{index}")))
                .collect(),
            (Holds::Schema, Some(schema)) => merge(own, schema, &at, undescribed),
            (_, Some(assertion)) => assertion.clone(),
        };
        merged.insert(keyword.into(), value);
    }
    merged.into()
}
