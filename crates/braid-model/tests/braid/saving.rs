//! An agent's loop over a file of either kind.

use std::fs;
use std::path::{Path, PathBuf};

use braid_model::DependencyType::{Blocks, ParentChild, Related};
use braid_model::beads::{CommentId, Line, Maybe};
use braid_model::{FileError, Filter, Kind, Record, SkeinError, Status, Strand, TrackerFile};
use conformance::corpus;
use tempfile::TempDir;

use crate::beads::issue;
use crate::{ids, now};

pub(crate) fn file(text: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("issues.jsonl");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name)).unwrap()
}

/// The lines of `new` that differ from those of `old`, which has as many.
fn changed<'a>(old: &str, new: &'a str) -> Vec<&'a str> {
    assert_eq!(old.lines().count(), new.lines().count());
    let pairs = old.split_inclusive('\n').zip(new.split_inclusive('\n'));
    pairs.filter(|(old, new)| old != new).map(|(_, new)| new).collect()
}

/// Takes the first issue through each edit. Returns its line.
fn work_on(text: &str) -> String {
    let (_folder, path) = file(text);
    let mut tracker = TrackerFile::open(&path).unwrap();
    assert!(tracker.to_vec() == text.as_bytes());
    let ready = tracker.ready(&Filter::default(), now());
    let is_free = |it: &&&Strand| !it.is_assigned() && it.status != Status::InProgress;
    let is_leaf = |it: &&&Strand| tracker.skein().children(&it.id).next().is_none();
    let id = ready.iter().filter(is_free).find(is_leaf).unwrap().id.clone();
    let is_other = |other: &&Strand| {
        other.id != id && tracker.skein().dependents(&other.id).all(|(holder, _)| holder.id != id)
    };
    let other = tracker.skein().iter().find(is_other).unwrap().id.clone();
    let mut line = String::new();
    for step in 0..4 {
        match step {
            0 => tracker.claim(&id, "agent", now()),
            1 => tracker.comment(&id, "Seen <it>.", "agent", now()),
            2 => tracker.link(&id, &other, Related, "agent", now()),
            _ => tracker.close(&id, Some("Done"), now()),
        }
        .unwrap();
        tracker.save().unwrap();
        let saved = fs::read_to_string(&path).unwrap();
        let [only] = changed(text, &saved)[..] else { panic!("step {step}") };
        assert_ne!(std::mem::replace(&mut line, only.into()), only);
        assert!(TrackerFile::open(&path).unwrap().skein() == tracker.skein());
    }
    line
}

#[test]
fn an_edit_changes_one_line_in_the_form_of_its_kind() {
    let beads = work_on(&sample("beads.jsonl"));
    assert_eq!(beads.parse::<Line>().unwrap().check(), []);
    let braid = work_on(&sample("tracker.jsonl"));
    assert_eq!(braid.parse::<Strand>().unwrap().check(), []);
    insta::assert_snapshot!(beads + &braid);
}

#[test]
fn a_file_keeps_its_mark_its_line_endings_and_its_other_lines() {
    let others = "\u{FEFF}{\"_schema\": \"x\"}\r\n\r\n{\"_type\":\"memory\",\"key\":\"k\"}\r\n";
    let fork = r#"{"rig":1.50, "title":"\u003c","id":"b"}"#;
    let (_folder, path) = file(format!("{others}{fork}\r\n{{\"id\":\"d\",\"title\":\"t\"}}"));
    let mut tracker = TrackerFile::open(&path).unwrap();
    tracker
        .edit_issue("b", now(), |it| Ok(std::mem::replace(&mut it.priority, Maybe::Present(1))))
        .unwrap();
    for id in ["e", "c", "a"] {
        tracker.insert(Strand::create(id.parse().unwrap(), "t", "u", now())).unwrap();
    }
    let again = Strand::create("a".parse().unwrap(), "t", "u", now());
    assert!(matches!(tracker.insert(again), Err(SkeinError::IdTaken(_))));
    tracker.claim("e", "me", now()).unwrap();
    tracker.save().unwrap();

    let saved = fs::read_to_string(&path).unwrap();
    let lines: Vec<_> = saved.strip_prefix(others).unwrap().split_terminator("\r\n").collect();
    assert_eq!(
        lines[1],
        r#"{"rig":1.50,"title":"\u003c","id":"b","priority":1,"updated_at":"2026-12-01T00:00:00Z"}"#
    );
    let order = lines.iter().map(|line| line.parse::<Line>().unwrap().into_issue().unwrap().id);
    assert_eq!(order.collect::<Vec<_>>(), ["a", "b", "c", "d", "e"]);
}

#[test]
fn a_claim_fails_if_somebody_has_it() {
    for (name, id) in [("beads.jsonl", "gd-1"), ("tracker.jsonl", "shop-6")] {
        let (_folder, path) = file(sample(name));
        let mut tracker = TrackerFile::open(&path).unwrap();
        assert_eq!(tracker.claim(id, " ", now()), Err(SkeinError::NoName));
        tracker.claim(id, "ana", now()).unwrap();
        let claimed = tracker.to_vec();
        tracker.claim(id, "ana", "2027-01-01T00:00:00Z".parse().unwrap()).unwrap();
        assert!(
            matches!(tracker.claim(id, "bo", now()), Err(SkeinError::Claimed { by, .. }) if by == "ana")
        );
        assert_eq!(tracker.to_vec(), claimed);
        assert!(tracker.pick(&Filter::default(), now()).is_none_or(|next| next.id != id));
        tracker.close(id, None, now()).unwrap();
        assert!(matches!(tracker.claim(id, "bo", now()), Err(SkeinError::NotClaimable { .. })));
    }
}

#[test]
fn beads_refusals_change_nothing() {
    let text = sample("beads.jsonl");
    let (_folder, path) = file(&text);
    let mut tracker = TrackerFile::open(&path).unwrap();
    tracker.link("gd-2", "gd-1", Blocks, "u", now()).unwrap();
    let refusals = [
        tracker.link("gd-1", "gd-2.1", Blocks, "u", now()),
        tracker.link("gd-2", "gd-1", ParentChild, "u", now()),
        tracker.link("gd-2", "gone", Blocks, "u", now()),
        tracker.close("gd-2", None, now()),
        tracker.edit_strand("gd-1", now(), |_| Ok(())),
        tracker.edit_issue("gd-1", now(), |issue| Ok(issue.id.pop())).map(drop),
    ];
    insta::assert_snapshot!(refusals.map(|refusal| refusal.unwrap_err().to_string()).join("\n"));
    assert_eq!(tracker.to_vec(), text.as_bytes());
    tracker.close("gd-2.1", None, now()).unwrap();
    assert!(matches!(tracker.close("gd-2", None, now()), Err(SkeinError::Blocked { .. })));
}

#[test]
fn an_edit_of_a_repeated_id_still_counts_and_has_the_edges_of_a_tie() {
    let later = r#""updated_at":"2030-01-01T00:00:00Z""#;
    let first = format!(r#"{later},"comments":[{{"text":"kept"}}]"#);
    let lines = [issue("a", &first, &["any:b"]), issue("a", later, &[]), issue("b", "", &[])];
    let (_folder, path) = file(lines.concat());
    let mut tracker = TrackerFile::open(&path).unwrap();
    tracker.claim("a", "me", now()).unwrap();
    tracker.save().unwrap();
    let tracker = TrackerFile::open(&path).unwrap();
    let claimed = tracker.issue("a").unwrap();
    assert_eq!(claimed.assignee.as_deref(), Some("me"));
    assert_eq!(claimed.comments()[0].text.as_deref(), Some("kept"));
    assert!(claimed.dependencies()[0].waits_for_any_child() && tracker.warnings().is_empty());
}

#[test]
fn an_edit_never_moves_the_time_back() {
    let (_folder, path) = file(issue("a", r#""updated_at":"2026-12-01T00:00:05Z""#, &[]));
    let mut tracker = TrackerFile::open(&path).unwrap();
    tracker.close("a", None, now()).unwrap();
    assert_eq!(tracker.find("a").unwrap().updated_at, "2026-12-01T00:00:05.000001Z");
}

#[test]
fn a_comments_id_is_like_the_others() {
    let id_after = |other: &str| {
        let comments = format!(r#""comments":[{{"id":{other},"text":"x"}}]"#);
        let (_folder, path) = file(issue("a", &comments, &[]) + &issue("b", "", &[]));
        let mut tracker = TrackerFile::open(&path).unwrap();
        (0..2).for_each(|_| tracker.comment("b", "hi", "u", now()).unwrap());
        let comments = tracker.issue("b").unwrap().comments.into_option().unwrap();
        comments.into_iter().map(|comment| comment.id.into_option().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(id_after("41"), [42, 43].map(CommentId::Integer));
    let named = id_after(r#""x""#);
    assert!(named[0] != named[1] && named[0].as_string().unwrap().len() == 36);
}

#[test]
fn a_line_that_is_no_strand_is_not_rewritten_as_one() {
    let (_folder, path) = file(sample("beads.jsonl"));
    let mut tracker = TrackerFile::open_with(&path, Some(Kind::Braid), Default::default()).unwrap();
    assert!(matches!(tracker.claim("gd-1", "me", now()), Err(SkeinError::Invalid(_))));
}

#[test]
fn a_file_that_has_changed_is_not_saved() {
    let (_folder, path) = file(sample("beads.jsonl"));
    let [mut first, mut second] = [(); 2].map(|()| TrackerFile::open(&path).unwrap());
    first.claim("gd-1", "ana", now()).unwrap();
    second.claim("gd-1", "bo", now()).unwrap();
    first.save().unwrap();
    assert!(matches!(second.save(), Err(FileError::Changed(_))));
    assert_eq!(fs::read(&path).unwrap(), first.to_vec());
}

#[test]
#[cfg(unix)]
fn agents_that_race_lose_no_claim() {
    let (_folder, path) =
        file((0..60).map(|n| issue(&format!("i{n}"), "", &[])).collect::<String>());
    let agent = |name: String| {
        let mut claims = Vec::new();
        loop {
            let mut tracker = TrackerFile::open(&path).unwrap();
            let Some(id) = tracker.pick(&Filter::default(), now()).map(|it| it.id.clone()) else {
                return claims;
            };
            tracker.claim(&id, &name, now()).unwrap();
            match tracker.save() {
                Ok(()) => claims.push(id),
                Err(error) => assert!(matches!(error, FileError::Changed(_)), "{error}"),
            }
        }
    };
    let claims = std::thread::scope(|scope| {
        let agents = [0, 1, 2, 3].map(|n| scope.spawn(move || agent(n.to_string())));
        agents.map(|agent| agent.join().unwrap()).concat()
    });
    assert_eq!(claims.len(), 60);
}

#[test]
fn a_repository_has_one_tracker_and_a_backup_is_none() {
    let root = tempfile::tempdir().unwrap();
    let add = |name: &str| {
        let path = root.path().canonicalize().unwrap().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, "").unwrap();
        path
    };
    let (beads, inner) = (add(".beads/issues.jsonl"), add("a/b/file"));
    let locate = || TrackerFile::locate(inner.parent().unwrap());
    assert_eq!(locate().unwrap(), beads);
    assert_eq!(TrackerFile::open(&beads).unwrap().kind(), Kind::Beads);
    assert!(matches!(
        TrackerFile::open(add(".beads/backup/issues.jsonl")),
        Err(FileError::Backup(_))
    ));
    add(".braid/snapshot.jsonl");
    assert!(matches!(locate(), Err(FileError::Several(_))));
    add("a/.git");
    assert!(matches!(locate(), Err(FileError::NotFound(_))));
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn one_edit_of_a_real_tracker_changes_one_line() {
    let folders = fs::read_dir(corpus().join("braid/real")).unwrap().map(|it| it.unwrap().path());
    let mut count = 0;
    for folder in
        folders.filter(|it| it.join("ready.txt").exists() || it.join("bd-1.5-ready.txt").exists())
    {
        for text in ["input.jsonl", "export.jsonl"]
            .iter()
            .flat_map(|it| fs::read_to_string(folder.join(it)))
        {
            work_on(&text);
            count += 1;
        }
        if let Ok(expected) = fs::read_to_string(folder.join("ready.txt")) {
            let export = TrackerFile::open(folder.join("export.jsonl")).unwrap();
            assert_eq!(
                ids(export.ready(&Filter::default(), now())),
                expected.trim_end().replace('\n', " ")
            );
        }
    }
    assert_eq!(count, 11);
}
