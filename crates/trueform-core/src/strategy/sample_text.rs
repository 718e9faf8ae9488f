//! Strategies for readable words, names and times, to fill sample records with.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const VERBS: &[&str] = &[
    "cache",
    "check",
    "export",
    "index",
    "merge",
    "retry",
    "sort",
    "translate",
    "upload",
    "validate",
];
const NOUNS: &[&str] = &[
    "basket",
    "catalogue",
    "coupon",
    "invoice",
    "order",
    "parcel",
    "receipt",
    "refund",
    "review",
    "session",
];
const ADJECTIVES: &[&str] =
    &["archived", "empty", "expired", "first", "large", "oldest", "pending", "shared"];
const ENDINGS: &[&str] = &[
    "after a restart",
    "before checkout",
    "for each customer",
    "in the background",
    "on a slow network",
    "when the form is saved",
    "within 30 days",
    "without signing in",
    "for the \"guest\" role",
    "in the Zürich shop",
];
const NAMES: &[&str] = &["planner", "coder", "reviewer", "tester", "triage-bot"];

/// The start of the year 2026.
const FIRST_SECOND: i64 = 1_767_225_600;

/// One lower-case word.
pub fn noun() -> impl Strategy<Value = &'static str> + Clone {
    select(NOUNS)
}

/// The name of an agent.
pub fn name() -> impl Strategy<Value = &'static str> + Clone {
    select(NAMES)
}

/// A few words with no full stop, such as "Export the oldest invoice after a restart".
pub fn phrase() -> impl Strategy<Value = String> + Clone {
    (select(VERBS), select(ADJECTIVES), noun(), select(ENDINGS)).prop_map(
        |(verb, adjective, noun, ending)| {
            let (initial, rest) = verb.split_at(1);
            format!("{}{rest} the {adjective} {noun} {ending}", initial.to_uppercase())
        },
    )
}

/// From one to `max_sentences` sentences.
pub fn prose(max_sentences: usize) -> impl Strategy<Value = String> + Clone {
    vec(phrase(), 1..=max_sentences.max(1)).prop_map(|phrases| phrases.join(". ") + ".")
}

/// A whole second in the first half of 2026.
pub fn instant() -> impl Strategy<Value = jiff::Timestamp> + Clone {
    (FIRST_SECOND..FIRST_SECOND + 180 * 86_400)
        .prop_map(|second| jiff::Timestamp::from_second(second).unwrap_or_default())
}
