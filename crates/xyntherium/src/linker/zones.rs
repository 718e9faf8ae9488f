//! The time zone of a clock time.

use crate::facts::tokens::{Class, Tokens};

/// The number of tokens after a time in which its zone must start, and of words in a zone's name.
const MAX_DISTANCE: usize = 16;
const MAX_NAME_WORDS: usize = 4;

#[derive(Debug)]
pub(super) struct TimeZone {
    /// Such as `e` for `ET`, `EST` and `Eastern`, or `gm+2` for `GMT+2` and `UTC+2`.
    region: String,
    /// `s` or `d`, if the name has one.
    season: Option<char>,
}

impl TimeZone {
    /// The zone at the start of `tokens`, which follow a time. It may follow the end of a range.
    pub(super) fn read_after_time(tokens: Tokens<'_>) -> Option<Self> {
        let is_skipped = |index: &usize| {
            tokens.is(*index, Class::Numeral)
                || matches!(tokens.text(*index), "-" | "to" | "and" | "until" | "(" | "," | ":")
                || matches!(tokens.text(*index), "am" | "pm" | "a" | "p" | "m")
                || tokens.text(*index) == "." && matches!(tokens.before(*index, 1), "a" | "p" | "m")
                || matches!(tokens.text(*index), "noon" | "midnight" | "us")
        };
        Self::read(tokens, (0..MAX_DISTANCE).find(|index| !is_skipped(index))?)
    }

    /// The zone whose abbreviation or name starts at the token `start`.
    pub(super) fn read(tokens: Tokens<'_>, start: usize) -> Option<Self> {
        let first = tokens.text(start);
        let end = (start..start + MAX_NAME_WORDS)
            .find(|index| !tokens.is_capitalised(*index) || tokens.text(*index) == "time")
            .unwrap_or(start);
        let is_abbreviation = first.ends_with('t')
            && (2..=4).contains(&first.len())
            && (tokens.is_in_capitals(start) && !matches!(first, "at" | "it" | "not" | "but")
                || matches!(first, "est" | "edt" | "cst" | "cdt" | "mst" | "pst" | "pdt" | "cet"));
        let mut initials = if matches!(first, "utc" | "gmt") {
            "gm".to_owned()
        } else if is_abbreviation {
            first[..first.len() - 1].to_owned()
        } else if end > start + 1 && tokens.text(end) == "time" {
            (start..end).filter_map(|index| tokens.text(index).chars().next()).collect()
        } else if matches!(first, "eastern" | "central" | "mountain" | "pacific") {
            first[..1].to_owned()
        } else {
            return (end > start && tokens.text(end) == "time")
                .then(|| Self { region: first.to_owned(), season: None });
        };
        if initials == "gm" && tokens.is(start + 2, Class::Numeral) {
            let (sign, hours) = (tokens.text(start + 1), tokens.text(start + 2));
            let hours = hours.trim_start_matches('0');
            if matches!(sign, "+" | "-") && tokens.is_attached(start + 2) && !hours.is_empty() {
                initials.extend([sign, hours]);
            }
        }
        let has_season = initials.len() > 1 && initials.ends_with(['s', 'd']);
        let season = if has_season { initials.pop() } else { None };
        Some(Self { region: initials, season })
    }

    pub(super) fn differs_from(&self, other: &Self) -> bool {
        self.region != other.region
            || self.season.zip(other.season).is_some_and(|(own, other)| own != other)
    }
}
