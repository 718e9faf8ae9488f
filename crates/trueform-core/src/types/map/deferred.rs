//! An object that decoding has checked, and that is parsed when it is first read. Most programs never
//! read the content that a schema leaves open, and building it takes most of the time of decoding.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

use super::{Map, Storage, Table};
use crate::{Limits, Text, Value};

/// As a trait object, it can be part of a map of any types. That also keeps Clippy from reporting
/// every type that contains a [`Value`] as a mutable key.
pub(super) trait Deferred<K, V>: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn len(&self) -> usize;
    fn get_table(&self) -> &Table<K, V>;
    /// Moves the members out, for a caller who then drops this.
    fn take_table(&mut self) -> Table<K, V>;
    fn clone_box(&self) -> Box<dyn Deferred<K, V>>;
}

impl<K, V> Clone for Box<dyn Deferred<K, V>> {
    fn clone(&self) -> Self {
        self.clone_box()
    }
}

struct ObjectText {
    json: Text,
    member_count: usize,
    table: OnceLock<Table<Text, Value>>,
}

impl ObjectText {
    fn parse(&self) -> Table<Text, Value> {
        match Value::from_slice_with(self.json.as_bytes(), Limits::WIDEST) {
            Ok(Value::Object(members)) => members.into_table(),
            _ => unreachable!("decoding checked that the text is an object"),
        }
    }
}

impl Deferred<Text, Value> for ObjectText {
    fn len(&self) -> usize {
        self.member_count
    }

    fn get_table(&self) -> &Table<Text, Value> {
        self.table.get_or_init(|| self.parse())
    }

    fn take_table(&mut self) -> Table<Text, Value> {
        self.table.take().unwrap_or_else(|| self.parse())
    }

    fn clone_box(&self) -> Box<dyn Deferred<Text, Value>> {
        Box::new(Self { json: self.json.clone(), table: OnceLock::new(), ..*self })
    }
}

impl Map {
    /// `json` must be an object that a [`Value`] accepts, with `member_count` members.
    pub(crate) fn from_checked_text(json: &str, member_count: usize) -> Self {
        if member_count == 0 {
            return Self::new();
        }
        let text = ObjectText { json: json.into(), member_count, table: OnceLock::new() };
        Self(Storage::Deferred(Box::new(text)))
    }
}
