//! Nodes as JSON values: their types, their equality, and conversions to [`Value`].

use std::hash::{DefaultHasher, Hash, Hasher};

use trueform_schema::TypeSet;

use super::{Entry, Node};
use crate::{Map, Value};

impl Node<'_> {
    pub(crate) fn get_type(self) -> TypeSet {
        match self.entry() {
            Entry::Null => TypeSet::NULL,
            Entry::Bool(_) => TypeSet::BOOLEAN,
            Entry::Integer(_) | Entry::Number(_) if self.is_integer() => TypeSet::INTEGER,
            Entry::Integer(_) | Entry::Number(_) => TypeSet::NUMBER,
            Entry::String(_) | Entry::Unescaped(_) => TypeSet::STRING,
            Entry::Array(_) => TypeSet::ARRAY,
            Entry::Object(_) => TypeSet::OBJECT,
        }
    }

    /// The value with no items and no members, which is all that a message shows of it.
    pub(crate) fn to_shallow_value(self) -> Value {
        match self.entry() {
            Entry::Null => Value::Null,
            Entry::Bool(value) => value.into(),
            Entry::Integer(_) | Entry::Number(_) => {
                self.to_number().map_or(Value::Null, Value::from)
            }
            Entry::String(_) | Entry::Unescaped(_) => self.get_text().into(),
            Entry::Array(_) => Value::Array(Vec::new()),
            Entry::Object(_) => Value::Object(Map::new()),
        }
    }

    pub(crate) fn to_value(self) -> Value {
        let convert = |(name, member): (&str, Self)| (name.into(), member.to_value());
        match self.entry() {
            Entry::Array(_) => self.items().map(Self::to_value).collect(),
            Entry::Object(_) => Value::Object(self.members().map(convert).collect()),
            _ => self.to_shallow_value(),
        }
    }

    /// Whether it equals one of `values`.
    pub(crate) fn is_in_list(self, values: &[Value]) -> bool {
        match self.to_number() {
            Some(number) => values.contains(&number.into()),
            None => values.iter().any(|value| self.equals(value)),
        }
    }

    fn equals(self, value: &Value) -> bool {
        match (self.entry(), value) {
            (Entry::Null, Value::Null) => true,
            (Entry::Bool(ours), Value::Bool(theirs)) => ours == *theirs,
            (_, Value::Number(number)) => self.to_number().as_ref() == Some(number),
            (_, Value::String(text)) => self.as_str() == Some(text),
            (Entry::Array(_), Value::Array(items)) => {
                self.len() == items.len() && self.items().zip(items).all(|(l, r)| l.equals(r))
            }
            (Entry::Object(_), Value::Object(members)) => {
                let is_shared =
                    |(name, l): (_, Self)| members.get(name).is_some_and(|r| l.equals(r));
                self.len() == members.len() && self.members().all(is_shared)
            }
            _ => false,
        }
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self.entry(), other.entry()) {
            (Entry::Null, Entry::Null) => true,
            (Entry::Bool(left), Entry::Bool(right)) => left == right,
            (Entry::Integer(_) | Entry::Number(_), _) => self.to_number() == other.to_number(),
            (Entry::String(_) | Entry::Unescaped(_), _) => self.as_str() == other.as_str(),
            (Entry::Array(left), Entry::Array(right)) => {
                left.child_count == right.child_count && self.items().eq(other.items())
            }
            (Entry::Object(left), Entry::Object(right)) => {
                left.child_count == right.child_count
                    && self.members().all(|(name, member)| other.get(name) == Some(member))
            }
            _ => false,
        }
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let hash_member = |member: (&str, Self)| {
            let mut hasher = DefaultHasher::new();
            member.hash(&mut hasher);
            hasher.finish()
        };
        // Without the type, `null` and `{}` would collide under every seed.
        self.get_type().hash(state);
        match self.entry() {
            Entry::String(_) | Entry::Unescaped(_) => self.get_text().hash(state),
            Entry::Array(extent) => {
                state.write_u32(extent.child_count);
                self.items().for_each(|item| item.hash(state));
            }
            // The sum does not depend on the order of the members.
            Entry::Object(_) => {
                state.write_u64(self.members().map(hash_member).fold(0, u64::wrapping_add));
            }
            _ => self.to_shallow_value().hash(state),
        }
    }
}
