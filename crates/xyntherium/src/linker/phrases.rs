//! The noun phrases that qualify a value: the anchor of a duration, and the unit after `per`.

use std::ops::Range;

use super::vocabulary::Word;
use crate::facts::data_size;
use crate::facts::tokens::{Class, Tokens};

/// The number of tokens after a value in which its period or anchor must start.
pub(super) const MAX_DISTANCE: usize = 8;

/// The number of a question's tokens that are searched for an anchor.
const MAX_QUESTION_TOKENS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Phrase {
    pub(super) words: Vec<Word>,
    /// Whether it is a modifier and a noun, as in `order delivery`.
    is_compound: bool,
    /// The unit of data size that it starts with.
    data_size: Option<&'static str>,
}

impl Phrase {
    fn new(
        tokens: Tokens<'_>,
        words: &[Option<Word>],
        indices: impl Iterator<Item = usize>,
    ) -> Self {
        let indices: Vec<_> = indices.filter(|index| words[*index].is_some()).collect();
        let is_inflected =
            |index| ["ed", "ly", "ing"].iter().any(|suffix| tokens.text(index).ends_with(suffix));
        Self {
            words: indices.iter().filter_map(|index| words[*index]).collect(),
            is_compound: matches!(indices[..], [first, last] if first + 1 == last && !is_inflected(last)),
            data_size: indices.first().and_then(|index| data_size(tokens.text(*index))),
        }
    }

    /// Whether both phrases name something, and not the same thing.
    pub(super) fn differs_from(&self, other: &Self) -> bool {
        if let Some((own_size, other_size)) = self.data_size.zip(other.data_size) {
            return own_size != other_size;
        }
        // A shared modifier does not make two compounds equal.
        let skipped_count =
            usize::from(self.is_compound && other.is_compound && self.words[0] == other.words[0]);
        !self.words.is_empty()
            && !other.words.is_empty()
            && !self.words[skipped_count..].iter().any(|word| other.words.contains(word))
    }
}

/// The unit that starts at the token `start`, after `per` or `/`.
pub(super) fn read_divisor(
    tokens: Tokens<'_>,
    words: &[Option<Word>],
    start: usize,
) -> Option<Phrase> {
    let is_in_phrase = |index: &usize| {
        words.get(*index).is_some_and(Option::is_some)
            || tokens.joins(*index, "-")
            || *index == start && tokens.is(start, Class::Numeral)
    };
    let indices = (start..start + MAX_DISTANCE).take_while(is_in_phrase);
    Some(Phrase::new(tokens, words, indices)).filter(|phrase| !phrase.words.is_empty())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    Before,
    After,
}

/// The event that a duration is counted from.
#[derive(Clone, Debug)]
pub(super) struct Anchor {
    pub(super) direction: Direction,
    pub(super) event: Phrase,
}

impl Anchor {
    /// `indices` are the tokens of its event.
    fn new(
        tokens: Tokens<'_>,
        words: &[Option<Word>],
        direction: Direction,
        indices: impl Iterator<Item = usize>,
    ) -> Self {
        let indices = (indices.take(MAX_DISTANCE).take_while(|it| is_in_anchor(tokens, *it)))
            .filter(|index| !matches!(tokens.text(*index), "date" | "day" | "time"));
        Self { direction, event: Phrase::new(tokens, words, indices) }
    }
}

fn is_in_anchor(tokens: Tokens<'_>, index: usize) -> bool {
    tokens.is(index, Class::Word) && !matches!(tokens.text(index), "and" | "but" | "if" | "unless")
        || matches!(tokens.text(index), "'" | "-" | ")")
}

fn read_direction(word: &str) -> Option<Direction> {
    match word {
        "before" | "prior" | "ahead" | "advance" => Some(Direction::Before),
        "after" | "following" | "since" => Some(Direction::After),
        _ => None,
    }
}

/// As in `30 days after delivery`, `within 30 days of purchase` and `30 days' notice before renewal`.
pub(super) fn read_anchor(
    tokens: Tokens<'_>,
    words: &[Option<Word>],
    value: &Range<usize>,
) -> Option<Anchor> {
    let is_deadline = (1..=3).any(|steps| tokens.before(value.start, steps) == "within");
    let mut following =
        (value.end..value.end + MAX_DISTANCE).take_while(|index| is_in_anchor(tokens, *index));
    let trailing = following.find_map(|index| {
        let is_adjacent = index <= value.end + 1;
        let direction = match tokens.text(index) {
            "from" if is_adjacent => Direction::After,
            "of" if is_adjacent && is_deadline => Direction::After,
            word => read_direction(word)?,
        };
        Some(Anchor::new(tokens, words, direction, index + 1..))
    });
    trailing.or_else(|| read_fronted_anchor(tokens, words, value.start))
}

/// As in `After purchase, you have 30 days`, whose value starts at the token `end`.
fn read_fronted_anchor(tokens: Tokens<'_>, words: &[Option<Word>], end: usize) -> Option<Anchor> {
    let starts_phrase = |index: &usize| {
        matches!(tokens.before(*index, 1), "" | "," | ";" | ":" | "and" | "but" | "starting")
    };
    (0..end).rev().filter(starts_phrase).find_map(|start| {
        let direction = match tokens.text(start) {
            "from" | "upon" | "once" => Direction::After,
            // A fronted `since` usually means `because`.
            "since" => return None,
            word => read_direction(word)?,
        };
        // Without a comma, the main clause starts at its pronoun.
        let indices = (start + 1..end)
            .take_while(|it| *it == start + 1 || !matches!(tokens.text(*it), "you" | "we"));
        Some(Anchor::new(tokens, words, direction, indices)).filter(|it| !it.event.words.is_empty())
    })
}

/// As in `How long after purchase can I return it?`.
pub(super) fn read_question_anchor(tokens: Tokens<'_>, words: &[Option<Word>]) -> Option<Anchor> {
    let starts_inversion = |index: &usize| {
        matches!(
            (tokens.text(*index), tokens.text(index + 1)),
            ("can" | "could" | "do" | "does" | "may" | "must" | "should" | "will", _)
                | ("is" | "are" | "am", "i" | "we" | "my" | "our" | "the" | "a" | "it")
        )
    };
    (0..tokens.0.len().min(MAX_QUESTION_TOKENS)).find_map(|start| {
        let direction = match (tokens.before(start, 1), tokens.text(start)) {
            ("long" | "days" | "weeks" | "months", "from") => Direction::After,
            ("the", _) => return None,
            (_, word) => read_direction(word)?,
        };
        let end = (start + 1..start + 1 + MAX_DISTANCE).find(starts_inversion);
        // In `How long before it expires?`, the event ends the duration and is no anchor.
        (direction == Direction::After || end.is_some()).then_some(())?;
        let anchor = Anchor::new(tokens, words, direction, start + 1..end.unwrap_or(usize::MAX));
        Some(anchor).filter(|anchor| !anchor.event.words.is_empty())
    })
}
