//! Measurements on real pages, which the project may not ship.

use std::fs::read_to_string;

use trueform_core::Value;
use xyntherium::{Answer, Document, Link, LinkType, Part, Recheck, Syntax};

use crate::linker::{create_linker, get_line};
use crate::{cases, link, text};

/// Whether `link` is the one that `label` describes.
fn matches_label(source: &str, answer: &str, link: &Link, label: &Value) -> bool {
    let (span, labelled_text) = (link.answer_span.unwrap(), text(label, "answer"));
    let overlaps = answer.match_indices(labelled_text).any(|(start, _)| {
        start < span.end as usize && (span.start as usize) < start + labelled_text.len()
    });
    let line = Value::from(get_line(source, link) as u64);
    let other_lines = label["also_lines"].as_array();
    overlaps && (label["line"] == line || other_lines.is_some_and(|lines| lines.contains(&line)))
}

/// Conditions, defined terms and the facts of a question are not labelled, so they are not counted.
#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn paraphrased_answers_meet_the_recall_and_precision_targets() {
    let directory = conformance::corpus().join("xyntherium/paraphrase");
    let (mut expected_count, mut made_count, mut correct_count) = (0, 0, 0);
    for group in cases(directory.join("answers.jsonl")).chunk_by(|a, b| a["file"] == b["file"]) {
        let path = directory.join(text(&group[0], "file"));
        let source = read_to_string(&path).unwrap();
        let linker = create_linker(&source, Syntax::of_path(&path));
        for case in group {
            let mut answer = Answer::new(text(case, "id"), text(case, "text"));
            answer.question = case["question"].as_str();
            let linked = linker.link_answer(&answer).unwrap();
            let mut labels: Vec<_> = case["links"].as_array().unwrap().iter().collect();
            expected_count += labels.len();
            for link in &linked.links {
                if link.answer_span.is_none()
                    || matches!(link.link_type, LinkType::Condition | LinkType::DefinedTerm)
                {
                    println!(
                        "unscored {}: {} {}",
                        answer.id,
                        link.fact_key,
                        get_line(&source, link)
                    );
                    continue;
                }
                made_count += 1;
                match labels.iter().position(|it| matches_label(&source, answer.text, link, it)) {
                    Some(index) => {
                        labels.remove(index);
                        correct_count += 1;
                    }
                    None => {
                        println!(
                            "wrong {}: {} {}",
                            answer.id,
                            link.fact_key,
                            get_line(&source, link)
                        );
                    }
                }
            }
            for label in labels {
                let unlinked = linked.unsupported.iter().map(|fact| {
                    (&fact.text, fact.reason, fact.candidate.as_ref().map(|it| (&it.text, it.line)))
                });
                println!("missed {}: {label} {:?}", answer.id, unlinked.collect::<Vec<_>>());
            }
        }
    }
    println!("{correct_count} correct of {made_count} made and {expected_count} expected");
    assert!(expected_count > 0 && correct_count * 100 >= expected_count * 90);
    assert!(correct_count * 100 >= made_count * 97);
}

/// The labels only say whether a span's own paragraph changed. An alert on any other span is right if
/// it shows a changed definition or introduced list, which the markup decides. The rest count as false.
#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn real_revisions_have_no_miss_and_few_false_alarms() {
    for name in ["real", "revisions"] {
        let directory = conformance::corpus().join("xyntherium").join(name);
        let (mut alert_count, mut governed_count, mut quiet_count) = (0, 0, 0);
        let (mut misses, mut false_alarms) = (Vec::new(), Vec::new());
        for group in cases(directory.join("cases.jsonl")).chunk_by(|a, b| a["pair"] == b["pair"]) {
            let [old, new] = ["old", "new"].map(|side| {
                read_to_string(directory.join(format!("{}.{side}.md", text(&group[0], "pair"))))
                    .unwrap()
            });
            let source = Document::new(&old);
            let recheck = Recheck::new(source.clone(), Document::new(&new));
            for case in group {
                let get_offset = |name: &str| case[name].to_string().parse().unwrap();
                let span = source.span(get_offset("start")..get_offset("end")).ok();
                let result = recheck.check(&Link { span, ..link("a", "x", "x") });
                let description = format!("{case} {:?}: {:?}", result.part, result.mark_changes());
                match (case["alert"] == Value::from(true), result.is_alert) {
                    (true, true) => alert_count += 1,
                    (true, false) => misses.push(description),
                    (false, true) if matches!(result.part, Part::Definition | Part::List) => {
                        assert_ne!(result.before, result.after, "{description}");
                        governed_count += 1;
                    }
                    (false, true) => false_alarms.push(description),
                    (false, false) => quiet_count += 1,
                }
            }
        }
        println!(
            "{name}: {alert_count} alerts, {governed_count} by a governor, {quiet_count} quiet, and {false_alarms:#?} {misses:#?}"
        );
        assert!(alert_count > 0 && misses.is_empty(), "{misses:#?}");
        assert!(false_alarms.len() * 50 < quiet_count + false_alarms.len());
    }
}
