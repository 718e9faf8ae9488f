//! Names the fields and variants of a type.

use std::collections::HashMap;

use heck::ToSnakeCase;
use trueform_core::Set;

use crate::error::Error;
use crate::identifier::{make_distinct, to_pascal_case, to_snake_case};
use crate::model::{Choice, Labels, Object, Role, Shape, Union, Variant, is_usable_title};

/// The constants that core's macros give an enum. A variant of the same name would hide one.
const ENUM_CONSTANTS: [&str; 3] = ["ALL", "KNOWN", "WORDS"];

/// A choice whose members would give it a longer name gets a generic one.
const MAX_CHOICE_NAME_LENGTH: usize = 40;

/// Words that a name keeps even if all variants have them.
pub(super) const NEGATIONS: [&str; 8] =
    ["anti", "dis", "never", "no", "non", "not", "un", "without"];

/// `words` are those that the type is named after.
pub(super) fn name_members(shape: &mut Shape, words: &str) -> Result<(), Error> {
    match shape {
        Shape::Struct(object) => {
            name_fields(object, &HashMap::new())?;
            name_group_fields(object);
        }
        Shape::Enumeration(enumeration) => {
            let labels = enumeration.variants.iter().map(|it| &it.content).map(|(value, title)| {
                match value.as_str().or(title.as_deref()) {
                    // As in a sort order, where `-date` is the reverse of `date`.
                    Some(text)
                        if let Some(rest) = text.strip_prefix('-')
                            && rest.starts_with(char::is_alphabetic) =>
                    {
                        format!("minus {rest}")
                    }
                    Some(text) => text.into(),
                    None => value.to_string(),
                }
            });
            let other = enumeration.unlisted_min_length.map(|_| "Other");
            let reserved: Vec<_> = ENUM_CONSTANTS.into_iter().chain(other).collect();
            name_variants(labels.collect(), &mut enumeration.variants, &reserved)?;
        }
        Shape::Tagged(tagged) => {
            // The shared members are named once, so that they are the same in each variant.
            let outer = tagged.members_with(Role::Shared).chain(tagged.members_with(Role::Tag));
            let (names, mut identifiers): (Vec<_>, Vec<_>) =
                outer.map(|it| (it.name.clone(), it.identifier.clone())).unzip();
            fill_identifiers(
                names.iter().cloned().zip(&mut identifiers),
                to_snake_case,
                &["extra"],
            )?;
            let shared = names.into_iter().zip(identifiers).collect();
            tagged
                .variants
                .iter_mut()
                .try_for_each(|it| name_fields(&mut it.content.1, &shared))?;
            let values = tagged.variants.iter().map(|variant| variant.content.0.clone());
            name_variants(values.collect(), &mut tagged.variants, &[])?;
        }
        Shape::Union(union) => {
            let reserved = Vec::from_iter(union.has_null.then_some("Null"));
            name_variants(choose_labels(union, words), &mut union.variants, &reserved)?;
        }
        _ => {}
    }
    Ok(())
}

/// Fills each empty identifier from the text beside it. The others come from the option `rename`.
fn fill_identifiers<'a>(
    slots: impl Iterator<Item = (String, &'a mut String)>,
    convert: fn(&str) -> String,
    reserved: &[&str],
) -> Result<(), Error> {
    let (empty, renamed): (Vec<_>, Vec<_>) = slots.partition(|(_, slot)| slot.is_empty());
    let mut reserved = reserved.to_vec();
    for (_, name) in &renamed {
        if reserved.contains(&name.as_str()) || empty.iter().any(|it| convert(&it.0) == **name) {
            let (value, reason) =
                (name.to_string(), "a field or a variant beside it has that name");
            return Err(Error::InvalidOption { option: "rename", value, reason });
        }
        reserved.push(name);
    }
    let (texts, slots): (Vec<_>, Vec<_>) = empty.into_iter().unzip();
    let identifiers = make_distinct(&texts, convert, &reserved);
    slots.into_iter().zip(identifiers).for_each(|(slot, identifier)| *slot = identifier);
    Ok(())
}

fn name_variants<T>(
    labels: Vec<String>,
    variants: &mut [Variant<T>],
    reserved: &[&str],
) -> Result<(), Error> {
    let slots = labels.into_iter().zip(variants.iter_mut().map(|it| &mut it.identifier));
    fill_identifiers(slots, to_pascal_case, reserved)
}

/// `shared` has the identifiers of the tag and the shared members, by their names.
fn name_fields(object: &mut Object, shared: &HashMap<String, String>) -> Result<(), Error> {
    let extra = object.extra.as_ref().map(|_| "extra");
    let reserved: Vec<_> = shared.values().map(String::as_str).chain(extra).collect();
    let (outer, own): (Vec<_>, Vec<_>) =
        object.members.iter_mut().partition(|member| shared.contains_key(&member.name));
    outer.into_iter().for_each(|member| member.identifier.clone_from(&shared[&member.name]));
    let slots = own.into_iter().map(|member| (member.name.clone(), &mut member.identifier));
    fill_identifiers(slots, to_snake_case, &reserved)
}

/// Names the field of each choice after its members, as in `id_or_name`, and that for a pattern after
/// its prefix, as in `x_members`.
fn name_group_fields(object: &mut Object) {
    let get_words = |(index, choice): (usize, &Choice)| {
        let members = object.members_with(Role::Chosen(index));
        let words =
            Vec::from_iter(members.map(|it| it.identifier.trim_end_matches('_'))).join("_or_");
        match words.len() {
            ..=MAX_CHOICE_NAME_LENGTH => words,
            _ if choice.is_exclusive() => "one_of".into(),
            _ => "any_of".into(),
        }
    };
    let pattern_words = object.pattern_fields.iter().map(|field| match &*field.prefix {
        "" => "matching".into(),
        prefix => format!("{prefix} members"),
    });
    let words: Vec<_> =
        object.choices.iter().enumerate().map(get_words).chain(pattern_words).collect();
    let reserved: Vec<_> = object.members.iter().map(|it| it.identifier.as_str()).collect();
    let identifiers = make_distinct(&words, to_snake_case, &reserved);
    let choices = object.choices.iter_mut().map(|it| &mut it.identifier);
    let slots = choices.chain(object.pattern_fields.iter_mut().map(|it| &mut it.identifier));
    slots.zip(identifiers).for_each(|(slot, identifier)| *slot = identifier);
}

/// Returns each variant's first candidate name that no other variant shares. The rest are numbered.
fn choose_labels(union: &Union, union_words: &str) -> Vec<String> {
    let labels = || union.variants.iter().map(|variant| &variant.content.labels);
    let strip_article = |name: &String| {
        let mut stripped = ["A ", "An ", "The "].into_iter().filter_map(|it| name.strip_prefix(it));
        stripped.next().unwrap_or(name).to_owned()
    };
    let names = labels().map(|it| it.declared_name.as_ref().map(strip_article));
    let names = strip_shared_words(names.collect(), union_words);
    let list_candidates = |(labels, name): (&Labels, Option<String>)| {
        let tag = labels.tag_value.clone();
        let tag_and_name =
            tag.as_ref().zip(name.as_ref()).map(|(tag, name)| format!("{tag} {name}"));
        let path_words: Set<_> = labels.branch_path.iter().flat_map(|it| split_words(it)).collect();
        let path = Some(path_words.join(" "))
            .filter(|it| labels.branch_path.len() > 1 && is_usable_title(it));
        [
            tag,
            name,
            Some(labels.type_name.into()),
            tag_and_name,
            path,
            labels.unique_feature.clone(),
        ]
    };
    let candidates: Vec<_> = labels().zip(names).map(list_candidates).collect();
    let mut counts = HashMap::<_, usize>::new();
    for candidate in candidates.iter().flat_map(|candidates| candidates.iter().enumerate()) {
        *counts.entry(candidate).or_default() += 1;
    }

    let (mut last_numbers, mut chosen) = (HashMap::<_, usize>::new(), Vec::new());
    for (candidates, type_name) in candidates.iter().zip(labels().map(|it| it.type_name)) {
        let mut unique = candidates.iter().enumerate().filter(|candidate| counts[candidate] == 1);
        chosen.push(unique.find_map(|(_, label)| label.clone()).ok_or_else(|| {
            (type_name, *last_numbers.entry(type_name).and_modify(|last| *last += 1).or_insert(1))
        }));
    }
    let add_number = |(name, number): (&str, usize)| match last_numbers[name] {
        1 => name.into(),
        _ => format!("{name}{number}"),
    };
    chosen.into_iter().map(|label| label.unwrap_or_else(add_number)).collect()
}

fn split_words(name: &str) -> Vec<String> {
    name.to_snake_case().split('_').map(String::from).collect()
}

/// `TextContent` and `ImageContent` become `Text` and `Image`, as variants of `Content`.
fn strip_shared_words(names: Vec<Option<String>>, union_words: &str) -> Vec<Option<String>> {
    let mut lists: Vec<_> = names.iter().flatten().map(|name| split_words(name)).collect();
    let mut is_shortened = false;
    for _ in ["suffixes", "prefixes"] {
        while let Some(last) = lists.first().and_then(|first| first.last()).cloned()
            && lists.len() > 1
            && !NEGATIONS.contains(&last.as_str())
            && lists.iter().all(|list| list.len() > 1 && list.last() == Some(&last))
            && (lists.len() == names.len() || split_words(union_words).contains(&last))
        {
            lists.iter_mut().for_each(|list| _ = list.pop());
            is_shortened = true;
        }
        lists.iter_mut().for_each(|list| list.reverse());
    }
    let mut shortened = lists.into_iter().map(|list| list.join(" "));
    let mut choose = |name| if is_shortened { shortened.next() } else { Some(name) };
    names.into_iter().map(|name| name.and_then(&mut choose)).collect()
}
