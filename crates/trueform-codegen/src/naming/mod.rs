//! Gives each type, field and variant its Rust name, and drops the types that are not needed.

pub(crate) mod library;
mod members;
mod pruning;
mod types;

use crate::error::Error;
use crate::identifier::to_type_name;
use crate::model::{Definition, Element, Hint, Model, Origin, Shape};
use crate::options::Options;

pub(crate) fn assign_names(model: &mut Model, options: &Options) -> Result<(), Error> {
    for id in 0..model.definitions.len() {
        let words = resolve_words(&model.definitions[id].hint, &model.definitions);
        let Definition { hint, shape, scope, .. } = &mut model.definitions[id];
        members::name_members(shape, &words)?;
        hint.words = match (hint.origin, &options.root_name) {
            (Origin::Root, Some(name)) => name.clone(),
            (Origin::Root, None) if !hint.is_renamed => to_type_name(&words),
            _ => words,
        };
        // Elsewhere a short name would depend on which other definitions have it too.
        hint.may_omit_parent = options.prefers_titles || *scope == model.root_scope;
    }
    pruning::merge_duplicates(model);
    let is_used = pruning::find_used(model);
    types::name_types(model, &is_used)?;
    pruning::retain_sorted(model, &is_used);
    model.coverage.types = model.definitions.len();
    Ok(())
}

/// Returns the words that follow the parent's name. The parent's variants must have their names.
fn resolve_words(hint: &Hint, definitions: &[Definition]) -> String {
    const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
    let parent = hint.parent.map(|id| &definitions[id].shape);
    let (mut words, mut may_be_plural) = match (parent, hint.variant) {
        (Some(Shape::Union(union)), Some(index)) => {
            let identifier = &union.variants[index].identifier;
            // The items of the only array are those of the union.
            let is_implied = !hint.path.is_empty() && ["Array", "Object"].contains(&&**identifier);
            (if is_implied { String::new() } else { identifier.clone() }, false)
        }
        (Some(Shape::Tagged(tagged)), Some(index)) => {
            (format!("{} {}", tagged.variants[index].identifier, hint.words), true)
        }
        _ => (hint.words.clone(), true),
    };
    for element in &hint.path {
        let singular = to_singular(&words).filter(|_| may_be_plural);
        words = match (element, singular) {
            (Element::Item | Element::Value, Some(singular)) => singular,
            (Element::Item, None) => words + " item",
            (Element::Value, None) => words + " value",
            (Element::Json, _) => words + " json",
            (Element::Key, _) => words + " key",
            (Element::TupleItem(index), _) => format!("{words} {}", ORDINALS[*index]),
        };
        may_be_plural = true;
    }
    words
}

fn to_singular(plural: &str) -> Option<String> {
    let has_suffix = |word: &str, suffixes: &[&str]| suffixes.iter().any(|it| word.ends_with(it));
    // The singular of each ends in `ie` or `che`.
    let takes_only_s = has_suffix(plural, &["ookies", "ovies", "aches", "iches"]);
    let is_singular = has_suffix(plural, &["ss", "us", "is", "as", "os", "js", "news", "series"]);
    let stem = plural.strip_suffix('s').filter(|stem| stem.len() > 2 && !is_singular)?;
    let takes_es = has_suffix(stem, &["sse", "xe", "che", "she", "liase", "tatuse"]);
    Some(match stem.strip_suffix("ie") {
        _ if takes_only_s => stem.into(),
        Some(stem) => format!("{stem}y"),
        None => stem[..stem.len() - usize::from(takes_es)].into(),
    })
}
