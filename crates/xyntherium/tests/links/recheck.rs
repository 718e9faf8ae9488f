//! What each kind of edit means for a link.

use trueform_core::Value;
use xyntherium::{
    AlertOn, Answer, Document, Link, LinkType, Outcome, Part, Recheck, SpanError, Syntax,
};

use crate::{cases, link, text};

fn outcome(old: &str, cited: &str, new: &str) -> &'static str {
    Recheck::new(Document::new(old), Document::new(new))
        .check(&link("a", old, cited))
        .outcome
        .as_str()
}

#[test]
fn each_edit_has_its_outcome() {
    let old = "Welcome to the shop.\n\nRefunds take 30 days. Ask us how.\n\nWe ship abroad.";
    for (from, to, expected) in [
        ("30 days", "130 days", "changed"),
        ("30 days", "30 daysx", "changed"),
        ("30 days", "14 days", "changed"),
        ("Refunds take", "Refunds do not take", "context-changed"),
        ("days.", "days, unless on sale.", "context-changed"),
        ("days.", "days?", "context-changed"),
        ("Refunds take 30 days. ", "", "changed"),
        ("take 30", "take\r\n  30", "unchanged"),
        ("30 days", "30\ndays", "unchanged"),
        ("Welcome", "🥾 Welcome back", "unchanged"),
        ("Ask us how.", "Write to us.", "nearby-changed"),
    ] {
        assert_eq!(outcome(old, "30 days", &old.replace(from, to)), expected, "{from} -> {to}");
    }
}

#[test]
fn the_same_words_elsewhere_are_no_all_clear() {
    let old = "Shoes.\n\nRefunds take 30 days.\n\nBooks.\n\nRefunds take 30 days.";
    assert_eq!(outcome(old, "30 days", &old.replacen("30", "14", 1)), "changed");
    assert_eq!(outcome(old, "30 days", "Shoes.\n\nBooks.\n\nRefunds take 30 days."), "changed");
    let new = "Refunds take 14 days.\n\nWe ship abroad.\n\nShipping takes 30 days.";
    assert_eq!(outcome("Refunds take 30 days.\n\nWe ship abroad.", "30 days", new), "changed");
}

#[test]
fn a_copy_in_another_section_is_no_all_clear() {
    let sections = |shoes, hats| {
        format!("# Shoes\n\nReturn within {shoes} days.\n\n# Hats\n\nReturn within {hats} days.\n")
    };
    assert_eq!(outcome(&sections(30, 14), "30 days", &sections(14, 30)), "changed");
    assert_eq!(
        outcome("# Shoes\n\nReturn within 30 days.\n", "30 days", &sections(14, 30)),
        "changed"
    );
    assert_eq!(outcome(&sections(30, 14), "30 days", &sections(30, 7)), "unchanged");
}

#[test]
fn a_sentence_is_not_cut_short() {
    for (old, new) in [
        ("It takes 30 days, e.g. in May.", "It takes 30 days, e.g. never."),
        (
            "You may:\n- return it in 30 days\n- keep it",
            "You may not:\n- return it in 30 days\n- keep it",
        ),
        ("退款需要30 days。其他。", "退款不需要30 days。其他。"),
    ] {
        assert_eq!(outcome(old, "30 days", new), "context-changed", "{new}");
    }
    assert_eq!(
        outcome("退款需要三十天。其他。", "三十天", "退款需要三\n十天。其他。\n\n别的。"),
        "unchanged"
    );
}

#[test]
fn a_moved_sentence_gives_the_link_for_the_new_version() {
    let (old, new) = (
        "Refunds take 30 days.\n\nWe ship.\n\nWe wrap.",
        "We ship.\n\nWe wrap.\n\n🥾\n\nRefunds take 30 days.",
    );
    let recheck = Recheck::new(Document::new(old), Document::new(new)).new_version("v2");
    let Outcome::Unchanged(moved) = recheck.check(&link("a", old, "30 days")).outcome else {
        panic!()
    };
    assert_eq!(*moved, Link { version_id: Some("v2".into()), ..link("a", new, "30 days") });
}

#[test]
fn what_cannot_be_checked_alerts_unless_it_is_unconfirmed() {
    let recheck =
        Recheck::new(Document::new("It takes 31 days."), Document::new("It takes 31 days."));
    let stale = link("a", "It takes 30 days.", "30 days");
    assert_eq!(recheck.check(&stale).outcome, Outcome::Unverifiable(SpanError::Mismatch));
    assert_eq!(
        recheck.check(&Link { span: None, ..stale }).outcome,
        Outcome::Unverifiable(SpanError::Missing)
    );
    let suggestion = Link::suggestion("a", "s", LinkType::Entity, Default::default()).unwrap();
    assert_eq!(recheck.check(&suggestion).outcome, Outcome::Skipped);
    assert!(Outcome::Unverifiable(SpanError::Missing).is_alert() && !Outcome::Skipped.is_alert());
}

/// Given such texts whole, the diff would take this test minutes.
#[test]
fn very_many_repeated_paragraphs_are_no_all_clear() {
    let mut state = 1_u64;
    let mut draw = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        (state >> 33) % 200
    };
    let drawn: Vec<_> = (0..30_000).map(|_| draw()).collect();
    let periodic = (0..30_000).map(|at| at % 200).collect();
    for (numbers, between_the_edits) in [(drawn, "unchanged"), (periodic, "nearby-changed")] {
        let text = |numbers: &[u64]| -> String {
            numbers.iter().map(|number| format!("Rule {number:03}\n\n")).collect()
        };
        // Two paragraphs change places, so each is still there as often as before.
        let mut edited = numbers.clone();
        edited.swap(100, 29_901);
        let (old, new) = (text(&numbers), text(&edited));
        let source = Document::new(&old);
        let recheck = Recheck::new(Document::new(&old), Document::new(&new));
        let outcome = |at: usize| {
            let span = source.span(source.offsets(10 * at + 5..10 * at + 8).unwrap()).unwrap();
            recheck.check(&Link { span: Some(span), ..link("a", "x", "x") }).outcome
        };
        assert!(outcome(100).is_alert() && outcome(29_901).is_alert());
        assert_eq!(
            [99, 15_000, 29_902].map(|at| outcome(at).as_str()),
            ["unchanged", between_the_edits, "unchanged"]
        );
    }
}

#[test]
fn every_labelled_edit_has_its_outcome() {
    let mut wrong = Vec::new();
    for case in ["edits", "structure-edits"]
        .iter()
        .flat_map(|name| cases(format!("tests/cases/{name}.jsonl")))
    {
        let syntax = Syntax::of_path(format!("source.{}", text(&case, "ext")));
        let [old, new] =
            ["old", "new"].map(|side| Document::new(text(&case, side)).with_syntax(syntax));
        let link = link("a", old.text(), text(&case, "cite"));
        let outcome = Recheck::new(old, new).check(&link).outcome;
        if case["alert"] != Value::from(outcome.is_alert())
            || case["outcome"].as_str().is_some_and(|expected| expected != outcome.as_str())
        {
            wrong.push(format!("{}: {outcome}", text(&case, "name")));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn what_governs_a_sentence_is_shown_with_the_link_to_accept() {
    let table = "| Plan | Refund |\n|---|---|\n| Pro | 30 days |\n";
    for (old, from, to, part, after) in [
        ("It takes 30 days. Ask us.", "us", "them", Part::Block, "It takes 30 days. Ask them."),
        ("# Shoes\n\nIt takes 30 days.", "Shoes", "Hats", Part::Heading, "Hats"),
        ("Some rules.\n\n- It takes 30 days.", "Some", "Old", Part::LeadIn, "Old rules."),
        (table, "Refund", "Trial", Part::TableHeader, "Plan | Trial"),
    ] {
        let new = old.replace(from, to);
        let result =
            Recheck::new(Document::new(old), Document::new(&new)).check(&link("a", old, "30 days"));
        assert_eq!(
            (&result.outcome, result.part, result.after),
            (&Outcome::NearbyChanged, part, Some(after))
        );
        assert_eq!(result.link, Some(link("a", &new, "30 days")));
        assert!(result.outcome.is_alert() && !result.outcome.is_alert_on(AlertOn::Sentence));
    }
}

#[test]
fn only_what_a_reader_sees_counts() {
    let html =
        "<h2>Returns</h2><p>You may:</p><ul><li>send it <b>back</b> in 30 days<li>keep it</ul>";
    let plain = "RETURNS\n\nYou may:\n\n(a) send it back\n    in 30 days\n\n(b) keep it\n";
    let markdown =
        "## 2. Returns\n\nYou may:\n\n1. send \"it\" [back](a.md) in 30 days\n2. keep it\n";
    for (syntax, old, from, to, alerts) in [
        (Syntax::Html, html, "<li>send", "<li class=x>\n  send", false),
        (Syntax::Html, html, "<b>back</b>", "b&#97;ck", false),
        (Syntax::Html, html, "keep it", "sell it", false),
        (Syntax::Html, html, "<ul>", "<ul hidden>", true),
        (Syntax::Html, html, "<b>back</b>", "<del>back</del>", true),
        (Syntax::Html, html, "<b>back</b>", "<!-- back -->", true),
        (Syntax::Html, html, "may:", "may not:", true),
        (Syntax::Text, plain, "(a)", "(c)", false),
        (Syntax::Text, plain, "back\n    in", "back in", false),
        (Syntax::Text, plain, "may:", "may not:", true),
        (Syntax::Text, plain, "back", "*back*", true),
        (Syntax::Markdown, markdown, "2. Returns", "3. RETURNS", false),
        (Syntax::Markdown, markdown, "1. send \"it\"", "* _send_ “it”", false),
        (Syntax::Markdown, markdown, "Returns", "Returns {#returns}", false),
        (Syntax::Markdown, "## 2.5 kg parcels\n\n30 days", "2.5", "7.5", true),
        (Syntax::Markdown, "1. You may return:\n  - shoes in 30 days", "may", "may not", true),
        (Syntax::Markdown, "You may:\n\n![A box](a.png)\n\n- wait 30 days", "may", "must", true),
        (Syntax::Markdown, "---\n# Terms\n\nYou may\nwait 30 days.\n\n---", "may", "must", true),
        (
            Syntax::Markdown,
            "[30 days]: a.md\n",
            "[30 days]: a.md",
            "<!--\n[30 days]: a.md\n-->",
            true,
        ),
        (Syntax::Text, plain, "RETURNS", "FINES", true),
        (Syntax::Text, plain, "RETURNS\n\n", "3. Returns\n-------\n", false),
        (Syntax::Text, "1. You may return these.\n\n(a) Shoes in 30 days.", "may", "must", true),
        (Syntax::Text, "1. Wait 30 days. The fee is\n25. Ask us.", "25", "95", true),
        (Syntax::Html, "<table><th>Refund</th><tr><td>1<tr><td>30 days", "Refund", "Notice", true),
        (
            Syntax::Html,
            "<table><tr><td>A<tr><td><h2>Fees</h2><tr><td>30 days",
            "Fees",
            "Fines",
            true,
        ),
        (Syntax::Html, "<table><tr><td><s>A</table><p>You may\nwait 30 days", "may", "must", true),
        (Syntax::Html, "<dl><dt>Shoes<dt>Hats<dd>30 days", "Shoes", "Bags", true),
        (Syntax::Html, "<dialog open>30 days", " open", "", true),
        (Syntax::Markdown, markdown, "a.md", "b.md", false),
        (Syntax::Markdown, markdown, "send", "~~send~~", true),
        (Syntax::Markdown, markdown, "days\n", "days\n   - unless it is used\n", true),
    ] {
        let new = old.replace(from, to);
        let [before, after] = [old, &new].map(|text| Document::new(text).with_syntax(syntax));
        let outcome = Recheck::new(before, after).check(&link("a", old, "30 days")).outcome;
        assert_eq!(outcome.is_alert(), alerts, "{new}");
    }
}

#[test]
fn cited_text_in_a_rewritten_sentence_has_a_link() {
    let old = "Refunds are paid to your card within 30 days.";
    for new in [
        "We changed this. Expect it in 30 days at most.",
        "Refunds are paid to your card.\n\nAllow 30 days.",
    ] {
        let result =
            Recheck::new(Document::new(old), Document::new(new)).check(&link("a", old, "30 days"));
        assert_eq!(
            (result.outcome, result.link),
            (Outcome::ContextChanged, Some(link("a", new, "30 days")))
        );
    }
}

#[test]
fn a_span_in_a_tag_of_several_lines_is_followed() {
    let old = "<p title='30\ndays'>Refunds";
    let new = format!("<h1></h1>\n{old}");
    let [before, after] = [old, &new].map(|text| Document::new(text).with_syntax(Syntax::Html));
    assert_eq!(
        Recheck::new(before, after).check(&link("a", old, "30\ndays")).outcome.as_str(),
        "unchanged"
    );
}

#[test]
fn each_governor_is_named_when_it_changes() {
    for (syntax, old, from, to, part) in [
        (Syntax::Markdown, "Free plan\n\nWait 30 days.", "Free", "Paid", Part::Heading),
        (Syntax::Markdown, "Wait 30 days for:\n\n- shoes\n- hats", "hats", "bags", Part::List),
        (Syntax::Markdown, "Wait 30 days†.\n\nAsk.\n\n† In May.", "May", "June", Part::Footnote),
        (
            Syntax::Html,
            "<p>30 days<sup><a href=#n>1</a></sup><p>Ask.<p id=n>In May.",
            "May",
            "June",
            Part::Footnote,
        ),
        (
            Syntax::Markdown,
            "A \"Kit\" is a box.\n\nAsk.\n\nA Kit takes 30 days.",
            "box",
            "bag",
            Part::Definition,
        ),
        (
            Syntax::Markdown,
            "| Logs |\n|-|\n| 30 days |\n\nPer seat.",
            "seat",
            "team",
            Part::Neighbor,
        ),
        (
            Syntax::Html,
            "<h3>A</h3><div><p>$8 for 30 days<h3>Pro</h3></div>",
            "Pro",
            "Max",
            Part::Card,
        ),
        (Syntax::Markdown, "$8 for 30 days\n\nper user", "user", "team", Part::Card),
        (
            Syntax::Markdown,
            "Return items in 30 days.\n\nAsk.",
            "Ask",
            "Sale items cannot be returned",
            Part::Neighbor,
        ),
    ] {
        let new = old.replace(from, to);
        let [before, after] = [old, &new].map(|text| Document::new(text).with_syntax(syntax));
        let result = Recheck::new(before, after).check(&link("a", old, "30 days"));
        assert_eq!((result.outcome, result.part), (Outcome::NearbyChanged, part), "{old}");
    }
}

#[test]
fn the_section_reach_takes_the_whole_section() {
    let old = "# A\n\nWait 30 days.\n\nAsk us.\n\n## B\n\nWe wrap.\n\n# C\n\nWe ship.";
    for (from, is_in_section) in [("Ask", true), ("wrap", true), ("ship", false)] {
        let new = old.replace(from, "Call");
        let is_alert = [AlertOn::Block, AlertOn::Section].map(|reach| {
            let recheck = Recheck::new(Document::new(old), Document::new(&new)).alert_on(reach);
            recheck.check(&link("a", old, "30 days")).is_alert
        });
        assert_eq!(is_alert, [false, is_in_section], "{from}");
    }
}

#[test]
fn only_a_change_of_spelling_is_ignored() {
    for (old, cited, new, expected) in [
        ("Wait 30 days, then ask.", "30 days", "WAIT thirty days then ask.", "unchanged"),
        ("Wait 30 days.\n\nAsk us.", "30 days", "Wait 30 days. Ask us.", "unchanged"),
        ("Send 5 MB now.", "Send", "Send 5 Mb now.", "context-changed"),
        ("Take 10 sick days.", "Take", "Take 10 paid days.", "context-changed"),
        ("Take 1,5 parts.", "Take", "Take 15 parts.", "context-changed"),
        ("2.5 GB is free. Ask us.", "free", "7.5 GB is free. Ask us.", "context-changed"),
    ] {
        assert_eq!(outcome(old, cited, new), expected, "{new}");
    }
}

#[test]
fn an_unlinked_fact_alerts_when_a_sentence_with_its_value_changes() {
    let old = "Return it within 30 days of delivery.\n\nWe wrap gifts.";
    let answer = Answer::new("a", "Return it within 30 days of purchase.");
    let count_alerts = |new: &str, links: &[&Link]| {
        let recheck = Recheck::new(Document::new(old), Document::new(new));
        recheck.check_unlinked(&answer, links).unwrap().len()
    };
    let stored =
        Link { fact_key: "duration:s:2592000".parse().unwrap(), ..link("a", old, "30 days") };
    assert_eq!(count_alerts(&old.replace("30", "14"), &[]), 1);
    assert_eq!(count_alerts(&old.replace("30", "14"), &[&stored]), 0);
    assert_eq!(count_alerts(&old.replace("gifts", "toys"), &[]), 0);
}
