//! The inverted index of a source.

use std::ops::Range;
use std::sync::OnceLock;

use super::analysis::{Analysis, Mention, split_key};
use super::context::{Context, ContextBuilder, WeightedWords};
use super::vocabulary::{Map, Vocabulary, Word};
use crate::facts::Number;
use crate::{Document, Text};

/// The rarity of a word that the source lacks. It may be a synonym, so it counts against a link less
/// than a word that the source uses for something else.
const UNKNOWN_RARITY: f32 = 0.5;

/// What the source says with one word.
#[derive(Clone, Debug, Default)]
pub(super) struct WordEntry {
    /// The sentences that contain it, in order.
    pub(super) sentences: Vec<u32>,
    /// The mentions whose context has it, as ids of their kind and value and their index. Sorted.
    pub(super) mentions: Vec<[u32; 3]>,
    /// From 0 to 1. It is 1 for a word that only one sentence has.
    rarity: f32,
    pub(super) occurs_in_lower_case: bool,
    /// Whether it is capitalized inside a sentence.
    pub(super) occurs_as_name: bool,
    /// The short headings and row labels that start with it.
    pub(super) labels: Vec<u32>,
    /// Whether it is the noun of a count, or follows `per`.
    pub(super) is_unit: bool,
}

#[derive(Debug)]
pub(crate) struct SourceIndex {
    pub(super) vocabulary: Vocabulary,
    pub(super) analysis: Analysis,
    /// For each mention.
    pub(super) contexts: Vec<Context>,
    entries: Vec<WordEntry>,
    /// The entry of every word that the source lacks.
    unknown_entry: WordEntry,
    /// The id of each kind and value, and the mentions that state it or imply it.
    groups: Map<Text, (u32, Vec<u32>)>,
    /// For each sentence, built when a statement is first compared with it.
    sentence_words: Vec<OnceLock<WeightedWords>>,
}

impl SourceIndex {
    pub(crate) fn new(source: &Document<'_>) -> Self {
        let mut vocabulary = Vocabulary::for_source();
        let analysis = Analysis::new(source, |text| vocabulary.intern(None, text));
        let builder = ContextBuilder { document: source, analysis: &analysis, background: &[] };
        let mut index = Self {
            contexts: builder.build_contexts(),
            entries: vec![WordEntry::default(); vocabulary.len()],
            unknown_entry: WordEntry { rarity: UNKNOWN_RARITY, ..WordEntry::default() },
            groups: Map::default(),
            sentence_words: vec![OnceLock::new(); source.page().sentences.len()],
            vocabulary,
            analysis,
        };
        index.add_sentences(source);
        index.add_mentions();
        index
    }

    /// The source bytes of each mention of the value in `key`.
    pub(crate) fn list_occurrences(&self, key: &str) -> impl Iterator<Item = Range<usize>> {
        let mentions = self.get_group(split_key(key).1).map_or(&[][..], |(_, mentions)| mentions);
        mentions.iter().map(|index| self.analysis.mentions[*index as usize].bytes.clone())
    }

    /// The id of a kind or a value, and the mentions of that value.
    pub(super) fn get_group(&self, name: &str) -> Option<(u32, &[u32])> {
        self.groups.get(name).map(|(id, mentions)| (*id, &mentions[..]))
    }

    pub(super) fn get_entry(&self, word: Word) -> &WordEntry {
        self.entries.get(word as usize).unwrap_or(&self.unknown_entry)
    }

    pub(super) fn get_rarity(&self, word: Word) -> f32 {
        self.get_entry(word).rarity
    }

    pub(super) fn is_known(&self, word: Word) -> bool {
        !self.get_entry(word).sentences.is_empty()
    }

    pub(super) fn get_sentence_words(
        &self,
        source: &Document<'_>,
        sentence: usize,
    ) -> &WeightedWords {
        self.sentence_words[sentence].get_or_init(|| {
            let builder =
                ContextBuilder { document: source, analysis: &self.analysis, background: &[] };
            builder.build_clause_words(sentence, builder.get_sentence_tokens(sentence))
        })
    }

    fn add_sentences(&mut self, source: &Document<'_>) {
        let (page, analysis) = (source.page(), &self.analysis);
        for (sentence, (bytes, block)) in page.sentences.iter().enumerate() {
            let tokens = analysis.find_tokens(bytes);
            let is_heading = page.blocks[*block].level.is_some();
            let mut is_label = is_heading || page.blocks[*block].header.is_some();
            for index in tokens.clone() {
                let Some(word) = analysis.words[index] else { continue };
                let (entry, token) = (&mut self.entries[word as usize], &analysis.tokens[index]);
                if entry.sentences.last() != Some(&(sentence as u32)) {
                    entry.sentences.push(sentence as u32);
                }
                entry.occurs_in_lower_case |= !token.is_capitalised;
                entry.occurs_as_name |= token.is_capitalised && index > tokens.start && !is_heading;
                if std::mem::take(&mut is_label) {
                    entry.labels.push(sentence as u32);
                }
            }
        }
        let sentence_count = page.sentences.len() as f32;
        for entry in &mut self.entries {
            entry.rarity = match entry.sentences.len() {
                0 => UNKNOWN_RARITY,
                count => (sentence_count / count as f32).ln_1p() / sentence_count.ln_1p(),
            };
        }
    }

    fn add_mentions(&mut self) {
        for (index, (mention, context)) in
            (0..).zip(self.analysis.mentions.iter().zip(&self.contexts))
        {
            let mut add_to_group = |name: &str, mention: Option<u32>| {
                let next_id = self.groups.len() as u32;
                let (id, mentions) =
                    self.groups.entry(name.into()).or_insert((next_id, Vec::new()));
                mentions.extend(mention);
                *id
            };
            let (kind, value) = split_key(&mention.key);
            let posting = [add_to_group(kind, None), add_to_group(value, Some(index)), index];
            for implied in list_implied_values(mention) {
                add_to_group(&implied, Some(index));
            }
            for (word, _) in context.words.iter() {
                self.entries[word as usize].mentions.push(posting);
            }
            let divisors = context.qualifiers.divisors.iter().map(|divisor| divisor.words[0]);
            for word in divisors.chain(context.noun) {
                self.entries[word as usize].is_unit = true;
            }
        }
        self.entries.iter_mut().for_each(|entry| entry.mentions.sort_unstable());
    }
}

/// The less specific values that `mention` also supports: a date without its year or its day, and
/// an age with or without `years`.
pub(super) fn list_implied_values(mention: &Mention) -> Vec<String> {
    let number = mention.number.and_then(Number::to_integer).filter(|it| (1..=120).contains(it));
    match (mention.key.split_once(':'), number) {
        (Some(("date", date)), _) => match date.split('-').collect::<Vec<_>>()[..] {
            ["", ..] => Vec::new(),
            [year, month, day] => {
                vec![
                    format!("date:{year}"),
                    format!("date:{year}-{month}"),
                    format!("date:--{month}-{day}"),
                ]
            }
            [year, _] => vec![format!("date:{year}")],
            _ => Vec::new(),
        },
        (Some(("count", rest)), Some(number)) if !rest.contains(':') => {
            vec![format!("duration:month:{}", number * 12)]
        }
        (Some(("duration", rest)), Some(number))
            if rest.strip_prefix("month:").and_then(|it| it.parse().ok()) == Some(number * 12) =>
        {
            vec![format!("count:{number}")]
        }
        _ => Vec::new(),
    }
}
