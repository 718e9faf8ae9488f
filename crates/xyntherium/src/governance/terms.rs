//! The terms that a text defines, and their uses.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Extent, MAX_EXTENTS};
use crate::Text;
use crate::facts::english::{is_function_word, singular};
use crate::facts::tokens::{Class, Token, Tokens, tokens};
use crate::page::Page;

/// A term has at most this many tokens.
const LONGEST: usize = 8;

/// What follows a term in its definition. Only the first few define one that is not in quotes.
const VERBS: [&str; 13] = [
    "means",
    "shall mean",
    "refers to",
    "is defined as",
    "mean",
    "refer to",
    "refers",
    "refer",
    "are defined as",
    "has the meaning",
    "represents",
    "is",
    "are",
];
const UNQUOTED_VERBS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Term {
    /// In lower case.
    pub(crate) name: String,
    /// Its bytes in the visible text, where it is first defined.
    pub(crate) bytes: Range<usize>,
    /// The block that starts with the term, or else the sentence that contains it.
    pub(super) definition: Extent,
    /// Whether the source also uses it in lower case, as an ordinary word.
    needs_capital: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    terms: Vec<Term>,
    /// Indices into `terms`, by the words of a term with the last in the singular.
    by_words: HashMap<String, usize>,
    first_words: HashSet<Text>,
    /// Pairs of a sentence and a term that it uses, sorted by sentence.
    uses: Vec<(usize, usize)>,
}

impl Terms {
    pub(super) fn new(page: &Page) -> Self {
        let mut terms = Self::default();
        let mut is_glossary = vec![false; page.blocks.len()];
        for (index, block) in page.blocks.iter().enumerate() {
            let text = page.block_text(index);
            is_glossary[index] = block.level.is_some() && {
                let title = text.to_lowercase();
                title.contains("definitions") || title.contains("glossary")
            };
            let is_in_glossary = block.heading.is_some_and(|heading| is_glossary[heading]);
            if !is_in_glossary && !may_define_term(text) {
                continue;
            }
            let block_tokens = tokens(page.text(), block.text.clone());
            let tokens = Tokens(&block_tokens);
            let entry = glossary_entry(tokens).filter(|_| is_in_glossary);
            for range in entry.into_iter().chain(quoted(tokens)).chain(unquoted(tokens)) {
                let definition = match range.start {
                    ..=3 => Extent::Blocks(block.item.clone()),
                    _ => Extent::Sentence(page.sentence_at(block_tokens[range.start].bytes.start)),
                };
                terms.add_term(page, &block_tokens[range], definition);
            }
        }
        if !terms.terms.is_empty() {
            terms.index_uses(page);
        }
        terms
    }

    /// The first use of each term among `tokens`, with its bytes.
    pub(crate) fn find_uses(&self, tokens: &[Token]) -> Vec<(&Term, Range<usize>)> {
        let uses = self.match_terms(tokens).into_iter();
        uses.map(|(term, bytes)| (&self.terms[term], bytes)).collect()
    }

    pub(super) fn list_used_terms(&self, sentence: usize) -> impl Iterator<Item = &Term> {
        self.uses[self.uses.partition_point(|pair| pair.0 < sentence)..]
            .iter()
            .take_while(move |pair| pair.0 == sentence)
            .take(MAX_EXTENTS)
            .map(|pair| &self.terms[pair.1])
    }

    fn index_uses(&mut self, page: &Page) {
        let tokenize = |sentence: usize| tokens(page.text(), page.sentences[sentence].0.clone());
        let mut relevant_sentences = Vec::new();
        for sentence in 0..page.sentences.len() {
            let mut is_relevant = false;
            for token in tokenize(sentence).iter().filter(|token| token.class == Class::Word) {
                let word = singular(&token.text);
                if !self.first_words.contains(&word) {
                    continue;
                }
                is_relevant = true;
                if let Some(term) = self.by_words.get(&*word).filter(|_| !token.is_capitalised) {
                    let term = &mut self.terms[*term];
                    term.needs_capital |=
                        page.text()[term.bytes.clone()].starts_with(char::is_uppercase);
                }
            }
            relevant_sentences.extend(is_relevant.then_some(sentence));
        }
        for sentence in relevant_sentences {
            for (term, _) in self.match_terms(&tokenize(sentence)) {
                // A sentence inside a definition is not governed by that definition as a use is.
                let definition = self.terms[term].definition.get_bytes(page);
                if !definition.contains(&page.sentences[sentence].0.start) {
                    self.uses.push((sentence, term));
                }
            }
        }
    }

    /// As [`find_uses`](Self::find_uses), with indices into `terms`. The longest term wins.
    fn match_terms(&self, tokens: &[Token]) -> Vec<(usize, Range<usize>)> {
        let (mut uses, mut seen, mut index) = (Vec::new(), HashSet::new(), 0);
        while index < tokens.len() && !self.terms.is_empty() {
            let may_start = self.first_words.contains(&singular(&tokens[index].text));
            let max_end = if may_start { tokens.len().min(index + LONGEST) } else { index };
            let found = (index + 1..=max_end)
                .rev()
                .find_map(|end| Some((*self.by_words.get(&words(&tokens[index..end]))?, end)))
                .filter(|(term, _)| {
                    !self.terms[*term].needs_capital || tokens[index].is_capitalised
                });
            if let Some((term, end)) = found.filter(|(term, _)| seen.insert(*term)) {
                uses.push((term, Tokens(tokens).bytes(index, end)));
            }
            index = found.map_or(index + 1, |(_, end)| end);
        }
        uses
    }

    fn add_term(&mut self, page: &Page, tokens: &[Token], definition: Extent) {
        // `We` and `You` are often defined, and nobody relies on that.
        if !tokens.iter().any(|token| token.class == Class::Word && !is_function_word(&token.text))
        {
            return;
        }
        self.first_words.insert(singular(&tokens[0].text));
        self.by_words.entry(words(tokens)).or_insert_with(|| {
            let bytes = Tokens(tokens).bytes(0, tokens.len());
            let name = page.text()[bytes.clone()].to_lowercase();
            self.terms.push(Term { name, bytes, definition, needs_capital: false });
            self.terms.len() - 1
        });
    }
}

/// A filter that spares most blocks from being tokenized.
fn may_define_term(text: &str) -> bool {
    let precedes_verb = |(offset, _): (usize, &str)| {
        let rest = text[offset + 1..].trim_start();
        let starts_with =
            |verb: &&str| rest.get(..verb.len()).is_some_and(|it| it.eq_ignore_ascii_case(verb));
        rest.starts_with(')') || VERBS.iter().any(starts_with)
    };
    [" mean", " refer", " defined"].iter().any(|verb| text.contains(verb))
        || text.match_indices('"').chain(text.match_indices('\'')).any(precedes_verb)
}

fn words(tokens: &[Token]) -> String {
    let Some((last, others)) = tokens.split_last() else { return String::new() };
    let others = others.iter().filter(|token| token.text != "-");
    others.flat_map(|token| [&token.text, " "]).collect::<String>() + &singular(&last.text)
}

/// As in `"Fee" means`, `"We" and "Us" refer to`, and `(the "Fee")`.
fn quoted(tokens: Tokens<'_>) -> Vec<Range<usize>> {
    let (mut terms, mut at) = (Vec::new(), 0);
    while at < tokens.0.len() {
        let (start, mut group) = (at, Vec::new());
        let mut next = at;
        while let Some((term, end)) = in_quotes(tokens, next) {
            group.push(term);
            at = end;
            next = tokens
                .skip(tokens.skip(tokens.skip(end, &[","]), &["and", "or"]), &["the", "a", "an"]);
        }
        if group.is_empty() {
            at += 1;
            continue;
        }
        let opens_bracket = (1..=4).map(|steps| tokens.before(start, steps)).find(|it| {
            !is_function_word(it)
                && !matches!(*it, "," | "collectively" | "together" | "hereinafter")
        });
        let is_bracketed = opens_bracket == Some("(") && tokens.text(at) == ")";
        let is_subject = (1..=3)
            .map(|steps| tokens.before(start, steps))
            .find(|it| !matches!(*it, "a" | "an" | "the" | "term"))
            .is_none_or(|it| matches!(it, "" | "." | "," | ":" | "\t"));
        let verb = VERBS.iter().position(|verb| tokens.phrase(at, verb).is_some());
        // `Is` defines only what a sentence is about, and not any quotation before it.
        if is_bracketed
            || verb.is_some_and(|verb| is_subject || !matches!(VERBS[verb], "is" | "are"))
        {
            terms.extend(group);
        }
    }
    terms
}

/// The term that opens at `at`, and the index after its closing quote.
fn in_quotes(tokens: Tokens<'_>, at: usize) -> Option<(Range<usize>, usize)> {
    let quote = Some(tokens.text(at))
        .filter(|it| matches!(*it, "\"" | "'") && tokens.is_attached(at + 1))?;
    let close = (at + 2..=at + 1 + LONGEST)
        .find(|it| tokens.text(*it) == quote && tokens.is_attached(*it))?;
    let end = close - usize::from(matches!(tokens.before(close, 1), "," | "."));
    (tokens.is(at + 1, Class::Word) && end > at + 1).then_some((at + 1..end, close + 1))
}

/// As in `Business Day means`, at the start of a block.
fn unquoted(tokens: Tokens<'_>) -> Option<Range<usize>> {
    let start = tokens.skip(0, &["a", "an", "the"]);
    let is_name = |at: &usize| tokens.is(*at, Class::Word) && !is_function_word(tokens.text(*at));
    let mut ends = (start..start + 4).take_while(is_name).map(|last| last + 1);
    let end = ends.find(|end| {
        VERBS[..UNQUOTED_VERBS].iter().any(|verb| tokens.phrase(*end, verb).is_some())
    })?;
    // `Cancelling means that…` explains, and does not define.
    (!matches!(tokens.text(end + 1), "that" | "you" | "we")).then_some(start..end)
}

/// As in `Business Day: Monday to Friday`, under a heading that announces definitions.
fn glossary_entry(tokens: Tokens<'_>) -> Option<Range<usize>> {
    let end = (0..LONGEST / 2).take_while(|at| tokens.is(*at, Class::Word)).last()? + 1;
    (matches!(tokens.text(end), ":" | "-" | "\t")
        && !tokens.joins(end, "-")
        && end + 2 < tokens.0.len())
    .then_some(0..end)
}
