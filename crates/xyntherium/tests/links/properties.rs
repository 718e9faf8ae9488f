//! The recheck, under random edits to text that has emoji and CJK.

use conformance::check;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use xyntherium::{
    AlertOn, Answer, Document, Fact, Link, LinkType, Outcome, Recheck, Record, Syntax,
};

/// Few enough that sentences often repeat, which is what misleads a diff.
const WORDS: &[&str] =
    &["refunds", "within", "not", "30", "130", "days", "🥾", "退款", "三十天内", "👩‍👩‍👧", "café"];

type Paragraphs = Vec<Vec<Vec<&'static str>>>;

fn paragraphs() -> impl Strategy<Value = Paragraphs> {
    vec(vec(vec(select(WORDS), 1..6), 1..4), 1..5)
}

fn text(paragraphs: &[Vec<Vec<&str>>]) -> String {
    let sentence = |words: &Vec<&str>| format!("Rule {} applies.", words.join(" "));
    paragraphs
        .iter()
        .map(|all| all.iter().map(sentence).collect::<Vec<_>>().join(" ") + "\n\n")
        .collect()
}

/// A link to the first word of one sentence.
fn link(all: &Paragraphs, paragraph: usize, sentence: usize) -> Link {
    let mut before = all[..=paragraph].to_vec();
    before[paragraph].truncate(sentence + 1);
    let start = text(&before).rfind("Rule ").unwrap() + "Rule ".len();
    let whole = text(all);
    let source = Document::new(&whole);
    let span = source
        .span(source.offsets(start..start + all[paragraph][sentence][0].len()).unwrap())
        .unwrap();
    Link::confirmed("a", "s", Fact::Term("t"), LinkType::Entity, span, Default::default()).unwrap()
}

fn recheck(link: &Link, old: &str, new: &str) -> Outcome {
    let outcome = Recheck::new(Document::new(old), Document::new(new)).check(link).outcome;
    if let Outcome::Unchanged(moved) = &outcome {
        assert_eq!(moved.verify(&Document::new(new)), link.verify(&Document::new(old)));
    }
    outcome
}

#[test]
fn an_edit_inside_the_sentence_always_alerts() {
    check(
        (paragraphs(), any::<[Index; 3]>(), select(WORDS), 0..3),
        |(old, [p, s, w], word, kind)| {
            let (p, mut new) = (p.index(old.len()), old.clone());
            let s = s.index(old[p].len());
            let words = &mut new[p][s];
            let at = w.index(words.len());
            match kind {
                0 if words[at] != word => words[at] = word,
                1 if words.len() > 1 => _ = words.remove(at),
                _ => words.insert(at, word),
            }
            assert!(recheck(&link(&old, p, s), &text(&old), &text(&new)).is_alert());
        },
    );
}

#[test]
fn an_edit_in_another_paragraph_never_alerts() {
    check(
        (paragraphs(), paragraphs(), any::<[Index; 3]>(), any::<bool>()),
        |(old, mut others, [p, s, q], replaces)| {
            // A negation could make a paragraph limit its neighbor.
            let mut old = old;
            for word in old.iter_mut().chain(&mut others).flatten().flatten() {
                *word = if *word == "not" { "also" } else { word };
            }
            let (p, q, mut new) = (p.index(old.len()), q.index(old.len()), old.clone());
            if replaces && p != q {
                new[q] = others.remove(0);
            } else {
                new.insert(q, others.remove(0));
            }
            let link = link(&old, p, s.index(old[p].len()));
            assert_eq!(recheck(&link, &text(&old), &text(&new)).as_str(), "unchanged");
        },
    );
}

#[test]
fn wrapping_and_line_ends_never_alert() {
    check(
        (paragraphs(), any::<[Index; 2]>(), 2..9_usize, select(&["\n", "\r\n"][..])),
        |(old, [p, s], every, end)| {
            let p = p.index(old.len());
            let old_text = text(&old);
            let words = old_text.split(' ').enumerate();
            let wrapped: String = words
                .flat_map(|(at, word)| [word, if at % every == 0 { "\n" } else { " " }])
                .collect();
            let link = link(&old, p, s.index(old[p].len()));
            assert_eq!(
                recheck(&link, &old_text, &wrapped.replace('\n', end)).as_str(),
                "unchanged"
            );
        },
    );
}

#[test]
fn links_match_their_source() {
    check(xyntherium::strategy::source_and_links(), |(text, links)| {
        for link in links {
            assert_eq!(link.check(), []);
            assert_eq!(link.verify(&Document::new(&text)).is_ok(), link.is_confirmed());
        }
    });
}

/// Pieces of markup and of facts, which combine into malformed structures.
const FRAGMENTS: &str = "\n\n~\n~\n- ~\n# ~\n> ~ | ~\n|-|-|\n~**~<div>~</div>~<td>~<tr>~<li>~<h2>~</h2>~\
    <sup>~<p id=n>~<a href=#n>~<img alt=no>~[^1]~\n[^1]: ~[a](http://a.com)~†~. ~, ~: ~ and ~ not ~ This ~\
    $8~ 30 days~ 5 seats~ 5pm~ a@b.com~ per user~ or older~ Acme Corp~ \"Kit\" means ~ Kit~ ship~退款~é";

#[test]
fn arbitrary_markup_gives_links_that_verify_and_recheck() {
    let fragments: Vec<_> = FRAGMENTS.split('~').collect();
    let text = || vec(select(fragments.clone()), 0..24).prop_map(|parts| parts.concat());
    let syntax = select(&[Syntax::Markdown, Syntax::Html, Syntax::Text][..]);
    // Each case makes and rechecks many links, so fewer are run than `check` would.
    proptest!(ProptestConfig { cases: 96, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() }, |(source in text(), other in text(), syntax in syntax)| {
        let linker = crate::linker::create_linker(&source, syntax);
        let answers = [Answer::new("a", &source), Answer::new("a", &other).with_question(&source)];
        let links = answers.map(|answer| linker.link_answer(&answer).unwrap().links).concat();
        for new in [source.clone(), source.to_uppercase().replace(',', ""), other.clone() + &source]
        {
            let new_version =
                Document::with_unit(&new, xyntherium::Unit::Bytes).with_syntax(syntax);
            let recheck = Recheck::new(linker.source().clone(), new_version.clone())
                .alert_on(AlertOn::Section);
            for link in &links {
                assert_eq!(link.verify(linker.source()).err(), None);
                let result = recheck.check(link);
                assert!(new != source || !result.is_alert);
                assert!(
                    result
                        .link
                        .is_none_or(|moved| new_version.verify(&moved.span.unwrap()).is_ok())
                );
            }
            assert!(recheck.check_unlinked(&answers[1], &[]).unwrap().is_empty() || new != source);
        }
    });
}
