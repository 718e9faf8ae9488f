//! Which version of an id wins, and the order of objects in a bundle.

use std::cmp::Ordering;

use crate::lifecycle::parse_millis;
use crate::manifest::TieBreaker;
use crate::project::relations::{get_id, get_version};
use crate::{Authority, Manifest, Value};

const DEFAULT_TIE_BREAKERS: &[TieBreaker] =
    &[TieBreaker::Version, TieBreaker::Updated, TieBreaker::Confidence];

/// The manifest's `authority`, with its defaults.
pub(super) struct Ranking<'a> {
    precedence: &'a [Authority],
    tie_breakers: &'a [TieBreaker],
}

impl<'a> Ranking<'a> {
    pub(super) fn new(manifest: &'a Manifest) -> Self {
        let ranking = manifest.authority.as_ref();
        let precedence = ranking.and_then(|it| it.precedence.as_ref());
        let tie_breakers = ranking.and_then(|it| it.tie_breakers.as_deref());
        Self {
            precedence: precedence.map_or(Authority::ALL, |levels| levels),
            tie_breakers: tie_breakers.unwrap_or(DEFAULT_TIE_BREAKERS),
        }
    }

    /// `Less` if `left` outranks `right`, which has the same id.
    pub(super) fn compare_versions(&self, left: &Value, right: &Value) -> Ordering {
        let compare_times = |member: &str| {
            let get_millis = |it: &Value| it[member].as_str().and_then(parse_millis).unwrap_or(0);
            get_millis(right).cmp(&get_millis(left))
        };
        let get_confidence = |object: &Value| object["confidence"].as_f64().unwrap_or(1.0);
        let by_authority = self.get_authority_rank(left).cmp(&self.get_authority_rank(right));
        self.tie_breakers.iter().fold(by_authority, |order, tie_breaker| {
            order.then_with(|| match tie_breaker {
                TieBreaker::Version => get_version(right).cmp(&get_version(left)),
                TieBreaker::Updated => compare_times("updated"),
                TieBreaker::Created => compare_times("created"),
                TieBreaker::Confidence => get_confidence(right)
                    .partial_cmp(&get_confidence(left))
                    .unwrap_or(Ordering::Equal),
                TieBreaker::Id => Ordering::Equal,
            })
        })
    }

    /// The sort key of `object` in a bundle. Ids are ASCII, so their byte order is UTF-16 order.
    pub(super) fn get_sort_key<'o>(&self, object: &'o Value) -> (&'o str, usize, &'o str) {
        (object["layer"].as_str().unwrap_or("L2"), self.get_authority_rank(object), get_id(object))
    }

    fn get_authority_rank(&self, object: &Value) -> usize {
        let authority = object["authority"].as_str().unwrap_or("reference");
        self.precedence.iter().position(|level| level.as_str() == authority).unwrap_or(usize::MAX)
    }
}
