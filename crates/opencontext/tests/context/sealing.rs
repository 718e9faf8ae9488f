use std::fs;
use std::path::Path;

use opencontext::{Builder, Bundle, Lifecycle, Limits, Record, Trust, Value, Verified};

use crate::{cases, sealed};

fn assert_all_verify(folder: &Path, minimum_count: usize) {
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= minimum_count);
    for file in files {
        let json = fs::read(&file).unwrap();
        let bundle =
            Verified::from_slice(&json).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        let findings = bundle.check();
        assert!(!findings.iter().any(|finding| finding.is_error()), "{file:?}: {findings:?}");

        let Value::Object(mut draft) = Value::from_slice(&json).unwrap() else { panic!() };
        draft.retain(|name, _| name != "digest" && name != "bundle_id");
        let draft = Value::Object(draft).to_string();
        assert!(
            Bundle::from_draft(draft.as_bytes(), Limits::DEFAULT).unwrap() == *bundle,
            "{file:?}"
        );
    }
}

#[test]
fn the_references_bundles_verify() {
    assert_all_verify(&cases("sealed"), 31);
    assert_all_verify(&cases("computed"), 9);
}

#[test]
#[ignore = "needs TRUEFORM_CORPUS"]
fn the_references_large_bundles_verify() {
    assert_all_verify(&conformance::corpus().join("opencontext/sealed"), 31);
}

#[test]
fn what_the_digest_leaves_uncovered_is_refused_with_its_place() {
    let expected = [
        ("digits-past-a-double", "digest/inexact-number", "18446744073709552001"),
        ("duplicate-key-last-wins", "json/duplicate-member", "\""),
        ("lone-surrogates", "json/lone-surrogate", ""),
        ("proto-key", "opencontext/uncovered-member", ""),
        ("proto-member-added", "opencontext/uncovered-member", ""),
        ("proto-object-field", "opencontext/uncovered-member", ""),
        ("raw-number-spellings", "digest/inexact-number", "123456789012345678901234567890"),
        ("schema-invalid-object", "schema/enum", "\"L9\""),
    ];
    assert_eq!(fs::read_dir(cases("unverifiable")).unwrap().count(), expected.len());
    for (name, code, marked) in expected {
        let json = fs::read_to_string(cases("unverifiable").join(format!("{name}.json"))).unwrap();
        let error = Verified::from_slice(json.as_bytes()).unwrap_err();
        assert_eq!(error.code(), code, "{name}");
        assert!(
            error.line() > Some(1) && json[error.span().unwrap()].starts_with(marked),
            "{name}"
        );
        let error = Bundle::from_draft(json.as_bytes(), Limits::DEFAULT).unwrap_err();
        assert_eq!(error.code(), code, "{name}");
    }
}

#[test]
fn any_spelling_of_the_same_number_verifies() {
    let json = fs::read_to_string(cases("sealed/floats.json")).unwrap();
    let verify = |tenth: &str| {
        Verified::from_slice(json.replace("0.1,", tenth).as_bytes()).map(drop).map_err(|e| e.code())
    };
    assert_eq!(["0.100,", "1e-1,", "100.0E-3,"].map(verify), [Ok(()); 3]);
    assert_eq!(verify("0.10000000000000001,"), Err("digest/inexact-number"));
    let tiny = json.replace("\"under\": 0", "\"under\": 1e-400");
    assert_eq!(Verified::from_slice(tiny.as_bytes()).unwrap_err().code(), "digest/inexact-number");
}

#[test]
fn a_content_digest_is_no_citation() {
    let bundle = Verified::try_from(sealed("empty-project")).unwrap();
    let cited = "sha256:295601d9876077d91026567414a62113eaacd3e712bc9ac2db50f874c0460867";
    bundle.check_citation(cited.parse().unwrap()).unwrap();
    let mistaken = bundle.content_digest().unwrap().to_string().parse().unwrap();
    assert!(bundle.check_citation(mistaken).unwrap_err().message().ends_with("and not its seal"));
}

#[test]
fn the_builder_gives_the_references_order_provenance_and_stats() {
    let reference = sealed("ferry-deck-explain");
    let mut builder =
        Builder::new(reference.consumer.clone()).objects(reference.objects.iter().rev().cloned());
    builder = reference.excluded.iter().flatten().cloned().fold(builder, Builder::exclusion);
    let built = builder.build(reference.generated_at.instant().unwrap()).unwrap();
    assert_eq!(built.check(), []);
    assert_eq!((&built.objects, &built.excluded), (&reference.objects, &reference.excluded));
    assert_eq!((&built.provenance, built.stats), (&reference.provenance, reference.stats));
    assert_eq!(built.generated_at, reference.generated_at);
}

#[test]
fn the_builder_judges_life_cycles_and_trusts_nothing_by_default() {
    let built = |members: &str| {
        let object = serde_json::from_str(&format!(r#"{{"id":"a","type":"t"{members}}}"#)).unwrap();
        let builder = Builder::new(sealed("empty-project").consumer).object(object);
        builder.build("2026-03-01T00:00:00Z".parse().unwrap())
    };
    let lifecycle = |members| built(members).unwrap().objects[0].lifecycle.unwrap();
    assert_eq!(lifecycle(r#","valid_from":"2026-03-01T00:00:01Z""#), Lifecycle::Future);
    assert_eq!(lifecycle(r#","expires":"2026-03-01""#), Lifecycle::Expired);
    assert_eq!(lifecycle(r#","updated":"2026-02-15T00:00:00Z","ttl":"2w""#), Lifecycle::Stale);
    assert_eq!(lifecycle(r#","updated":"2026-02-15T00:00:00Z","ttl":"15d""#), Lifecycle::Current);
    assert_eq!(built("").unwrap().objects[0].trust, Some(Trust::Untrusted));
    assert_eq!(built(r#","sources":[{}]"#).unwrap_err().pointer(), "/objects/0/sources/0");
}

#[test]
fn digits_that_a_seal_leaves_out_are_a_change_and_do_not_verify() {
    let mut sealed = sealed("empty-project");
    sealed.extensions = Some(serde_json::from_str(r#"{"x.y":[0.1]}"#).unwrap());
    let seal = sealed.seal().unwrap();
    let json =
        String::from_utf8(sealed.to_vec()).unwrap().replace("[0.1]", "[0.10000000000000000001]");
    let mut longer: Bundle = json.parse().unwrap();
    assert_eq!(longer.compute_seal().unwrap(), seal);
    assert!(sealed.diff(&longer).is_material());
    assert_eq!(longer.check()[0].code, "digest/inexact-number");
    for refusal in
        [longer.verify().err(), Verified::try_from(longer.clone()).err(), longer.seal().err()]
    {
        assert_eq!(refusal.unwrap().code(), "digest/inexact-number");
    }
}
