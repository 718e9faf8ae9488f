use std::collections::BTreeSet;
use std::num::NonZeroU64;

use opencontext::{Authority, Bundle, Layer, Trust};

use crate::sealed;

fn kinds(old: &Bundle, new: &Bundle) -> String {
    let kinds: BTreeSet<_> = old.diff(new).changes.iter().map(|change| change.kind).collect();
    kinds.iter().map(|kind| kind.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn timestamps_are_told_from_changes() {
    let deck = sealed("ferry-deck");
    for (name, is_sealed) in [("timestamps-changed", false), ("ferry-deck-touched-files", true)] {
        let diff = deck.diff(&sealed(name));
        assert!(!diff.changes.is_empty() && !diff.is_material(), "{name}");
        assert_eq!(diff.changes.iter().any(|change| change.is_sealed()), is_sealed, "{name}");
    }
    assert!(kinds(&deck, &sealed("ferry-deck-edited")).contains("content"));
}

#[test]
fn each_kind_of_change() {
    let deck = sealed("ferry-deck");
    let after = |change: fn(&mut Bundle)| {
        let mut new = deck.clone();
        change(&mut new);
        (kinds(&deck, &new), kinds(&new, &deck))
    };
    assert_eq!(after(|b| _ = b.objects.remove(1)), ("removed".into(), "added".into()));
    assert_eq!(after(|b| b.objects[0].trust = None).0, "trust");
    assert_eq!(after(|b| b.objects[0].authority = Some(Authority::Inferred)).0, "authority");
    assert_eq!(after(|b| b.objects[0].version = NonZeroU64::new(9)).0, "metadata");
    assert_eq!(after(|b| b.objects.swap(0, 1)).0, "order");
    assert_eq!(after(|b| b.task = Some("new".into())).0, "request");
    assert_eq!(after(|b| b.stats = None).0, "bookkeeping");
}

#[test]
fn look_ups_never_take_absent_trust_for_trusted() {
    let mut bundle = sealed("authored-redacted");
    bundle.objects[0].trust = None;
    assert_eq!(
        (bundle.with_trust(Trust::Trusted).count(), bundle.with_trust(Trust::Untrusted).count()),
        (0, 1)
    );
    assert_eq!(bundle.in_layer(Layer::L2).next(), bundle.object("notes.a"));
    assert!(bundle.object("notes.a").is_some() && bundle.object("notes").is_none());
}
