//! The keywords for values of any type, and for scalars.

use super::{Failure, Instance, Reason, Verdict};
use crate::codec::Kinds;
use crate::codec::constraints::{Bound, Constants};
use crate::codec::decode::TextCheck;
use crate::violation::Speculation;
use crate::{ErrorKind, Number, Value, Violation};

impl Instance<'_> {
    /// The schema `false`.
    pub fn reject(self) -> Verdict {
        self.ensure(false, Reason::WrongType, || Violation::not_allowed(self.value))
    }

    /// `type`, without `integer`.
    #[inline]
    pub fn expect_type(self, kinds: Kinds) -> Verdict {
        let describe = || Violation::wrong_type(self.value.type_name(), &kinds.to_string());
        self.ensure(kinds.meets(Kinds::of(self.value)), Reason::WrongType, describe)
    }

    /// `type` with `integer`. `kinds` has its other types.
    #[inline]
    pub fn expect_integer_or(self, kinds: Kinds) -> Verdict {
        let describe =
            |found: &str| Violation::wrong_type(found, &format!("{:#}", kinds.or(Kinds::NUMBER)));
        match self.value {
            Value::Number(number) => {
                self.ensure(number.is_integer(), Reason::Other, || describe(&number.abridged()))
            }
            other => self.ensure(kinds.meets(Kinds::of(other)), Reason::WrongType, || {
                describe(other.type_name())
            }),
        }
    }

    /// What draft 4 adds to `integer`.
    pub fn expect_integer_literal(self) -> Verdict {
        let Value::Number(number) = self.value else { return Ok(()) };
        self.ensure(number.is_integer_literal(), Reason::Other, || {
            Violation::not_integer_literal(number)
        })
    }

    /// `const` or `enum`, with only strings.
    #[inline]
    pub fn expect_text_in(self, texts: &[&str]) -> Verdict {
        let is_listed = self.value.as_str().is_some_and(|text| texts.contains(&text));
        let describe = || {
            Violation::not_among(
                self.value,
                &Vec::from_iter(texts.iter().map(|text| Value::from(*text))),
            )
        };
        self.ensure(is_listed, Reason::Unlisted, describe)
    }

    /// `const` or `enum`.
    pub fn expect_value_in(self, constants: &Constants) -> Verdict {
        let values = constants.values();
        self.ensure(values.contains(self.value), Reason::Unlisted, || {
            Violation::not_among(self.value, values)
        })
    }

    /// A bound, or `multipleOf`.
    pub fn expect_number<T>(self, bound: Bound<T>) -> Verdict
    where
        Bound<Number>: From<Bound<T>>,
    {
        let Value::Number(number) = self.value else { return Ok(()) };
        let bound = Bound::<Number>::from(bound);
        self.ensure(bound.accepts(number), Reason::Other, || bound.describe_violation(number))
    }

    /// A `pattern`, a `format` or a length.
    pub fn check_text(self, check: TextCheck) -> Verdict {
        let _speculation = self.is_speculative.then(Speculation::enter);
        let result = self.value.as_str().map_or(Ok(()), |text| self.run_text_check(check, text));
        result.map_err(|violation| Failure { reason: Reason::Other, violation: Some(violation) })
    }

    /// Whether the member name `name` matches a key of `patternProperties`.
    pub fn name_matches(self, name: &str, pattern: TextCheck) -> bool {
        let _speculation = Speculation::enter();
        self.run_text_check(pattern, name).is_ok()
    }

    fn run_text_check(self, check: TextCheck, text: &str) -> Result<(), Violation> {
        // After one exhausted budget, no further one is spent.
        self.context.fatal.borrow().clone().map_or(Ok(()), Err)?;
        check(text).inspect_err(|violation| {
            if violation.kind() == ErrorKind::Limit {
                self.context.fatal.replace(Some(violation.clone()));
            }
        })
    }
}
