//! What lowering records about a type or a variant, for naming to choose from.

use trueform_core::Value;

use super::TypeId;

/// The maximum length of a name that is taken from a title, or composed of the names of parents.
pub(crate) const MAX_NAME_LENGTH: usize = 48;

/// A longer default or example is left out of the docs.
pub(crate) const MAX_DOCUMENTED_BYTES: usize = 500;

/// A title with more words is treated as a description.
const MAX_TITLE_WORDS: usize = 4;

/// The location of a type in the schema.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hint {
    pub(crate) origin: Origin,
    pub(crate) parent: Option<TypeId>,
    /// The index of the variant of `parent` that contains the type.
    pub(crate) variant: Option<usize>,
    /// The name of the definition or the member.
    pub(crate) words: String,
    /// The path to the type from the collection that `words` names.
    pub(crate) path: Vec<Element>,
    pub(crate) title: Option<String>,
    /// What distinguishes the type if its name is taken: a definition's file, or a variant's JSON type.
    pub(crate) qualifier: Option<String>,
    /// Whether `words` is a name from the option `rename`.
    pub(crate) is_renamed: bool,
    /// Whether its name need not contain that of its definition. `naming` decides this.
    pub(crate) may_omit_parent: bool,
    pub(crate) docs: Option<String>,
    pub(crate) annotations: Annotations,
}

/// What the schema says of a type or a member, apart from its description.
#[derive(Clone, Debug, Default)]
pub(crate) struct Annotations {
    /// Its `default`, if that is valid.
    pub(crate) default: Option<Value>,
    pub(crate) examples: Vec<Value>,
    /// The note on its deprecation, which may be empty.
    pub(crate) deprecation: Option<String>,
}

/// In the order in which types claim their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Root,
    Definition,
    /// An inline subschema that an option names.
    Selected,
    /// The value of a member, or an element of that value.
    Member,
    /// A branch of the parent, whose variant already has the title.
    Variant,
    /// The content of the parent, which is a checked wrapper.
    Unchecked,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Element {
    Item,
    Key,
    Value,
    TupleItem(usize),
    /// The type that checks the JSON of a replaced one.
    Json,
}

/// The candidate names of a union's variant, in order of preference.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    pub(crate) tag_value: Option<String>,
    /// Its title, or the name of its definition.
    pub(crate) declared_name: Option<String>,
    pub(crate) type_name: &'static str,
    /// The names of the nested branches that lead to it.
    pub(crate) branch_path: Vec<String>,
    /// A member, item type or format that no other variant has.
    pub(crate) unique_feature: Option<String>,
}

impl Hint {
    pub(crate) fn new(origin: Origin, parent: Option<TypeId>, words: impl Into<String>) -> Self {
        Self { origin, parent, words: words.into(), ..Self::default() }
    }

    /// Whether the schema or an option declares the name of the type.
    pub(crate) fn is_declared(&self) -> bool {
        self.origin <= Origin::Selected
    }

    /// Returns the hint for an element of the collection that `self` is the hint for.
    pub(crate) fn for_element(&self, element: Element) -> Self {
        let origin = if self.origin == Origin::Member { Origin::Member } else { Origin::Other };
        let path = [&self.path[..], &[element]].concat();
        Self { variant: self.variant, path, ..Self::new(origin, self.parent, &self.words) }
    }
}

/// Whether `title` is short enough to be a name.
pub(crate) fn is_usable_title(title: &str) -> bool {
    title.contains(char::is_alphabetic)
        && title.split_whitespace().count() <= MAX_TITLE_WORDS
        && title.len() <= MAX_NAME_LENGTH
}
