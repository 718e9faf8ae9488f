//! A beads file is answered by beads' rules, and checked.

use std::fs;

use braid_model::beads::{Ledger, Line};
use braid_model::import::Repair;
use braid_model::{
    Filter, Kind, Limits, Reason, Record, Status, Statuses, Tracker, TrackerFile, Warning,
};
use conformance::corpus;

use crate::{case, ids, import, now};

pub(crate) fn tracker(text: &str) -> Tracker {
    let mut tracker = Tracker::new(Kind::Beads);
    for (line, number) in text.lines().zip(1..) {
        tracker.add(line.as_bytes(), number, Limits::DEFAULT).unwrap();
    }
    tracker
}

/// A line with more members, and edges like `blocks:a`.
pub(crate) fn issue(id: &str, more: &str, edges: &[&str]) -> String {
    let edge = |edge: &&str| {
        let (type_, target) = edge.split_once(':').unwrap();
        let (type_, metadata) = match type_ {
            "any" => ("waits-for", r#","metadata":"{\"gate\": \"any-children\"}""#),
            "also" => ("waits-for", r#","metadata":"{\"also_blocks\":true}""#),
            _ => (type_, ""),
        };
        format!(r#"{{"issue_id":"{id}","depends_on_id":"{target}","type":"{type_}"{metadata}}}"#)
    };
    let edges = edges.iter().map(edge).collect::<Vec<_>>().join(",");
    let comma = if more.is_empty() { "" } else { "," };
    format!("{{\"id\":\"{id}\",\"title\":\"t\"{comma}{more},\"dependencies\":[{edges}]}}\n")
}

fn ready(text: &str) -> String {
    let tracker = tracker(text);
    let at = "2026-06-01T00:00:00Z".parse().unwrap();
    let ready = tracker.ready(&Filter::default(), at);
    for strand in tracker.skein().iter() {
        assert_eq!(tracker.reasons(strand, at).is_empty(), ready.contains(&strand));
    }
    assert_eq!(tracker.skein().ready(at), ready);
    ids(ready)
}

fn blocked(text: &str) -> String {
    ids(tracker(text).blocked(&Filter::default(), now()).iter().map(|blocked| blocked.strand))
}

#[test]
fn the_cases_that_braids_rules_get_wrong() {
    for (name, expected) in [
        ("deferred", "gd-2"),
        ("blocked-epic", "gd-1"),
        ("gates", "k x"),
        ("deleted-later", ""),
        ("priority-with-point", "a-1"),
    ] {
        let text = case(&format!("beads/{name}.jsonl"));
        assert_eq!(ready(&text), expected, "{name}");
        let is_an_export_too = matches!(name, "deleted-later" | "priority-with-point");
        let kind = Kind::of_records(text.lines().map(str::as_bytes));
        assert_eq!(kind == Kind::Braid, is_an_export_too, "{name}");
    }
    assert!(import(case("beads/deleted-later.jsonl")).into_skein().unwrap().is_empty());
    let broken = case("beads/broken-blocker.jsonl");
    assert_eq!(import(&broken).into_skein().unwrap_err().pointer(), "/priority");
    let first = broken.lines().next().unwrap().as_bytes();
    let error = Tracker::new(Kind::Beads).add(first, 7, Limits::DEFAULT).unwrap_err();
    assert_eq!((error.line(), error.pointer()), (Some(7), "/priority"));
}

#[test]
fn what_is_not_ready_by_itself() {
    for more in [
        r#""status":"in_progress""#,
        r#""status":"deferred""#,
        r#""status":"deferred","defer_until":"2030-01-01T00:00:00Z""#,
        r#""status":"completed""#,
        r#""pinned":true"#,
        r#""ephemeral":1"#,
        r#""wisp":true"#,
        r#""issue_type":"merge-request""#,
        r#""defer_until":"2026-06-01T00:00:00.000000001Z""#,
        r#""_type":"memory""#,
    ] {
        assert_eq!(ready(&issue("a", more, &[])), "", "{more}");
    }
    let more = r#""status":"","pinned":0,"defer_until":"2026-06-01T02:00:00+02:00","_type":"x""#;
    assert_eq!(ready(&issue("a", more, &["blocks:gone", "related:external:p:q", "blocks:"])), "a");

    let gates = Filter { issue_type: "gate".parse().ok(), ..Filter::default() };
    assert_eq!(ids(tracker(&issue("a", r#""issue_type":"gate""#, &[])).ready(&gates, now())), "a");
}

#[test]
fn the_order_is_priority_then_the_oldest_instant_then_id() {
    let lines = [
        ("a", r#""priority":1,"created_at":"2026-01-01T12:00:00+05:00""#),
        ("b", r#""priority":1,"created_at":"2026-01-01T08:00:00Z""#),
        ("c", r#""priority":1,"created_at":"2026-01-01T07:00:00Z""#),
        ("d", r#""priority":null"#),
    ];
    let join_lines = |edges| lines.map(|(id, more)| issue(id, more, edges)).concat();
    assert_eq!(ready(&join_lines(&[])), "d a c b");
    assert_eq!(blocked(&join_lines(&["blocks:external:p:q"])), "d b a c");
}

/// Returns open issues from entries like `a blocks:b parent-child:c`.
pub(crate) fn format_issues(entries: &[&str]) -> String {
    let format_entry = |entry: &&str| {
        let words: Vec<_> = entry.split(' ').collect();
        issue(words[0], "", &words[1..])
    };
    entries.iter().map(format_entry).collect()
}

/// Returns the members of each cycle, after checking that the ledger reports as many.
fn list_cycles(text: &str) -> Vec<String> {
    let mut ledger = Ledger::new();
    text.lines().for_each(|line| ledger.add(line.parse::<Line>().unwrap(), ()));
    let findings = ledger.findings();
    let tracker = tracker(text);
    let cycles = tracker.skein().cycles();
    assert_eq!(findings.iter().filter(|((), it)| it.code == "beads/cycle").count(), cycles.len());
    cycles.iter().map(|it| it.members.iter().map(|id| id.as_str()).collect()).collect()
}

#[test]
fn a_deferred_issue_is_open_after_defer_until_and_hides_its_children_before() {
    let format_family = |more| issue("a", more, &[]) + &format_issues(&["b parent-child:a"]);
    assert_eq!(ready(&format_family(r#""status":"deferred""#)), "");
    let expired = format_family(r#""status":"deferred","defer_until":"2026-06-01T00:00:00Z""#);
    assert_eq!(ready(&expired), "a b");
    let open = Filter { statuses: Statuses::Only(Status::Open), ..Filter::default() };
    assert_eq!(ids(tracker(&expired).ready(&open, now())), "a b");
}

#[test]
fn only_a_blocks_edge_to_an_external_target_blocks() {
    let text = format_issues(&[
        "a blocks:external:p:q",
        "b parent-child:a",
        "c conditional-blocks:external:p:q",
        "d blocks:external/p/q",
    ]);
    assert_eq!([blocked(&text), ready(&text)], ["a b", "c d"]);
    let tracker = tracker(&text);
    let reasons = tracker.reasons(tracker.find("a").unwrap(), now());
    assert_eq!(
        serde_json::to_string(&reasons).unwrap(),
        r#"[{"reason":"external-blocker","issue":"external:p:q"}]"#
    );
    let json = serde_json::to_value(tracker.skein().blocked(now())).unwrap();
    assert_eq!((&json[0]["id"], &json[0]["blocked_by"][0]), (&"a".into(), &"external:p:q".into()));
}

#[test]
fn also_blocks_waits_for_the_target_and_its_children() {
    let waiter = format_issues(&["w also:s"]);
    let closed = waiter.clone() + &issue("s", r#""status":"closed""#, &[]);
    assert_eq!(blocked(&(waiter + &format_issues(&["s"]))), "w");
    assert_eq!(blocked(&closed), "");
    assert_eq!(blocked(&(closed + &format_issues(&["k parent-child:s"]))), "w");
    assert_eq!(list_cycles(&format_issues(&["a also:b", "b blocks:a"])), ["ab"]);
}

#[test]
fn a_parent_that_waits_for_a_descendant_within_four_levels_does_not_block_its_children() {
    let format_chain = |root| {
        let children = ["b parent-child:a", "c parent-child:b", "d parent-child:c"];
        format_issues(
            &[&[root, "e parent-child:d", "f parent-child:e", "x"], &children[..]].concat(),
        )
    };
    for root in ["a blocks:b", "a conditional-blocks:e", "a waits-for:a", "a waits-for:b"] {
        let text = format_chain(root);
        assert_eq!((blocked(&text), list_cycles(&text)), ("a".into(), vec![]), "{root}");
    }
    let too_deep = format_chain("a blocks:f");
    assert_eq!((ready(&too_deep), list_cycles(&too_deep)), ("x".into(), vec!["abcdef".into()]));

    let mixed = format_chain("a blocks:b blocks:x");
    assert_eq!((ready(&mixed), list_cycles(&mixed)), ("x".into(), vec![]));
    let tracker = tracker(&mixed);
    assert_eq!(ids(tracker.transitive_blockers(tracker.find("c").unwrap())), "x");

    let nested = ["a blocks:x", "b parent-child:a blocks:c", "c parent-child:b", "x"];
    assert_eq!(blocked(&format_issues(&nested)), "a b c");
}

#[test]
fn a_cycle_through_a_parent_needs_an_inherited_block() {
    for (entries, expected) in [
        (["a blocks:b", "b parent-child:a blocks:c", "c parent-child:a"], &[][..]),
        (["a blocks:b", "b parent-child:a blocks:c", "c blocks:a"], &["abc"]),
        (["a blocks:c", "b parent-child:a", "c blocks:b"], &["abc"]),
        (["a parent-child:b", "b parent-child:a", "c"], &["ab"]),
    ] {
        assert_eq!(list_cycles(&format_issues(&entries)), expected, "{entries:?}");
    }
}

#[test]
fn a_value_near_a_well_known_one_gets_a_warning() {
    let check_line = |line: String| line.parse::<Line>().unwrap().check();
    let check_status = |status| check_line(issue("a", &format!(r#""status":"{status}""#), &[]));
    for status in ["Open", "opne", "in-progress", "In Progress", "close", "open "] {
        assert_eq!(check_status(status)[0].code, "beads/misspelled-value", "{status}");
    }
    for status in ["", "review", "planned", "unblocked", "locked", "done", "é"] {
        assert_eq!(check_status(status), [], "{status}");
    }
    let findings = check_line(issue("a", r#""issue_type":"Bug""#, &["parent_child:b"]));
    assert_eq!(findings[0].message, r#"found "Bug"; did you mean "bug"?"#);
    assert_eq!(findings[1].pointer, "/dependencies/0/type");
}

#[test]
fn a_block_is_inherited_at_any_depth_and_a_deferral_by_children_only() {
    let family = |more, edges| {
        [
            issue("a", "", &[]),
            issue("epic", more, edges),
            issue("kid", "", &["parent-child:epic"]),
            issue("kid.1", "", &["parent-child:kid"]),
            issue("shut", r#""status":"closed""#, &["parent-child:epic"]),
            issue("shut.1", "", &["parent-child:shut"]),
        ]
        .concat()
    };
    let text = family("", &["conditional-blocks:a"]);
    assert_eq!([blocked(&text), ready(&text)], ["epic kid kid.1", "a shut.1"]);
    let tracker = tracker(&text);
    let grandchild = tracker.skein().find("kid.1").unwrap();
    assert!(
        matches!(tracker.reasons(grandchild, now())[..], [Reason::BlockedParent(p)] if p.id == "kid")
    );
    assert_eq!(ids(tracker.transitive_blockers(grandchild)), "a");
    assert_eq!(ready(&family(r#""defer_until":"2030-01-01T00:00:00Z""#, &[])), "a kid.1 shut.1");
}

#[test]
fn a_gate_waits_for_all_children_or_any() {
    let with = |statuses: &[&str]| {
        let child = |(n, status)| {
            issue(&format!("c{n}"), &format!(r#""status":"{status}""#), &["parent-child:s"])
        };
        let children: String = statuses.iter().enumerate().map(child).collect();
        let waiters = issue("all", "", &["waits-for:s"]) + &issue("any", "", &["any:s"]);
        blocked(&(issue("s", "", &[]) + &waiters + &children))
    };
    assert_eq!(with(&[]), "");
    assert_eq!(with(&["open", "pinned"]), "all any");
    assert_eq!(with(&["open", "closed"]), "all");
    assert_eq!(with(&["closed", "tombstone"]), "");
}

#[test]
fn a_tie_keeps_the_edges_of_both_lines_and_is_reported() {
    let at = |time: &str, edges| issue("a", &format!(r#""updated_at":"{time}""#), edges);
    let others = issue("b", "", &[]) + &issue("c", "", &[]);
    let tied = at("2026-01-01T01:00:00+01:00", &["blocks:b"])
        + &at("2026-01-01T00:00:00Z", &["related:c"]);
    let text = others + &tied;
    assert_eq!(blocked(&text), "a");
    assert!(matches!(&tracker(&text).warnings()[..], [Warning::Ties(ids)] if *ids[0] == "a"));
    let imported = import(&text);
    assert_eq!(imported.repairs()[&Repair::Tie], [3]);
    assert_eq!(imported.into_skein().unwrap().find("a").unwrap().dependencies().count(), 2);

    let settled = text + &at("2026-01-02T00:00:00Z", &[]);
    assert_eq!((blocked(&settled), tracker(&settled).warnings()), (String::new(), vec![]));
}

#[test]
fn ties_have_a_limit_and_a_deleted_issue_has_no_edges() {
    let at = r#""updated_at":"2026-01-01T00:00:00Z""#;
    let lines: String = (0..102).map(|n| issue("a", at, &[&format!("blocks:{n}")])).collect();
    let broken = import(lines).into_skein().unwrap_err();
    assert_eq!((broken.code(), broken.line()), ("braid/tie-limit", Some(102)));

    let deleted = issue("a", &format!(r#"{at},"status":"tombstone""#), &[]);
    let lines = [issue("a", at, &["blocks:b"]), issue("b", "", &["blocks:a"]), deleted];
    let mut ledger = Ledger::new();
    lines.iter().for_each(|line| ledger.add(line.parse::<Line>().unwrap(), ()));
    assert_eq!(Vec::from_iter(ledger.findings().iter().map(|((), f)| f.code)), ["beads/tie"]);
    assert_eq!(
        tracker(&lines.concat()).find("a").unwrap_err().to_string(),
        "\"a\" has been deleted"
    );
}

#[test]
fn a_misspelt_member_does_not_make_an_export_a_beads_file() {
    let export = case("beads/deleted-later.jsonl").replacen('{', r#"{"note":"x","#, 1);
    assert_eq!(Kind::of_records(export.lines().map(str::as_bytes)), Kind::Braid);
}

#[test]
fn an_unreadable_deferral_is_named() {
    let tracker = tracker(&issue("a", r#""defer_until":"2026-01-01T00:00:00+0200""#, &[]));
    let warning = tracker.warnings()[0].to_string();
    assert!(warning.starts_with("\"a\" stays deferred") && warning.contains("+0200"), "{warning}");
}

#[test]
fn each_rule_for_one_line() {
    let long = format!(r#"{{"id":"a","title":"{}"}}"#, "é".repeat(251));
    for (line, expected) in [
        (long, "beads/title-length /title"),
        (issue("a", r#""priority":5"#, &[]), "beads/priority-range /priority"),
        (
            issue("a", r#""estimated_minutes":-1"#, &[]),
            "beads/negative-estimate /estimated_minutes",
        ),
        (
            issue("a", r#""wisp":true,"no_history":1"#, &[]),
            "beads/ephemeral-without-history /no_history",
        ),
        (issue("a", r#""status":"closed""#, &[]), "beads/closed-at /status"),
        (issue("a", r#""closed_at":"2026-01-01T00:00:00Z""#, &[]), "beads/closed-at /closed_at"),
        (issue("a", r#""due_at":"2026-01-01""#, &[]), "beads/unreadable-timestamp /due_at"),
        (issue("a b", "", &[]), "beads/odd-id /id"),
        (issue("a", "", &["related:a"]), "beads/self-edge /dependencies/0"),
        (issue("a", r#""status":"tombstone","priority":9"#, &[]), ""),
        (r#"{"_type":"memory","key":"k","value":"v"}"#.into(), ""),
        (r#"{"_schema":"beads/1"}"#.into(), ""),
    ] {
        let findings = line.parse::<Line>().unwrap().check();
        let found: Vec<_> = findings.iter().map(|f| format!("{} {}", f.code, f.pointer)).collect();
        assert_eq!(found.join(", "), expected);
    }
}

#[test]
fn each_rule_across_lines() {
    let at = |day| format!(r#""updated_at":"2026-01-0{day}T00:00:00Z""#);
    let lines = [
        issue("a", &at(1), &["blocks:b", "blocks:gone", "blocks:external:p:q"]),
        issue("b", &at(1), &["blocks:a"]),
        issue("c", &at(2), &["waits-for:d"]),
        issue("c", &at(1), &["blocks:d", "blocks:gone"]),
        issue("d", &at(1), &["blocks:c"]),
        issue("d", &at(1), &[]),
    ];
    let mut ledger = Ledger::new();
    lines.iter().zip(1..).for_each(|(line, n)| ledger.add(line.parse::<Line>().unwrap(), n));
    let found: Vec<_> = ledger.findings().iter().map(|(n, f)| format!("{n} {}", f.code)).collect();
    assert_eq!(
        found,
        ["1 beads/dangling-edge", "1 beads/cycle", "4 beads/repeated-id", "6 beads/tie"]
    );
    assert_eq!(tracker(&lines.concat()).cycles().len(), 1);
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn real_trackers_get_beads_answers() {
    for name in ["fabric-format", "gastown-duplicates", "gastown-external", "q2", "wrenflow"] {
        let folder = corpus().join("braid/real").join(name);
        let tracker = TrackerFile::open(folder.join("input.jsonl")).unwrap();
        let all = Filter::default();
        let blocked = tracker.blocked(&all, now()).iter().map(|one| one.strand).collect();
        for (file, mut found) in
            [("bd-1.5-ready.txt", tracker.ready(&all, now())), ("bd-1.5-blocked.txt", blocked)]
        {
            found.sort_by_key(|strand| &strand.id);
            let expected = fs::read_to_string(folder.join(file)).unwrap();
            assert_eq!(ids(found), expected.trim_end().replace('\n', " "), "{name} {file}");
        }
    }
}
