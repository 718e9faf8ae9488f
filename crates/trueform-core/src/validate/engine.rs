//! The `jsonschema` crate as the engine: it compiles the normalized schema, reads a [`Tape`],
//! and calls back into the [`Evaluation`] for each extension.

use std::borrow::Cow;
use std::sync::OnceLock;

use jsonschema::json::{Array, Json, JsonNumber, Node, NodeIdentity, Object};
use jsonschema::{JsonType, Keyword, ValidationError, ValidationOptions};
use smallvec::SmallVec;
use trueform_schema::Id;
use trueform_schema::normalize::{Extension, Normalized};

use super::Graph;
use super::evaluation::Evaluation;
use crate::Number;
use crate::codec::pattern::has_length;
use crate::tape::{self, Entry, Tape};
use crate::types::{Digits, find_repetition};

type Compiled = jsonschema::Validator<TapeJson>;

#[derive(Debug)]
pub(super) struct Engine {
    normalized: Normalized,
    entry: (Id, Compiled),
    /// By the id of each subschema. Valid documents of most schemas need only `entry`.
    subschemas: OnceLock<Vec<Option<Compiled>>>,
}

impl Engine {
    pub(super) fn new(graph: &Graph) -> Result<Self, ValidationError<'static>> {
        let normalized = graph.normalize();
        let entry = (graph.entry(), create_options().build(&normalized.document)?);
        Ok(Self { normalized, entry, subschemas: OnceLock::new() })
    }

    #[inline]
    pub(super) fn is_valid(&self, id: Id, instance: Instance<'_>) -> bool {
        if id == self.entry.0 {
            return self.entry.1.is_valid(instance);
        }
        let compiled = self.subschemas.get_or_init(|| {
            let map = create_options().build_map(&self.normalized.document).ok();
            let find = |fragment: &String| map.as_ref()?.get(fragment).cloned();
            self.normalized.fragments.iter().map(find).collect()
        });
        compiled[id].as_ref().is_some_and(|compiled| compiled.is_valid(instance))
    }
}

fn create_options() -> ValidationOptions<'static, std::sync::Arc<dyn jsonschema::Retrieve>, TapeJson>
{
    let options = jsonschema::options_for::<TapeJson>().offline();
    Extension::KEYWORDS.into_iter().fold(options, |options, (extension, name)| {
        options.with_keyword(name, move |_, operand, _| {
            // `build_map` also tries each `properties` as a schema, where a member may have this name.
            let id = operand.as_u64().ok_or_else(|| ValidationError::schema("expected an id"))?;
            Ok(Box::new(ExtensionKeyword { extension, id: id as Id }))
        })
    })
}

struct ExtensionKeyword {
    extension: Extension,
    id: Id,
}

impl<'i> Keyword<'i, TapeJson> for ExtensionKeyword {
    fn is_valid(&self, Instance { value, evaluation }: Instance<'i>) -> bool {
        evaluation
            .is_some_and(|evaluation| evaluation.meets_extension(self.extension, self.id, value))
    }

    fn validate(&self, instance: Instance<'i>) -> Result<(), ValidationError<'i>> {
        if self.is_valid(instance) { Ok(()) } else { Err(ValidationError::custom("invalid")) }
    }
}

/// [`Tape`], as a representation of JSON that validators are compiled for.
#[derive(Debug)]
pub(super) struct TapeJson;

impl Json for TapeJson {
    type Node<'a> = Instance<'a>;
    type PreparedKey = Box<str>;
    type StringBuffer = ();

    const ACYCLIC: bool = true;
    // In an object with no name table, a lookup is a pass over the members itself.
    const KEYS_PER_LOOKUP: usize = tape::MAX_SCANNED_MEMBERS as usize;
    const MEMBERS_PER_PROPERTY: usize = tape::MAX_SCANNED_MEMBERS as usize;

    fn prepare_key(key: &str) -> Box<str> {
        key.into()
    }

    fn with_string_node<T>((): &mut (), text: &str, f: impl FnOnce(Instance<'_>) -> T) -> T {
        f(Instance { value: Tape::from_string(text).root(), evaluation: None })
    }
}

/// A node, or an iterator over nodes, with the evaluation that extensions need.
#[derive(Clone, Copy)]
pub(super) struct Instance<'a, T = tape::Node<'a>> {
    pub(super) value: T,
    /// `None` only for a member's name, to which the normalized schema applies no extension.
    pub(super) evaluation: Option<&'a Evaluation<'a>>,
}

impl<'a, T> Instance<'a, T> {
    #[inline]
    fn may_descend(&self) -> bool {
        self.evaluation.is_none_or(Evaluation::may_descend)
    }

    #[inline]
    fn wrap<U>(&self, value: U) -> Instance<'a, U> {
        Instance { value, evaluation: self.evaluation }
    }
}

impl<'a> Node<'a, TapeJson> for Instance<'a> {
    type Object = Self;
    type Array = Self;
    type Number = LazyNumber<'a>;

    #[inline]
    fn as_object(&self) -> Option<Self> {
        (self.value.is_object() && self.may_descend()).then_some(*self)
    }

    #[inline]
    fn as_array(&self) -> Option<Self> {
        (self.value.is_array() && self.may_descend()).then_some(*self)
    }

    #[inline]
    fn as_string(&self) -> Option<Cow<'a, str>> {
        self.value.as_str().map(Cow::Borrowed)
    }

    #[inline]
    fn as_number(&self) -> Option<LazyNumber<'a>> {
        (self.json_type() == JsonType::Number).then_some(LazyNumber(self.value))
    }

    #[inline]
    fn as_boolean(&self) -> Option<bool> {
        if let Entry::Bool(value) = self.value.entry() { Some(value) } else { None }
    }

    #[inline]
    fn is_null(&self) -> bool {
        matches!(self.value.entry(), Entry::Null)
    }

    #[inline]
    fn json_type(&self) -> JsonType {
        match self.value.entry() {
            Entry::Null => JsonType::Null,
            Entry::Bool(_) => JsonType::Boolean,
            Entry::Integer(_) | Entry::Number(_) => JsonType::Number,
            Entry::String(_) | Entry::Unescaped(_) => JsonType::String,
            Entry::Array(_) => JsonType::Array,
            Entry::Object(_) => JsonType::Object,
        }
    }

    #[inline]
    fn string_length_within(&self, minimum: u64, maximum: u64) -> Option<bool> {
        let to_usize = |bound| usize::try_from(bound).unwrap_or(usize::MAX);
        Some(has_length(self.value.as_str()?, to_usize(minimum), to_usize(maximum)))
    }

    /// `expected` has no numbers, since an extension compares those.
    fn equals_value(&self, expected: &serde_json::Value) -> bool {
        use serde_json::Value as Json;
        let equals = |node, expected| self.wrap(node).equals_value(expected);
        match (self.value.entry(), expected) {
            (_, Json::String(theirs)) => self.value.as_str() == Some(theirs),
            (Entry::Null, Json::Null) => true,
            (Entry::Bool(ours), Json::Bool(theirs)) => ours == *theirs,
            (Entry::Array(_), Json::Array(theirs)) => {
                self.value.len() == theirs.len()
                    && self.value.items().zip(theirs).all(|(l, r)| equals(l, r))
            }
            (Entry::Object(_), Json::Object(theirs)) => {
                let is_shared = |(name, l)| theirs.get(name).is_some_and(|r| equals(l, r));
                self.value.len() == theirs.len() && self.value.members().all(is_shared)
            }
            _ => false,
        }
    }

    fn to_value(&self) -> Cow<'a, serde_json::Value> {
        Cow::Owned(self.value.to_value().into())
    }

    #[inline]
    fn identity(&self) -> Option<NodeIdentity> {
        Some(NodeIdentity::new(self.value.address()))
    }
}

/// A number that is parsed only when its value is needed.
pub(super) struct LazyNumber<'a>(tape::Node<'a>);

impl LazyNumber<'_> {
    fn parse(&self) -> Number {
        self.0.to_number().unwrap_or_else(|| 0.into())
    }
}

impl JsonNumber for LazyNumber<'_> {
    fn as_u64(&self) -> Option<u64> {
        if let Digits::Unsigned(value) = self.parse().0 { Some(value) } else { None }
    }

    fn as_i64(&self) -> Option<i64> {
        match self.parse().0 {
            Digits::Unsigned(value) => value.try_into().ok(),
            Digits::Negative(value) => Some(value),
            _ => None,
        }
    }

    fn as_f64(&self) -> Option<f64> {
        Some(self.parse().as_f64())
    }

    fn as_str(&self) -> Cow<'_, str> {
        self.parse().to_string().into()
    }

    fn to_number(&self) -> Cow<'_, serde_json::Number> {
        Cow::Owned((&self.parse()).into())
    }

    #[inline]
    fn is_integer(&self) -> bool {
        self.0.is_integer()
    }
}

impl<'a> Object<'a, TapeJson> for Instance<'a> {
    type Node = Self;
    type MemberName = &'a str;
    type MembersIter = Instance<'a, tape::Members<'a>>;

    #[inline]
    fn len(&self) -> usize {
        self.value.len()
    }

    #[inline]
    fn get(&self, name: &Box<str>) -> Option<Self> {
        self.value.get(name).map(|member| self.wrap(member))
    }

    #[inline]
    fn members(&self) -> Self::MembersIter {
        self.wrap(self.value.members())
    }
}

impl<'a> Iterator for Instance<'a, tape::Members<'a>> {
    type Item = (&'a str, Instance<'a>);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        self.value.next().map(|(name, member)| (name, self.wrap(member)))
    }
}

impl<'a> Array<'a, TapeJson> for Instance<'a> {
    type Node = Self;
    type ElementsIter = Instance<'a, tape::Items<'a>>;

    #[inline]
    fn len(&self) -> usize {
        self.value.len()
    }

    #[inline]
    fn elements(&self) -> Self::ElementsIter {
        self.wrap(self.value.items())
    }

    fn is_unique(&self) -> bool {
        self.value.len() < 2
            || find_repetition(&SmallVec::<[_; 16]>::from_iter(self.value.items())).is_none()
    }
}

impl<'a> Iterator for Instance<'a, tape::Items<'a>> {
    type Item = Instance<'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Instance<'a>> {
        self.value.next().map(|item| self.wrap(item))
    }
}
