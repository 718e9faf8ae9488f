//! What is known of each subschema in isolation.

use std::collections::HashMap;

use trueform_schema::{Draft, Format};

use crate::ir::{Graph, Id, Json as _, Subschema, TypeSet, find_components};

#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    /// The types that a valid value can have.
    pub(super) possible_types: TypeSet,
    /// The types of which every value is valid.
    pub(super) free_types: TypeSet,
    /// The types that its own keywords constrain, apart from its unions.
    pub(super) constrained_types: TypeSet,
    /// Those of them for which a keyword affects the Rust type.
    pub(super) shaped_types: TypeSet,
    /// Its keywords that no Rust type enforces, each with the types that it constrains.
    pub(super) unenforced: Vec<(&'static str, TypeSet)>,
    /// Whether it can apply itself to the same value.
    pub(super) is_cyclic: bool,
    /// If it asserts only a `$ref` or an `allOf` of one, the end of the chain of such subschemas.
    /// For one that the option `rename` merges with another, that other.
    pub(super) target: Option<Id>,
    /// The length of the longest chain of subschemas that it applies to the same value.
    pub(super) depth: usize,
}

/// A chain of references ends at each subschema that `is_pinned`. `duplicates` maps subschemas to
/// identical ones.
pub(super) fn compute_facts(
    graph: &Graph,
    is_pinned: impl Fn(Id) -> bool,
    duplicates: &HashMap<Id, Id>,
) -> Vec<Facts> {
    // The initial value assumes nothing. It stands for the other members of a cycle, and for the
    // subschemas of a metaschema, which get no types.
    let unknown = Facts { possible_types: TypeSet::ALL, ..Facts::default() };
    let mut all = vec![unknown; graph.subschemas().len()];
    let edges: Vec<Vec<Id>> =
        graph.subschemas().iter().map(|it| it.in_place_children().collect()).collect();
    for (mut ids, is_cyclic) in find_components(&edges) {
        ids.retain(|id| graph[*id].is_in_document());
        let facts: Vec<_> =
            ids.iter().map(|id| analyze(graph, &graph[*id], &all, is_cyclic)).collect();
        for (id, facts) in ids.into_iter().zip(facts) {
            let target = duplicates.get(&id).copied().or(facts.target.filter(|_| !is_pinned(id)));
            all[id] = Facts { target, ..facts };
        }
    }
    all
}

fn analyze(graph: &Graph, subschema: &Subschema, all: &[Facts], is_cyclic: bool) -> Facts {
    let (mut types, mut unenforced) = (subschema.types, list_unenforced(graph, subschema));
    if let Some(not) = subschema.not.map(|id| &all[id]) {
        let excluded = drop_lone_integers(not.free_types);
        types = types & !excluded;
        unenforced.extend(
            (not.possible_types != excluded).then_some(("not", not.possible_types & !excluded)),
        );
    }
    let shaped_types = subschema.get_shaped_types();
    let mut constrained_types = shaped_types | unenforced.iter().map(|(_, types)| *types).collect();
    if constrained_types.intersects(TypeSet::NUMBER) {
        constrained_types = constrained_types | TypeSet::NUMBER;
    }
    let mut free_types = types & !constrained_types;
    let conjuncts = || subschema.all_of.iter().chain(&subschema.reference).copied();
    let is_link = free_types == TypeSet::ALL && subschema.in_place_children().count() == 1;
    let next =
        conjuncts().next().filter(|_| is_link && !is_cyclic && !has_date_time_format(subschema));

    if let Some(values) = subschema.get_listed_values() {
        types = types & values.iter().map(|value| value.get_type()).collect();
    }
    for conjunct in conjuncts().map(|id| &all[id]) {
        (types, free_types) = (types & conjunct.possible_types, free_types & conjunct.free_types);
    }
    for branches in [&subschema.any_of, &subschema.one_of].into_iter().filter(|it| !it.is_empty()) {
        types = types & branches.iter().map(|id| all[*id].possible_types).collect();
        free_types = TypeSet::NONE;
    }
    // A type that two branches of a `oneOf` accept entirely can never match just one.
    let count_free =
        |one| subschema.one_of.iter().filter(|id| all[**id].free_types.contains(one)).count();
    types = types & !TypeSet::ALL.iter().filter(|one| count_free(*one) > 1).collect::<TypeSet>();
    if subschema.draft == Draft::Draft4 {
        // In draft 4, `1.0` is not an integer.
        free_types = drop_lone_integers(free_types);
    }
    let target = next.map(|id| all[id].target.unwrap_or(id));
    Facts {
        possible_types: types,
        free_types,
        constrained_types,
        shaped_types,
        unenforced,
        is_cyclic,
        target,
        depth: subschema.in_place_children().map(|id| all[id].depth + 1).max().unwrap_or(0),
    }
}

/// Returns `types` without the integers, unless it includes all numbers.
fn drop_lone_integers(types: TypeSet) -> TypeSet {
    if types.has_only_integers() { types & !TypeSet::NUMBER } else { types }
}

fn list_unenforced(graph: &Graph, it: &Subschema) -> Vec<(&'static str, TypeSet)> {
    let asserts = |id: Option<Id>| id.is_some_and(|id| !graph.asserts_nothing(id));
    let dependency_keyword = match it.dependent_schemas.is_empty() {
        _ if it.draft <= Draft::Draft7 => "dependencies",
        true => "dependentRequired",
        false => "dependentSchemas",
    };
    let refers_to_metaschema =
        it.reference.iter().chain(&it.all_of).any(|id| !graph[*id].is_in_document());
    let keywords = [
        ("$ref", TypeSet::ALL, refers_to_metaschema),
        ("contains", TypeSet::ARRAY, it.contains.is_some()),
        ("unevaluatedItems", TypeSet::ARRAY, asserts(it.unevaluated_items)),
        ("unevaluatedProperties", TypeSet::OBJECT, asserts(it.unevaluated_properties)),
        ("if", TypeSet::ALL, it.then.or(it.else_).is_some()),
        (
            dependency_keyword,
            TypeSet::OBJECT,
            it.dependent_required.len() + it.dependent_schemas.len() > 0,
        ),
    ];
    keywords.into_iter().filter(|row| row.2).map(|(keyword, types, _)| (keyword, types)).collect()
}

pub(super) fn has_date_time_format(subschema: &Subschema) -> bool {
    subschema.annotations.format.as_deref() == Some(Format::DateTime.as_str())
}
