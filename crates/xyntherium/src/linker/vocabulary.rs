//! Interns the stems of content words.

use std::collections::HashMap;

use rust_stemmers::{Algorithm, Stemmer};

use crate::Text;
use crate::facts::english;

/// The index of a stem in a [`Vocabulary`].
pub(super) type Word = u32;

pub(super) type Map<K, V> = HashMap<K, V, foldhash::fast::RandomState>;

/// The stemmer takes quadratic time on a longer word.
const MAX_WORD_BYTES: usize = 64;

/// A period's adverbs have a word of their own, which implies the noun: `billed monthly` differs
/// from `per month, billed annually`, and yet a `monthly fee` is one `per month`.
const PERIODS: [(&str, &[&str]); 5] = [
    ("hour", &["hourly"]),
    ("day", &["daily"]),
    ("week", &["weekly"]),
    ("month", &["monthly"]),
    ("year", &["yearly", "annual", "annually"]),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Vocabulary {
    stems: Map<Text, Word>,
    /// Caches the word of each spelling. A function word has none.
    spellings: Map<Text, Option<Word>>,
}

impl Vocabulary {
    /// A vocabulary in which each period's noun has an even index, and its adverbs the next one.
    pub(super) fn for_source() -> Self {
        let mut vocabulary = Self::default();
        for (noun, adverbs) in PERIODS {
            let word = vocabulary.len() as Word;
            vocabulary.stems.extend([(noun.into(), word), (Text::new(noun) + " adverb", word + 1)]);
            vocabulary.spellings.extend(adverbs.iter().map(|it| (Text::new(it), Some(word + 1))));
        }
        vocabulary
    }

    pub(super) fn len(&self) -> usize {
        self.stems.len()
    }

    /// The word for `text`, which is in lower case. If `base` lacks its stem, the stem is added
    /// here, with an index past those of `base`.
    pub(super) fn intern(&mut self, base: Option<&Self>, text: &Text) -> Option<Word> {
        if let Some(word) = base.and_then(|it| it.spellings.get(text)).or(self.spellings.get(text))
        {
            return *word;
        }
        let plain = text.split('\'').next().unwrap_or_default();
        let is_content = text.len() <= MAX_WORD_BYTES
            && !english::is_function_word(plain)
            && !english::is_negation(text);
        let word = is_content.then(|| {
            let stem = Text::new(Stemmer::create(Algorithm::English).stem(english::regular(plain)));
            let next = (base.map_or(0, Self::len) + self.len()) as Word;
            let known = base.and_then(|it| it.stems.get(&stem)).copied();
            known.unwrap_or_else(|| *self.stems.entry(stem).or_insert(next))
        });
        self.spellings.insert(text.clone(), word);
        word
    }
}

/// Whether `word` is a period's noun or adverb.
pub(super) fn is_period(word: Word) -> bool {
    (word as usize) < 2 * PERIODS.len()
}

/// The noun that a period's adverb implies.
pub(super) fn get_implied_word(word: Word) -> Option<Word> {
    (is_period(word) && word % 2 == 1).then(|| word - 1)
}
