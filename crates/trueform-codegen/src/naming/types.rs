//! Gives each type a unique name.
//!
//! The root and the definitions come first, and keep theirs. Any other type is named after its parent
//! and its member, unless its title starts with its definition's name. Only those in the root's scope
//! may omit the first part, so a new definition can displace a name only if it, or a type in it, has that name.

use std::collections::{BTreeMap, HashMap, HashSet};

use trueform_core::message::hint;

use super::library::is_library_name;
use super::members::NEGATIONS;
use crate::error::Error;
use crate::identifier::{is_reserved, is_type_name, to_pascal_case, to_type_name};
use crate::model::{
    Definition, Element, Hint, MAX_NAME_LENGTH, Model, Origin, Role, Shape, TypeId,
};

/// The limit for a name that has no shorter form. The name of its file must be valid.
const MAX_FULL_NAME_LENGTH: usize = 100;

pub(super) fn name_types(model: &mut Model, is_used: &[bool]) -> Result<(), Error> {
    let mut names = Namespace::new(std::mem::take(&mut model.type_renames));
    name_declared_types(&mut model.definitions, is_used, &mut names)?;
    let definitions = &mut model.definitions;
    name_titled_types(definitions, is_used, &mut names);
    for id in sort_by_priority(definitions, is_used, model.root_scope) {
        if definitions[id].name.is_empty() {
            definitions[id].name = name_by_location(id, definitions, &mut names);
        }
    }
    for id in sort_by_priority(definitions, is_used, model.root_scope) {
        name_parts(&mut definitions[id], &mut names);
    }
    names.renames.into_keys().next().map_or(Ok(()), |key| {
        let hint = hint(&key, definitions.iter().map(|it| it.name.as_str()));
        Err(Error::UnmatchedOption { option: "rename", key, hint })
    })
}

fn name_declared_types(
    definitions: &mut [Definition],
    is_used: &[bool],
    names: &mut Namespace,
) -> Result<(), Error> {
    let mut ids =
        Vec::from_iter((0..definitions.len()).filter(|id| definitions[*id].hint.is_declared()));
    ids.sort_by_cached_key(|id| {
        let Hint { origin, qualifier, words, .. } = definitions[*id].hint.clone();
        (origin, !is_used[*id], qualifier, to_type_name(&words) != words, words)
    });
    let renamed = ids.iter().map(|id| &definitions[*id].hint).filter(|it| it.is_renamed);
    let mut targets =
        Vec::from_iter(renamed.map(|it| it.words.clone()).chain(names.renames.values().cloned()));
    let is_kept =
        |it: &&Hint| !it.is_renamed && !names.renames.contains_key(&to_type_name(&it.words));
    let kept =
        ids.iter().filter(|id| is_used[**id]).map(|id| &definitions[*id].hint).filter(is_kept);
    let mut taken: HashSet<_> = kept.map(|it| to_type_name(&it.words)).collect();
    if let Some(value) = targets.extract_if(.., |name| !taken.insert(name.clone())).next() {
        let reason =
            "another type has that name; to merge identical schemas, rename each by its pointer";
        return Err(Error::InvalidOption { option: "rename", value, reason });
    }
    names.claimed.extend(targets);
    for id in ids {
        let Definition { hint, name, .. } = &mut definitions[id];
        let own = to_type_name(&hint.words);
        let qualified = hint.qualifier.as_ref().map(|it| join_names(&to_pascal_case(it), &own));
        *name = match hint.origin {
            _ if hint.is_renamed => hint.words.clone(),
            Origin::Root => names.claim([hint.words.clone()]),
            _ => {
                names.claim([own.clone()].into_iter().chain(qualified).chain([own + "Definition"]))
            }
        };
    }
    Ok(())
}

/// Gives each type that may omit its parent's name its title, unless another has the same.
fn name_titled_types(definitions: &mut [Definition], is_used: &[bool], names: &mut Namespace) {
    let get_title = |(Definition { hint, .. }, is_used): (&Definition, &bool)| {
        hint.title.as_deref().filter(|_| *is_used && hint.may_omit_parent).map(to_type_name)
    };
    let titles: Vec<_> = definitions.iter().zip(is_used).map(get_title).collect();
    let mut counts = HashMap::<_, usize>::new();
    titles.iter().flatten().for_each(|title| *counts.entry(title).or_default() += 1);
    for (definition, title) in definitions.iter_mut().zip(&titles) {
        if let Some(title) = title.as_ref().filter(|it| counts[it] == 1 && names.is_available(it)) {
            definition.name = names.claim([title.clone()]);
        }
    }
}

/// Returns all ids, each after its parent. Those that come first win where two would have one name.
fn sort_by_priority(
    definitions: &[Definition],
    is_used: &[bool],
    root_scope: usize,
) -> Vec<TypeId> {
    let mut depths = Vec::<usize>::new();
    for definition in definitions {
        depths.push(definition.hint.parent.map_or(0, |id| depths[id] + 1));
    }
    let mut ids = Vec::from_iter(0..definitions.len());
    ids.sort_by_cached_key(|id| {
        let Definition { hint, scope, source, .. } = &definitions[*id];
        let scope_words = list_ancestors(*id, definitions).last().map(|it| &it.hint.words);
        // The enum for a bare list of JSON types belongs to no scope.
        let is_shared = hint.parent.is_none() && source.is_none();
        let locality = (!is_shared, *scope != root_scope && !is_shared);
        (locality, depths[*id], !is_used[*id], hint.words.len(), &hint.words, scope_words)
    });
    ids
}

/// Returns the parent of `id` and its ancestors, without the contents of checked wrappers.
fn list_ancestors(id: TypeId, definitions: &[Definition]) -> impl Iterator<Item = &Definition> {
    let get_parent = |it: &Definition| it.hint.parent.map(|id| &definitions[id]);
    std::iter::successors(get_parent(&definitions[id]), move |it| get_parent(it))
        .filter(|it| it.hint.origin != Origin::Unchecked)
}

fn name_by_location(id: TypeId, definitions: &[Definition], names: &mut Namespace) -> String {
    let Definition { hint, shape, .. } = &definitions[id];
    if hint.origin == Origin::Unchecked {
        let parent = list_ancestors(id, definitions).next();
        return names.claim([format!("Unchecked{}", parent.map_or("", |it| &it.name))]);
    }
    // `Object` in `VolumeObject` distinguishes only that type, and not its members.
    let is_generic = |it: &&Definition| {
        let label = it.hint.qualifier.as_ref().filter(|_| it.hint.origin == Origin::Variant);
        label.is_some_and(|label| label.eq_ignore_ascii_case(&it.hint.words))
    };
    let parent = list_ancestors(id, definitions).find(|it| !is_generic(it));
    let prefix = parent.map_or("", |parent| parent.name.trim_end_matches('_'));
    let outermost = list_ancestors(id, definitions).last().map_or("", |it| it.name.as_str());
    let (own, is_variant) = (to_pascal_case(&hint.words), hint.origin == Origin::Variant);
    let own = own.trim_end_matches('_');

    let extends_definition = |title: &String| {
        let rest = title.strip_prefix(outermost).filter(|_| !outermost.is_empty());
        rest.is_some_and(|it| it.starts_with(char::is_uppercase))
    };
    let is_root_member = hint.origin == Origin::Member
        && list_ancestors(id, definitions).nth(1).is_none()
        && parent.is_some_and(|it| it.hint.origin == Origin::Root);
    // `GitPlugin` under `Plugin` does not become `PluginGitPlugin`.
    let stands_alone = is_root_member || is_variant && own.ends_with(prefix);
    // The member `status` of a `StatusCondition` must still add its name.
    let joined = Some(join_names(prefix, own)).filter(|it| it != prefix || prefix.ends_with(own));
    let joined = joined.unwrap_or_else(|| format!("{prefix}{own}"));
    // A long name drops the middle of its path.
    let parent_words = parent.map_or(String::new(), |it| to_pascal_case(&it.hint.words));
    let shortened = join_names(&join_names(outermost, &parent_words), own);
    // This is for a type that would have the name of its parent, or of another type.
    let suffixed = match (&hint.qualifier, shape) {
        (Some(label), _) if joined == prefix => format!("{joined}{}", to_pascal_case(label)),
        _ if is_variant => format!("{joined}Variant"),
        _ if joined != prefix && joined.len() < prefix.len() + own.len() => {
            format!("{prefix}{own}")
        }
        _ if hint.path.last() == Some(&Element::Item) => format!("{joined}Item"),
        (_, Shape::Enumeration(_)) if !joined.ends_with("Kind") => format!("{joined}Kind"),
        _ => format!("{joined}Value"),
    };
    let candidates = [
        hint.title.as_deref().map(to_pascal_case).filter(extends_definition),
        stands_alone.then(|| own.into()),
        (joined.len() > MAX_NAME_LENGTH).then(|| shortened.clone()),
        Some(joined.clone()).filter(|it| it != prefix),
        Some(suffixed),
    ];
    let mut candidates = candidates.into_iter().flatten();
    let preferred =
        candidates.find(|it| it.len() <= MAX_FULL_NAME_LENGTH && names.is_available(it));
    let mut fallback = if joined.len() > MAX_FULL_NAME_LENGTH { shortened } else { joined };
    fallback.truncate(MAX_FULL_NAME_LENGTH);
    let suffix = if is_library_name(&fallback) || is_reserved(&fallback) { "Type" } else { "" };
    names.claim([preferred.unwrap_or(fallback + suffix)])
}

/// Appends the words of `own` to `prefix`, except those that it has already.
fn join_names(prefix: &str, own: &str) -> String {
    let (known, words) = (split_name(prefix), split_name(own));
    // A negation needs the word after it, and a single letter is no word of its own.
    let is_negated =
        words.iter().any(|word| NEGATIONS.iter().any(|it| word.eq_ignore_ascii_case(it)));
    let is_new = |word: &&str| is_negated || word.len() == 1 || !known.contains(word);
    prefix.to_owned() + &words.iter().copied().filter(is_new).collect::<String>()
}

/// Splits a name before each capital.
fn split_name(name: &str) -> Vec<&str> {
    let starts = name.match_indices(char::is_uppercase).map(|(index, _)| index);
    let bounds = Vec::from_iter([0].into_iter().chain(starts).chain([name.len()]));
    bounds.windows(2).map(|it| &name[it[0]..it[1]]).filter(|word| !word.is_empty()).collect()
}

/// Names the enum inside a tagged struct, and the types of a struct's choices.
fn name_parts(Definition { name, shape, hint, .. }: &mut Definition, names: &mut Namespace) {
    match shape {
        Shape::Tagged(tagged) if tagged.members_with(Role::Shared).count() > 0 => {
            let tag = to_type_name(&tagged.tag);
            let is_descriptive = hint.may_omit_parent
                && names.is_available(&tag)
                && !["Kind", "Type"].contains(&&*tag);
            let candidates = [join_names(name, &tag), format!("{name}Variant")];
            tagged.inner_name =
                Some(names.claim(is_descriptive.then_some(tag).into_iter().chain(candidates)));
        }
        Shape::Struct(object) => {
            for choice in &mut object.choices {
                let suffix = to_pascal_case(&choice.identifier);
                let suffix = suffix.trim_end_matches('_');
                // `VersionOrRange` under `Version` does not repeat it.
                let repeated = split_name(suffix)
                    .first()
                    .filter(|it| name.ends_with(**it))
                    .map_or(0, |it| it.len());
                choice.name = names.claim([format!("{name}{}", &suffix[repeated..])]);
            }
        }
        _ => {}
    }
}

struct Namespace {
    claimed: HashSet<String>,
    /// The last number that was appended to each name.
    last_numbers: HashMap<String, usize>,
    /// The new name for each generated one that the option `rename` has, until it is applied.
    renames: BTreeMap<String, String>,
}

impl Namespace {
    fn new(renames: BTreeMap<String, String>) -> Self {
        Self { claimed: HashSet::new(), last_numbers: HashMap::new(), renames }
    }

    /// Only a definition may take a name that users know from a library, such as `Value`.
    fn is_available(&self, name: &str) -> bool {
        !self.claimed.contains(name) && !is_library_name(name) && is_type_name(name)
    }

    /// Claims the first of `candidates` that is unclaimed, or else the last with a number.
    fn claim(&mut self, candidates: impl IntoIterator<Item = String>) -> String {
        let mut candidates = Vec::from_iter(candidates);
        let index = candidates.iter().position(|it| !self.claimed.contains(it));
        let stem = candidates.swap_remove(index.unwrap_or(candidates.len() - 1));
        let mut name = stem.clone();
        while !self.claimed.insert(name.clone()) {
            let number = self.last_numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}{number}");
        }
        self.renames.remove(&name).unwrap_or(name)
    }
}
