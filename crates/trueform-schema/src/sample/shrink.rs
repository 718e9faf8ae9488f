//! Proposes simpler versions of a value. It knows no constraint, so the caller validates each.

use super::Sampler;
use crate::instance::count_values;
use crate::{Instance, TypeSet};

/// The most positions at which items or characters are removed or replaced one at a time.
const MAX_SINGLE_EDITS: usize = 64;

/// Shrinks one value. Each candidate is strictly simpler than the value, so shrinking ends.
#[derive(Debug)]
pub struct Shrinker<V> {
    value: V,
    /// The pre-order index of the part that is being shrunk.
    node_index: usize,
    /// The replacements for that part that are left, last first. `None` until they are listed.
    replacements: Option<Vec<V>>,
    /// Whether the value has changed in this pass over its parts.
    has_changed: bool,
}

impl<V: Instance> Shrinker<V> {
    /// Starts with `value`.
    pub fn new(value: V) -> Self {
        Self { value, node_index: 0, replacements: None, has_changed: false }
    }

    /// Continues from `candidate`, which must be the last result of [`propose`](Self::propose).
    pub fn adopt(&mut self, candidate: V) {
        (self.value, self.replacements, self.has_changed) = (candidate, None, true);
    }

    /// Returns the next candidate, or `None` if all were proposed. `sampler` supplies the listed values.
    pub fn propose(&mut self, sampler: &Sampler<V>) -> Option<V> {
        loop {
            let Some(node) = find_node(&self.value, &mut { self.node_index }) else {
                std::mem::take(&mut self.has_changed).then_some(())?;
                self.node_index = 0;
                continue;
            };
            let replacements = self.replacements.get_or_insert_with(|| {
                let smallest =
                    (self.node_index == 0).then(|| sampler.find_smallest().ok()).flatten();
                let smallest = smallest.filter(|it| count_values(it) < count_values(node));
                let mut all: Vec<_> =
                    smallest.into_iter().chain(list_replacements(node, sampler)).collect();
                all.reverse();
                all
            });
            if let Some(replacement) = replacements.pop() {
                return Some(replace_node(&self.value, &mut Some(self.node_index), &replacement));
            }
            (self.node_index, self.replacements) = (self.node_index + 1, None);
        }
    }
}

fn list_children<V: Instance>(value: &V) -> impl Iterator<Item = &V> {
    value.items().iter().chain(value.members().map(|(_, member)| member))
}

fn find_node<'v, V: Instance>(value: &'v V, index: &mut usize) -> Option<&'v V> {
    let Some(rest) = index.checked_sub(1) else { return Some(value) };
    *index = rest;
    list_children(value).find_map(|child| find_node(child, index))
}

/// Copies `value`, with `replacement` at the pre-order `index`.
fn replace_node<V: Instance>(value: &V, index: &mut Option<usize>, replacement: &V) -> V {
    let Some(current) = *index else { return value.clone() };
    *index = current.checked_sub(1);
    match value.get_type() {
        _ if current == 0 => replacement.clone(),
        TypeSet::ARRAY => V::from_items(
            value.items().iter().map(|it| replace_node(it, index, replacement)).collect(),
        ),
        TypeSet::OBJECT => V::from_members(
            value.members().map(|(name, it)| (name, replace_node(it, index, replacement))),
        ),
        _ => value.clone(),
    }
}

/// Returns `all` without each of its halves, quarters and so on, down to single elements.
fn list_removals<T: Clone>(all: &[T]) -> Vec<Vec<T>> {
    let lengths =
        std::iter::successors(Some(all.len()), |length| (*length > 1).then(|| length.div_ceil(2)));
    let lengths = lengths.filter(|length| *length > 0 && all.len() / length <= MAX_SINGLE_EDITS);
    let ranges = lengths.flat_map(|length| {
        (0..all.len()).step_by(length).map(move |start| (start, start + length))
    });
    ranges.map(|(start, end)| [&all[..start], &all[end.min(all.len())..]].concat()).collect()
}

/// Returns simpler values than `value`, simplest first.
fn list_replacements<V: Instance>(value: &V, sampler: &Sampler<V>) -> Vec<V> {
    let mut replacements = Vec::from_iter((*value != V::default()).then(V::default));
    match value.get_type() {
        TypeSet::NULL => {}
        TypeSet::BOOLEAN => replacements.extend((*value == V::from(true)).then(|| V::from(false))),
        TypeSet::ARRAY => {
            replacements.extend(list_removals(value.items()).into_iter().map(V::from_items))
        }
        TypeSet::OBJECT => {
            let create_object = |members: Vec<(&str, &V)>| {
                V::from_members(members.into_iter().map(|(name, it)| (name, it.clone())))
            };
            replacements.extend(
                list_removals(&Vec::from_iter(value.members())).into_iter().map(create_object),
            );
        }
        TypeSet::STRING => replacements.extend(list_simpler_strings(value, sampler)),
        _ => replacements.extend(list_simpler_numbers(value, sampler)),
    }
    // A recursive value can be replaced by one inside it, which is often in an array.
    let descendants =
        list_children(value).flat_map(|child| [child].into_iter().chain(child.items()));
    replacements.extend(
        descendants.filter(|it| it.get_type() == value.get_type()).take(MAX_SINGLE_EDITS).cloned(),
    );
    replacements
}

/// The values of each `enum` that contains `value`.
fn list_siblings<'s, V: Instance>(
    value: &V,
    sampler: &'s Sampler<V>,
) -> impl Iterator<Item = &'s V> {
    let lists =
        sampler.routes.ids.iter().filter_map(|id| sampler.solver.subschemas[*id].enum_.as_ref());
    lists.filter(move |values| values.contains(value)).flatten()
}

/// Strings are ordered by their length, and then by their characters.
fn list_simpler_strings<V: Instance>(value: &V, sampler: &Sampler<V>) -> Vec<V> {
    let characters: Vec<_> = value.as_text().unwrap_or_default().chars().collect();
    let siblings =
        list_siblings(value, sampler).filter_map(V::as_text).map(|it| it.chars().collect());
    let mut candidates: Vec<Vec<char>> = siblings.chain(list_removals(&characters)).collect();
    for simple in ['a', '0'] {
        candidates.push(vec![simple; characters.len()]);
        for index in 0..characters.len().min(MAX_SINGLE_EDITS) {
            candidates.push([&characters[..index], &[simple], &characters[index + 1..]].concat());
        }
    }
    let get_rank = |text: &[char]| {
        (text.len(), Vec::from_iter(text.iter().map(|it| (*it != 'a', *it != '0', *it))))
    };
    let rank = get_rank(&characters);
    candidates.retain(|candidate| get_rank(candidate) < rank);
    candidates.into_iter().map(|it| V::from_text(&String::from_iter(it))).collect()
}

/// Integers are simpler than fractions, and are ordered by their magnitude.
fn list_simpler_numbers<V: Instance>(value: &V, sampler: &Sampler<V>) -> Vec<V> {
    let to_integer = |value: &V| value.to_string().parse::<i128>().ok();
    let integer = to_integer(value);
    let start = integer
        .unwrap_or_else(|| value.to_string().parse::<f64>().map_or(0, |it| i128::from(it as i64)));
    // The distances halve, as in a binary search for the smallest failing number.
    let distances =
        std::iter::successors(Some(start), |distance| (*distance != 0).then_some(distance / 2));
    let candidates =
        list_siblings(value, sampler).filter_map(to_integer).chain(distances.map(|it| start - it));
    let simpler = candidates
        .filter(|it| integer.is_none_or(|integer| it.unsigned_abs() < integer.unsigned_abs()));
    simpler.filter_map(|it| it.to_string().parse().ok().map(V::from_number)).collect()
}
