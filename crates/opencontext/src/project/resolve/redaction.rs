//! Applying redaction rules to structured content.

use std::collections::{HashSet, VecDeque};

use trueform_core::canonical::Canonical;
use trueform_core::codec;

use crate::manifest::{Redaction, RedactionMode};
use crate::project::embedded::TextStructure;
use crate::project::relations::get_id;
use crate::seal::array_index;
use crate::{Digest, Map, Number, Text, Value};

/// A rule with its parsed path.
pub(in crate::project) struct Rule<'a> {
    redaction: &'a Redaction,
    segments: Vec<Segment<'a>>,
}

#[derive(Clone, Copy)]
enum Segment<'a> {
    Name(&'a str),
    Index(usize),
    Wildcard,
}

impl<'a> Rule<'a> {
    /// A path has names, `[n]`, and `[*]` or `[]`. Any other bracket separates names, as a dot does.
    pub(in crate::project) fn parse(redaction: &'a Redaction) -> Self {
        let (mut segments, mut is_after_bracket) = (Vec::new(), false);
        for token in redaction.path.split_inclusive(['.', '[', ']']) {
            let text = token.trim_end_matches(['.', '[', ']']);
            let is_subscript = is_after_bracket && token.ends_with(']');
            segments.extend(match text {
                "" | "*" if is_subscript => Some(Segment::Wildcard),
                _ if is_subscript && text.bytes().all(|byte| byte.is_ascii_digit()) => {
                    Some(Segment::Index(text.parse().unwrap_or(usize::MAX)))
                }
                "" => None,
                name => Some(Segment::Name(name)),
            });
            is_after_bracket = token.ends_with('[');
        }
        Self { redaction, segments }
    }

    pub(in crate::project) fn get_path(&self) -> &'a str {
        &self.redaction.path
    }

    /// Whether the path has the name `*` or `$`, which is literal here, unlike in JSONPath.
    pub(in crate::project) fn has_literal_operator(&self) -> bool {
        self.segments.iter().any(|it| matches!(it, Segment::Name("*" | "$")))
    }

    /// Whether the path selects a value in `content`, which belongs to `object`.
    pub(super) fn matches_value(&self, object: &Value, content: &Value) -> bool {
        self.list_paths(object).any(|path| has_path(content, path))
    }

    /// Whether the path has a name, and all its names are in `keys`.
    pub(super) fn matches_keys(&self, object: &Value, keys: &HashSet<&str>) -> bool {
        self.list_paths(object).any(|path| {
            let get_name =
                |it: &Segment<'a>| if let Segment::Name(name) = *it { Some(name) } else { None };
            let mut names = path.iter().filter_map(get_name).peekable();
            names.peek().is_some() && names.all(|name| keys.contains(name))
        })
    }

    /// Whether the path names something in the text content of `object`.
    pub(super) fn matches_text(&self, object: &Value, structure: &TextStructure<'_>) -> bool {
        match structure {
            TextStructure::Records(records) => self.matches_value(object, records),
            TextStructure::MalformedData(keys) | TextStructure::Prose(keys) => {
                self.matches_keys(object, keys)
            }
        }
    }

    /// The path, and then its tail if the first name is the type or the last id segment of `object`.
    fn list_paths(&self, object: &Value) -> impl Iterator<Item = &[Segment<'a>]> {
        let aliases = [object["type"].as_str(), get_id(object).rsplit('.').next()];
        let tail = match self.segments.split_first() {
            Some((Segment::Name(name), tail)) if aliases.contains(&Some(name)) => tail,
            _ => &[],
        };
        [&self.segments[..], tail].into_iter().filter(|path| !path.is_empty())
    }
}

fn has_path(value: &Value, path: &[Segment<'_>]) -> bool {
    let Some((&segment, tail)) = path.split_first() else { return true };
    match (value.as_array(), segment) {
        (Some(items), Segment::Name(_)) => items.iter().any(|item| has_path(item, path)),
        (Some(items), Segment::Wildcard) => items.iter().any(|item| has_path(item, tail)),
        (Some(items), Segment::Index(index)) => {
            items.get(index).is_some_and(|it| has_path(it, tail))
        }
        (None, Segment::Name(name)) => value.get(name).is_some_and(|it| has_path(it, tail)),
        (None, _) => false,
    }
}

/// The redacted content of `object` and the paths that took effect, or `None` if none did.
pub(super) fn redact_content(object: &Value, rules: &[&Rule<'_>]) -> Option<(Value, Vec<Text>)> {
    if rules.is_empty() || object["content"].as_str().is_some() {
        return None;
    }
    let (mut root, mut paths, mut seen) =
        (Node::new(&object["content"]), Vec::new(), HashSet::new());
    for rule in rules {
        let is_applied = rule.list_paths(object).any(|path| root.apply_rule(path, rule.redaction));
        if is_applied && seen.insert(&rule.redaction.path) {
            paths.push(rule.redaction.path.as_str().into());
        }
    }
    (!paths.is_empty()).then(|| (root.to_value(), paths))
}

/// Content in which removed items keep their indices.
///
/// In the reference, removing an item shifts the later ones, so that the rules `list[0]` and
/// `list[1]` leave the second item. Here an index selects both the item that the reference selects
/// and the item that was authored at that index.
enum Node {
    Scalar(Value),
    Array {
        items: Vec<Item>,
        /// The authored index of each item that the reference still has.
        authored_indices: VecDeque<usize>,
    },
    /// A removed member is `None`, since removing it from the map takes linear time.
    Object(Map<Text, Option<Node>>),
}

struct Item {
    node: Node,
    /// An item may be removed here and still be counted in the reference's indices.
    is_removed: bool,
}

impl Node {
    fn new(value: &Value) -> Self {
        match value {
            Value::Array(items) => Self::Array {
                items: items
                    .iter()
                    .map(|it| Item { node: Self::new(it), is_removed: false })
                    .collect(),
                authored_indices: (0..items.len()).collect(),
            },
            Value::Object(members) => Self::Object(
                members.iter().map(|(name, it)| (name.clone(), Some(Self::new(it)))).collect(),
            ),
            scalar => Self::Scalar(scalar.clone()),
        }
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Scalar(value) => value.clone(),
            Self::Array { items, .. } => {
                items.iter().filter(|it| !it.is_removed).map(|it| it.node.to_value()).collect()
            }
            Self::Object(members) => {
                let kept = members.iter().filter_map(|(name, it)| Some((name, it.as_ref()?)));
                Value::Object(kept.map(|(name, it)| (name.clone(), it.to_value())).collect())
            }
        }
    }

    /// Returns whether `path` selected anything.
    fn apply_rule(&mut self, path: &[Segment<'_>], redaction: &Redaction) -> bool {
        let Some((&segment, tail)) = path.split_first() else {
            *self = Self::Scalar(match redaction.mode {
                Some(RedactionMode::Hash) => hash_value(&self.to_value()).to_string().into(),
                _ => redaction.replacement.as_deref().unwrap_or("[REDACTED]").into(),
            });
            return true;
        };
        let is_removal =
            tail.is_empty() && matches!(redaction.mode, None | Some(RedactionMode::Remove));
        match (self, segment) {
            (Self::Object(members), Segment::Name(name)) if is_removal => {
                members.get_mut(name).and_then(Option::take).is_some()
            }
            (Self::Object(members), Segment::Name(name)) => members
                .get_mut(name)
                .and_then(Option::as_mut)
                .is_some_and(|member| member.apply_rule(tail, redaction)),
            (Self::Array { items, authored_indices }, _) => {
                let selected: Vec<_> = match segment {
                    Segment::Index(index) => {
                        let shifted = authored_indices.get(index).copied();
                        let is_present = authored_indices.binary_search(&index).is_ok();
                        let authored = (is_present && shifted != Some(index)).then_some(index);
                        shifted.into_iter().chain(authored).collect()
                    }
                    _ => authored_indices.iter().copied().collect(),
                };
                let mut is_applied = false;
                for index in selected {
                    let item = &mut items[index];
                    is_applied |= match segment {
                        // A name applies to each item.
                        Segment::Name(_) => item.node.apply_rule(path, redaction),
                        _ if is_removal => {
                            item.is_removed = true;
                            true
                        }
                        _ => item.node.apply_rule(tail, redaction),
                    };
                }
                match segment {
                    Segment::Index(index) if is_removal => _ = authored_indices.remove(index),
                    Segment::Wildcard if is_removal => authored_indices.clear(),
                    _ => {}
                }
                is_applied
            }
            _ => false,
        }
    }
}

/// The digest of a string itself, or of any other value as JavaScript serialises it.
fn hash_value(value: &Value) -> Digest {
    let mut json = Vec::new();
    match value {
        Value::String(text) => json.extend(text.as_bytes()),
        other => write_javascript_json(other, &mut json),
    }
    Digest::of(&json)
}

/// Compact JSON with each number as its nearest double, and members in authored order after those
/// whose names are array indices.
fn write_javascript_json(value: &Value, json: &mut Vec<u8>) {
    let (brackets, mut children): (_, Vec<_>) = match value {
        Value::Array(items) => (b"[]", items.iter().map(|item| (None, item)).collect()),
        Value::Object(members) => {
            (b"{}", members.iter().map(|(name, it)| (Some(name), it)).collect())
        }
        Value::Number(number) => {
            let double = Number::try_from(number.as_f64()).ok();
            let text = double.and_then(|double| Canonical::RFC_8785.to_vec(&double).ok());
            return json.extend(text.unwrap_or_else(|| codec::to_vec(number)));
        }
        scalar => return json.extend(codec::to_vec(scalar)),
    };
    children.sort_by_key(|(name, _)| name.and_then(|name| array_index(name)).unwrap_or(u32::MAX));
    json.push(brackets[0]);
    for (index, (name, child)) in children.into_iter().enumerate() {
        json.extend((index > 0).then_some(b','));
        if let Some(name) = name {
            json.extend(codec::to_vec(name));
            json.push(b':');
        }
        write_javascript_json(child, json);
    }
    json.push(brackets[1]);
}
