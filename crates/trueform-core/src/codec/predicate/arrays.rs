//! The keywords for arrays.

use super::{Instance, Predicate, Reason, Verdict};
use crate::types::find_repetition;
use crate::{Value, Violation, rules};

impl<'a> Instance<'a> {
    fn items(self) -> impl Iterator<Item = (usize, Self)> {
        self.value
            .as_array()
            .unwrap_or_default()
            .iter()
            .map(move |item| self.with_value(item))
            .enumerate()
    }

    /// `minItems` and `maxItems`.
    pub fn expect_item_count(self, minimum: u64, maximum: Option<u64>) -> Verdict {
        let Value::Array(items) = self.value else { return Ok(()) };
        self.expect_count(items.len(), minimum, maximum, [&rules::MIN_ITEMS, &rules::MAX_ITEMS])
    }

    /// `uniqueItems`.
    pub fn expect_unique_items(self) -> Verdict {
        let repetition = find_repetition(self.value.as_array().unwrap_or_default());
        repetition.map_or(Ok(()), |(index, first_index)| {
            self.ensure(false, Reason::Other, || Violation::repeated_item(index, first_index))
        })
    }

    /// One item of `prefixItems`.
    pub fn check_item(self, index: usize, predicate: Predicate) -> Verdict {
        let item = self.value.as_array().and_then(|items| items.get(index));
        item.map_or(Ok(()), |item| self.with_value(item).apply_as_item(index, predicate))
    }

    #[inline]
    fn apply_as_item(self, index: usize, predicate: Predicate) -> Verdict {
        predicate(self)
            .map_err(|failure| failure.map(Reason::Other, |violation| violation.in_item(index)))
    }

    /// `items`, which applies from `first_index` on.
    pub fn check_items(self, first_index: usize, predicate: Predicate) -> Verdict {
        self.items()
            .skip(first_index)
            .try_for_each(|(index, item)| item.apply_as_item(index, predicate))
    }

    /// `unevaluatedItems`. With no predicate it is `false`.
    pub fn check_unevaluated_items(
        self,
        is_evaluated: impl Fn(usize, Self) -> bool,
        predicate: Option<Predicate>,
    ) -> Verdict {
        self.items().filter(|(index, item)| !is_evaluated(*index, *item)).try_for_each(
            |(index, item)| match predicate {
                Some(predicate) => item.apply_as_item(index, predicate),
                None => self.ensure(false, Reason::Other, || Violation::unevaluated_item(index)),
            },
        )
    }

    /// `contains`, with `minContains` and `maxContains`.
    pub fn check_contains(
        self,
        minimum: u64,
        maximum: Option<u64>,
        predicate: Predicate,
    ) -> Verdict {
        let match_count = self.items().filter(|(_, item)| item.matches(predicate)).count() as u64;
        let is_valid = self.value.as_array().is_none()
            || (minimum..=maximum.unwrap_or(u64::MAX)).contains(&match_count);
        self.ensure(is_valid, Reason::Other, || {
            Violation::wrong_match_count(match_count, minimum, maximum)
        })
    }
}
