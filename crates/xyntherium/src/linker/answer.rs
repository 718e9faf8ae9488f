//! Finds the facts of an answer, and what the source has for each.

use std::collections::HashSet;
use std::ops::Range;

use super::analysis::Analysis;
use super::context::{ContextBuilder, FAR, NEAR, WeightedWords};
use super::index::SourceIndex;
use super::phrases::{Anchor, read_question_anchor};
use super::statements::{self, StatementMatch};
use super::values::{Claim, ValueMatcher};
use super::vocabulary::{Vocabulary, Word};
use super::zones::TimeZone;
use super::{Reason, create_text_key, names};
use crate::facts::tokens::Tokens;
use crate::page::BlockKind;
use crate::{AnswerSpan, Document, Fact};

/// The number of a question's words that describe each fact of its answer.
const MAX_QUESTION_WORDS: usize = 32;

/// A saved answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Answer<'a> {
    /// The `answer_id` of its links.
    pub id: &'a str,
    /// Its text, which may have Markdown in it.
    pub text: &'a str,
    /// The question that it answers. This supplies the subject of a short answer, and its values are
    /// linked where the source states them.
    pub question: Option<&'a str>,
}

impl<'a> Answer<'a> {
    /// An answer with no question.
    pub fn new(id: &'a str, text: &'a str) -> Self {
        Self { id, text, question: None }
    }

    /// Sets its question.
    #[must_use]
    pub fn with_question(self, question: &'a str) -> Self {
        Self { question: Some(question), ..self }
    }
}

/// A passage of the source.
pub(crate) struct Passage {
    pub(crate) key: String,
    /// Its bytes in the source.
    pub(crate) bytes: Range<usize>,
}

/// A fact of an answer, with the passage that fits it best.
pub(crate) struct FactMatch {
    pub(crate) key: String,
    pub(crate) text: String,
    /// `None` for a fact of the question.
    pub(crate) answer_span: Option<AnswerSpan>,
    pub(crate) candidate: Option<Passage>,
    /// `None` if `candidate` supports the fact.
    pub(crate) reason: Option<Reason>,
}

impl SourceIndex {
    /// The facts of `answer` in order, after the supported facts of its question.
    pub(crate) fn match_answer(
        &self,
        source: &Document<'_>,
        answer: &Answer<'_>,
    ) -> Vec<FactMatch> {
        let mut vocabulary = Vocabulary::default();
        let mut analyze = |text| {
            let document = Document::with_unit(text, source.unit());
            let analysis =
                Analysis::new(&document, |it| vocabulary.intern(Some(&self.vocabulary), it));
            (document, analysis)
        };
        let (text, question) = (analyze(answer.text), answer.question.map(analyze));
        let background: Vec<_> =
            (question.iter().flat_map(|(_, analysis)| &analysis.words).flatten())
                .rev()
                .take(MAX_QUESTION_WORDS)
                .map(|word| (*word, NEAR))
                .collect();
        let mut names = HashSet::new();
        for (document, analysis) in question.iter().chain([&text]) {
            names.extend(self.list_name_words(document, analysis));
        }
        let create_finder = |(document, analysis), background, is_question| FactFinder {
            index: self,
            source,
            text: ContextBuilder { document, analysis, background },
            names: &names,
            is_question,
            question_anchor: (question.as_ref().filter(|_| !is_question))
                .and_then(|(_, it)| read_question_anchor(Tokens(&it.tokens), &it.words)),
            facts: Vec::new(),
        };

        let mut facts = create_finder((&text.0, &text.1), &background, false).find_facts(true);
        if let Some((document, analysis)) = &question {
            // A bare `Yes` or `No` asserts the statement of its question.
            let is_bare = facts.is_empty()
                && matches!(
                    Tokens(&text.1.tokens).text(0),
                    "yes" | "no" | "nope" | "sure" | "correct"
                );
            let mut asked = create_finder((document, analysis), &[], true).find_facts(is_bare);
            let known_keys: HashSet<_> = facts.iter().map(|fact| &fact.key).collect();
            asked.retain(|fact| fact.reason.is_none() && !known_keys.contains(&fact.key));
            facts.extend(asked);
        }
        facts.sort_by_key(|fact| fact.answer_span.map(|span| span.start));
        facts
    }

    /// The words that `document` capitalizes, unless that is only because they start a sentence.
    fn list_name_words(&self, document: &Document<'_>, analysis: &Analysis) -> Vec<Word> {
        let mut words = Vec::new();
        for (bytes, _) in &document.page().sentences {
            let tokens = analysis.find_tokens(bytes);
            for index in tokens.clone().filter(|index| analysis.tokens[*index].is_capitalised) {
                let is_name = |word: &Word| {
                    index > tokens.start || !self.get_entry(*word).occurs_in_lower_case
                };
                words.extend(analysis.words[index].filter(is_name));
            }
        }
        words
    }
}

/// Collects the facts of an answer's text or of its question.
struct FactFinder<'a> {
    index: &'a SourceIndex,
    source: &'a Document<'a>,
    text: ContextBuilder<'a>,
    names: &'a HashSet<Word>,
    is_question: bool,
    /// The default anchor of the first duration, which is the one that answers the question.
    question_anchor: Option<Anchor>,
    facts: Vec<FactMatch>,
}

impl FactFinder<'_> {
    fn find_facts(mut self, includes_statements: bool) -> Vec<FactMatch> {
        let supports = self.add_values();
        if includes_statements {
            self.add_statements(&supports);
        }
        if !self.is_question {
            self.add_terms();
        }
        self.facts
    }

    /// Returns, for each visible mention, the source's mention that supports it.
    fn add_values(&mut self) -> Vec<Option<usize>> {
        let (mentions, mut supports) = (&self.text.analysis.mentions, Vec::new());
        for (mention, mut context) in mentions.iter().zip(self.text.build_contexts()) {
            if self.is_question {
                context.qualifiers.remove_assertions();
            }
            if mention.key.starts_with("duration:") {
                let anchor = &mut context.qualifiers.anchor;
                *anchor = anchor.take().or(self.question_anchor.take());
            }
            let claim = Claim { mention, context: &context, names: self.names };
            let support =
                ValueMatcher { index: self.index, source: self.source, claim }.find_support();
            let (reason, candidate) = match support {
                Ok(index) => (None, Some(index)),
                Err((reason, index)) => (Some(reason), index),
            };
            if !mention.tokens.is_empty() {
                supports.push(support.ok());
            } else if reason.is_some() {
                // The target of a hyperlink is usually a citation of the source itself.
                continue;
            }
            let candidate = candidate.map(|index| {
                let stated = &self.index.analysis.mentions[index];
                Passage { key: stated.key.clone(), bytes: stated.bytes.clone() }
            });
            self.add_fact(mention.key.clone(), mention.bytes.clone(), candidate, reason);
        }
        supports
    }

    fn add_terms(&mut self) {
        for (term, bytes) in self.source.governance().terms.find_uses(&self.text.analysis.tokens) {
            let key = Fact::Term(&term.name).to_string();
            let definition = Passage {
                key: key.clone(),
                bytes: self.source.page().source_bytes(term.bytes.clone()),
            };
            self.add_fact(
                key,
                self.text.document.page().source_bytes(bytes),
                Some(definition),
                None,
            );
        }
    }

    /// Adds the conditions and names of the clauses that have no value.
    fn add_statements(&mut self, supports: &[Option<usize>]) {
        let (page, analysis) = (self.text.document.page(), self.text.analysis);
        let mentions = &analysis.mentions[..supports.len()];
        let stated = &self.index.analysis.mentions;
        // The sentences of the source that a link already watches.
        let mut watched: HashSet<_> =
            supports.iter().flatten().map(|it| stated[*it].sentence).collect();
        for (sentence, (bytes, block)) in page.sentences.iter().enumerate() {
            let (text, block) = (&page.text()[bytes.clone()], &page.blocks[*block]);
            let is_header = block.kind == BlockKind::Row && block.header.is_none();
            let is_title = block.level.is_some() || is_header || text.ends_with(':');
            if is_title || text.ends_with('?') && !self.is_question {
                continue;
            }
            let tokens = self.text.get_sentence_tokens(sentence);
            let find_mentions = |clause: &Range<usize>| {
                [clause.start, clause.end]
                    .map(|index| mentions.partition_point(|it| it.tokens.start < index))
            };
            // Each clause, and whether it is one of several predicates beside a value.
            let mut clauses = Vec::new();
            for clause in statements::split_clauses(analysis, tokens.clone()) {
                let [first, end] = find_mentions(&clause);
                if let Some(last) = mentions[first..end].last() {
                    let predicates =
                        statements::split_predicates(analysis, clause, last.tokens.end);
                    clauses.extend(predicates.into_iter().map(|predicate| (predicate, true)));
                } else {
                    clauses.push((clause, false));
                }
            }
            for (clause, is_predicate) in clauses {
                let [first, end] = find_mentions(&clause);
                let mut names =
                    names::find_names(self.index, analysis, clause.clone(), tokens.start);
                let has_time = mentions[first..end].iter().any(|it| it.key.starts_with("time:"));
                // Beside a value, a name is a fact only if the value's own passage lacks it.
                names.retain(|name| {
                    let is_lacking = |support: &Option<usize>| {
                        let get_weight = |word: &Word| {
                            support
                                .map_or(FAR, |it| self.index.contexts[it].words.get_weight(*word))
                        };
                        name.len() > 1
                            && analysis.words[name.clone()]
                                .iter()
                                .flatten()
                                .all(|it| get_weight(it) == 0.0)
                    };
                    let is_time_zone =
                        has_time && TimeZone::read(Tokens(&analysis.tokens), name.start).is_some();
                    !is_time_zone && supports[first..end].iter().all(is_lacking)
                });
                if first == end || !names.is_empty() {
                    let words = self.text.build_clause_words(sentence, clause.clone());
                    let clause = (first == end).then_some(clause);
                    self.add_clause(clause, is_predicate, &names, &words, &mut watched);
                }
            }
        }
    }

    /// Adds `names`, and `clause` as a condition. `words` is their context. If `is_predicate`,
    /// `clause` is reported even without support, since the link of the adjacent value would hide it.
    fn add_clause(
        &mut self,
        clause: Option<Range<usize>>,
        is_predicate: bool,
        names: &[Range<usize>],
        words: &WeightedWords,
        watched: &mut HashSet<usize>,
    ) {
        let (analysis, page) = (self.text.analysis, self.source.page());
        let found = clause.clone().and_then(|clause| {
            statements::match_statement(
                self.index,
                self.source,
                (analysis, clause),
                words,
                self.is_question,
            )
        });
        let is_condition = clause.clone().is_some_and(|it| statements::is_condition(analysis, it));
        let is_contradicted =
            found.as_ref().is_some_and(|it| it.reason == Some(Reason::OtherPolarity));
        let mut has_unknown_name = false;
        let mut named_sentences = Vec::new();
        for name in names.iter().filter(|_| !is_contradicted) {
            let name_text = self.get_text(name.clone());
            let key = format!("entity:name:{}", name_text.to_lowercase().trim_end_matches("'s"));
            let occurrence =
                names::find_occurrence(self.index, self.source, (analysis, name.clone()), words);
            if let Some(tokens) = occurrence {
                let visible = Tokens(&self.index.analysis.tokens).bytes(tokens.start, tokens.end);
                named_sentences.push(page.sentence_at(visible.start));
                let passage = Passage { key: key.clone(), bytes: page.source_bytes(visible) };
                self.add_fact(key, self.get_bytes(name.clone()), Some(passage), None);
            } else if analysis.words[name.clone()]
                .iter()
                .flatten()
                .any(|it| !self.index.is_known(*it))
                && (name.len() > 1
                    || found.as_ref().is_some_and(|it| self.has_name(it.sentence, words)))
            {
                has_unknown_name = true;
                let candidate = found.as_ref().map(|it| self.create_condition_passage(it.sentence));
                self.add_fact(
                    key,
                    self.get_bytes(name.clone()),
                    candidate,
                    Some(Reason::NotStated),
                );
            }
        }

        let Some(clause) = clause.filter(|_| !has_unknown_name) else { return };
        let is_reported = match &found {
            Some(StatementMatch { sentence, reason: None }) => {
                (is_condition || !named_sentences.contains(sentence)) && watched.insert(*sentence)
            }
            _ => {
                is_contradicted
                    || (is_condition || is_predicate && named_sentences.is_empty())
                        && analysis.words[clause.clone()].iter().flatten().nth(1).is_some()
            }
        };
        if is_reported {
            let key = create_text_key("condition", self.get_text(clause.clone()));
            let reason = found.as_ref().map_or(Some(Reason::NotStated), |it| it.reason);
            let candidate = found.map(|it| self.create_condition_passage(it.sentence));
            self.add_fact(key, self.get_bytes(clause), candidate, reason);
        }
    }

    /// Whether the source's `sentence` has a proper name that is not among `words`.
    fn has_name(&self, sentence: usize, words: &WeightedWords) -> bool {
        self.index.get_sentence_words(self.source, sentence).iter().any(|(word, weight)| {
            let entry = self.index.get_entry(word);
            weight > NEAR
                && entry.occurs_as_name
                && !entry.occurs_in_lower_case
                && words.get_weight(word) == 0.0
        })
    }

    fn create_condition_passage(&self, sentence: usize) -> Passage {
        let page = self.source.page();
        Passage {
            key: create_text_key("condition", page.sentence_text(sentence)),
            bytes: page.source_bytes(page.sentences[sentence].0.clone()),
        }
    }

    /// The visible text of `tokens`, which must not be empty.
    fn get_text(&self, tokens: Range<usize>) -> &str {
        &self.text.document.page().text()
            [Tokens(&self.text.analysis.tokens).bytes(tokens.start, tokens.end)]
    }

    /// The bytes of `tokens` in the answer as it was written.
    fn get_bytes(&self, tokens: Range<usize>) -> Range<usize> {
        let visible = Tokens(&self.text.analysis.tokens).bytes(tokens.start, tokens.end);
        self.text.document.page().source_bytes(visible)
    }

    fn add_fact(
        &mut self,
        key: String,
        bytes: Range<usize>,
        candidate: Option<Passage>,
        reason: Option<Reason>,
    ) {
        let document = self.text.document;
        let Some(offsets) = document.offsets(bytes.clone()).filter(|it| !it.is_empty()) else {
            return;
        };
        let answer_span = (!self.is_question).then(|| AnswerSpan::new(offsets.start, offsets.end));
        // Only an unlinked fact is shown.
        let visible = reason.and_then(|_| document.page().visible_bytes(bytes));
        let text =
            visible.map(|visible| document.page().text()[visible].into()).unwrap_or_default();
        self.facts.push(FactMatch { key, text, answer_span, candidate, reason });
    }
}
