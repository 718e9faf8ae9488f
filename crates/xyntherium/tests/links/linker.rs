//! Which links an answer gets.

use trueform_core::Value;
use unicode_segmentation::UnicodeSegmentation;
use xyntherium::{
    Answer, ApprovalError, Document, Link, LinkType, Linker, Reason, Record, Syntax, Unit,
};

use crate::{cases, text};

/// Its offsets are bytes.
pub(crate) fn create_linker(source: &str, syntax: Syntax) -> Linker<'_> {
    let source = Document::with_unit(source, Unit::Bytes).with_syntax(syntax);
    Linker::new("s".parse().unwrap(), source, "2026-03-10T09:00:00Z".parse().unwrap())
}

fn start(link: &Link) -> usize {
    link.span.unwrap().start as usize
}

pub(crate) fn get_line(source: &str, link: &Link) -> usize {
    source[..start(link)].matches('\n').count() + 1
}

fn in_answer<'a>(answer: &'a str, link: &Link) -> &'a str {
    link.answer_span.map(|span| &answer[span.start as usize..span.end as usize]).unwrap()
}

/// For each link the line that it cites, and then the reason for each unlinked fact.
fn link_lines(linker: &Linker<'_>, answer: &str) -> (Vec<usize>, Vec<Reason>) {
    let linked = linker.link("a", answer).unwrap();
    let lines = linked.links.iter().map(|link| get_line(linker.source().text(), link));
    (lines.collect(), linked.unsupported.iter().map(|it| it.reason).collect())
}

#[test]
fn labelled_answers_get_their_links_and_no_others() {
    let source = include_str!("../cases/source.md");
    let linker = create_linker(source, Syntax::Markdown);
    for case in cases("tests/cases/answers.jsonl") {
        let answer = text(&case, "text");
        let mut links = linker.link(text(&case, "id"), answer).unwrap().links;
        assert!(links.iter().all(|link| link.check().is_empty()), "{answer}");
        links.retain(|link| link.link_type != LinkType::DefinedTerm);
        let expected = case["links"].as_array().unwrap();
        assert_eq!(links.len(), expected.len(), "{answer}");
        for (link, expected) in links.iter().zip(expected) {
            assert!(in_answer(answer, link).starts_with(text(expected, "answer")), "{answer}");
            assert_eq!(link.verify(linker.source()), Ok(text(expected, "source")));
            assert_eq!(Value::from(get_line(source, link) as u64), expected["line"], "{answer}");
        }
    }
}

const HOSTING: &str = "# Hosting agreement
## Starter plan
Backups are kept for 14 days.
## Business plan
Backups are kept for 90 days.
## Billing
Invoices are due in 14 days, and late invoices bear interest of 2% per month.

| Region | Setup fee | Monthly fee |
|---|---|---|
| Europe | $20 | $50 |
| Asia | $50 | $70 |

Migration takes 3 to 5 days. A team has at least 10 seats.
";

#[test]
fn the_words_around_a_value_decide() {
    let linker = create_linker(HOSTING, Syntax::Markdown);
    let rejected = |reason| (vec![], vec![reason]);
    for (answer, expected) in [
        ("On the Starter plan we keep backups for two weeks.", (vec![3], vec![])),
        ("An invoice is due after fourteen days.", (vec![7], vec![])),
        ("The setup fee in Asia is 50 dollars.", (vec![12], vec![])),
        ("Europe has a monthly fee of $50.", (vec![11], vec![])),
        ("Migration takes between three and five days.", (vec![14, 14], vec![])),
        ("Expect the move to take up to 5 days for a migration.", (vec![14], vec![])),
        ("On the Business plan, backups are kept for 14 days.", rejected(Reason::OtherValue)),
        ("The setup fee in Europe is $50.", rejected(Reason::OtherValue)),
        ("Late invoices bear interest of 2% per year.", rejected(Reason::OtherPeriod)),
        ("A team has at most 10 seats.", rejected(Reason::OtherBound)),
        ("Passwords expire after 90 days.", rejected(Reason::OtherSubject)),
        (
            "Invoices are due in 14 days, and vouchers expire in 14 days.",
            (vec![7], vec![Reason::OtherSubject]),
        ),
        ("Backups are kept for three months.", rejected(Reason::OtherValue)),
        ("Invoices are due in 14 business days.", rejected(Reason::OtherUnit)),
        ("Calls are answered in 7 minutes.", rejected(Reason::NotStated)),
    ] {
        assert_eq!(link_lines(&linker, answer), expected, "{answer}");
    }
}

#[test]
fn every_labelled_pair_has_its_verdict() {
    let failures = cases("tests/cases/pairs.jsonl").into_iter().filter(|case| {
        let linker = create_linker(text(case, "source"), Syntax::Markdown);
        let linked = linker.link("a", text(case, "answer")).unwrap();
        let expects_link = case["links"] == Value::from(true);
        (linked.links.is_empty(), linked.unsupported.is_empty()) != (!expects_link, expects_link)
    });
    assert_eq!(failures.map(|case| case.to_string()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_span_in_html_is_of_the_text_as_it_is() {
    let linker =
        create_linker("<p>A trial lasts <b>30</b>&nbsp;days.<del>It costs $5.</del>", Syntax::Html);
    let linked = linker.link("a", "The trial lasts **30 days** and costs $5.").unwrap();
    assert_eq!(linked.links[0].verify(linker.source()), Ok("30</b>&nbsp;days"));
    assert_eq!((linked.links.len(), linked.unsupported[0].reason), (1, Reason::NotStated));
}

#[test]
fn a_defined_term_is_linked_to_its_definition() {
    let source = "“Business Day” means a weekday.\n\nWe run a shop (the \"Service\") with good service.\n\n\
                  ## Definitions\n\n- **Gift card**: a prepaid card\n\nThey say \"hello\" there.";
    let linker = create_linker(source, Syntax::Markdown);
    let terms = |answer| {
        let links = linker.link("a", answer).unwrap().links;
        links
            .iter()
            .map(|link| format!("{} {}", link.fact_key, get_line(source, link)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        terms("The Service sells gift cards on business days."),
        ["term:service 3", "term:gift card 7", "term:business day 1"]
    );
    assert_eq!(terms("Say hello to customer service."), [""; 0]);
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn the_sentences_of_real_policies_are_linked_back() {
    let words = |text: &str| text.unicode_words().collect::<String>().to_lowercase();
    let (mut all, mut lost) = (0, Vec::new());
    for file in std::fs::read_dir(conformance::corpus().join("xyntherium/real")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let source = std::fs::read_to_string(path).unwrap();
        let linker = create_linker(&source, Syntax::Markdown);
        let sentences: Vec<_> = source.split_sentence_bound_indices().collect();
        let sentence_of =
            |link: &Link| sentences[sentences.partition_point(|it| it.0 <= start(link)) - 1].1;
        for &(at, sentence) in &sentences {
            let span = linker.source().span(at as u64..(at + sentence.len()) as u64).unwrap();
            if linker.source().values(&span).unwrap().is_empty() {
                continue;
            }
            let mut linked = linker.link("a", sentence.trim()).unwrap();
            linked
                .links
                .retain(|link| !matches!(link.link_type, LinkType::DefinedTerm | LinkType::Entity));
            all += 1;
            if linked.links.is_empty()
                || !linked.unsupported.is_empty()
                || linked.links.iter().any(|link| words(sentence_of(link)) != words(sentence))
            {
                lost.push(format!("{sentence}: {} {:?}", linked.links.len(), linked.unsupported));
            }
        }
    }
    println!("{} of {all} sentences are linked back", all - lost.len());
    assert!(all > 0 && lost.len() * 20 <= all, "{} of {all}: {lost:#?}", lost.len());
}

#[test]
fn a_near_miss_gets_no_link() {
    for (source, right, wrong) in [
        (
            "The lease begins on May 1 and ends on June 9.",
            "The lease ends on June 9.",
            "The lease ends on May 1.",
        ),
        (
            "We pay 80% of premiums for staff and 50% for children.",
            "For children we pay 50% of premiums.",
            "We pay 80% of premiums for children.",
        ),
        (
            "Full-time staff get:\n\n- Sick leave: 10 days\n\nPart-time staff get 5 sick days.",
            "Full-time staff get 10 sick days.",
            "Part-time staff get 10 days of sick leave.",
        ),
        (
            "Tenant may end it on 60 days' notice. Landlord may end it on 90 days' notice.",
            "The landlord must give 90 days' notice.",
            "The tenant must give the landlord 90 days' notice.",
        ),
        (
            "Laptops must be returned within 48 hours. Badges are returned at once, in 1 hour.",
            "Return laptops in two days.",
            "Badges must be returned within 48 hours.",
        ),
        (
            "Guests may not stay longer than 10 days.",
            "Guests may stay up to 10 days.",
            "Guests must stay at least 10 days.",
        ),
        (
            "| | Team |\n|-|-|\n| Monthly price | $49 |",
            "Team costs $49 a month.",
            "Team costs $49 per year.",
        ),
        (
            "Support is $10 per user. Storage is $4 per team.",
            "Support costs $10 per user.",
            "Support is $10 per team.",
        ),
    ] {
        let linker = create_linker(source, Syntax::Markdown);
        assert_eq!(
            [right, wrong].map(|answer| link_lines(&linker, answer).0.len()),
            [1, 0],
            "{source}"
        );
    }
}

/// The key, the cited text and the presence of an `answer_span`, for each link.
fn describe_links(source: &str, answer: Answer<'_>) -> Vec<String> {
    let linker = create_linker(source, Syntax::Markdown);
    let links = linker.link_answer(&answer).unwrap().links;
    let describe = |link: &Link| {
        assert_eq!(link.check(), []);
        let origin = if link.answer_span.is_some() { "" } else { " (question)" };
        format!(
            "{} {}{origin} = {}",
            link.link_type,
            link.fact_key,
            link.verify(linker.source()).unwrap()
        )
    };
    links.iter().map(describe).collect()
}

#[test]
fn each_kind_of_fact_gets_a_link() {
    for (source, answer, expected) in [
        ("We close at 5:30 p.m. daily.", "We close at 17:30.", "numeric time:17:30 = 5:30 p.m."),
        ("We are open 9-5pm.", "We open at 9am.", "numeric time:09:00 = 9"),
        (
            "Write to Help@example.com.",
            "Mail help@example.com.",
            "entity entity:email:help@example.com = Help@example.com",
        ),
        (
            "See [prices](https://example.com/p/).",
            "See example.com/p",
            "entity entity:url:example.com/p = https://example.com/p/",
        ),
        (
            "Ask [us].\n\n[us]: https://example.com",
            "See example.com",
            "entity entity:url:example.com = https://example.com",
        ),
        (
            "Call (555) 010-0199.",
            "Call 1-555-010-0199.",
            "entity entity:phone:5550100199 = (555) 010-0199",
        ),
        (
            "Visit 88 Market Street today.",
            "Visit 88 Market St",
            "entity entity:address:88 market = 88 Market Street",
        ),
        (
            "Cards are charged by Acme Payments.",
            "We use Acme Payments.",
            "entity entity:name:acme payments = Acme Payments",
        ),
        (
            "We do not ship abroad.",
            "We never ship abroad.",
            "condition condition:we do not ship abroad = We do not ship abroad.",
        ),
        (
            "Sales end on March 1, 2026.",
            "Sales end on 1 March.",
            "numeric date:2026-03-01 = March 1, 2026",
        ),
    ] {
        assert_eq!(describe_links(source, Answer::new("a", answer)), [expected]);
    }
}

#[test]
fn a_question_supplies_the_subject_and_its_own_values() {
    let source = "Shoes are repaired in 5 days.\n\nHats are repaired in 9 days.";
    let ask =
        |question, text| describe_links(source, Answer::new("a", text).with_question(question));
    assert_eq!(
        ask("How long for hats?", "9 days."),
        ["duration_anchor duration:s:777600 = 9 days"]
    );
    assert_eq!(ask("How long for shoes?", "9 days."), [""; 0]);
    assert_eq!(
        ask("Are hats repaired in 9 days?", "Yes."),
        ["duration_anchor duration:s:777600 (question) = 9 days"]
    );
}

#[test]
fn an_unlinked_fact_has_its_reason_and_candidate() {
    for (source, answer, reason, candidate) in [
        (
            "Return it within 30 days of delivery.",
            "Return it within 30 days of purchase.",
            Reason::OtherAnchor,
            "30 days",
        ),
        (
            "Cancel 30 days before renewal.",
            "Cancel 30 days after renewal.",
            Reason::OtherDirection,
            "30 days",
        ),
        (
            "Orders over $50 ship free.",
            "Orders under $50 get free delivery.",
            Reason::OtherBound,
            "$50",
        ),
        (
            "We do not ship abroad.",
            "We ship abroad.",
            Reason::OtherPolarity,
            "We do not ship abroad.",
        ),
        (
            "You may not:\n\n- resell 10 copies",
            "You may resell 10 copies.",
            Reason::OtherPolarity,
            "10 copies",
        ),
        (
            "## Team\n\nSeats cost $8.\n\n## Scale\n\nAsk us.",
            "On Scale, seats cost $8.",
            Reason::OtherSubject,
            "$8",
        ),
    ] {
        let linked = create_linker(source, Syntax::Markdown).link("a", answer).unwrap();
        let unlinked: Vec<_> = linked
            .unsupported
            .iter()
            .map(|it| (it.reason, it.candidate.as_ref().map(|it| &*it.text)))
            .collect();
        assert_eq!(
            (linked.links.len(), unlinked),
            (0, vec![(reason, Some(candidate))]),
            "{answer}"
        );
    }
    let linker = create_linker(HOSTING, Syntax::Markdown);
    assert!(linker.link("a", "Happy to help!").unwrap().has_nothing_to_watch);
    assert!(!linker.link("a", "It costs $3.").unwrap().has_nothing_to_watch);
}

#[test]
fn an_approved_quotation_must_identify_one_passage() {
    let linker =
        create_linker("We **never** sell\n“data”.\n\nAsk us.\n\nAsk us.\n", Syntax::Markdown);
    let approve = |quotation, line| {
        let link = linker.approve(&"a".parse().unwrap(), quotation, line)?;
        assert_eq!((link.link_type, link.check()), (LinkType::Approved, Vec::new()));
        Ok((get_line(linker.source().text(), &link), link.verify(linker.source()).unwrap()))
    };
    assert_eq!(approve("We never sell \"data\"", None), Ok((1, "We **never** sell\n“data”")));
    assert_eq!(approve("Ask us.", Some(6)), Ok((6, "Ask us.")));
    assert_eq!(approve("Ask us.", None), Err(ApprovalError::Ambiguous(vec![4, 6])));
    assert_eq!(approve("Ask us.", Some(1)), Err(ApprovalError::NotOnLine(1)));
    assert_eq!(approve(" ", None), Err(ApprovalError::NotFound));
}

#[test]
fn links_stored_by_a_release_still_verify() {
    let source = Document::new(include_str!("../cases/source.md"));
    let stored = include_str!("../cases/stored-links.jsonl");
    let links: Vec<_> = Link::read_lines(stored.as_bytes()).map(Result::unwrap).collect();
    assert!(links.len() > 10);
    for link in links {
        assert_eq!((link.verify(&source).err(), link.check()), (None, Vec::new()), "{link:?}");
    }
}

#[test]
fn the_other_values_of_a_sentence_identify_its_subject() {
    let source =
        "From May 1 to May 6, 2026, the fee is 25%.\n\nFrom May 7 to May 12, 2026, the fee is 50%.";
    let linker = create_linker(source, Syntax::Markdown);
    assert_eq!(
        link_lines(&linker, "Between May 7 and May 12, the fee is 25%."),
        (vec![3, 3], vec![Reason::OtherValue])
    );
}
