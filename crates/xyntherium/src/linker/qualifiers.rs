//! The words that qualify a value, and the contradictions between two sets of them.

use std::ops::Range;

use super::Reason;
use super::analysis::Analysis;
use super::bounds::{Bound, read_bound};
use super::context::{Clause, Context, GOVERNING, NEAR, OWN};
use super::phrases::{Anchor, MAX_DISTANCE, Phrase, read_anchor, read_divisor};
use super::vocabulary::{Word, is_period};
use super::zones::TimeZone;
use crate::facts::english::is_negation;
use crate::facts::tokens::Tokens;
use crate::facts::{period, read_interval};

/// A base unit of time, and a number of those.
type Period = (&'static str, i64);

#[derive(Debug, Default)]
pub(super) struct Qualifiers {
    pub(super) anchor: Option<Anchor>,
    bound: Option<Bound>,
    /// The comparative of `bound`, as in `larger than`, which is no predicate.
    bound_word: Option<Word>,
    pub(super) time_zone: Option<TimeZone>,
    /// The path of a URL as written, since its key ignores letter case.
    pub(super) url_path: Option<Box<str>>,
    /// The period that the value is a rate for.
    rate: Option<Period>,
    /// Whether `rate` comes from a word like `annual`, which may only say how often one pays.
    is_rate_loose: bool,
    /// Every period that the clause or its labels mention.
    periods: Vec<Period>,
    /// The units in `per user per project`.
    pub(super) divisors: Vec<Phrase>,
    /// The first content word after each negation. An entry is `None` if there is no such word.
    negated_words: Vec<Option<Word>>,
    /// Whether a word like `after` or `past` makes the value a threshold without being a bound.
    is_threshold: bool,
}

impl Qualifiers {
    /// Reads the qualifiers of a value of `kind`. `labels` are the tokens of its column's and its
    /// row's label, and `lead_in` those of a sentence that its clause completes.
    pub(super) fn read(
        analysis: &Analysis,
        kind: &str,
        clause: &Clause,
        labels: &[Range<usize>; 2],
        lead_in: Option<Range<usize>>,
    ) -> Self {
        let range = clause.tokens.start..clause.tokens.end.max(clause.value.end);
        let (tokens, words) =
            (Tokens(&analysis.tokens[range.clone()]), &analysis.words[range.clone()]);
        let value = clause.value.start - range.start..clause.value.end - range.start;
        let (bound, bound_negation) = read_bound(tokens, &value, kind);
        let mut qualifiers = Self {
            anchor: (kind == "duration").then(|| read_anchor(tokens, words, &value)).flatten(),
            bound,
            bound_word: bound.and_then(|_| {
                let steps = 1 + usize::from(tokens.before(value.start, 1) == "than");
                *words.get(value.start.checked_sub(steps)?)?
            }),
            is_threshold: matches!(
                tokens.before(value.start, 1),
                "after" | "past" | "beyond" | "before" | "until"
            ),
            ..Self::default()
        };
        if matches!(kind, "duration" | "money" | "count" | "size" | "percent") {
            qualifiers.read_rate(tokens, words, &value, kind);
            for label in labels {
                let label = Tokens(analysis.tokens.get(label.clone()).unwrap_or_default());
                let rate =
                    (0..label.0.len()).find_map(|index| Some((period(label, index)?, index)));
                if let Some((rate, index)) = rate {
                    qualifiers.add_rate(rate, is_adverb(label.text(index)));
                }
            }
        }
        let phrase = find_phrase(tokens, &value);
        let negations = phrase.clone().filter(|index| Some(*index) != bound_negation);
        // In `no more than 10 calls in 3 hours`, the negation belongs to another value's bound.
        let is_asserted =
            |index: &usize| is_negation(tokens.text(*index)) && tokens.text(index + 2) != "than";
        for index in negations.filter(is_asserted) {
            let word = (index + 1..phrase.end).find_map(|index| words[index]);
            qualifiers.negated_words.push(word);
        }
        // As in `You may not:`, whose verb is in the item.
        let lead_in = lead_in.unwrap_or(0..0);
        if let Some(index) = lead_in
            .clone()
            .rev()
            .take(MAX_DISTANCE)
            .take_while(|it| analysis.tokens[*it].text != ")")
            .find(|it| is_negation(&analysis.tokens[*it].text))
        {
            let word = analysis.words[index..lead_in.end].iter().chain(words).find_map(|it| *it);
            qualifiers.negated_words.push(word);
        }
        qualifiers
    }

    /// Forgets what a question does not assert.
    pub(super) fn remove_assertions(&mut self) {
        (self.bound, self.is_threshold) = (None, true);
        self.negated_words = vec![None];
    }

    fn read_rate(
        &mut self,
        tokens: Tokens<'_>,
        words: &[Option<Word>],
        value: &Range<usize>,
        kind: &str,
    ) {
        let mut is_adjacent = true;
        for index in value.end..tokens.0.len() {
            let word = tokens.text(index);
            is_adjacent &= index < value.end + MAX_DISTANCE
                && !matches!(word, "," | "if" | "when" | "for" | "with");
            let opens_interval = matches!(word, "per" | "every" | "each" | "/")
                || matches!(word, "within" | "in") && kind == "count";
            let interval = opens_interval
                .then(|| read_interval(tokens, tokens.skip(index + 1, &["any", "a"])))
                .flatten();
            match interval.or_else(|| period(tokens, index)) {
                Some(rate) if is_adjacent => {
                    self.add_rate(rate, is_adverb(word) && index > value.end)
                }
                Some(period) => self.periods.push(period),
                None if is_adjacent && matches!(word, "per" | "/") => {
                    self.divisors.extend(read_divisor(tokens, words, index + 1));
                }
                None => {}
            }
        }
        // As in `a monthly fee of $5`.
        for index in 0..value.start {
            match period(tokens, index) {
                Some(rate) if kind == "money" && is_adverb(tokens.text(index)) => {
                    self.add_rate(rate, true)
                }
                period => self.periods.extend(period),
            }
        }
    }

    fn add_rate(&mut self, rate: Period, is_loose: bool) {
        if self.rate.is_none() || self.is_rate_loose && !is_loose {
            (self.rate, self.is_rate_loose) = (Some(rate), is_loose);
        }
        self.periods.push(rate);
    }

    /// Whether the time zones differ, or each side has a divisor that the other lacks.
    fn has_other_unit(&self, other: &Self) -> bool {
        let has_extra_divisor = |own: &Self, other: &Self| {
            own.divisors.iter().any(|own| other.divisors.iter().all(|it| own.differs_from(it)))
        };
        let time_zones = self.time_zone.as_ref().zip(other.time_zone.as_ref());
        time_zones.is_some_and(|(own, other)| own.differs_from(other))
            || has_extra_divisor(self, other) && has_extra_divisor(other, self)
    }

    pub(super) fn has_other_period(&self, other: &Self) -> bool {
        let is_excused = |own: &Self, other: &Self| {
            own.is_rate_loose && own.rate.is_some_and(|rate| other.periods.contains(&rate))
        };
        self.rate.zip(other.rate).is_some_and(|(own, other)| own != other)
            && !is_excused(self, other)
            && !is_excused(other, self)
    }
}

/// The contradiction between an answer's value and an equal one of the source, if there is one.
pub(super) fn find_contradiction(answer: &Context, source: &Context) -> Option<Reason> {
    let (claimed, stated) = (&answer.qualifiers, &source.qualifiers);
    if let Some((claimed, stated)) = claimed.anchor.as_ref().zip(stated.anchor.as_ref()) {
        if claimed.direction != stated.direction {
            return Some(Reason::OtherDirection);
        }
        if claimed.event.differs_from(&stated.event) {
            return Some(Reason::OtherAnchor);
        }
    }
    if claimed.has_other_period(stated) {
        return Some(Reason::OtherPeriod);
    }
    if claimed.has_other_unit(stated) {
        return Some(Reason::OtherUnit);
    }

    let is_negated = [claimed, stated].map(|it| !it.negated_words.is_empty());
    let bounds = claimed.bound.zip(stated.bound);
    let is_opposite = bounds.is_some_and(|(left, right)| left.is_upper != right.is_upper);
    if is_negated[0] == is_negated[1] {
        // `Files over 8 MB are rejected` restates `up to 8 MB`, but only with a predicate of its own.
        let has_own_predicate = answer.words.iter().any(|(word, weight)| {
            weight == OWN
                && Some(word) != claimed.bound_word
                && !is_period(word)
                && source.words.get_weight(word) < NEAR
        });
        let are_complements =
            bounds.is_some_and(|(left, right)| left.is_inclusive != right.is_inclusive);
        return (is_opposite && !(are_complements && has_own_predicate))
            .then_some(Reason::OtherBound);
    }
    // `Cannot upload more than 8 MB` agrees with `can upload 8 MB`.
    let (negative, positive) = if is_negated[0] { (claimed, source) } else { (stated, answer) };
    let is_comparable = !is_opposite
        && !negative.is_threshold
        && (bounds.is_some()
            || negative.bound.is_none_or(|bound| bound.is_upper && bound.is_inclusive));
    let is_asserted = |word: &Word| positive.words.get_weight(*word) >= GOVERNING;
    (is_comparable && negative.negated_words.iter().flatten().any(is_asserted))
        .then_some(Reason::OtherPolarity)
}

fn is_adverb(word: &str) -> bool {
    word.ends_with("ly") || word == "annual"
}

/// The tokens around `value` that a negation must be among in order to apply to it. The range is
/// empty in a conditional clause, whose negation is not asserted.
fn find_phrase(tokens: Tokens<'_>, value: &Range<usize>) -> Range<usize> {
    let is_conditional =
        |word: &str| matches!(word, "if" | "unless" | "when" | "provided" | "until");
    let is_boundary = |index: &usize| {
        let word = tokens.text(*index);
        is_conditional(word)
            || matches!(
                word,
                "," | ";"
                    | ":"
                    | "("
                    | ")"
                    | "and"
                    | "but"
                    | "so"
                    | "because"
                    | "that"
                    | "which"
                    | "who"
            )
            || word == "-" && !tokens.joins(*index, "-")
    };
    let start = (0..value.start).rev().find(is_boundary);
    if start.is_some_and(|index| is_conditional(tokens.text(index))) {
        return 0..0;
    }
    start.map_or(0, |index| index + 1)
        ..(value.end..tokens.0.len()).find(is_boundary).unwrap_or(tokens.0.len())
}
