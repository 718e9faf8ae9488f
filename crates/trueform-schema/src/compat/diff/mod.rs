//! Pairs the subschemas of two versions, and lists the keywords in which each pair differs.

mod assertions;
mod children;

use foldhash::{HashMap, HashSet};

use super::ChangeKind;
use crate::json::join_pointer;
use crate::{Id, Instance, Subschema, TypeSet};

/// The most values that a description lists, and the most characters of each.
const MAX_LISTED_VALUES: usize = 8;
const MAX_VALUE_LENGTH: usize = 80;

/// Makes one keyword of a subschema as it is in the other version, which is the second argument.
pub(super) type Edit<V> = Box<dyn Fn(&mut Subschema<V>, &Subschema<V>)>;

pub(super) struct Difference<V: Instance> {
    pub(super) kind: ChangeKind,
    pub(super) description: String,
    /// In the old version and in the new one.
    pub(super) pointers: [String; 2],
    /// The index of its pair, and the edit. `None` if it asserts nothing.
    pub(super) edit: Option<(usize, Edit<V>)>,
}

/// Two versions of one subschema. Neither is an alias.
pub(super) struct Pair {
    pub(super) ids: [Id; 2],
    /// The index of each pair that has this one as a child, with the ids by which it refers to it.
    pub(super) parents: Vec<(usize, [Id; 2])>,
}

pub(super) struct Diff<V: Instance> {
    pub(super) pairs: Vec<Pair>,
    pub(super) differences: Vec<Difference<V>>,
}

pub(super) struct Differ<'a, V: Instance> {
    subschemas: &'a [Subschema<V>],
    alias_targets: &'a [Id],
    representatives: &'a [Id],
    pair_indices: HashMap<[Id; 2], usize>,
    compared_annotations: HashSet<[Id; 2]>,
    /// The index of the pair that is being compared.
    current: usize,
    diff: Diff<V>,
}

fn abridge(text: String) -> String {
    match text.char_indices().nth(MAX_VALUE_LENGTH) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

pub(super) fn quote(text: &str) -> String {
    abridge(serde_json::Value::from(text).to_string())
}

fn format_values<'v, V: Instance + 'v>(values: impl ExactSizeIterator<Item = &'v V>) -> String {
    let omitted_count = values.len().saturating_sub(MAX_LISTED_VALUES);
    let listed =
        Vec::from_iter(values.take(MAX_LISTED_VALUES).map(|it| abridge(it.to_string()))).join(", ");
    if omitted_count > 0 { format!("{listed} and {omitted_count} more") } else { listed }
}

fn format_types(types: TypeSet) -> String {
    match types {
        TypeSet::ALL => "any type".into(),
        _ => Vec::from_iter(types.names()).join(" or "),
    }
}

/// Describes a keyword whose operand has the texts `old` and `new`, where it is present.
fn describe_operands(keyword: &str, operands: [Option<String>; 2]) -> Option<String> {
    match operands {
        [Some(old), Some(new)] => Some(format!("changed `{keyword}` from {old} to {new}")),
        [None, Some(new)] => Some(format!("added `{keyword}`: {new}")),
        [Some(old), None] => Some(format!("removed `{keyword}`, which was {old}")),
        [None, None] => None,
    }
}

impl<'a, V: Instance + 'static> Differ<'a, V> {
    pub(super) fn new(
        subschemas: &'a [Subschema<V>],
        alias_targets: &'a [Id],
        representatives: &'a [Id],
    ) -> Self {
        Self {
            subschemas,
            alias_targets,
            representatives,
            pair_indices: HashMap::default(),
            compared_annotations: HashSet::default(),
            current: 0,
            diff: Diff { pairs: Vec::new(), differences: Vec::new() },
        }
    }

    /// Returns the index of the pair for `ids`, which is compared in [`finish`](Self::finish).
    pub(super) fn add_pair(&mut self, ids: [Id; 2]) -> usize {
        self.compare_annotations(ids);
        let ids = ids.map(|id| self.alias_targets[id]);
        *self.pair_indices.entry(ids).or_insert_with(|| {
            self.diff.pairs.push(Pair { ids, parents: Vec::new() });
            self.diff.pairs.len() - 1
        })
    }

    pub(super) fn finish(mut self) -> Diff<V> {
        // Unrelated recursive schemas could pair each subschema with every other.
        while self.current < self.diff.pairs.len().min(8 * self.subschemas.len()) {
            self.compare_pair();
            self.current += 1;
        }
        self.diff
    }

    fn get_versions(&self) -> [&'a Subschema<V>; 2] {
        self.diff.pairs[self.current].ids.map(|id| &self.subschemas[id])
    }

    fn add_child_pair(&mut self, ids: [Id; 2]) {
        let index = self.add_pair(ids);
        self.diff.pairs[index].parents.push((self.current, ids));
    }

    fn add_difference(
        &mut self,
        kind: ChangeKind,
        description: String,
        pointers: [String; 2],
        edit: impl Fn(&mut Subschema<V>, &Subschema<V>) + 'static,
    ) {
        let edit = Some((self.current, Box::new(edit) as Edit<V>));
        self.diff.differences.push(Difference { kind, description, pointers, edit });
    }

    fn add_keyword_difference(
        &mut self,
        keyword: &str,
        description: String,
        edit: impl Fn(&mut Subschema<V>, &Subschema<V>) + 'static,
    ) {
        let pointers = self.get_versions().map(|it| join_pointer(&it.pointer, keyword));
        self.add_difference(ChangeKind::Assertion, description, pointers, edit);
    }

    /// The pointer of each child in `ids`, or of the current pair's subschema that lacks it.
    fn get_child_pointers(&self, ids: [Option<Id>; 2]) -> [String; 2] {
        [0, 1].map(|side| {
            let parent = &self.get_versions()[side].pointer;
            let child = ids[side].map(|id| &self.subschemas[id].pointer);
            child.filter(|it| it.starts_with(parent)).unwrap_or(parent).clone()
        })
    }

    fn compare_annotations(&mut self, ids: [Id; 2]) {
        type Getter<V> = fn(&Subschema<V>) -> Option<String>;
        let getters: [(&str, Getter<V>); 3] = [
            ("default", |it| it.annotations.default.as_ref().map(V::to_string)),
            ("deprecated", |it| it.annotations.deprecated.then(|| "true".into())),
            ("format", |it| it.annotations.format.as_deref().map(quote)),
        ];
        let targets = ids.map(|id| self.alias_targets[id]);
        let is_new_target = self.compared_annotations.insert(targets);
        let is_new_alias = ids != targets && self.compared_annotations.insert(ids);
        for (keyword, get_operand) in getters {
            let is_on_alias = [0, 1].map(|side| {
                ids[side] != targets[side] && get_operand(&self.subschemas[ids[side]]).is_some()
            });
            let holders = [0, 1].map(|side| {
                &self.subschemas[if is_on_alias[side] { ids[side] } else { targets[side] }]
            });
            let [old, new] = holders.map(get_operand);
            let is_new = if is_on_alias.contains(&true) { is_new_alias } else { is_new_target };
            let is_assertion =
                keyword == "format" && holders[0].asserted_format != holders[1].asserted_format;
            if is_new && old != new && !is_assertion {
                self.diff.differences.extend(
                    describe_operands(keyword, [old.map(abridge), new.map(abridge)]).map(
                        |description| Difference {
                            kind: ChangeKind::Annotation,
                            description,
                            pointers: holders.map(|it| join_pointer(&it.pointer, keyword)),
                            edit: None,
                        },
                    ),
                );
            }
        }
    }

    fn compare_pair(&mut self) {
        let versions @ [old, new] = self.get_versions();
        if old.is_false() != new.is_false() {
            let description = if new.is_false() {
                "now allows no value"
            } else {
                "allowed no value, and now allows some"
            };
            let pointers = versions.map(|it| it.pointer.clone());
            return self.add_difference(
                ChangeKind::Assertion,
                description.into(),
                pointers,
                Subschema::clone_from,
            );
        }
        self.compare_types();
        self.compare_listed_values();
        self.compare_scalar_keywords();
        self.compare_required_members();
        self.compare_named_children("member", |it| &it.properties, |it| &mut it.properties);
        self.compare_named_children(
            "members that match",
            |it| &it.pattern_properties,
            |it| &mut it.pattern_properties,
        );
        self.compare_named_children(
            "schema that depends on",
            |it| &it.dependent_schemas,
            |it| &mut it.dependent_schemas,
        );
        self.compare_single_children();
        self.compare_branches("allOf", |it| &it.all_of, |it| &mut it.all_of);
        self.compare_branches("anyOf", |it| &it.any_of, |it| &mut it.any_of);
        self.compare_branches("oneOf", |it| &it.one_of, |it| &mut it.one_of);
    }
}
