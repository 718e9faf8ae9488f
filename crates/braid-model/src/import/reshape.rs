//! Makes a beads issue of a line that braid imports and beads' schema refuses: one with edges or
//! comments under keys, or with anything at all in a member that a strand has no place for.

use trueform_core::codec::{self, KnownMembers};
use trueform_core::pointer;

use super::Repair;
use super::repairer::DELETION_MARKERS;
use crate::beads::Issue;
use crate::{Comment, Dependency, Finding, Limits, Map, Strand, Text, Value, members};

/// The changes that were needed to read a line.
#[derive(Default)]
pub(super) struct Reshaping {
    pub(super) repairs: Vec<Repair>,
    /// The key of each edge, if they had keys.
    pub(super) edge_keys: Vec<Text>,
    pub(super) comment_keys: Vec<Text>,
}

impl Reshaping {
    /// `None` if the fault of the line is in its JSON.
    pub(super) fn read(&mut self, json: &[u8], limits: Limits) -> Option<Result<Issue, Finding>> {
        let mut kept = Map::new();
        for (name, text) in members::of(json)? {
            if !Strand::NAMES.contains(&&*name) && !DELETION_MARKERS.contains(&&*name) {
                self.repairs.push(Repair::UnknownMember(name));
                continue;
            }
            let mut value = Value::from_slice_with(text.as_bytes(), limits).ok()?;
            match &*name {
                "dependencies" => self.edge_keys = self.list(&name, &mut value, Dependency::NAMES),
                "comments" => self.comment_keys = self.list(&name, &mut value, Comment::NAMES),
                _ => {}
            }
            if kept.insert(name, value).is_some() {
                return None;
            }
        }
        Some(codec::convert(&Value::Object(kept)).map_err(Finding::from))
    }

    /// Points a finding about the issue at the same place in the line.
    pub(super) fn restore(&self, mut finding: Finding) -> Finding {
        let keys = [("/dependencies", &self.edge_keys), ("/comments", &self.comment_keys)];
        let restored = keys.into_iter().find_map(|(list, keys)| {
            let steps = finding.pointer.strip_prefix(list)?.strip_prefix('/')?;
            let (index, rest) = steps.split_at(steps.find('/').unwrap_or(steps.len()));
            Some(pointer::member(list, keys.get(index.parse::<usize>().ok()?)?) + rest)
        });
        finding.pointer = restored.unwrap_or(finding.pointer);
        finding
    }

    /// Makes `entries` an array whose items have only these `names`, and returns their keys.
    fn list(&mut self, member: &str, entries: &mut Value, names: &[&str]) -> Vec<Text> {
        let mut keys = Vec::new();
        if let Value::Object(keyed) = entries {
            keyed.sort_keys();
            let items: Vec<_>;
            (keys, items) = std::mem::take(keyed).into_iter().unzip();
            *entries = Value::Array(items);
        }
        let Value::Array(items) = entries else { return keys };
        for item in items {
            let Value::Object(item) = item else { continue };
            item.retain(|name, value| {
                if !names.contains(&&**name) {
                    self.repairs.push(Repair::UnknownMember(format!("{member}.{name}").into()));
                    return false;
                }
                // A comment gets a new id in place of any other.
                name != "id" || value.as_str().is_some() || value.as_i64().is_some()
            });
        }
        keys
    }
}
