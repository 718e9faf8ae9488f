//! Puts two graphs into one, and finds the subschemas that are the same in both. A proof then only
//! has to look at what changed.

use foldhash::HashMap;

use super::diff::Pair;
use crate::solver::{Fact, Hints, Literal, Search, Solver, Style, View};
use crate::{Annotations, Draft, Graph, Id, Instance, Subschema, TypeSet};

/// Each round tells apart the subschemas that differ one level further down.
const MAX_ROUNDS: usize = 1000;

/// The limits on the steps of proving that one pair is equivalent in one direction, and for all pairs.
const MAX_STEPS_PER_PAIR: usize = 20_000;
const MAX_STEPS_FOR_PAIRS: usize = 1_000_000;

impl<V: Instance> Subschema<V> {
    fn has_no_own_assertion(&self) -> bool {
        self.types == TypeSet::ALL && self.get_constrained_types().is_empty()
    }

    /// The only conjunct of a subschema that asserts nothing else.
    pub(super) fn get_alias_target(&self) -> Option<Id> {
        let is_alias = self.has_no_own_assertion() && self.in_place_children().count() == 1;
        self.all_of.first().copied().filter(|_| is_alias)
    }
}

/// Returns the subschemas of `graphs` in one list, with each `$ref` as the first of `all_of`.
pub(super) fn merge_graphs<V: Instance>(graphs: [&Graph<V>; 2]) -> Vec<Subschema<V>> {
    let mut merged = Vec::new();
    for graph in graphs {
        let offset = merged.len();
        merged.extend(graph.subschemas().iter().cloned().map(|mut subschema| {
            subschema.all_of.splice(0..0, subschema.reference.take());
            subschema.map_children(|id| id + offset);
            subschema.definitions.iter_mut().for_each(|(_, id)| *id += offset);
            // A counterexample needs no prose, and copies of subschemas are cheaper without it.
            subschema.annotations.description = None;
            subschema.annotations.markdown_description = None;
            subschema
        }));
    }
    merged
}

/// Returns for each subschema the first that is not an alias on its chain of aliases. On a cycle of
/// aliases it is one of those.
pub(super) fn resolve_aliases<V: Instance>(subschemas: &[Subschema<V>]) -> Vec<Id> {
    let mut targets = vec![None; subschemas.len()];
    for start in 0..subschemas.len() {
        let (mut chain, mut id) = (Vec::new(), start);
        let target = loop {
            if let Some(target) = targets[id] {
                break target;
            }
            targets[id] = Some(id);
            chain.push(id);
            id = subschemas[id].get_alias_target().unwrap_or(id);
        };
        chain.into_iter().for_each(|id| targets[id] = Some(target));
    }
    targets.into_iter().flatten().collect()
}

/// Returns the assertions of `subschema` as text that is equal only if they are, and its children.
/// Common respellings give the same text. `is_redundant` is whether a child can be left out.
fn describe_assertions<V: Instance>(
    subschema: &Subschema<V>,
    is_redundant: impl Fn(Id) -> bool,
) -> (String, Vec<Id>) {
    let mut bare = Subschema {
        pointer: String::new(),
        copy_index: 0,
        draft: if subschema.requires_integer_literal() { Draft::Draft4 } else { Draft::default() },
        annotations: Annotations::new(),
        definitions: Vec::new(),
        ..subschema.clone()
    };
    if bare.enum_.is_none() {
        bare.enum_ = bare.const_.take().map(|value| vec![value]);
    }
    if let Some(values) = &mut bare.enum_ {
        values.sort_by_cached_key(V::to_string);
        if bare.draft != Draft::Draft4
            && values.iter().all(|value| bare.types.contains(value.get_type()))
        {
            bare.types = TypeSet::ALL;
        }
    }
    for child in [&mut bare.additional_properties, &mut bare.items] {
        child.take_if(|id| is_redundant(*id));
    }
    bare.required.sort_unstable();
    bare.dependent_required.sort_unstable_keys();
    for map in [&mut bare.properties, &mut bare.pattern_properties, &mut bare.dependent_schemas] {
        map.sort_unstable_keys();
    }
    let mut children = Vec::new();
    bare.map_children(|id| {
        children.push(id);
        0
    });
    // The derived `Debug` has every field, including any that is added later.
    (format!("{bare:?}"), children)
}

/// Returns for each subschema the first one with the same assertions at every depth.
/// `targets` is the result of [`resolve_aliases`].
pub(super) fn find_representatives<V: Instance>(
    subschemas: &[Subschema<V>],
    targets: &[Id],
) -> Vec<Id> {
    let has_unevaluated = has_unevaluated_keywords(subschemas);
    let is_redundant = |id: Id| {
        let child = &subschemas[targets[id]];
        !has_unevaluated
            && child.has_no_own_assertion()
            && child.in_place_children().next().is_none()
    };
    let mut first_ids = HashMap::default();
    let (mut classes, children): (Vec<Id>, Vec<Vec<Id>>) =
        (subschemas.iter().map(|it| describe_assertions(it, is_redundant)))
            .enumerate()
            .map(|(id, (text, children))| (*first_ids.entry(text).or_insert(id), children))
            .unzip();
    for _ in 0..MAX_ROUNDS {
        let mut first_ids = HashMap::default();
        let refine = |(id, children): (Id, &Vec<Id>)| {
            let child_classes =
                Vec::from_iter(children.iter().map(|child| classes[targets[*child]]));
            *first_ids.entry((classes[id], child_classes)).or_insert(id)
        };
        let refined: Vec<_> = children.iter().enumerate().map(refine).collect();
        if refined == classes {
            return targets.iter().map(|target| classes[*target]).collect();
        }
        classes = refined;
    }
    targets.into()
}

/// With these keywords, subschemas that accept the same values can still differ in what they evaluate.
fn has_unevaluated_keywords<V: Instance>(subschemas: &[Subschema<V>]) -> bool {
    subschemas.iter().any(|it| it.unevaluated_properties.or(it.unevaluated_items).is_some())
}

/// Gives one representative to each of `pairs` whose versions are written differently and provably
/// accept the same values. Children come first, so that no proof is repeated for their parents.
pub(super) fn merge_equivalent_pairs<V: Instance>(
    solver: &mut Solver<V>,
    pairs: &[Pair],
    first_new_id: Id,
) {
    if has_unevaluated_keywords(&solver.subschemas) {
        return;
    }
    let (hints, mut step_count) = (Hints::default(), 0);
    for pair in pairs.iter().rev().filter(|pair| !pair.parents.is_empty()) {
        let [old, new] = pair.ids.map(|id| solver.representatives[id]);
        if new < first_new_id || old == new || step_count > MAX_STEPS_FOR_PAIRS {
            continue;
        }
        let is_equivalent = [(new, old), (old, new)].into_iter().all(|(accepting, rejecting)| {
            let facts = [Literal::Accept(accepting), Literal::Reject(rejecting)].map(Fact::Apply);
            let mut search =
                Search::new(View::new(solver), Style::Smallest, &hints, 0, MAX_STEPS_PER_PAIR);
            let outcome = search.find_document(facts.into(), 0);
            step_count += MAX_STEPS_PER_PAIR - search.remaining_steps;
            outcome.is_err_and(|failure| failure.is_proved)
        });
        if is_equivalent {
            solver.representatives.iter_mut().filter(|id| **id == new).for_each(|id| *id = old);
        }
    }
}
