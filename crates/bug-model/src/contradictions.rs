//! What speccoder never leaves in a record that it calls fixed.
//!
//! Each check follows from how speccoder fixes a bug. Members that may vary are not checked.

use std::collections::HashSet;

use trueform_core::Findings;
use trueform_core::message::quote;

use crate::rules::{CONTRADICTION, REVERT};
use crate::{
    Basis, Bug, Digest, FinalState, Finding, PassToPassState, RedClass, ReproductionSource,
    RevertOutcome,
};

/// The most that `max_tries` can be.
const MAX_TRIES: u64 = 5;

/// How `discarded` starts in a try that the person turned down.
const REJECTED: &str = "rejected by the person: ";

pub(crate) fn find(bug: &Bug) -> Vec<Finding> {
    let ids = bug.triad.statements().skip(1).map(|statement| statement.id.as_str()).collect();
    let mut search = Search { bug, ids, findings: Findings::default() };
    search.state();
    search.reproductions();
    search.revert();
    search.pass_to_pass();
    search.held_out();
    search.tries();
    search.last_try();
    search.digests();
    search.findings.finish()
}

struct Search<'a> {
    bug: &'a Bug,
    /// The ids of the expected and the unchanged statements.
    ids: HashSet<&'a str>,
    findings: Findings,
}

impl Search<'_> {
    fn report(&mut self, pointer: impl Into<String>, message: impl Into<String>) {
        self.findings.push(CONTRADICTION.at(pointer, message));
    }

    /// Reports `id` unless it names a statement. It stands in the item `index` of `list`.
    fn statement(&mut self, list: &str, index: usize, id: &str) {
        if !self.ids.contains(id) {
            let message = format!("{} is no expected or unchanged statement", quote(id));
            self.report(format!("{list}/{index}/statement"), message);
        }
    }

    fn state(&mut self) {
        let bug = self.bug;
        if let Some(code) = &bug.code {
            self.report("/code", format!("found {}, but a fixed bug has no code", quote(code)));
        }
        if bug.handoff.is_some() {
            self.report("/handoff", "found a hand-off, but confirming removes it");
        }
        let Some(confirmation) = &bug.confirmation else { return };
        if bug.confirm_digest.is_none() {
            self.report("/confirm_digest", "found no `confirm_digest`, but confirming keeps it");
        }
        let mut sources = bug.reproductions.iter().map(|test| test.source);
        if confirmation.basis == Basis::NamedTest
            && !sources.any(|source| source == ReproductionSource::Person)
        {
            self.report("/confirmation/basis", "found named_test, but the person named no test");
        }
    }

    fn reproductions(&mut self) {
        for (index, test) in self.bug.reproductions.iter().enumerate() {
            self.statement("/reproductions", index, &test.statement);
            let mut report = |member: &str, fault: &str| {
                let message = format!("the test of {} {fault}", quote(&test.statement));
                self.report(format!("/reproductions/{index}/{member}"), message);
            };
            match (test.is_expected(), test.revert == RevertOutcome::NotRun) {
                (true, true) => report("revert", "was not run with the fix undone"),
                (false, false) => report("revert", "is never run with the fix undone"),
                _ => {}
            }
            if !test.is_expected() && test.baseline.len() > 1 {
                report("baseline", "is run only once before the fix");
            }
        }
    }

    fn revert(&mut self) {
        let Some(computed) = self.bug.compute_revert() else { return };
        let stored = self.bug.revert.as_ref().map(|revert| (revert.outcome, &revert.rejected_by));
        if stored != Some((computed.outcome, &computed.rejected_by)) {
            let by = quote(&computed.rejected_by.join(" "));
            let message = format!("the reproductions give {}, rejected by {by}", computed.outcome);
            self.findings.push(REVERT.at("/revert", message));
        }
    }

    fn pass_to_pass(&mut self) {
        let Some(set) = &self.bug.pass_to_pass else { return };
        let fault = match (set.state, set.members.is_empty()) {
            (PassToPassState::Selected, true) => "existing tests were selected, but none is listed",
            (PassToPassState::NoneSelected, false) => {
                "no existing test was selected, but some are listed"
            }
            _ => return,
        };
        self.report("/pass_to_pass/members", fault);
    }

    fn held_out(&mut self) {
        let bug = self.bug;
        let mut seen = HashSet::new();
        for (index, variant) in bug.held_out.iter().enumerate() {
            let id = &variant.statement;
            self.statement("/held_out", index, id);
            if !seen.insert(id) {
                let message = format!("the held-out tests of {} are listed twice", quote(id));
                self.report(format!("/held_out/{index}/statement"), message);
            }
            if !variant.is_kept() && variant.final_ == FinalState::Passed {
                let message = format!(
                    "a held-out test of {} has a result, but is never run with a baseline of {}",
                    quote(id),
                    variant.baseline
                );
                self.report(format!("/held_out/{index}/final"), message);
            }
        }
        let kept = bug.held_out.iter().filter(|variant| variant.is_kept()).count();
        if bug.sealed_files() < kept as u64 {
            let sealed = bug.sealed_files();
            let message = format!("fewer held-out tests are sealed ({sealed}) than kept ({kept})");
            self.report("/held_out_sealed", message);
        }
    }

    fn tries(&mut self) {
        let bug = self.bug;
        let (made, allowed) = (bug.tries.len() as u64, bug.max_tries.max(1));
        if allowed > MAX_TRIES {
            self.report(
                "/max_tries",
                format!("found {allowed} tries allowed, expected at most {MAX_TRIES}"),
            );
        } else if made > allowed {
            self.report("/tries", format!("found {made} tries, expected at most {allowed}"));
        }
        // One missing try shifts all later numbers, so only the first is reported.
        if let Some((attempt, n)) = bug.tries.iter().zip(1..).find(|(attempt, n)| attempt.n != *n) {
            let message = format!("found try {}, expected try {n}", attempt.n);
            self.report(format!("/tries/{}/n", n - 1), message);
        }

        // A lapse empties the tries and keeps the rejections, so there can be more of those.
        let reasons = bug.tries.iter().filter_map(|attempt| attempt.discarded.get());
        if reasons.filter(|reason| reason.starts_with(REJECTED)).count() > bug.rejections.len() {
            self.report("/rejections", "the person rejected more tries than are listed here");
        }
        for (index, rejection) in bug.rejections.iter().enumerate() {
            if rejection.reason.trim().is_empty() {
                self.report(format!("/rejections/{index}/reason"), "a rejection has no reason");
            }
        }
    }

    /// The last try is the one whose tests were confirmed.
    fn last_try(&mut self) {
        let bug = self.bug;
        let Some((last, earlier)) = bug.tries.split_last() else { return };
        if last.discarded.get().is_some() {
            let pointer = format!("/tries/{}/discarded", earlier.len());
            return self.report(pointer, "the last try was discarded");
        }
        let list = format!("/tries/{}/per_statement", earlier.len());
        for (index, result) in last.per_statement.iter().enumerate() {
            let (id, class) = (&result.statement, result.class);
            self.statement(&list, index, id);
            let expected = if id.starts_with('E') { RedClass::Assertion } else { RedClass::Passed };
            if class != expected {
                let message =
                    format!("the last try has {class} for {}, expected {expected}", quote(id));
                self.report(format!("{list}/{index}/class"), message);
            }
        }
        let tried: HashSet<_> = last.per_statement.iter().map(|result| &result.statement).collect();
        if let Some(test) = bug.reproductions.iter().find(|test| !tried.contains(&test.statement)) {
            self.report(list, format!("the last try has no result for {}", quote(&test.statement)));
        }
    }

    /// These digests cover data that the record does not hold, so only their form can be checked.
    fn digests(&mut self) {
        let bug = self.bug;
        let mut check = |pointer: std::fmt::Arguments<'_>, prefix: &str, stored: &str| {
            if format!("{prefix}{stored}").parse::<Digest>().is_err() {
                let message = format!("found {}, expected a SHA-256 digest", quote(stored));
                self.report(pointer.to_string(), message);
            }
        };
        for (index, test) in bug.reproductions.iter().enumerate() {
            check(format_args!("/reproductions/{index}/digest"), "", &test.digest);
        }
        for (index, case) in bug.special_case.iter().enumerate() {
            check(format_args!("/special_case/{index}/digest"), "", &case.digest);
        }
        for (index, rejection) in bug.rejections.iter().enumerate() {
            check(format_args!("/rejections/{index}/digest"), "", &rejection.digest);
        }
        if let Some(candidate) = &bug.candidate {
            check(format_args!("/candidate/digest"), "", &candidate.digest);
        }
        if let Some(set) = &bug.held_out_sealed {
            check(
                format_args!("/held_out_sealed/manifest_sha256"),
                "sha256:",
                &set.manifest_sha256,
            );
        }
        if let Some(bare) = bug.issue.as_ref().and_then(|issue| issue.context_digest.get()) {
            check(format_args!("/issue/context_digest"), "sha256:", bare);
        }
    }
}
