//! Random bugs pass the rules.

use bug_model::Record;
use conformance::check;

#[test]
fn a_bug_has_true_digests() {
    check(bug_model::strategy::bug(), |bug| assert_eq!(bug.check(), []));
    check(bug_model::strategy::fixed_bug(), |bug| assert_eq!(bug.verify(), []));
}
