//! Links a clause that has no value, such as a rule or an exception, to the sentence that it restates.

use std::ops::Range;

use super::Reason;
use super::analysis::Analysis;
use super::context::{NEAR, OWN, WeightedWords};
use super::index::SourceIndex;
use super::vocabulary::Word;
use crate::Document;
use crate::facts::english::is_negation;
use crate::facts::tokens::{Class, Tokens};

/// The number of sentences that one search visits.
const MAX_VISITED: usize = 64;

/// The number of tokens of a sentence that are examined.
pub(super) const MAX_SENTENCE_TOKENS: usize = 192;

/// The number of tokens after `and` that decide whether a predicate starts there.
const MAX_PREDICATE_TOKENS: usize = 8;

/// The share of a clause's words that a sentence and its governors must have for a link.
const MIN_COVERAGE: f32 = 0.6;

/// The sentence of the source that fits a clause best.
pub(super) struct StatementMatch {
    pub(super) sentence: usize,
    /// `None` if the sentence supports the clause.
    pub(super) reason: Option<Reason>,
}

/// Splits the tokens of a sentence where a new assertion starts.
pub(super) fn split_clauses(analysis: &Analysis, sentence: Range<usize>) -> Vec<Range<usize>> {
    let tokens = Tokens(&analysis.tokens);
    let starts_clause = |index: &usize| match tokens.text(*index) {
        ";" | "but" | "although" | "though" | "whereas" => true,
        "and" | "so" | "except" => tokens.before(*index, 1) == ",",
        _ => false,
    };
    let mut start = sentence.start;
    let ends = (sentence.start + 1..sentence.end).filter(starts_clause).chain([sentence.end]);
    ends.map(|end| std::mem::replace(&mut start, end)..end).collect()
}

/// Splits `clause` at each `and` that starts another predicate, as in `costs $20 and includes
/// support`. `values_end` is the index of the token after its last value.
pub(super) fn split_predicates(
    analysis: &Analysis,
    clause: Range<usize>,
    values_end: usize,
) -> Vec<Range<usize>> {
    let tokens = Tokens(&analysis.tokens[..clause.end]);
    let is_content = |index: &usize| *index < clause.end && analysis.words[*index].is_some();
    let starts_predicate = |index: &usize| {
        let verb = tokens.skip(index + 1, &["also"]);
        let has_object = is_content(&(verb + 1))
            || !tokens.is(verb + 1, Class::Word) && tokens.is(verb + 2, Class::Numeral)
            || matches!(tokens.text(verb + 1), "a" | "an" | "the" | "no" | "you" | "with");
        let word = tokens.text(verb);
        matches!(word, "is" | "are" | "has" | "have" | "does" | "can" | "will" | "must")
            || matches!(word, "it" | "you" | "we" | "they")
            || is_negation(word)
            || is_content(&verb) && word.ends_with('s') && !tokens.is_capitalised(verb) && has_object
            // A verb without an inflection is recognized only by the length of its phrase.
            || *index >= values_end
                && (verb..verb + MAX_PREDICATE_TOKENS).filter(is_content).count() >= 3
    };
    let mut start = clause.start;
    let ends = (clause.start + 1..clause.end)
        .filter(|index| tokens.text(*index) == "and" && starts_predicate(index));
    ends.chain([clause.end]).map(|end| std::mem::replace(&mut start, end)..end).collect()
}

/// Whether `clause` is worded as a condition: a negation, an obligation or a restriction.
pub(super) fn is_condition(analysis: &Analysis, clause: Range<usize>) -> bool {
    !list_negated_words(analysis, clause.clone()).is_empty()
        || analysis.tokens[clause].iter().any(|token| {
            matches!(&*token.text, "must" | "shall" | "only" | "unless" | "except" | "required")
        })
}

/// The sentence that shares the most with `clause` of `answer`, whose context is `words`.
/// A question's polarity is ignored.
pub(super) fn match_statement(
    index: &SourceIndex,
    source: &Document<'_>,
    (answer, clause): (&Analysis, Range<usize>),
    words: &WeightedWords,
    is_question: bool,
) -> Option<StatementMatch> {
    let page = source.page();
    let compute_score = |sentence: usize| -> f32 {
        let stated = index.get_sentence_words(source, sentence);
        words
            .iter()
            .map(|(word, weight)| weight * index.get_rarity(word) * stated.get_weight(word))
            .sum()
    };
    let mut own_words: Vec<_> = words.iter().filter(|it| it.1 == OWN).map(|it| it.0).collect();
    own_words.sort_by_key(|word| index.get_entry(*word).sentences.len());
    let is_assertion = |sentence: &usize| {
        page.blocks[page.sentences[*sentence].1].level.is_none()
            && !page.sentence_text(*sentence).ends_with('?')
    };
    let (_, sentence) = (own_words.iter().flat_map(|word| &index.get_entry(*word).sentences))
        .take(MAX_VISITED)
        .map(|sentence| *sentence as usize)
        .filter(is_assertion)
        .map(|sentence| (compute_score(sentence), sentence))
        .max_by(|left, right| left.0.total_cmp(&right.0).then(right.1.cmp(&left.1)))?;

    let stated = index.get_sentence_words(source, sentence);
    let is_shared = |word: &&Word| stated.get_weight(**word) >= NEAR;
    let sum_rarities =
        |words: &mut dyn Iterator<Item = &Word>| words.map(|it| index.get_rarity(*it)).sum::<f32>();
    let coverage =
        sum_rarities(&mut own_words.iter().filter(is_shared)) / sum_rarities(&mut own_words.iter());
    let shared_count =
        words.iter().filter(|(word, weight)| *weight >= NEAR && is_shared(&word)).count();
    // A clause of one word needs more support from its context.
    let min_shared_count = if own_words.iter().filter(is_shared).count() < 2 { 3 } else { 2 };
    let reason = if coverage < MIN_COVERAGE || shared_count < min_shared_count {
        Some(Reason::NotStated)
    } else {
        let negated = list_negated_words(answer, clause);
        (!is_question && has_other_polarity(index, source, sentence, &negated, words))
            .then_some(Reason::OtherPolarity)
    };
    Some(StatementMatch { sentence, reason })
}

/// Whether exactly one of the answer's clause and the source's `sentence` negates their shared words.
fn has_other_polarity(
    index: &SourceIndex,
    source: &Document<'_>,
    sentence: usize,
    negated_in_answer: &[Option<Word>],
    words: &WeightedWords,
) -> bool {
    let (page, analysis) = (source.page(), &index.analysis);
    let get_tokens = |sentence: usize| {
        let tokens = analysis.find_tokens(&page.sentences[sentence].0);
        tokens.start..tokens.end.min(tokens.start + MAX_SENTENCE_TOKENS)
    };
    let count_shared = |clause: &Range<usize>| {
        analysis.words[clause.clone()]
            .iter()
            .flatten()
            .filter(|it| words.get_weight(**it) == OWN)
            .count()
    };
    let clauses = split_clauses(analysis, get_tokens(sentence));
    let clause = clauses.into_iter().rev().max_by_key(count_shared).unwrap_or(0..0);
    let mut negated = list_negated_words(analysis, clause.clone());
    if let Some(lead_in) = page.blocks[page.sentences[sentence].1].lead_in {
        let last = page.get_sentences(lead_in..lead_in + 1).end - 1;
        if page.sentence_text(last).ends_with(':') {
            negated.extend(list_negated_words(analysis, get_tokens(last)).iter().map(|_| None));
        }
    }
    if negated_in_answer.is_empty() {
        // `Only` restates a negation, as in `cannot be boosted, except by yourself`.
        let has_exception = analysis.tokens[get_tokens(sentence)]
            .iter()
            .any(|token| matches!(&*token.text, "except" | "unless" | "without"));
        !has_exception
            && negated.iter().any(|word| word.is_none_or(|it| words.get_weight(it) == OWN))
    } else {
        let stated = index.get_sentence_words(source, sentence);
        !is_condition(analysis, clause)
            && negated.is_empty()
            && negated_in_answer
                .iter()
                .any(|word| word.is_none_or(|it| stated.get_weight(it) >= NEAR))
    }
}

/// The first content word after each negation in `clause`, if it has one. An interjection, as in
/// `No, you can`, and a negation in an `if` clause are not asserted.
fn list_negated_words(analysis: &Analysis, clause: Range<usize>) -> Vec<Option<Word>> {
    let tokens = Tokens(&analysis.tokens);
    let (mut negated, mut is_conditional) = (Vec::new(), false);
    for index in clause.clone().take(MAX_SENTENCE_TOKENS) {
        match tokens.text(index) {
            "if" | "when" | "whether" => is_conditional = true,
            "," => is_conditional = false,
            "no" if matches!(tokens.text(index + 1), "," | "." | "!" | "-" | "matter") => {}
            word if is_negation(word) && !is_conditional => {
                negated.push((index..clause.end).take(8).find_map(|it| analysis.words[it]));
            }
            _ => {}
        }
    }
    negated
}
