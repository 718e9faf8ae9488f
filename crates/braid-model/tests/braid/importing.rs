use braid_model::import::{Repair, is_beads};

use crate::{case, import};

fn line(more: &str) -> String {
    format!("{{\"id\":\"a\",\"status\":\"open\",{more}}}\n")
}

#[test]
fn comment_ids_are_stable_and_keep_their_order() {
    let ids = ["-5", "0", "9", "9", "10", "99999999", "100000000", "18446744073709551615"];
    let comments = ids.iter().enumerate().map(|(n, id)| format!(r#"{{"id":{id},"text":"{n}"}}"#));
    let given = r#"{"id":"c-00000010","text":"given"}"#.to_owned();
    let comments: Vec<_> = comments.chain([given]).collect();
    let input = line(&format!(r#""title":"t","comments":[{}]"#, comments.join(",")));
    let skein = import(&input).into_skein().unwrap();
    let texts = skein.find("a").unwrap().comments.iter().flatten().map(|(_, c)| c.text.as_str());
    assert_eq!(texts.collect::<Vec<_>>(), ["0", "1", "2", "3", "given", "4", "5", "6", "7"]);
    assert_eq!(import(&input).into_skein().unwrap().to_vec(), skein.to_vec());
}

#[test]
fn of_two_lines_the_later_instant_wins() {
    let winner = |first: &str, second: &str| {
        let lines = [("first", first), ("second", second)]
            .map(|(title, time)| line(&format!(r#""title":"{title}","updated_at":{time}"#)));
        let import = import(lines.concat());
        let dropped = import.repairs()[&Repair::RepeatedId].clone();
        (import.into_skein().unwrap().find("a").unwrap().title.to_string(), dropped)
    };
    let (noon, first, second) =
        (r#""2026-01-01T12:00:00Z""#, ("first".into(), vec![2]), ("second".into(), vec![1]));
    assert_eq!(winner(noon, r#""2026-01-01T13:00:00+02:00""#), first);
    assert_eq!(winner(noon, r#""2026-01-01T14:00:00+02:00""#), second);
    assert_eq!(winner(noon, r#""soon""#), second);
    assert_eq!(winner("null", noon), second);
}

#[test]
fn every_broken_line_is_listed_with_its_place() {
    let good = line(r#""title":"t""#);
    let input =
        format!("<<<<<<< HEAD\n{{\"_schema\":\"x/1\"}}\n{}{good}[1]\n", line(r#""title":7"#));
    let import = import(input);
    let broken: Vec<_> = import.broken().iter().map(ToString::to_string).collect();
    assert_eq!(
        broken,
        [
            "line 1, column 1: found a merge-conflict marker, expected JSON [json/conflict-marker]",
            "line 3, column 35: /title: found a number, expected a string [schema/type]",
            "line 5, column 1: found an array, expected an object [schema/type]",
        ]
    );
    assert_eq!(import.repairs()[&Repair::NotAnIssue], [2]);
    assert_eq!(import.clone().into_skein().unwrap_err().to_string(), broken[0]);
    assert_eq!(import.into_partial_skein().len(), 1);
}

#[test]
fn an_export_needs_no_change() {
    assert!(import(case("edge/10-unicode-escapes/export.jsonl")).repairs().is_empty());
}

#[test]
fn beads_is_told_from_a_faulty_export() {
    let verdict = |text: &str| is_beads(text.lines().map(str::as_bytes));
    let edge = line(r#""title":"t","dependencies":[{"issue_id":"a"}]"#);
    assert!(verdict(&edge) && verdict(&line(r#""title":"t""#).repeat(5)));
    assert!(
        !verdict(&line(r#""title":"t""#)) && !verdict(&line(r#""title":"t","dependencies":[]"#))
    );
    assert!(!verdict(&(edge + &case("edge/08-dangling/export.jsonl"))));
}

#[test]
fn a_member_that_is_dropped_may_hold_anything_and_a_fault_under_a_key_is_placed() {
    let odd = line(r#""title":"t","owner":5,"comments":{"k":{"id":"k","text":"x","issue_id":1}}"#);
    let names = ["comments.issue_id", "owner"].map(|name| Repair::UnknownMember(name.into()));
    assert!(names.iter().all(|name| import(&odd).repairs().contains_key(name)));
    let error = import(odd.replace(r#""x""#, "7")).into_skein().unwrap_err();
    assert_eq!((error.pointer(), error.column()), ("/comments/k/text", Some(82)));
}
