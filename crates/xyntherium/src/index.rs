use std::collections::BTreeSet;

use crate::{Fact, Link};

/// Links, looked up by source and fact or by answer, in logarithmic time.
///
/// Suggestions are included. [`Link::is_confirmed`] tells them apart.
#[derive(Clone, Debug)]
pub struct Index<'a> {
    by_source: Vec<&'a Link>,
    by_answer: Vec<&'a Link>,
}

impl<'a> Index<'a> {
    /// Indexes `links`.
    pub fn new(links: impl IntoIterator<Item = &'a Link>) -> Self {
        let mut by_source: Vec<_> = links.into_iter().collect();
        by_source.sort_by_key(|link| (&link.source_id, &link.fact_key, &link.answer_id));
        let mut by_answer = by_source.clone();
        by_answer.sort_by_key(|link| &link.answer_id);
        Self { by_source, by_answer }
    }

    /// The links to a source, by fact and then by answer.
    pub fn to_source(&self, source_id: &str) -> &[&'a Link] {
        run(&self.by_source, source_id, |link| &link.source_id)
    }

    /// The links to one fact of a source, by answer.
    pub fn to_fact(&self, source_id: &str, fact: Fact<'_>) -> &[&'a Link] {
        run(self.to_source(source_id), &fact.to_string(), |link| &link.fact_key)
    }

    /// The links of an answer, by source and then by fact.
    pub fn of_answer(&self, answer_id: &str) -> &[&'a Link] {
        run(&self.by_answer, answer_id, |link| &link.answer_id)
    }

    /// The answers that rely on a source, or on one fact of it.
    pub fn answers(&self, source_id: &str, fact: Option<Fact<'_>>) -> BTreeSet<&'a str> {
        let links = fact.map_or_else(|| self.to_source(source_id), |f| self.to_fact(source_id, f));
        links.iter().map(|link| link.answer_id.as_str()).collect()
    }
}

/// The links whose `key`, by which they are sorted, is `wanted`.
fn run<'s, 'a>(links: &'s [&'a Link], wanted: &str, key: impl Fn(&Link) -> &str) -> &'s [&'a Link] {
    let from = &links[links.partition_point(|link| key(link) < wanted)..];
    &from[..from.partition_point(|link| key(link) == wanted)]
}
