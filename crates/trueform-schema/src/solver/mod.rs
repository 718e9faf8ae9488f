//! Finds a value that some subschemas accept and others reject, or proves that there is none.
//!
//! Samples, invalid samples and compatibility are all this one search. A goal is expanded to a
//! [`Conjunction`](conjunction::Conjunction) of facts and of open choices, such as a union or the
//! ways to violate a subschema. A value is built from the facts alone, and the search branches only
//! on a choice that this value violates. Leaving choices open can only admit more values, so a proof
//! that the facts conflict holds for the goal too.

mod array;
pub(crate) mod assertion;
mod choice;
mod conjunction;
mod evaluator;
mod formats;
mod memo;
mod number;
mod object;
mod pattern;
mod search;
mod string;
mod unevaluated;
mod value;
mod words;

use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::{HashMap, HashSet};
use jsonschema_regex::{StringSearch, string_matching};

use crate::{Graph, Id, Instance, Subschema};
pub(crate) use conjunction::{Fact, Literal};
pub(crate) use search::{Hints, Search, Style};

/// The limit on the cached results of searching automata.
const MAX_FOUND_STRINGS: usize = 4096;

/// The subschemas of a graph, with what is compiled from them on first use. Samplers of one schema
/// can share it.
#[derive(Debug)]
pub struct Solver<V: Instance> {
    pub(crate) subschemas: Vec<Subschema<V>>,
    /// By id, the subschema that stands for all those that accept the same values as that one.
    pub(crate) representatives: Vec<Id>,
    /// By id, the values of a long `enum`.
    enum_sets: Vec<OnceLock<HashSet<V>>>,
    patterns: HashMap<String, CompiledPattern<V>>,
    /// The results of [`find_string`](Self::find_string).
    found_strings: Mutex<HashMap<Vec<(String, bool)>, StringSearch>>,
    /// Whether a subschema distinguishes `1.0` from `1`.
    has_integer_literals: bool,
}

#[derive(Debug)]
struct CompiledPattern<V: Instance> {
    regex: OnceLock<Option<V::Regex>>,
    generator: OnceLock<Option<pattern::Generator>>,
}

impl<V: Instance> Solver<V> {
    /// Copies the subschemas of `graph`.
    pub fn new(graph: &Graph<V>) -> Self {
        Self::from_subschemas(graph.subschemas().to_vec())
    }

    pub(crate) fn from_subschemas(subschemas: Vec<Subschema<V>>) -> Self {
        let sources =
            subschemas.iter().flat_map(|it| it.pattern.iter().chain(it.pattern_properties.keys()));
        let create_pattern = |source: &String| {
            (source.clone(), CompiledPattern { regex: OnceLock::new(), generator: OnceLock::new() })
        };
        Self {
            representatives: (0..subschemas.len()).collect(),
            enum_sets: subschemas.iter().map(|_| OnceLock::new()).collect(),
            patterns: sources.map(create_pattern).collect(),
            found_strings: Mutex::default(),
            has_integer_literals: subschemas.iter().any(Subschema::requires_integer_literal),
            subschemas,
        }
    }

    /// Appends `subschema`, whose patterns must occur in the others.
    pub(crate) fn push(&mut self, subschema: Subschema<V>) {
        self.has_integer_literals |= subschema.requires_integer_literal();
        self.representatives.push(self.subschemas.len());
        self.enum_sets.push(OnceLock::new());
        self.subschemas.push(subschema);
    }

    /// Keeps the first `length` subschemas.
    pub(crate) fn truncate(&mut self, length: usize) {
        self.representatives.truncate(length);
        self.enum_sets.truncate(length);
        self.subschemas.truncate(length);
    }

    fn get_regex(&self, source: &str) -> Option<&V::Regex> {
        self.patterns.get(source)?.regex.get_or_init(|| V::compile_pattern(source)).as_ref()
    }

    fn has_unicode_flag(&self, source: &str) -> bool {
        self.get_regex(source).is_some_and(V::has_unicode_flag)
    }

    fn get_generator(&self, source: &str) -> Option<&pattern::Generator> {
        let generator = &self.patterns.get(source)?.generator;
        generator
            .get_or_init(|| pattern::Generator::new(source, self.has_unicode_flag(source)))
            .as_ref()
    }

    /// Searches for the shortest string for which each of `regexes` has the outcome beside it.
    fn find_string(&self, regexes: Vec<(String, bool)>) -> StringSearch {
        let mut results = self.found_strings.lock().unwrap_or_else(PoisonError::into_inner);
        if results.len() >= MAX_FOUND_STRINGS {
            results.clear();
        }
        let result = results.entry(regexes).or_insert_with_key(|regexes| {
            let select = |outcome| {
                Vec::from_iter(regexes.iter().filter(|it| it.1 == outcome).map(|it| it.0.as_str()))
            };
            string_matching(&select(true), &select(false))
        });
        result.clone()
    }

    /// Returns `None` if a limit leaves the match undecided.
    fn is_match(&self, source: &str, text: &str) -> Option<bool> {
        V::is_match(self.get_regex(source)?, text)
    }
}

/// The subschemas of a solver, of which one may be replaced by a copy that lacks an assertion.
pub(crate) struct View<'a, V: Instance> {
    pub(crate) solver: &'a Solver<V>,
    pub(crate) replacement: Option<(Id, &'a Subschema<V>)>,
}

impl<V: Instance> Copy for View<'_, V> {}

impl<V: Instance> Clone for View<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, V: Instance> View<'a, V> {
    pub(crate) fn new(solver: &'a Solver<V>) -> Self {
        Self { solver, replacement: None }
    }

    fn get(self, id: Id) -> &'a Subschema<V> {
        match self.replacement {
            Some((replaced_id, subschema)) if replaced_id == id => subschema,
            _ => &self.solver.subschemas[id],
        }
    }

    fn get_representative(self, id: Id) -> Id {
        self.solver.representatives[id]
    }
}

/// Why a search found no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The assertions exclude each other, or the subschema is `false`.
    #[error("its assertions exclude every value")]
    Contradiction,
    /// Each value of `const` or `enum` violates another assertion.
    #[error("each listed value violates another assertion")]
    ListedValues,
    /// The bounds and `multipleOf` of a number.
    #[error("no number meets its bounds and divisors")]
    Number,
    /// The length, `pattern` and `format` of a string.
    #[error("no string meets its length, pattern and format")]
    String,
    /// The counts, `contains` and `uniqueItems` of an array.
    #[error("no array has the required items")]
    Array,
    /// The counts and names of an object's members.
    #[error("no object has the required members")]
    Object,
    /// `required` lists a name that another keyword excludes.
    #[error("it requires a member that is not allowed")]
    ForbiddenMember {
        /// The index of the name in `required`.
        index: usize,
    },
    /// Each branch of `anyOf`, `oneOf` or `if` fails.
    #[error("no branch can be satisfied")]
    Branches,
    /// Each value would have to contain another value of the same subschema.
    #[error("it requires infinite recursion")]
    Recursion,
    /// The smallest value is too long or too deeply nested.
    #[error("its values exceed the limit on length or depth")]
    SizeLimit,
    /// The search reached its limit on steps.
    #[error("the search reached its limit on steps")]
    StepLimit,
    /// Values were built, but each was refused by validation or by decoding.
    #[error("each candidate was refused")]
    Refused,
}

/// The result of a search that found no value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Failure {
    pub(crate) cause: Cause,
    /// The innermost subschema that is responsible, if one is known.
    pub(crate) id: Option<Id>,
    /// Whether no value exists. Otherwise the search was incomplete.
    pub(crate) is_proved: bool,
}

pub(crate) type Outcome<T> = Result<T, Failure>;

impl Failure {
    fn proved(cause: Cause) -> Self {
        Self { cause, id: None, is_proved: true }
    }

    pub(crate) fn unproved(cause: Cause) -> Self {
        Self { cause, id: None, is_proved: false }
    }

    /// Sets `id`, unless an inner subschema is already responsible.
    fn at(self, id: Option<Id>) -> Self {
        Self { id: self.id.or(id), ..self }
    }

    /// Keeps the proof only if `is_exhaustive`, that is, if the search omitted no alternative.
    fn proved_if(self, is_exhaustive: bool) -> Self {
        Self { is_proved: self.is_proved && is_exhaustive, ..self }
    }

    /// The failure of two alternatives, which is proved only if both are.
    fn merge(self, other: Self) -> Self {
        if self.is_proved && (!other.is_proved || self.id.is_none()) { other } else { self }
    }
}
