use opencontext::{Authority, Bundle, Record, Trust};

use crate::sealed;

/// The findings after a change, for which the bundle is sealed again.
fn after(change: impl FnOnce(&mut Bundle)) -> Vec<String> {
    let mut bundle = sealed("ferry-deck-explain");
    change(&mut bundle);
    bundle.seal().unwrap();
    bundle
        .check()
        .iter()
        .map(|f| format!("{} {}", &f.code["opencontext/".len()..], f.pointer))
        .collect()
}

#[test]
fn digest_and_id() {
    let mut bundle = sealed("empty-project");
    let codes = |bundle: &Bundle| bundle.check().iter().map(|f| f.code).collect::<Vec<_>>();
    bundle.task = Some("more".into());
    assert_eq!(codes(&bundle), ["opencontext/digest-mismatch"]);
    bundle.seal().unwrap();
    bundle.bundle_id = "ocb_0".parse().unwrap();
    assert_eq!(codes(&bundle), ["opencontext/id-mismatch"]);
    assert_eq!(bundle.verify().unwrap_err().code(), "opencontext/id-mismatch");
}

#[test]
fn each_invariant() {
    let stats = |bundle: &mut Bundle, name: &str, value: u64| {
        let mut stats = serde_json::to_value(bundle.stats).unwrap();
        stats[name] = value.into();
        bundle.stats = serde_json::from_value(stats).unwrap();
    };
    for (name, value) in
        [("considered", 1), ("included", 1), ("excluded", 0), ("redacted", 99), ("characters", 1)]
    {
        assert_eq!(after(|b| stats(b, name, value)), [format!("stats /stats/{name}")]);
    }
    assert_eq!(after(|b| stats(b, "considered", 999)), [""; 0]);

    let swap = |bundle: &mut Bundle| {
        bundle.objects.swap(0, 1);
        bundle.provenance.as_mut().unwrap().swap(0, 1);
    };
    assert_eq!(after(swap), ["object-order /objects/1"]);
    assert!(after(|b| b.excluded.as_mut().unwrap().reverse())[0].starts_with("excluded-order"));
    assert_eq!(after(|b| b.objects[0].sources = None), ["provenance /provenance/0/sources"]);
    assert_eq!(after(|b| _ = b.provenance.as_mut().unwrap().pop()), ["provenance /provenance"]);
    assert_eq!(after(|b| b.provenance = None), ["no-provenance "]);
    assert_eq!(after(|b| b.objects[0].trust = None), ["incomplete-object /objects/0"]);
    assert_eq!(
        after(|b| b.objects[0].trust = Some(Trust::Untrusted)),
        ["unflagged-object /objects/0/trust"]
    );
}

#[test]
fn authorities_may_come_in_any_order_but_not_apart() {
    let with = |authorities: [Authority; 3]| {
        after(|bundle| {
            (bundle.stats, bundle.provenance) = (None, None);
            let object = |authority| opencontext::ContextObject {
                authority: Some(authority),
                ..bundle.objects[0].clone()
            };
            bundle.objects = authorities.map(object).into();
        })
    };
    let findings = with([Authority::Observed, Authority::Canonical, Authority::Approved]);
    assert_eq!(
        findings,
        ["no-provenance ", "repeated-object /objects/1", "repeated-object /objects/2"]
    );
    assert_eq!(
        with([Authority::Observed, Authority::Canonical, Authority::Observed])[0],
        "object-order /objects/2"
    );
}

#[test]
fn date_times_are_those_of_upstreams_validator() {
    let as_of = |time: &str| after(|b| b.as_of = Some(time.into()));
    for good in [
        "2026-01-01 10:00:00z",
        "2026-01-01t10:00:00+0200",
        "2026-01-01T10:00:00.5-02",
        "2026-12-31T23:59:60Z",
    ] {
        assert_eq!(as_of(good), [""; 0], "{good}");
    }
    for bad in ["2026-01-01T10:00:00", "2026-02-30T10:00:00Z", "2026-01-01T12:59:60Z", "é", ""] {
        assert_eq!(as_of(bad), ["resolver-time /as_of"], "{bad}");
    }
    assert_eq!(
        after(|b| b.objects[0].updated = Some("2026-01-01".into())),
        ["authored-time /objects/0/updated"]
    );
}
