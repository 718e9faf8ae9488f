//! Readable bugs whose digests are true and that pass every rule, with the feature `proptest`.

use proptest::collection::vec;
use proptest::prelude::*;
use trueform_core::strategy::{proptest, sample_text};

use crate::{
    Acceptance, AcceptanceSource, Basis, Bug, Confirmation, Digest, Extra, FinalState,
    FrozenDigests, Home, HomeKind, MemberFinal, Outcome, PassToPass, PassToPassMember,
    PassToPassState, RedClass, ReproduceTry, Reproduction, ReproductionSource, RevertOutcome,
    SpecialCase, Stage, Statement, Triad, TryStatement, Verdict, Via, confirmation_digest,
    manifest_digest,
};

/// A bug that is recorded, waits for its confirmation, is confirmed, or is fixed.
pub fn bug() -> impl Strategy<Value = Bug> {
    after_steps(0..=3_usize)
}

/// A fixed bug, which [`Bug::verify`] accepts.
pub fn fixed_bug() -> impl Strategy<Value = Bug> {
    after_steps(Just(3))
}

fn after_steps(steps: impl Strategy<Value = usize>) -> impl Strategy<Value = Bug> {
    let statements =
        (sample_text::phrase(), vec(sample_text::phrase(), 1..4), vec(sample_text::phrase(), 0..3));
    let triad = statements.prop_filter_map("no triad", |(symptom, expected, unchanged)| {
        Triad::from_statements(&format!("{symptom}: it fails"), &expected, &unchanged).ok()
    });
    (triad, 1..1000_u32, steps, any::<Via>(), sample_text::instant()).prop_map(
        |(triad, number, steps, via, now)| {
            let home = Home::new(
                HomeKind::StandingSpeckit,
                "specs/bugfixes",
                "the project has no bug folder",
            );
            let (requirement, task, title) =
                (format!("FR-{number:03}"), format!("T{number:03}"), triad.default_title());
            let mut bug = Bug::new(
                home,
                "bugfixes",
                requirement,
                task,
                title,
                triad,
                Stage::Record,
                Outcome::Recorded,
                3,
            );
            let confirm = |bug: &mut Bug| confirm(bug, via, now.as_second().unsigned_abs());
            [&reproduce as &dyn Fn(&mut Bug), &confirm, &fix]
                .iter()
                .take(steps)
                .for_each(|step| step(&mut bug));
            bug
        },
    )
}

fn reproduce(bug: &mut Bug) {
    let test = |statement: &Statement| {
        let name = format!("{}_{}", bug.task, statement.id).to_lowercase();
        let (file, digest) = (format!("tests/{name}.rs"), Digest::of(&statement.text).to_string());
        let (source, id) = (ReproductionSource::Author, statement.id.clone());
        let mut test = Reproduction::new(
            id,
            file,
            &name,
            source,
            digest,
            FinalState::NotRun,
            RevertOutcome::NotRun,
        );
        test.argv = ["cargo", "test", "--test", &name].map(Into::into).into();
        test.baseline =
            if test.is_expected() { vec![RedClass::Assertion; 2] } else { vec![RedClass::Passed] };
        test
    };
    bug.reproductions = bug.triad.statements().skip(1).map(test).collect();
    let results = bug
        .reproductions
        .iter()
        .map(|test| TryStatement::new(test.statement.clone(), test.baseline[0]));
    bug.tries = vec![ReproduceTry { per_statement: results.collect(), ..ReproduceTry::new(1) }];
    bug.confirm_digest = Some(confirmation_digest(&bug.reproductions).to_string().into());
    (bug.stage, bug.outcome) = (Stage::Confirm, Outcome::AwaitingConfirmation);
}

fn confirm(bug: &mut Bug, via: Via, at: u64) {
    let (tests, wording) =
        (&confirmation_digest(&bug.reproductions).to_string(), &bug.triad.digest);
    bug.confirmation =
        Some(Confirmation::new(tests, wording.clone(), "maintainer", via, Basis::Shown, at));
    let frozen =
        FrozenDigests::new(manifest_digest(&bug.reproductions).to_string(), tests, wording.clone());
    bug.acceptance = Some(Acceptance::new(AcceptanceSource::BugConfirmation, frozen));
    (bug.stage, bug.outcome) = (Stage::Fix, Outcome::Recorded);
}

fn fix(bug: &mut Bug) {
    for test in &mut bug.reproductions {
        test.final_ = FinalState::Passed;
        if test.is_expected() {
            test.revert = RevertOutcome::Rejected;
            let fake = Digest::of(&test.test).to_string();
            bug.special_case.push(SpecialCase::new(test.statement.clone(), fake, true, false));
        }
    }
    bug.revert = bug.compute_revert();
    let existing = PassToPassMember::new(
        "checkout_works",
        "tests/checkout.rs",
        "same_module",
        MemberFinal::Passed,
    );
    bug.pass_to_pass =
        Some(PassToPass { members: vec![existing], ..PassToPass::new(PassToPassState::Selected) });
    bug.verdict = Some(Verdict::Verified { extra: Extra::new() });
    (bug.stage, bug.outcome) = (Stage::Done, Outcome::Fixed);
}
