//! The strategies give objects that pass every rule.

use conformance::check;
use spec_model::{Record, strategy};

#[test]
fn every_object_passes_its_rules() {
    check(strategy::project(), |it| assert_eq!(it.check(), []));
    check(strategy::document(), |it| assert_eq!(it.check(), []));
    check(strategy::search_results(), |it| assert_eq!(it.check(), []));
    check(strategy::proposal(), |it| assert_eq!(it.check(), []));
}
