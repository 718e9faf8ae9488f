//! The routes from the roots to each subschema.

use foldhash::HashMap;

use crate::children::Edge;
use crate::{Id, Instance, Subschema};

#[derive(Debug)]
pub(super) struct Routes {
    /// The subschemas that the roots lead to, nearest first.
    pub(super) ids: Vec<Id>,
    /// The last step of the shortest route to each subschema.
    steps: HashMap<Id, Step>,
    /// The other edges that lead to each subschema, each with the subschema that it starts at.
    other_parents: HashMap<Id, Vec<(Id, Edge)>>,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    /// `None` for a root.
    parent: Option<(Id, Edge)>,
    /// The depth of the value that the subschema applies to.
    depth: usize,
}

impl Routes {
    pub(super) fn new<V: Instance>(subschemas: &[Subschema<V>], roots: &[Id]) -> Self {
        let steps = roots.iter().map(|id| (*id, Step { parent: None, depth: 0 })).collect();
        let mut routes = Self { ids: roots.into(), steps, other_parents: HashMap::default() };
        let mut next_index = 0;
        while let Some(&id) = routes.ids.get(next_index) {
            next_index += 1;
            let depth = routes.steps[&id].depth;
            for (edge, child) in subschemas[id].list_edges() {
                if routes.steps.contains_key(&child) {
                    routes.other_parents.entry(child).or_default().push((id, edge));
                }
                routes.steps.entry(child).or_insert_with(|| {
                    routes.ids.push(child);
                    Step {
                        parent: Some((id, edge)),
                        depth: depth + usize::from(!edge.is_in_place()),
                    }
                });
            }
        }
        routes
    }

    /// The edges from a root to `id`, last first, each with the subschema that it starts at.
    /// `route_number` 0 selects the shortest route. Its digits, in a mixed radix, select the parent of
    /// each subschema that has several.
    pub(super) fn trace_back(
        &self,
        mut id: Id,
        mut route_number: usize,
    ) -> impl Iterator<Item = (Id, Edge)> {
        std::iter::from_fn(move || {
            let others = self.other_parents.get(&id).map_or(&[][..], Vec::as_slice);
            let digit = route_number % (others.len() + 1);
            route_number /= others.len() + 1;
            let parent = if digit == 0 { self.steps[&id].parent? } else { others[digit - 1] };
            id = parent.0;
            Some(parent)
        })
    }

    /// Adds `id` and the subschemas on its route to `focus`, with their depths.
    pub(super) fn add_focus(&self, id: Id, focus: &mut HashMap<Id, usize>) {
        for id in [id].into_iter().chain(self.trace_back(id, 0).map(|(parent, _)| parent)) {
            if focus.insert(id, self.steps[&id].depth).is_some() {
                break;
            }
        }
    }
}
