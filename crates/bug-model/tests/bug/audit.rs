use bug_model::{
    AcceptanceSource, Basis, Bug, ConfirmationState, Digest, FinalState, Gap, Handoff,
    HeldOutVariant, Lapse, Maybe, Outcome, PassToPass, PassToPassState, Record, RedClass,
    Reproduction, ReproductionSource, RevertOutcome, SealedSet, Stage, StatementsShown, Support,
    Text, confirmation_digest, manifest_digest,
};

use crate::fixed;

/// The code of a rule, and an edit that breaks it.
type Case = (&'static str, fn(&mut Bug));

#[test]
fn each_rule_has_an_edit_that_trips_it() {
    let cases: [Case; 14] = [
        ("bug/acceptance", |bug| bug.acceptance = None),
        ("bug/triad", |bug| bug.triad.current.id = "X".into()),
        ("bug/triad-digest", |bug| bug.triad.expected[0].text = "Anything goes".into()),
        ("bug/lapsed-confirmation", |bug| bug.reproductions[0].argv = vec!["true".into()]),
        ("bug/lapsed-confirmation", |bug| bug.reproductions[0].test = "another".into()),
        ("bug/confirm-digest", |bug| bug.confirm_digest = Some("sha256:0".into())),
        ("bug/acceptance", |bug| {
            bug.acceptance.as_mut().unwrap().source = AcceptanceSource::PersonTest
        }),
        ("bug/not-reproduced", |bug| bug.reproductions[0].baseline[1] = RedClass::Timeout),
        ("bug/unsupported-fix", |bug| bug.reproductions[0].final_ = FinalState::Failed),
        ("bug/unsupported-fix", |bug| bug.confirmation = None),
        ("bug/unsupported-fix", |bug| bug.special_case[0].rejected = false),
        ("bug/held-out-not-run", |bug| {
            bug.held_out.push(HeldOutVariant::new("E1", RedClass::Assertion, FinalState::NotRun))
        }),
        ("bug/revert", |bug| bug.revert.as_mut().unwrap().outcome = RevertOutcome::Survived),
        ("bug/handoff", |bug| {
            let shown = StatementsShown { satisfied: vec!["E1".into()], ..StatementsShown::new() };
            bug.handoff = Some(Handoff {
                tries: bug.tries.clone(),
                ..Handoff::new(Outcome::Fixed, shown, 1)
            });
        }),
    ];
    assert_eq!(fixed().verify(), []);
    for (code, edit) in cases {
        let mut bug = fixed();
        edit(&mut bug);
        assert!(
            bug.check().iter().any(|finding| finding.code == code),
            "{code}: {:?}",
            bug.check()
        );
        assert!(!bug.verify().is_empty(), "{code}");
    }
}

fn faults(bug: &Bug) -> Vec<String> {
    bug.verify().iter().map(|finding| format!("{} {}", finding.code, finding.pointer)).collect()
}

fn after(edit: impl FnOnce(&mut Bug)) -> Vec<String> {
    let mut bug = fixed();
    edit(&mut bug);
    faults(&bug)
}

#[test]
fn emptied_evidence_is_no_evidence() {
    assert_eq!(after(|bug| bug.tries.clear()), ["bug/unsupported-fix /tries"]);
    assert_eq!(after(|bug| bug.pass_to_pass = None), ["bug/unsupported-fix /pass_to_pass"]);
    let empty = |state| after(|bug| bug.pass_to_pass = Some(PassToPass::new(state)));
    assert_eq!(empty(PassToPassState::Selected), ["bug/contradiction /pass_to_pass/members"]);
    assert_eq!(empty(PassToPassState::NoneSelected), [""; 0]);
}

#[test]
fn the_last_try_must_show_the_bug() {
    assert_eq!(
        after(|bug| bug.tries[0].per_statement[1].class = RedClass::Passed),
        ["bug/contradiction /tries/0/per_statement/1/class"]
    );
    assert_eq!(
        after(|bug| bug.tries[0].discarded = Maybe::Present("unusable".into())),
        ["bug/contradiction /tries/0/discarded"]
    );
    assert_eq!(after(|bug| bug.max_tries = 0), [""; 0]);
}

#[test]
fn a_held_out_variant_counts_only_if_it_was_kept() {
    let kept = HeldOutVariant::new("E1", RedClass::Assertion, FinalState::Passed);
    let left_out = HeldOutVariant::new("E2", RedClass::Passed, FinalState::NotRun);
    let with = |variants: &[&HeldOutVariant], sealed: Option<u64>, reason: bool| {
        after(|bug| {
            bug.held_out = variants.iter().copied().cloned().collect();
            let manifest = Digest::of("").hex().to_string();
            bug.held_out_sealed = sealed.map(|count| SealedSet::new("FR-661", manifest, count));
            if reason {
                bug.held_out_reason = Maybe::Present("none was written".into());
            }
        })
    };
    assert_eq!(with(&[&kept, &left_out], Some(1), false), [""; 0]);
    assert_eq!(with(&[&kept], Some(3), true), [""; 0]);
    assert_eq!(with(&[&kept], None, false), ["bug/contradiction /held_out_sealed"]);
    for none_kept in
        [with(&[], None, true), with(&[&left_out], None, false), with(&[], Some(1), false)]
    {
        assert_eq!(none_kept, ["bug/unsupported-fix /held_out"]);
    }
}

#[test]
fn a_test_of_no_statement_shows_nothing_even_with_true_digests() {
    let mut bug = fixed();
    let stray = Reproduction { statement: "E9".into(), ..bug.reproductions[0].clone() };
    bug.reproductions[..2].iter_mut().for_each(|test| test.revert = RevertOutcome::Survived);
    bug.reproductions.push(stray);
    bug.revert = bug.compute_revert();
    let tests = Text::from(confirmation_digest(&bug.reproductions).to_string());
    let frozen = &mut bug.acceptance.as_mut().unwrap().pre_frozen;
    frozen.manifest = manifest_digest(&bug.reproductions).to_string().into();
    frozen.approval = tests.clone();
    bug.confirmation.as_mut().unwrap().digest = tests.clone();
    bug.confirm_digest = Some(tests);
    assert_eq!(
        faults(&bug),
        [
            "bug/contradiction /reproductions/4/statement",
            "bug/contradiction /tries/0/per_statement"
        ]
    );
}

#[test]
fn named_tests_need_one_that_the_person_named() {
    let mut bug = fixed();
    bug.confirmation.as_mut().unwrap().basis = Basis::NamedTest;
    bug.acceptance.as_mut().unwrap().source = AcceptanceSource::PersonTest;
    assert_eq!(faults(&bug), ["bug/contradiction /confirmation/basis"]);
    bug.reproductions[0].source = ReproductionSource::Person;
    assert_eq!(faults(&bug), [""; 0]);
}

#[test]
fn a_stored_digest_cannot_hide_an_edit() {
    let mut bug = fixed();
    bug.triad.expected[0].text = "Anything goes".into();
    assert_eq!(bug.confirmation_state(), ConfirmationState::Lapsed(vec![Lapse::Wording]));
    bug.triad.digest = bug.triad.compute_digest().to_string().into();
    assert_eq!(bug.support(), Support::Unsupported(vec![Gap::Lapsed(Lapse::Wording)]));
}

#[test]
fn what_a_rerun_leaves_behind_is_no_error_and_no_fix() {
    let bug = Bug {
        stage: Stage::Reproduce,
        confirmation: None,
        acceptance: None,
        reproductions: Vec::new(),
        ..fixed()
    };
    assert_eq!((bug.check(), bug.support()), (Vec::new(), Support::LeftOver));
    assert_eq!(bug.verify()[0].code, "bug/not-fixed");
}

#[test]
fn the_gravest_revert_outcome_wins() {
    let mut bug = fixed();
    let with = |revert| Reproduction { revert, ..fixed().reproductions.remove(0) };
    bug.reproductions = vec![with(RevertOutcome::Survived), with(RevertOutcome::Unviable)];
    assert_eq!(bug.compute_revert().unwrap().outcome, RevertOutcome::Unviable);
    bug.reproductions.push(with(RevertOutcome::Rejected));
    assert_eq!(bug.compute_revert().unwrap().outcome, RevertOutcome::Rejected);
}

#[test]
fn files_are_compared_only_under_the_root() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("root");
    std::fs::create_dir(&root).unwrap();
    for (name, text) in [("root/same", "a"), ("root/edited", "b"), ("outside", "a")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let code = |file: &str| {
        let mut bug = fixed();
        bug.reproductions.truncate(1);
        (bug.reproductions[0].file, bug.reproductions[0].digest) =
            (file.into(), Digest::of("a").to_string().into());
        bug.check_files(&root).unwrap().first().map(|finding| finding.code)
    };
    assert_eq!(
        ["same", "edited", "gone"].map(code),
        [None, Some("bug/file-changed"), Some("bug/file-missing")]
    );
    let absolute = folder.path().join("outside");
    assert_eq!(["../outside", absolute.to_str().unwrap()].map(code), [Some("bug/file-outside"); 2]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, root.join("link")).unwrap();
        assert_eq!(code("link"), Some("bug/file-outside"));
    }
}
