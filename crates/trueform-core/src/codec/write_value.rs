//! The back end that writes a [`Value`].

use std::convert::Infallible;

use super::encode::write_all;
use super::{Encode, EncodeObject, MemberWriter, Output};
use crate::{Map, Number, Value};

/// The capacity of the outermost object of a projection. Most need no reallocation.
const INITIAL_MEMBER_CAPACITY: usize = 8;

/// The JSON of a generated type.
pub fn to_value(value: &(impl Encode + ?Sized)) -> Value {
    project(value, None)
}

/// As [`to_value`]. If `value` is an object, only the members in `inspected_members` get their
/// values, and the others `null`.
pub(super) fn project(value: &(impl Encode + ?Sized), inspected_members: Option<&[&str]>) -> Value {
    let Ok(value) = value.encode(ValueWriter { inspected_members, members: Map::new() });
    value
}

/// Returns the members of `object` that the schema does not name.
pub(crate) fn collect_extra(object: &impl EncodeObject) -> Map {
    let mut writer = ValueWriter { inspected_members: None, members: Map::new() };
    let Ok(()) = object.write_extra(&mut writer);
    writer.members
}

struct ValueWriter<'a> {
    inspected_members: Option<&'a [&'a str]>,
    members: Map,
}

impl Output for ValueWriter<'_> {
    type Ok = Value;
    type Error = Infallible;

    fn null(self) -> Result<Value, Infallible> {
        Ok(Value::Null)
    }

    fn boolean(self, value: bool) -> Result<Value, Infallible> {
        Ok(value.into())
    }

    fn number(self, value: &Number) -> Result<Value, Infallible> {
        Ok(value.clone().into())
    }

    fn text(self, value: &str) -> Result<Value, Infallible> {
        Ok(value.into())
    }

    fn array<T: Encode>(self, items: &[T]) -> Result<Value, Infallible> {
        Ok(items.iter().map(to_value).collect())
    }

    fn map<K: AsRef<str>, V: Encode>(mut self, map: &Map<K, V>) -> Result<Value, Infallible> {
        self.members = Map::with_capacity(map.len());
        self.members(map).map(|()| self.members.into())
    }

    fn object<T: EncodeObject>(mut self, object: &T) -> Result<Value, Infallible> {
        if self.inspected_members.is_some() {
            self.members = Map::with_capacity(INITIAL_MEMBER_CAPACITY);
        }
        write_all(object, &mut self).map(|()| self.members.into())
    }
}

impl MemberWriter for ValueWriter<'_> {
    type Error = Infallible;

    #[inline]
    fn member<T: Encode + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), Infallible> {
        let is_inspected = self.inspected_members.is_none_or(|names| names.contains(&name));
        self.members.push(name.into(), if is_inspected { to_value(value) } else { Value::Null });
        Ok(())
    }
}
