//! Proper names, such as those of people, companies and places.

use std::ops::Range;

use super::analysis::Analysis;
use super::context::WeightedWords;
use super::index::SourceIndex;
use super::statements::MAX_SENTENCE_TOKENS;
use crate::Document;
use crate::facts::tokens::Token;
use crate::page::BlockKind;

/// The number of sentences that are searched for a name.
const MAX_VISITED: usize = 32;

const MAX_NAME_WORDS: usize = 6;

/// A single word in more sentences than this is the topic of the source, and no fact in it.
const MAX_SENTENCES_OF_WORD: usize = 3;

/// The tokens of each name in `clause` of `answer`. `sentence_start` is the sentence's first token.
pub(super) fn find_names(
    index: &SourceIndex,
    answer: &Analysis,
    clause: Range<usize>,
    sentence_start: usize,
) -> Vec<Range<usize>> {
    let is_capitalized = |at: usize| answer.tokens[at].is_capitalised && answer.words[at].is_some();
    let get_entry = |at: usize| answer.words[at].map(|word| index.get_entry(word));
    // The capital of a sentence's first word means nothing by itself.
    let is_name_word = |at: usize| {
        is_capitalized(at)
            && (at > sentence_start
                || get_entry(at).is_some_and(|it| it.occurs_as_name && !it.occurs_in_lower_case))
    };
    let is_name = |run: &Range<usize>| {
        match run.len() {
        1 => get_entry(run.start).is_some_and(|entry| {
            !entry.occurs_in_lower_case
                && entry.labels.is_empty()
                // Before a noun, it only identifies the subject, as in `the Swiss form`.
                && answer.words.get(run.end).is_none_or(|next| next.is_none() || run.start == sentence_start)
                && entry.sentences.len() <= MAX_SENTENCES_OF_WORD
                && !answer.tokens[run.start].is_in_capitals
        }),
        length => length <= MAX_NAME_WORDS,
    }
    };
    let (mut names, mut start) = (Vec::new(), clause.start);
    while start < clause.end {
        let end = (start..clause.end).find(|at| !is_name_word(*at)).unwrap_or(clause.end);
        names.extend(Some(start..end).filter(|run| !run.is_empty() && is_name(run)));
        start = end + 1;
    }
    names
}

/// The source's tokens of the occurrence of `name` whose sentence shares the most with `words`.
pub(super) fn find_occurrence(
    index: &SourceIndex,
    source: &Document<'_>,
    (answer, name): (&Analysis, Range<usize>),
    words: &WeightedWords,
) -> Option<Range<usize>> {
    let entries = answer.words[name.clone()].iter().flatten().map(|word| index.get_entry(*word));
    let rarest = entries.min_by_key(|entry| entry.sentences.len())?;
    let is_same = |(left, right): (&Token, &Token)| {
        left.is_capitalised && left.text.trim_end_matches("'s") == right.text.trim_end_matches("'s")
    };
    let occurrences = rarest.sentences.iter().take(MAX_VISITED).filter_map(|sentence| {
        // A heading or a column's label names a subject, and states nothing about it.
        let block = &source.page().blocks[source.page().sentences[*sentence as usize].1];
        let is_header = block.kind == BlockKind::Row && block.header.is_none();
        (block.level.is_none() && !is_header).then_some(())?;
        let tokens = index.analysis.find_tokens(&source.page().sentences[*sentence as usize].0);
        let offset = (index.analysis.tokens[tokens.clone()].windows(name.len()))
            .take(MAX_SENTENCE_TOKENS)
            .position(|window| window.iter().zip(&answer.tokens[name.clone()]).all(is_same))?;
        let stated = index.get_sentence_words(source, *sentence as usize);
        let score: f32 = words
            .iter()
            .map(|(word, weight)| weight * index.get_rarity(word) * stated.get_weight(word))
            .sum();
        Some((score, tokens.start + offset))
    });
    let (_, start) =
        occurrences.max_by(|left, right| left.0.total_cmp(&right.0).then(right.1.cmp(&left.1)))?;
    Some(start..start + name.len())
}
