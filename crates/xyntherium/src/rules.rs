//! What a link must be like beyond its schema.
//!
//! No real link has been published, so only what the schema's own text states is an error. What
//! we infer is a warning.

use trueform_core::message::quote;

use crate::{Fact, Finding, Link, Method};

trueform_core::catalogue! {
    REVERSED_SPAN = Error "xyntherium/reversed-span":
        "A span starts after its end.",
        "No text can be in it.";
    SUGGESTION_WITH_SPAN = Error "xyntherium/suggestion-with-span":
        "An unconfirmed suggestion has a span.",
        "A span says that code found the fact there, which is what `confirmed` means.";
    EMPTY_SPAN = Warning "xyntherium/empty-span":
        "A span starts at its end.",
        "It holds no text. Xyntherium's open engine refuses such a span.";
    NO_SPAN = Warning "xyntherium/no-span":
        "A confirmed link has no span.",
        "It cannot be checked against its source, so every recheck alerts on it.";
    COMBINATION = Warning "xyntherium/combination":
        "Type, method, status and fact do not go together as we infer they do.",
        "`unconfirmed`, `model_suggested` and the fact `suggested` probably go together. A \
         confirmed `defined_term` or `approved` link probably has the method of that name, and \
         any other `normalized_fact`. Xyntherium has not published this.";
    UNVERIFIED_SPAN = Error "xyntherium/unverified-span":
        "A link's span does not match the source.",
        "Only `trueform links verify` reports this. The source is another version, its line ends \
         were converted, or the offsets count another unit, which `--unit` can name.";
    OTHER_VALUE = Error "xyntherium/other-value":
        "A link's span states another value than its key.",
        "Only `trueform links verify` reports this. It reads English, and the keys that `trueform \
         links make` writes. A month is not 30 days, and nor are 30 business days.";
}

pub(crate) fn check(link: &Link) -> Vec<Finding> {
    let mut findings = Vec::new();
    let spans = [
        link.span.map(|span| ("/span", span.start, span.end)),
        link.answer_span.map(|span| ("/answer_span", span.start, span.end)),
    ];
    for (pointer, start, end) in spans.into_iter().flatten().filter(|(_, start, end)| start >= end)
    {
        let rule = if start > end { REVERSED_SPAN } else { EMPTY_SPAN };
        findings.push(rule.at(pointer, format!("found the start {start} and the end {end}")));
    }
    match (link.is_confirmed(), link.span) {
        (false, Some(_)) => {
            findings.push(SUGGESTION_WITH_SPAN.at("/span", "found a span, expected null"))
        }
        (true, None) => findings.push(NO_SPAN.at("/span", "found null, expected a span")),
        _ => {}
    }

    let Link { status, link_type, method, fact_key, .. } = link;
    let expected =
        if link.is_confirmed() { link_type.inferred_method() } else { Method::ModelSuggested };
    if *method != expected {
        let message = format!("found {method}, expected {expected} for {status} and {link_type}");
        findings.push(COMBINATION.at("/method", message));
    }
    if (link.fact() == Fact::Suggested) == link.is_confirmed() {
        let message = format!("found {} in a link that is {status}", quote(fact_key));
        findings.push(COMBINATION.at("/fact_key", message));
    }
    findings
}
