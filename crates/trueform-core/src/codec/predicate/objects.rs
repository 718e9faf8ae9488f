//! The keywords for objects.

use super::{Context, Instance, Predicate, Reason, Verdict};
use crate::codec::decode::TextCheck;
use crate::{Value, Violation, rules};

impl<'a> Instance<'a> {
    /// Whether the value is an object with the member `name`.
    #[inline]
    pub fn has_member(self, name: &str) -> bool {
        self.value.get(name).is_some()
    }

    fn members(self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.value.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
    }

    fn find_missing<'n>(self, names: &[&'n str]) -> Option<&'n str> {
        let members = self.value.as_object()?;
        names.iter().copied().find(|name| !members.contains_key(name))
    }

    /// `required`.
    #[inline]
    pub fn require(self, names: &[&str]) -> Verdict {
        self.find_missing(names)
            .map_or(Ok(()), |name| self.ensure(false, Reason::Other, || Violation::missing(name)))
    }

    /// One member of `dependentRequired`.
    pub fn require_with(self, present: &str, names: &[&str]) -> Verdict {
        let missing = self.find_missing(names).filter(|_| self.has_member(present));
        missing.map_or(Ok(()), |name| {
            self.ensure(false, Reason::Other, || Violation::missing_dependent(name, present))
        })
    }

    /// `minProperties` and `maxProperties`.
    pub fn expect_member_count(self, minimum: u64, maximum: Option<u64>) -> Verdict {
        let Value::Object(members) = self.value else { return Ok(()) };
        self.expect_count(
            members.len(),
            minimum,
            maximum,
            [&rules::MIN_PROPERTIES, &rules::MAX_PROPERTIES],
        )
    }

    /// One member of `properties`.
    #[inline]
    pub fn check_member(self, name: &str, predicate: Predicate) -> Verdict {
        self.value.get(name).map_or(Ok(()), |member| self.apply_to_member(name, member, predicate))
    }

    #[inline]
    fn apply_to_member(self, name: &str, member: &'a Value, predicate: Predicate) -> Verdict {
        predicate(self.with_value(member)).map_err(|failure| {
            let reason =
                if failure.reason == Reason::Unlisted { Reason::WrongTag } else { Reason::Other };
            failure.map(reason, |violation| violation.in_member(name))
        })
    }

    /// One member of `patternProperties`.
    pub fn check_matching_members(self, pattern: TextCheck, predicate: Predicate) -> Verdict {
        let mut matching = self.members().filter(|(name, _)| self.name_matches(name, pattern));
        matching.try_for_each(|(name, member)| self.apply_to_member(name, member, predicate))
    }

    /// `additionalProperties`, beside `properties` with `names` and `patternProperties` with
    /// `patterns`. With no predicate it is `false`.
    pub fn check_additional_members(
        self,
        names: &[&str],
        patterns: &[TextCheck],
        predicate: Option<Predicate>,
    ) -> Verdict {
        let is_declared = |name: &str| {
            names.contains(&name)
                || patterns.iter().any(|pattern| self.name_matches(name, *pattern))
        };
        self.check_other_members(is_declared, predicate, |name| {
            Violation::unknown_member(name, names)
        })
    }

    /// `unevaluatedProperties`. With no predicate it is `false`.
    pub fn check_unevaluated_members(
        self,
        is_evaluated: impl Fn(&str) -> bool,
        predicate: Option<Predicate>,
    ) -> Verdict {
        self.check_other_members(is_evaluated, predicate, |name| {
            Violation::unevaluated_member(name, &[])
        })
    }

    fn check_other_members(
        self,
        is_exempt: impl Fn(&str) -> bool,
        predicate: Option<Predicate>,
        describe: impl Fn(&str) -> Violation,
    ) -> Verdict {
        self.members().filter(|(name, _)| !is_exempt(name)).try_for_each(|(name, member)| {
            match predicate {
                Some(predicate) => self.apply_to_member(name, member, predicate),
                None => self.ensure(false, Reason::Other, || describe(name)),
            }
        })
    }

    /// `propertyNames`.
    pub fn check_names(self, predicate: Predicate) -> Verdict {
        self.members().try_for_each(|(name, _)| {
            // Each name is a temporary at one address, so it needs a memo of its own.
            let context = Context {
                stack_start: self.context.stack_start,
                fatal: self.context.fatal.clone(),
                ..Context::default()
            };
            let verdict = predicate(Instance { value: &name.into(), context: &context, ..self });
            self.context.fatal.swap(&context.fatal);
            verdict.map_err(|failure| {
                failure.map(Reason::Other, |cause| Violation::bad_name(name, &cause))
            })
        })
    }
}
