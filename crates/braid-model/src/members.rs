//! The members of a line, with their values left unread.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use trueform_core::source;

use crate::{Limits, Text, Value};

/// Each name with the text of its value, in order. `None` unless `json` is an object.
pub(crate) fn of(json: &[u8]) -> Option<Vec<(Text, &str)>> {
    let text = source::as_text(json, Limits::DEFAULT.with_bytes(usize::MAX)).ok()?;
    let mut parser = serde_json::Deserializer::from_str(text);
    let members = parser.deserialize_map(Members).ok()?;
    parser.end().ok().map(|()| members)
}

/// The object `json`, with the order and spelling of `old` where they agree, so that a diff shows just the edit.
pub(crate) fn format_like(old: &[u8], json: Vec<u8>) -> Vec<u8> {
    let (Some(old), Some(mut new)) = (of(old), of(&json)) else { return json };
    let old: foldhash::HashMap<_, _> =
        old.into_iter().enumerate().map(|(at, (name, text))| (name, (at, text))).collect();
    new.sort_by_key(|(name, _)| old.get(name).map_or(usize::MAX, |(at, _)| *at));
    let value = |text: &str| text.parse::<Value>().ok();
    let members = new.iter().map(|(name, text)| {
        let kept = old.get(name).map(|(_, old)| old);
        let kept = kept.filter(|old| value(old).is_some_and(|old| Some(old) == value(text)));
        format!("{}:{}", Value::String(name.clone()), kept.unwrap_or(text))
    });
    format!("{{{}}}", members.collect::<Vec<_>>().join(",")).into()
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(Text, &'de str)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(16);
        while let Some((name, value)) = access.next_entry::<Text, &RawValue>()? {
            members.push((name, value.get()));
        }
        Ok(members)
    }
}
