//! Each link that is made passes its rules and verifies, and a text supports its own values.
#![cfg_attr(fuzzing, no_main)]

use xyntherium::{Document, Linker, Reason, Record};

fuzz::fuzz_target!(|both: &str| {
    let (source, answer) = both.split_once('@').unwrap_or((both, both));
    let now = "2026-01-01T00:00:00Z".parse().unwrap();
    let linker = Linker::new("s".parse().unwrap(), Document::new(source), now);
    let linked = linker.link("a", answer).unwrap();
    for link in &linked.links {
        assert_eq!((link.check(), link.verify(linker.source()).err()), (Vec::new(), None));
    }
    let is_value = |key: &str| !key.starts_with("condition:") && !key.starts_with("entity:name:");
    let mut values = linked.unsupported.iter().filter(|fact| is_value(&fact.fact_key));
    assert!(source != answer || values.all(|fact| fact.reason != Reason::NotStated));
});
