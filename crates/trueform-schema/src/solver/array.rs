//! Builds arrays.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::conjunction::{Conjunction, Fact, Literal, saturate};
use super::search::Position;
use super::unevaluated::Scope;
use super::value::Extent;
use super::{Cause, Failure, Outcome, Search};
use crate::{CountRange, Id, Instance};

/// The most items or members that a value may need.
pub(super) const MAX_REQUIRED_COUNT: usize = 100_000;

/// The requirements on the items of one array.
struct Plan<'a, 'c, V: Instance> {
    conjunction: &'c Conjunction<'a, 'c, V>,
    minimum: usize,
    maximum: usize,
    /// All items from this index on have the same requirements.
    tail_index: usize,
    /// Literals for all items from an index on.
    tail_literals: Vec<(usize, Literal)>,
    demands: Vec<Demand>,
    /// Each subschema with the most items that it may accept, if that is not 0.
    max_contains: Vec<(Id, usize)>,
}

/// At least `count` items at or after `start` meet `literals`.
struct Demand {
    start: usize,
    count: usize,
    literals: Vec<Literal>,
}

/// The items that are already built, by index, each with the literals of the demands that it meets.
type Assignments<V> = BTreeMap<usize, (Vec<Literal>, V)>;

impl<V: Instance> Plan<'_, '_, V> {
    fn collect_literals(&self, index: usize) -> Vec<Literal> {
        let from_keywords =
            self.conjunction.subschemas().filter_map(|it| it.get_item_schema(index));
        let from_facts = self.conjunction.facts.iter().filter_map(|fact| match fact {
            Fact::Item(other, literal) if *other == index => Some(*literal),
            _ => None,
        });
        let from_tail =
            self.tail_literals.iter().filter(|(start, _)| index >= *start).map(|it| it.1);
        from_keywords.map(Literal::Accept).chain(from_facts).chain(from_tail).collect()
    }

    fn add_contains(&mut self, id: Id, CountRange { minimum, maximum }: CountRange) {
        if minimum > 0 {
            self.demands.push(Demand {
                start: 0,
                count: saturate(minimum),
                literals: vec![Literal::Accept(id)],
            });
        }
        match maximum {
            Some(0) => self.tail_literals.push((0, Literal::Reject(id))),
            _ => self.max_contains.extend(maximum.map(|maximum| (id, saturate(maximum)))),
        }
    }
}

impl<'a, V: Instance> Search<'a, V> {
    pub(super) fn build_array(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
        extent: Extent,
    ) -> Outcome<V> {
        let plan = self.plan_array(conjunction);
        let is_unique = conjunction.subschemas().any(|it| it.unique_items);
        let needs_duplicate = conjunction.facts.iter().any(|it| matches!(it, Fact::DuplicateItems));
        let has_no_candidate = plan.demands.iter().any(|demand| demand.start == usize::MAX);
        if plan.minimum > plan.maximum || has_no_candidate || is_unique && needs_duplicate {
            return Err(Failure::proved(Cause::Array));
        }
        let mut length = self.choose_count(plan.minimum, plan.maximum, position, extent, 3);
        if position.size > 0 && extent == Extent::Typical && self.draw_chance(70) {
            length = length.max(plan.tail_index).min(plan.maximum);
        }
        length = length.max(self.count_focused_items(conjunction, position).min(plan.maximum));
        let inner = position.descend(length);

        let mut assignments = Assignments::new();
        for fact in &conjunction.facts {
            if let Fact::Item(index, _) = *fact {
                assignments.insert(
                    index,
                    (Vec::new(), self.solve_literals(plan.collect_literals(index), inner)?),
                );
            }
        }
        self.check_max_contains(&plan, inner)?;
        for (number, demand) in plan.demands.iter().enumerate() {
            if let Err(failure) = self.assign_demand(&plan, demand, &mut assignments, inner) {
                // Earlier demands had a choice of items, so only a failure without them is a proof.
                let alone = (number > 0)
                    .then(|| self.assign_demand(&plan, demand, &mut Assignments::new(), inner));
                return Err(
                    alone.map_or(failure, |alone| alone.err().unwrap_or(failure.proved_if(false)))
                );
            }
        }
        if needs_duplicate {
            self.assign_duplicate(&plan, &mut assignments, inner)?;
        }
        if plan.minimum > MAX_REQUIRED_COUNT {
            return Err(Failure::unproved(Cause::SizeLimit));
        }
        let required_length =
            plan.minimum.max(assignments.last_key_value().map_or(0, |it| it.0 + 1));
        let mut items =
            self.fill_items(&plan, assignments, [required_length, length], is_unique, inner)?;
        if plan.tail_index == 0 && !self.prefers_smallest(position) {
            self.rng.shuffle(&mut items);
        }
        Ok(V::from_items(items))
    }

    /// Chooses the number of items or members, which typically exceeds `minimum` by up to `spread`.
    pub(super) fn choose_count(
        &mut self,
        minimum: usize,
        maximum: usize,
        position: Position<'_>,
        extent: Extent,
        spread: usize,
    ) -> usize {
        let spread = spread.min(position.size);
        match extent {
            Extent::Maximum if maximum <= 1000 => maximum,
            Extent::ShortMaximum if maximum <= 16 && spread > 0 => maximum,
            Extent::Minimum => minimum,
            _ => minimum
                .saturating_add(self.rng.usize(usize::from(minimum == 0).min(spread)..=spread))
                .min(maximum),
        }
    }

    fn plan_array<'c>(&self, conjunction: &'c Conjunction<'a, 'c, V>) -> Plan<'a, 'c, V> {
        let (minimum, maximum) = conjunction.intersect_counts(|it| it.item_count);
        let minimum = minimum.max(conjunction.is_excluded(&V::from_items(Vec::new())).into());
        let tail_index =
            conjunction.subschemas().map(|it| it.prefix_items.len()).fold(0, usize::max);
        let mut plan = Plan {
            conjunction,
            minimum,
            maximum,
            tail_index,
            tail_literals: Vec::new(),
            demands: Vec::new(),
            max_contains: Vec::new(),
        };
        for fact in &conjunction.facts {
            match *fact {
                Fact::Item(index, _) => {
                    plan.minimum = plan.minimum.max(index + 1);
                    plan.tail_index = plan.tail_index.max(index + 1);
                }
                Fact::SomeItem(start, literal) => {
                    plan.demands.push(Demand { start, count: 1, literals: vec![literal] })
                }
                Fact::SomeUnevaluatedItem(owner, literal) => {
                    let scope = Scope::new(self.view, conjunction, owner);
                    let certain = scope.list_contains_ids().filter(|(_, is_certain)| *is_certain);
                    let literals =
                        certain.map(|(id, _)| Literal::Reject(id)).chain([literal]).collect();
                    plan.demands.push(Demand {
                        start: scope.count_evaluated_items(true),
                        count: 1,
                        literals,
                    });
                }
                Fact::Contains(id, count) => plan.add_contains(id, count),
                Fact::DuplicateItems => plan.minimum = plan.minimum.max(2),
                _ => {}
            }
        }
        for (owner, subschema) in &conjunction.positives {
            if let Some(contains) = subschema.contains {
                plan.add_contains(contains.schema, contains.count);
            }
            if let Some(id) = subschema.unevaluated_items {
                let scope = Scope::new(self.view, conjunction, *owner);
                let start = scope.count_evaluated_items(false);
                if start < usize::MAX && scope.list_contains_ids().next().is_none() {
                    plan.tail_literals.push((start, Literal::Accept(id)));
                    plan.tail_index = plan.tail_index.max(start);
                }
            }
        }
        for Demand { start, count, .. } in &plan.demands {
            plan.minimum = plan.minimum.max(start.saturating_add(*count));
            plan.tail_index = plan.tail_index.max(*start);
        }
        plan
    }

    /// Returns the length at which an array has an item for each subschema in focus.
    fn count_focused_items(
        &self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
    ) -> usize {
        let counts = conjunction.subschemas().filter_map(|it| {
            let ids = it
                .prefix_items
                .iter()
                .chain(it.items.as_ref().or(it.unevaluated_items.as_ref()))
                .enumerate();
            ids.filter(|(_, id)| self.is_focused(**id, position.depth + 1))
                .last()
                .map(|(index, _)| index + 1)
        });
        counts.fold(0, usize::max)
    }

    /// Fails if a demand needs more items than a `maxContains` allows, and that counts all of them.
    fn check_max_contains(
        &mut self,
        plan: &Plan<'a, '_, V>,
        position: Position<'_>,
    ) -> Outcome<()> {
        let all_items =
            Demand { start: 0, count: plan.minimum, literals: plan.collect_literals(0) };
        for demand in plan.demands.iter().chain((plan.tail_index == 0).then_some(&all_items)) {
            for (id, _) in plan.max_contains.iter().filter(|(_, maximum)| demand.count > *maximum) {
                let literals =
                    demand.literals.iter().copied().chain([Literal::Reject(*id)]).collect();
                if self.solve_literals(literals, position).is_err_and(|failure| failure.is_proved) {
                    return Err(Failure::proved(Cause::Array));
                }
            }
        }
        Ok(())
    }

    /// Builds the first items that can meet `demand`.
    fn assign_demand(
        &mut self,
        plan: &Plan<'a, '_, V>,
        demand: &Demand,
        assignments: &mut Assignments<V>,
        position: Position<'_>,
    ) -> Outcome<()> {
        let (mut missing_count, mut failure) = (demand.count, Failure::proved(Cause::Array));
        for index in demand.start..plan.maximum {
            let earlier =
                assignments.get(&index).map(|(literals, _)| literals.clone()).unwrap_or_default();
            let is_last = index >= plan.tail_index && earlier.is_empty();
            let combined = [earlier, demand.literals.clone()].concat();
            match self
                .solve_literals([plan.collect_literals(index), combined.clone()].concat(), position)
            {
                // Only a failure could still give a proof, and the later items are like this one.
                Ok(_) if is_last && plan.minimum > MAX_REQUIRED_COUNT && missing_count > 1 => {
                    return Err(Failure::unproved(Cause::SizeLimit));
                }
                Ok(item) => {
                    assignments.insert(index, (combined, item));
                    missing_count -= 1;
                    if missing_count == 0 {
                        return Ok(());
                    }
                }
                Err(other) if is_last => return Err(failure.merge(other)),
                Err(other) => failure = failure.merge(other),
            }
        }
        Err(failure)
    }

    /// Builds two equal items.
    fn assign_duplicate(
        &mut self,
        plan: &Plan<'a, '_, V>,
        assignments: &mut Assignments<V>,
        position: Position<'_>,
    ) -> Outcome<()> {
        let mut failure = Failure::proved(Cause::Array).proved_if(plan.demands.is_empty());
        let end = (plan.tail_index + assignments.len() + 2).min(plan.maximum);
        for pair in (1..end).flat_map(|second| (0..second).map(move |first| [first, second])) {
            self.spend_steps(1)?;
            let assigned =
                pair.iter().filter_map(|index| assignments.get(index)).flat_map(|it| it.0.clone());
            let assigned: Vec<_> = assigned.collect();
            let own = pair.iter().flat_map(|index| plan.collect_literals(*index));
            match self.solve_literals(own.chain(assigned.clone()).collect(), position) {
                Ok(item) => {
                    assignments.extend(pair.map(|index| (index, (assigned.clone(), item.clone()))));
                    return Ok(());
                }
                Err(other) => failure = failure.merge(other),
            }
        }
        Err(failure)
    }

    /// Builds at least `required_length` items, and if possible `length`.
    fn fill_items(
        &mut self,
        plan: &Plan<'a, '_, V>,
        mut assignments: Assignments<V>,
        [required_length, length]: [usize; 2],
        is_unique: bool,
        position: Position<'_>,
    ) -> Outcome<Vec<V>> {
        let (mut items, mut used_values) = (Vec::new(), HashSet::default());
        for index in 0..length.max(required_length) {
            let (assigned, item) = assignments.remove(&index).unzip();
            let literals = [plan.collect_literals(index), assigned.unwrap_or_default()].concat();
            let build_item = |this: &mut Self, literals: Vec<Literal>| match used_values.is_empty()
            {
                true => this.solve_literals(literals, position),
                false => this.solve_facts(
                    literals.into_iter().map(Fact::Apply).collect(),
                    Some(&used_values),
                    position,
                ),
            };
            let mut item = item.filter(|item| !used_values.contains(item));
            if item.is_none() && !plan.max_contains.is_empty() {
                let uncounted = plan.max_contains.iter().map(|(id, _)| Literal::Reject(*id));
                let literals = literals.iter().copied().chain(uncounted).collect();
                item = self.try_optional(|this| build_item(this, literals));
            }
            let item = match item {
                Some(item) => item,
                None if index >= required_length => {
                    match self.try_optional(|this| build_item(this, literals)) {
                        Some(item) => item,
                        None => break,
                    }
                }
                None => build_item(self, literals).map_err(|failure| {
                    // If all items have the same requirements, every possible one is taken.
                    let is_uniform = plan.tail_index == 0 && plan.demands.is_empty();
                    let failure = failure
                        .proved_if(index < plan.minimum && (used_values.is_empty() || is_uniform));
                    if used_values.is_empty() {
                        failure
                    } else {
                        Failure { cause: Cause::Array, id: None, ..failure }
                    }
                })?,
            };
            used_values.extend(is_unique.then(|| item.clone()));
            items.push(item);
        }
        Ok(items)
    }
}
