//! Watches the facts of an answer that have no link.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::{Recheck, Rechecked};
use crate::linker::{Answer, FactMatch, SourceIndex};
use crate::{Link, NonEmptyText, Violation};

/// The old version's facts, indexed when the first answer is checked.
#[derive(Debug)]
pub(super) struct UnlinkedWatch {
    index: SourceIndex,
    /// For each key that was looked up, its first occurrence that alerts. Many answers share one.
    alerts: Mutex<HashMap<String, Option<Range<usize>>>>,
}

impl<'a> Recheck<'a> {
    /// The alerts for those facts of `answer` that none of its `links` covers. Such a fact alerts if
    /// a link to any occurrence of its value in the old version would, or a link to the passage that
    /// fits it best.
    ///
    /// # Errors
    ///
    /// If the id of `answer` is empty.
    pub fn check_unlinked(
        &self,
        answer: &Answer<'_>,
        links: &[&Link],
    ) -> Result<Vec<Rechecked<'a>>, Violation> {
        let answer_id: NonEmptyText = answer.id.parse()?;
        let old = &self.versions[0];
        let watch = self.unlinked_watch.get_or_init(|| UnlinkedWatch {
            index: SourceIndex::new(old),
            alerts: Mutex::default(),
        });
        let mut linked_keys = HashMap::<_, Vec<_>>::new();
        for link in links.iter().filter(|link| link.is_confirmed()) {
            linked_keys.entry(link.fact_key.as_str()).or_default().push(link.answer_span);
        }
        // With two facts of one value, `answer_span` tells which has the link.
        let is_covered = |fact: &FactMatch| {
            let keys = [
                Some(&fact.key),
                fact.candidate.as_ref().map(|it| &it.key).filter(|_| fact.reason.is_none()),
            ];
            let mut spans =
                keys.into_iter().flatten().filter_map(|key| linked_keys.get(&**key)).flatten();
            spans.any(|span| {
                span.zip(fact.answer_span)
                    .is_none_or(|(link, fact)| link.start < fact.end && fact.start < link.end)
            })
        };
        let is_alert = |cited: &Range<usize>| {
            let followed = self.follow_source_bytes(cited);
            followed.get_alert().is_some_and(|it| it.is_alert_on(self.reach))
        };

        let mut alerts = Vec::new();
        for fact in watch.index.match_answer(old, answer).iter().filter(|fact| !is_covered(fact)) {
            let own = fact.candidate.as_ref().map(|candidate| candidate.bytes.clone());
            let cited = own.filter(is_alert).or_else(|| {
                let mut cache = watch.alerts.lock().unwrap_or_else(PoisonError::into_inner);
                let find_alert = || watch.index.list_occurrences(&fact.key).find(is_alert);
                cache.entry(fact.key.clone()).or_insert_with(find_alert).clone()
            });
            if let Some(cited) = cited {
                let followed = self.follow_source_bytes(&cited);
                let outcome = followed.get_alert().unwrap_or(super::Outcome::Changed);
                let result = self.create_result(&answer_id, &fact.key.parse()?, outcome, &followed);
                alerts.push(Rechecked { is_linked: false, ..result });
            }
        }
        Ok(alerts)
    }
}
