//! Reading a union: by the value's JSON type, then its tag, then its members, and else by trial.

use std::any::TypeId;
use std::cmp::Reverse;
use std::fmt;

use jiter::Peek;
use smallvec::SmallVec;

use super::read_text::wrong_type;
use super::{MemberReader, Parser};
use crate::types::SeedlessMap;
use crate::violation::Speculation;
use crate::{Text, Value, Violation, rules};

/// A set of JSON types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinds(u8);

#[allow(missing_docs, reason = "the names say it all")]
impl Kinds {
    pub const NONE: Self = Self(0);
    pub const BOOLEAN: Self = Self(1);
    pub const NUMBER: Self = Self(1 << 1);
    pub const STRING: Self = Self(1 << 2);
    pub const ARRAY: Self = Self(1 << 3);
    pub const OBJECT: Self = Self(1 << 4);
    pub const NULL: Self = Self(1 << 5);
    pub const ANY: Self = Self((1 << 6) - 1);

    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[must_use]
    pub const fn others(self) -> Self {
        Self(Self::ANY.0 & !self.0)
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::NULL,
            Value::Bool(_) => Self::BOOLEAN,
            Value::Number(_) => Self::NUMBER,
            Value::String(_) => Self::STRING,
            Value::Array(_) => Self::ARRAY,
            Value::Object(_) => Self::OBJECT,
        }
    }

    #[inline]
    fn starting_with(first: Peek) -> Self {
        match first {
            Peek::Null => Self::NULL,
            Peek::True | Peek::False => Self::BOOLEAN,
            Peek::String => Self::STRING,
            Peek::Array => Self::ARRAY,
            Peek::Object => Self::OBJECT,
            _ => Self::NUMBER,
        }
    }
}

/// As in "a string, an array or null". With `{:#}`, a number is called an integer.
impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = if f.alternate() { "an integer" } else { "a number" };
        let all = ["a boolean", number, "a string", "an array", "an object", "null"];
        let names: Vec<_> = (0..)
            .zip(all)
            .filter(|(bit, _)| self.0 >> bit & 1 == 1)
            .map(|(_, name)| name)
            .collect();
        match names.split_last() {
            Some((last, others @ [_, ..])) => write!(f, "{} or {last}", others.join(", ")),
            only => f.write_str(only.map_or("nothing", |(only, _)| only)),
        }
    }
}

/// What a value must be like to be one branch of a union.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    kinds: Kinds,
    /// The values that it allows for the union's tag. If it has none, it allows any.
    tags: &'static [&'static str],
    required: &'static [&'static str],
    /// The members that it names.
    names: &'static [&'static str],
    rank: u32,
}

impl Branch {
    /// A value of one of these types.
    pub const fn of(kinds: Kinds) -> Self {
        Self { kinds, tags: &[], required: &[], names: &[], rank: 0 }
    }

    /// As an object, it has one of these values as its tag, or no tag.
    #[must_use]
    pub const fn tagged(self, tags: &'static [&'static str]) -> Self {
        Self { tags, ..self }
    }

    /// As an object, it has all these members.
    #[must_use]
    pub const fn requiring(self, required: &'static [&'static str]) -> Self {
        Self { required, ..self }
    }

    /// As an object, it has fields for these members.
    #[must_use]
    pub const fn naming(self, names: &'static [&'static str]) -> Self {
        Self { names, ..self }
    }

    /// It is narrower than the branches with a lower `rank`, and so is tried before them. A union
    /// lists its branches by descending rank.
    #[must_use]
    pub const fn ranked(self, rank: u32) -> Self {
        Self { rank, ..self }
    }
}

/// What has come of trying branches. A failed trial reads its text again for the next branch, and
/// without this each level of nested unions would multiply the work.
#[derive(Debug, Default)]
pub(super) struct Trials {
    /// How many are under way.
    open: usize,
    /// The branch that fitted, if any, by the value's place and the union's type.
    outcomes: SeedlessMap<(usize, TypeId), Option<usize>>,
    /// Whether a failed trial gets a message. That is so only in a second pass over invalid text.
    is_described: bool,
    /// Whether every branch of some union has failed with no message.
    pub(super) lacks_description: bool,
}

impl Trials {
    pub(super) fn new_described() -> Self {
        Self { is_described: true, ..Self::default() }
    }
}

type Candidates = SmallVec<[usize; 8]>;

/// Reads the value as the branch with this index.
type Attempt<'f, 'a> = &'f mut dyn FnMut(usize, &mut Parser<'a>) -> Result<(), Violation>;

impl<'a> Parser<'a> {
    /// Reads a union. `read` reads the value as the branch with the index that it is given.
    #[inline]
    pub fn union<T: 'static>(
        &mut self,
        tag: Option<&str>,
        branches: &[Branch],
        read: fn(usize, &mut Self) -> Result<T, Violation>,
    ) -> Result<T, Violation> {
        self.ensure_stack()?;
        let kind = Kinds::starting_with(self.peek());
        let mut of_kind = (0..branches.len()).filter(|at| branches[*at].kinds.meets(kind));
        if let (Some(only), None) = (of_kind.next(), of_kind.next()) {
            return read(only, self);
        }
        let mut found = None;
        let mut attempt = |branch, parser: &mut Self| {
            // The value of a wrong guess must not stay in memory beside the next.
            found = None;
            read(branch, parser).map(|value| found = Some(value))
        };
        self.choose(TypeId::of::<T>(), tag, branches, &mut attempt)?;
        found.ok_or_else(no_branch)
    }

    /// Reads a union whose branch the JSON type does not decide.
    fn choose(
        &mut self,
        union: TypeId,
        tag: Option<&str>,
        branches: &[Branch],
        attempt: Attempt<'_, 'a>,
    ) -> Result<(), Violation> {
        let (first, key) = (self.peek(), (self.position(), union));
        let kind = Kinds::starting_with(first);
        let mut candidates = Candidates::new();
        for index in (0..branches.len()).filter(|index| branches[*index].kinds.meets(kind)) {
            candidates.push(index);
        }
        if candidates.is_empty() {
            let expected = branches.iter().fold(Kinds::NONE, |all, branch| all.or(branch.kinds));
            return Err(wrong_type(first, &expected));
        }
        if self.trials.open > 0
            && let Some(outcome) = self.trials.outcomes.get(&key)
        {
            return attempt(outcome.ok_or_else(no_branch)?, self);
        }
        let has_hints = |at: &usize| {
            let Branch { tags, required, names, .. } = branches[*at];
            tags.len() + required.len() + names.len() > 0
        };
        let mut has_guessed = false;
        if first == Peek::Object && candidates.iter().any(has_hints) {
            let start = self.mark();
            // Inside a trial, a wrong guess at each level would multiply the work.
            if tag.is_none()
                && self.trials.open == 0
                && let Some((largest, to_beat)) = find_dominant_branch(&candidates, branches)
                && branches[largest].rank == branches[candidates[0]].rank
            {
                // With more members than any other branch names, `narrow` would have put it first.
                if self.try_each(key, &[largest], attempt).is_ok() && self.fields_filled > to_beat {
                    return Ok(());
                }
                has_guessed = true;
                self.go_back(start);
            }
            self.narrow(&mut candidates, tag, branches)?;
            self.go_back(start);
        }
        match candidates[..] {
            // After a wrong guess it is read as a trial, so that no union inside guesses again.
            [only] if !has_guessed => attempt(only, self),
            _ => self.try_each(key, &candidates, attempt),
        }
    }

    /// Looks over the members of the object that comes next.
    fn narrow(
        &mut self,
        candidates: &mut Candidates,
        tag: Option<&str>,
        branches: &[Branch],
    ) -> Result<(), Violation> {
        let (mut members, mut names) = (self.members()?, SmallVec::<[_; 32]>::new());
        while let Some(name) = members.next_name()? {
            if tag == Some(&name) && members.parser.peek() == Peek::String {
                let value: Text = members.value(&name)?;
                let fits = |at: &usize| {
                    branches[*at].tags.is_empty() || branches[*at].tags.contains(&value.as_str())
                };
                if !candidates.iter().any(fits) {
                    let allowed: Vec<_> =
                        candidates.iter().flat_map(|at| branches[*at].tags).copied().collect();
                    return Err(Violation::not_listed(&value, &allowed).in_member(&name));
                }
                candidates.retain(|at| fits(at));
                if candidates.len() == 1 {
                    return Ok(());
                }
            } else {
                members.parser.skip()?;
            }
            names.push(name);
        }
        let has = |expected: &&&str| names.iter().any(|name| name == *expected);
        let is_complete = |index: &usize| branches[*index].required.iter().all(|name| has(&name));
        let complete: Candidates = candidates.iter().copied().filter(is_complete).collect();
        let count_named = |index: &usize| branches[*index].names.iter().filter(has).count();
        if complete.is_empty() {
            // One that lacks a member stays only if all do, to say what is missing.
            let count_missing =
                |index: &usize| branches[*index].required.iter().filter(|name| !has(name)).count();
            candidates
                .sort_by_cached_key(|index| (Reverse(count_named(index)), count_missing(index)));
            candidates.truncate(1);
        } else {
            *candidates = complete;
            let first = branches[candidates[0]];
            let has_same_rank_and_names = |index: &usize| {
                (branches[*index].rank, branches[*index].names) == (first.rank, first.names)
            };
            if !candidates[1..].iter().all(has_same_rank_and_names) {
                candidates.sort_by_cached_key(|index| {
                    Reverse((branches[*index].rank, count_named(index)))
                });
            }
        }
        Ok(())
    }

    /// Stops at the first branch that fits.
    fn try_each(
        &mut self,
        key: (usize, TypeId),
        candidates: &[usize],
        attempt: Attempt<'_, 'a>,
    ) -> Result<(), Violation> {
        let (first, start) = (self.peek(), self.mark());
        let _speculation = (!self.trials.is_described).then(Speculation::enter);
        self.trials.open += 1;
        let (mut outcome, mut furthest) = (None, 0);
        for &branch in candidates {
            self.go_back(start);
            let result = attempt(branch, self).map(|()| branch);
            let is_final = !result.as_ref().is_err_and(is_mismatch);
            if is_final || self.position() > furthest {
                (outcome, furthest) = (Some(result), self.position());
            }
            if is_final {
                break;
            }
        }
        let outcome = outcome.unwrap_or_else(|| Err(no_branch()));
        let is_nested = matches!(first, Peek::Array | Peek::Object);
        self.trials.open -= 1;
        self.trials.lacks_description |= outcome.is_err() && !self.trials.is_described;
        if self.trials.open == 0 {
            if !self.trials.outcomes.is_empty() {
                // Clearing would take time in proportion to the largest table so far.
                self.trials.outcomes = SeedlessMap::default();
            }
        } else if is_nested {
            self.trials.outcomes.insert(key, outcome.as_ref().ok().copied());
        }
        match outcome {
            // Every branch gets equally far in a scalar, so the first one's fault is only a part.
            Err(fault) if !is_nested && fault.kind().is_schema_violation() => {
                Err(one_of_many(&fault))
            }
            outcome => outcome.map(drop),
        }
    }
}

/// The branch that names far more members than the others, if one does, and the most that those name.
fn find_dominant_branch(candidates: &[usize], branches: &[Branch]) -> Option<(usize, usize)> {
    let size = |at: usize| branches[at].names.len();
    let largest = candidates.iter().copied().max_by_key(|at| size(*at))?;
    let others = candidates.iter().filter(|at| **at != largest).map(|at| size(*at)).max()?;
    (size(largest) > 4 * others).then_some((largest, others))
}

/// Whether another branch may do better. With a fault in the JSON itself, none can.
fn is_mismatch(violation: &Violation) -> bool {
    let is_out_of_range =
        matches!(violation.kind(), crate::ErrorKind::IntegerRange | crate::ErrorKind::NumberRange);
    is_out_of_range || violation.kind().is_schema_violation()
}

#[cold]
fn one_of_many(first: &Violation) -> Violation {
    match first.is(&rules::ANY_OF) {
        true => first.clone(),
        false => Violation::new_lazy(&rules::ANY_OF, || {
            format!("{}; for the first: {}", no_branch().message(), first.message())
        }),
    }
}

#[cold]
fn no_branch() -> Violation {
    Violation::new(&rules::ANY_OF, "the value matches none of the alternatives")
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::{Branch, Kinds};
    use crate::codec::{MemberReader, Parse, Parser};
    use crate::{DateTime, Digest, Limits, Value, Violation};

    #[derive(Debug)]
    enum Version {
        Time(DateTime),
        Digest(Digest),
    }

    crate::__private::impl_union!(Version {
        Time: Branch::of(Kinds::STRING),
        Digest: Branch::of(Kinds::STRING),
    });

    #[test]
    fn a_string_that_fits_no_branch_is_not_blamed_on_the_first_alone() {
        let fault = crate::codec::convert::<Version>(&Value::from("latest")).unwrap_err();
        assert_eq!(fault.code(), "schema/anyOf");
        assert!(fault.message().contains("for the first: found \"latest\""), "{fault}");
    }

    #[test]
    fn a_wrong_guess_is_not_repeated_at_each_level() {
        static READS: AtomicUsize = AtomicUsize::new(0);
        const BRANCHES: [Branch; 2] = [
            Branch::of(Kinds::OBJECT).requiring(&["child"]).naming(&["child", "a", "b", "c", "d"]),
            Branch::of(Kinds::OBJECT).requiring(&["leaf"]).naming(&["leaf"]),
        ];
        struct Nested;
        impl Parse for Nested {
            fn parse(parser: &mut Parser<'_>) -> Result<Self, Violation> {
                parser.union(None, &BRANCHES, |_, parser| {
                    READS.fetch_add(1, Relaxed);
                    let mut members = parser.members()?;
                    while let Some(name) = members.next_name()? {
                        members.fill::<Option<Self>>(&name, &mut None)?;
                    }
                    Ok(Self)
                })
            }
        }
        crate::__private::impl_parsed!(Nested);

        let json = r#"{"child":"#.repeat(49) + r#"{"leaf":null"# + &"}".repeat(50);
        crate::codec::from_slice::<Nested>(json.as_bytes(), Limits::DEFAULT).unwrap();
        assert_eq!(READS.load(Relaxed), 2 * 50);
    }
}
