//! Orders the overlapping branches of a union, so that a value becomes the narrowest that it fits.

use std::collections::HashSet;

use trueform_schema::union::MAX_PROOF_DEPTH;

use super::alternatives::Alternative;
use super::subset::SubsetProver;
use super::{Conjunction, TypeInferrer};
use crate::ir::TypeSet;

/// More branches than this are not compared in pairs.
const MAX_RANKED_BRANCHES: usize = 64;

/// The pairs of indices of alternatives of which the second accepts every value of the first.
pub(super) type Subsets = HashSet<(usize, usize)>;

impl TypeInferrer<'_> {
    /// Returns a rank for each of `items`. Listed values rank highest, a subset ranks above its
    /// superset, and otherwise an object ranks by its number of constant members.
    pub(super) fn rank_alternatives(&self, items: &[Alternative], subsets: &Subsets) -> Vec<usize> {
        let count_constants = |schemas: &Conjunction| {
            let is_constant = |name: &&String| {
                self.list_values(&self.conjoin_member(schemas, name))
                    .is_some_and(|it| it.len() == 1)
            };
            self.collect_required(schemas).iter().filter(is_constant).count()
        };
        let counts: Vec<_> = items.iter().map(|it| it.schemas().map(count_constants)).collect();
        let is_object = |index: &usize| items[*index].types().intersects(TypeSet::OBJECT);
        let common = (0..items.len()).filter(is_object).filter_map(|it| counts[it]).min();
        let subtract_common =
            |it: &Option<usize>| it.unwrap_or(0).saturating_sub(common.unwrap_or(0));
        let mut ranks: Vec<_> = counts.iter().map(subtract_common).collect();

        let list_supersets = |index: usize| {
            let is_strict = |other: &usize| {
                subsets.contains(&(index, *other)) && !subsets.contains(&(*other, index))
            };
            (index, Vec::from_iter((0..items.len()).filter(is_strict)))
        };
        let mut supersets: Vec<_> = (0..items.len()).map(list_supersets).collect();
        // A superset has fewer supersets, so its rank is final when it is read.
        supersets.sort_by_key(|(_, others)| others.len());
        for (index, others) in supersets {
            ranks[index] = others.iter().map(|it| ranks[*it] + 1).fold(ranks[index], usize::max);
        }
        let highest = ranks.iter().max().map_or(0, |rank| rank + 1);
        for (rank, item) in ranks.iter_mut().zip(items) {
            *rank = if matches!(item, Alternative::Listed(_)) { highest } else { *rank };
        }
        ranks
    }

    /// Returns why no value of `whole` can become `items[index]`, if that can be proved.
    pub(super) fn explain_unreachable(
        &self,
        whole: &Conjunction,
        items: &[Alternative],
        subsets: &Subsets,
        index: usize,
    ) -> Option<&'static str> {
        let own = items[index].schemas()?;
        if own.types.iter().all(|types| self.is_unsatisfiable(own, types)) {
            return Some("its bounds or its required members allow no value");
        }
        let is_exclusive = |index: usize| {
            let Alternative::Schemas(_, Some(branch)) = &items[index] else { return None };
            whole.ids().find(|id| self.graph[*id].one_of.contains(branch))
        };
        let mut supersets = (0..items.len()).filter(|it| subsets.contains(&(index, *it)));
        supersets.find_map(|other| {
            if is_exclusive(index).is_some_and(|union| is_exclusive(other) == Some(union)) {
                return Some("each of its values also matches another branch of the `oneOf`");
            }
            let names = self.collect_declared(items[other].schemas()?);
            let is_repeat = other < index
                && self.collect_declared(own).is_subset(&names)
                && subsets.contains(&(other, index));
            is_repeat.then_some("an earlier branch accepts exactly the same values")
        })
    }

    /// Whether `schemas` obviously has no value of the single JSON type `types`.
    fn is_unsatisfiable(&self, schemas: &Conjunction, types: TypeSet) -> bool {
        let is_empty = |get_range| {
            let bounds = self.intersect_counts(schemas, get_range);
            bounds.max.is_some_and(|max| max < bounds.min)
        };
        let is_impossible = |name: &String| self.conjoin_member(schemas, name).is_never();
        match types {
            TypeSet::STRING => is_empty(|it| it.length),
            TypeSet::ARRAY => is_empty(|it| it.item_count),
            TypeSet::OBJECT => {
                is_empty(|it| it.member_count)
                    || self.collect_required(schemas).iter().any(is_impossible)
            }
            _ if types.intersects(TypeSet::NUMBER) => {
                let subschemas = self.subschemas(schemas);
                let minimum = subschemas
                    .clone()
                    .flat_map(|it| it.minimum.iter().chain(&it.exclusive_minimum))
                    .max();
                let maximum =
                    subschemas.flat_map(|it| it.maximum.iter().chain(&it.exclusive_maximum)).min();
                minimum.zip(maximum).is_some_and(|(minimum, maximum)| minimum > maximum)
            }
            _ => false,
        }
    }

    pub(super) fn find_subsets(&self, items: &[Alternative]) -> Subsets {
        let prover = SubsetProver::new(self);
        let is_subset = |&(narrow, wide): &(usize, usize)| {
            let Some((narrow, wide)) = items[narrow].schemas().zip(items[wide].schemas()) else {
                return false;
            };
            let is_shared = |id| narrow.contains(id) && wide.contains(id);
            let [narrow, wide] = [narrow, wide].map(|it| it.drop_split_unions(is_shared));
            narrow.types.intersects(wide.types) && prover.is_subset(&narrow, &wide, MAX_PROOF_DEPTH)
        };
        let count = if items.len() <= MAX_RANKED_BRANCHES { items.len() } else { 0 };
        let pairs = (0..count).flat_map(|narrow| (0..count).map(move |wide| (narrow, wide)));
        pairs.filter(|(narrow, wide)| narrow != wide).filter(is_subset).collect()
    }
}
