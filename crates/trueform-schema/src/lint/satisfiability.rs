//! Contradictions within a subschema and those that always apply along with it. Each one that is
//! found is certain, but not all are found.

use super::Oracle;
use crate::{CountRange, Graph, Id, Json, Subschema, TypeSet};

/// Conjunctions of more subschemas are not examined, so that a long chain of references stays cheap.
const MAX_CONJUNCT_COUNT: usize = 64;

/// The contradiction of `id`, unless one of the subschemas that it includes has one by itself.
pub(super) fn find_own_contradiction<V: Json>(
    graph: &Graph<V>,
    oracle: &impl Oracle<V>,
    id: Id,
) -> Option<String> {
    let cause = find_contradiction(graph, oracle, id)?;
    let mut included = graph[id].all_of.iter().chain(&graph[id].reference);
    included.all(|id| find_contradiction(graph, oracle, *id).is_none()).then_some(cause)
}

fn find_contradiction<V: Json>(
    graph: &Graph<V>,
    oracle: &impl Oracle<V>,
    id: Id,
) -> Option<String> {
    let conjuncts = collect_conjuncts(graph, id)?;
    // `false` and `"not": {}` are how one says "nothing" on purpose.
    if conjuncts
        .iter()
        .any(|it| it.is_false() || it.not.is_some_and(|id| graph.asserts_nothing(id)))
    {
        return None;
    }
    let types = intersect_types(&conjuncts);
    if types.is_empty() {
        return Some("no value has all the types that are required here".into());
    }
    let mut unions = conjuncts.iter().flat_map(|it| [&it.any_of, &it.one_of]);
    let admits_types = |id: &Id| {
        collect_conjuncts(graph, *id).is_none_or(|it| intersect_types(&it).intersects(types))
    };
    if unions.any(|branches| !branches.is_empty() && !branches.iter().any(admits_types)) {
        return Some("no alternative has a type that is allowed here".into());
    }
    let find_empty_range = |get_range: fn(&Subschema<V>) -> CountRange| {
        let minimum = conjuncts.iter().map(|it| get_range(it).minimum).max()?;
        let maximum = conjuncts.iter().filter_map(|it| get_range(it).maximum).min()?;
        (minimum > maximum).then(|| format!("at least {minimum} and at most {maximum}"))
    };
    let causes = [
        (
            TypeSet::STRING,
            find_empty_range(|it| it.length).map(|it| format!("no string has {it} characters")),
        ),
        (
            TypeSet::ARRAY,
            find_empty_range(|it| it.item_count).map(|it| format!("no array has {it} items")),
        ),
        (
            TypeSet::OBJECT,
            find_empty_range(|it| it.member_count).map(|it| format!("no object has {it} members")),
        ),
        (TypeSet::NUMBER, find_empty_interval(&conjuncts, types.has_only_integers())),
        (TypeSet::OBJECT, find_forbidden_member(graph, &conjuncts)),
    ];
    let mut causes = causes.into_iter().filter(|(constrained, _)| types.intersects(*constrained));
    causes.find_map(|(_, cause)| cause).or_else(|| {
        let values = conjuncts.iter().find_map(|it| it.get_listed_values())?;
        values.iter().all(|value| oracle.refuses(id, value)).then(|| match values.first() {
            Some(first) => {
                format!("none of the listed values is valid: {}", oracle.explain_refusal(id, first))
            }
            None => "no value is in an empty \"enum\"".into(),
        })
    })
}

fn collect_conjuncts<V: Json>(graph: &Graph<V>, id: Id) -> Option<Vec<&Subschema<V>>> {
    let (mut ids, mut next_index) = (vec![id], 0);
    while let Some(subschema) = ids.get(next_index).map(|id| &graph[*id]) {
        next_index += 1;
        for id in subschema.all_of.iter().chain(&subschema.reference) {
            if ids.len() > MAX_CONJUNCT_COUNT {
                return None;
            }
            ids.extend((!ids.contains(id)).then_some(id));
        }
    }
    Some(ids.into_iter().map(|id| &graph[id]).collect())
}

fn intersect_types<V: Json>(conjuncts: &[&Subschema<V>]) -> TypeSet {
    conjuncts.iter().fold(TypeSet::ALL, |types, subschema| types & subschema.types)
}

fn find_empty_interval<V: Json>(conjuncts: &[&Subschema<V>], is_integer: bool) -> Option<String> {
    let list_bounds = |get_bounds: fn(&Subschema<V>) -> [&Option<V::Number>; 2]| {
        let bounds = conjuncts.iter().flat_map(|it| get_bounds(it).into_iter().zip([false, true]));
        let to_value = |(bound, is_exclusive): (&Option<V::Number>, _)| {
            let value = V::from_number(bound.clone()?);
            Some((value.to_serde().as_f64()?, value, is_exclusive))
        };
        Vec::from_iter(bounds.filter_map(to_value))
    };
    let upper_bounds = list_bounds(|it| [&it.maximum, &it.exclusive_maximum]);
    for (low, lower, is_lower_exclusive) in list_bounds(|it| [&it.minimum, &it.exclusive_minimum]) {
        for (high, upper, is_upper_exclusive) in &upper_bounds {
            // Rounding to a double keeps the order of two numbers, but may make them equal.
            let is_empty =
                low > *high || lower == *upper && (is_lower_exclusive || *is_upper_exclusive);
            let is_exact = |bound: f64, value: &V| {
                bound.abs() < 1e15 && (bound.fract() != 0.0 || value.get_type() == TypeSet::INTEGER)
            };
            let first = if is_lower_exclusive { low.floor() + 1.0 } else { low.ceil() };
            let last = if *is_upper_exclusive { high.ceil() - 1.0 } else { high.floor() };
            if is_empty
                || is_integer && is_exact(low, &lower) && is_exact(*high, upper) && first > last
            {
                let noun = if is_integer { "integer" } else { "number" };
                let above = if is_lower_exclusive { "greater than" } else { "at least" };
                let below = if *is_upper_exclusive { "less than" } else { "at most" };
                let (lower, upper) = (lower.to_serde(), upper.to_serde());
                return Some(format!("no {noun} is {above} {lower} and {below} {upper}"));
            }
        }
    }
    None
}

fn find_forbidden_member<V: Json>(graph: &Graph<V>, conjuncts: &[&Subschema<V>]) -> Option<String> {
    let required: crate::NameSet = conjuncts.iter().flat_map(|it| &it.required).cloned().collect();
    let is_forbidden = |name: &&String| {
        conjuncts.iter().any(|it| {
            let additional = it.additional_properties.filter(|_| it.pattern_properties.is_empty());
            it.properties.get(*name).copied().or(additional).is_some_and(|id| graph[id].is_false())
        })
    };
    if let Some(name) = required.iter().find(is_forbidden) {
        return Some(format!(
            "no object is valid, since the member {name:?} is required and not allowed"
        ));
    }
    let maximum = conjuncts.iter().filter_map(|it| it.member_count.maximum).min()?;
    (required.len() as u64 > maximum)
        .then(|| format!("no object has {} required members and at most {maximum}", required.len()))
}
