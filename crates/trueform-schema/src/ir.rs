//! A schema as a graph of subschemas, in one form for all drafts.

use std::collections::HashSet;
use std::ops::Index;

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use crate::{DocumentKind, Draft, Error, Format, Json, Problem, TypeSet};

/// The index of a subschema in its [`Graph`].
pub type Id = usize;

/// Values by member name, in document order.
pub type NameMap<T> = IndexMap<String, T, RandomState>;

/// Member names, in document order.
pub type NameSet = IndexSet<String, RandomState>;

/// All subschemas of a document, and those of the standard metaschemas that it refers to.
///
/// Dynamic references are resolved too: a subschema that leads to one has a copy for each dynamic
/// scope in which it can be evaluated.
#[derive(Clone, Debug)]
pub struct Graph<V: Json> {
    pub(crate) subschemas: Vec<Subschema<V>>,
    pub(crate) ids_by_address: NameMap<Id>,
    /// How many subschemas have each pointer.
    pub(crate) copy_counts: foldhash::HashMap<String, usize>,
    pub(crate) entry: Id,
    pub(crate) kind: DocumentKind,
    /// Whether it was built by [`with_messages`](Self::with_messages).
    pub(crate) has_messages: bool,
}

/// One subschema, with only the keywords that count in its dialect.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "most fields are named after their keywords")]
pub struct Subschema<V: Json> {
    /// Its JSON Pointer in the document. For a part of a standard metaschema it is that one's URI.
    pub pointer: String,
    /// How many earlier subschemas have the same `pointer`. Dynamic scopes make such copies, and so
    /// do the extensions of OpenAPI and Kubernetes, whose meaning can take further subschemas.
    pub copy_index: usize,
    pub draft: Draft,
    pub annotations: Annotations<V>,
    /// `$defs` and `definitions`, or the versions of CRDs. For an OpenAPI document they are
    /// `components.schemas`, the inline schemas of its operations, and the schemas in its other files.
    pub definitions: Vec<(String, Id)>,

    /// `type`. It is empty for the schema `false`.
    pub types: TypeSet,
    pub const_: Option<V>,
    pub enum_: Option<Vec<V>>,

    pub minimum: Option<V::Number>,
    pub maximum: Option<V::Number>,
    pub exclusive_minimum: Option<V::Number>,
    pub exclusive_maximum: Option<V::Number>,
    pub multiple_of: Option<V::Number>,

    /// `minLength` and `maxLength`.
    pub length: CountRange,
    pub pattern: Option<String>,
    /// `format`, if the dialect asserts it. [`Annotations::format`] has it in every dialect.
    pub asserted_format: Option<Format>,

    pub prefix_items: Vec<Id>,
    /// The schema of the items after `prefix_items`.
    pub items: Option<Id>,
    pub contains: Option<Contains>,
    /// `minItems` and `maxItems`.
    pub item_count: CountRange,
    pub unique_items: bool,
    pub unevaluated_items: Option<Id>,

    pub properties: NameMap<Id>,
    pub pattern_properties: NameMap<Id>,
    pub additional_properties: Option<Id>,
    pub property_names: Option<Id>,
    pub required: NameSet,
    pub dependent_required: NameMap<NameSet>,
    pub dependent_schemas: NameMap<Id>,
    /// `minProperties` and `maxProperties`.
    pub member_count: CountRange,
    pub unevaluated_properties: Option<Id>,

    /// The target of `$ref`, or else of a dynamic reference. With both, the second is in `all_of`.
    pub reference: Option<Id>,
    pub all_of: Vec<Id>,
    pub any_of: Vec<Id>,
    pub one_of: Vec<Id>,
    pub not: Option<Id>,
    /// It may stand without `then` and `else_`, and then only marks members and items as evaluated.
    pub if_: Option<Id>,
    pub then: Option<Id>,
    pub else_: Option<Id>,
}

/// The keywords that describe a value.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named after their keywords")]
pub struct Annotations<V> {
    pub title: Option<String>,
    pub description: Option<String>,
    /// An extension of editors, as is `enum_descriptions`.
    pub markdown_description: Option<String>,
    pub enum_descriptions: Vec<V>,
    pub format: Option<String>,
    pub content_encoding: Option<String>,
    pub content_media_type: Option<String>,
    pub default: Option<V>,
    /// `examples`, and then OpenAPI's `example`.
    pub examples: Vec<V>,
    /// Whether it has `deprecated: true` or a `deprecationMessage`.
    pub deprecated: bool,
    pub deprecation_message: Option<String>,
    /// `x-rust-type`, as it is written.
    pub rust_type: Option<V>,
    /// Whether it has `nullable: true` where its dialect ignores that.
    pub has_ignored_nullable: bool,
}

impl<V> Annotations<V> {
    pub(crate) fn new() -> Self {
        Self {
            title: None,
            description: None,
            markdown_description: None,
            enum_descriptions: Vec::new(),
            format: None,
            content_encoding: None,
            content_media_type: None,
            default: None,
            examples: Vec::new(),
            deprecated: false,
            deprecation_message: None,
            rust_type: None,
            has_ignored_nullable: false,
        }
    }
}

/// Inclusive bounds on a number of characters, items or members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are self-explanatory")]
pub struct CountRange {
    pub minimum: u64,
    pub maximum: Option<u64>,
}

/// `contains`, with `minContains` and `maxContains`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contains {
    /// The schema that the items are tested against.
    pub schema: Id,
    /// How many must match.
    pub count: CountRange,
    /// Whether the matching items count as evaluated, which they do from 2020-12 on.
    pub evaluates_items: bool,
}

impl CountRange {
    /// Whether it allows every count.
    pub fn is_unbounded(self) -> bool {
        self == Self::default()
    }
}

impl<V: Json> Graph<V> {
    /// The id of the document's root.
    pub const ROOT: Id = 0;

    /// Builds the graph of `document`, which must contain the targets of its references.
    /// `fragment` selects the [`entry`](Self::entry): it is empty, a JSON Pointer or an anchor.
    ///
    /// # Errors
    ///
    /// Every keyword with a value of the wrong form, and every reference that cannot be resolved.
    pub fn new(document: &V, fragment: &str) -> Result<Self, Error> {
        let (graph, problems) = Self::new_lenient(document, fragment)?;
        if problems.is_empty() { Ok(graph) } else { Err(Error(problems)) }
    }

    /// As [`new`](Self::new), but leaves out each keyword that has a problem, and returns those. This
    /// is for finding further problems, and not for validating.
    ///
    /// # Errors
    ///
    /// If the document's resources or its entry cannot be resolved.
    pub fn new_lenient(document: &V, fragment: &str) -> Result<(Self, Vec<Problem>), Error> {
        crate::builder::build_graph(document, fragment, false)
    }

    /// As [`new_lenient`](Self::new_lenient), for [comparing](crate::compat::compare) whole OpenAPI
    /// documents. The root's definitions are then `components.schemas` and the messages: an object
    /// for each request and response, with its parameters, headers and body as members.
    ///
    /// # Errors
    ///
    /// If the document's resources cannot be resolved.
    pub fn with_messages(document: &V) -> Result<(Self, Vec<Problem>), Error> {
        crate::builder::build_graph(document, "", true)
    }

    /// The subschema that documents are validated against.
    pub fn entry(&self) -> Id {
        self.entry
    }

    /// What the document is. Only the root of a [`DocumentKind::Schema`] describes values.
    pub fn kind(&self) -> DocumentKind {
        self.kind
    }

    /// Appends `subschema`, and sets its `copy_index`.
    pub(crate) fn add_subschema(&mut self, mut subschema: Subschema<V>) -> Id {
        let copy_count = self.copy_counts.entry(subschema.pointer.clone()).or_default();
        subschema.copy_index = std::mem::replace(copy_count, *copy_count + 1);
        self.ids_by_address.insert(subschema.get_address(), self.subschemas.len());
        self.subschemas.push(subschema);
        self.subschemas.len() - 1
    }

    /// All subschemas, in the order of their ids.
    pub fn subschemas(&self) -> &[Subschema<V>] {
        &self.subschemas
    }

    /// The subschema with this [address](Subschema::get_address).
    pub fn find(&self, address: &str) -> Option<Id> {
        self.ids_by_address.get(address).copied()
    }

    /// `ids` and the subschemas that always apply along with them, through `$ref` and `allOf`.
    pub fn collect_conjuncts(&self, ids: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let (mut conjuncts, mut visited) = (Vec::new(), HashSet::new());
        let mut pending = Vec::from_iter(ids);
        pending.reverse();
        while let Some(id) = pending.pop() {
            if visited.insert(id) {
                conjuncts.push(id);
                pending.extend(self[id].all_of.iter().rev().chain(&self[id].reference));
            }
        }
        conjuncts
    }

    /// The `required` of `id`, if that is all that it asserts.
    pub fn find_required_only(&self, id: Id) -> Option<&NameSet> {
        let rest = Subschema { required: NameSet::default(), ..self[id].clone() };
        let is_only = rest.types == TypeSet::ALL
            && rest.get_constrained_types().is_empty()
            && rest.in_place_children().next().is_none();
        Some(&self[id].required).filter(|names| is_only && !names.is_empty())
    }

    /// Overrides the dialects: each standard format then asserts, or none does.
    pub fn set_format_assertion(&mut self, is_asserted: bool) {
        for subschema in &mut self.subschemas {
            let name = subschema.annotations.format.as_deref().filter(|_| is_asserted);
            let find = |name| {
                Format::from_name(name, subschema.draft)
                    .or(Format::from_name(name, Draft::default()))
            };
            subschema.asserted_format = name.and_then(find);
        }
    }

    /// Whether `id` accepts every value, because neither it nor a conjunct constrains one.
    pub fn asserts_nothing(&self, id: Id) -> bool {
        self.collect_conjuncts([id]).into_iter().map(|id| &self[id]).all(|subschema| {
            let has_condition = subschema.then.or(subschema.else_).or(subschema.not).is_some();
            subschema.types == TypeSet::ALL
                && subschema.get_constrained_types().is_empty()
                && !has_condition
                && subschema.any_of.is_empty()
                && subschema.one_of.is_empty()
        })
    }
}

impl<V: Json> Index<Id> for Graph<V> {
    type Output = Subschema<V>;

    fn index(&self, id: Id) -> &Subschema<V> {
        &self.subschemas[id]
    }
}

impl<V: Json> Subschema<V> {
    /// The schema `true`.
    pub(crate) fn new(pointer: String, draft: Draft) -> Self {
        Self {
            pointer,
            copy_index: 0,
            draft,
            annotations: Annotations::new(),
            definitions: Vec::new(),
            types: TypeSet::ALL,
            const_: None,
            enum_: None,
            minimum: None,
            maximum: None,
            exclusive_minimum: None,
            exclusive_maximum: None,
            multiple_of: None,
            length: CountRange::default(),
            pattern: None,
            asserted_format: None,
            prefix_items: Vec::new(),
            items: None,
            contains: None,
            item_count: CountRange::default(),
            unique_items: false,
            unevaluated_items: None,
            properties: NameMap::default(),
            pattern_properties: NameMap::default(),
            additional_properties: None,
            property_names: None,
            required: NameSet::default(),
            dependent_required: NameMap::default(),
            dependent_schemas: NameMap::default(),
            member_count: CountRange::default(),
            unevaluated_properties: None,
            reference: None,
            all_of: Vec::new(),
            any_of: Vec::new(),
            one_of: Vec::new(),
            not: None,
            if_: None,
            then: None,
            else_: None,
        }
    }

    /// A name that is unique in the graph: its `pointer`, after its `copy_index` if that is not 0.
    pub fn get_address(&self) -> String {
        match self.copy_index {
            0 => self.pointer.clone(),
            copy_index => format!("{copy_index}:{}", self.pointer),
        }
    }

    /// Whether it is part of the document, and not of a standard metaschema.
    pub fn is_in_document(&self) -> bool {
        self.pointer.is_empty() || self.pointer.starts_with('/')
    }

    /// Whether it is the schema `false`.
    pub fn is_false(&self) -> bool {
        self.types.is_empty()
    }

    /// Whether its `type` refuses `1.0` and accepts `1`, as in draft 4.
    pub fn requires_integer_literal(&self) -> bool {
        self.draft == Draft::Draft4 && self.types.has_only_integers()
    }

    /// The value of its `const`, or else those of its `enum`.
    pub fn get_listed_values(&self) -> Option<&[V]> {
        self.const_.as_ref().map(std::slice::from_ref).or(self.enum_.as_deref())
    }

    /// The schema that `prefix_items` or `items` applies to the item at `index`.
    pub fn get_item_schema(&self, index: usize) -> Option<Id> {
        self.prefix_items.get(index).copied().or(self.items)
    }

    /// Whether it has a bound or a `multipleOf`.
    pub fn constrains_numbers(&self) -> bool {
        let bounds =
            [&self.minimum, &self.maximum, &self.exclusive_minimum, &self.exclusive_maximum];
        bounds.into_iter().chain([&self.multiple_of]).any(Option::is_some)
    }

    /// The types whose values its keywords can refuse, apart from `type` and the keywords that
    /// apply to values of every type (`$ref`, `allOf`, `anyOf`, `oneOf`, `not` and `if`).
    pub fn get_constrained_types(&self) -> TypeSet {
        let constrains_arrays = self.contains.is_some() || self.unevaluated_items.is_some();
        let constrains_objects = self.unevaluated_properties.is_some()
            || self.dependent_required.len() + self.dependent_schemas.len() > 0;
        let structures = [
            constrains_arrays.then_some(TypeSet::ARRAY),
            constrains_objects.then_some(TypeSet::OBJECT),
        ];
        self.get_shaped_types() | structures.into_iter().flatten().collect()
    }

    /// As [`get_constrained_types`](Self::get_constrained_types), without the conditional keywords:
    /// `contains`, `unevaluated*` and the dependencies.
    pub fn get_shaped_types(&self) -> TypeSet {
        let constrains_strings =
            !self.length.is_unbounded() || self.pattern.is_some() || self.asserted_format.is_some();
        let constrains_arrays = self.get_item_schema(0).is_some()
            || !self.item_count.is_unbounded()
            || self.unique_items;
        let name_count =
            self.properties.len() + self.pattern_properties.len() + self.required.len();
        let constrains_objects = name_count > 0
            || !self.member_count.is_unbounded()
            || self.additional_properties.or(self.property_names).is_some();
        [
            (self.get_listed_values().is_some(), TypeSet::ALL),
            (self.constrains_numbers(), TypeSet::NUMBER),
            (constrains_strings, TypeSet::STRING),
            (constrains_arrays, TypeSet::ARRAY),
            (constrains_objects, TypeSet::OBJECT),
        ]
        .into_iter()
        .filter_map(|(is_constrained, types)| is_constrained.then_some(types))
        .collect()
    }
}
