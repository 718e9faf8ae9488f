//! The lowered model, which all stages share.
//!
//! `lower` creates it with no Rust name in it. `naming` fills in each `name` and `identifier`,
//! `layout` adds boxes and each [`Layout`], and `emit` only reads it.

mod choice;
mod constraints;
mod hint;
pub(crate) mod pattern;
mod types;

use std::collections::{BTreeMap, HashMap};

use trueform_core::Value;

use crate::ir::{Id, TypeSet};
pub(crate) use choice::{Choice, ChoiceRules};
pub(crate) use constraints::{
    Check, Feature, Keywords, Limit, LimitKind, Residual, TextConstraints,
};
pub(crate) use hint::{
    Annotations, Element, Hint, Labels, MAX_DOCUMENTED_BYTES, MAX_NAME_LENGTH, Origin,
    is_usable_title,
};
pub(crate) use types::{Bounds, Builtin, Generic, NarrowInteger, Type};

/// An index into [`Model::definitions`].
pub(crate) type TypeId = usize;

#[derive(Default)]
pub(crate) struct Model {
    /// A parent precedes its children, until `naming` sorts them by name.
    pub(crate) definitions: Vec<Definition>,
    /// For each subschema, the root, definition or file in whose text it is.
    pub(crate) scopes: Vec<Id>,
    /// The scope of the root type.
    pub(crate) root_scope: Id,
    /// The entries of the option `rename` whose key can only be the name of a generated type.
    pub(crate) type_renames: BTreeMap<String, String>,
    pub(crate) coverage: Coverage,
    /// The type of each subschema that has one to itself. Only schemars needs it.
    pub(crate) subschema_types: HashMap<Id, Type>,
}

/// How much of a schema its types represent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The number of generated types.
    pub types: usize,
    /// The entries of `properties`, except those that only state a condition, under `if` or `not`.
    pub properties: usize,
    /// Those of them that are a field, with a type other than `Value` unless they allow anything.
    pub typed_properties: usize,
}

#[derive(Debug)]
pub(crate) struct Definition {
    pub(crate) hint: Hint,
    pub(crate) name: String,
    /// The root, definition or file that it was inferred for.
    pub(crate) scope: Id,
    /// Whether it is emitted even if no other type contains it.
    pub(crate) is_exported: bool,
    /// The subschema that declares it.
    pub(crate) source: Option<Id>,
    /// Its schema, if it implements `Record`.
    pub(crate) record: Option<Id>,
    pub(crate) shape: Shape,
    pub(crate) layout: Layout,
    pub(crate) domain: Domain,
}

/// The values of a type: those of `types` that all the subschemas `ids` accept.
#[derive(Debug)]
pub(crate) struct Domain {
    pub(crate) ids: Vec<Id>,
    pub(crate) types: TypeSet,
}

#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// The definitions that it contains.
    pub(crate) children: Vec<TypeId>,
    pub(crate) is_recursive: bool,
    pub(crate) is_copy: bool,
    /// Whether it contains a replaced type, at any depth.
    pub(crate) contains_replaced: bool,
    /// Whether its comparisons use its JSON, because they cannot be derived.
    pub(crate) compares_as_json: bool,
    /// The feature that the string types of its fields need.
    pub(crate) format_feature: Option<Feature>,
}

#[derive(Debug)]
pub(crate) enum Shape {
    Alias(Type),
    /// A newtype that only gives a type a name.
    Newtype(Type),
    /// A newtype whose value a predicate checks.
    Checked(Type, Check),
    Text(TextConstraints),
    Number(Type, Vec<Limit>),
    Enumeration(Enumeration),
    Struct(Object),
    Tagged(Tagged),
    Union(Union),
}

#[derive(Clone, Debug)]
pub(crate) struct Variant<Content> {
    /// Lowering sets it only from the option `rename`.
    pub(crate) identifier: String,
    pub(crate) docs: Option<String>,
    pub(crate) deprecation: Option<String>,
    pub(crate) content: Content,
}

/// A listed value, and its title.
pub(crate) type Constant = Variant<(Value, Option<String>)>;

#[derive(Debug)]
pub(crate) struct Enumeration {
    pub(crate) variants: Vec<Constant>,
    /// If it has a variant for the strings that it does not list, their minimum length: 0 or 1.
    pub(crate) unlisted_min_length: Option<i64>,
}

/// An enum of objects with their fields, or a struct of their shared members around such an enum.
#[derive(Debug)]
pub(crate) struct Tagged {
    pub(crate) tag: String,
    /// Each with its value of the tag.
    pub(crate) variants: Vec<Variant<(String, Object)>>,
    /// For each variant, the definition that its branch refers to.
    pub(crate) bases: Vec<Option<Id>>,
    /// The name of the enum, if there is a struct around it.
    pub(crate) inner_name: Option<String>,
}

/// An enum that holds a type for each branch.
#[derive(Debug)]
pub(crate) struct Union {
    pub(crate) tag: Option<String>,
    pub(crate) has_null: bool,
    pub(crate) variants: Vec<Variant<Branch>>,
    /// Whether two variants may stand for the same JSON.
    pub(crate) is_overlapping: bool,
}

#[derive(Debug)]
pub(crate) struct Branch {
    pub(crate) ty: Type,
    pub(crate) types: TypeSet,
    /// The values that it allows for the union's tag.
    pub(crate) tag_values: Vec<String>,
    /// The members that it requires, if its JSON type and its tag do not select it.
    pub(crate) required: Option<Vec<String>>,
    pub(crate) labels: Labels,
    /// A value becomes the variant with the highest rank among those that it fits.
    pub(crate) rank: usize,
    /// If no value can become this variant, its subschema and the reason.
    pub(crate) unreachable: Option<(Id, &'static str)>,
}

#[derive(Debug)]
pub(crate) struct Object {
    /// In the schema's order.
    pub(crate) members: Vec<Member>,
    /// Only a struct has any.
    pub(crate) choices: Vec<Choice>,
    /// Only a struct has any.
    pub(crate) pattern_fields: Vec<PatternField>,
    /// The key and value types of the field `extra`, if the object allows undeclared members.
    pub(crate) extra: Option<[Type; 2]>,
}

/// A map of the undeclared members whose names match one of `patterns`.
#[derive(Debug)]
pub(crate) struct PatternField {
    pub(crate) patterns: Vec<String>,
    /// The text that those names start with, which the field is named after.
    pub(crate) prefix: String,
    pub(crate) identifier: String,
    /// The key and value types.
    pub(crate) types: [Type; 2],
}

#[derive(Debug)]
pub(crate) struct Member {
    /// Its name in JSON.
    pub(crate) name: String,
    /// Lowering sets it only from the option `rename`.
    pub(crate) identifier: String,
    pub(crate) docs: Option<String>,
    pub(crate) annotations: Annotations,
    pub(crate) role: Role,
    pub(crate) is_required: bool,
    /// The type of a value that is present.
    pub(crate) ty: Type,
    /// The definition that it or its elements refer to. If that is an alias, the field shows its name.
    pub(crate) alias: Option<Id>,
    /// Whether its numbers must be written with no point or exponent, which `ty` does not check.
    pub(crate) requires_literal: bool,
    /// Its only valid value, if its role is [`Role::Constant`].
    pub(crate) constant: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// A field of its struct or variant.
    Own,
    /// A field of the struct around the enum.
    Shared,
    /// A part of the field for the choice at this index.
    Chosen(usize),
    /// No field: the variant implies it.
    Tag,
    /// No field: it is required, and has one valid value.
    Constant,
}

impl<Content> Variant<Content> {
    pub(crate) fn new(docs: Option<String>, content: Content) -> Self {
        Self { identifier: String::new(), docs, deprecation: None, content }
    }
}

impl Enumeration {
    pub(crate) fn values(&self) -> impl Iterator<Item = &Value> {
        self.variants.iter().map(|variant| &variant.content.0)
    }

    pub(crate) fn has_only_strings(&self) -> bool {
        self.values().all(|value| value.as_str().is_some())
    }
}

impl Member {
    /// Whether its field holds a user's type without core's `Replaced`. A choice keeps that, so
    /// that it can derive its traits.
    pub(crate) fn is_unwrapped(&self) -> bool {
        self.ty.is_wrapper() && !matches!(self.role, Role::Chosen(_))
    }
}

impl Object {
    pub(crate) fn members_with(&self, role: Role) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(move |member| member.role == role)
    }

    /// Returns the names of the fields for undeclared members.
    pub(crate) fn list_map_fields(&self) -> Vec<&str> {
        let extra = self.extra.as_ref().map(|_| "extra");
        self.pattern_fields.iter().map(|it| it.identifier.as_str()).chain(extra).collect()
    }

    pub(crate) fn has_required_field(&self) -> bool {
        self.members_with(Role::Own).any(|it| it.is_required)
            || self.choices.iter().any(Choice::is_required)
    }

    fn types_mut(&mut self, inline_only: bool) -> impl Iterator<Item = &mut Type> {
        let maps = self.pattern_fields.iter_mut().map(|it| &mut it.types).chain(&mut self.extra);
        let extra = maps.flatten().filter(move |_| !inline_only);
        self.members.iter_mut().map(|member| &mut member.ty).chain(extra)
    }
}

impl Tagged {
    /// The tag or the shared members, which are the same in every variant.
    pub(crate) fn members_with(&self, role: Role) -> impl Iterator<Item = &Member> + Clone {
        self.variants[0].content.1.members_with(role)
    }
}

impl Definition {
    /// Returns the definitions that its fields contain. `inline_only` omits those on the heap.
    pub(crate) fn list_children(&mut self, inline_only: bool) -> Vec<TypeId> {
        let fields = self.shape.types_mut(inline_only);
        fields.iter().flat_map(|ty| ty.list_named(inline_only)).collect()
    }
}

impl Shape {
    /// Returns the struct, or each variant of the tagged enum.
    pub(crate) fn objects_mut(&mut self) -> Vec<&mut Object> {
        match self {
            Self::Struct(object) => vec![object],
            Self::Tagged(it) => it.variants.iter_mut().map(|it| &mut it.content.1).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn get_choices(&self) -> &[Choice] {
        if let Self::Struct(object) = self { &object.choices } else { &[] }
    }

    /// Returns the types of its fields. `inline_only` omits those in `extra`.
    pub(crate) fn types_mut(&mut self, inline_only: bool) -> Vec<&mut Type> {
        match self {
            Self::Alias(ty) | Self::Newtype(ty) | Self::Checked(ty, _) | Self::Number(ty, _) => {
                vec![ty]
            }
            Self::Text(_) | Self::Enumeration(_) => Vec::new(),
            Self::Struct(object) => object.types_mut(inline_only).collect(),
            Self::Tagged(Tagged { variants, .. }) => {
                variants.iter_mut().flat_map(|it| it.content.1.types_mut(inline_only)).collect()
            }
            Self::Union(union) => union.variants.iter_mut().map(|it| &mut it.content.ty).collect(),
        }
    }
}
