use std::collections::HashSet;

use insta::assert_snapshot;

use crate::support::Sandbox;

#[test]
fn explains_a_code_and_suggests_a_near_one() {
    assert_snapshot!(Sandbox::new().transcript(&[
        "explain schema/uniqueItems",
        "explain schema/requierd",
        "explain required",
        "explain nothing",
    ]));
}

#[test]
fn no_two_rules_share_a_code() {
    let list = Sandbox::new().run("explain").stdout;
    let codes: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(codes.contains(&"json/syntax"));
    assert_eq!(codes.iter().collect::<HashSet<_>>().len(), codes.len());
}

#[test]
fn the_page_of_rules_is_current() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rules.md");
    assert!(
        std::fs::read_to_string(page).unwrap() == Sandbox::new().run("explain --markdown").stdout,
        "run `cargo run -- explain --markdown > docs/rules.md`"
    );
}
