//! Upper and lower bounds, such as `up to`, `larger than` and `or more`.

use std::ops::Range;

use crate::facts::english::is_negation;
use crate::facts::tokens::Tokens;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bound {
    pub(super) is_upper: bool,
    /// Whether the value itself is within the bound, as in `up to` and unlike in `under`.
    pub(super) is_inclusive: bool,
}

/// The bound of `value`, and the index of a negation that is part of it, as in `no more than`.
pub(super) fn read_bound(
    tokens: Tokens<'_>,
    value: &Range<usize>,
    kind: &str,
) -> (Option<Bound>, Option<usize>) {
    let get_previous = |steps| tokens.before(value.start, steps);
    if let Some((is_upper, token_count)) = read_comparison(tokens, value.start, kind) {
        let negation = (value.start.checked_sub(token_count + 1))
            .filter(|index| is_negation(tokens.text(*index)));
        let is_inclusive = negation.is_some();
        return (Some(Bound { is_upper: is_upper != is_inclusive, is_inclusive }), negation);
    }
    let is_instant = matches!(kind, "time" | "date");
    let bound = match (get_previous(2), get_previous(1)) {
        ("up", "to")
        | ("at", "most")
        | ("maximum" | "limit", "of" | "is")
        | (_, "within" | "maximum" | "≤") => Some((true, true)),
        ("at", "least") | ("minimum", "of" | "is") | (_, "minimum" | "≥") => Some((false, true)),
        (_, "under" | "below" | "<") => Some((true, false)),
        (_, "over" | "above" | ">") => Some((false, false)),
        // `Before 2pm` and `after 2pm` are complements.
        (_, "before") if is_instant => Some((true, true)),
        (_, "after") if is_instant => Some((false, false)),
        _ => match (tokens.text(value.end), tokens.text(value.end + 1)) {
            ("or", "under" | "below") | ("at", "most") | ("maximum", _) => Some((true, true)),
            ("or", "over" | "above") | ("minimum", _) => Some((false, true)),
            ("or", word) => is_decreasing(word, kind).map(|is_upper| (is_upper, true)),
            _ => None,
        },
    };
    (bound.map(|(is_upper, is_inclusive)| Bound { is_upper, is_inclusive }), None)
}

/// Whether the comparison that ends before the token `end` is an upper bound, and its token count.
fn read_comparison(tokens: Tokens<'_>, end: usize, kind: &str) -> Option<(bool, usize)> {
    match [3, 2, 1].map(|steps| tokens.before(end, steps)) {
        [_, _, "exceed" | "exceeds" | "exceeding"] => Some((false, 1)),
        ["in", "excess", "of"] => Some((false, 3)),
        [degree, word, "than"] => match is_decreasing(word, kind) {
            Some(is_upper) => Some((is_upper, 2)),
            // As in `less expensive than`. A more recent event has a shorter age.
            None => is_decreasing(degree, kind)
                .map(|is_upper| (is_upper != (word == "recent" && kind == "duration"), 3)),
        },
        _ => None,
    }
}

/// Whether the comparative `word` means a smaller value of `kind`. `None` for any other word.
fn is_decreasing(word: &str, kind: &str) -> Option<bool> {
    Some(match word {
        "less" | "fewer" | "shorter" | "smaller" | "lower" | "lighter" | "cheaper" | "younger"
        | "earlier" | "sooner" | "narrower" | "thinner" | "closer" | "nearer" | "colder"
        | "cooler" | "shallower" | "weaker" | "quieter" => true,
        "more" | "greater" | "longer" | "larger" | "bigger" | "higher" | "heavier" | "taller"
        | "later" | "wider" | "thicker" | "farther" | "further" | "hotter" | "warmer"
        | "deeper" | "stronger" | "louder" | "dearer" | "costlier" | "pricier" => false,
        "faster" | "quicker" => kind == "duration",
        "slower" => kind != "duration",
        "older" => kind == "date",
        "newer" => kind != "date",
        _ => return None,
    })
}
