use braid_model::DependencyType::{Blocks, Related};
use braid_model::{Record, Skein, SkeinError, Status, StrandId, parse_time};

use crate::{ids, now, skein, strand};

#[test]
fn edits_give_braids_bytes() {
    let later = parse_time("2026-12-02T01:00:00.1234567+01:00", now()).unwrap();
    let mut strand = strand("a", Blocks, &["t", "t-1"]);
    for label in ["b", "Z", "b", "gone"] {
        strand.add_label(label, now()).unwrap();
    }
    strand.remove_label("gone", now());
    strand.remove_dependency("t", &Related, now());
    assert_eq!(
        [1, 1].map(|n| strand.add_comment("hi", "u", now(), || n)),
        ["c-00000001", "c-00000002"]
    );
    strand.defer(Some(later), now()).unwrap();
    strand.close(Some("done"), later);

    let json = String::from_utf8(strand.to_vec()).unwrap();
    let expected = r#""updated_at":"2026-12-02T00:00:00.123456Z","closed_at":"2026-12-02T00:00:00.123456Z","close_reason":"done","labels":["Z","b"],"dependencies":{"t-1:blocks":"#;
    assert!(json.contains(expected) && json.contains(r#""t:blocks""#), "{json}");
    assert_eq!(strand.check(), []);
    assert!(matches!(strand.defer(None, now()), Err(SkeinError::Closed(_))));
    strand.reopen(now());
    assert_eq!(
        (&strand.status, &strand.closed_at, &strand.close_reason),
        (&Status::Open, &None, &None)
    );
    assert!(matches!(strand.undefer(now()), Err(SkeinError::NotDeferred(_))));
}

#[test]
fn a_strand_that_is_no_longer_closed_forgets_that_it_was() {
    let mut strand = strand("a", Blocks, &[]);
    strand.close(Some("done"), now());
    strand.set_status(Status::Closed, now());
    assert!(strand.closed_at.is_some() && strand.close_reason.is_some());
    strand.set_status(Status::InProgress, now());
    assert_eq!((strand.closed_at, strand.close_reason), (None, None));
}

#[test]
fn slugs() {
    let id = |words: &str| StrandId::generate("br", words, 0).unwrap().to_string();
    assert_eq!(id("Héllo, World!"), "br-h-llo-world-00000000");
    assert_eq!(id("…"), "br-00000000");
    assert_eq!(id(&format!("{} b", "a".repeat(47))), format!("br-{}-00000000", "a".repeat(47)));
    assert_eq!(StrandId::generate("a b", "", 0).unwrap_err().code(), "schema/pattern");
}

#[test]
fn a_time_past_the_calendar_is_an_error() {
    for text in ["500000w", "99999999d", "-1d", "2026-02-30", ""] {
        assert_eq!(parse_time(text, now()), Err(SkeinError::NotATime(text.into())));
    }
}

#[test]
fn the_close_gate() {
    let close = |batch: &[&str]| {
        let mut skein = skein("12-hierarchy");
        let before = skein.clone();
        let closed = skein.close(batch, None, now());
        assert_eq!(closed.is_err(), skein == before);
        closed.map_err(|error| error.to_string())
    };
    assert_eq!(
        close(&["top", "root"]).unwrap_err(),
        r#""root" has open children: "left", "odd", "sleep""#
    );
    assert_eq!(close(&["held"]).unwrap_err(), r#""held" has open children: "held-kid""#);
    assert_eq!(close(&["loop1"]).unwrap_err(), r#""loop1" has open children: "loop2""#);
    assert!(
        close(&["top"]).and(close(&["held", "held-kid"])).and(close(&["loop1", "loop2"])).is_ok()
    );
}

#[test]
fn the_index_follows_edits_and_a_refused_edit_changes_nothing() {
    let mut skein = Skein::from_iter(["a", "b"].map(|id| strand(id, Blocks, &[])));
    skein.add_dependency("a", "b", Blocks, "u", now()).unwrap();
    assert_eq!(ids(skein.dependents("b").map(|(holder, _)| holder)), "a");

    let before = skein.clone();
    assert!(matches!(
        skein.add_dependency("a", "a", Blocks, "u", now()),
        Err(SkeinError::SelfEdge(_))
    ));
    assert!(matches!(
        skein.add_dependency("a", "c", Blocks, "u", now()),
        Err(SkeinError::NoSuchStrand(_))
    ));
    let renamed = skein.edit("a", |strand| Ok(std::mem::replace(&mut strand.id, "b".parse()?)));
    assert!(matches!(renamed, Err(SkeinError::IdChanged(_))));
    assert_eq!(skein, before);

    skein.remove("a").unwrap();
    assert_eq!(skein, Skein::from_iter([strand("b", Blocks, &[])]));
}
