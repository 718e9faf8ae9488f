//! Proves that one conjunction accepts no more than another.

use std::cell::Cell;

use trueform_schema::CountRange;
use trueform_schema::union::MAX_PROOF_DEPTH;

use super::{Conjunction, TypeInferrer};
use crate::ir::{Id, Subschema, TypeSet};
use crate::model::{Bounds, Limit, LimitKind};

/// How many pairs of nested objects and arrays one prover compares. Their number can be exponential.
const MAX_NESTED_PROOFS: usize = 200;

pub(super) struct SubsetProver<'p, 'a> {
    inferrer: &'p TypeInferrer<'a>,
    nested_count: Cell<usize>,
}

impl<'p, 'a> SubsetProver<'p, 'a> {
    pub(super) fn new(inferrer: &'p TypeInferrer<'a>) -> Self {
        Self { inferrer, nested_count: Cell::new(0) }
    }

    /// Returns `true` only if it is proved that every value of `narrow` meets `wide`.
    pub(super) fn is_subset(&self, narrow: &Conjunction, wide: &Conjunction, depth: usize) -> bool {
        if narrow.is_never() || narrow == wide || *wide == Conjunction::ANY {
            return true;
        }
        if let Some(values) = self.inferrer.list_values(narrow) {
            return values.iter().all(|value| self.inferrer.accepts(wide, value));
        }
        let has_wider_types = wide.types.contains(narrow.types)
            && (narrow.requires_literal
                || !wide.requires_literal
                || !narrow.types.intersects(TypeSet::INTEGER));
        let is_nested =
            depth < MAX_PROOF_DEPTH && narrow.types.intersects(TypeSet::ARRAY | TypeSet::OBJECT);
        self.nested_count.update(|count| count + usize::from(is_nested));
        if !has_wider_types
            || depth == 0
            || is_nested && self.nested_count.get() > MAX_NESTED_PROOFS
        {
            return false;
        }
        match wide.open_unions().find(|union| !narrow.contains(wide.parts[union.0].id)) {
            Some(union @ (_, false)) => {
                let choices = self.inferrer.split_union(wide, union);
                choices.iter().any(|(_, choice)| self.is_subset(narrow, choice, depth - 1))
            }
            Some(_) => false,
            None => wide
                .ids()
                .all(|id| narrow.contains(id) || self.implies_keywords(narrow, id, depth - 1)),
        }
    }

    /// Whether `narrow` implies the keywords of the subschema `id`, apart from its unions.
    fn implies_keywords(&self, narrow: &Conjunction, id: Id, depth: usize) -> bool {
        let wide = &self.inferrer.graph[id];
        let is_within = |get_range: fn(&Subschema) -> CountRange| {
            let own: Bounds = self.inferrer.intersect_counts(narrow, get_range);
            own.intersect(get_range(wide)) == own
        };
        let is_repeated =
            |is_same: &dyn Fn(&Subschema) -> bool| self.inferrer.subschemas(narrow).any(is_same);
        let implies_strings = || {
            is_within(|it| it.length)
                && (wide.pattern.is_none() || is_repeated(&|it| it.pattern == wide.pattern))
                && (wide.asserted_format.is_none()
                    || is_repeated(&|it| it.asserted_format == wide.asserted_format))
        };
        let implies_numbers = || {
            Limit::list(wide).all(|limit| {
                is_repeated(&|it| Limit::list(it).any(|own| implies_limit(&own, &limit)))
            })
        };
        let implies_items = || {
            let prefix_length =
                self.inferrer.subschemas(narrow).chain([wide]).map(|it| it.prefix_items.len());
            (0..=prefix_length.max().unwrap_or(0)).all(|index| {
                let own =
                    self.inferrer.subschemas(narrow).filter_map(|it| it.get_item_schema(index));
                self.implies_child(own, wide.get_item_schema(index), depth)
            })
        };
        let implies_arrays = || {
            is_within(|it| it.item_count)
                && (!wide.unique_items || is_repeated(&|it| it.unique_items))
                && implies_items()
        };
        let implies_objects =
            || is_within(|it| it.member_count) && self.implies_members(narrow, id, depth);
        let allows = |types| narrow.types.intersects(types);
        wide.get_listed_values().is_none()
            && self.inferrer.facts[id].unenforced.is_empty()
            && (!allows(TypeSet::STRING) || implies_strings())
            && (!allows(TypeSet::NUMBER) || implies_numbers())
            && (!allows(TypeSet::ARRAY) || implies_arrays())
            && (!allows(TypeSet::OBJECT) || implies_objects())
    }

    fn implies_members(&self, narrow: &Conjunction, id: Id, depth: usize) -> bool {
        let wide = &self.inferrer.graph[id];
        let implies_member = |name: &String| {
            let wide = self
                .inferrer
                .conjoin(Conjunction::ANY, self.inferrer.find_member_schemas([id], name));
            self.is_subset(&self.inferrer.conjoin_member(narrow, name), &wide, depth)
        };
        let mut names = self.inferrer.collect_declared(narrow);
        names.extend(wide.properties.keys().cloned());
        let unpatterned =
            self.inferrer.subschemas(narrow).filter(|it| it.pattern_properties.is_empty());
        let additional = unpatterned.filter_map(|it| it.additional_properties);
        wide.pattern_properties.is_empty()
            && wide.property_names.is_none()
            && wide.required.is_subset(&self.inferrer.collect_required(narrow))
            && self.implies_child(additional, wide.additional_properties, depth)
            && names.iter().all(implies_member)
    }

    fn implies_child(
        &self,
        narrow: impl Iterator<Item = Id>,
        wide: Option<Id>,
        depth: usize,
    ) -> bool {
        let [narrow, wide] = [
            self.inferrer.conjoin(Conjunction::ANY, narrow),
            self.inferrer.conjoin(Conjunction::ANY, wide),
        ];
        self.is_subset(&narrow, &wide, depth)
    }
}

fn implies_limit(Limit(own_kind, own): &Limit, Limit(kind, operand): &Limit) -> bool {
    use LimitKind::{ExclusiveMaximum, ExclusiveMinimum, Maximum, Minimum, MultipleOf};
    match (own_kind, kind) {
        (Minimum, ExclusiveMinimum) => own > operand,
        (Maximum, ExclusiveMaximum) => own < operand,
        (Minimum | ExclusiveMinimum, Minimum | ExclusiveMinimum) => own >= operand,
        (Maximum | ExclusiveMaximum, Maximum | ExclusiveMaximum) => own <= operand,
        (MultipleOf, MultipleOf) => own.is_multiple_of(operand) == Some(true),
        _ => false,
    }
}
