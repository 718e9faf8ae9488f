//! Which subschemas evaluate a value that is not built yet, for `unevaluated*`.

use foldhash::HashSet;

use super::View;
use super::choice::{Choice, ChoiceKind};
use super::conjunction::{Conjunction, Fact, Selector};
use crate::{Id, Instance, Subschema};

/// The subschemas whose annotations the `unevaluated*` of `owner` reads.
pub(super) struct Scope<'a, V: Instance> {
    pub(super) owner: Id,
    /// Each that may evaluate the value, with its id and whether it certainly does.
    pub(super) evaluators: Vec<(Id, &'a Subschema<V>, bool)>,
    /// A choice that would settle one that is not certain.
    pub(super) open_choice: Option<Choice<'a>>,
}

/// Whether `subschema` evaluates a member. `name` is `None` for a name that no subschema declares.
pub(super) fn evaluates_member<V: Instance>(
    subschema: &Subschema<V>,
    is_owner: bool,
    name: Option<&str>,
    is_match: &mut dyn FnMut(&str) -> bool,
) -> bool {
    subschema.additional_properties.is_some()
        || !is_owner && subschema.unevaluated_properties.is_some()
        || name.is_some_and(|name| subschema.properties.contains_key(name))
        || subschema.pattern_properties.keys().any(|pattern| is_match(pattern))
}

impl<'a, V: Instance> Scope<'a, V> {
    pub(super) fn new(view: View<'a, V>, conjunction: &Conjunction<'a, '_, V>, owner: Id) -> Self {
        let mut scope = Self { owner, evaluators: Vec::new(), open_choice: None };
        let (mut visited, mut pending) = (HashSet::default(), vec![(owner, true)]);
        while let Some((id, is_certain)) = pending.pop() {
            if !visited.insert((id, is_certain)) {
                continue;
            }
            let subschema = view.get(id);
            scope.evaluators.push((id, subschema, is_certain));
            let mut add = |child: Option<Id>, applies: Option<bool>, choice| {
                if let Some(child) = child.filter(|_| applies != Some(false)) {
                    pending.push((child, is_certain && applies.is_some()));
                    scope.open_choice = scope.open_choice.or(applies.is_none().then_some(choice));
                }
            };
            let get_verdict = |id| conjunction.get_verdict(view.get_representative(id));
            let split = |owner| Choice { owner, kind: ChoiceKind::Verdict };
            for &child in subschema.all_of.iter().chain(&subschema.reference) {
                add(Some(child), Some(true), split(child));
            }
            for &child in subschema.any_of.iter().chain(&subschema.one_of).chain(&subschema.if_) {
                add(Some(child), get_verdict(child), split(child));
            }
            if let Some(condition) = subschema.if_ {
                add(subschema.then, get_verdict(condition), split(condition));
                add(subschema.else_, get_verdict(condition).map(|it| !it), split(condition));
            }
            for (name, child) in &subschema.dependent_schemas {
                let choice = Choice { owner: id, kind: ChoiceKind::Presence(name) };
                add(Some(*child), conjunction.get_presence(name), choice);
            }
        }
        scope
    }

    /// Whether a member is evaluated: certainly if `is_certain`, and else possibly.
    pub(super) fn evaluates_member(
        &self,
        is_certain: bool,
        name: Option<&str>,
        is_match: &dyn Fn(&str) -> Option<bool>,
    ) -> bool {
        self.evaluators.iter().filter(|it| it.2 || !is_certain).any(|(id, subschema, _)| {
            let mut is_match = |pattern: &str| is_match(pattern).unwrap_or(!is_certain);
            evaluates_member(subschema, *id == self.owner, name, &mut is_match)
        })
    }

    /// Returns how many leading items are evaluated by their index: certainly if `is_certain`, and
    /// else possibly.
    pub(super) fn count_evaluated_items(&self, is_certain: bool) -> usize {
        let counts = self.evaluators.iter().filter(|it| it.2 || !is_certain).map(|(id, it, _)| {
            let covers_all =
                it.items.is_some() || *id != self.owner && it.unevaluated_items.is_some();
            if covers_all { usize::MAX } else { it.prefix_items.len() }
        });
        counts.max().unwrap_or(0)
    }

    /// The `contains` subschemas that evaluate the items that they accept, with whether each is certain.
    pub(super) fn list_contains_ids(&self) -> impl Iterator<Item = (Id, bool)> {
        self.evaluators.iter().filter_map(|(_, subschema, is_certain)| {
            Some((subschema.contains.filter(|it| it.evaluates_items)?.schema, *is_certain))
        })
    }
}

impl<V: Instance> Conjunction<'_, '_, V> {
    /// The subschemas whose `unevaluated*` the value must meet, or violate.
    pub(super) fn list_unevaluated_owners(&self) -> impl Iterator<Item = Id> {
        let accepted = self
            .positives
            .iter()
            .filter_map(|(id, it)| it.unevaluated_properties.or(it.unevaluated_items).map(|_| *id));
        accepted.chain(self.facts.iter().filter_map(|fact| match fact {
            Fact::SomeMember(Selector::Unevaluated(id), _) | Fact::SomeUnevaluatedItem(id, _) => {
                Some(*id)
            }
            _ => None,
        }))
    }
}
