//! Chooses the mention of the source that supports a value of an answer.
//!
//! The occurrences of the value are ranked by the words that they share with the answer, each weighted
//! by its rarity in the source. The best one is linked unless something contradicts it.

use std::collections::HashSet;

use super::Reason;
use super::analysis::{Mention, split_key};
use super::context::{Context, FAR, GOVERNING, NEAR, OWN};
use super::index::{SourceIndex, list_implied_values};
use super::qualifiers::find_contradiction;
use super::vocabulary::{Word, is_period};
use crate::Document;

/// The number of mentions that one search visits.
const MAX_VISITED: usize = 128;

/// A value with at most this many occurrences needs no search.
const MAX_SCANNED: usize = 16;

/// A rival wins if the evidence for it exceeds that for the candidate by this factor and this amount.
const RIVAL_FACTOR: f32 = 1.25;
const RIVAL_MARGIN: f32 = 0.15;

/// Both are multiplied by this for a rival under another heading, which may share a word by chance.
const DISTANCE_PENALTY: f32 = 1.75;

/// A name, or a word that starts both clauses, is stronger evidence than another word.
const SUBJECT_FACTOR: f32 = 2.0;

/// A candidate that accounts for a smaller share of the answer's words is about something else.
const MIN_COVERAGE: f32 = 0.2;

/// A value of an answer.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub(super) mention: &'a Mention,
    pub(super) context: &'a Context,
    /// The words that the answer capitalizes inside a sentence.
    pub(super) names: &'a HashSet<Word>,
}

/// Why a claim has no link, and the index of the mention that fits it best.
pub(super) type Rejection = (Reason, Option<usize>);

pub(super) struct ValueMatcher<'a> {
    pub(super) index: &'a SourceIndex,
    pub(super) source: &'a Document<'a>,
    pub(super) claim: Claim<'a>,
}

impl ValueMatcher<'_> {
    /// The index of the mention that supports the claim.
    pub(super) fn find_support(&self) -> Result<usize, Rejection> {
        let candidates = self.rank_candidates();
        let Some(&first) = candidates.first() else { return Err(self.explain_absence()) };
        let chosen = candidates.iter().copied().find(|it| self.check_candidate(*it).is_none());
        // A contradicted occurrence that fits clearly better is the one that the answer is about.
        let chosen = chosen.filter(|chosen| *chosen == first || !self.is_better(first, *chosen));
        if let Some(rival) = self.find_rival(chosen.unwrap_or(first)) {
            return Err((Reason::OtherValue, Some(rival)));
        }
        let reason = match chosen {
            Some(chosen) if !self.is_unrelated(chosen) => return Ok(chosen),
            Some(_) => None,
            None => self.check_candidate(first),
        };
        Err((reason.unwrap_or(Reason::OtherSubject), chosen.or(Some(first))))
    }

    /// The occurrences of the claim's value, best first.
    fn rank_candidates(&self) -> Vec<usize> {
        let (kind, value) = split_key(&self.claim.mention.key);
        let Some((value_id, occurrences)) = self.index.get_group(value) else { return Vec::new() };
        let mut candidates: Vec<_> =
            occurrences.iter().take(MAX_SCANNED).map(|it| *it as usize).collect();
        if let Some((kind_id, _)) =
            self.index.get_group(kind).filter(|_| occurrences.len() > MAX_SCANNED)
        {
            let best = self.search_best(&[kind_id, value_id]);
            if !best.is_empty() {
                candidates = best;
            }
        }
        let mut scored: Vec<_> =
            candidates.into_iter().map(|it| (self.compute_rank(it), it)).collect();
        scored.sort_by(|left, right| right.0.total_cmp(&left.0).then(left.1.cmp(&right.1)));
        scored.into_iter().map(|(_, index)| index).collect()
    }

    /// The weighted overlap of the claim's words with those of `mention`.
    fn compute_score(&self, mention: usize) -> f32 {
        let stated = &self.index.contexts[mention].words;
        let words = self.claim.context.words.iter();
        words
            .map(|(word, weight)| weight * self.index.get_rarity(word) * stated.get_weight(word))
            .sum()
    }

    /// The score, with ties broken for the same noun, visible text, and the fewest other words.
    fn compute_rank(&self, mention: usize) -> f32 {
        let (claimed, stated) = (self.claim.context, &self.index.contexts[mention]);
        let is_extra =
            |(word, weight): &(Word, f32)| *weight == OWN && claimed.words.get_weight(*word) == 0.0;
        let extra_count = stated.words.iter().filter(is_extra).count();
        let own = &self.index.analysis.mentions[mention];
        let has_same_key = own.key == self.claim.mention.key && !own.tokens.is_empty();
        self.compute_score(mention) + 0.1 * f32::from(has_same_key) - 0.001 * extra_count as f32
    }

    /// The postings of `word` whose ids start with `prefix`.
    fn get_postings(&self, word: Word, prefix: &[u32]) -> &[[u32; 3]] {
        let postings = &self.index.get_entry(word).mentions;
        let rest = &postings[postings.partition_point(|it| it[..prefix.len()] < *prefix)..];
        &rest[..rest.partition_point(|it| it[..prefix.len()] == *prefix)]
    }

    /// The claim's words with their greatest possible contribution to a score, highest first.
    fn list_impacts(&self) -> Vec<(Word, f32)> {
        let words = self.claim.context.words.iter();
        let mut impacts: Vec<_> =
            words.map(|(word, weight)| (word, weight * self.index.get_rarity(word))).collect();
        impacts.sort_by(|left, right| right.1.total_cmp(&left.1));
        impacts
    }

    /// Mentions with the ids `prefix`, among them the one with the highest score. The search ends
    /// when the remaining words cannot reach that score, or after [`MAX_VISITED`] mentions.
    fn search_best(&self, prefix: &[u32]) -> Vec<usize> {
        let impacts = self.list_impacts();
        let mut remaining: f32 = impacts.iter().map(|(_, impact)| impact).sum();
        let (mut visited, mut best) = (Vec::new(), 0.0_f32);
        for (word, impact) in impacts {
            if remaining * 1.001 < best {
                break;
            }
            for mention in self.get_postings(word, prefix).iter().map(|it| it[2] as usize) {
                if visited.len() == MAX_VISITED {
                    return visited;
                }
                if !visited.contains(&mention) {
                    visited.push(mention);
                    best = best.max(self.compute_score(mention));
                }
            }
            remaining -= impact;
        }
        visited
    }

    /// The rejection of a value that the source lacks.
    fn explain_absence(&self) -> Rejection {
        let kind = self.index.get_group(split_key(&self.claim.mention.key).0);
        let others = kind.map(|(id, _)| self.search_best(&[id])).unwrap_or_default();
        let best = others
            .into_iter()
            .rev()
            .max_by(|left, right| self.compute_score(*left).total_cmp(&self.compute_score(*right)));
        let reason = match best.filter(|best| self.compute_coverage(*best) >= 0.5) {
            Some(best)
                if self.claim.mention.number.is_some()
                    && self.claim.mention.number == self.index.analysis.mentions[best].number =>
            {
                Reason::OtherUnit
            }
            Some(best) if self.is_comparable(best) => Reason::OtherValue,
            _ => Reason::NotStated,
        };
        (reason, best)
    }

    /// The contradiction between the claim and an occurrence of its value, if there is one.
    fn check_candidate(&self, mention: usize) -> Option<Reason> {
        let (claimed, stated) = (self.claim.context, &self.index.contexts[mention]);
        let has_other_path = claimed.qualifiers.url_path != stated.qualifiers.url_path;
        find_contradiction(claimed, stated)
            .or_else(|| has_other_path.then_some(Reason::OtherValue))
            .or_else(|| self.has_other_unit(mention).then_some(Reason::OtherUnit))
            .or_else(|| self.names_sibling(mention).then_some(Reason::OtherSubject))
    }

    /// Whether the claim counts a noun that the source uses as the unit of something
    /// else. A noun that the source does not use so may be a synonym.
    fn has_other_unit(&self, mention: usize) -> bool {
        let (claimed, stated) = (self.claim.context, &self.index.contexts[mention]);
        let is_other = |own: Option<Word>, other: Option<Word>| {
            own.zip(other).is_some_and(|(own, other)| {
                self.index.get_entry(own).is_unit
                    && stated.words.get_weight(own) < GOVERNING
                    && claimed.words.get_weight(other) < GOVERNING
            })
        };
        let is_duration = self.index.analysis.mentions[mention].key.starts_with("duration:");
        is_duration && claimed.noun.is_some() || is_other(claimed.noun, stated.noun)
    }

    /// Whether the claim names a sibling of the heading or row that `mention` is in, and not that
    /// one. This also finds a plan for which the source gives no value.
    fn names_sibling(&self, mention: usize) -> bool {
        let (page, claimed) = (self.source.page(), &self.claim.context.words);
        let analysis = &self.index.analysis;
        let own_block = page.sentences[analysis.mentions[mention].sentence].1;
        let list_label_words = |block: usize| {
            let label = analysis.find_cell(&analysis.find_tokens(&page.blocks[block].text), 0);
            // The first run of content words, as in `Plus` of `Plus, 10 users minimum`.
            let words = analysis.words[label].iter().take(MAX_SCANNED);
            words.skip_while(|word| word.is_none()).map_while(|word| *word)
        };
        let is_sibling = |label: usize| {
            let other = &page.blocks[label];
            let mut ancestors =
                std::iter::successors(Some(own_block), |it| page.blocks[*it].heading);
            let own = ancestors.find(|own| {
                let own = &page.blocks[*own];
                (own.level, own.header) == (other.level, other.header)
            });
            own.is_some_and(|own| {
                let is_distinctive = |word: &Word| !list_label_words(label).any(|it| it == *word);
                list_label_words(label).take(2).all(|word| claimed.get_weight(word) > 0.0)
                    && list_label_words(own)
                        .filter(is_distinctive)
                        .all(|word| claimed.get_weight(word) == 0.0)
            })
        };
        claimed.iter().any(|(word, weight)| {
            let entry = self.index.get_entry(word);
            weight >= NEAR
                && !entry.labels.is_empty()
                && self.claim.names.contains(&word)
                && self.index.contexts[mention].words.get_weight(word) < NEAR
                && entry
                    .labels
                    .iter()
                    .take(MAX_SCANNED)
                    .any(|it| is_sibling(page.sentences[*it as usize].1))
        })
    }

    /// A mention with another value that the claim's words fit better than `chosen`.
    fn find_rival(&self, chosen: usize) -> Option<usize> {
        let (kind, value) = split_key(&self.claim.mention.key);
        let (kind_id, _) = self.index.get_group(kind)?;
        let is_other_value = |rival: usize| {
            let mention = &self.index.analysis.mentions[rival];
            split_key(&mention.key).1 != value
                && !list_implied_values(mention).iter().any(|it| it == value)
        };
        // Only a word that `chosen` lacks, or has further away, can be evidence for a rival.
        let stated = &self.index.contexts[chosen].words;
        let impacts = self.list_impacts();
        let rivals = (impacts.iter().filter(|(word, _)| stated.get_weight(*word) < GOVERNING))
            .flat_map(|(word, _)| self.get_postings(*word, &[kind_id]))
            .take(MAX_VISITED)
            .map(|posting| posting[2] as usize)
            .filter(|rival| {
                self.is_better(*rival, chosen)
                    && self.is_comparable(*rival)
                    && is_other_value(*rival)
            });
        rivals
            .min_by(|left, right| self.compute_score(*right).total_cmp(&self.compute_score(*left)))
    }

    /// Whether `mention` measures the same thing as the claim, so that their values compete.
    fn is_comparable(&self, mention: usize) -> bool {
        let (claimed, stated) = (self.claim.context, &self.index.contexts[mention]);
        let has_same_noun = claimed.noun.zip(stated.noun).is_none_or(|(own, other)| {
            own == other
                || stated.words.get_weight(own) == OWN && claimed.words.get_weight(other) == OWN
        });
        has_same_noun && find_contradiction(claimed, stated).is_none()
    }

    /// Whether the words that set two mentions apart favor `rival` over `chosen`.
    fn is_better(&self, rival: usize, chosen: usize) -> bool {
        let page = self.source.page();
        let [rival_heading, own_heading] = [rival, chosen].map(|it| {
            page.blocks[page.sentences[self.index.analysis.mentions[it].sentence].1].heading
        });
        let penalty = if rival_heading == own_heading { 1.0 } else { DISTANCE_PENALTY };
        let subjects = [rival, chosen].map(|it| self.index.contexts[it].subject);
        let shared_subject = self.claim.context.subject.filter(|it| subjects.contains(&Some(*it)));
        let [rival, chosen] = [rival, chosen].map(|it| &self.index.contexts[it].words);
        let (mut for_rival, mut for_chosen) = (0.0, 0.0);
        for (word, weight) in self.claim.context.words.iter() {
            let difference = rival.get_weight(word) - chosen.get_weight(word);
            let is_subject = self.claim.names.contains(&word) || shared_subject == Some(word);
            let emphasis = if is_subject { SUBJECT_FACTOR } else { 1.0 };
            let evidence = emphasis * weight * self.index.get_rarity(word) * difference;
            if difference < 0.0 && rival.get_weight(word) < GOVERNING {
                for_chosen -= evidence;
            } else if difference > 0.0
                && weight >= NEAR
                && rival.get_weight(word) >= NEAR
                && chosen.get_weight(word) < GOVERNING
            {
                for_rival += evidence;
            }
        }
        for_rival > (for_chosen * RIVAL_FACTOR + RIVAL_MARGIN) * penalty
    }

    /// The claim's words that say what it is about, without its unit.
    fn list_subject_words(&self) -> impl Iterator<Item = (Word, f32)> {
        let Context { words, noun, companions, .. } = self.claim.context;
        words.iter().filter(move |(word, _)| {
            Some(*word) != *noun && !is_period(*word) && !companions.contains(word)
        })
    }

    /// The share of the claim's words that occur around `mention` or in its section.
    fn compute_coverage(&self, mention: usize) -> f32 {
        let (mut covered, mut total) = (0.0, 0.0);
        for (word, weight) in self.list_subject_words() {
            // The words of another clause must not stand in for those of this one.
            let impact =
                if weight < NEAR { weight * weight } else { weight } * self.index.get_rarity(word);
            let presence = self.get_presence(word, mention);
            covered += impact * presence;
            total += if weight >= NEAR { impact } else { impact * presence };
        }
        if total > 0.0 { covered / total } else { 1.0 }
    }

    /// From 0 to 1: how near to `mention` the source has `word`.
    fn get_presence(&self, word: Word, mention: usize) -> f32 {
        match self.index.contexts[mention].words.get_weight(word) {
            0.0 => {
                let page = self.source.page();
                let block = page.sentences[self.index.analysis.mentions[mention].sentence].1;
                let section = page.get_sentences(self.source.governance().get_section(page, block));
                let sentences = &self.index.get_entry(word).sentences;
                let next =
                    sentences.get(sentences.partition_point(|it| (*it as usize) < section.start));
                let is_in_section = section.len() < page.sentences.len()
                    && next.is_some_and(|it| (*it as usize) < section.end);
                if is_in_section { FAR } else { 0.0 }
            }
            weight => (weight / NEAR).min(1.0),
        }
    }

    /// Whether the claim has a subject of its own, of which the source says nothing at `mention`.
    fn is_unrelated(&self, mention: usize) -> bool {
        let stated = &self.index.contexts[mention];
        let is_foreign =
            |(word, weight): &(Word, f32)| *weight >= NEAR && stated.words.get_weight(*word) == 0.0;
        let foreign_count = self.list_subject_words().filter(is_foreign).count();
        // An address identifies itself, and different nouns need some other word in common.
        let max_foreign_count = match self.claim.context.noun {
            _ if self.claim.mention.key.starts_with("entity:") => return false,
            Some(noun) if stated.words.get_weight(noun) == 0.0 => 0,
            _ => 1,
        };
        foreign_count > max_foreign_count && self.compute_coverage(mention) < MIN_COVERAGE
    }
}
