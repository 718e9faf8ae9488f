//! Supersession and conflicts among objects, for both validation and resolution.
//!
//! Objects are plain JSON here, so that one function serves objects, decisions and invalid files.

use std::collections::{HashMap, HashSet};

use trueform_core::message::{printable, quote};

use crate::Value;

pub(super) fn get_id(object: &Value) -> &str {
    object["id"].as_str().unwrap_or_default()
}

pub(super) fn get_version(object: &Value) -> u64 {
    object["version"].as_u64().unwrap_or(1)
}

/// The strings in the array `list`, each with its index.
pub(super) fn list_strings(list: &Value) -> impl Iterator<Item = (usize, &str)> {
    let items = list.as_array().unwrap_or_default().iter().enumerate();
    items.filter_map(|(index, item)| Some((index, item.as_str()?)))
}

/// The id in `reference`, which is `id` or `id@version`.
pub(super) fn strip_version(reference: &str) -> &str {
    reference.split_once('@').map_or(reference, |(id, _)| id)
}

/// For each of `objects`, whether it is superseded. A higher version alone supersedes nothing.
pub(super) fn find_superseded(objects: &[&Value]) -> Vec<bool> {
    // A version of `None` stands for all versions.
    let mut targets = HashSet::new();
    for object in objects {
        for (_, reference) in list_strings(&object["supersedes"]) {
            let id = strip_version(reference);
            // No object has version 0.
            let version = reference.split_once('@').map(|(_, it)| it.parse().unwrap_or(0));
            if id != get_id(object) || version.is_some_and(|it| it != get_version(object)) {
                targets.insert((id, version));
            }
        }
    }
    let is_superseded = |object: &&Value| {
        let id = get_id(object);
        object.get("superseded_by").is_some()
            || targets.contains(&(id, None))
            || targets.contains(&(id, Some(get_version(object))))
    };
    objects.iter().map(is_superseded).collect()
}

/// A problem among active objects, which are given by their indices.
pub(super) enum Conflict {
    /// Two or more objects have one id.
    MultipleVersions(Vec<usize>),
    /// Two or more canonical objects have one id.
    DuplicateCanonical(Vec<usize>),
    /// The entry at `entry_index` of the `conflicts_with` of `declarer` names the id of `target`.
    Declared { declarer: usize, entry_index: usize, target: usize, is_ambiguous: bool },
}

/// The conflicts among `active`. A pair of ids is reported once: under the first object to declare
/// it, against the first object with the other id.
pub(super) fn find_conflicts(active: &[&Value]) -> Vec<Conflict> {
    let mut indices_by_id = HashMap::<_, Vec<_>>::new();
    for (index, object) in active.iter().enumerate() {
        indices_by_id.entry(get_id(object)).or_default().push(index);
    }
    let (mut conflicts, mut reported_pairs) = (Vec::new(), HashSet::new());
    for (index, object) in active.iter().enumerate() {
        let id = get_id(object);
        let versions = &indices_by_id[id];
        if versions.len() > 1 && versions[0] == index {
            let mut canonical = versions.clone();
            canonical.retain(|index| active[*index]["authority"].as_str() == Some("canonical"));
            if canonical.len() > 1 {
                conflicts.push(Conflict::DuplicateCanonical(canonical));
            }
            conflicts.push(Conflict::MultipleVersions(versions.clone()));
        }
        for (entry_index, reference) in list_strings(&object["conflicts_with"]) {
            let target_id = strip_version(reference);
            if let Some(&[target, ..]) = indices_by_id.get(target_id).map(Vec::as_slice)
                && target_id != id
                && reported_pairs.insert((id.min(target_id), id.max(target_id)))
            {
                let (declarer, is_ambiguous) =
                    (index, object["authority"] == active[target]["authority"]);
                conflicts.push(Conflict::Declared { declarer, entry_index, target, is_ambiguous });
            }
        }
    }
    conflicts
}

/// The message for a [`Conflict::Declared`].
pub(super) fn describe_conflict(declarer: &Value, target: &Value) -> String {
    let [declarer, target] = [declarer, target].map(|object| {
        let authority = object["authority"].as_str().unwrap_or_default();
        format!("{} ({})", quote(get_id(object)), printable(authority))
    });
    format!("{declarer} conflicts with {target}")
}
