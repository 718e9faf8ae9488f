//! Edits that beads would refuse or lose.

use std::fs;

use braid_model::DependencyType::{Blocks, ParentChild, Related};
use braid_model::beads::{self, CommentId, Maybe};
use braid_model::{FileError, Filter, SkeinError, Strand, TrackerFile, Warning};

use crate::beads::{format_issues, issue};
use crate::saving::file;
use crate::{ids, now, strand};

fn open_tracker(text: &str) -> TrackerFile {
    TrackerFile::open(file(text).1).unwrap()
}

#[test]
fn new_comments_have_uuids_unless_the_file_has_only_integer_ids() {
    let list_comment_ids = |members| {
        let mut tracker = open_tracker(&issue("a", members, &[]));
        let mut new = strand("b", Blocks, &[]);
        (0..2).for_each(|seed| _ = new.add_comment("same", "u", now(), || seed));
        tracker.insert(new).unwrap();
        tracker.comment("b", "same", "u", now()).unwrap();
        let comments = tracker.issue("b").unwrap().comments.into_option().unwrap();
        comments.into_iter().map(|it| it.id.into_option().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(list_comment_ids(r#""comments":[{"id":7}]"#), [8, 9, 10].map(CommentId::Integer));
    for members in ["", r#""comments":[{"id":7},{"id":"x"}]"#] {
        let ids = list_comment_ids(members);
        assert!(
            ids.iter().all(|id| id.as_string().is_some_and(|uuid| uuid.len() == 36)),
            "{ids:?}"
        );
        assert!(ids[0] != ids[1] && ids[1] != ids[2]);
    }
}

#[test]
fn insert_refuses_what_beads_refuses() {
    let text = format_issues(&["a", "b blocks:new"]);
    let mut tracker = open_tracker(&text);
    let changes: [(fn(&mut Strand), _); 8] = [
        (|it| it.priority = 9, "found 9, expected 0 to 4"),
        (|it| it.title = "".into(), "found 0 bytes"),
        (|it| it.title = "é".repeat(251).into(), "found 502 bytes"),
        (|it| it.status = braid_model::Status::Closed, "closed_at"),
        (|it| it.defer_until = Some("tomorrow".into()), "RFC 3339"),
        (|it| it.add_dependency("gone", Related, "u", now()).unwrap(), "no strand has the id"),
        (|it| it.add_dependency("a", Related, "u", now()).unwrap(), "edge of another type"),
        (|it| it.add_dependency("b", Blocks, "u", now()).unwrap(), "which depends on it"),
    ];
    for (change, expected) in changes {
        let mut new = strand("new", Blocks, &["a"]);
        change(&mut new);
        let message = tracker.insert(new).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(tracker.to_vec(), text.as_bytes());
    tracker.insert(strand("new", Blocks, &["a"])).unwrap();
}

#[test]
fn an_edit_may_keep_an_old_fault_but_not_add_one() {
    let mut tracker = open_tracker(&issue("a", r#""priority":7"#, &["blocks:gone"]));
    tracker.claim("a", "ana", now()).unwrap();
    let emptied = tracker.edit_issue("a", now(), |it| Ok(std::mem::take(&mut it.title)));
    assert!(matches!(emptied, Err(SkeinError::Invalid(_))));
    let closed = Maybe::Present(beads::Status::Closed);
    tracker.edit_issue("a", now(), |it| Ok(std::mem::replace(&mut it.status, closed))).unwrap();
    assert_eq!(tracker.find("a").unwrap().closed_at.as_deref(), Some("2026-12-01T00:00:00Z"));
}

#[test]
fn a_parent_may_wait_for_its_child() {
    let mut tracker = open_tracker(&format_issues(&["a", "b parent-child:a", "c blocks:d", "d"]));
    tracker.link("a", "b", Blocks, "u", now()).unwrap();
    tracker.link("d", "c", ParentChild, "u", now()).unwrap();
    assert_eq!(ids(tracker.ready(&Filter::default(), now())), "b d");
    tracker.link("a", "c", Blocks, "u", now()).unwrap();
    assert!(matches!(tracker.link("c", "b", Blocks, "u", now()), Err(SkeinError::Cycle { .. })));
    tracker.link("d", "external:p:q", Blocks, "u", now()).unwrap();
    assert_eq!(ids(tracker.ready(&Filter::default(), now())), "");
}

#[test]
fn a_pinned_issue_and_any_parent_of_an_open_child_stay_open() {
    let pinned = issue("c", r#""pinned":true"#, &[]) + &issue("d", r#""status":"pinned""#, &[]);
    let mut tracker = open_tracker(&(format_issues(&["a", "b parent-child:a"]) + &pinned));
    assert!(matches!(tracker.close("a", None, now()), Err(SkeinError::OpenChildren { .. })));
    for id in ["c", "d"] {
        assert!(matches!(tracker.close(id, None, now()), Err(SkeinError::Pinned(_))));
    }
}

#[test]
fn an_issue_whose_deferral_has_expired_can_be_claimed() {
    let members = r#""status":"deferred","defer_until":"2026-01-01T00:00:00Z""#;
    let mut tracker = open_tracker(&issue("a", members, &[]));
    assert_eq!(ids(tracker.pick(&Filter::default(), now())), "a");
    tracker.claim("a", "ana", now()).unwrap();
    assert_eq!(tracker.find("a").unwrap().status, "in_progress");
}

#[test]
fn an_export_is_saved_only_as_the_source_of_truth() {
    for (name, content, is_export) in [
        (".beads/dolt/a", "", true),
        (".beads/embeddeddolt/a", "", true),
        (".beads/beads.db", "", true),
        (".beads/redirect", "../other/.beads", true),
        (".beads/metadata.json", r#"{"dolt_mode":"server"}"#, true),
        (".beads/metadata.json", r#"{"dolt_server_host":"db"}"#, true),
        (".beads/metadata.json", "<<<<<<< HEAD", true),
        (".beads/metadata.json", r#"{"backend":"dolt","dolt_mode":"embedded"}"#, false),
        (".beads/metadata.json", "\u{FEFF}{\"database\":\"beads.db\"}\r\n", false),
        ("app.db", "", false),
    ] {
        let root = tempfile::tempdir().unwrap();
        let (path, text) = (root.path().join(".beads/issues.jsonl"), format_issues(&["a"]));
        trueform_core::replace::write(&path, &text).unwrap();
        let mut tracker = TrackerFile::open(&path).unwrap();
        trueform_core::replace::write(root.path().join(name), content).unwrap();
        let reopened = TrackerFile::open(&path).unwrap();
        assert_eq!(matches!(reopened.warnings()[..], [Warning::Export(_)]), is_export, "{content}");

        tracker.save().unwrap();
        tracker.claim("a", "ana", now()).unwrap();
        assert_eq!(matches!(tracker.save(), Err(FileError::Export { .. })), is_export, "{name}");
        assert_eq!(fs::read_to_string(&path).unwrap() == text, is_export);
        tracker.set_source_of_truth(true);
        tracker.save().unwrap();
        assert_eq!((fs::read(&path).unwrap(), tracker.warnings()), (tracker.to_vec(), vec![]));
    }
}

#[test]
fn a_serialized_error_has_its_cause_once() {
    let error = TrackerFile::open(file("{").1).unwrap_err();
    let cause = std::error::Error::source(&error).unwrap().to_string();
    assert!(!error.to_string().contains(&cause));
    let report = serde_json::to_value(&error).unwrap();
    assert_eq!(report["message"].as_str().unwrap().matches(&cause).count(), 1);
}
