use bug_model::{Reproduction, Triad, confirmation_digest, manifest_digest, quote_digest};
use serde_json::{Value, from_value};

fn vectors(group: &str) -> Vec<Value> {
    let mut all: Value = serde_json::from_str(include_str!("../cases/vectors.json")).unwrap();
    from_value(all[group].take()).unwrap()
}

#[test]
fn triads_have_speccoders_digest_title_or_refusal() {
    for vector in vectors("triad") {
        let [expected, unchanged] = ["expected", "unchanged"]
            .map(|list| from_value::<Vec<String>>(vector["input"][list].clone()).unwrap());
        match Triad::from_statements(
            vector["input"]["current"].as_str().unwrap(),
            &expected,
            &unchanged,
        ) {
            Ok(triad) => {
                assert_eq!(vector["digest"], *triad.digest, "{vector}");
                assert_eq!(vector["title"], triad.default_title(), "{vector}");
            }
            Err(refusal) => assert_eq!(vector["error"], refusal.code(), "{vector}"),
        }
    }
}

#[test]
fn reproductions_have_speccoders_digests() {
    for vector in vectors("reproductions") {
        let tests: Vec<Reproduction> = from_value(vector["reproductions"].clone()).unwrap();
        assert_eq!(vector["confirmation_digest"], confirmation_digest(&tests).to_string());
        assert_eq!(vector["manifest_digest"], manifest_digest(&tests).to_string());
    }
}

#[test]
fn a_quote_has_speccoders_digest() {
    let vector =
        vectors("other").into_iter().find(|vector| vector["field"] == "quote_sha256").unwrap();
    assert_eq!(vector["digest"], quote_digest(vector["input"].as_str().unwrap()).to_string());
}
