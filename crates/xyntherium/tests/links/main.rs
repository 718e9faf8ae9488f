//! xyntherium makes links, and never gives a false all-clear.

mod corpus;
mod facts;
mod linker;
mod properties;
mod qualifiers;
mod recheck;
mod references;

use trueform_core::Value;
use xyntherium::{
    AnswerSpan, Document, Fact, Index, Link, LinkType, Method, Record, SpanError, Unit,
};

/// The records of a file of JSON Lines.
fn cases(path: impl AsRef<std::path::Path>) -> Vec<Value> {
    std::fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

fn text<'a>(case: &'a Value, name: &str) -> &'a str {
    case[name].as_str().unwrap()
}

fn link(answer: &str, source: &str, cited: &str) -> Link {
    let source = Document::new(source);
    let span = source.span(source.find(cited).unwrap()).unwrap();
    Link::confirmed(answer, "s", Fact::Term(cited), LinkType::Numeric, span, Default::default())
        .unwrap()
}

#[test]
fn offsets_count_the_unit_that_is_named() {
    let text = "é🥾x".repeat(50);
    for (unit, start) in [(Unit::Utf16, 199), (Unit::CodePoints, 149), (Unit::Bytes, 349)] {
        let source = Document::with_unit(&text, unit);
        assert_eq!(source.verify(&source.span(start..start + 1).unwrap()), Ok("x"));
        assert_eq!(source.span(start..start + 2), Err(SpanError::OutOfRange(start + 2)));
    }
    assert_eq!(Document::new(&text).span(0..2), Err(SpanError::InsideCharacter(2)));
}

#[test]
fn each_rule_has_a_link_that_trips_it() {
    let good = link("a", "It takes 30 days.", "30 days");
    let suggestion = Link::suggestion("a", "s", LinkType::Entity, Default::default()).unwrap();
    let codes = |link: Link| {
        link.check()
            .iter()
            .map(|f| format!("{} {}", f.severity, f.code))
            .collect::<Vec<_>>()
            .join(",")
    };
    assert_eq!(codes(good.clone()) + &codes(suggestion.clone()), "");
    assert_eq!(
        codes(Link { answer_span: Some(AnswerSpan::new(2, 1)), ..good.clone() }),
        "error xyntherium/reversed-span"
    );
    assert_eq!(
        codes(Link { answer_span: Some(AnswerSpan::new(1, 1)), ..good.clone() }),
        "warning xyntherium/empty-span"
    );
    assert_eq!(
        codes(Link { span: good.span, ..suggestion }),
        "error xyntherium/suggestion-with-span"
    );
    assert_eq!(codes(Link { span: None, ..good.clone() }), "warning xyntherium/no-span");
    assert_eq!(codes(Link { method: Method::Approved, ..good }), "warning xyntherium/combination");
}

#[test]
fn the_index_leads_from_facts_to_answers_and_back() {
    let links = [link("b", "x y", "x"), link("a", "x y", "y"), link("a", "x y", "x")];
    let index = Index::new(&links);
    assert_eq!(index.answers("s", Some(Fact::Term("x"))), ["a", "b"].into());
    assert_eq!(index.answers("s", Some(Fact::Term("y"))), ["a"].into());
    assert_eq!(index.of_answer("a"), [&links[2], &links[1]]);
    assert!(index.to_source("other").is_empty());
}

#[test]
fn any_fact_key_prints_as_it_was_read() {
    for key in
        ["duration:s:60", "duration:s:060", "duration:s:+6", "term:", "term:a:b", "suggested", "x"]
    {
        assert_eq!(Fact::from(key).to_string(), key);
    }
}

#[test]
fn only_whole_words_and_numbers_are_found() {
    let text =
        Document::new("130 days, 1,030 days, 2.30 days, twenty-five, can't; 30 days, five, can");
    let start = |needle| text.find(needle).map(|found| found.start);
    assert_eq!([start("30 days"), start("five"), start("can")], [Some(53), Some(62), Some(68)]);
    assert_eq!([start("day"), start("")], [None, None]);
    assert_eq!(Document::new("退款需要三十天。").find("三十天"), Some(4..7));
}

#[test]
fn a_span_that_states_another_value_does_not_verify() {
    let text = "Pay $5 within thirty (30) days, or in 30 Tage.";
    let verify = |key: &str, cited| {
        Link { fact_key: key.parse().unwrap(), ..link("a", text, cited) }
            .verify(&Document::new(text))
            .err()
    };
    for (key, cited) in [
        ("duration:s:60", "thirty (30) days"),
        ("duration:month:1", "thirty (30) days"),
        ("duration:s:60", "Pay $5 within thirty (30) days"),
        ("duration:s:5", "$5"),
        ("money:eur:5", "$5"),
    ] {
        assert_eq!(verify(key, cited), Some(SpanError::OtherValue), "{key} on {cited}");
    }
    for (key, cited) in [
        ("duration:s:2592000", "thirty (30) days"),
        ("duration:s:2592000", "Pay $5 within thirty (30) days"),
        // We cannot read the text, or do not know what the key means.
        ("duration:s:2592000", "30 Tage"),
        ("amount:USD:6", "$5"),
    ] {
        assert_eq!(verify(key, cited), None, "{key} on {cited}");
    }
}
