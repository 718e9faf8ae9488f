//! Builds objects.

mod undeclared;

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::array::MAX_REQUIRED_COUNT;
use super::conjunction::{Conjunction, Fact, Literal, Selector};
use super::search::Position;
use super::unevaluated::Scope;
use super::value::Extent;
use super::{Cause, Failure, Outcome, Search, Style};
use crate::{Id, Instance};

type Names<'a> = IndexSet<&'a str, RandomState>;

/// Whether a pattern matches a member's name, if that is known.
type Matcher<'m> = &'m dyn Fn(&str) -> Option<bool>;

/// The requirements on the members of one object.
struct Plan<'a, 'c, V: Instance> {
    conjunction: &'c Conjunction<'a, 'c, V>,
    maximum: usize,
    required: Names<'a>,
    scopes: Vec<Scope<'a, V>>,
    /// The position of the members.
    position: Position<'c>,
}

/// The members that are built, each with the literals of the `SomeMember` facts that it meets.
struct Members<'a, 'c, V: Instance> {
    plan: &'c Plan<'a, 'c, V>,
    by_name: IndexMap<String, (Vec<Literal>, V), RandomState>,
    /// The names that a new undeclared member cannot have. It is filled on first use.
    used_names: Option<HashSet<V>>,
}

impl<'a, 'c, V: Instance> Members<'a, 'c, V> {
    fn new(plan: &'c Plan<'a, 'c, V>) -> Self {
        Self { plan, by_name: IndexMap::default(), used_names: None }
    }
}

impl<'a, V: Instance> Plan<'a, '_, V> {
    /// Adds to `names` those that `dependentRequired` requires with them.
    fn add_dependencies(&self, names: &mut Names<'a>) {
        let mut next_index = 0;
        while let Some(&name) = names.get_index(next_index) {
            names.extend(self.list_dependencies(name));
            next_index += 1;
        }
    }

    fn list_dependencies(&self, name: &str) -> impl Iterator<Item = &'a str> {
        let lists =
            self.conjunction.subschemas().filter_map(move |it| it.dependent_required.get(name));
        lists.flatten().map(String::as_str)
    }

    /// The literals for a member. `name` is `None` for a name that no subschema declares.
    fn collect_literals(&self, name: Option<&str>, is_match: Matcher<'_>) -> Vec<Literal> {
        let mut literals = Vec::new();
        for (owner, subschema) in &self.conjunction.positives {
            let declared = name.and_then(|name| subschema.properties.get(name));
            let mut is_additional = declared.is_none();
            literals.extend(declared.copied().map(Literal::Accept));
            for (pattern, id) in &subschema.pattern_properties {
                let outcome = is_match(pattern);
                is_additional &= outcome == Some(false);
                literals.extend((outcome == Some(true)).then_some(Literal::Accept(*id)));
            }
            let unevaluated = (subschema.unevaluated_properties)
                .filter(|_| !self.is_evaluated(*owner, false, name, is_match));
            let additional = subschema.additional_properties.filter(|_| is_additional);
            literals.extend(additional.into_iter().chain(unevaluated).map(Literal::Accept));
        }
        literals.extend(self.conjunction.facts.iter().filter_map(|fact| match fact {
            Fact::Member(other, literal) if Some(*other) == name => Some(*literal),
            _ => None,
        }));
        literals
    }

    fn is_evaluated(
        &self,
        owner: Id,
        is_certain: bool,
        name: Option<&str>,
        is_match: Matcher<'_>,
    ) -> bool {
        let mut scopes = self.scopes.iter().filter(|scope| scope.owner == owner);
        scopes.any(|scope| scope.evaluates_member(is_certain, name, is_match))
    }
}

impl<'a, V: Instance> Search<'a, V> {
    pub(super) fn build_object(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
        extent: Extent,
    ) -> Outcome<V> {
        let (minimum, maximum) = conjunction.intersect_counts(|it| it.member_count);
        let minimum =
            minimum.max(conjunction.is_excluded(&V::from_members(std::iter::empty())).into());
        let owners = conjunction.list_unevaluated_owners();
        let scopes = owners.map(|owner| Scope::new(self.view, conjunction, owner)).collect();
        let mut required = Names::default();
        required.extend(
            conjunction
                .facts
                .iter()
                .filter_map(|it| if let Fact::Has(name) = it { Some(*name) } else { None }),
        );
        let constrained_count = required.len();
        required.extend(conjunction.subschemas().flat_map(|it| &it.required).map(String::as_str));
        let mut plan = Plan { conjunction, maximum, required: Names::default(), scopes, position };
        plan.add_dependencies(&mut required);
        self.spend_steps(required.len() / 8)?;
        let is_missing =
            |fact: &Fact<'a, V>| matches!(fact, Fact::Lacks(name) if required.contains(name));
        if minimum.max(required.len()) > maximum || conjunction.facts.iter().any(is_missing) {
            return Err(Failure::proved(Cause::Object));
        }
        let optional = self.choose_optional_names(conjunction, &required, position, extent);
        plan.position = position.descend(optional.len() + required.len() / 2);
        plan.required = required;

        // The members that facts constrain come first, as they are the likeliest to fail.
        let mut members = Members::new(&plan);
        for name in plan.required.iter().take(constrained_count) {
            self.add_member(&mut members, name, None)?;
        }
        let demands = conjunction.facts.iter().filter_map(|fact| match fact {
            Fact::SomeMember(selector, literal) => Some((*selector, Some(*literal))),
            _ => None,
        });
        for (number, (selector, literal)) in demands.enumerate() {
            if let Err(failure) = self.add_selected_member(&mut members, selector, literal) {
                // Earlier demands had a choice of members, so only a failure without them is a proof.
                let alone = (number > 0)
                    .then(|| self.add_selected_member(&mut Members::new(&plan), selector, literal));
                return Err(
                    alone.map_or(failure, |alone| alone.err().unwrap_or(failure.proved_if(false)))
                );
            }
        }
        for name in &plan.required {
            if !members.by_name.contains_key(*name) {
                self.add_member(&mut members, name, None)
                    .map_err(|failure| self.attribute_to_required(conjunction, name, failure))?;
            }
        }
        for name in optional {
            self.try_optional(|this| this.add_with_dependencies(&mut members, name, None));
        }
        for selector in self.choose_undeclared_members(conjunction, position, extent) {
            self.try_optional(|this| this.add_undeclared_member(&mut members, selector, None));
        }
        self.fill_members(&mut members, minimum)?;
        let count = self.choose_count(minimum, maximum, position, extent, 1);
        if count == maximum && extent != Extent::Typical {
            self.try_optional(|this| this.fill_members(&mut members, count));
        }

        let get_rank = |name: &str| {
            let mut ranks = conjunction.subschemas().enumerate();
            ranks
                .find_map(|(outer, it)| Some((outer, it.properties.get_index_of(name)?)))
                .unwrap_or((usize::MAX, 0))
        };
        members.by_name.sort_by_cached_key(|name, _| get_rank(name));
        let members = members
            .by_name
            .iter_mut()
            .map(|(name, (_, value))| (name.as_str(), std::mem::take(value)));
        Ok(V::from_members(members))
    }

    /// If `failure` means that the name `name` is not allowed, attributes it to the `required` that lists it.
    fn attribute_to_required(
        &self,
        conjunction: &Conjunction<'a, '_, V>,
        name: &str,
        failure: Failure,
    ) -> Failure {
        let is_forbidden = failure.id.map_or(failure.cause == Cause::Object, |id| {
            self.view.get(id).is_false()
                && conjunction.subschemas().any(|it| {
                    [it.additional_properties, it.unevaluated_properties].contains(&Some(id))
                        || it.pattern_properties.values().any(|other| *other == id)
                })
        });
        let mut positives = conjunction.positives.iter();
        match positives.find_map(|(id, it)| Some((*id, it.required.get_index_of(name)?))) {
            Some((id, index)) if is_forbidden => {
                Failure { cause: Cause::ForbiddenMember { index }, id: Some(id), ..failure }
            }
            _ => failure,
        }
    }

    fn choose_optional_names(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        required: &Names<'a>,
        position: Position<'_>,
        extent: Extent,
    ) -> Vec<&'a str> {
        if position.size == 0 && self.hints.focus.is_empty() {
            return Vec::new();
        }
        let declared_count: usize = conjunction.subschemas().map(|it| it.properties.len()).sum();
        let density = if extent == Extent::Minimum { 0.0 } else { 0.3 + 0.65 * self.rng.f32() };
        let probability = density.min(position.size as f32 / (1 + declared_count) as f32);
        let (mut focused, mut others) = (Vec::new(), Vec::new());
        for (name, id) in conjunction.subschemas().flat_map(|it| &it.properties) {
            if self.is_focused(*id, position.depth + 1) {
                focused.push(name.as_str());
            } else if self.rng.f32() < probability {
                others.push(name.as_str());
            }
        }
        // With `maxProperties`, only the first are added.
        self.rng.shuffle(&mut others);
        focused.into_iter().chain(others).filter(|name| !required.contains(name)).collect()
    }

    fn choose_undeclared_members(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
        extent: Extent,
    ) -> Vec<Selector<'a>> {
        let mut sources = Vec::new();
        for (owner, subschema) in &conjunction.positives {
            sources.extend(
                subschema.pattern_properties.iter().map(|(it, id)| (Selector::Pattern(it), *id)),
            );
            sources.extend(
                subschema.additional_properties.map(|id| (Selector::Additional(*owner), id)),
            );
            sources.extend(
                subschema.unevaluated_properties.map(|id| (Selector::Unevaluated(*owner), id)),
            );
            sources.extend(subschema.property_names.map(|id| (Selector::Any, id)));
        }
        let is_closed = sources.iter().any(|(_, id)| self.view.get(*id).is_false());
        sources.retain(|(_, id)| !self.view.get(*id).is_false());
        let focused = sources.iter().filter(|(_, id)| self.is_focused(*id, position.depth + 1));
        let mut selectors: Vec<_> = focused.map(|(selector, _)| *selector).collect();
        let is_map = conjunction.subschemas().all(|it| it.properties.is_empty());
        let percentage = match (is_map, sources.is_empty()) {
            (_, true) if is_closed => 0,
            (true, false) => 100,
            (true, true) => 50,
            (false, false) => 25,
            (false, true) if self.style == Style::Readable => 0,
            (false, true) => 20,
        };
        if self.draw_chance(percentage) {
            let extent = if extent == Extent::Minimum { extent } else { Extent::Typical };
            for _ in
                0..self.choose_count(0, usize::MAX, position, extent, if is_map { 3 } else { 1 })
            {
                selectors.push(self.rng.choice(&sources).map_or(Selector::Any, |it| it.0));
            }
        }
        selectors
    }

    /// Builds the member `name`, or builds it again so that it also meets `literal`.
    fn add_member(
        &mut self,
        members: &mut Members<'a, '_, V>,
        name: &str,
        literal: Option<Literal>,
    ) -> Outcome<()> {
        let plan = members.plan;
        let is_absent = plan
            .conjunction
            .facts
            .iter()
            .any(|it| matches!(it, Fact::Lacks(other) if *other == name));
        if is_absent {
            return Err(Failure::proved(Cause::Object));
        }
        for id in plan.conjunction.subschemas().filter_map(|it| it.property_names) {
            if !self.evaluate(|evaluator| evaluator.accepts_name(id, name))? {
                return Err(Failure::proved(Cause::Object));
            }
        }
        let solver = self.view.solver;
        let mut literals =
            plan.collect_literals(Some(name), &|pattern| solver.is_match(pattern, name));
        let earlier = members.by_name.get(name).into_iter().flat_map(|(literals, _)| literals);
        let assigned: Vec<_> = earlier.copied().chain(literal).collect();
        literals.extend(&assigned);
        self.spend_steps(1 + plan.conjunction.positives.len() / 8)?;
        let value = self.solve_literals(literals, plan.position.with_name(name))?;
        members.by_name.insert(name.into(), (assigned, value));
        members
            .used_names
            .iter_mut()
            .for_each(|used_names| _ = used_names.insert(V::from_text(name)));
        Ok(())
    }

    /// As [`add_member`](Self::add_member), for a member that may be optional. It adds the members
    /// that `name` requires too, or else changes nothing.
    fn add_with_dependencies(
        &mut self,
        members: &mut Members<'a, '_, V>,
        name: &str,
        literal: Option<Literal>,
    ) -> Outcome<()> {
        let plan = members.plan;
        let is_present = |name: &str| members.by_name.contains_key(name);
        if literal.is_none() && is_present(name) {
            return Ok(());
        }
        let mut others: Names<'a> = plan.list_dependencies(name).collect();
        plan.add_dependencies(&mut others);
        others
            .retain(|other| *other != name && !is_present(other) && !plan.required.contains(other));
        if plan.maximum < usize::MAX {
            let unbuilt_count = plan.required.iter().filter(|it| !is_present(it)).count();
            let is_counted = is_present(name) || plan.required.contains(name);
            if members.by_name.len() + unbuilt_count + others.len() + usize::from(!is_counted)
                > plan.maximum
            {
                return Err(Failure::proved(Cause::Object));
            }
        }
        let previous_count = members.by_name.len();
        let outcome = others.iter().try_for_each(|other| self.add_member(members, other, None));
        let outcome = outcome.and_then(|()| self.add_member(members, name, literal));
        if outcome.is_err() && members.by_name.len() > previous_count {
            members.by_name.truncate(previous_count);
            // The removed names are available again.
            members.used_names = None;
        }
        outcome
    }

    /// Adds members until there are `count`.
    fn fill_members(&mut self, members: &mut Members<'a, '_, V>, count: usize) -> Outcome<()> {
        let plan = members.plan;
        if members.by_name.len() >= count {
            return Ok(());
        }
        if count > MAX_REQUIRED_COUNT {
            return Err(Failure::unproved(Cause::SizeLimit));
        }
        // With a maximum, adding a member can exclude another that has dependencies.
        let has_dependencies =
            plan.conjunction.subschemas().any(|it| !it.dependent_required.is_empty());
        let mut is_exhaustive = !has_dependencies || plan.maximum == usize::MAX;
        let mut names = Vec::from_iter(self.collect_declared_names(plan));
        if !self.prefers_smallest(plan.position) {
            self.rng.shuffle(&mut names);
        }
        let mut names = names.into_iter();
        while members.by_name.len() < count {
            if let Some(name) = names.next() {
                let outcome = self.add_with_dependencies(members, name, None);
                is_exhaustive &= outcome.err().is_none_or(|failure| failure.is_proved);
            } else if let Err(failure) = self.add_undeclared_member(members, Selector::Any, None) {
                return Err(
                    Failure::proved(Cause::Object).proved_if(is_exhaustive && failure.is_proved)
                );
            }
        }
        Ok(())
    }
}
