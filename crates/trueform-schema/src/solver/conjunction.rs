//! All that is known about one value during a search.

use foldhash::HashSet;

use super::choice::{Choice, ChoiceKind};
use super::{Cause, Failure, Outcome, Search};
use crate::{CountRange, Format, Id, Instance, Subschema, TypeSet};

/// A requirement that a parent passes to a member or an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Literal {
    Accept(Id),
    Reject(Id),
    /// The facts at this index of [`Hints::fault_steps`](super::Hints::fault_steps).
    FaultStep(usize),
}

/// The members among which one must meet a literal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Selector<'a> {
    Any,
    /// Any member, but the literal applies to its name.
    Name,
    Pattern(&'a str),
    /// Those that the `additionalProperties` of this subschema applies to.
    Additional(Id),
    /// Those that the `unevaluatedProperties` of this subschema applies to.
    Unevaluated(Id),
}

/// A requirement on a value. Except for `Has`, one that concerns a type does not imply that type.
#[derive(Debug)]
pub(crate) enum Fact<'a, V: Instance> {
    Apply(Literal),
    /// Each of these subschemas rejects the value. Unlike `Reject`, this is never branched on early.
    Avoid(&'a [Id]),
    /// At least one of these branches of the subschema accepts the value.
    AnyOf(Id, &'a [Id]),
    /// At least two do.
    Overlap(Id, &'a [Id]),
    Types(TypeSet),
    Exclude(&'a [V]),
    /// A lower bound, and whether it is exclusive.
    Lower(&'a V::Number, bool),
    /// An upper bound, and whether it is exclusive.
    Upper(&'a V::Number, bool),
    NotMultipleOf(&'a V::Number),
    NotIntegerLiteral,
    /// Bounds on the number of characters, items or members. It comes with a single type.
    Count(CountRange),
    /// A pattern, and whether it matches.
    Pattern(&'a str, bool),
    NotFormat(Format),
    /// The item at this index exists, and meets the literal.
    Item(usize, Literal),
    /// An item at or after this index meets the literal.
    SomeItem(usize, Literal),
    /// An item that the `unevaluatedItems` of this subschema applies to meets the literal.
    SomeUnevaluatedItem(Id, Literal),
    /// Bounds on the number of items that this subschema accepts.
    Contains(Id, CountRange),
    DuplicateItems,
    Has(&'a str),
    Lacks(&'a str),
    Member(&'a str, Literal),
    SomeMember(Selector<'a>, Literal),
}

impl<V: Instance> Copy for Fact<'_, V> {}

impl<V: Instance> Clone for Fact<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

/// The requirements on one value, with `$ref` and `allOf` followed. Ids are representatives.
#[derive(Clone)]
pub(super) struct Conjunction<'a, 'e, V: Instance> {
    pub(super) types: TypeSet,
    /// The subschemas that accept the value, in the order in which they were added.
    pub(super) positives: Vec<(Id, &'a Subschema<V>)>,
    /// The ids of `positives`, sorted.
    accepted: Vec<Id>,
    /// The ids of the subschemas that reject the value, sorted.
    pub(super) rejected: Vec<Id>,
    /// The facts that the builder of a type reads.
    pub(super) facts: Vec<Fact<'a, V>>,
    pub(super) choices: Vec<Choice<'a>>,
    /// Values that are taken, such as the earlier items of an array with `uniqueItems`.
    pub(super) used_values: Option<&'e HashSet<V>>,
}

/// Returns whether `id` was absent from the sorted `ids`.
fn insert_sorted(ids: &mut Vec<Id>, id: Id) -> bool {
    ids.binary_search(&id).map_err(|index| ids.insert(index, id)).is_err()
}

impl<'a, 'e, V: Instance> Conjunction<'a, 'e, V> {
    pub(super) fn new(used_values: Option<&'e HashSet<V>>) -> Self {
        Self {
            types: TypeSet::ALL,
            positives: Vec::new(),
            accepted: Vec::new(),
            rejected: Vec::new(),
            facts: Vec::new(),
            choices: Vec::new(),
            used_values,
        }
    }

    pub(super) fn subschemas(&self) -> impl Iterator<Item = &'a Subschema<V>> + Clone {
        self.positives.iter().map(|(_, subschema)| *subschema)
    }

    /// Whether the representative `id` accepts the value, if that is known.
    pub(super) fn get_verdict(&self, id: Id) -> Option<bool> {
        let is_accepted = self.accepted.binary_search(&id).is_ok();
        (is_accepted || self.rejected.binary_search(&id).is_ok()).then_some(is_accepted)
    }

    /// Whether an object has the member `name`, if that is known.
    pub(super) fn get_presence(&self, name: &str) -> Option<bool> {
        let from_facts = self.facts.iter().find_map(|fact| match fact {
            Fact::Has(other) if *other == name => Some(true),
            Fact::Lacks(other) if *other == name => Some(false),
            _ => None,
        });
        from_facts
            .or_else(|| self.subschemas().any(|it| it.required.contains(name)).then_some(true))
    }

    /// The values of the `Exclude` facts.
    pub(super) fn excluded_values(&self) -> impl Iterator<Item = &'a V> + Clone {
        self.facts
            .iter()
            .flat_map(|fact| if let Fact::Exclude(values) = fact { *values } else { &[] })
    }

    pub(super) fn is_excluded(&self, value: &V) -> bool {
        self.used_values.is_some_and(|used_values| used_values.contains(value))
            || self.excluded_values().any(|excluded| excluded == value)
    }

    /// Intersects the `Count` facts with the range that `get_range` selects in each subschema.
    pub(super) fn intersect_counts(
        &self,
        get_range: fn(&Subschema<V>) -> CountRange,
    ) -> (usize, usize) {
        let from_facts = self
            .facts
            .iter()
            .filter_map(|it| if let Fact::Count(range) = it { Some(*range) } else { None });
        let ranges = self.subschemas().map(get_range).chain(from_facts);
        ranges.fold((0, usize::MAX), |(minimum, maximum), range| {
            let range_maximum = range.maximum.map_or(usize::MAX, saturate);
            (minimum.max(saturate(range.minimum)), maximum.min(range_maximum))
        })
    }

    /// The subschema to name in a failure to build a value of `types`.
    pub(super) fn find_responsible_id(&self, types: TypeSet) -> Option<Id> {
        let mut positives = self.positives.iter();
        let found = positives.find(|(_, it)| it.get_constrained_types().intersects(types));
        found.or(self.positives.last()).map(|(id, _)| *id)
    }
}

pub(super) fn saturate(count: u64) -> usize {
    count.try_into().unwrap_or(usize::MAX)
}

impl<'a, V: Instance> Search<'a, V> {
    /// Adds `facts` to `conjunction`, with all that follows from them without a choice.
    pub(super) fn add_facts(
        &mut self,
        conjunction: &mut Conjunction<'a, '_, V>,
        mut facts: Vec<Fact<'a, V>>,
    ) -> Outcome<()> {
        facts.reverse();
        while !facts.is_empty() {
            while let Some(fact) = facts.pop() {
                self.spend_steps(1)?;
                self.add_fact(conjunction, fact, &mut facts)?;
            }
            // A condition whose outcome is known is no longer a choice.
            let mut choices = std::mem::take(&mut conjunction.choices);
            choices.retain(|choice| {
                let ChoiceKind::Condition(condition) = choice.kind else { return true };
                let subschema = self.view.get(choice.owner);
                let verdict = conjunction.get_verdict(self.view.get_representative(condition));
                let branch =
                    verdict.and_then(|it| if it { subschema.then } else { subschema.else_ });
                facts.extend(branch.map(|id| Fact::Apply(Literal::Accept(id))));
                verdict.is_none()
            });
            conjunction.choices = choices;
        }
        Ok(())
    }

    fn add_fact(
        &self,
        conjunction: &mut Conjunction<'a, '_, V>,
        fact: Fact<'a, V>,
        pending: &mut Vec<Fact<'a, V>>,
    ) -> Outcome<()> {
        let mut add_choice = |owner, kind| conjunction.choices.push(Choice { owner, kind });
        match fact {
            Fact::Apply(Literal::Accept(id)) => return self.add_accepted(conjunction, id, pending),
            Fact::Apply(Literal::Reject(id)) => return self.add_rejected(conjunction, id, true),
            Fact::Apply(Literal::FaultStep(index)) => {
                pending.extend(&self.hints.fault_steps[index])
            }
            Fact::Avoid(ids) => {
                return ids.iter().try_for_each(|id| self.add_rejected(conjunction, *id, false));
            }
            Fact::AnyOf(owner, branches) => add_choice(owner, ChoiceKind::AnyOf(branches)),
            Fact::Overlap(owner, branches) => add_choice(owner, ChoiceKind::Overlap(branches)),
            Fact::Types(types) => conjunction.types = conjunction.types & types,
            Fact::Has(_) => {
                conjunction.types = conjunction.types & TypeSet::OBJECT;
                conjunction.facts.push(fact);
            }
            _ => conjunction.facts.push(fact),
        }
        if conjunction.types.is_empty() {
            Err(Failure::proved(Cause::Contradiction))
        } else {
            Ok(())
        }
    }

    fn add_accepted(
        &self,
        conjunction: &mut Conjunction<'a, '_, V>,
        id: Id,
        pending: &mut Vec<Fact<'a, V>>,
    ) -> Outcome<()> {
        let id = self.view.get_representative(id);
        let subschema = self.view.get(id);
        conjunction.types = conjunction.types & subschema.types;
        if conjunction.types.is_empty() || conjunction.get_verdict(id) == Some(false) {
            return Err(Failure::proved(Cause::Contradiction).at(Some(id)));
        }
        if !insert_sorted(&mut conjunction.accepted, id) {
            return Ok(());
        }
        conjunction.positives.push((id, subschema));
        let conjuncts = subschema.all_of.iter().rev().chain(&subschema.reference);
        pending.extend(conjuncts.map(|id| Fact::Apply(Literal::Accept(*id))));
        pending.extend(subschema.not.iter().map(|id| Fact::Avoid(std::slice::from_ref(id))));
        let has_branch = subschema.then.or(subschema.else_).is_some();
        let kinds = [
            (!subschema.any_of.is_empty()).then_some(ChoiceKind::AnyOf(&subschema.any_of)),
            (!subschema.one_of.is_empty()).then_some(ChoiceKind::OneOf(&subschema.one_of)),
            subschema.if_.filter(|_| has_branch).map(ChoiceKind::Condition),
        ];
        let dependencies = subschema.dependent_schemas.iter();
        let dependencies = dependencies.map(|(name, id)| ChoiceKind::Dependency(name, *id));
        let kinds = kinds.into_iter().flatten().chain(dependencies);
        conjunction.choices.extend(kinds.map(|kind| Choice { owner: id, kind }));
        Ok(())
    }

    fn add_rejected(
        &self,
        conjunction: &mut Conjunction<'a, '_, V>,
        id: Id,
        has_priority: bool,
    ) -> Outcome<()> {
        let id = self.view.get_representative(id);
        if conjunction.get_verdict(id) == Some(true) {
            return Err(Failure::proved(Cause::Contradiction).at(Some(id)));
        }
        let is_new = insert_sorted(&mut conjunction.rejected, id);
        if is_new && conjunction.types.intersects(self.view.get(id).types) {
            conjunction
                .choices
                .push(Choice { owner: id, kind: ChoiceKind::Violation { has_priority } });
        }
        Ok(())
    }
}
