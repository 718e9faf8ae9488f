//! What holds for every record that speccoder writes.
//!
//! A lapse or a re-run leaves an old verdict, revert result, special cases and hand-off behind.
//! No rule checks those, unless the record says that it is fixed.

use trueform_core::Findings;
use trueform_core::message::quote;

use crate::{
    AcceptanceSource, Basis, Bug, Digest, Finding, Gap, Stage, StatementsShown, Text,
    confirmation_digest, manifest_digest, triad,
};

trueform_core::catalogue! {
    TRIAD = Error "bug/triad":
        "The report is not one that speccoder would record.",
        "It needs a symptom and at least one expected statement, none of them blank. Ids go by \
         position: `C`, then `E1` and up, then `U1` and up.";
    TRIAD_DIGEST = Error "bug/triad-digest":
        "The triad's digest is not that of its statements.",
        "A statement was edited in the record. Reword it through speccoder, which then has the \
         bug reproduced and confirmed again.";
    LAPSED_CONFIRMATION = Error "bug/lapsed-confirmation":
        "The confirmation is of other statements or other reproductions.",
        "A statement, or a test's file, name or argv, was changed after the person confirmed. \
         speccoder would have removed the confirmation.";
    CONFIRM_DIGEST = Error "bug/confirm-digest":
        "`confirm_digest` is not that of the reproductions.",
        "A person who confirms it would approve other tests than the record lists.";
    ACCEPTANCE = Error "bug/acceptance":
        "The acceptance set does not match the confirmation.",
        "Its three digests are those of the test files, the reproductions and the wording. Its \
         source is `bug_confirmation` for tests that were shown, and `person_test` for named ones.";
    NOT_REPRODUCED = Error "bug/not-reproduced":
        "Reproductions are confirmed, or offered for it, but do not show the bug.",
        "Each expected statement needs a test that failed on an assertion twice before the fix, \
         and the tests of unchanged statements must have passed.";
    UNSUPPORTED_FIX = Error "bug/unsupported-fix":
        "The outcome is `fixed`, but the evidence says otherwise.",
        "A fix needs a try, a confirmation, a pass-to-pass set and a passing verdict. All \
         reproductions, existing tests and kept held-out variants must pass, and if variants were \
         wanted, one must have been kept. One reproduction must fail with the fix undone, and each \
         expected statement needs a special case that was rejected or ruled on.";
    CONTRADICTION = Error "bug/contradiction":
        "The outcome is `fixed`, but speccoder never writes a fixed record like this.",
        "Its members disagree: for example, a test is of no statement, the last try does not show \
         the bug, or existing tests were selected and none is listed. It was edited or damaged.";
    MISSING_EVIDENCE = Error "bug/missing-evidence":
        "A fixed bug lacks a member that the fix rests on.",
        "Only `trueform bug verify` reports this. speccoder always writes the member, so it was \
         removed or misspelt, and the empty value that is read in its place proves nothing.";
    REPAIRED = Warning "bug/repaired":
        "The text was repaired before it could be read.",
        "Only `trueform bug verify` reports this. speccoder writes or reads some things that its \
         schema forbids. The file is not changed.";
    HELD_OUT_NOT_RUN = Warning "bug/held-out-not-run":
        "A fixed bug has kept held-out variants with no result.",
        "They may have been switched off, which the record does not say. `trueform bug verify` \
         does not accept it.";
    REVERT = Error "bug/revert":
        "The revert result of a fixed bug does not follow from its reproductions.",
        "Its outcome is `rejected` if any reproduction's is, else `unviable`, else `survived`, \
         and `rejected_by` lists the former.";
    HANDOFF = Error "bug/handoff":
        "The hand-off groups statements otherwise than its tries do.",
        "A statement is reproduced if any try that was not discarded failed on an assertion, and \
         satisfied if all of those passed.";
    NO_RECORD = Warning "bug/no-record":
        "speccoder's output holds no bug record.",
        "It is a refusal, or the result of another command.";
    SEVERAL_RECORDS = Error "bug/several-records":
        "speccoder's output holds several bug records, where one was expected.",
        "A feature's run has one for each attempt. Only `bug_model::output::read` reports this; \
         `read_all` and the commands read them all.";
    NOT_FIXED = Error "bug/not-fixed":
        "The bug is not fixed.",
        "Only `trueform bug verify` reports this. `trueform bug status` says what comes next.";
    FILE_CHANGED = Error "bug/file-changed":
        "A reproduction's file is not the one that was confirmed.",
        "Only `trueform bug verify --root` reports this. The digest is of the file's bytes, so \
         converted line ends count as a change.";
    FILE_MISSING = Error "bug/file-missing":
        "A reproduction's file does not exist.",
        "Only `trueform bug verify --root` reports this. The root is the project's top folder.";
    FILE_OUTSIDE = Error "bug/file-outside":
        "A reproduction's path leaves the root.",
        "It is absolute, climbs out with `..`, or leads out through a symbolic link. The file is \
         not opened.";
}

pub(crate) fn check(bug: &Bug) -> Vec<Finding> {
    let mut findings = Findings::default();
    for check in [statements, digests, evidence, handoff] {
        check(bug, &mut findings);
    }
    findings.finish()
}

fn statements(bug: &Bug, findings: &mut Findings) {
    let triad = &bug.triad;
    findings.extend(triad.refusal().map(|refusal| TRIAD.at("/triad", refusal.to_string())));
    let mut wrong_id = |pointer: String, found: &str, expected: &str| {
        findings.push(TRIAD.at(pointer, format!("found {}, expected {expected:?}", quote(found))));
    };
    if triad.current.id != "C" {
        wrong_id("/triad/current/id".into(), &triad.current.id, "C");
    }
    for (list, letter, statements) in
        [("expected", 'E', &triad.expected), ("unchanged", 'U', &triad.unchanged)]
    {
        for (index, (statement, id)) in statements.iter().zip(triad::ids(letter)).enumerate() {
            if statement.id != id {
                wrong_id(format!("/triad/{list}/{index}/id"), &statement.id, &id);
            }
        }
    }
}

fn digests(bug: &Bug, findings: &mut Findings) {
    let (wording, tests) = (bug.triad.compute_digest(), confirmation_digest(&bug.reproductions));
    let mut compare = |rule: &crate::Rule,
                       pointer: &str,
                       stored: &str,
                       computed: Digest,
                       of: &str| {
        if computed != *stored {
            findings.push(
                rule.at(pointer, format!("found {}, but the {of} give {computed}", quote(stored))),
            );
        }
    };
    compare(&TRIAD_DIGEST, "/triad/digest", &bug.triad.digest, wording, "statements");
    if let Some(confirmation) = &bug.confirmation {
        let rule = &LAPSED_CONFIRMATION;
        compare(
            rule,
            "/confirmation/triad_digest",
            &confirmation.triad_digest,
            wording,
            "statements",
        );
        compare(rule, "/confirmation/digest", &confirmation.digest, tests, "reproductions");
    }
    if let Some(offered) = bug.confirm_digest.as_ref().filter(|_| is_settled(bug)) {
        compare(&CONFIRM_DIGEST, "/confirm_digest", offered, tests, "reproductions");
    }
    let Some(acceptance) = &bug.acceptance else {
        let is_due = bug.claims_fix() && bug.confirmation.is_some();
        return findings.extend(
            is_due.then(|| ACCEPTANCE.at("/acceptance", "found null, but confirming sets it")),
        );
    };
    let (frozen, files) = (&acceptance.pre_frozen, manifest_digest(&bug.reproductions));
    compare(&ACCEPTANCE, "/acceptance/pre_frozen/manifest", &frozen.manifest, files, "test files");
    compare(
        &ACCEPTANCE,
        "/acceptance/pre_frozen/approval",
        &frozen.approval,
        tests,
        "reproductions",
    );
    compare(&ACCEPTANCE, "/acceptance/pre_frozen/wording", &frozen.wording, wording, "statements");

    let expected = bug.confirmation.as_ref().map(|confirmation| match confirmation.basis {
        Basis::Shown => AcceptanceSource::BugConfirmation,
        Basis::NamedTest => AcceptanceSource::PersonTest,
    });
    if let Some(expected) = expected.filter(|expected| *expected != acceptance.source) {
        let message = format!("found {}, expected {expected}", acceptance.source);
        findings.push(ACCEPTANCE.at("/acceptance/source", message));
    }
}

/// Whether the reproductions are final: confirmed, or waiting for that.
fn is_settled(bug: &Bug) -> bool {
    bug.confirmation.is_some() || bug.stage == Stage::Confirm
}

fn evidence(bug: &Bug, findings: &mut Findings) {
    if bug.claims_fix() {
        bug.add_gaps(&mut AsFindings(findings));
    } else if is_settled(bug) {
        AsFindings(findings).extend(bug.gaps_before_fix());
    }
}

/// Reports gaps as they come, since a list of them can be many times the size of the record.
struct AsFindings<'a>(&'a mut Findings);

impl Extend<Gap> for AsFindings<'_> {
    fn extend<I: IntoIterator<Item = Gap>>(&mut self, gaps: I) {
        self.0.extend(gaps.into_iter().filter_map(|gap| {
            let rule = match gap {
                // Reported with the other digests.
                Gap::Lapsed(_) => return None,
                Gap::Contradiction(finding) => return Some(finding),
                Gap::NoReproduction(_) | Gap::Baseline(..) => NOT_REPRODUCED,
                Gap::HeldOutNotRun => HELD_OUT_NOT_RUN,
                _ => UNSUPPORTED_FIX,
            };
            Some(rule.at(gap.pointer(), gap.to_string()))
        }));
    }
}

/// A hand-off can be older than the triad, so it is compared only with itself.
fn handoff(bug: &Bug, findings: &mut Findings) {
    fn groups(shown: &StatementsShown) -> [(&str, &[Text]); 3] {
        [
            ("reproduced", &shown.reproduced),
            ("not_reproduced", &shown.not_reproduced),
            ("satisfied", &shown.satisfied),
        ]
    }
    let Some(handoff) = &bug.handoff else { return };
    let stored = groups(&handoff.statements);
    let ids = stored.iter().flat_map(|(_, ids)| *ids).map(|id| id.as_str());
    let computed = StatementsShown::from_tries(ids, &handoff.tries);
    let mut pairs = stored.into_iter().zip(groups(&computed));
    if let Some((_, (name, ids))) = pairs.find(|(left, right)| left != right) {
        let message = format!("the tries give {}", quote(&ids.join(" ")));
        findings.push(HANDOFF.at(format!("/handoff/statements/{name}"), message));
    }
}
