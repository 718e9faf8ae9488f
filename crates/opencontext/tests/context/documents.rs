//! The seven other documents are exact, lossless, and share their types.

use conformance::{assert_exact, check, reference_validator};
use opencontext::strategy::documents;
use opencontext::{ContextObject, Decision, Object, Record, Verified};
use proptest::strategy::Strategy;
use trueform_core::codec::to_value;
use trueform_core::strategy::mutated;

use crate::sealed;

#[test]
fn a_mutated_document_gets_the_validators_verdict() {
    fn compare<T: Record>(valid: impl Strategy<Value = T>) {
        let judge = reference_validator::<T>();
        check(mutated(valid), |document| {
            _ = assert_exact::<T>(&judge, &document.to_string()).map(|it| it.check())
        });
    }
    compare(documents::manifest());
    compare(documents::object());
    compare(documents::role());
    compare(documents::decision());
    compare(documents::provenance());
    compare(documents::diagnostic());
    compare(documents::audit_event());
}

#[test]
fn an_authored_object_and_a_bundled_one_have_the_same_types() {
    let authored: Object =
        r#"{"id":"a","type":"b","layer":"L3","trust":"verified","content":"c"}"#.parse().unwrap();
    let Object { layer, trust, content, .. } = authored.clone();
    let bundled = ContextObject {
        layer,
        trust,
        content,
        ..ContextObject::new("a".parse().unwrap(), "b".parse().unwrap())
    };
    assert_eq!(to_value(&bundled), to_value(&authored));
}

#[test]
fn a_decision_cites_by_digest_or_id_or_both() {
    let [bundle, other] =
        ["ferry-deck", "floats"].map(|name| Verified::try_from(sealed(name)).unwrap());
    let verdict = |members: &[(&str, String)]| {
        let members: Vec<_> =
            members.iter().map(|(name, text)| format!(r#""{name}":"{text}""#)).collect();
        let json = format!(
            r#"{{"id":"d","type":"decision","title":"t","decision":"d","bundle":{{{}}}}}"#,
            members.join(",")
        );
        bundle.check_decision(&json.parse::<Decision>().unwrap()).map_err(|error| error.code())
    };
    let digest = |of: &Verified| ("digest", of.digest.to_string());
    let id = |of: &Verified| ("bundle_id", of.bundle_id.to_string());
    assert_eq!([verdict(&[digest(&bundle)]), verdict(&[id(&bundle)])], [Ok(()); 2]);
    for cited in [[digest(&other), id(&bundle)], [digest(&bundle), id(&other)]] {
        assert_eq!(verdict(&cited), Err("opencontext/citation-mismatch"));
    }
    assert_eq!(verdict(&[("uri", "x".into())]), Err("opencontext/no-citation"));
}
