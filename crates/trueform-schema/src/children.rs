//! The children of a subschema. `list_children!` is the only list of the fields that hold them.

use crate::{Id, Json, Subschema};

/// How a subschema applies a child. An index refers to the order of the keyword's operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edge {
    Conjunct,
    AnyOf(usize),
    OneOf(usize),
    Property(usize),
    PatternProperty(usize),
    DependentSchema(usize),
    PrefixItem(usize),
    Not,
    If,
    Then,
    Else,
    Items,
    Contains,
    UnevaluatedItems,
    AdditionalProperties,
    UnevaluatedProperties,
    PropertyNames,
}

/// Returns two iterators over `(Edge, &Id)`: the children that apply to the same value as
/// `$subschema`, and the others. With `mut`, the references are mutable.
macro_rules! list_children {
    ($subschema:ident, $as_ref:ident, $values:ident $(, $mut:tt)?) => {{
        let conditions = label_present([
            (Edge::Conjunct, $subschema.reference.$as_ref()),
            (Edge::Not, $subschema.not.$as_ref()),
            (Edge::If, $subschema.if_.$as_ref()),
            (Edge::Then, $subschema.then.$as_ref()),
            (Edge::Else, $subschema.else_.$as_ref()),
        ]);
        let in_place = conditions
            .chain(label_each(&$($mut)? $subschema.all_of, |_| Edge::Conjunct))
            .chain(label_each(&$($mut)? $subschema.any_of, Edge::AnyOf))
            .chain(label_each(&$($mut)? $subschema.one_of, Edge::OneOf))
            .chain(label_each($subschema.dependent_schemas.$values(), Edge::DependentSchema));
        let nested = label_each($subschema.properties.$values(), Edge::Property)
            .chain(label_each($subschema.pattern_properties.$values(), Edge::PatternProperty))
            .chain(label_each(&$($mut)? $subschema.prefix_items, Edge::PrefixItem))
            .chain(label_present([
                (Edge::Contains, $subschema.contains.$as_ref().map(|it| &$($mut)? it.schema)),
                (Edge::UnevaluatedItems, $subschema.unevaluated_items.$as_ref()),
                (Edge::UnevaluatedProperties, $subschema.unevaluated_properties.$as_ref()),
                (Edge::AdditionalProperties, $subschema.additional_properties.$as_ref()),
                (Edge::PropertyNames, $subschema.property_names.$as_ref()),
                (Edge::Items, $subschema.items.$as_ref()),
            ]));
        (in_place, nested)
    }};
}

fn label_each<T>(
    ids: impl IntoIterator<Item = T>,
    create_edge: fn(usize) -> Edge,
) -> impl Iterator<Item = (Edge, T)> {
    ids.into_iter().enumerate().map(move |(index, id)| (create_edge(index), id))
}

fn label_present<T, const N: usize>(
    ids: [(Edge, Option<T>); N],
) -> impl Iterator<Item = (Edge, T)> {
    ids.into_iter().filter_map(|(edge, id)| Some((edge, id?)))
}

impl<V: Json> Subschema<V> {
    /// The subschemas that apply to the same value.
    pub fn in_place_children(&self) -> impl Iterator<Item = Id> {
        let (in_place, _) = list_children!(self, as_ref, values);
        in_place.map(|(_, id)| *id)
    }

    /// The subschemas that apply to the same value, or to its members, names or items.
    pub fn children(&self) -> impl Iterator<Item = Id> {
        self.iter_edges().map(|(_, id)| id)
    }

    /// As [`children`](Self::children), with the edge to each.
    pub(crate) fn iter_edges(&self) -> impl Iterator<Item = (Edge, Id)> {
        let (in_place, nested) = list_children!(self, as_ref, values);
        in_place.chain(nested).map(|(edge, id)| (edge, *id))
    }

    /// Replaces the id of each child, in the order of [`children`](Self::children).
    pub(crate) fn map_children(&mut self, mut map: impl FnMut(Id) -> Id) {
        let (in_place, nested) = list_children!(self, as_mut, values_mut, mut);
        in_place.chain(nested).for_each(|(_, id)| *id = map(*id));
    }
}
