//! The words that say what a value or a sentence is about, weighted by their relation to it.

use std::ops::Range;

use super::analysis::{Analysis, Mention, split_key};
use super::qualifiers::Qualifiers;
use super::vocabulary::{Word, get_implied_word};
use super::zones::TimeZone;
use crate::Document;
use crate::facts::entity::find_url_path;
use crate::facts::tokens::Tokens;
use crate::governance::Part;
use crate::page::{BlockKind, is_price};

/// The weight of a word in the value's own clause or cell, or in the label of its row or column.
pub(super) const OWN: f32 = 1.0;
/// In the nearest heading or lead-in, or in an earlier clause that this one continues.
pub(super) const GOVERNING: f32 = 0.8;
/// In an outer heading or lead-in, in the question, or in the antecedent of the sentence.
pub(super) const NEAR: f32 = 0.6;
/// Elsewhere in the block, or in any other governor.
pub(super) const FAR: f32 = 0.35;

/// The number of tokens that are read to either side of a value, and of each governor.
const WINDOW: usize = 48;

/// The number of values to either side that describe a value.
const MAX_COMPANIONS: usize = 2;

/// The number of governors whose words are read.
const MAX_GOVERNORS: usize = 16;

/// Words with weights, sorted by word.
#[derive(Clone, Debug, Default)]
pub(super) struct WeightedWords(Vec<(Word, f32)>);

impl WeightedWords {
    /// Keeps the highest weight of each word.
    fn new(mut words: Vec<(Word, f32)>) -> Self {
        words.sort_unstable_by(|left, right| left.0.cmp(&right.0).then(right.1.total_cmp(&left.1)));
        words.dedup_by_key(|(word, _)| *word);
        words.shrink_to_fit();
        Self(words)
    }

    /// 0 if `word` is absent.
    pub(super) fn get_weight(&self, word: Word) -> f32 {
        self.0.binary_search_by_key(&word, |it| it.0).map_or(0.0, |index| self.0[index].1)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Word, f32)> + Clone {
        self.0.iter().copied()
    }
}

/// What one mention is about, and how it is qualified.
#[derive(Debug)]
pub(super) struct Context {
    pub(super) words: WeightedWords,
    /// The first content word of its clause, if that precedes the value.
    pub(super) subject: Option<Word>,
    /// Those of `words` that stand for nearby dates and values of other kinds.
    pub(super) companions: Vec<Word>,
    /// The noun of a count.
    pub(super) noun: Option<Word>,
    pub(super) qualifiers: Qualifiers,
}

/// Builds the contexts of one document.
#[derive(Clone, Copy)]
pub(super) struct ContextBuilder<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) analysis: &'a Analysis,
    /// Words that belong to every context, such as those of the question.
    pub(super) background: &'a [(Word, f32)],
}

/// The tokens of a value's clause, and of the value within it.
#[derive(Clone)]
pub(super) struct Clause {
    pub(super) tokens: Range<usize>,
    pub(super) value: Range<usize>,
}

impl ContextBuilder<'_> {
    /// The context of each mention, in the order of `analysis.mentions`.
    pub(super) fn build_contexts(self) -> Vec<Context> {
        let mentions = &self.analysis.mentions;
        let mut contexts = Vec::with_capacity(mentions.len());
        let is_same_statement = |left: &Mention, right: &Mention| {
            left.tokens.is_empty() == right.tokens.is_empty()
                && (left.sentence == right.sentence
                    || left.sentence + 1 == right.sentence && self.continues_price(right.sentence))
        };
        for group in mentions.chunk_by(is_same_statement) {
            let statement = self.find_statement(group);
            let boundaries: Vec<_> = (group.array_windows())
                .map(|[left, right]| self.find_clause_boundary(left.tokens.end..right.tokens.start))
                .collect();
            let get_clause = |rank: usize| {
                let value = group[rank].tokens.clone();
                let start = boundaries[..rank].iter().rev().take(WINDOW).find_map(|it| *it);
                let end = boundaries[rank..].iter().take(WINDOW).find_map(|it| *it);
                let tokens = start.unwrap_or(statement.start)..end.unwrap_or(statement.end);
                Clause { tokens: clip_to_window(&tokens, &value), value }
            };
            let first_clause = get_clause(0);
            for (rank, mention) in group.iter().enumerate() {
                let nearby = &group[rank.saturating_sub(MAX_COMPANIONS)
                    ..group.len().min(rank + 1 + MAX_COMPANIONS)];
                let kind = split_key(&mention.key).0;
                let companions = nearby
                    .iter()
                    .filter(|other| other.key != mention.key)
                    .filter(|other| kind == "date" || split_key(&other.key).0 != kind)
                    .filter_map(|other| other.word);
                contexts.push(self.build_context(
                    mention,
                    &statement,
                    get_clause(rank),
                    &first_clause,
                    companions.collect(),
                ));
            }
        }
        contexts
    }

    /// The words of `tokens`, which lie in `sentence`, and those of that sentence's governors.
    pub(super) fn build_clause_words(self, sentence: usize, tokens: Range<usize>) -> WeightedWords {
        let mut words = self.background.to_vec();
        self.add_governors(&mut words, sentence, &tokens);
        let page = self.document.page();
        if let Some(header) = page.blocks[page.sentences[sentence].1].header {
            self.add_words(
                &mut words,
                truncate_to_window(self.get_block_tokens(header)),
                GOVERNING,
            );
        }
        self.add_words(&mut words, tokens.start..tokens.end.min(tokens.start + 4 * WINDOW), OWN);
        WeightedWords::new(words)
    }

    pub(super) fn get_sentence_tokens(self, sentence: usize) -> Range<usize> {
        self.analysis.find_tokens(&self.document.page().sentences[sentence].0)
    }

    fn get_block_tokens(self, block: usize) -> Range<usize> {
        self.analysis.find_tokens(&self.document.page().blocks[block].text)
    }

    /// Whether `sentence` follows a bare price, and so has its unit, as in `$8`, `per month`.
    fn continues_price(self, sentence: usize) -> bool {
        let page = self.document.page();
        let [.., (_, previous), (_, own)] =
            page.sentences[..page.sentences.len().min(sentence + 1)]
        else {
            return false;
        };
        sentence < page.sentences.len()
            && previous != own
            && page.blocks[previous].kind == BlockKind::Paragraph
            && page.blocks[own].kind == BlockKind::Paragraph
            && is_price(page.block_text(previous))
            && !is_price(page.block_text(own))
    }

    /// The tokens of the sentence that `group` is in. In a table this is the whole row.
    fn find_statement(self, group: &[Mention]) -> Range<usize> {
        let (first, last) = (group[0].sentence, group[group.len() - 1].sentence);
        let start = self.get_sentence_tokens(first);
        let last = last + usize::from(self.continues_price(last + 1));
        start.start..if last == first { start.end } else { self.get_sentence_tokens(last).end }
    }

    /// Where one clause ends and the next starts, among the tokens between two values.
    fn find_clause_boundary(self, between: Range<usize>) -> Option<usize> {
        let tokens = &self.analysis.tokens;
        let is_any = |texts: &'static [&str]| move |it: &usize| texts.contains(&&*tokens[*it].text);
        let is_conjunction = is_any(&["and", "or", "plus"]);
        let follows_comma = |index: &usize| is_conjunction(index) && tokens[index - 1].text == ",";
        (between.clone().find(is_any(&["\t", ";", "but", "while", "whereas"])))
            .or_else(|| between.clone().rev().find(follows_comma))
            .or_else(|| between.clone().rev().find(is_any(&["and", "or"])))
            .or_else(|| between.clone().find(is_any(&[","])))
    }

    fn build_context(
        self,
        mention: &Mention,
        statement: &Range<usize>,
        mut clause: Clause,
        first_clause: &Clause,
        companions: Vec<Word>,
    ) -> Context {
        let (page, analysis) = (self.document.page(), self.analysis);
        let mut words = Vec::with_capacity(32);
        words.extend(self.background);
        words.extend(companions.iter().map(|word| (*word, GOVERNING)));
        self.add_governors(&mut words, mention.sentence, &mention.tokens);
        self.add_words(&mut words, clip_to_window(statement, &mention.tokens), FAR);

        let block = page.sentences[mention.sentence].1;
        let mut labels = [0..0, 0..0];
        if let Some(header) = page.blocks[block].header {
            let row = self.get_block_tokens(block);
            let column = analysis.find_column(&row, mention.tokens.start);
            let cell = analysis.find_cell(&row, column);
            clause.tokens = clause.tokens.start.max(cell.start).min(clause.value.start)
                ..clause.tokens.end.min(cell.end).max(clause.value.end);
            labels = [
                analysis.find_cell(&self.get_block_tokens(header), column),
                analysis.find_cell(&row, 0),
            ]
            .map(truncate_to_window);
            labels.iter().for_each(|label| self.add_words(&mut words, label.clone(), OWN));
        } else if clause.tokens.start >= first_clause.tokens.end {
            self.add_elided_words(&mut words, first_clause, &clause);
        }
        self.add_words(&mut words, clause.tokens.clone(), OWN);

        let kind = split_key(&mention.key).0;
        let has_noun = kind == "count" && mention.key.matches(':').count() > 1;
        let lead_in = page.blocks[block]
            .lead_in
            .filter(|lead_in| page.block_text(*lead_in).ends_with(':'))
            .map(|lead_in| {
                self.get_sentence_tokens(page.get_sentences(lead_in..lead_in + 1).end - 1)
            });
        let lead_in = lead_in.map(truncate_to_window);
        let mut qualifiers = Qualifiers::read(analysis, kind, &clause, &labels, lead_in);
        let get_tokens =
            |range: Range<usize>| Tokens(analysis.tokens.get(range).unwrap_or_default());
        if kind == "time" {
            let read_label = |label: &Range<usize>| {
                (0..label.len()).find_map(|index| TimeZone::read(get_tokens(label.clone()), index))
            };
            // The sentence splitter ends a sentence at the period in `5 p.m. Pacific`.
            let end = self.get_block_tokens(block).end;
            qualifiers.time_zone = TimeZone::read_after_time(get_tokens(mention.tokens.end..end))
                .or_else(|| labels.iter().find_map(read_label));
        } else if kind == "url" {
            let visible = page.visible_bytes(mention.bytes.clone());
            let url =
                visible.map_or(&self.document.text()[mention.bytes.clone()], |it| &page.text()[it]);
            qualifiers.url_path = Some(url[find_url_path(url)].trim_end_matches('/').into());
        }
        Context {
            words: WeightedWords::new(words),
            subject: (clause.tokens.start..clause.value.start).find_map(|it| analysis.words[it]),
            companions,
            noun: has_noun.then(|| analysis.words[mention.tokens.end - 1]).flatten(),
            qualifiers,
        }
    }

    /// Adds the words of `first` that `later` leaves out as understood. In `We pay 80% of premiums
    /// for staff and 50% for children`, the second clause has one word after its value, which
    /// replaces the last one of the first clause. The same holds for the words before a value.
    fn add_elided_words(self, words: &mut Vec<(Word, f32)>, first: &Clause, later: &Clause) {
        let analysis = self.analysis;
        let list_words = |tokens: Range<usize>| tokens.filter(|it| analysis.words[*it].is_some());
        let is_name = |index: &usize| analysis.tokens[*index].is_capitalised;
        let before = |clause: &Clause| list_words(clause.tokens.start..clause.value.start);
        let after = |clause: &Clause| list_words(clause.value.end..clause.tokens.end);
        let has_own_name = before(later).chain(after(later)).any(|it| is_name(&it));
        let weight = if before(later).next().is_some() { GOVERNING } else { OWN };
        let kept = (before(first).rev().skip(before(later).count()))
            .chain(after(first).rev().skip(after(later).count()))
            .filter(|index| !(has_own_name && is_name(index)));
        kept.for_each(|index| self.add_words(words, index..index + 1, weight));
    }

    /// Adds the words of all that governs `sentence`. `focus` is the part of it that is described.
    fn add_governors(self, words: &mut Vec<(Word, f32)>, sentence: usize, focus: &Range<usize>) {
        let page = self.document.page();
        let own_block = page.sentences[sentence].1;
        let (mut previous_part, governance) = (Part::Sentence, self.document.governance());
        for governor in governance.list_governors(page, sentence).into_iter().take(MAX_GOVERNORS) {
            let tokens = self.analysis.find_tokens(&governor.extent.get_bytes(page));
            let is_nearest = std::mem::replace(&mut previous_part, governor.part) != governor.part;
            let weight = if is_nearest { GOVERNING } else { NEAR };
            match governor.part {
                Part::Block => self.add_words(words, clip_to_window(&tokens, focus), FAR),
                Part::Heading => self.add_words(words, truncate_to_window(tokens), weight),
                Part::LeadIn => {
                    let last = page.sentence_at(governor.extent.get_bytes(page).end - 1);
                    self.add_words(
                        words,
                        truncate_to_window(self.get_sentence_tokens(last)),
                        weight,
                    );
                    self.add_words(words, truncate_to_window(tokens), FAR);
                }
                // The labels of other columns describe other values.
                Part::TableHeader => {
                    self.add_words(
                        words,
                        truncate_to_window(self.analysis.find_cell(&tokens, 0)),
                        FAR,
                    );
                }
                // The name of the plan, which precedes the price unless it is a heading.
                Part::Card
                    if tokens.len() <= 4
                        && (tokens.end <= focus.start
                            || page.blocks
                                [page.find_block(governor.extent.get_bytes(page).start)]
                            .level
                            .is_some()) =>
                {
                    self.add_words(words, tokens, GOVERNING);
                }
                _ => self.add_words(words, truncate_to_window(tokens), FAR),
            }
        }
        // A sentence often takes its subject from the one before, or from a run-in heading.
        let first = page.get_sentences(own_block..own_block + 1).start;
        if first < sentence {
            let own = self.get_sentence_tokens(sentence);
            let has_pronoun =
                self.analysis.tokens[own.start..own.end.min(own.start + 3)].iter().any(|token| {
                    matches!(
                        token.text.split('\'').next(),
                        Some("it" | "they" | "this" | "that" | "these")
                    )
                });
            let (antecedent, opening) =
                (self.get_sentence_tokens(sentence - 1), self.get_sentence_tokens(first));
            self.add_words(
                words,
                truncate_to_window(antecedent),
                if has_pronoun { NEAR } else { FAR },
            );
            let weight = if opening.len() <= 5 { GOVERNING } else { FAR };
            self.add_words(words, truncate_to_window(opening), weight);
        }
    }

    fn add_words(self, words: &mut Vec<(Word, f32)>, tokens: Range<usize>, weight: f32) {
        for &word in self.analysis.words.get(tokens).unwrap_or_default().iter().flatten() {
            words.push((word, weight));
            words.extend(get_implied_word(word).map(|noun| (noun, weight)));
        }
    }
}

/// The part of `tokens` within [`WINDOW`] tokens of `focus`, and all of `focus`.
fn clip_to_window(tokens: &Range<usize>, focus: &Range<usize>) -> Range<usize> {
    let end = focus.end.min(focus.start + WINDOW);
    tokens.start.max(focus.start.saturating_sub(WINDOW)).min(focus.start)
        ..tokens.end.min(end + WINDOW).max(focus.end.min(end + WINDOW))
}

fn truncate_to_window(tokens: Range<usize>) -> Range<usize> {
    tokens.start..tokens.end.min(tokens.start + WINDOW)
}
