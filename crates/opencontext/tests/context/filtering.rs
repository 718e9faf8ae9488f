//! A filtered bundle is sealed, passes the rules, and holds no trace of what was removed.

use conformance::check;
use opencontext::{
    Authority, Builder, Bundle, Classification, Consumer, ConsumerType, ContextObject, Exclusion,
    ExclusionReason, Filter, Map, Record, Trust, Verified, Warning, strategy,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{cases, sealed};

fn builder() -> Builder {
    Builder::new(Consumer::new(ConsumerType::Agent, "a".parse().unwrap()))
}

fn object(id: &str) -> ContextObject {
    ContextObject::new(id.parse().unwrap(), "note".parse().unwrap())
}

fn warning(id: Option<&str>, message: &str) -> Warning {
    Warning {
        id: id.map(Into::into),
        ..Warning::new("odd".parse().unwrap(), message.parse().unwrap())
    }
}

/// The JSON and the prompt.
fn all_text(bundle: &Bundle) -> String {
    String::from_utf8(bundle.to_vec()).unwrap()
        + &Verified::try_from(bundle.clone()).unwrap().to_markdown()
}

#[test]
fn a_filtered_bundle_holds_no_trace_of_what_was_removed() {
    let ids = proptest::sample::select(&["a.{}", "{} b", "é{}", "x/{}@1", "{}."][..]);
    let objects = vec((strategy::object(), ids, any::<bool>()), 1..8);
    let pairs = vec(any::<(prop::sample::Index, prop::sample::Index, u8)>(), 0..8);
    check((objects, pairs), |(drawn, pairs)| {
        let objects = drawn.iter().enumerate().map(|(n, (object, id, is_secret))| {
            let mark = format!("{}{n}", if *is_secret { "SECRET" } else { "open" });
            let source =
                Map::from_iter([("uri".into(), format!("file://c/{mark}-file.md").into())]);
            ContextObject {
                id: id.replace("{}", &mark).parse().unwrap(),
                title: Some(mark.into()),
                sources: Some(vec![source]),
                ..object.clone()
            }
        });
        let objects: Vec<_> = objects.collect();
        let denied =
            Exclusion::new("SECRET.denied".parse().unwrap(), ExclusionReason::PermissionDenied);
        let mut whole = builder().objects(objects.clone()).exclusion(denied);
        for (own, other, form) in pairs {
            let (own, other) = (&own.get(&objects).id, other.get(&objects));
            whole = whole.warning(match form % 5 {
                0 => warning(Some(own), &format!("{own} conflicts with {}; it wins.", other.id)),
                1 => warning(None, &format!("See \"{}\".", other.id)),
                2 => warning(
                    Some(own),
                    &format!("2 share it (c/{}-file.md).", other.title.as_ref().unwrap()),
                ),
                3 => warning(Some("SECRET.trimmed"), "It is stale."),
                _ => warning(Some(own), "It conflicts with SECRET.denied."),
            });
        }
        let mut cut = whole.build(Default::default()).unwrap();
        let is_open = |object: &ContextObject| !object.id.contains("SECRET");
        cut.retain(is_open).unwrap();
        assert_eq!(cut.check(), []);
        assert!(!all_text(&cut).contains("SECRET"), "{}", all_text(&cut));
        // But for its warnings, it is the bundle that would have been built without them.
        let alone = builder()
            .objects(objects.into_iter().filter(is_open))
            .build(Default::default())
            .unwrap();
        assert_eq!(
            (cut.objects, cut.provenance, cut.stats),
            (alone.objects, alone.provenance, alone.stats)
        );
    });
}

#[test]
fn each_object_can_be_taken_out_of_each_of_the_references_bundles() {
    for file in std::fs::read_dir(cases("sealed")).unwrap() {
        let whole = Bundle::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        for gone in &whole.objects {
            let mut cut = whole.clone();
            cut.retain(|object| object != gone).unwrap();
            assert!(!cut.check().iter().any(|finding| finding.is_error()), "{}", gone.id);
            assert!(cut.objects.iter().eq(whole.objects.iter().filter(|object| *object != gone)));
            if cut.object(&gone.id).is_none() {
                let resolvers = Bundle { objects: Vec::new(), ..cut }.to_vec();
                assert!(
                    !String::from_utf8(resolvers).unwrap().contains(&format!("\"{}\"", gone.id))
                );
            }
        }
    }
}

#[test]
fn a_warning_stays_only_if_it_concerns_a_remaining_object_alone() {
    let codes = ["conflict-declared", "missing-provenance", "note", "stale"];
    let mut whole = builder().objects(["a", "b"].map(object));
    for (code, id) in
        codes.iter().flat_map(|code| [None, Some("a"), Some("b")].map(|id| (code, id)))
    {
        whole =
            whole.warning(Warning { code: code.parse().unwrap(), ..warning(id, "See SECRET.") });
    }
    let mut bundle = whole.build(Default::default()).unwrap();
    bundle.retain(|object| object.id == "a").unwrap();
    assert!(!all_text(&bundle).contains("SECRET"));
    let remaining = bundle.warnings.iter().flatten().map(|it| (&*it.code, it.id.as_deref()));
    let expected =
        ["missing-provenance", "stale", "untrusted-content"].map(|code| (code, Some("a")));
    assert_eq!(Vec::from_iter(remaining), expected);
}

#[test]
fn the_exclusions_go_even_if_no_object_does() {
    let denied = Exclusion::new("SECRET".parse().unwrap(), ExclusionReason::ClassificationDenied);
    let whole = builder().object(object("a")).exclusion(denied).warning(warning(None, "SECRET"));
    let whole = Verified::try_from(whole.build(Default::default()).unwrap()).unwrap();
    let (filtered, removed) = whole.filter(&Filter::default()).unwrap();
    assert!(removed.is_empty() && !all_text(&filtered).contains("SECRET"));
    assert_eq!(filtered.filter(&Filter::default()).unwrap().0, filtered);
}

#[test]
fn a_removed_id_is_found_in_each_part_and_inside_longer_names() {
    let removed = [object("policy.a")];
    for (text, is_mention) in [
        ("See\npolicy.a.", true),
        ("notes/policy.a.md", true),
        ("policy.a.content", true),
        ("read.policy.a", true),
        ("_policy.a_", true),
        ("policy.ab and mypolicy.a", false),
        ("See policy.a.b.", false),
    ] {
        let citing = ContextObject { content: Some(text.into()), ..object("policy.a.b") };
        let consumer = Consumer::new(ConsumerType::Agent, text.parse().unwrap());
        let builder = Builder::new(consumer).task(text).permission(text.parse().unwrap());
        let bundle = builder.object(citing).build(Default::default()).unwrap();
        let pointers = ["/consumer", "/task", "/permissions", "/objects/0"];
        let expected = if is_mention { &pointers[..] } else { &[] };
        assert_eq!(bundle.find_references(&removed), expected, "{text}");
    }
}

#[test]
fn an_object_that_stays_is_still_said_to_be_stale() {
    let stale = Warning {
        code: "stale".parse().unwrap(),
        ..warning(Some("a"), "a is stale, by our policy.")
    };
    let whole =
        builder().task("Read the policy").objects(["a", "policy"].map(object)).warning(stale);
    let mut bundle = whole.build(Default::default()).unwrap();
    let removed = bundle.retain(|object| object.id == "a").unwrap();
    assert_eq!(bundle.find_references(&removed), ["/task"]);
    assert_eq!(bundle.warnings.unwrap()[0].message, "This object is stale.");
}

#[test]
fn sealing_after_a_removal_by_hand_is_refused_until_retain_has_cleared_up() {
    let mut bundle = sealed("ferry-deck");
    let gone = bundle.objects.remove(0);
    let error = bundle.seal().unwrap_err();
    assert_eq!((error.code(), error.pointer()), ("opencontext/removed-object", "/provenance/0"));
    assert!(error.message().contains("retain"));
    bundle.retain(|_| true).unwrap();
    assert_eq!(bundle.check(), []);
    assert!(bundle.provenance.unwrap().iter().all(|entry| entry.id != gone.id));
}

#[test]
fn an_object_with_no_classification_is_internal_and_with_no_trust_untrusted() {
    let mut bundle = builder().build(Default::default()).unwrap();
    let public = ContextObject {
        classification: Some(Classification::Public),
        trust: Some(Trust::Verified),
        ..object("b")
    };
    (bundle.objects, bundle.provenance) = (vec![object("a"), public], None);
    bundle.seal().unwrap();
    let bundle = Verified::try_from(bundle).unwrap();
    let removed = |filter| bundle.filter(&filter).unwrap().1.len();
    let most = |level| Filter { max_classification: Some(level), ..Filter::default() };
    let least = |level| Filter { min_trust: Some(level), ..Filter::default() };
    assert_eq!([Classification::Public, Classification::Internal].map(most).map(removed), [1, 0]);
    assert_eq!(
        [Trust::Trusted, Trust::Verified, Trust::Untrusted].map(least).map(removed),
        [2, 1, 0]
    );
    assert_eq!(bundle.filter(&most(Classification::Public)).unwrap().0.check(), []);
}

#[test]
fn the_prompt_is_cut_to_size_from_the_least_authoritative() {
    check((strategy::bundle(), 0..3000_usize), |(bundle, less)| {
        let bundle = Verified::try_from(bundle).unwrap();
        let length = |bundle: &Verified| bundle.to_markdown().chars().count();
        let fit = |most| bundle.filter(&Filter { max_chars: Some(most), ..Filter::default() });
        let most = length(&bundle).saturating_sub(less);
        let Ok((cut, removed)) = fit(most) else { return assert!(most < 600) };
        assert!(length(&cut) <= most && removed.is_empty() == (less == 0));
        assert_eq!(fit(length(&cut)).unwrap().0, cut);
        let weakest = cut.objects.iter().map(ContextObject::authority).max();
        assert!(removed.iter().all(|it| it.authority() >= weakest.unwrap_or(Authority::Canonical)));
    });
}
