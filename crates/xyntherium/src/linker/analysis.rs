//! A text as tokens, stems and values.

use std::ops::Range;

use super::vocabulary::Word;
use crate::facts::english::is_function_word;
use crate::facts::entity::{find_addresses, read_entities};
use crate::facts::tokens::{Class, Token, Tokens, tokens};
use crate::facts::{self, Number, Stated};
use crate::{Document, Text};

/// One occurrence of a value or an entity.
#[derive(Debug)]
pub(super) struct Mention {
    pub(super) key: String,
    pub(super) number: Option<Number>,
    /// Stands for this value in the context of the others in its sentence.
    pub(super) word: Option<Word>,
    /// Its tokens. For the target of a hyperlink, this is the empty range before the label.
    pub(super) tokens: Range<usize>,
    /// Its bytes in the source.
    pub(super) bytes: Range<usize>,
    pub(super) sentence: usize,
}

#[derive(Debug)]
pub(super) struct Analysis {
    pub(super) tokens: Vec<Token>,
    /// The word of each token, unless it is a function word, a mark, or the spelling of a value.
    pub(super) words: Vec<Option<Word>>,
    /// The visible mentions in order, followed by the targets of hyperlinks in order.
    pub(super) mentions: Vec<Mention>,
    /// The first byte of each token, stored apart because bisection is bound by cache misses.
    token_starts: Vec<usize>,
    /// The index of each token that separates two cells.
    separators: Vec<usize>,
}

impl Analysis {
    pub(super) fn new(
        document: &Document<'_>,
        mut intern: impl FnMut(&Text) -> Option<Word>,
    ) -> Self {
        let page = document.page();
        let (mut all_tokens, mut entities) = (Vec::new(), Vec::new());
        for block in &page.blocks {
            let mut block_tokens = tokens(page.text(), block.text.clone());
            entities.extend(read_entities(page.text(), &block_tokens));
            if all_tokens.is_empty() {
                all_tokens = block_tokens;
            } else {
                all_tokens.append(&mut block_tokens);
            }
        }
        // A numeral that is no value is a name, as in `Tier 2`.
        let get_word = |(index, token): (usize, &Token)| match token.class {
            Class::Mark => None,
            // In a compound, a function word tells labels apart, as in `employee-only`.
            Class::Word
                if is_function_word(&token.text)
                    && Tokens(&all_tokens).joins(index.wrapping_sub(1), "-") =>
            {
                intern(&(Text::new("-") + token.text.as_str()))
            }
            _ => intern(&token.text),
        };
        let mut analysis = Self {
            words: all_tokens.iter().enumerate().map(get_word).collect(),
            separators: (0..all_tokens.len()).filter(|it| all_tokens[*it].text == "\t").collect(),
            token_starts: all_tokens.iter().map(|token| token.bytes.start).collect(),
            tokens: all_tokens,
            mentions: Vec::new(),
        };

        // The digits of a phone number or a URL are no values.
        let is_outside_entity = |value: &&Stated| {
            let next = entities.partition_point(|entity| entity.bytes.end <= value.bytes.start);
            entities.get(next).is_none_or(|entity| value.bytes.end <= entity.bytes.start)
        };
        let is_zone_offset = |value: &Stated| {
            let before = &page.text()[..value.bytes.start];
            let name = before.strip_suffix(['+', '-']).unwrap_or(before);
            name.ends_with("UTC") || name.ends_with("GMT")
        };
        let values = document.stated().iter().filter(|value| !is_zone_offset(value));
        let mut stated: Vec<_> = values.filter(is_outside_entity).chain(&entities).collect();
        stated.sort_by_key(|value| value.bytes.start);
        for (index, value) in stated.iter().enumerate() {
            // An answer often omits the year of a date.
            let name = match split_key(&value.key) {
                ("date", key) => &key[key.len() - "MM-DD".len()..],
                (_, name) => name,
            };
            let get_sentence = |value: &Stated| page.sentence_at(value.bytes.start);
            let shares_sentence = [index.wrapping_sub(1), index + 1].iter().any(|it| {
                stated.get(*it).is_some_and(|it| get_sentence(it) == get_sentence(value))
            });
            let word = shares_sentence.then(|| intern(&(Text::new("#") + name))).flatten();
            analysis.add_mention(document, value, word);
        }
        analysis.add_hyperlink_targets(document);
        analysis
    }

    /// The indices of the tokens that start in the visible `bytes`.
    pub(super) fn find_tokens(&self, bytes: &Range<usize>) -> Range<usize> {
        let start = self.token_starts.partition_point(|start| *start < bytes.start);
        // No token is empty, which bounds the second search.
        let rest = &self.token_starts[start..self.tokens.len().min(start + bytes.len())];
        start..start + rest.partition_point(|start| *start < bytes.end)
    }

    /// The column of the token `index` in the row with the tokens `row`.
    pub(super) fn find_column(&self, row: &Range<usize>, index: usize) -> usize {
        let count_before = |end: usize| self.separators.partition_point(|it| *it < end);
        count_before(index).saturating_sub(count_before(row.start))
    }

    /// The tokens of one cell of `row`. The range is empty past the last column.
    pub(super) fn find_cell(&self, row: &Range<usize>, column: usize) -> Range<usize> {
        let first = self.separators.partition_point(|it| *it < row.start);
        let get_end = |column: usize| {
            self.separators.get(first + column).map_or(row.end, |it| row.end.min(*it))
        };
        column.checked_sub(1).map_or(row.start, |it| row.end.min(get_end(it) + 1))..get_end(column)
    }

    fn add_mention(&mut self, document: &Document<'_>, value: &Stated, word: Option<Word>) {
        let tokens = self.find_tokens(&value.bytes);
        if tokens.is_empty() {
            return;
        }
        // Modifiers and a count's noun say what the value is about.
        let noun = facts::parts(&value.key).2;
        let has_noun = !noun.is_empty() && !is_size(&value.key);
        for index in tokens.clone() {
            let is_noun = has_noun && index + 1 == tokens.end;
            if !is_noun && !value.modifiers.contains(&self.tokens[index].bytes.start) {
                self.words[index] = None;
            }
        }
        // A comparative, as in `13 or older`, is a bound and no subject.
        let all = Tokens(&self.tokens);
        if all.text(tokens.end) == "or" && all.text(tokens.end + 1).ends_with("er") {
            self.words[tokens.end + 1] = None;
        }
        self.mentions.push(Mention {
            key: value.key.clone(),
            number: value.number,
            word,
            tokens,
            bytes: document.page().source_bytes(value.bytes.clone()),
            sentence: document.page().sentence_at(value.bytes.start),
        });
    }

    fn add_hyperlink_targets(&mut self, document: &Document<'_>) {
        let page = document.page();
        for link in &page.markup.hyperlinks {
            let target = link.target.trim_start_matches("mailto:");
            let is_absolute = target.len() < link.target.len() || target.contains("://");
            let Some((key, bytes)) = find_addresses(target).next().filter(|_| is_absolute) else {
                continue;
            };
            let markup = document.text().get(link.source.clone()).unwrap_or_default();
            let Some(start) = markup.rfind(&target[bytes.clone()]) else { continue };
            let (start, index) =
                (link.source.start + start, self.find_tokens(&(link.offset..link.offset)).start);
            let source_bytes = start..start + bytes.len();
            // An autolink is visible, and so has a mention already.
            if index < self.tokens.len() && page.visible_bytes(source_bytes.clone()).is_none() {
                let sentence = page.sentence_at(self.tokens[index].bytes.start);
                let tokens = index..index;
                self.mentions.push(Mention {
                    key,
                    number: None,
                    word: None,
                    tokens,
                    bytes: source_bytes,
                    sentence,
                });
            }
        }
    }
}

/// Whether `key` is that of a data size, such as `count:5:gb`.
fn is_size(key: &str) -> bool {
    facts::data_size(facts::parts(key).2.trim_end_matches("it")).is_some()
}

/// The kind of `key`, within which values compete, and the value without a count's noun.
pub(super) fn split_key(key: &str) -> (&str, &str) {
    match facts::parts(key) {
        ("count", ..) if is_size(key) => ("size", key),
        ("entity", ..) => (key.split(':').nth(1).unwrap_or_default(), key),
        (kind, value, _) => (kind, value),
    }
}
