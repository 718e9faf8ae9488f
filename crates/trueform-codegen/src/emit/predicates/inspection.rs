//! Which members of an object a predicate reads. Only those are copied for it.

use std::collections::{BTreeSet, HashSet};

use trueform_core::Value;
use trueform_schema::Draft;

use crate::ir::{Graph, Id, Json as _};
use crate::model::{Keywords, Residual};

/// Returns the members whose values `residuals` read, or `None` if they may read those of all.
pub(crate) fn list_inspected_members<'a>(
    graph: &'a Graph,
    residuals: &[Residual],
) -> Option<BTreeSet<&'a str>> {
    let (mut names, mut visited, mut pending) =
        (BTreeSet::new(), HashSet::new(), residuals.to_vec());
    let asserts = |id: &Id| !graph.asserts_nothing(*id);
    let reads_value = |id: Option<Id>| id.is_some_and(|id| !graph[id].is_false() && asserts(&id));
    while let Some(residual @ Residual { id, keywords }) = pending.pop() {
        let subschema = &graph[id];
        if !visited.insert(residual) {
            continue;
        }
        if keywords == Keywords::All {
            let mut listed = subschema.const_.iter().chain(subschema.enum_.iter().flatten());
            if listed.any(|value| value.as_object().is_some())
                || subschema.pattern_properties.values().any(asserts)
                || reads_value(subschema.additional_properties)
            {
                return None;
            }
        }
        let properties = keywords.select_properties(subschema);
        names.extend(properties.filter(|it| asserts(it.1)).map(|it| it.0.as_str()));
        if keywords.includes(Keywords::Unenforced) && reads_value(subschema.unevaluated_properties)
        {
            return None;
        }
        let children: Vec<Id> = match keywords {
            Keywords::AnyOf => subschema.any_of.clone(),
            Keywords::MemberCount | Keywords::Property(_) => Vec::new(),
            Keywords::OneOf => subschema.one_of.clone(),
            // `unevaluatedProperties` would also test the branches of each conjunct.
            Keywords::Unenforced if subschema.unevaluated_properties.is_none() => {
                let conditions = [subschema.not, subschema.if_, subschema.then, subschema.else_]
                    .into_iter()
                    .flatten();
                let dependents = subschema.dependent_schemas.values().copied();
                keywords.select_conjuncts(graph, id).chain(dependents).chain(conditions).collect()
            }
            Keywords::Unenforced | Keywords::All => subschema.in_place_children().collect(),
        };
        pending.extend(children.into_iter().map(Residual::all));
    }
    Some(names)
}

/// Whether a predicate can tell `1.0` from `1`, and a type can turn the one into the other.
pub(crate) fn depends_on_spelling(graph: &Graph) -> bool {
    fn has_number(value: &Value) -> bool {
        value.as_number().is_some()
            || value.items().iter().chain(value.members().map(|it| it.1)).any(has_number)
    }

    let mut subschemas = graph.subschemas().iter();
    subschemas.clone().any(|it| it.requires_integer_literal())
        && subschemas
            .any(|it| it.draft != Draft::Draft4 || it.enum_.iter().flatten().any(has_number))
}
