//! Choosing which objects to remove from a bundle.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::rules::PROMPT_TOO_LONG;
use crate::{Bundle, Classification, ContextObject, Error, Trust, Verified};

/// What a bundle is to be cut down to. The default removes only the objects that
/// [`Bundle::check_access`] refuses.
///
/// ```
/// use opencontext::{Filter, Trust, Verified};
///
/// let bundle = Verified::from_slice(&std::fs::read("samples/support.json")?)?;
/// let filter = Filter { min_trust: Some(Trust::Verified), max_chars: Some(4000), ..Filter::default() };
/// let (bundle, removed) = bundle.filter(&filter)?;
/// assert!(!bundle.to_markdown().contains(removed[0].id.as_str()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filter {
    /// Removes objects that are classified higher. One with no classification is `internal`.
    pub max_classification: Option<Classification>,
    /// Removes objects that are trusted less. One with no trust is `untrusted`.
    pub min_trust: Option<Trust>,
    /// Removes objects until the [prompt](Verified::to_markdown) has at most this many characters:
    /// first the least authoritative, of those the least trusted, and of those the last.
    pub max_chars: Option<usize>,
}

impl Filter {
    fn allows(&self, object: &ContextObject) -> bool {
        // `Trust` is ordered from the most trusted to the least.
        self.max_classification.is_none_or(|most| object.classification() <= most)
            && self.min_trust.is_none_or(|least| object.trust() <= least)
    }
}

impl Verified {
    /// The bundle that `filter` leaves, as by [`Bundle::retain`], and the objects that it removes.
    ///
    /// # Errors
    ///
    /// If the prompt is too long even with no objects, or as `retain`.
    pub fn filter(&self, filter: &Filter) -> Result<(Self, Vec<ContextObject>), Error> {
        let objects = &self.objects;
        let mut order: Vec<_> =
            (0..objects.len()).filter(|at| filter.allows(&objects[*at])).collect();
        order.sort_by_key(|at| Reverse((objects[*at].authority(), objects[*at].trust(), *at)));
        let without_first = |count: usize| -> Result<(Self, _), Error> {
            let kept: HashSet<_> = order[count..].iter().collect();
            let (mut bundle, mut indices) = (Bundle::clone(self), 0..);
            let removed = bundle.retain(|_| indices.next().is_some_and(|at| kept.contains(&at)))?;
            Ok((bundle.try_into()?, removed))
        };
        let length = |bundle: &Self| bundle.to_markdown().chars().count();
        let whole = without_first(0)?;
        let Some(most) = filter.max_chars.filter(|most| length(&whole.0) > *most) else {
            return Ok(whole);
        };
        drop(whole);
        let counts: Vec<_> = (0..order.len()).collect();
        let is_too_long =
            |count: &usize| without_first(*count).is_ok_and(|(it, _)| length(&it) > most);
        let cut = without_first(counts.partition_point(is_too_long))?;
        match length(&cut.0) {
            least if least > most => {
                let message = format!(
                    "with no objects the prompt has {least} characters, expected at most {most}"
                );
                Err(PROMPT_TOO_LONG.at("", message).into())
            }
            _ => Ok(cut),
        }
    }
}
