//! Arrays: a `Vec`, a `Set` or a tuple.

use trueform_core::Set;

use super::{Conjunction, TypeInferrer};
use crate::model::{Bounds, Element, Generic, Hint, Type};

/// The lengths for which core reads and writes tuples.
const TUPLE_LENGTHS: std::ops::RangeInclusive<usize> = 2..=6;

pub(super) struct ArrayPlan {
    /// For a tuple, the schemas of each item. Otherwise an item meets one of these.
    pub(super) items: Vec<Conjunction>,
    collection: Generic,
    length: Bounds,
    /// Why the type alone is not exact, if it is not.
    pub(super) inexact_reason: Option<&'static str>,
}

impl TypeInferrer<'_> {
    pub(super) fn plan_array(&self, schemas: &Conjunction) -> ArrayPlan {
        let prefix_length =
            self.subschemas(schemas).map(|it| it.prefix_items.len()).max().unwrap_or(0);
        let conjoin_item = |index| {
            self.conjoin(
                Conjunction::ANY,
                self.subschemas(schemas).filter_map(|it| it.get_item_schema(index)),
            )
        };
        // The last stands for all items after the prefix.
        let mut items: Vec<_> = (0..=prefix_length).map(conjoin_item).collect();
        let mut length = self.intersect_counts(schemas, |it| it.item_count);
        let first_impossible =
            items.iter().position(Conjunction::is_never).map(|index| index as i64);
        length.max = length.max.into_iter().chain(first_impossible).min();
        items.truncate(length.max.map_or(usize::MAX, |max| max.max(1) as usize));

        let is_fixed = length.max == Some(length.min) && length.min == items.len() as i64;
        let collection = if self.subschemas(schemas).any(|it| it.unique_items) {
            Generic::Set
        } else if is_fixed && items.len() <= prefix_length && TUPLE_LENGTHS.contains(&items.len()) {
            return ArrayPlan { items, collection: Generic::Tuple, length, inexact_reason: None };
        } else {
            Generic::Vec
        };
        let items = Vec::from_iter(Set::from_iter(items));
        let inexact_reason =
            (items.len() > 1).then_some("the type of an item depends on its position");
        ArrayPlan { items, collection, length, inexact_reason }
    }

    pub(super) fn infer_array(&mut self, schemas: &Conjunction, hint: &Hint) -> Type {
        let ArrayPlan { items, collection, length, .. } = self.plan_array(schemas);
        if collection == Generic::Tuple {
            let infer_item =
                |(index, item)| self.infer_type(item, hint.for_element(Element::TupleItem(index)));
            return Type::Generic(collection, items.iter().enumerate().map(infer_item).collect());
        }
        collection
            .wrap(self.infer_any_of(&items, hint.for_element(Element::Item)))
            .with_length(length)
    }
}
