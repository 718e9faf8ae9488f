//! An equal value is not linked if its anchor, unit, bound or time zone differs.

use xyntherium::{Answer, LinkType, Reason, Syntax};

use crate::linker::create_linker;

/// Asserts that each of `accepted` is linked, and that each of `rejected` is unlinked for `reason`.
fn assert_verdicts(source: &str, accepted: &[&str], rejected: &[&str], reason: Reason) {
    let linker = create_linker(source, Syntax::Markdown);
    for text in accepted.iter().chain(rejected) {
        let answer = match text.split_once(" | ") {
            Some((question, text)) => Answer::new("a", text).with_question(question),
            None => Answer::new("a", text),
        };
        let linked = linker.link_answer(&answer).unwrap();
        let reasons: Vec<_> = linked.unsupported.iter().map(|fact| fact.reason).collect();
        let expected = if accepted.contains(text) { (false, vec![]) } else { (true, vec![reason]) };
        assert_eq!((linked.links.is_empty(), reasons), expected, "{text}");
    }
}

#[test]
fn fronted_anchors_and_question_anchors_are_compared() {
    for source in
        ["Return items within 30 days of delivery.", "After delivery, return items within 30 days."]
    {
        let accepted = [
            "After delivery, you have 30 days to return items.",
            "How long after delivery can I return items? | 30 days.",
            "How long after purchase can I return items? | 30 days after delivery.",
            "How long before I cannot return items? | 30 days.",
        ];
        let rejected = [
            "After purchase, you have 30 days to return items.",
            "From the date of purchase you have 30 days to return items.",
            "Return items within 30 days of purchase.",
            "How long after purchase can I return items? | 30 days.",
            "How long can I return items after purchase? | 30 days.",
        ];
        assert_verdicts(source, &accepted, &rejected, Reason::OtherAnchor);
    }
    assert_verdicts(
        "Return items within 30 days of order delivery.",
        &["Return items within 30 days of delivery."],
        &["Return items within 30 days of order placement."],
        Reason::OtherAnchor,
    );
}

#[test]
fn divisors_are_compared() {
    assert_verdicts(
        "Bandwidth costs $0.10 per GB.",
        &["Bandwidth costs $0.10 per gigabyte.", "Bandwidth costs $0.10/GB."],
        &["Bandwidth costs $0.10 per TB.", "Bandwidth costs $0.10 per request."],
        Reason::OtherUnit,
    );
    assert_verdicts(
        "Each workspace costs $20 per active user per month.",
        &["It costs $20 per user.", "It costs $20 per month."],
        &["It costs $20 per workspace per month.", "It costs $20 per active project."],
        Reason::OtherUnit,
    );
}

#[test]
fn opposite_comparatives_are_rejected() {
    assert_verdicts(
        "Attachments must be smaller than 20 MB.",
        &["Attachments must be under 20 MB.", "Attachments must not exceed 20 MB."],
        &[
            "Attachments must be larger than 20 MB.",
            "Attachments must exceed 20 MB.",
            "Attachments must be 20 MB or bigger.",
            "Attachments must be no smaller than 20 MB.",
        ],
        Reason::OtherBound,
    );
    assert_verdicts(
        "Orders must arrive no later than 5pm.",
        &["Orders must arrive before 5pm."],
        &["Orders must arrive after 5pm.", "Orders must arrive no earlier than 5pm."],
        Reason::OtherBound,
    );
}

#[test]
fn time_zones_are_compared() {
    assert_verdicts(
        "We open from 9am to 5pm EST.",
        &["We open at 9am.", "We open at 9am ET.", "We open at 9am Eastern Standard Time."],
        &["We open at 9am PST.", "We open at 9am (UTC+2).", "We open until 5 p.m. Pacific."],
        Reason::OtherUnit,
    );
}

#[test]
fn url_paths_are_compared_with_letter_case() {
    assert_verdicts(
        "Register at https://example.com/AbC today.",
        &["Register at https://EXAMPLE.com/AbC today."],
        &["Register at https://example.com/abc today."],
        Reason::OtherValue,
    );
}

#[test]
fn each_predicate_is_linked_or_reported() {
    let count_facts = |source, answer| {
        let linked = create_linker(source, Syntax::Markdown).link("a", answer).unwrap();
        let conditions = linked.links.iter().filter(|link| link.link_type == LinkType::Condition);
        (conditions.count(), linked.unsupported.len())
    };
    for answer in [
        "The plan costs $20 per month and includes phone support.",
        "The plan includes phone support and costs $20 per month.",
        "Plans cost $20 per month and include phone support.",
    ] {
        let source = "The plan costs $20 per month.\n\nPhone support is included in the plan.";
        assert_eq!(count_facts(source, answer), (1, 0), "{answer}");
        assert_eq!(count_facts("The plan costs $20 per month.", answer), (0, 1), "{answer}");
        assert_eq!(count_facts(answer, answer), (0, 0), "{answer}");
    }
}
