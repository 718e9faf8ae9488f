//! Builds members whose names are not given: for a pattern, or among the additional or unevaluated ones.

use super::{Matcher, Members, Names, Plan};
use crate::solver::conjunction::{Fact, Literal, Selector};
use crate::solver::search::Position;
use crate::solver::{Cause, Failure, Outcome, Search};
use crate::{Instance, TypeSet};

/// The most patterns whose outcomes are combined for one name.
const MAX_PATTERN_COUNT: usize = 32;

impl<'a, V: Instance> Search<'a, V> {
    /// The names that have requirements of their own, unlike those that only match patterns.
    pub(super) fn collect_declared_names(&self, plan: &Plan<'a, '_, V>) -> Names<'a> {
        let mut names = plan.required.clone();
        let mut subschemas: Vec<_> = plan.conjunction.subschemas().collect();
        subschemas.extend(plan.scopes.iter().flat_map(|scope| &scope.evaluators).map(|it| it.1));
        for fact in &plan.conjunction.facts {
            match *fact {
                Fact::Lacks(name) => _ = names.insert(name),
                Fact::SomeMember(Selector::Additional(owner), _) => {
                    subschemas.push(self.view.get(owner))
                }
                _ => {}
            }
        }
        let declared = subschemas
            .iter()
            .flat_map(|it| it.properties.keys().chain(it.dependent_required.keys()));
        names.extend(declared.map(String::as_str));
        names
    }

    /// Whether `selector` may include a member. `name` is as for [`Plan::collect_literals`].
    fn may_select(
        &self,
        plan: &Plan<'a, '_, V>,
        selector: Selector<'_>,
        name: Option<&str>,
        is_match: Matcher<'_>,
    ) -> bool {
        match selector {
            Selector::Any | Selector::Name => true,
            Selector::Pattern(pattern) => is_match(pattern) != Some(false),
            Selector::Additional(owner) => {
                let subschema = self.view.get(owner);
                name.is_none_or(|name| !subschema.properties.contains_key(name))
                    && subschema
                        .pattern_properties
                        .keys()
                        .all(|pattern| is_match(pattern) != Some(true))
            }
            Selector::Unevaluated(owner) => !plan.is_evaluated(owner, true, name, is_match),
        }
    }

    /// Builds one of the members that `selector` includes, so that it meets `literal`.
    pub(super) fn add_selected_member(
        &mut self,
        members: &mut Members<'a, '_, V>,
        selector: Selector<'a>,
        literal: Option<Literal>,
    ) -> Outcome<()> {
        let plan = members.plan;
        let Err(mut failure) = self.add_undeclared_member(members, selector, literal) else {
            return Ok(());
        };
        let solver = self.view.solver;
        let declared = self.collect_declared_names(plan);
        let built = members.by_name.keys().filter(|name| !declared.contains(name.as_str()));
        let names: Vec<String> =
            declared.iter().map(|name| (*name).into()).chain(built.cloned()).collect();
        self.spend_steps(names.len() / 4)?;
        for name in &names {
            let outcome = match (selector, literal) {
                (Selector::Name, Some(Literal::Reject(id))) => {
                    if self.evaluate(|evaluator| evaluator.accepts_name(id, name))? {
                        continue;
                    }
                    self.add_with_dependencies(members, name, None)
                }
                (Selector::Name, _) => Err(Failure::unproved(Cause::Object)),
                _ if !self
                    .may_select(plan, selector, Some(name), &|it| solver.is_match(it, name)) =>
                {
                    continue;
                }
                _ => self.add_with_dependencies(members, name, literal),
            };
            match outcome {
                Ok(()) => return Ok(()),
                Err(other) => failure = failure.merge(other),
            }
        }
        Err(failure)
    }

    /// Builds a member with a new name that no subschema declares.
    pub(super) fn add_undeclared_member(
        &mut self,
        members: &mut Members<'a, '_, V>,
        selector: Selector<'a>,
        literal: Option<Literal>,
    ) -> Outcome<()> {
        let plan = members.plan;
        if members.used_names.is_none() {
            let declared = self.collect_declared_names(plan);
            self.spend_steps(declared.len() / 4)?;
            let names = declared.into_iter().chain(members.by_name.keys().map(String::as_str));
            members.used_names = Some(names.map(V::from_text).collect());
        }
        let list_patterns = |id| self.view.get(id).pattern_properties.keys().map(String::as_str);
        let evaluators = plan.scopes.iter().flat_map(|scope| &scope.evaluators);
        let mut matches: Vec<_> = match selector {
            Selector::Pattern(pattern) => vec![(pattern, true)],
            Selector::Additional(owner) => {
                list_patterns(owner).map(|pattern| (pattern, false)).collect()
            }
            _ => Vec::new(),
        };
        let ids = plan.conjunction.positives.iter().map(|it| it.0).chain(evaluators.map(|it| it.0));
        let mut open_patterns: Names<'a> = ids.flat_map(list_patterns).collect();
        open_patterns.retain(|pattern| matches.iter().all(|(other, _)| other != pattern));
        let open_patterns = Vec::from_iter(open_patterns);
        self.add_matching_member(members, (selector, literal), &mut matches, &open_patterns)
    }

    /// Builds an undeclared member whose name has the outcomes in `matches`. If the first name does
    /// not work, it tries each outcome of `open_patterns`, since those decide what the value must meet.
    fn add_matching_member(
        &mut self,
        members: &mut Members<'a, '_, V>,
        demand @ (selector, literal): (Selector<'a>, Option<Literal>),
        matches: &mut Vec<(&'a str, bool)>,
        open_patterns: &[&'a str],
    ) -> Outcome<()> {
        let plan = members.plan;
        let (name_literal, value_literal) =
            if selector == Selector::Name { (literal, None) } else { (None, literal) };
        let is_match = |pattern: &str| matches.iter().find(|it| it.0 == pattern).map(|it| it.1);
        if !self.may_select(plan, selector, None, &is_match) {
            return Err(Failure::proved(Cause::Object));
        }
        let name_ids = plan.conjunction.subschemas().filter_map(|it| it.property_names);
        let name_facts = (name_ids.map(Literal::Accept).chain(name_literal).map(Fact::Apply))
            .chain(matches.iter().map(|(pattern, is_match)| Fact::Pattern(pattern, *is_match)))
            .chain([Fact::Types(TypeSet::STRING)]);
        let name_position = Position { is_name: true, ..plan.position };
        let solver = self.view.solver;
        let failure = match self.solve_facts(
            name_facts.collect(),
            members.used_names.as_ref(),
            name_position,
        ) {
            Err(failure) if failure.is_proved => return Err(Failure::proved(Cause::Object)),
            Err(failure) => failure,
            Ok(name) => {
                let name = name.as_text().unwrap_or_default();
                let outcome =
                    match self.may_select(plan, selector, None, &|it| solver.is_match(it, name)) {
                        true => self.add_with_dependencies(members, name, value_literal),
                        false => Err(Failure::proved(Cause::Object)),
                    };
                let Err(failure) = outcome else { return Ok(()) };
                failure
            }
        };
        if open_patterns.is_empty() && failure.is_proved {
            return Err(failure);
        }
        // These literals hold for every name with the outcomes in `matches`.
        let literals =
            plan.collect_literals(None, &is_match).into_iter().chain(value_literal).collect();
        let visited_count = self.visited.len();
        let outcome = self.solve_literals(literals, Position { size: 0, ..plan.position });
        self.visited.truncate(visited_count);
        outcome
            .map_or_else(|other| if other.is_proved { Err(other) } else { Ok(()) }, |_| Ok(()))?;
        let Some((pattern, rest)) =
            open_patterns.split_first().filter(|_| matches.len() < MAX_PATTERN_COUNT)
        else {
            return Err(failure.proved_if(false));
        };
        let mut failure = Failure::proved(Cause::Object);
        for outcome in [true, false] {
            matches.push((pattern, outcome));
            let result = self.add_matching_member(members, demand, matches, rest);
            matches.pop();
            let Err(other) = result else { return Ok(()) };
            failure = failure.merge(other);
        }
        Err(failure)
    }
}
