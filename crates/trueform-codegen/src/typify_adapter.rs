//! The only module that calls typify. typify panics on many schemas, so it never gets the user's.

use std::collections::HashSet;

use serde_json::{Map, Value, json};
pub(crate) use typify::accept_as_ident as is_valid_identifier;
use typify::typespace::view::TypeDetails;

/// For each node of the adjacency list `edges`, returns the targets to box so that no cycle remains.
///
/// typify gets a struct for each node that has edges, with a field for each edge.
pub(crate) fn find_boxed_edges(
    edges: &[Vec<usize>],
) -> Result<Vec<HashSet<usize>>, Box<dyn std::error::Error + Send + Sync>> {
    let describe_struct = |(node, targets): (usize, &Vec<usize>)| {
        let field = |id| (format!("f{id}"), json!({"$ref": format!("#/definitions/T{id:08}")}));
        let fields: Map<_, _> = targets.iter().map(field).collect();
        let required: Vec<_> = fields.keys().collect();
        (
            format!("T{node:08}"),
            json!({"type": "object", "required": required, "properties": fields}),
        )
    };
    let nodes = edges.iter().enumerate().filter(|(_, targets)| !targets.is_empty());
    let definitions: Value = nodes.map(describe_struct).collect();
    let mut type_space = typify::TypeSpace::default();
    type_space.add_root_schema(serde_json::from_value(json!({"definitions": definitions}))?)?;

    let types = type_space.to_typespace()?;
    let mut boxed_edges = vec![HashSet::new(); edges.len()];
    for ty in types.iter_types() {
        let TypeDetails::Struct(details) = ty.details() else { continue };
        let node: usize = ty.name().trim_start_matches('T').parse()?;
        for (field, id) in details.properties() {
            if matches!(types.get_type(&id).details(), TypeDetails::Box(_)) {
                boxed_edges[node].insert(field.trim_start_matches('f').parse()?);
            }
        }
    }
    Ok(boxed_edges)
}
