//! The search for one value.

use fastrand::Rng;
use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::choice::Choice;
use super::conjunction::{Conjunction, Fact, Literal};
use super::evaluator::Evaluator;
use super::memo::Memo;
use super::unevaluated::Scope;
use super::{Cause, Failure, Outcome, View};
use crate::{Id, Instance};

/// The deepest value that is built. It is below the default limit of decoding.
const MAX_DEPTH: usize = 100;

/// The limit on nested searches, which protects the stack.
const MAX_NESTING: usize = 200;

/// How many values are built from one conjunction while a final check refuses them.
const MAX_ATTEMPTS: usize = 12;

/// The steps that an optional member or item may take before it is omitted.
const MAX_OPTIONAL_STEPS: usize = 50_000;

/// What kind of values a search prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Words, small numbers, and the schema's examples and defaults.
    Readable,
    /// Also any character, and numbers of any magnitude.
    Extreme,
    /// The first alternative and no optional part. The order of branching is that for a proof.
    Smallest,
}

/// Directs a search to particular subschemas.
pub(crate) struct Hints<'a, V: Instance> {
    /// The subschemas to apply where there is a choice, each at this depth of the value.
    pub(crate) focus: HashMap<Id, usize>,
    /// For some subschemas, the number that selects their type, bound or listed value.
    pub(crate) variants: HashMap<Id, usize>,
    /// The facts of each [`Literal::FaultStep`].
    pub(crate) fault_steps: Vec<Vec<Fact<'a, V>>>,
}

impl<V: Instance> Default for Hints<'_, V> {
    fn default() -> Self {
        Self { focus: HashMap::default(), variants: HashMap::default(), fault_steps: Vec::new() }
    }
}

/// Where a value is in the document.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position<'n> {
    pub(super) depth: usize,
    /// About how many optional values it may contain.
    pub(super) size: usize,
    /// The name of the nearest member around it, which suggests what text is plausible.
    pub(super) name: &'n str,
    /// Whether it is the name of a member.
    pub(super) is_name: bool,
    /// Whether the smallest value was refused, so that another is needed.
    pub(super) is_retry: bool,
    /// How many distinct values an enclosing array or object must differ from. Numbers and words are
    /// drawn from a range that is wider by a multiple of this.
    pub(super) extra_range: usize,
    /// How many choices were branched on for it before any value was built.
    pub(super) early_choice_count: usize,
}

impl<'n> Position<'n> {
    /// The position of one of `sibling_count` members or items.
    pub(super) fn descend(self, sibling_count: usize) -> Self {
        Self {
            depth: self.depth + 1,
            size: self.size * 2 / (3 + sibling_count),
            early_choice_count: 0,
            ..self
        }
    }

    pub(super) fn with_name(self, name: &'n str) -> Self {
        Self { name, ..self }
    }
}

/// The state of searching for one document.
pub(crate) struct Search<'a, V: Instance> {
    pub(super) view: View<'a, V>,
    pub(super) style: Style,
    pub(super) hints: &'a Hints<'a, V>,
    pub(super) rng: Rng,
    pub(crate) remaining_steps: usize,
    /// The subschemas that were applied to the values that are kept.
    pub(crate) visited: IndexSet<Id, RandomState>,
    /// The last choice of which every alternative was refuted.
    pub(super) refuted_choice: Option<Choice<'a>>,
    /// Whether the current value is inside a member or an item that may be omitted.
    pub(super) is_optional: bool,
    nesting: usize,
    pub(super) memos: HashMap<Vec<Literal>, Memo<V>>,
    /// The goals whose failures are in `memos`, in the order in which they were found.
    pub(super) failed_goals: Vec<Vec<Literal>>,
}

impl<'a, V: Instance> Search<'a, V> {
    pub(crate) fn new(
        view: View<'a, V>,
        style: Style,
        hints: &'a Hints<'a, V>,
        seed: u64,
        max_steps: usize,
    ) -> Self {
        Self {
            view,
            style,
            hints,
            rng: Rng::with_seed(seed),
            remaining_steps: max_steps,
            visited: IndexSet::default(),
            refuted_choice: None,
            is_optional: false,
            nesting: 0,
            memos: HashMap::default(),
            failed_goals: Vec::new(),
        }
    }

    /// Finds a document that meets `facts`, with about `size` optional values.
    pub(crate) fn find_document(&mut self, facts: Vec<Fact<'a, V>>, size: usize) -> Outcome<V> {
        self.solve_facts(facts, None, Position { size, ..Position::default() })
    }

    /// Whether `id` accepts `value`. Returns `None` if a limit leaves that undecided.
    pub(crate) fn accepts(&mut self, id: Id, value: &V) -> Option<bool> {
        self.evaluate(|evaluator| evaluator.accepts(id, value)).ok()
    }

    pub(super) fn spend_steps(&mut self, step_count: usize) -> Outcome<()> {
        self.remaining_steps = self.remaining_steps.saturating_sub(step_count);
        if self.remaining_steps == 0 { Err(Failure::unproved(Cause::StepLimit)) } else { Ok(()) }
    }

    pub(super) fn evaluate<T>(
        &mut self,
        query: impl FnOnce(&mut Evaluator<'a, V>) -> T,
    ) -> Outcome<T> {
        let mut evaluator = Evaluator::new(self.view);
        let result = query(&mut evaluator);
        self.spend_steps(1 + evaluator.step_count / 4)?;
        if evaluator.is_undecided { Err(Failure::unproved(Cause::StepLimit)) } else { Ok(result) }
    }

    /// Runs `attempt` for a part that may be omitted, with a share of the remaining steps.
    pub(super) fn try_optional<T>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Option<T> {
        let reserved_steps =
            self.remaining_steps - MAX_OPTIONAL_STEPS.min(self.remaining_steps / 2);
        let visited_count = self.visited.len();
        self.remaining_steps -= reserved_steps;
        let was_optional = std::mem::replace(&mut self.is_optional, true);
        let outcome = attempt(self);
        self.is_optional = was_optional;
        self.remaining_steps += reserved_steps;
        outcome.map_err(|_| self.visited.truncate(visited_count)).ok()
    }

    pub(super) fn is_focused(&self, id: Id, depth: usize) -> bool {
        self.style != Style::Smallest && self.hints.focus.get(&id) == Some(&depth)
    }

    pub(super) fn prefers_smallest(&self, position: Position<'_>) -> bool {
        self.style == Style::Smallest && !position.is_retry
    }

    /// Returns `true` with a probability of `percentage` in 100.
    pub(super) fn draw_chance(&mut self, percentage: u8) -> bool {
        self.rng.u8(..100) < percentage
    }

    /// Finds a value that meets `facts` and is not among `used_values`.
    pub(super) fn solve_facts(
        &mut self,
        facts: Vec<Fact<'a, V>>,
        used_values: Option<&HashSet<V>>,
        position: Position<'_>,
    ) -> Outcome<V> {
        if position.depth > MAX_DEPTH {
            return Err(Failure::unproved(Cause::SizeLimit));
        }
        let mut conjunction = Conjunction::new(used_values);
        let outcome = self.add_facts(&mut conjunction, facts);
        let first_id = conjunction.positives.first().map(|(id, _)| *id);
        let outcome = outcome.and_then(|()| self.search(conjunction, position));
        self.refuted_choice = None;
        outcome.map_err(|failure| failure.at(first_id))
    }

    pub(super) fn search(
        &mut self,
        conjunction: Conjunction<'a, '_, V>,
        position: Position<'_>,
    ) -> Outcome<V> {
        if self.nesting >= MAX_NESTING {
            return Err(Failure::unproved(Cause::SizeLimit));
        }
        let visited_count = self.visited.len();
        self.nesting += 1;
        let outcome = self.search_nested(conjunction, position);
        self.nesting -= 1;
        outcome.inspect_err(|_| self.visited.truncate(visited_count))
    }

    fn search_nested(
        &mut self,
        mut conjunction: Conjunction<'a, '_, V>,
        mut position: Position<'_>,
    ) -> Outcome<V> {
        if self.should_use_example(&conjunction, position)
            && let Some(example) = self.pick_example(&conjunction)
        {
            self.mark_visited(&conjunction);
            return Ok(example);
        }
        let lists = conjunction
            .positives
            .iter()
            .filter_map(|(id, it)| Some((*id, it.get_listed_values()?)));
        if let Some((id, values)) = lists.min_by_key(|(_, values)| values.len()) {
            return self
                .pick_listed_value(&conjunction, values, position)
                .map_err(|it| it.at(Some(id)));
        }

        if let Some(index) = self.select_early_choice(&conjunction, position) {
            // Otherwise a contradiction would be found again for each combination of the later choices.
            if position.early_choice_count >= 2 && conjunction.choices.len() > 1 {
                self.check_satisfiability(&conjunction, position)?;
            }
            position.early_choice_count += 1;
            return self.branch(conjunction, index, position, true);
        }
        let visited_count = self.visited.len();
        for attempt in 1..=MAX_ATTEMPTS {
            self.visited.truncate(visited_count);
            let value = match self.build_value(&conjunction, position) {
                Ok(value) => value,
                Err(failure) if failure.is_proved => return Err(failure),
                // A choice may still contradict the facts, or list a value.
                Err(_) if self.style == Style::Smallest && !conjunction.choices.is_empty() => {
                    return self.branch(conjunction, 0, position, true);
                }
                Err(failure) => return self.pick_example(&conjunction).ok_or(failure),
            };
            if let Some(index) = self.find_violated_choice(&conjunction, &value)? {
                self.visited.truncate(visited_count);
                return self.branch(conjunction, index, position, true);
            }
            // The builders enforce all other facts.
            let needs_check = conjunction.list_unevaluated_owners().next().is_some()
                || conjunction.subschemas().any(|it| it.contains.is_some())
                || conjunction
                    .facts
                    .iter()
                    .any(|it| matches!(it, Fact::Contains(..) | Fact::NotIntegerLiteral));
            if !needs_check || self.meets_literals(&conjunction, &value)? {
                if !conjunction.is_excluded(&value) {
                    self.mark_visited(&conjunction);
                    return Ok(value);
                }
            } else if let Some(choice) = self.find_open_evaluator(&conjunction) {
                self.visited.truncate(visited_count);
                conjunction.choices.insert(0, choice);
                return self.branch(conjunction, 0, position, false);
            }
            let extra_range =
                position.extra_range.max(conjunction.used_values.map_or(0, HashSet::len));
            position = Position { size: attempt, is_retry: true, extra_range, ..position };
        }
        self.pick_example(&conjunction).ok_or(Failure::unproved(Cause::Refused))
    }

    /// Fails if the facts of `conjunction` are proved to have no value.
    fn check_satisfiability(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        position: Position<'_>,
    ) -> Outcome<()> {
        let (style, visited_count) =
            (std::mem::replace(&mut self.style, Style::Smallest), self.visited.len());
        let outcome = self.build_value(conjunction, Position { size: 0, ..position });
        self.style = style;
        self.visited.truncate(visited_count);
        outcome.err().filter(|failure| failure.is_proved).map_or(Ok(()), Err)
    }

    fn find_open_evaluator(&self, conjunction: &Conjunction<'a, '_, V>) -> Option<Choice<'a>> {
        let mut owners = conjunction.list_unevaluated_owners();
        owners.find_map(|owner| Scope::new(self.view, conjunction, owner).open_choice)
    }

    /// Returns the index of the first choice, by rank, that `value` violates.
    fn find_violated_choice(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        value: &V,
    ) -> Outcome<Option<usize>> {
        if conjunction.choices.is_empty() {
            return Ok(None);
        }
        self.evaluate(|evaluator| {
            (0..=2).find_map(|rank| {
                let mut choices = conjunction.choices.iter();
                choices.position(|it| it.get_rank() == rank && !it.is_met_by(value, evaluator))
            })
        })
    }

    pub(super) fn meets_literals(
        &mut self,
        conjunction: &Conjunction<'a, '_, V>,
        value: &V,
    ) -> Outcome<bool> {
        self.evaluate(|evaluator| {
            conjunction.positives.iter().all(|(id, _)| evaluator.accepts(*id, value))
                && conjunction.rejected.iter().all(|id| !evaluator.accepts(*id, value))
        })
    }

    pub(super) fn mark_visited(&mut self, conjunction: &Conjunction<'a, '_, V>) {
        if !self.hints.focus.is_empty() {
            self.visited.extend(conjunction.positives.iter().map(|(id, _)| *id));
        }
    }
}
