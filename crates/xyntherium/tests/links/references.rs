//! Edits of referenced clauses, of URLs and of the spelling of rates.

use xyntherium::{Document, Recheck};

use crate::link;

fn get_outcome(old: &str, cited: &str, from: &str, to: &str) -> &'static str {
    assert!(old.contains(from), "the source lacks {from:?}");
    let new = old.replace(from, to);
    let recheck = Recheck::new(Document::new(old), Document::new(&new));
    recheck.check(&link("a", old, cited)).outcome.as_str()
}

fn create_terms(reference: &str) -> String {
    format!(
        "## 4. Returns\n\n4.1 Return goods within 45 days, {reference}.\n\n\
         ## 5. Other limits\n\n5.1 Labels are free.\n\n5.2 Goods must be unused.\n\n\
         ## 6. Law\n\n6.1 Irish law applies.\n"
    )
}

#[test]
fn a_reference_is_followed_to_its_target() {
    for (reference, expected) in [
        ("subject to clause 5.2", "nearby-changed"),
        ("subject to clauses 5.1 and 5.2(a)", "nearby-changed"),
        ("subject to §5.2", "nearby-changed"),
        ("subject to Section 5 of these terms", "nearby-changed"),
        ("but see section \"Other limits\"", "nearby-changed"),
        ("as in the Other Limits section", "nearby-changed"),
        ("with [exceptions](#5-other-limits)", "nearby-changed"),
        ("subject to clause 5.1", "unchanged"),
        ("subject to section 5 of the Sales Act", "unchanged"),
    ] {
        let old = create_terms(reference);
        assert_eq!(get_outcome(&old, "45 days", "unused", "sealed"), expected, "{reference}");
        assert_eq!(get_outcome(&old, "45 days", "Irish", "Dutch"), "unchanged", "{reference}");
    }
}

#[test]
fn a_sentence_that_overrides_a_clause_governs_it() {
    let addition = "applies.\n\n6.2 Clause 4.1 does not apply to renewals.";
    let old = create_terms("by post");
    assert_eq!(get_outcome(&old, "45 days", "applies.", addition), "nearby-changed");
}

#[test]
fn letter_case_counts_only_in_the_path_of_a_url() {
    let (old, url) = ("Use https://example.com/AbC to get 10% off.", "https://example.com/AbC");
    assert_eq!(get_outcome(old, url, "AbC", "abc"), "changed");
    assert_eq!(get_outcome(old, "10%", "AbC", "abc"), "context-changed");
    assert_eq!(get_outcome(old, url, "example", "Example"), "unchanged");
}

#[test]
fn the_spelling_of_a_rate_does_not_count() {
    for (rate, expected) in [
        ("$99 per month", "unchanged"),
        ("$99 a month", "unchanged"),
        ("$99 / mo", "unchanged"),
        ("$99 per year", "context-changed"),
        ("$99 per user", "context-changed"),
    ] {
        let outcome = get_outcome("It costs $99/month now.", "$99", "$99/month", rate);
        assert_eq!(outcome, expected, "{rate}");
    }
}
