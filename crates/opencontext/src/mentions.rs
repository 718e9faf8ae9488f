//! Finding where a bundle still names objects that were removed from it.

use std::collections::{HashMap, HashSet};

use trueform_core::codec;

use crate::{Bundle, ContextObject, Value};

impl Bundle {
    /// The JSON Pointer of each part that has the id or a source of one of `others` in any string or
    /// member name. The parts are the objects, `namespace`, `consumer`, `task`, `permissions` and
    /// `extensions`.
    ///
    /// An id also counts as a part of a longer name, such as `policy.a.md` or `read:policy.a`, unless
    /// that is the id of an object of this bundle.
    pub fn find_references(&self, others: &[ContextObject]) -> Vec<String> {
        let index = NameIndex::new(list_names(others), list_names(&self.objects).collect());
        let members = [
            ("/namespace", codec::to_value(&self.namespace)),
            ("/consumer", codec::to_value(&self.consumer)),
            ("/task", codec::to_value(&self.task)),
            ("/permissions", codec::to_value(&self.permissions)),
            ("/extensions", codec::to_value(&self.extensions)),
        ];
        let members = members.into_iter().map(|(pointer, value)| (pointer.into(), value));
        let objects = self.objects.iter().enumerate();
        let objects =
            objects.map(|(index, object)| (format!("/objects/{index}"), codec::to_value(object)));
        let parts = members.chain(objects).filter(|(_, value)| index.matches_value(value));
        parts.map(|(pointer, _)| pointer).collect()
    }
}

/// The ids of `objects`, and the paths or URIs of their sources.
fn list_names(objects: &[ContextObject]) -> impl Iterator<Item = &str> {
    let sources = objects.iter().flat_map(|object| object.sources.iter().flatten());
    let uris = sources.filter_map(|source| source.get("uri")?.as_str());
    let paths = uris.map(|uri| uri.strip_prefix("file://").unwrap_or(uri));
    objects.iter().map(|object| object.id.as_str()).chain(paths)
}

/// Finds any of many names in a text, in time that does not grow with their number.
struct NameIndex<'a> {
    /// Each name, keyed by its rarest word, or by `""` if it has no words.
    by_word: HashMap<&'a str, Vec<&'a str>>,
    /// The names that are no match, also where they contain one.
    ignored: HashSet<&'a str>,
}

impl<'a> NameIndex<'a> {
    fn new(names: impl Iterator<Item = &'a str>, ignored: HashSet<&'a str>) -> Self {
        let names: HashSet<_> =
            names.filter(|name| !name.is_empty() && !ignored.contains(name)).collect();
        let mut counts = HashMap::<_, usize>::new();
        for word in names.iter().flat_map(|name| split_words(name)) {
            *counts.entry(word).or_default() += 1;
        }
        let mut by_word = HashMap::<_, Vec<_>>::new();
        for name in names {
            let rarest = split_words(name).min_by_key(|word| counts[word]).unwrap_or_default();
            by_word.entry(rarest).or_default().push(name);
        }
        Self { by_word, ignored }
    }

    fn matches_value(&self, value: &Value) -> bool {
        match value {
            Value::String(text) => self.matches_text(text),
            Value::Array(items) => items.iter().any(|item| self.matches_value(item)),
            Value::Object(members) => members
                .iter()
                .any(|(name, value)| self.matches_text(name) || self.matches_value(value)),
            _ => false,
        }
    }

    fn matches_text(&self, text: &str) -> bool {
        let words: HashSet<_> = split_words(text).chain([""]).collect();
        let candidates = words.into_iter().filter_map(|word| self.by_word.get(word)).flatten();
        candidates.flat_map(|name| text.match_indices(name)).any(|(start, name)| {
            let is_word = |c: char| c.is_ascii_alphanumeric();
            let (before, after) = (&text[..start], &text[start + name.len()..]);
            if before.ends_with(is_word) && name.starts_with(is_word)
                || after.starts_with(is_word) && name.ends_with(is_word)
            {
                return false;
            }
            let is_id = |c: char| is_word(c) || matches!(c, '.' | '-' | '_');
            let id_start = before.trim_end_matches(is_id).len();
            let id_end = text.len() - after.trim_start_matches(is_id).len();
            !self.ignored.contains(text[id_start..id_end].trim_matches('.'))
        })
    }
}

/// The runs of ASCII letters and digits. Each character beyond ASCII is a word too, since some
/// scripts have no spaces.
fn split_words(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    runs.chain(text.matches(|c: char| !c.is_ascii()))
}
